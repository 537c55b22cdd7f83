"""From a lesson's plan to a lab that knows its own name, and follows the chosen notation."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import ipywidgets as widgets
import pandas as pd
from matplotlib.text import Text

from svmviz import Lab, Tour
from svmviz.notation import get_notation, symbols
from svmviz_labs.code_writer import CodeWriter


class Plan:
    """The arguments of a `Lab` that is not made yet."""

    def __init__(self, view: Callable[..., Any], /, **keywords: Any) -> None:
        self.view, self.keywords = view, keywords


def course_lab(make: Callable[[], Plan | Lab]) -> Callable[[], Lab]:
    """Turn a function that returns a `Plan` into the maker of one of the course's labs.

    "Copy as Python" then calls it by name. The plan is written with w, b and ξ, and all of its
    text follows `set_notation`, so it must not show a user's own column names or labels.
    A finished `Lab` in place of the plan is left as it is.
    """

    def recipe(source: CodeWriter, state: Mapping[str, Any], changed: Mapping[str, Any]) -> str:
        made = f"{source.module(make.__module__)}.{make.__name__}()"
        return source.call(f"{made}.update", [], changed) if changed else made

    @wraps(make)
    def build() -> Lab:
        plan = make()
        if isinstance(plan, Lab):
            return plan
        return Lab(_relabelling(plan.view), recipe, **_relabelled(plan.keywords))

    build.is_course_lab = True  # type: ignore[attr-defined]
    return build


def C_slider(value: float = 1.0, low: int = -2, high: int = 2) -> widgets.FloatLogSlider:
    """C from 10^low to 10^high, ten stops to a decade."""
    return widgets.FloatLogSlider(value, min=low, max=high, step=0.1, description="C")


def _relabelled(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """A lab's keywords, with its controls, presets, buttons and tour in the current notation."""
    for name, control in keywords.items():
        if isinstance(control, widgets.Widget):
            control.description = symbols(control.description or name)
    menus = {
        menu: {symbols(name): item for name, item in keywords[menu].items()}
        for menu in keywords.keys() & {"presets", "buttons"}
    }
    tours = {name: _retold(tour) for name, tour in keywords.items() if isinstance(tour, Tour)}
    return {**keywords, **menus, **tours}


def _retold(tour: Tour) -> Tour:
    """The tour, with its sentences and the names of its presets and buttons relabelled."""

    def retell(sentence: Any) -> Any:
        return symbols(sentence) if isinstance(sentence, str) else lambda s: symbols(sentence(s))

    def rename(move: Any) -> Any:
        return symbols(move) if isinstance(move, str) else move

    return Tour(*((retell(say), *map(rename, moves)) for say, *moves in tour.steps), key=tour.key)


def _relabelling(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def relabelled(axes: Any, **state: Any) -> Any:
        notes = view(axes, **state)
        if get_notation() == "w":
            return notes
        panels = axes if isinstance(axes, list) else [axes]
        texts = []
        for ax in panels:
            ax.set_label(symbols(str(ax.get_label())))
            texts += [ax.xaxis.label, ax.yaxis.label]
            texts += [child for child in ax.get_children() if isinstance(child, Text)]
        for text in texts:
            text.set_text(symbols(text.get_text()))
        return _relabel(notes)

    return relabelled


def _relabel(notes: Any) -> Any:
    if isinstance(notes, tuple):
        return tuple(map(_relabel, notes))
    if isinstance(notes, dict):
        return {_relabel(name): _relabel(value) for name, value in notes.items()}
    if isinstance(notes, pd.DataFrame):
        return notes.map(_relabel).rename(index=_relabel, columns=_relabel)
    return symbols(notes) if isinstance(notes, str) else notes
