"""Layers of a picture of the plane. Each names its artists with a gid."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform, TransformedPath
from numpy.typing import ArrayLike

from svmviz.plots import crowd, style, window
from svmviz.plots.window import plane
from svmviz.svm import Line
from svmviz_tables.indexes import check_order

# Lines run this many half-windows each way, so they still cross a window that is widened later.
_REACH = 12.0
_ARROW_PLACES = np.linspace(0.4, 0.6, 400)  # along a line, for the arrow of w
_STAND_IN = TransformedPath(Path.unit_rectangle(), IdentityTransform())


def _add(ax: Axes, artist: Artist) -> None:
    # An artist that comes with no clip path gets a new clip box, at a tenth of a frame's cost.
    artist.set_clip_box(ax.bbox)
    artist.set_clip_path(_STAND_IN)
    artist.set_in_layout(False)
    ax.add_artist(artist).set_clip_path(None)


def mark(ax: Axes, P: ArrayLike, name: str | None = None, **properties: Any) -> Line2D:
    """Draw the rows of P in the style MARKS[name], which is also the default gid."""
    xy = np.asarray(P, dtype=float).reshape(-1, 2)
    look = {**(style.MARKS[name] if name else {}), "gid": name, **properties}
    line = style.line(xy[:, 0], xy[:, 1], look, ax)
    _add(ax, line)
    return line


def segments(
    ax: Axes, starts: ArrayLike, ends: ArrayLike, name: str | None = None, **properties: Any
) -> Line2D:
    """Separate segments from each start to its end, as one artist."""
    a, b = np.reshape(starts, (-1, 2)), np.reshape(ends, (-1, 2))
    return mark(ax, np.hstack([a, b, a * np.nan]), name, **properties)


def points(ax: Axes, X: ArrayLike, y: ArrayLike) -> None:
    """The data, with y as ±1: class by shape and colour, and a count where points coincide.

    Limits that are not fixed grow around it.
    """
    window.check(ax)
    check_order(X, y)
    P, signs = plane(X), np.asarray(y)
    if signs.shape != (len(P),) or not ((signs == 1) | (signs == -1)).all():
        raise ValueError("points() needs one label, −1 or +1, per row, such as solution.y.")
    finite = P[np.isfinite(P).all(axis=1)]
    if len(finite) and window.is_free(ax):
        centre, half = window.extent(ax)
        if (abs(finite - centre) > 0.97 * half).any():
            window.include(ax, window.box_around(finite))
    dots(ax, P, signs)
    repeats(ax, finite)


def dots(ax: Axes, P: np.ndarray, y: np.ndarray, shrink: float = 1.0) -> None:
    for name, sign in (("negative", -1), ("positive", 1)):
        own = P[y == sign]
        look = crowd.scaled(name, len(P), shrink)
        if len(P) > crowd.CROWD and 2 * len(own) < len(P) - len(own):
            look["zorder"] = 4.1  # a rare class is not buried under the other
        mark(ax, own, name, gid="points", **look)


def repeats(ax: Axes, P: np.ndarray) -> bool:
    """Write a count beside points that coincide. False if there are too many to write."""
    found = crowd.counts(ax, P)
    for (text, offset), places in (found or {}).items():
        # The halo keeps it legible over lines. Both lie under the points, and so hide none.
        label = {**style.tag(text, offset, 8), "gid": "point-count", "zorder": 3.8}
        mark(ax, places, None, **label | {"markeredgewidth": 2.5})
        mark(ax, places, **label)
    return found is not None


def histogram(ax: Axes, x: np.ndarray, y: np.ndarray) -> None:
    """How each class is spread, hanging under a number line on which they cover each other."""
    edges = np.linspace(x.min(), x.max(), 31)
    for sign, colour in style.CLASS_COLOURS.items():
        heights = np.histogram(x[y == sign], edges)[0]
        depths = np.pad(np.repeat(heights / max(heights.max(), 1), 2), 1)
        outline = np.column_stack([np.repeat(edges, 2), -0.08 - 0.38 * depths])
        patch(ax, outline, facecolor=colour, alpha=0.45, gid="point-spread")


def crosses(ax: Axes, line: Line, reach: float = 0.0) -> bool:
    """Whether the boundary, or the band of scores within `reach` of it, is well in view."""
    centre, half = window.extent(ax)
    w = plane([line.w])[0]
    return bool(abs(w @ centre + line.b) - reach < 0.95 * abs(w) @ half and w.any())


def _chord(ax: Axes, line: Line, level: float, *, near: bool = False) -> np.ndarray:
    """Two far-apart points with f = level. No slope is taken, so a vertical line is ordinary.

    `near` pulls a line that is far out of sight closer: renderers cannot fill huge polygons.
    """
    (x, y), (dx, dy) = (part.tolist() for part in window.extent(ax))
    w1, w2 = plane([line.w])[0].tolist()
    size = math.hypot(w1 * dx, w2 * dy)
    n1, n2 = w1 * dx / size, w2 * dy / size  # the unit normal, in half-windows
    offset = (level - line.b - w1 * x - w2 * y) / size
    if near:
        offset = min(max(offset, -_REACH), _REACH)
    return np.array(
        [
            (x + dx * (offset * n1 - t * n2), y + dy * (offset * n2 + t * n1))
            for t in (-_REACH, _REACH)
        ]
    )


def boundary(ax: Axes, line: Line, *, level: float = 0.0, **properties: Any) -> None:
    """The line f(x) = level across the axes; nothing if w = 0. Takes Line2D properties."""
    window.check(ax)
    if line.w.any():
        mark(ax, _chord(ax, line, level), "margin" if level else "boundary", **properties)


def patch(ax: Axes, corners: ArrayLike | Path, **properties: Any) -> None:
    """A filled polygon, or any other outline, under the marks."""
    look = {"facecolor": style.GREY, "alpha": 0.13, "linewidth": 0, "zorder": 1, **properties}
    kind: Any = PathPatch if isinstance(corners, Path) else Polygon
    _add(ax, kind(corners, **style.inked(look, ax)))


def band(ax: Axes, line: Line, low: float = -1, high: float = 1, **properties: Any) -> None:
    """Shade low ≤ f(x) ≤ high. An infinite end gives a half-plane."""
    if line.w.any():
        sides = _chord(ax, line, low, near=True), _chord(ax, line, high, near=True)[::-1]
        patch(ax, np.vstack(sides), **{"gid": "band", **properties})


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, **properties: Any) -> None:
    """An arrow between two points of the plane. Takes Patch properties."""
    look = {"color": style.INK, "linewidth": 1.5, "mutation_scale": 14, "zorder": 6, **properties}
    tail, tip = (tuple(np.asarray(point, dtype=float)) for point in (start, end))
    made = FancyArrowPatch(
        tail, tip, arrowstyle="-|>", shrinkA=0, shrinkB=0, **style.inked(look, ax)
    )
    _add(ax, made)


def direction(ax: Axes, line: Line) -> None:
    """The direction of w, as an arrow of fixed length that stands on the boundary."""
    if not line.w.any():
        return
    centre, half = window.extent(ax)
    ends = _chord(ax, line, 0)
    # Stand near one end of the visible boundary, where the data is thinnest.
    places = ends[0] + np.outer(_ARROW_PLACES, ends[1] - ends[0])
    visible = places[(abs(places - centre) <= 0.8 * half).all(axis=1)]
    if len(visible):
        foot = visible[-1] if len(line.w) == 2 else np.array([ends[0, 0], 0.8])
        w = plane([line.w])[0]
        unit = half.min() if ax.get_aspect() == 1 else half
        arrow(ax, foot, foot + 0.22 * w / np.hypot(*(w / unit)), gid="w")


def slack(ax: Axes, line: Line, X: ArrayLike, y: ArrayLike, **properties: Any) -> None:
    """Each violator's perpendicular to its own margin line, for y as ±1. Its length is ξ/‖w‖."""
    shortfalls(ax, line, plane(X), np.asarray(y), line.decision_function(X), **properties)


