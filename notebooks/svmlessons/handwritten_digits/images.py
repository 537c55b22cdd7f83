"""8 by 8 images as filled squares, which a lab draws far faster than with `imshow`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from numpy.typing import ArrayLike

from svmlessons.kit import draw, panels, style

_SHADES = 6
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_PIXELS = np.array([(column, row) for row, column in np.ndindex(8, 8)])


def canvas(ax: Axes, width: float, height: float, about: str) -> None:
    """Bare axes whose unit is one pixel, with the origin at the top left."""
    panels.chart(ax, (0, width), (height, 0), about, aspect="equal")
    ax.set_axis_off()


def show(
    ax: Axes,
    images: np.ndarray,
    corners: ArrayLike,
    gid: str,
    *,
    size: float = 1,
    colour: str = style.INK,
) -> None:
    """Rows of 64 values up to 1, each with its top left corner. Values below 0 are left blank."""
    starts = np.reshape(corners, (-1, 1, 2)) + size * _PIXELS
    shades = np.rint(np.reshape(images, (-1, 64)) * _SHADES)
    for shade in range(1, _SHADES + 1):
        chosen = starts[shades == shade]
        if len(chosen):
            squares = Path.make_compound_path_from_polys(chosen[:, None] + size * _SQUARE)
            draw.patch(ax, squares, facecolor=colour, alpha=shade / _SHADES, gid=gid)


def samples(X: np.ndarray, y: np.ndarray) -> None:
    """The first two images of each digit."""
    (ax,) = panels.still(1, (8, 1.8))
    canvas(ax, 100, 19, "Two images of each digit.")
    places = list(np.ndindex(2, 10))
    rows = [np.flatnonzero(y == digit)[k] for k, digit in places]
    show(ax, X[rows], [(10 * digit, 10 * k) for k, digit in places], "digits")
