"""The form's controls: which file, how to read it, and which label, classes and features."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from svmlessons.kit import forms
from svmlessons.kit.style import shorten
from svmlessons.your_own_data.code_menus import CodeMenus

SAMPLE = Path(__file__).with_name("made_up_salaries.csv")
MOST_CLASSES = 100
_BLANK = ""  # no column and no class has this name
_SET_ENCODING = "set “encoding” in the reading options"


class Unfinished(ValueError):
    """Nothing is wrong, but there is still a choice to make."""


def _count(count: int, noun: str, plural: str) -> str:
    return f" ({count:,} {noun}{plural * (count != 1)})"


def _offer(menu: Any, blank: str, options: Sequence[tuple[Any, str]], default: Any) -> None:
    """Fill a dropdown with (value, remark) pairs. It keeps its value if that is still on offer."""
    before, values = menu.value, [value for value, _ in options]
    menu.options = [(blank, _BLANK), *((shorten(v, 40) + remark, v) for v, remark in options)]
    menu.value = before if before in values else default


class Picker:
    """Calls `changed` after each change. A user's text goes only into options, never typeset."""

    def __init__(self, changed: Callable[[], None], path: str) -> None:
        self._changed, self._quiet = changed, False
        self._table: forms.Table | None = None
        self.content = 0  # a hash of the table's cells, as two files may have one name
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
        self.skip.observe(self._on(lambda: None), "value")
        self.codes = CodeMenus(self._on(self._forget_table))
        self.upload.observe(self._on(self._uploaded), "value")
        self.path.observe(self._on(self._path_given), "value")
        self.again.on_click(self._on(self._read_again))
        self.label.observe(self._on(self._relabelled), "value")
        for menu in (self.negative, self.positive, self.first, self.second, self.more, self.some):
            menu.observe(self._on(lambda: None), "value")

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    def _on(self, respond: Callable[[], None]) -> Callable[[Any], None]:
        def observer(_: Any) -> None:
            with forms.drawing_lock():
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
        self._table, self.is_stale, self.skip.value = None, False, False
        for control in self.options.values():
            control.value = _BLANK
        self.more.value = "none"
        self.codes.clear()
        for menu in (self.label, self.negative, self.positive, self.first, self.second, self.some):
            menu.options = []

    def _relabelled(self) -> None:
        self.negative.options = self.positive.options = []
        doubtful = self._columns()[1]
        for menu in (self.first, self.second):
            if doubtful.get(menu.value):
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

    def _read_options(self) -> dict[str, Any]:
        options = {k: c.value for k, c in self.options.items() if c.value != _BLANK}
        answers = self.codes.answers()
        return options | ({"codes": answers} if answers else {})

    def read(self) -> forms.Table:
        """The file's table. When it is read afresh, the menus are filled from it."""
        if self._table:
            return self._table
        source = self.upload.value[0]["content"] if self.upload.value else self.file
        self._table = table = forms.read_table(source, **self._read_options())
        self.content = hash(tuple(tuple(column.cells) for column in table.columns))
        likely = [column for column in table.columns if column.candidate]
        named = [c for c in likely if forms.key(c.name) in forms.LABEL_NAMES] or likely
        columns = sorted(table.columns, key=lambda column: not column.candidate)
        options = [(c.name, _count(len(c.classes), "class", "es") * c.candidate) for c in columns]
        with self._quietly():
            _offer(self.label, "(choose)", options, named[0].name if len(named) == 1 else _BLANK)
            self._offer_the_rest()
        return table

    def _others(self) -> tuple[forms.Column | None, list[forms.Column]]:
        """The label, and every other column."""
        columns = self._table.columns if self._table else []
        label = next((column for column in columns if column.name == self.label.value), None)
        return label, [column for column in columns if column is not label]

    def _columns(self) -> tuple[dict[Any, int], dict[str, str]]:
        """The label's classes, and for each column of numbers, any reason not to preselect it."""
        label, others = self._others()
        objections = self._table.objections(label) if self._table else {}
        numeric = {column.name: objections[column.name] for column in others if column.numeric}
        return label.classes if label else {}, numeric

    def _features(self) -> list[str]:
        extra = {"none": [], "some": self.some.value}.get(
            self.more.value, [name for name, doubt in self._columns()[1].items() if not doubt]
        )
        return list(dict.fromkeys(filter(None, [self.first.value, self.second.value, *extra])))

    def unused(self) -> list[str]:
        """Which columns are not on offer as features, or were not preselected, and why."""
        label, others = self._others()
        chosen = set(self._features())
        texts = {c.name: c.left_out for c in others if not c.numeric and (label or not c.candidate)}
        doubts = {name: why for name, why in self._columns()[1].items() if name not in chosen}
        said = forms.left_out(texts | doubts)
        return said + ["A feature must hold numbers."] * ("text" in texts.values())

    def _offer_the_rest(self) -> None:
        classes, numeric = self._columns()
        pair = (
            forms.dataset([0, 1], list(classes)).classes if len(classes) == 2 else (_BLANK, _BLANK)
        )
        sizes = [(name, _count(count, "row", "s")) for name, count in classes.items()]
        for menu, default in zip((self.negative, self.positive), pair, strict=True):
            _offer(menu, "(choose)", sizes if len(sizes) <= MOST_CLASSES else [], default)
        options = [(name, " (doubtful)" * bool(doubt)) for name, doubt in numeric.items()]
        for menu, other in ((self.first, self.second), (self.second, self.first)):
            free = (name for name, doubt in numeric.items() if not doubt and name != other.value)
            _offer(menu, "(none)", options, next(free, _BLANK))
        kept = [name for name in self.some.value if name in numeric]
        self.some.options = [(shorten(name, 40) + remark, name) for name, remark in options]
        self.some.value = kept

    def data(self) -> tuple[pd.DataFrame, pd.Series, list[str], dict[str, Any]]:
        """X, y, the reader's report, and the arguments of `read_data` that give the same."""
        table = self.read()
        (classes, numeric), label = self._columns(), self.label.value
        if label == _BLANK and not any(column.candidate for column in table.columns):
            raise forms.Refusal(table.why_no_label(), "label")
        if label == _BLANK:
            raise Unfinished("Choose the label: the column that says which class a row is in.")
        if refusal := next(column.refusal for column in table.columns if column.name == label):
            raise ValueError(refusal)
        if len(classes) > MOST_CLASSES:
            raise ValueError(
                f"{label!r} has {len(classes):,} different values, which is too many for a label. "
                "Choose a column that names a few classes."
            )
        if len(classes) < 2:
            held = f"only the class {forms.listing(classes)}" if classes else "no values"
            raise ValueError(f"{label!r} has {held}, and an SVM needs two. Choose another label.")
        pair = (self.negative.value, self.positive.value)
        if _BLANK in pair or pair[0] == pair[1]:
            raise Unfinished(f"Choose two different classes of {label!r}.")
        if not numeric:
            raise ValueError(
                f"No column beside the label {label!r} holds numbers, so there is no feature. "
                "Add a column of numbers, or choose another label."
            )
        if not (features := self._features()):
            raise Unfinished("Choose at least one feature.")
        choices: dict[str, Any] = {"label": label, "classes": pair, "features": features}
        choices |= {"skip_bad_rows": True} if self.skip.value else {}
        try:
            X, y, report = forms.choose(table, **choices)
        except forms.Refusal as error:
            self.codes.ask(error.codes)
            raise
        report = [line.replace("give encoding=", _SET_ENCODING) for line in report]
        return X, y, report, {"source": self.file, **choices, **self._read_options()}
