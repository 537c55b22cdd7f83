"""The form's controls: which file, how to read it, and which label, classes and features."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from traitlets import TraitError

from svmlessons.kit.style import shorten
from svmlessons.your_own_data.code_menus import CodeMenus
from svmviz import hard_margin
from svmviz_labs import scheduling
from svmviz_tables import Refusal, Table, choose, listing, read_table

SAMPLE = Path(__file__).with_name("made_up_salaries.csv")
MOST_CLASSES = 100
_BLANK = ""  # no column and no class has this name
_SET_ENCODING = "set “encoding” in the reading options"


class Unfinished(ValueError):
    """Nothing is wrong, but there is still a choice to make."""


def _count(count: int, one: str, several: str) -> str:
    return f" ({count:,} {one if count == 1 else several})"


def _offer(menu: widgets.Dropdown, blank: str, remarks: dict[Any, str], default: object) -> None:
    """Fill a dropdown with values and a remark on each. It keeps its value if that is on offer."""
    before = menu.value
    menu.options = [(blank, _BLANK), *_options(remarks)]
    menu.value = before if before in remarks else default


def _options(remarks: dict[Any, str]) -> list[tuple[str, object]]:
    return [(shorten(value, 40) + remark, value) for value, remark in remarks.items()]


class Picker:
    """Calls `changed` after each change. A user's text goes only into options, never typeset."""

    def __init__(self, changed: Callable[[], None], path: str) -> None:
        self._changed = changed
        self._quiet = False
        self._table: Table | None = None
        self.content = 0  # a checksum of the table's cells, as two files may have one name
        self.is_stale = False  # "Read again" was pressed, but the file is an upload
        self.upload = widgets.FileUpload(description="Upload a file", icon="")
        self.path = widgets.Text(path, description="or its path", continuous_update=False)
        self.again = widgets.Button(description="Read again")
        self.show_options = widgets.Checkbox(False, description="reading options", indent=False)
        header = [("find out", _BLANK), ("yes", True), ("no", False)]
        decimal = [("find out", _BLANK), ("point: 1.5", "."), ("comma: 1,5", ",")]
        self.options = {
            "header": widgets.Dropdown(options=header),
            "decimal": widgets.Dropdown(options=decimal),
            "sheet": widgets.Text(placeholder="its name", continuous_update=False),
            "encoding": widgets.Text(placeholder="such as cp1250", continuous_update=False),
        }
        for name, control in self.options.items():
            control.description = name
            control.observe(self._on(self._reread), "value")
        self.label, self.negative, self.positive, self.first, self.second = (
            widgets.Dropdown(description=name)
            for name in ("label", "class −1", "class +1", "feature 1", "feature 2")
        )
        self.more = widgets.Dropdown(options=["none", "all", "some"], description="more features")
        self.some = widgets.SelectMultiple(description="hold Ctrl or Shift for several", rows=5)
        self.skip = widgets.Checkbox(False, description="drop the bad rows", indent=False)
        self.codes = CodeMenus(self._on(self._forget_table))
        self.upload.observe(self._on(self._uploaded), "value")
        self.path.observe(self._on(self._path_given), "value")
        self.again.on_click(self._on(self._read_again))
        self.label.observe(self._on(self._relabelled), "value")
        self._menus = [self.negative, self.positive, self.first, self.second, self.some]
        for control in (*self._menus, self.more, self.skip):
            control.observe(self._on(lambda: None), "value")

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        before = self._quiet
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = before

    def _on(self, respond: Callable[[], None]) -> Callable[[object], None]:
        def observer(_: object) -> None:
            with scheduling.drawing_lock():
                if not self._quiet:
                    with self._quietly():
                        respond()
                    self._changed()

        return observer

    def _forget_table(self) -> None:
        self._table = None

    def _reread(self) -> None:
        """The columns may change, and with them what was said of their numbers."""
        self._table = None
        self.codes.clear()

    def _read_again(self) -> None:
        self._reread()
        self.is_stale = bool(self.upload.value)

    def _uploaded(self) -> None:
        self.path.value = ""
        self._new_file()

    def _path_given(self) -> None:
        self.upload.value = ()
        self._new_file()

    def _new_file(self) -> None:
        self._reread()
        self.is_stale = self.skip.value = False
        for control in self.options.values():
            control.value = _BLANK
        self.more.value = "none"
        for menu in (self.label, *self._menus):
            menu.options = []

    def _relabelled(self) -> None:
        self.negative.options = self.positive.options = []
        doubts = self._doubts()
        for menu in (self.first, self.second):
            if doubts.get(menu.value):
                menu.options = []
        self._offer_the_rest()

    @property
    def is_sample(self) -> bool:
        return not self.upload.value and not self.path.value.strip()

    @property
    def file(self) -> str:
        if self.is_sample:
            return str(SAMPLE)
        # A file manager's "copy as path" adds quotes.
        return self.upload.value[0]["name"] if self.upload.value else self.path.value.strip(' "')

    def choices(self) -> dict[str, Any]:
        """What the controls hold, but for the file."""
        return {
            "options": {name: control.value for name, control in self.options.items()},
            "codes": self.codes.answers(),
            "skip": self.skip.value,
            "label": self.label.value,
            "menus": [menu.value for menu in (*self._menus, self.more)],
        }

    def take(self, choices: dict[str, Any], path: str, upload: tuple) -> None:
        """Make these choices again, as far as this file offers them."""
        with self._quietly():
            self.path.value, self.upload.value = path, upload
            self._new_file()
            for name, value in choices["options"].items():
                self.options[name].value = value
            self.codes.ask(list(choices["codes"]))
            for code, answer in choices["codes"].items():
                self.codes.menus[code].value = answer
            self.skip.value = choices["skip"]
            with suppress(ValueError, OSError, TraitError):  # the form reads again, and says why
                self.read()
                self.label.value = choices["label"]
                self._relabelled()
            for menu, value in zip((*self._menus, self.more), choices["menus"], strict=True):
                with suppress(TraitError):
                    menu.value = value

    def _read_options(self) -> dict[str, Any]:
        options = {name: c.value for name, c in self.options.items() if c.value != _BLANK}
        if answers := self.codes.answers():
            options["codes"] = answers
        return options

    def read(self) -> Table:
        """The file's table. When it is read afresh, the menus are filled from it."""
        if self._table:
            return self._table
        source = self.upload.value[0]["content"] if self.upload.value else self.file
        self._table = table = read_table(source, **self._read_options())
        self.content = zlib.crc32(repr([list(column.cells) for column in table.columns]).encode())
        candidates = [column for column in table.columns if column.candidate]
        labels = {c.name: _count(len(c.classes), "class", "classes") for c in candidates}
        labels |= {column.name: "" for column in table.columns if not column.candidate}
        likeliest = table.likeliest(candidates)
        default = likeliest[0].name if len(likeliest) == 1 else _BLANK
        with self._quietly():
            _offer(self.label, "(choose)", labels, default)
            self._offer_the_rest()
        return table

    def _doubts(self) -> dict[str, str]:
        """For each column of numbers but the label, any reason not to preselect it."""
        if not self._table:
            return {}
        objections = self._table.objections(self._table.column(self.label.value))
        return {column.name: why for column, why in objections.items() if column.numeric}

    def _features(self) -> list[str]:
        names = [self.first.value, self.second.value]
        if self.more.value == "some":
            names += self.some.value
        elif self.more.value == "all":
            names += [name for name, doubt in self._doubts().items() if not doubt]
        return list(dict.fromkeys(filter(None, names)))

    def unused(self) -> list[str]:
        """Which columns are not on offer as features, or were not preselected, and why."""
        table = self.read()
        said = table.left_out(table.column(self.label.value), self._features())
        if any(sentence.startswith("Left out as text") for sentence in said):
            said.append("A feature must hold numbers.")
        return said

    def _offer_the_rest(self) -> None:
        label = self._table.column(self.label.value) if self._table else None
        classes = label.classes if label and len(label.classes) <= MOST_CLASSES else {}
        sizes = {name: _count(count, "row", "rows") for name, count in classes.items()}
        pair = (_BLANK, _BLANK)
        if len(classes) == 2:  # The solver says which is +1, so that the form agrees with it.
            pair = hard_margin([0, 1], list(classes)).classes
        _offer(self.negative, "(choose)", sizes, pair[0])
        _offer(self.positive, "(choose)", sizes, pair[1])
        doubts = self._doubts()
        features = {name: " (doubtful)" if doubt else "" for name, doubt in doubts.items()}
        for menu, other in ((self.first, self.second), (self.second, self.first)):
            free = (name for name, doubt in doubts.items() if not doubt and name != other.value)
            _offer(menu, "(none)", features, next(free, _BLANK))
        kept = [name for name in self.some.value if name in features]
        self.some.options = _options(features)
        self.some.value = kept

    def data(self) -> tuple[pd.DataFrame, pd.Series, list[str], dict[str, Any]]:
        """X, y, the reader's report, and the arguments of `read_data` that give the same."""
        table = self.read()
        label = table.column(self.label.value)
        if not label and not any(column.candidate for column in table.columns):
            raise Refusal(table.why_no_label(), "label")
        if not label:
            raise Unfinished("Choose the label: the column that says which class a row is in.")
        if label.refusal:
            raise ValueError(label.refusal)
        name, classes = label.name, label.classes
        if len(classes) > MOST_CLASSES:
            raise ValueError(
                f"{name!r} has {len(classes):,} different values, which is too many for a label. "
                "Choose a column that names a few classes."
            )
        if len(classes) < 2:
            held = f"only the class {listing(classes)}" if classes else "no values"
            raise ValueError(f"{name!r} has {held}, and an SVM needs two. Choose another label.")
        pair = (self.negative.value, self.positive.value)
        if _BLANK in pair or pair[0] == pair[1]:
            raise Unfinished(f"Choose two different classes of {name!r}.")
        if not self.some.options:
            raise ValueError(
                f"No column beside the label {name!r} holds numbers, so there is no feature. "
                "Add a column of numbers, or choose another label."
            )
        choices: dict[str, Any] = {"label": name, "classes": pair, "features": self._features()}
        if not choices["features"]:
            raise Unfinished("Choose at least one feature.")
        if self.skip.value:
            choices["skip_bad_rows"] = True
        try:
            X, y, report = choose(table, **choices)
        except Refusal as error:
            self.codes.ask(error.codes)
            raise
        report = [line.replace("give encoding=", _SET_ENCODING) for line in report]
        return X, y, report, {"source": self.file, **choices, **self._read_options()}
