"""A parameter is one thing that a reader can change: a control, or the place of one point."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ipywidgets as widgets
import numpy as np

from svmviz.notation import number
from svmviz_labs.controls import is_slider, nearest, stops
from svmviz_labs.points import coordinates, moved
from svmviz_labs.render.notes import as_text
from svmviz_labs.values import same

State = Mapping[str, Any]
_COUNTLESS = 2000  # stops of a slider
_MENUS = (widgets.Dropdown, widgets.ToggleButtons, widgets.RadioButtons, widgets.Select)


@dataclass(frozen=True)
class Control:
    """A slider, a checkbox or a menu. Any other control is "fixed": the book only names its value.

    A setting is a number: the value itself, or the index of an option.
    """

    name: str
    widget: widgets.Widget

    @cached_property
    def kind(self) -> str:
        if self.widget.has_trait("disabled") and self.widget.disabled:
            return "fixed"
        if is_slider(self.widget):
            return "slider"
        if isinstance(self.widget, widgets.Checkbox | widgets.ToggleButton):
            return "checkbox"
        is_menu = isinstance(self.widget, _MENUS) and self.widget.index is not None
        return "menu" if is_menu else "fixed"

    @cached_property
    def options(self) -> list[tuple[str, Any]]:
        """Each option's label and value. A slider of numbers has none."""
        if self.kind == "checkbox":
            return [("off", False), ("on", True)]
        given = getattr(self.widget, "options", ())
        options = given.items() if isinstance(given, Mapping) else given
        pairs = [each if isinstance(each, tuple | list) else (each, each) for each in options]
        return [(str(label), value) for label, value in pairs]

    def read(self, state: State) -> Any:
        if not self.options:
            return state[self.name]
        return [same(state[self.name], value) for _, value in self.options].index(True)

    def change(self, state: State, setting: Any) -> State:
        return {self.name: self.options[setting][1] if self.options else setting}

    def settings(self) -> list[Any]:
        """All that a reader can reach, in order, or some if they are countless."""
        slider = self.widget
        if self.options:
            return list(range(len(self.options)))
        if slider.step and (slider.max - slider.min) / slider.step < _COUNTLESS:
            return sorted(stops(slider, slider.value, _COUNTLESS + 1))
        places = np.linspace(slider.min, slider.max, 51)
        return [nearest(slider, slider.base**k if hasattr(slider, "base") else k) for k in places]

    def position(self, setting: Any) -> float:
        """Where a slider stands, from 0 to 1. For a switch, the index of its option."""
        if self.kind != "slider":
            return setting
        if self.options:
            return setting / max(1, len(self.options) - 1)
        slider = self.widget
        place = math.log(setting, slider.base) if hasattr(slider, "base") else setting
        return round((place - slider.min) / ((slider.max - slider.min) or 1), 6)

    def label(self, state: State) -> str:
        if self.options and self.kind != "fixed":
            return self.options[self.read(state)][0]
        return as_text(state[self.name], number)


@dataclass(frozen=True)
class Handle:
    """One row of some `Points`. A setting is its coordinates."""

    keyword: str
    row: int

    @property
    def name(self) -> str:
        return f"{self.keyword}:{self.row}"

    def read(self, state: State) -> tuple[float, ...]:
        return tuple(coordinates(state[self.keyword])[self.row].round(10).tolist())

    def change(self, state: State, setting: tuple[float, ...]) -> State:
        return {self.keyword: moved(state[self.keyword], self.row, setting)}


Parameter = Control | Handle
Settings = Mapping[Parameter, Any]


def with_settings(state: State, settings: Settings) -> State:
    for parameter, setting in settings.items():
        state = {**state, **parameter.change(state, setting)}
    return state


def fingerprint(value: object) -> Hashable:
    """The same for two states that give the same picture, and fit to be a dict's key."""
    if isinstance(value, Mapping):
        return tuple((name, fingerprint(item)) for name, item in value.items())
    if isinstance(value, tuple | list):
        return tuple(map(fingerprint, value))
    if isinstance(value, float | int):
        return float(f"{value:.12g}")
    if isinstance(value, str) or value is None:
        return value
    if not hasattr(value, "__array__"):
        return id(value)  # a lab shares such objects among its states
    array = np.asarray(value)
    columns = tuple(getattr(value, "columns", ()))
    if array.dtype.kind in "fiub":
        return columns, array.shape, (array.astype(float).round(10) + 0.0).tobytes()
    return columns, repr(array.tolist())
