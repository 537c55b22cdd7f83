"""From a lesson's plan to a lab that knows its own name, and follows the chosen notation."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike

from svmviz import Lab, Tour
from svmviz.notation import get_notation, symbols
from svmviz_labs.code_writer import CodeWriter

State = Mapping[str, Any]  # a lab's keywords, or changes to some of them
Readouts = dict[str, Any]
# What a view returns: a sentence, readouts or a table, or a tuple of these.
Notes: TypeAlias = str | Readouts | pd.DataFrame | tuple[str | Readouts | pd.DataFrame, ...]

MADE_BY: "WeakKeyDictionary[Lab, Callable[[], Plan]]" = WeakKeyDictionary()


class Plan:
    """The arguments of a `Lab` that is not made yet."""

    def __init__(self, view: Callable[..., Notes], /, **keywords: Any) -> None:
        self.view, self.keywords = view, keywords


def course_lab(make: Callable[[], Plan]) -> Callable[[], Lab]:
    """Turn a function that returns a `Plan` into the maker of one of the course's labs.

    "Copy as Python" then calls it by name. The plan is written with w, b and ξ. Its picture, notes,
    controls and tour follow `set_notation`, so they must not show a user's own names or labels.
    The name of a preset or a button is left as it is: write it with `symbols` if it has one.
    """

    def recipe(source: CodeWriter, state: State, changed: State) -> str:
        made = f"{source.module(make.__module__)}.{make.__name__}()"
        return source.call(f"{made}.update", [], changed) if changed else made

    @wraps(make)
    def build() -> Lab:
        plan = make()
        for name, value in plan.keywords.items():
            if isinstance(value, widgets.Widget):
                value.description = symbols(value.description or name)
            elif isinstance(value, Tour):
                steps = [(_relabelled(sentence), *moves) for sentence, *moves in value.steps]
                plan.keywords[name] = Tour(*steps, key=value.key)
        lab = Lab(_relabelling(plan.view), recipe, **plan.keywords)
        MADE_BY[lab] = make
        return lab

    build.is_course_lab = True  # type: ignore[attr-defined]
    return build


def C_slider(value: float = 1.0, low: int = -2, high: int = 2) -> widgets.FloatLogSlider:
    """C from 10^low to 10^high, ten stops to a decade."""
    return widgets.FloatLogSlider(value, min=low, max=high, step=0.1, description="C")


def moving(row: int, place: ArrayLike, name: str = "X") -> Callable[[State], State]:
    """A tour's move, which takes one row of the points `name` to `place`."""

    def move(state: State) -> State:
        points = np.array(state[name])
        points[row] = place
        return {name: points}

    return move


def _relabelling(view: Callable[..., Notes]) -> Callable[..., Notes]:
    @wraps(view)
    def relabelled_view(axes: Axes | list[Axes], **state: object) -> Notes:
        notes = view(axes, **state)
        if get_notation() == "w":
            return notes
        for ax in axes if isinstance(axes, list) else [axes]:
            ax.set_label(symbols(str(ax.get_label())))
            for artist in (ax.xaxis.label, ax.yaxis.label, *ax.get_children()):
                if isinstance(artist, Text):
                    artist.set_text(symbols(artist.get_text()))
        return _relabelled(notes)

    return relabelled_view


def _relabelled(value: Any) -> Any:
    """A view's notes, or a tour's sentence, in the current notation."""
    if isinstance(value, tuple):
        return tuple(map(_relabelled, value))
    if isinstance(value, dict):
        return {symbols(name): _relabelled(readout) for name, readout in value.items()}
    if isinstance(value, pd.DataFrame):
        return value.rename(columns=symbols)
    if callable(value):
        return lambda state: symbols(value(state))
    return symbols(value) if isinstance(value, str) else value
