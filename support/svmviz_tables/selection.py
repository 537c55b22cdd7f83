"""Step two: a Table and the user's choices -> X, y and a report."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from numbers import Integral

import numpy as np
import pandas as pd

from svmviz_tables.codes import check_codes
from svmviz_tables.columns import Column, Label, clean, folded, named
from svmviz_tables.numbers import read_number
from svmviz_tables.refusals import Refusal, listing
from svmviz_tables.table import Table, by_reason


def choose(
    table: Table,
    *,
    label: str | int | None = None,
    features: Sequence[str | int] | None = None,
    classes: Sequence[object] | None = None,
    skip_bad_rows: bool = False,
) -> tuple[pd.DataFrame, pd.Series, list[str]]:
    """X, y and the lines of the report, for the choices of `read_data`. Prints nothing.

    Any `Column.name` and any keys of `Column.classes` are valid choices, and a table can be
    chosen from many times. The report and the ValueErrors are plain text that quotes the file:
    escape them before they go into HTML.
    """
    chosen = None if features is None else [_find(table, name) for name in _several(features)]
    _check_usable(table.columns if chosen is None else chosen)
    wanted = None if classes is None else _several(classes)
    if label is None:
        target, why = _label(table, chosen, wanted)
    else:
        target, why = _find(table, label), ""
    _check_usable([target])
    pair = _pair(table, target, wanted)
    objections = table.objections(target)
    unused = table.left_out(target) if chosen is None else []
    chosen = _features(target, chosen, objections, unused)
    if not skip_bad_rows:
        _check_labelled(table, target)

    labels = [target.labels.get(cell) for cell in target.cells]
    unlabelled = np.array([value is None for value in labels])
    inside = np.array([value in pair for value in labels])
    gaps = {c.name: np.isnan(c.values) & inside for c in chosen}
    for column in chosen:
        _check_cells(table, column, gaps[column.name], skip_bad_rows)
    incomplete = np.any(list(gaps.values()), axis=0)
    shifted = inside & ~incomplete & table.index.isin(table.short)
    if shifted.any() and not skip_bad_rows:
        raise Refusal(
            f"Line {listing(table.index[shifted].tolist(), 5)} has too few cells, so its numbers "
            "may be in the wrong columns. Write NA for each missing value.",
            "skip_bad_rows",
            "Or give skip_bad_rows=True to drop such rows.",
        )
    keep = inside & ~incomplete & ~shifted
    check_codes(chosen, table.columns, keep, table.index)
    gappy = listing(name for name in gaps if gaps[name].any())
    kept = [value for value, ok in zip(labels, keep, strict=True) if ok]
    counts = Counter(kept)
    for value in pair:
        if not counts[value]:
            cause = f"Every row of class {value!r} lacks a value in {gappy}."
            raise Refusal(cause, "features", "Choose other features=.")
    index = table.index[keep]
    X = pd.DataFrame({column.name: column.values[keep] for column in chosen}, index=index)
    y = pd.Series(kept, index=index, name=target.name)
    if table.format == "LIBSVM":  # A fit takes the features beyond these to be 0.
        X.attrs["libsvm_indices"] = tuple(int(table.columns[j].name.split()[1]) for j in (1, -1))

    sizes = " and ".join(f"{value!r} ({_rows(counts[value])})" for value in pair)
    report = [*table.notes, f"Label {target.name!r}{why}: {sizes}."]
    if len(pair) == 1:
        report.append("There is only one class, so these rows can test a fit but not make one.")
    merged = [c for c, v in target.labels.items() if v in pair and isinstance(v, str)]
    merged = [cell for cell in merged if target.labels[cell] not in (cell, clean(cell))]
    if merged:
        report.append(f"Merged with the class that differs only in case: {listing(merged)}.")
    report += [f"Features ({len(chosen)}): {listing(X.columns)}.", *unused]
    report += islice(chain.from_iterable(column.notes for column in chosen), 3)
    overruled = {column: objections.get(column, "") for column in chosen}
    for why, names in by_reason(overruled).items():
        report.append(f"Kept as you chose, though it would be left out as {why}: {names}.")
    if codes := [column.name for column in chosen if column.declared == "nominal"]:
        report.append(f"Read as numbers, though declared as codes: {listing(codes)}.")
    if others := np.sum(~inside & ~unlabelled):
        report.append(f"Dropped {_rows(others)} of other classes.")
    lost = "missing or unreadable" if skip_bad_rows else "missing"
    gap = f"a value {lost} in {gappy}"
    for mask, cause in ((unlabelled, "no label"), (incomplete, gap), (shifted, "too few cells")):
        if mask.any():
            lines = f"{table.index.name} {listing(table.index[mask].tolist(), 5)}"
            report.append(f"Dropped {_rows(mask.sum())} with {cause}: {lines}.")
    return X, y, report


def _check_usable(columns: list[Column]) -> None:
    for column in columns:
        if column.refusal:
            raise ValueError(column.refusal)


def _check_cells(table: Table, column: Column, gaps: np.ndarray, skip_bad_rows: bool) -> None:
    for i in np.flatnonzero(gaps).tolist():
        cause, option, advice = column.faults.get(column.cells[i], ("", "", ""))
        if cause and not (skip_bad_rows and option == "skip_bad_rows"):
            where = f"{str(table.index.name).title()} {table.index[i]}, {column.name!r}"
            raise Refusal(f"{where}: {listing([column.cells[i]])} {cause}", option, advice)


def _check_labelled(table: Table, target: Column) -> None:
    """People often write a class only in the first row of its group."""
    empty = [line for line, cell in zip(table.index, target.cells, strict=True) if cell == ""]
    if 2 * len(empty) >= len(table.index):
        raise Refusal(
            f"{target.name!r} is empty in {len(empty)} of {len(table.index)} rows: "
            f"{table.index.name} {listing(empty, 5)}. If a label stands for the rows below it, "
            "write it in each.",
            "skip_bad_rows",
            "Or give skip_bad_rows=True to drop those rows.",
        )


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count} rows"


def _several(items: object) -> list[object]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _find(table: Table, name: object) -> Column:
    columns = table.columns
    found = named(str(name), columns)
    position = int(name) if isinstance(name, Integral) and not isinstance(name, bool) else None
    if position is not None and -len(columns) <= position < len(columns):
        found = list(dict.fromkeys([*found, columns[position]]))
    if not found and table.format == "LIBSVM" and re.fullmatch(r"feature \d+", str(name)):
        found = [Column(str(name), [0.0] * len(table.index))]
        found[0].parse(set())
    if len(found) > 1:
        names = listing(column.name for column in found)
        raise ValueError(f"{name!r} could mean several columns. Give one of the names {names}.")
    if not found:
        raise ValueError(
            f"There is no column {name!r}. Give a position from 0 to {len(columns) - 1}, "
            f"or one of {listing((column.name for column in columns), 40)}."
        )
    return found[0]


def _label(table: Table, chosen: list[Column] | None, wanted: list | None) -> tuple[Column, str]:
    free = [column for column in table.columns if column not in (chosen or [])]
    candidates = [column for column in free if column.candidate]
    why = "the only plausible one"
    if wanted:
        holders = [c for c in candidates if all(_class(c, value) is not None for value in wanted)]
        # New rows may all be of one class. A constant feature can look the same, so then ask.
        alike = [c for c in free if not holders and len(set(c.cells)) <= 2 and _lone(c, wanted)]
        if alike or (holders and len(candidates) > 1):
            candidates = holders or [c for c in free if c in alike or c in candidates]
            why = "the one with these classes"
    likeliest = table.likeliest(candidates)
    if len(likeliest) < len(candidates):
        return likeliest[0], " (by its name)"
    if len(candidates) == 1:
        return candidates[0], f" ({why})"
    if candidates:
        cause = f"The label could be any of {listing((c.name for c in candidates), 20)}."
        raise Refusal(cause, "label", "Give the name of the one to predict as label=.")
    cause = table.why_no_label()
    names = listing((column.name for column in table.columns), 20)
    raise Refusal(cause, "label", f"Add one, or give label= and classes=. The columns are {names}.")


def _lone(column: Column, wanted: list) -> bool:
    """Whether a column has only one class, which is one of two that are wanted."""
    held = [_class(column, value) is not None for value in wanted]
    return len(column.classes) == 1 and sorted(held) == [False, True]


def _class(column: Column, value: object) -> Label | None:
    text = str(value)
    if text in column.labels:
        return column.labels[text]
    number = read_number(text.strip())
    for name in column.classes:
        if isinstance(name, str) and folded(text) == folded(name):
            return name
        if number and number.point == name:
            return name
    return None


def _pair(table: Table, target: Column, wanted: list | None) -> list[Label]:
    found = list(target.classes)
    name, shown = target.name, listing(found, 12)
    is_test_file = _lone(target, wanted) if wanted else table.format and len(found) == 1
    if is_test_file:
        return found
    if len(found) < 2:
        held = f"only the class {shown}" if found else "no values"
        raise Refusal(
            f"{name!r} has {held}, and a classifier needs two (NA and ? count as missing).",
            "label",
            "Give another label=. Or, to test a fit on these rows, give classes=fit.classes.",
        )
    largest = sorted(value for value, _ in Counter(target.classes).most_common(2))
    example = f"classes=({largest[0]!r}, {largest[1]!r})"
    if wanted is None:
        if len(found) > 2:
            raise ValueError(
                f"{name!r} has {len(found)} classes ({shown}). Choose two, or give another "
                f"label=. The largest two are {example}."
            )
        return found
    pair = [_class(target, value) for value in wanted]
    if len(pair) != 2 or None in pair or pair[0] == pair[1]:
        raise ValueError(
            f"classes=({listing(wanted)}) is not two different classes of {name!r}, which has "
            f"{shown}. Choose two, as in {example}."
        )
    return [value for value in found if value in pair]


def _features(
    target: Column, chosen: list[Column] | None, objections: dict[Column, str], unused: list[str]
) -> list[Column]:
    numeric = listing((column.name for column in objections if column.numeric), 20)
    way_out = f"Give features= some of {numeric}." if numeric else "Add a column of numbers."
    if chosen is None:
        chosen = [column for column, why in objections.items() if not why]
        if doubtful := [column.name for column in objections if column.in_doubt]:
            sure = listing((column.name for column in chosen), 40)
            raise Refusal(
                f"The numbers in {listing(doubtful)} could be IDs or measurements.",
                "features",
                f"Name the measurements in features=. The other features are [{sure}].",
            )
    if not chosen:
        cause = " ".join([f"There are no features beside the label {target.name!r}.", *unused])
        raise Refusal(cause, "features", way_out)
    for column, count in Counter(chosen).items():
        if column is target:
            raise ValueError(f"The feature {column.name!r} is the label. {way_out}")
        if count > 1 or not column.numeric:
            fault = "is chosen twice" if column.numeric else "does not hold numbers"
            raise ValueError(f"The feature {column.name!r} {fault}. {way_out}")
    return chosen