def shortfalls(
    ax: Axes, line: Line, P: np.ndarray, y: np.ndarray, scores: np.ndarray, **properties: Any
) -> None:
    """`slack`, when the scores are known."""
    if not line.w.any():
        return
    short = y * scores < 1
    P = P[short]
    w = plane([line.w])[0]
    size = np.hypot(*w)
    ends = P + np.outer((y - scores)[short] / size, w / size)
    slack_segments(ax, P, ends, flat=len(line.w) == 1, **properties)


def slack_segments(
    ax: Axes, P: np.ndarray, ends: np.ndarray, *, flat: bool, **properties: Any
) -> None:
    """From each point to its end, fainter in a crowd."""
    look: dict[str, Any] = {"linewidth": 1.6 if len(P) < 30 else 1.0}
    if len(P) > crowd.CROWD:
        weight = (crowd.CROWD / len(P)) ** 0.5
        look = {"linewidth": max(0.4, weight), "alpha": max(0.15, weight**1.5), "zorder": 2.5}
    if flat:  # on a number line the segments would hide each other
        lift = np.outer(np.linspace(0, 0.7, len(P) + 2)[1:-1], [0, 1])
        if len(P) <= crowd.CROWD:
            segments(ax, P, P + lift, color=style.GREY, linewidth=0.7, linestyle=":", gid="leader")
        P, ends = P + lift, ends + lift
    segments(ax, P, ends, "slack", **look | properties)


def hulls(ax: Axes, X: ArrayLike, y: ArrayLike) -> None:
    """The convex hull of each class, for y as ±1."""
    from scipy.spatial import ConvexHull, QhullError  # slow to load, and seldom needed

    P = plane(X)
    for sign, colour in style.CLASS_COLOURS.items():
        own = P[np.asarray(y) == sign]
        if not len(own):
            continue
        try:
            corners = own[ConvexHull((own - own[0]) / window.extent(ax)[1]).vertices]
            patch(ax, corners, facecolor=colour, alpha=0.22, gid="hull")
        except QhullError:  # the class lies on one line
            mark(ax, own[np.lexsort(own.T)[[0, -1]]], "hull", color=colour, alpha=0.4)
