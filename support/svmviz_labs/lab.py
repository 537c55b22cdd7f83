"""`Lab`: the public face of a lab_state, its controls and its page."""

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
from svmviz_labs.controls import Controls, between, is_slider, nearest
from svmviz_labs.conventions import Conventions
from svmviz_labs.lab_state import Changes, LabState
from svmviz_labs.page import Page
from svmviz_labs.points import Points
from svmviz_labs.render.painter import Painter, figure_bytes
from svmviz_labs.render.panel import Panels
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

    # `recipe` is for our own makers. It goes by position, as any keyword may be a name of state.
    def __init__(
        self,
        view: Callable[..., Any],
        recipe: Recipe | None = None,
        /,
        *,
        panels: Panels = 1,
        figsize: tuple[float, float] = (8.0, 3.7),
        presets: Mapping[str, Changes] | None = None,
        buttons: Mapping[str, Callable[[Changes], Changes]] | None = None,
        tucked: Collection[str] = (),
        show_table: bool = False,
        **keywords: Any,
    ) -> None:
        tours = [keywords.pop(k) for k, v in list(keywords.items()) if isinstance(v, Tour)]
        if len(tours) > 1:
            raise ValueError(f"A lab has one tour, and this has {len(tours)}.")
        try:
            inspect.signature(view).bind(None, **keywords)
        except TypeError as error:
            raise ValueError(
                f"The view must take an Axes and the lab's keywords: {error}"
            ) from None
        if _is_plane(keywords.get("X")):
            labelled = np.shape(keywords.get("y", ())) == (len(keywords["X"]),)
            keywords["X"] = Points(keywords["X"], labels="y" if labelled else None)
        named = {k: v for k, v in keywords.items() if isinstance(v, widgets.Widget)}
        points = {k: v for k, v in keywords.items() if isinstance(v, Points)}
        for given in points.values():
            if given.labels:
                self.conventions.check_labels(given.value, keywords.get(given.labels))
        for name, control in named.items():
            if not control.has_trait("value"):
                raise ValueError(
                    f"The control for {name} has no value. For a button, use buttons=."
                )
        self.lab_state = LabState(
            Painter(view, points, panels, figsize, self.conventions, show_table),
            keywords | {name: given.value for name, given in (named | points).items()},
            presets=presets or {},
            buttons=buttons or {},
            tucked=tucked,
            limits={name: partial(nearest, control) for name, control in named.items()},
            sliders={name: partial(between, c) for name, c in named.items() if is_slider(c)},
            tour=tours[0] if tours else None,
        )
        self.controls = Controls(named, self.lab_state)
        for move in (move for tour in tours for step in tour.steps for move in step[1:]):
            if isinstance(move, Mapping):
                check_names(move, keywords)
                self.controls.check(move)
            elif isinstance(move, str):
                self.lab_state.action_named(move)
        self.page: Page | None = None
        self._recipe = recipe or self._plain_recipe

    @property
    def state(self) -> Mapping[str, Any]:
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
            self.page = self.page or Page(self.controls, self._source)
            return self.page.box

    def close(self) -> None:
        """Take the lab off the page and free its memory. Showing it again brings it back."""
        with scheduling.drawing_lock():
            outputs.forget(self)
            if self.page is not None:
                self.page.close()
            self.page = None
            self.lab_state.free()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        with scheduling.drawing_lock():
            lab_state = self.lab_state
            figure, notes = lab_state.painter.figure(
                lab_state.scene, caption=True, sentence=lab_state.tour_sentence
            )
            text = "\n".join(["Lab (run this cell to make it live)", *notes.lines()])
            return outputs.bundle(self, self.widget, figure_bytes(figure, "png", dpi=100), text)

    def _source(self) -> str:
        """Python that builds this lab in its current state."""
        source, state = CodeWriter(self.conventions.module), self.lab_state.scene.state
        changed = {k: v for k, v in state.items() if not same(v, self.lab_state.opening[k])}
        return source.program(self._recipe(source, state, changed), outputs.names_of(self))

    def _plain_recipe(self, source: CodeWriter, state: Changes, _: Changes) -> str:
        """The copy opens in this state, of which the tour's sentences would not be true."""
        lab_state, painter = self.lab_state, self.lab_state.painter
        keywords = {**state, **self.controls.named}
        keywords |= {k: replace(points, value=state[k]) for k, points in lab_state.points.items()}
        keywords |= {"panels": painter.panels, "figsize": painter.size}
        options = {
            "presets": lab_state.presets,
            "buttons": lab_state.buttons,
            "tucked": lab_state.tucked,
        }
        keywords |= {name: value for name, value in options.items() if value}
        return source.call(f"{source.module(source.home)}.Lab", [source.of(painter.view)], keywords)


def _is_plane(value: Any) -> bool:
    if not isinstance(value, np.ndarray | pd.DataFrame | list | tuple):
        return False
    try:
        return np.shape(as_points("X", value))[1:] in ((1,), (2,))
    except ValueError:
        return False
