"""Rings of points, their lift on to a bowl, and the circle in which a plane cuts that bowl."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import Data, draw, panels, style
from svmlessons.kit.fits import perpendicular
from svmviz import Line

RIM = 2.1  # no point of a ring lies further out


def ring(*, noisy: bool = False, seed: int = 0) -> Data:
    """Twelve negative points inside eighteen positive ones. `noisy` gets one label wrong."""
    random = np.random.RandomState(seed)
    y = np.repeat([-1, 1], [12, 18])
    sunflower = np.arange(12) * 2.4  # steps of the golden angle fill a disc evenly
    turn = np.append(sunflower, (np.arange(18) + random.uniform(-0.3, 0.3, 18)) * np.pi / 9)
    radius = np.append(np.sqrt(np.linspace(0.04, 0.8, 12)), random.uniform(1.5, 2, 18))
    X = (radius[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])).round(2)
    if noisy:
        y[radius.argmax()] = -1
    return X, y


def lifted(X: np.ndarray, lift: float = 1.0) -> np.ndarray:
    """X with one more column, lift·‖x‖²."""
    return np.column_stack([X, lift * (X**2).sum(axis=1)])


def level_curve(plane: Line, lift: float = 1.0, level: float = 0.0) -> np.ndarray:
    """Points x of the floor, near the origin, whose lifted copies have the score `level`."""
    w, b = plane.w[:2], plane.b - level
    curvature = plane.w[2] * lift
    if abs(curvature) <= 1e-7 * np.hypot(*w):
        if not w.any():
            return np.empty((0, 2))
        return -b * w / (w @ w) + np.outer(np.linspace(-8, 8, 161), perpendicular(w))
    centre = -w / (2 * curvature)  # from completing the square in curvature·‖x‖² + w·x + b = 0
    squared = centre @ centre - b / curvature
    if squared <= 0:
        return np.empty((0, 2))
    radius = np.sqrt(squared)
    # Of a huge circle, only the arc that faces the origin is in sight.
    turn = np.arctan2(*-centre[::-1]) + np.linspace(-1, 1, 161) * min(np.pi, 16 / radius)
    return centre + radius * np.column_stack([np.cos(turn), np.sin(turn)])


def round_boundary(ax: Axes, plane: Line, lift: float = 1.0, level: float = 0.0) -> None:
    draw.mark(ax, level_curve(plane, lift, level), "margin" if level else "boundary")


def thumbnails(sets: Mapping[str, Data]) -> list[Axes]:
    """A row of small titled pictures of data, and their axes."""
    axes = panels.still(len(sets), (8, 2.9), layout="constrained")
    for ax, (title, (X, y)) in zip(axes, sets.items(), strict=True):
        half = 1.12 * abs(X).max()
        panels.chart(ax, (-half, half), (-half, half), xticks=[], yticks=[], aspect="equal")
        ax.spines[:].set_visible(True)
        panels.title(ax, title, style.FONT_SIZE + 2)
        draw.points(ax, X, y)
    return axes
