"""Any score function over the window, sampled on a grid so that its level curves can be drawn."""

from collections.abc import Callable
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from svmviz.plots import layers, style, window

_GRIDS = (60, 120, 240)  # steps across the window: the first that is true to the points is used
_BEYOND = np.array([1.07, 1.18, 1.35, 1.7, 3])  # in half-windows, as a window may be widened

Score = Callable[[np.ndarray], np.ndarray]


def is_defined_between(score: Score, X: np.ndarray) -> bool:
    """Whether there are scores all over the range of X, which has one or two columns."""
    sides = [np.linspace(column.min(), column.max(), 8) for column in X.T]
    return _sampled(score, np.stack(np.meshgrid(*sides), axis=-1)) is not None


def _sampled(score: Score, grid: np.ndarray) -> np.ndarray | None:
    """The scores of a grid of places, or None if a logarithm or the like fails on some."""
    try:
        with np.errstate(all="ignore"):
            scores = score(grid.reshape(-1, grid.shape[-1]))
    except Exception:  # a user's model may raise anything, and it did score the points themselves
        return None
    return scores.reshape(grid.shape[:-1]) if np.isfinite(scores).all() else None


class Surface:
    """`score` takes rows like those of X, which has one or two columns, and gave `scores` for X."""

    def __init__(self, ax: Axes, score: Score, X: np.ndarray, scores: np.ndarray) -> None:
        self._ax = ax
        flat = X.shape[1] == 1
        centre, half = window.extent(ax)
        seen = (abs(window.plane(X) - centre) <= half).all(axis=1)
        P, scores = window.plane(X)[seen], scores[seen]
        room = style.size_in_points(ax)
        # A lab widens a window with equal scales until it fills its panel.
        reach = room * (half / room).max() if ax.get_aspect() == 1 else half
        self._unit = reach / room
        self.cut_short = False
        for steps in _GRIDS:
            counts = (8 * steps, 2) if flat else (steps * room / room.prod() ** 0.5).astype(int)
            xs, ys = map(_ticks, centre, reach, counts)
            grid = np.stack(np.meshgrid(xs, ys), axis=-1)
            sampled = _sampled(score, grid[..., : X.shape[1]])
            if sampled is not None:
                Z = sampled
            else:
                self.cut_short = True
                xs = _within(xs, X[:, 0])
                ys = ys if flat else _within(ys, X[:, 1])
                grid = np.stack(np.meshgrid(xs, ys), axis=-1)
                Z = score(grid.reshape(-1, 2)[:, : X.shape[1]]).reshape(grid.shape[:2])
            error = abs(_between(xs, ys, Z, P).clip(-1.2, 1.2) - scores.clip(-1.2, 1.2))
            if error.max(initial=0) <= 0.05:
                break
        self.too_fine = error.max(initial=0) > 0.5
        self._inside = Z[(abs(grid - centre) <= 1.001 * half).all(axis=2)]
        self._contours: Any = contourpy.contour_generator(
            xs, ys, Z, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
        )

    def crosses(self, reach: float = 0.0) -> bool:
        """Whether the boundary, or the band of scores within `reach` of it, is in view."""
        return bool((self._inside < reach).any() and (self._inside >= -reach).any())

    def curve(self, level: float) -> np.ndarray:
        """The points with this score, with a row of NaN between the pieces."""
        points = self._contours.lines(level)[0][0]
        return np.empty((0, 2)) if points is None else points

    def shade(self, low: float, high: float, **properties: Any) -> None:
        (points,), (codes,) = self._contours.filled(low, high)
        if points is not None:
            layers.patch(self._ax, Path(points, codes), **properties)

    def nearest(self, curve: np.ndarray, P: np.ndarray) -> np.ndarray:
        """The point of the curve that looks nearest to each row of P, or NaN if there is none."""
        unit = self._unit
        # As complex numbers, where the real part of a quotient is a share of the way along a side.
        corners = (curve / unit) @ [1, 1j]
        points = (P / unit) @ [1, 1j]
        whole = abs(np.diff(corners)) > 0
        starts, sides = corners[:-1][whole], np.diff(corners)[whole]
        if not len(starts):
            return P * np.nan
        feet = starts + ((points[:, None] - starts) / sides).real.clip(0, 1) * sides
        best = feet[np.arange(len(P)), abs(feet - points[:, None]).argmin(axis=1)]
        return np.column_stack([best.real, best.imag]) * unit


def _ticks(centre: float, half: float, count: int) -> np.ndarray:
    return centre + half * np.r_[-_BEYOND[::-1], np.linspace(-1, 1, count), _BEYOND]


def _within(ticks: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The ticks in the range of these values, and its two ends, even if those are equal."""
    low, high = values.min(), values.max()
    return np.r_[low, ticks[(low < ticks) & (ticks < high)], high]


def _between(xs: np.ndarray, ys: np.ndarray, Z: np.ndarray, P: np.ndarray) -> np.ndarray:
    """The scores that the grid suggests for these points."""
    from scipy.ndimage import map_coordinates  # slow to load, and a line never needs it

    rows = np.interp(P[:, 1], ys, np.arange(len(ys)))
    columns = np.interp(P[:, 0], xs, np.arange(len(xs)))
    return map_coordinates(Z, [rows, columns], order=1, mode="nearest")
