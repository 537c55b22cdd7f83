"""The still figure of notebook 10."""

import numpy as np

from svmlessons.kit import Data
from svmlessons.kit.lifting import ring, thumbnails
from svmviz import datasets


def _valley() -> Data:
    """Positive above a parabola and negative below it, with three labels wrong."""
    grid = np.mgrid[-2:2:11j, -2:2:11j].reshape(2, -1).T  # jittered, so that no point hides another
    X = (grid + np.random.RandomState(5).uniform(-0.13, 0.13, grid.shape)).round(2)
    height = X[:, 1] - (X[:, 0] ** 2 - 1.3)
    X, height = X[abs(height) > 0.5], height[abs(height) > 0.5]
    y = np.where(height > 0, 1, -1)
    for near in ((0, 0.8), (-1.6, -1), (1.5, -1.3)):
        y[np.hypot(*(X - near).T).argmin()] *= -1
    return X, y


def _bullseye() -> Data:
    X, y = ring(seed=3)
    return X * (1, 0.7), -y


PICTURES = {"A": _valley(), "B": datasets.blobs(60, gap=2.6, seed=8), "C": _bullseye()}


def three_pictures() -> None:
    """Three data sets that no line separates, each for its own reason."""
    thumbnails(PICTURES)
