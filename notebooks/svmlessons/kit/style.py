"""The colours and named marks of the course, and legend entries that many pictures need."""

from typing import Any

from svmviz.plots.style import BLUE as BLUE
from svmviz.plots.style import CLASS_COLOURS as CLASS_COLOURS
from svmviz.plots.style import FONT_SIZE as FONT_SIZE
from svmviz.plots.style import GREEN, GREY, MARKS, PINK, Entry, class_entries
from svmviz.plots.style import INK as INK
from svmviz.plots.style import ORANGE as ORANGE
from svmviz.plots.style import PAPER as PAPER
from svmviz.plots.style import tag as tag
from svmviz_labs.text import shorten as shorten

Look = dict[str, Any]  # Line2D properties

_GRIP = {**MARKS["negative"], "marker": "s", "color": GREEN, "markersize": 9, "zorder": 7}
_DISC = {"marker": "o", "markersize": 23, "markeredgewidth": 0, "alpha": 0.35, "zorder": 2}

# The marks of `svmviz.plot`, and the course's own.
LOOKS: dict[str, Look] = {
    **MARKS,
    # What a student places by hand, and the grips that move it.
    "hand": {"color": GREEN, "linewidth": 2.2, "zorder": 3.2},
    "grip": _GRIP,
    # A frame round the one point that can be dragged.
    "mover": {**MARKS["free"], "marker": "s", "markersize": 20, "markeredgecolor": GREEN},
    # A diamond round a point whose constraint is broken.
    "conflict": {**MARKS["free"], "marker": "D", "markersize": 13, "markeredgecolor": PINK},
    # A disc behind the point under discussion.
    "spotlight": {**_DISC, "color": GREEN, "linestyle": "none"},
    # The present state's place on a chart.
    "now": {**_GRIP, "marker": "D", "markersize": 7},
    # A chart's line at 0.
    "given-zero": {"color": GREY, "linewidth": 0.8},
    # A chart's upright line at a slider's value.
    "given-cursor": {"color": GREEN, "linewidth": 1.6},
    # A chart's errors on the rows that were fitted, and on rows that were not.
    "training": {"color": GREY, "linestyle": "--", "marker": "o", "markersize": 4},
    "validation": {"color": PINK, "marker": "s", "markersize": 4, "zorder": 4},
}

DISC_KEY = LOOKS["spotlight"] | {"markersize": 13}  # the spotlight, small enough for a legend

CLASSES = class_entries()
LINES: list[Entry] = [("boundary", "boundary"), ("margin", "margin line")]


def look(name: str, **changes: Any) -> Look:
    """A named mark, with some of its properties changed."""
    return LOOKS[name] | changes


def swatch(colour: str, **changes: Any) -> Look:
    """A thick stroke with square ends: a bar, or a legend's key for a filled area."""
    return {"linewidth": 9, "solid_capstyle": "butt", "color": colour, **changes}
