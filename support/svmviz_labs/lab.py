"""`Lab`: the public class, which joins a `LabState`, its `Controls` and its `Page`."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Self

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from svmviz_labs import outputs, scheduling
from svmviz_labs.code_writer import CodeWriter, Recipe
from svmviz_labs.controls import Controls, interpolate, is_slider, nearest
from svmviz_labs.conventions import Conventions
from svmviz_labs.lab_state import LabState
from svmviz_labs.memory.cell import running_cell
from svmviz_labs.memory.lab_memory import LabMemory
from svmviz_labs.page import Page
from svmviz_labs.points import Points
from svmviz_labs.render.painter import Painter, figure_bytes
from svmviz_labs.render.panel import Panels
from svmviz_labs.scene import State
from svmviz_labs.tour import Tour
from svmviz_labs.values import as_points, check_names, same


class Lab:
    """Turn a matplotlib view into a live figure, much as `interact` does.

    `view(ax, **state)` draws the state. It may return a sentence, a dict of readouts, a
    DataFrame, or a tuple of these. A ValueError that it raises is shown as a sentence.

    Each other keyword is one item of the state: an ipywidgets control, `Points` to drag, or a
    fixed value. A plain `X` with one or two columns is taken as Points, labelled by `y`. A
    keyword whose value is a `Tour` is no state: it gives the lab its "Show me".

    panels: how many axes side by side, their relative widths, or a mosaic string such as "AB;AC".
        With more than one, the view gets a list.
    figsize: the picture's size in inches. It is scaled to fit the page.
    presets: name -> changes to the opening state.
    buttons: label -> a function of the state that returns changes.
    tucked: keywords whose controls go under Options.
    show_table: start with the table open.
    """

    conventions = Conventions()  # a subclass gives its own

    # `recipe` writes "Copy as Python". It goes by position, as any keyword may be a name of state.
    def __init__(
        self,
        view: Callable[..., object],
        recipe: Recipe | None = None,
        /,
        *,
        panels: Panels = 1,
        figsize: tuple[float, float] = (8.0, 3.7),
        presets: Mapping[str, State] | None = None,
        buttons: Mapping[str, Callable[[State], State]] | None = None,
        tucked: Collection[str] = (),
        show_table: bool = False,
        **keywords: Any,
    ) -> None:
        tour = _pop_tour(keywords)
        _check_view(view, keywords)
        if _can_be_dragged(keywords.get("X")):
            labelled = np.shape(keywords.get("y", ())) == (len(keywords["X"]),)
            keywords["X"] = Points(keywords["X"], labels="y" if labelled else None)
        controls = {k: v for k, v in keywords.items() if isinstance(v, widgets.Widget)}
        points = {k: v for k, v in keywords.items() if isinstance(v, Points)}
        for given in points.values():
            if given.labels:
                self.conventions.check_labels(given.value, keywords.get(given.labels))
        for name, control in controls.items():
            if not control.has_trait("value"):
                raise ValueError(
                    f"The control for {name} has no value. For a button, use buttons=."
                )
        values = {name: given.value for name, given in (controls | points).items()}
        self.lab_state = LabState(
            Painter(view, points, panels, figsize, self.conventions, show_table),
            keywords | values,
            presets=presets or {},
            buttons=buttons or {},
            tucked=tucked,
            clamps={name: partial(nearest, control) for name, control in controls.items()},
            sliders={name: partial(interpolate, c) for name, c in controls.items() if is_slider(c)},
            tour=tour,
        )
        self.controls = Controls(controls, self.lab_state)
        if tour:
            self._check_moves(tour)
        self.page: Page | None = None
        self.memory: LabMemory | None = None
        self.remembers = True  # False for a part of something that keeps the reader's work itself
        self._recipe = recipe or self._plain_recipe

    @property
    def state(self) -> State:
        """The current value of every keyword. Read-only: change it with `update`."""
        return self.lab_state.state

    def update(self, **changes: Any) -> Self:
        """Set some of the state, as one step that Undo takes back. Returns the lab."""
        with scheduling.drawing_lock():
            self.controls.check(changes)
            self.lab_state.update(changes)
        return self

    def figure(self) -> Figure:
        """The current picture as a new matplotlib Figure."""
        with scheduling.drawing_lock():
            return self.lab_state.figure()

    @property
    def widget(self) -> widgets.Widget:
        """The lab as an ipywidget, to put in a box with others."""
        with scheduling.drawing_lock():
            outputs.watch_cells()
            self._recall()
            self.page = self.page or Page(self.controls, self._source, self.memory)
            return self.page.box

    def close(self) -> None:
        """Take the lab off the page and free its memory. Showing it again brings it back."""
        with scheduling.drawing_lock():
            outputs.forget(self)
            if self.page is not None:
                self.page.close()
            self.page = None
            self.lab_state.free()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        with scheduling.drawing_lock():
            self._recall()
            scene, sentence = self.lab_state.scene, self.lab_state.tour_sentence
            figure, notes = self.lab_state.painter.figure(scene, caption=True, sentence=sentence)
            text = "\n".join(["Lab (run this cell to make it live)", *notes.lines()])
            return outputs.mimebundle(self, self.widget, figure_bytes(figure, "png", dpi=100), text)

    def _recall(self) -> None:
        """Bring back the reader's work, if this is the first cell to show the lab."""
        request = running_cell()
        if request and self.remembers and not self.memory and not self.page:
            self.memory = LabMemory(self.controls, request)

    def _check_moves(self, tour: Tour) -> None:
        """Refuse what can be seen to be wrong without running the tour."""
        for _, *moves in tour.steps:
            for move in moves:
                if isinstance(move, Mapping):
                    check_names(move, self.lab_state.opening)
                    self.controls.check(move)
                elif isinstance(move, str):
                    self.lab_state.action_for(move)

    def _source(self) -> str:
        """Python that builds this lab in its current state."""
        writer = CodeWriter(self.conventions.module)
        state = self.lab_state.scene.state
        changed = {k: v for k, v in state.items() if not same(v, self.lab_state.opening[k])}
        return writer.program(self._recipe(writer, state, changed), outputs.names_of(self))

    def _plain_recipe(self, writer: CodeWriter, state: State, _: State) -> str:
        """Without the tour: the copy opens in this state, of which its sentences are not true."""
        painter = self.lab_state.painter
        points = {name: replace(given, value=state[name]) for name, given in painter.points.items()}
        keywords = {**state, **self.controls.named, **points}
        keywords.update(panels=painter.panels, figsize=painter.size)
        for option in ("presets", "buttons", "tucked"):
            if value := getattr(self.lab_state, option):
                keywords[option] = value
        lab_class = f"{writer.module(writer.lab_module)}.Lab"
        return writer.call(lab_class, [writer.of(painter.view)], keywords)


def _pop_tour(keywords: dict[str, Any]) -> Tour | None:
    names = [name for name, value in keywords.items() if isinstance(value, Tour)]
    if len(names) > 1:
        raise ValueError(f"A lab has one tour, and this has {len(names)}.")
    return keywords.pop(names[0]) if names else None


def _check_view(view: Callable[..., object], keywords: State) -> None:
    try:
        inspect.signature(view).bind(None, **keywords)
    except TypeError as error:
        raise ValueError(f"The view must take an Axes and the lab's keywords: {error}") from None


def _can_be_dragged(value: object) -> bool:
    if not isinstance(value, np.ndarray | pd.DataFrame | list | tuple):
        return False
    try:
        return np.shape(as_points("X", value))[1:] in ((1,), (2,))
    except ValueError:
        return False
