"""Runs in a notebook's kernel, before its own cells: how a command wants labs to be displayed."""

import base64
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
from IPython import get_ipython
from matplotlib.figure import Figure
from matplotlib_inline.backend_inline import set_matplotlib_formats

from svmviz import Lab, set_notation
from svmviz_labs import outputs, scheduling
from svmviz_labs.render.painter import figure_bytes


def display_with(kind: type, mime_bundle: Callable[[Any], object]) -> None:
    get_ipython().display_formatter.mimebundle_formatter.for_type(kind, mime_bundle)


def handout(lab: Lab) -> tuple[Figure, str]:
    """The picture that stands for a lab on paper, and its sentence."""
    scene, said = lab.lab_state.handout_scene()
    figure, notes = lab.lab_state.painter.figure(scene, sentence=said)
    return figure, notes.sentence


def for_slides(notation: str) -> None:
    """Figures are sharp, and each lab brings its handout, because Print cannot wait for it."""

    def mime_bundle(lab: Lab) -> tuple[dict, dict]:
        with scheduling.drawing_lock():
            # The widget comes first, so that the tour is rehearsed on a figure that is laid out.
            data, metadata = outputs.mimebundle(lab, lab.widget, b"", "Lab")
            figure, sentence = handout(lab)
            picture = base64.b64encode(figure_bytes(figure, "svg")).decode()
        del data["image/png"]
        return data, metadata | {"handout": {"svg": picture, "sentence": sentence}}

    set_notation(notation)
    set_matplotlib_formats("retina")
    display_with(Lab, mime_bundle)


def for_figures(mime: str, file_format: str, notation: str) -> None:
    """A figure, a lab, or anything else that can make its own figure, is displayed as files."""

    def contents(figure: Figure) -> str:
        with mpl.rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3
            return base64.b64encode(figure_bytes(figure, file_format)).decode()

    def mime_bundle(shown: Any) -> dict | None:
        if isinstance(shown, Figure):
            return {mime: {"": contents(shown)}}
        if not callable(getattr(shown, "figure", None)):
            return None
        files = {"": contents(shown.figure())}
        if isinstance(shown, Lab) and shown.lab_state.tour:
            key_step, _ = shown.lab_state.tour_scene(shown.lab_state.tour.key + 1)
            files["-tour"] = contents(shown.lab_state.painter.figure(key_step)[0])
        return {mime: files}

    set_notation(notation)
    display_with(object, mime_bundle)
