"""The one table of colours and marks, and the legend that explains them.

Ink is always a pure grey, because a lab maps greys to the page's theme; `inked` turns it round on
dark paper. The two class colours differ in lightness as well as hue, so they survive greyscale and
colour blindness.
"""

import math
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgba
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from numpy.typing import ArrayLike

from svmviz.notation import symbols
from svmviz_labs.text import plain, shorten

BLUE, ORANGE, PINK, GREEN = "#1f78c1", "#f0a020", "#d6408b", "#0f9d74"
INK, GREY, PAPER = "#1a1a1a", "#707070", "#ffffff"
CLASS_COLOURS = {-1: BLUE, 1: ORANGE}
FONT_SIZE = 11
_ON_DARK = {"#000000": "#ffffff", INK: "#e5e5e5", GREY: "#a8a8a8"}

_BROKEN_RING = Path.make_compound_path(*(Path.arc(a, a + 36) for a in range(12, 360, 60)))
_DOT = {"linestyle": "none", "markeredgecolor": PAPER, "markeredgewidth": 0.5, "zorder": 4}
_RING = {**_DOT, "markeredgecolor": INK, "markerfacecolor": "none", "markersize": 15, "zorder": 5}

# name: Line2D properties
MARKS: dict[str, dict[str, Any]] = {
    "negative": {**_DOT, "marker": "o", "color": BLUE, "markersize": 7.5},
    "positive": {**_DOT, "marker": "^", "color": ORANGE, "markersize": 8.5},
    "boundary": {"color": INK, "linewidth": 1.8, "zorder": 3},
    "margin": {"color": GREY, "linewidth": 1.2, "linestyle": (0, (5, 3)), "zorder": 3},
    "slack": {"color": PINK, "linewidth": 1.6, "solid_capstyle": "butt", "zorder": 3.5},
    "w": {"color": INK, "linestyle": "none", "marker": r"$\rightarrow$", "markersize": 13},
    "free": {**_RING, "marker": "o", "markeredgewidth": 1.5},
    "bounded": {**_RING, "marker": _BROKEN_RING, "markeredgewidth": 1.2},
    "misclassified": {**_RING, "marker": "x", "markersize": 7, "markeredgewidth": 1.3},
    "witness": {**_DOT, "marker": "*", "color": PINK, "markersize": 21, "zorder": 3.9},
    "hull": {"color": GREY, "linewidth": 7, "alpha": 0.3, "solid_capstyle": "butt"},
}
_LABELS = {
    "boundary": "boundary, f = 0",
    "margin": "margins, f = ±1",
    "slack": "slack, ξ/‖w‖",
    "w": "direction of w",
    "free": "free SV",
    "bounded": "bounded SV",
    "misclassified": "misclassified",
    "witness": "in both hulls",
    "hull": "convex hull",
}

Entry = str | tuple[str | dict[str, Any], str]


def inked(look: dict[str, Any], on: Any) -> dict[str, Any]:
    """`look`, with INK, GREY and PAPER changed to suit the colour of an Axes or a Figure."""
    paper = to_rgba(on.get_facecolor())
    if not paper[3] or not getattr(on, "axison", True):
        paper = to_rgba(on.get_figure(root=True).get_facecolor())
    if not paper[3]:  # all is transparent, so only the style's text tells what lies behind
        text_is_light = sum(to_rgba(rcParams["text.color"])[:3]) > 1.5
        paper = to_rgba("black" if text_is_light else "white")
    if paper == (1, 1, 1, 1):
        return look
    swap = {PAPER: to_hex(paper)}
    if sum(paper[:3]) < 1.4:
        swap |= _ON_DARK
    return {key: swap.get(v, v) if isinstance(v, str) else v for key, v in look.items()}


_marker = lru_cache(maxsize=256)(MarkerStyle)


def line(x: ArrayLike, y: ArrayLike, look: dict[str, Any], on: Any) -> Line2D:
    """A Line2D to draw on an Axes or a Figure. Each marker's outline is worked out only once."""
    marker = look.get("marker", "none")
    if isinstance(marker, str | Path):
        look = {**look, "marker": _marker(marker, look.get("fillstyle") or "full")}
    return Line2D(x, y, **inked(look, on))


