"""Check what a user passes in, and turn it into float features and ±1 labels."""

import numbers
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from decimal import Decimal
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from svmviz_tables.indexes import check_order, row_names

_SIGNED = re.compile(r"\s*([+−-]?)(\d*\.?\d*)\s*")

SizeCheck = Callable[[int, int], None]  # may refuse this many points and features


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points and their labels, with the names that the user gave them."""

    X: np.ndarray
    y: np.ndarray  # −1 and +1
    classes: tuple[Any, Any]  # the user's labels for −1 and +1
    features: tuple[str, ...] | None  # column names, if X had any
    index: pd.Index | None  # row names, if X had any

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy takes the fields alone, and its arrays are read-only too."""
        vars(self).update({field.name: state.get(field.name) for field in fields(self)})
        self.__post_init__()


def dataset(
    X: Any, y: Any, positive: object = None, check_size: SizeCheck | None = None
) -> Dataset:
    """Validated, read-only copies of X and y. A 1-D X is one feature."""
    points = matrix(X, check_size)
    if not len(points):
        raise ValueError("X is empty. Give at least one point of each class.")
    signs, classes = labels(y, len(points), positive)
    check_order(X, y)
    return Dataset(frozen(points), frozen(signs), classes, column_names(X), row_names(X))


def frozen(values: Any) -> np.ndarray:
    """A read-only copy."""
    copy = np.array(values, order="C")
    copy.flags.writeable = False
    return copy


def column_names(X: Any) -> tuple[str, ...] | None:
    if isinstance(X, pd.DataFrame):
        return tuple(map(str, X.columns.tolist()))
    return (str(X.name),) if isinstance(X, pd.Series) and X.name is not None else None


def matrix(X: Any, check_size: SizeCheck | None = None) -> np.ndarray:
    """X as an n-by-d array of finite floats."""
    if hasattr(type(X), "toarray"):
        raise ValueError("X is a sparse matrix. Pass X.toarray() instead.")
    try:
        values = X.to_numpy() if isinstance(X, pd.DataFrame) else np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X differ in length. Give each the same features.") from None
    if values.ndim not in (1, 2):
        raise ValueError(
            f"X has {values.ndim} dimensions. Give a table: a row per point, a column per feature."
        )
    if values.ndim == 1:
        values = values[:, None]
    if not values.shape[1]:
        raise ValueError("X is empty: it has no features. Give at least one column of numbers.")
    if check_size:
        check_size(*values.shape)  # before the cells are read, which can be slow
    if values.dtype.kind in "mM":
        raise ValueError("X holds dates or times. Convert them to numbers, such as days.")
    if values.dtype.kind not in "biuf":
        values = _numbers(X, values.shape)
    if values.dtype.kind == "f" and values.itemsize < 8:
        # A float32 0.1 means 0.1, not 0.10000000149.
        distinct, which = np.unique(values, return_inverse=True)
        values = distinct.astype(str).astype(float)[which].reshape(values.shape)
    values = values.astype(float, copy=False)
    if np.ma.is_masked(X):
        values = np.where(np.ma.getmaskarray(X).reshape(values.shape), np.nan, values)
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        what = "a missing value (NaN)" if np.isnan(values[row, column]) else "an infinite value"
        raise ValueError(f"X has {what} in {_cell(X, row, column)}. Drop that row or fill it in.")
    return values


def _numbers(X: Any, shape: tuple[int, ...]) -> np.ndarray:
    cells = np.array(X, dtype=object).reshape(shape)
    cells[pd.isna(cells)] = np.nan
    for (row, column), cell in np.ndenumerate(cells):
        if not isinstance(cell, numbers.Real | Decimal | np.bool_):
            what = "text" if isinstance(cell, str | bytes) else f"a {type(cell).__name__}"
            raise ValueError(
                f"X has {what} ({_plain(cell)!r}) in {_cell(X, row, column)}. Features must be "
                "real numbers: convert that column or leave it out."
            )
    return cells.astype(float)


def _cell(X: Any, row: int, column: int) -> str:
    names = column_names(X)
    return f"{_row(X, row)}, column {names[column] if names else int(column)!r}"


def _row(table: Any, row: int) -> str:
    names = row_names(table)
    return f"row {row}" + ("" if names is None else f" (index {_plain(names[row])!r})")


def distinct_labels(y: Any, n: int) -> tuple[list[Any], np.ndarray]:
    """The different labels among these n, and each row's place in that list."""
    values = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"y has shape {values.shape}. Give a flat list, one label per point.")
    if len(values) != n:
        raise ValueError(
            f"X and y differ in length: {n} rows but {len(values)} labels. Give one label per row."
        )
    try:
        codes, distinct = pd.factorize(values)
    except TypeError:
        raise ValueError("y holds lists. Give a flat list, one label per point.") from None
    if (codes < 0).any():
        where = _row(y, int(codes.argmin()))
        raise ValueError(f"y has a missing label (NaN) in {where}. Drop that row.")
    return [_plain(label) for label in distinct], codes


def labels(y: Any, n: int, positive: Any = None) -> tuple[np.ndarray, tuple[Any, Any]]:
    """n labels as ±1, and the two classes in the order (−1, +1)."""
    found, codes = distinct_labels(y, n)
    if len(found) < 2:
        only = ", ".join(map(repr, found))
        raise ValueError(f"y has only one class ({only}). Add a point of a second class.")
    if len(found) > 2:
        shown = ", ".join(map(repr, found[:5])) + (", …" if len(found) > 5 else "")
        raise ValueError(f"y has {len(found)} classes ({shown}). Keep the rows of two classes.")
    if positive is None:
        plus = _later(*found)
    elif np.ndim(positive) == 0 and positive in found:
        plus = found.index(positive)
    else:
        raise ValueError(
            f"positive={positive!r} is not a label in y. Choose {found[0]!r} or {found[1]!r}."
        )
    return np.where(codes == plus, 1, -1), (found[1 - plus], found[plus])


def _plain(value: Any) -> Any:
    is_time = isinstance(value, np.datetime64 | np.timedelta64)  # item() may give an integer
    return value.item() if isinstance(value, np.generic) and not is_time else value


def _later(first: Any, second: Any) -> int:
    """Which label is +1: the later in sorted order, except that "+" comes after "-"."""
    signs = _sign(first), _sign(second)
    if signs[0] is not None and signs[1] is not None and signs[0] != signs[1]:
        return int(signs[1] > signs[0])
    if isinstance(first, str) and isinstance(second, str):
        differences = {(a, b) for a, b in zip_longest(first, second) if a != b}
        if differences in ({("+", "-")}, {("-", "+")}, {("+", "−")}, {("−", "+")}):
            return int(differences.pop()[1] == "+")  # "+ve" and "-ve", or "HIV+" and "HIV-"
    try:
        return int(second > first)
    except TypeError:
        return int(str(second) > str(first))


def _sign(label: Any) -> int | None:
    text = label.decode(errors="replace") if isinstance(label, bytes) else label
    found = _SIGNED.fullmatch(text) if isinstance(text, str) else None
    return {"+": 1, "": 0}.get(found[1], -1) if found else None
