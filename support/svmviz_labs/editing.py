"""What a reader can do to `Points`: where a point goes, and rows added, deleted or relabelled."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
from matplotlib.transforms import Transform

from svmviz_labs.messages import Action
from svmviz_labs.points import Points, coordinates, moved
from svmviz_labs.render.painter import PaintResult
from svmviz_labs.scene import State

Rows: TypeAlias = np.ndarray | pd.DataFrame | pd.Series  # coordinates or labels


def destination(
    action: Action, points: Points, state: State, result: PaintResult, snap: bool
) -> np.ndarray:
    """A place in round numbers, inside the panel: at the pointer, or some steps from the point."""
    panel = action["panel"]
    to_page, limits = result.to_page[panel], result.limits[panel]
    P = coordinates(state[action["name"]])
    if "to" in action:
        corners = np.sort(to_page.transform(limits.T), axis=0)
        start = to_page.inverted().transform(np.clip(action["to"], *corners))
    else:
        start = np.resize(P[action["row"]], 2)
    low, high = np.sort(limits).T
    span = _local_span(to_page, limits, np.clip(start, low, high))
    if result.equal_scales[panel]:  # which get equal steps
        span = np.full(2, span.min())
    if snap:
        grid = key_step = np.full(2, points.snap) if points.snap else _round_step(span / 8)
    else:
        grid = 10.0 ** np.floor(np.log10(span / 300))
        key_step = _round_step(span / 40)
    wanted = start + key_step * action.get("by", (0, 0))
    on_grid = grid * np.clip(np.round(wanted / grid), np.ceil(low / grid), np.floor(high / grid))
    place = _rounded(on_grid, 12)[: P.shape[1]]
    return points.constrain(place, state) if points.constrain else place


def added(
    value: Rows, labels: Rows, row: int, place: np.ndarray, classes: Sequence[object]
) -> tuple[Rows, Rows]:
    """With a new point that has the label of `row`; or the other, if only one class is left."""
    rows = [*range(len(labels)), row]
    value, labels = _take(value, rows), _take(labels, rows)
    if len(set(labels.tolist())) == 1:
        labels = relabelled(labels, -1, classes)
    return moved(value, -1, place), labels


def deleted(value: Rows, labels: Rows, row: int) -> tuple[Rows, Rows]:
    rows = list(range(len(labels)))
    del rows[row]
    if len(rows) < 2:
        raise ValueError("Two points must stay. Add another before you delete this one.")
    return _take(value, rows), _take(labels, rows)


def relabelled(labels: Rows, row: int, classes: Sequence[object]) -> Rows:
    """Labels with one row moved on to the next of `classes`."""
    values = labels.tolist()
    other = classes[(classes.index(values[row]) + 1) % len(classes)]
    if isinstance(labels, pd.Series):
        series = labels.copy()
        series.iloc[row] = other
        return series
    values[row] = other
    return np.array(values, dtype=None if labels.dtype.kind == "U" else labels.dtype)


def _take(value: Rows, rows: list[int]) -> Rows:
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.iloc[rows].reset_index(drop=True)
    return value[rows]


def _local_span(to_page: Transform, limits: np.ndarray, place: np.ndarray) -> np.ndarray:
    """How much the axes would span, if their scales were everywhere as they are at this place."""
    first, last, here = to_page.transform([*limits.T, place])
    near = to_page.inverted().transform(here + (last - first) / 100)
    return _rounded(100 * abs(near - place), 6)


def _round_step(length: np.ndarray) -> np.ndarray:
    """The largest of 1, 2, 5, 10, ... times a power of ten that is at most `length`."""
    power = 10.0 ** np.floor(np.log10(length))
    return power * np.select([length >= 5 * power, length >= 2 * power], [5, 2], default=1)


def _rounded(values: np.ndarray, digits: int) -> np.ndarray:
    """Without rounding error, so that 3 × 0.1 is 0.3 and ties on the grid are true ties."""
    return np.array([float(f"{value:.{digits}g}") + 0.0 for value in values])
