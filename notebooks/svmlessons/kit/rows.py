"""Row numbers: beside the points of a picture, and in a sentence."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from svmlessons.kit import draw, style
from svmviz import Line

# Places for a number, in points from its mark.
ABOVE = (-3.5, 7)
CLEAR_OF_A_RING = (9, -13)

_HALO: style.Look = {"markeredgecolor": style.PAPER, "markeredgewidth": 4, "zorder": 3.8}
_CORNERS = np.array([(-1, 1), (-1, -1), (1, 1), (1, -1)]) / np.sqrt(2)


def towards(directions: ArrayLike) -> np.ndarray:
    """For each direction, the place on that side of a mark that leaves room for a ring."""
    sides = np.reshape(directions, (-1, 2))
    return (15 * sides / np.hypot(*sides.T)[:, None] - (3, 4)).round()


def clear_of(P: np.ndarray, line: Line, ends: np.ndarray, reach: float) -> np.ndarray:
    """For each point, a place clear of the line, points, other numbers, and strokes to `ends`.

    `reach` is about how far a number lies from its point, in the units of the data.
    """
    taken = np.linspace(P, ends, 30).reshape(-1, 2)
    wanted = P[:, None] + reach * _CORNERS
    room = np.linalg.norm(wanted[:, :, None] - taken, axis=-1).min(axis=-1)
    if line.w.any():
        room = np.minimum(room, 1.5 * abs(wanted @ line.w + line.b) / np.hypot(*line.w))
    # Any corner with this much room will do, so a number moves only when it must.
    room = np.minimum(room, 0.7 * reach)
    corners = []
    for row in range(len(P)):
        corners.append(room[row].argmax())
        # Two numbers side by side could each be read as the other point's.
        room = np.minimum(room, np.linalg.norm(wanted - wanted[row, corners[-1]], axis=-1) / 2)
    return towards(_CORNERS[corners])


def row_numbers(
    ax: Axes, P: ArrayLike, at: ArrayLike = (-12, 5), gid: str = "point-row", *, halo: bool = False
) -> None:
    """Number the points P. `at` is one place for all the numbers, or a place for each.

    A `halo` keeps a number legible where a line passes behind it.
    """
    places = np.asarray(P, float)
    for row, offset in enumerate(np.broadcast_to(at, places.shape).tolist()):
        tag = style.tag(f"{row}", tuple(offset))
        if halo:
            draw.mark(ax, places[row], gid=f"{gid}-halo", **tag | _HALO)
        draw.mark(ax, places[row], gid=gid, **tag)


def in_words(chosen: np.ndarray, noun: str = "row") -> str:
    """The rows where `chosen` is true: "row 0", "rows 0 and 3", "rows 0, 2 and 3"."""
    *first, last = map(str, np.flatnonzero(chosen))
    return f"{noun}s {', '.join(first)} and {last}" if first else f"{noun} {last}"
