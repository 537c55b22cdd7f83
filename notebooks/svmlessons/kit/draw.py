"""The words that lessons draw with. Each names its artists with a gid, and none moves the axes.

A gid that begins with "point", "given", "grip" or "hand" stays when the solution is hidden.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform, TransformedPath
from numpy.typing import ArrayLike

import svmviz.plots.style
from svmlessons.kit import style
from svmviz import Line, Solution
from svmviz.notation import symbols
from svmviz.plots import crowd, layers
from svmviz.plots.layers import arrow as arrow
from svmviz.plots.layers import band, boundary, patch
from svmviz.plots.layers import direction as direction
from svmviz.plots.layers import dots as dots
from svmviz.plots.layers import hulls as hulls
from svmviz.plots.layers import points as points
from svmviz.plots.layers import slack as slack
from svmviz.plots.window import frame as frame
from svmviz_labs.render.painter import LIVE

Fill = tuple[str, float]  # a colour and its opacity

DRAG_ME = "drag me"

# The legend's entry for each of the course's own marks.
_ENTRIES: dict[str, style.Entry] = {
    "hand": ("hand", "your line"),
    "grip": ("grip", DRAG_ME),
    "mover": (style.look("mover", markersize=13), DRAG_ME),
    "conflict": (style.look("conflict", markersize=9), "in conflict"),
    "given-cursor": ("given-cursor", "this C"),
}

_STAND_IN = TransformedPath(Path.unit_rectangle(), IdentityTransform())


def _look(name: str | None, changes: style.Look) -> style.Look:
    return {**(style.LOOKS[name] if name else {}), "gid": name, **changes}


def mark(ax: Axes, P: ArrayLike, name: str | None = None, **look: Any) -> None:
    """The rows of P, as one artist in the look LOOKS[name]. The name is also the default gid."""
    layers.mark(ax, P, **_look(name, look))


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, name: str | None = None, **look: Any) -> None:
    """As `mark`, with the coordinates given apart, as `ax.plot` takes them."""
    mark(ax, np.column_stack([x, y]), name, **look)


def segments(
    ax: Axes, starts: ArrayLike, ends: ArrayLike, name: str | None = None, **look: Any
) -> None:
    """Separate segments from each start to its end, as one artist."""
    layers.segments(ax, starts, ends, **_look(name, look))


def by_class(ax: Axes, P: np.ndarray, y: np.ndarray, gid: str, **look: Any) -> None:
    """Each row of P with the mark of its class, for y as ±1."""
    mark(ax, P[y < 0], "negative", gid=gid, **look)
    mark(ax, P[y > 0], "positive", gid=gid, **look)


def sample(fit: Solution) -> np.ndarray:
    """The rows to draw: all, or of thousands first the support vectors and the rarer class."""
    rare = 1 if fit.y.sum() < 0 else -1
    return crowd.sample(len(fit.y), [fit.category == "free", fit.y == rare, fit.alpha > 0])


def single_out(ax: Axes, P: np.ndarray, chosen: np.ndarray, name: str) -> None:
    """Ring or cross some of the points P, more lightly in a crowd, so that their class shows."""
    mark(ax, P[chosen], name, **crowd.faded(name, int(chosen.sum()), len(P), 1))


def rectangle(x: tuple[float, float], y: tuple[float, float]) -> list[tuple[float, float]]:
    return [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]


def box(ax: Axes, x: tuple[float, float], y: tuple[float, float], **look: Any) -> None:
    patch(ax, rectangle(x, y), **look)


def patches(ax: Axes, outlines: Sequence[ArrayLike], fills: Sequence[Fill], **look: Any) -> None:
    """Many polygons as one artist. `fills` has a fill for each, or one for all."""
    look = {"linewidth": 0, "zorder": 1, **look}
    ax.add_collection(PolyCollection(outlines, facecolors=fills, **look), autolim=False)


def matrix(ax: Axes, fills: Sequence[Fill], n: int, gid: str) -> None:
    """The cells of an n by n matrix, row by row. Cell i, j is centred on (j, i)."""
    cells = [rectangle((j - 0.48, j + 0.48), (i - 0.48, i + 0.48)) for i, j in np.ndindex(n, n)]
    patches(ax, cells, fills, gid=gid)


def write(ax: Axes, place: ArrayLike, text: str, gid: str, **look: Any) -> None:
    """Plain text that starts at `place`."""
    x, y = np.asarray(place, float)
    look = {"fontsize": 10.5, "color": style.INK, "va": "center", "zorder": 8, **look}
    # A text that comes with no clip path gets a new clip box, which doubles its cost.
    look |= {"clip_box": ax.bbox, "clip_path": _STAND_IN}
    ax.text(x, y, text, gid=gid, parse_math=False, **look).set_clip_path(None)


def letter(ax: Axes, place: ArrayLike, text: str, gid: str = "given-name") -> None:
    """The name of a point or an arrow, centred on `place`."""
    write(ax, place, text, gid, fontsize=13, ha="center")


def margins(ax: Axes, line: Line, level: float = 1, **look: Any) -> None:
    """The two lines f = ±level."""
    boundary(ax, line, level=-level, **look)
    boundary(ax, line, level=level, **look)


def banded_line(ax: Axes, line: Line, prefix: str = "") -> None:
    """The band, the boundary and both margin lines. `prefix` goes before each gid."""
    band(ax, line, gid=f"{prefix}band")
    for level in (-1, 0, 1):
        boundary(ax, line, level=level, gid=prefix + ("margin" if level else "boundary"))


def hand_line(ax: Axes, line: Line, grips: np.ndarray) -> None:
    """A student's own line, and the grips that move it."""
    boundary(ax, line, gid="hand", **style.LOOKS["hand"])
    mark(ax, grips, "grip")


def legend(
    ax: Axes, entries: Sequence[style.Entry], *, below: bool = False, handle: str = "chosen point"
) -> None:
    """A legend right of `ax`, or below the whole figure.

    An entry is a name in LOOKS, or (that name or a look, label). List all that a lab can ever
    show: a legend that changes during a drag moves the picture under the pointer.
    In a still picture, where nothing can be dragged, `handle` takes the place of DRAG_ME.
    """
    if ax.figure.get_label() == LIVE:
        handle = DRAG_ME
    svmviz.plots.style.legend(ax, [_spelt_out(entry, handle) for entry in entries], below=below)


def _spelt_out(entry: style.Entry, handle: str) -> style.Entry:
    if isinstance(entry, str):
        return _spelt_out(_ENTRIES[entry], handle) if entry in _ENTRIES else entry
    look, label = entry
    if look not in ("negative", "positive"):  # a class's label may be a user's own text
        label = symbols(handle if label == DRAG_ME else label)
    return style.LOOKS[look] if isinstance(look, str) else look, label
