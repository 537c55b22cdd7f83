"""The part of the plane that a picture shows: its limits, its scales and its size on the page."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from svmviz_labs.text import plain, shorten

# Equal scales are given up when data is this many times as wide as tall, or as tall as wide.
_WIDEST, _TALLEST = 5.0, 2.2


def check(ax: object) -> None:
    """Refuse all but one ordinary Axes."""
    if not isinstance(ax, Axes):
        several = isinstance(ax, np.ndarray | list | tuple)
        what = "an array or a list" if several else f"a {type(ax).__name__}"
        raise ValueError(
            f"ax must be one matplotlib Axes, but it is {what}. Pass one, such as axes[0] of "
            "several. Data goes in X= and y=."
        )
    if ax.name != "rectilinear":
        raise ValueError(
            f"ax has the {ax.name!r} projection, but this is a flat, 2-D picture. "
            "Use ordinary axes, as plt.subplots() makes."
        )


def plane(X: ArrayLike) -> np.ndarray:
    """Points as n rows of two coordinates. One feature lies along the horizontal axis."""
    P = np.asarray(X, dtype=float)
    P = P[:, None] if P.ndim == 1 else P
    if P.ndim != 2 or P.shape[1] not in (1, 2):
        raise ValueError(f"A layer draws points with one or two features, not shape {P.shape}.")
    return P if P.shape[1] == 2 else np.column_stack([P, np.zeros(len(P))])


def extent(ax: Axes) -> tuple[np.ndarray, np.ndarray]:
    """The centre of the window, and half its width and height."""
    (left, bottom), (right, top) = ax.viewLim.get_points().tolist()
    centre = (left + right) / 2, (bottom + top) / 2
    return np.array(centre), np.array([abs(right - left) / 2, abs(top - bottom) / 2])


def frame(ax: Axes, X: ArrayLike, *, names: Sequence[object] | None = None) -> None:
    """Fix the axes around X, with equal scales where the units allow, and label them.

    Limits that were set beforehand are kept. Call this before the other layers.
    """
    check(ax)
    surround(ax, X, names)
    ax.set_autoscale_on(False)


def surround(ax: Axes, X: ArrayLike, names: Sequence[object] | None) -> None:
    """As `frame`, but the limits still grow around whatever is drawn later."""
    flat = np.ndim(X) == 1 or np.shape(X)[1] == 1
    P = plane(X)
    if is_free(ax):
        corners = box_around(P)
        if flat:
            corners[:, 1] = -0.5, 1
        include(ax, corners)
    ax.set_aspect("equal" if not flat and _is_compact(extent(ax)[1]) else "auto")
    if max(map(abs, ax.get_xlim())) >= 1000:  # years, not 2002.5 and its crowded neighbours
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if names is None:
        names = getattr(X, "columns", ["x"] if flat else ["x₁", "x₂"])
    for label, name in zip((ax.xaxis.label, ax.yaxis.label), names, strict=False):
        label.set_text(shorten(name, 36))
        plain(label)
    if flat:
        ax.set_yticks([])


def is_free(ax: Axes) -> bool:
    """Whether either axis has limits that are not fixed."""
    return ax.get_autoscalex_on() or ax.get_autoscaley_on()


def _is_compact(size: np.ndarray) -> bool:
    return bool(size[0] <= _WIDEST * size[1] and size[1] <= _TALLEST * size[0])


def box_around(P: np.ndarray) -> np.ndarray:
    """The lower left and the upper right corner of a window for P."""
    if not len(P) or not np.isfinite(P).all():
        raise ValueError("X is empty, or has a missing or an infinite value. Give finite points.")
    low, high = P.min(axis=0), P.max(axis=0)
    span = high - low
    few = len(P) <= 10
    # An example to work by hand is about its right angles, whatever its shape.
    on_squared_paper = few and abs(P).max() <= 10 and not (2 * P % 1).any()
    if len(P) <= 2 or span.min() == 0 or on_squared_paper or _is_compact(span):
        longest = span.max() or 2.0
        room = 0.3 if few else 0.08  # a few points are there to be moved about
        half = np.maximum(span, 0.4 * longest) / 2 + room * longest
    else:
        half = (0.72 if few else 0.62) * span
    return np.array([(low + high) / 2 - half, (low + high) / 2 + half])


def include(ax: Axes, corners: np.ndarray) -> None:
    """Show this box as well as what the axes hold already. Limits set by hand are kept."""
    for ends, free, shared, get_limits, set_limits in (
        (corners[:, 0], ax.get_autoscalex_on(), ax.get_shared_x_axes(), ax.get_xlim, ax.set_xlim),
        (corners[:, 1], ax.get_autoscaley_on(), ax.get_shared_y_axes(), ax.get_ylim, ax.set_ylim),
    ):
        if free:
            siblings = shared.get_siblings(ax)
            if any(np.isfinite(each.dataLim.get_points()).any() for each in siblings):
                ends = np.append(ends, get_limits())
            set_limits(ends.min(), ends.max(), auto=None)
    ax.update_datalim(corners)
