"""`Points`, the control for coordinates that can be dragged."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmviz_labs.scene import State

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
    constrain: Callable[[np.ndarray, State], Any] | None = None
    body: str | None = None

    @property
    def panels(self) -> tuple[int, ...]:
        return self.panel if isinstance(self.panel, tuple) else (self.panel,)


def coordinates(value: ArrayLike) -> np.ndarray:
    """A writable copy with a row per point. A flat array is one point."""
    return np.array(value, dtype=float, ndmin=2)


def movable(points: Points, value: ArrayLike) -> list[int]:
    """The rows that get a handle."""
    n, d = np.atleast_2d(value).shape
    if d > 2:
        return []
    return list(range(n)) if points.only is None else [row % n for row in points.only if row < n]


def moved(value: Any, rows: int | np.ndarray, places: ArrayLike) -> np.ndarray | pd.DataFrame:
    """The coordinates, with one row or several put in new places."""
    P = coordinates(value)
    P[rows] = np.reshape(places, (np.size(rows), -1))[:, : P.shape[1]]
    if isinstance(value, pd.DataFrame):
        return pd.DataFrame(P, index=value.index, columns=value.columns)
    return P.reshape(np.shape(value))
