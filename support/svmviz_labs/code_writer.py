"""A lab's state as Python source. Text goes through repr, so it can only ever be text."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from IPython import get_ipython

from svmviz_labs.points import Points

_SETTINGS = ("options", "base", "min", "max", "step", "description", "readout_format", "value")
_CUSTOMARY = {"numpy": "np", "pandas": "pd"}


class CodeWriter:
    """Writes values as expressions, and remembers the imports that they need.

    The code will be pasted into the notebook, so it gives none of its names a new meaning.
    """

    def __init__(self, home: str) -> None:
        self.home = home  # the module that has Lab and Points
        self._imports: set[str] = set()
        self._taken = dict(shell.user_ns) if (shell := get_ipython()) else {}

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

    def of(self, value: Any) -> str:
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
            return f"({', '.join(map(self.of, value))}{',' * (len(value) == 1)})"
        if isinstance(value, Mapping):
            return "{" + ", ".join(f"{self.of(k)}: {self.of(v)}" for k, v in value.items()) + "}"
        if isinstance(value, np.ndarray):
            return f"{self.module('numpy')}.array({self.of(value.tolist())})"
        if isinstance(value, pd.DataFrame):
            rows, columns = self.of(value.to_numpy().tolist()), self.of(list(value.columns))
            return f"{self.module('pandas')}.DataFrame({rows}, columns={columns})"
        if isinstance(value, pd.Series):
            pandas, values = self.module("pandas"), self.of(value.tolist())
            if isinstance(value.dtype, pd.CategoricalDtype):
                order = self.of(value.cat.categories.tolist())
                values = f"{pandas}.Categorical({values}, {order}, ordered={value.cat.ordered})"
            return f"{pandas}.Series({values}, name={self.of(value.name)})"
        if isinstance(value, widgets.Widget):
            settings = {name: getattr(value, name) for name in _SETTINGS if value.has_trait(name)}
            return f"{self.module('ipywidgets')}.{type(value).__name__}({self.keywords(settings)})"
        if isinstance(value, Points):
            given = {
                f.name: v for f in fields(value) if (v := getattr(value, f.name)) is not f.default
            }
            return f"{self.module(self.home)}.Points({self.keywords(given)})"
        if callable(value) and hasattr(value, "__name__"):
            return value.__name__
        # A repr such as Interval(0, 1) or datetime.date(2020, 1, 1) is code, given its import.
        text, kind = repr(value), type(value)
        package = kind.__module__.partition(".")[0]
        if text.startswith(f"{package}."):
            return self.module(package) + text.removeprefix(package)
        if text.startswith(f"{kind.__name__}(") and package not in ("builtins", "__main__"):
            return f"{self.module(package)}.{text}"
        return text

    def keywords(self, values: Mapping[str, Any]) -> str:
        return ", ".join(f"{name}={self.of(value)}" for name, value in values.items())

    def call(self, function: str, first: list[str], values: Mapping[str, Any]) -> str:
        """A call with one argument to a line."""
        lines = [*first, *(f"{name}={self.of(value)}" for name, value in values.items())]
        return f"{function}(\n" + "".join(f"    {line},\n" for line in lines) + ")"

    def program(self, code: str, names: Sequence[str] = ()) -> str:
        """The code after its imports. Its result takes over `names`, which checks may look at."""
        if names:
            advice = "# Keep this in a new cell, after the lab's own cell and before its check."
            code = f"{advice}\n{' = '.join(names)} = {code}\n{names[0]}"
        return "\n".join([*sorted(self._imports), "", code])


# For a lab that has a maker: (source, state, what has changed) -> a call to that maker.
Recipe = Callable[[CodeWriter, Mapping[str, Any], Mapping[str, Any]], str]
