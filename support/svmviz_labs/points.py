"""`Points`, the control for coordinates, and the edits that it allows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.transforms import Transform

MOST_HANDLES = 1000


@dataclass(frozen=True, eq=False)
class Points:
    """Coordinates that can be dragged: one point, or rows of one or two columns.

    The view gets the coordinates, and draws their marks itself.

    panel: which axes hold the handles; a tuple for several.
    only: the rows that can move, if not all.
    labels: the keyword with a label for each row. Rows can then be added, deleted and relabelled.
    name: what a screen reader calls one of them.
    snap: start with this grid switched on.
    constrain: a function of (wanted place, state) that returns the place to use.
    body: the gid of a layer that moves with a single point, and can be grabbed anywhere.
    """

    value: Any
    _: KW_ONLY
    panel: int | tuple[int, ...] = 0
    only: Sequence[int] | None = None
    labels: str | None = None
    name: str = "point"
    snap: float | None = None
    constrain: Callable[[np.ndarray, Mapping[str, Any]], Any] | None = None
    body: str | None = None

    @property
    def panels(self) -> tuple[int, ...]:
        return self.panel if isinstance(self.panel, tuple) else (self.panel,)


def coordinates(value: Any) -> np.ndarray:
    """A writable copy with a row per point. A flat array is one point."""
    return np.array(value, dtype=float, ndmin=2)


def movable(points: Points, value: Any) -> list[int]:
    """The rows that get a handle."""
    n, d = np.shape(value) if np.ndim(value) == 2 else (1, len(value))
    if d > 2:
        return []
    rows = list(range(n)) if points.only is None else [row % n for row in points.only if row < n]
    if len(rows) > MOST_HANDLES:
        raise ValueError(
            f"A lab can move {MOST_HANDLES:,} points, and this has {len(rows):,}. Take a sample, "
            "hold the points still with Points(X, only=[]), or draw them with svmviz.plot."
        )
    return rows


def moved(value: Any, rows: Any, places: Any) -> Any:
    """The coordinates, with one row or several put in new places."""
    P = coordinates(value)
    P[rows] = np.reshape(places, (np.size(rows), -1))[:, : P.shape[1]]
    if isinstance(value, pd.DataFrame):
        return pd.DataFrame(P, index=value.index, columns=value.columns)
    return P.reshape(np.shape(value))


def taken(value: Any, rows: Sequence[int]) -> Any:
    """The given rows of coordinates or labels; a repeated row makes a new point."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.iloc[list(rows)].reset_index(drop=True)
    return np.asarray(value)[list(rows)]


def relabelled(labels: Any, row: int, classes: Sequence[Any]) -> Any:
    """Labels with one row moved on to the next of `classes`."""
    values, labels = labels.tolist(), labels.copy()
    other = classes[(classes.index(values[row]) + 1) % len(classes)]
    if isinstance(labels, pd.Series):
        labels.iloc[row] = other
        return labels
    values[row] = other
    return np.array(values, dtype=None if labels.dtype.kind == "U" else labels.dtype)


@dataclass
class Window:
    """A panel as a hand meets it. Its scales need not be linear."""

    to_page: Transform  # from data to fractions of the picture
    limits: np.ndarray
    equal: bool

    def under(self, pointer: Sequence[float]) -> np.ndarray:
        """The place under the pointer, or the nearest one in the panel."""
        low, high = np.sort(self.to_page.transform(self.limits.T), axis=0)
        return self.to_page.inverted().transform(np.clip(pointer, low, high))

    def place(self, start: np.ndarray, by: Any, snap: bool, grid: float | None) -> np.ndarray:
        """A place in round numbers, `by` steps from `start`, and inside the panel."""
        low, high = np.sort(self.limits).T
        span = self._span(np.clip(start, low, high))
        if snap:
            step = stride = np.full(2, grid) if grid else _round_step(span / 8)
        else:
            step, stride = 10.0 ** np.floor(np.log10(span / 300)), _round_step(span / 40)
        ends = np.ceil(low / step), np.floor(high / step)
        return _tidy(np.clip(np.round((start + stride * by) / step), *ends) * step, 12)

    def _span(self, place: np.ndarray) -> np.ndarray:
        """How much the axes would span, if their scales were everywhere as they are here."""
        first, last, here = self.to_page.transform([*self.limits.T, place])
        near = self.to_page.inverted().transform(here + (last - first) / 100)
        span = _tidy(100 * abs(near - place), 6)
        return np.full(2, span.min()) if self.equal else span  # equal scales get equal steps


def _round_step(length: np.ndarray) -> np.ndarray:
    """The largest of 1, 2, 5, 10, ... times a power of ten that is at most `length`."""
    power = 10.0 ** np.floor(np.log10(length))
    return power * np.where(length >= 5 * power, 5, np.where(length >= 2 * power, 2, 1))


def _tidy(values: np.ndarray, digits: int) -> np.ndarray:
    """Without rounding error, so that 3 × 0.1 is 0.3 and ties on the grid are true ties."""
    return np.array([float(f"{value:.{digits}g}") + 0.0 for value in values])
