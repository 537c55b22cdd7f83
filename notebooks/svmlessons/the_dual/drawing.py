"""w as a sum of the arrows α y x."""

import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, style
from svmlessons.kit.fits import perpendicular


def chain(ax: Axes, X: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """Lay the arrows α y x head to tail from the origin, each with its row. Returns their sum."""
    steps = (alpha * y)[:, None] * X
    tails = np.cumsum(steps, axis=0) - steps
    middle = tails.mean(axis=0)
    reach = 0.06 * np.ptp(ax.get_ylim())
    for row in np.flatnonzero(steps.any(axis=1)):
        tail, step = tails[row], steps[row]
        draw.arrow(ax, tail, tail + step, color=style.CLASS_COLOURS[y[row]], lw=2, gid="pull")
        side = perpendicular(step)
        if side @ (tail + step / 2 - middle) < 0:
            side = -side
        at = tail + step / 2 + reach * side
        draw.write(ax, at, str(row), "pull", ha="center", clip_on=True)
    return steps.sum(axis=0)