def size_in_points(ax: Axes) -> np.ndarray:
    """Roughly the width and height of `ax`, in points, whether or not it is laid out yet."""
    figure: Any = ax.figure
    spec = ax.get_subplotspec()
    box = spec.get_position(figure) if spec else ax.get_position(original=True)
    return box.size * figure.bbox.size * 72 / figure.dpi


def shrink(ax: Axes) -> float:
    """The factor for marks and words: 1, except in a low panel."""
    return float(min(1, max(0.6, size_in_points(ax)[1] / 170)))


@lru_cache(maxsize=256)
def tag(text: str, at: tuple[float, float] = (-12, 5), size: float = 11) -> dict[str, Any]:
    """A mark that writes `text` at an offset from each point, far faster than a Text for each."""
    path = TextPath(at, text, size=size)
    reach = 2 * float(abs(path.vertices).max())  # type: ignore[arg-type]
    return {**_DOT, "marker": path, "markersize": reach, "color": INK, "markeredgewidth": 0}


def class_name(label: object) -> str:
    name = shorten(label if isinstance(label, str) else f"class {label}", 20)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        # Without a left-to-right mark, Arabic or Hebrew would turn the "−1:" before it round.
        return "\u200e" + name
    return name


def class_entries(classes: Sequence[object] = (-1, 1)) -> list[Entry]:
    """Legend entries for the two classes, given the user's labels for (−1, +1)."""
    if tuple(classes) == (-1, 1):
        return [("negative", "y = −1"), ("positive", "y = +1")]
    negative, positive = map(class_name, classes)
    return [("negative", f"−1: {negative}"), ("positive", f"+1: {positive}")]


def spelt_out(entry: Entry) -> tuple[str | dict[str, Any], str]:
    return (entry, symbols(_LABELS[entry])) if isinstance(entry, str) else entry


def legend(ax: Axes, entries: Sequence[Entry], *, below: bool = False) -> None:
    """A legend outside the data: right of `ax`, or below the whole figure.

    An entry is a name in MARKS, or (that name or Line2D properties, label).
    """
    pairs = [spelt_out(entry) for entry in entries]
    # Building a legend costs more than the rest of a frame, so a lab's figure keeps it.
    if keep := getattr(ax.figure, "keep_legend", None):
        keep(_legend, ax, pairs, below)
    else:
        made = _legend(ax, pairs, below)
        if not below and ax.figure.get_layout_engine() is None:
            _make_way(ax, made)


def _make_way(ax: Axes, legend: Legend) -> None:
    """Narrow the axes, in a figure that would cut the legend off or draw a neighbour over it."""
    box, spec = ax.get_position(original=True), ax.get_subplotspec()
    if spec is not None:
        slot = spec.get_position(ax.figure)  # type: ignore[arg-type]
        edge = 0.98 if spec.is_last_col() else slot.x1
        width = edge - box.x0 - 1.07 * legend.get_window_extent().width / ax.figure.bbox.width
        ax.set_position((box.x0, box.y0, min(box.width, max(width, slot.width / 2)), box.height))
        ax.set_in_layout(True)  # a later tight_layout() may still place it


def _columns(labels: Sequence[str], width: float) -> int:
    """The columns of the lowest legend that fits into `width` points."""
    for rows in range(1, len(labels)):
        columns = np.array_split([len(label) for label in labels], math.ceil(len(labels) / rows))
        if sum(40 + 6 * max(lengths) for lengths in columns) <= width:
            return len(columns)
    return 1


def _legend(ax: Axes, pairs: Sequence[tuple[Any, str]], below: bool) -> Legend:
    figure = ax.figure
    handles = [line([], [], MARKS[m] if isinstance(m, str) else m, figure) for m, _ in pairs]
    labels = [label for _, label in pairs]
    look: dict[str, Any] = {"frameon": False, "fontsize": FONT_SIZE, "handlelength": 1.6}
    look |= {"handletextpad": 0.5, "borderpad": 0.1, "labelspacing": 0.6, "columnspacing": 1.3}
    if below:
        columns = _columns(labels, figure.bbox.width / figure.dpi * 72)
        look |= {"loc": "outside lower center", "ncols": columns}
        made = figure.legend(handles, labels, **look)
    else:
        look |= {"fontsize": FONT_SIZE * shrink(ax), "markerscale": shrink(ax)}
        made = ax.legend(handles, labels, loc="upper left", bbox_to_anchor=(1.01, 1), **look)
    made.set_gid("legend")
    for text in made.get_texts():
        plain(text)
    return made
