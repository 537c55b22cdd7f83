"""The points of notebook 02, and the margins of lines between them."""

import numpy as np
from numpy.typing import ArrayLike

from svmviz import Line

SEVEN = (
    np.array([(-3, 0.5), (-2, -2), (-1, -0.5), (1, -2.5), (0, 3), (2, 0.5), (3, 2.5)]),
    np.array([-1, -1, -1, -1, 1, 1, 1]),
)
FACING = np.array([(-3, -1), (-2, -2.5), (-1, -1), (0, -3), (0, 3), (1, 1), (3, 1)])  # same labels


def unit_line(angle: float, b: float = 0.0) -> Line:
    """The line whose w has length 1 and points `angle` degrees anticlockwise from the x₁ axis."""
    return Line(np.round([np.cos(np.radians(angle)), np.sin(np.radians(angle))], 15), b)


def worst_rows(line: Line, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Which rows have the least y f/‖w‖."""
    signed = y * line.distance(X)
    return signed <= signed.min() + 1e-9


def best_offsets(X: np.ndarray, y: np.ndarray, angles: ArrayLike) -> tuple[np.ndarray, ...]:
    """For each angle of a unit w: the best margin, its b, and the two rows that decide them."""
    radians = np.radians(np.atleast_1d(angles))
    heights = X @ [np.cos(radians), np.sin(radians)]
    negative = np.where(y[:, None] < 0, heights, -np.inf)
    positive = np.where(y[:, None] > 0, heights, np.inf)
    low, high = negative.max(axis=0), positive.min(axis=0)
    pairs = np.c_[negative.argmax(axis=0), positive.argmin(axis=0)]
    return (high - low) / 2, -(high + low) / 2, pairs
