"""Keeping many points legible: which of them to draw, how heavily, and where a count fits."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmviz.plots import style, window

MOST_DRAWN = 2000
CROWD = 60  # more marks of one kind than this start to cover each other

Offset = tuple[float, float]


def sample(n: int, groups: Iterable[np.ndarray]) -> np.ndarray:
    """At most MOST_DRAWN rows: each of these masks whole while there is room, then random rows."""
    if n <= MOST_DRAWN:
        return np.arange(n)
    shuffled = np.random.RandomState(0).permutation(n)
    kept = np.zeros(n, bool)
    for group in groups:
        wanted = shuffled[(group & ~kept)[shuffled]]
        room = int(0.9 * MOST_DRAWN) - kept.sum()
        if len(wanted) > room:
            wanted = wanted[: min(room, MOST_DRAWN // 10)]
        kept[wanted] = True
    others = shuffled[~kept[shuffled]]
    kept[others[: MOST_DRAWN - kept.sum()]] = True
    return np.flatnonzero(kept)


def scaled(name: str, n: int, shrink: float = 1.0) -> dict[str, float]:
    """The marker size for MARKS[name] among n points: a crowd gets smaller marks."""
    shrink *= min(1, max(0.6, (50 / max(n, 1)) ** 0.18))
    return {"markersize": style.MARKS[name]["markersize"] * shrink}


def faded(name: str, marked: int, n: int, shrink: float) -> dict[str, Any]:
    """A ring or a cross for `marked` of n points: the more, the lighter, so that classes show."""
    weight = min(1, CROWD / max(marked, 1)) ** 0.5
    look = scaled(name, n, shrink * max(0.6, weight**0.5))
    look["markeredgewidth"] = max(0.4, shrink * weight * style.MARKS[name]["markeredgewidth"])
    if marked > CROWD and name != "misclassified":
        look |= {"zorder": 3.7, "alpha": max(0.5, weight)}  # under the points
    return look


def counts(ax: Axes, P: np.ndarray) -> dict[tuple[str, Offset], list[np.ndarray]] | None:
    """{(text, offset): places} for points that coincide, each count on its emptiest side.

    None if there are too many counts to read.
    """
    places, repeats = np.unique(P[:, 0] + 1j * P[:, 1], return_counts=True)
    if len(places) == len(P):
        return {}
    if (repeats > 1).sum() > 2 * CROWD:
        return None
    xy = np.column_stack([places.real, places.imag])
    scale = 0.4 * style.size_in_points(ax) / window.extent(ax)[1]  # from data to points on the page
    taken = xy * (scale.min() if ax.get_aspect() == 1 else scale)
    cramped = 0
    found = defaultdict(list)
    for row in np.flatnonzero(repeats > 1):
        text = f"({repeats[row]})"  # not "×2": a cross means misclassified
        width = 1 + 3.5 * len(text)
        offsets = [(4, 4), (4, -10), (-4 - width, -10), (-4 - width, 4)]
        centres = taken[row] + offsets + (width / 2, 3)
        covered = (abs(taken - centres[:, None]) < (width / 2 + 3.5, 6.5)).all(axis=2).sum(axis=1)
        side = covered.argmin()
        if covered[side]:
            cramped += 1
        taken = np.vstack([taken, centres[side]])
        found[text, offsets[side]].append(xy[row])
    most_cramped = 10 if len(places) <= 5 * CROWD else 0
    return found if cramped <= most_cramped else None
