"""A lab's state as Python source. Text goes through repr, so it can only ever be text."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields

import ipywidgets as widgets
import numpy as np
import pandas as pd
from IPython import get_ipython

from svmviz_labs.points import Points
from svmviz_labs.scene import State

_SETTINGS = ("options", "base", "min", "max", "step", "description", "readout_format", "value")
_CUSTOMARY = {"numpy": "np", "pandas": "pd"}


class CodeWriter:
    """Writes values as expressions, and remembers the imports that they need.

    The code will be pasted into the notebook, so it gives none of its names a new meaning.
    """

    def __init__(self, lab_module: str) -> None:
        self.lab_module = lab_module  # the one that has Lab and Points
        self._imports: set[str] = set()
        shell = get_ipython()
        self._taken = dict(shell.user_ns) if shell else {}

    def variable(self, name: str) -> str:
        """This name, or one like it that the notebook does not use."""
        while name in self._taken:
            name = f"my_{name}"
        return name

    def module(self, path: str) -> str:
        """Import a module, and return what the code should call it."""
        short = _CUSTOMARY.get(path)
        bound = short or path.partition(".")[0]
        meant = sys.modules.get(path if short else bound)
        if self._taken.get(bound, meant) is not meant:
            short = self.variable(short or path.replace(".", "_"))
        self._imports.add(f"import {path} as {short}" if short else f"import {path}")
        return short or path

    def of(self, value: object) -> str:
        """An expression that gives this value."""
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind == "M":
            times = value.astype(str).tolist()
            return f"{self.module('numpy')}.array({times!r}, dtype={value.dtype.name!r})[()]"
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not np.isfinite(value):
            return f"float({str(value)!r})"
        if isinstance(value, list):
            return f"[{', '.join(map(self.of, value))}]"
        if isinstance(value, tuple):
            items = ", ".join(map(self.of, value))
            return f"({items},)" if len(value) == 1 else f"({items})"
        if isinstance(value, Mapping):
            return "{" + ", ".join(f"{self.of(k)}: {self.of(v)}" for k, v in value.items()) + "}"
        if isinstance(value, np.ndarray):
            return f"{self.module('numpy')}.array({self.of(value.tolist())})"
        if isinstance(value, pd.DataFrame | pd.Series):
            return self._of_pandas(value)
        if isinstance(value, widgets.Widget):
            settings = {name: getattr(value, name) for name in _SETTINGS if value.has_trait(name)}
            return f"{self.module('ipywidgets')}.{type(value).__name__}({self.keywords(settings)})"
        if isinstance(value, Points):
            defaults = {field.name: field.default for field in fields(value)}
            given = {name: item for name, item in vars(value).items() if item is not defaults[name]}
            return f"{self.module(self.lab_module)}.Points({self.keywords(given)})"
        if callable(value) and hasattr(value, "__name__"):
            return value.__name__
        return self._of_repr(value)

    def _of_pandas(self, value: pd.DataFrame | pd.Series) -> str:
        pandas = self.module("pandas")
        if isinstance(value, pd.DataFrame):
            rows = self.of(value.to_numpy().tolist())
            return f"{pandas}.DataFrame({rows}, columns={self.of(list(value.columns))})"
        values = self.of(value.tolist())
        if isinstance(value.dtype, pd.CategoricalDtype):
            order = self.of(value.cat.categories.tolist())
            values = f"{pandas}.Categorical({values}, {order}, ordered={value.cat.ordered})"
        return f"{pandas}.Series({values}, name={self.of(value.name)})"

    def _of_repr(self, value: object) -> str:
        """A repr such as Interval(0, 1) or datetime.date(2020, 1, 1) is code, given its import."""
        text, kind = repr(value), type(value)
        package = kind.__module__.partition(".")[0]
        if text.startswith(f"{package}."):
            return self.module(package) + text.removeprefix(package)
        if text.startswith(f"{kind.__name__}(") and package not in ("builtins", "__main__"):
            return f"{self.module(package)}.{text}"
        return text

    def keywords(self, values: State) -> str:
        return ", ".join(f"{name}={self.of(value)}" for name, value in values.items())

    def call(self, function: str, first: list[str], values: State) -> str:
        """A call with one argument to a line."""
        lines = [*first, *(f"{name}={self.of(value)}" for name, value in values.items())]
        return f"{function}(\n" + "".join(f"    {line},\n" for line in lines) + ")"

    def program(self, code: str, names: Sequence[str] = ()) -> str:
        """The code after its imports. Its result takes over `names`, which checks may look at."""
        if names:
            code = f"{' = '.join(names)} = {code}\n{names[0]}"
        return "\n".join([*sorted(self._imports), "", code])


# For a lab that a function makes: (writer, state, what has changed) -> a call to that function.
Recipe = Callable[[CodeWriter, State, State], str]
