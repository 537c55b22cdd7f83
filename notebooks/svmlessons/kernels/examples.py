"""The data and the feature map of notebook 11."""

import math

import numpy as np

from svmlessons.kit import Data

# The powers of x₁ and x₂ in each feature, up to degree 3.
POWERS = [(total - second, second) for total in range(4) for second in range(total + 1)]
NAMES = ["1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²", "x₁³", "x₁²x₂", "x₁x₂²", "x₂³"]


def features(X: np.ndarray, degree: int) -> np.ndarray:
    """φ(x) for the kernel (x·z + 1) ** degree, in the order of POWERS."""
    return np.column_stack(
        [
            math.sqrt(math.comb(degree, i + j) * math.comb(i + j, j)) * X[:, 0] ** i * X[:, 1] ** j
            for i, j in POWERS
            if i + j <= degree
        ]
    )


def corners() -> Data:
    """XOR, with five points in each quarter of the plane."""
    signs = np.repeat([(1, 1), (-1, -1), (1, -1), (-1, 1)], 5, axis=0)
    X = signs * np.random.RandomState(3).uniform(0.5, 1.9, (20, 2))
    return X.round(2), signs.prod(axis=1)


def wave() -> Data:
    """Two rows of points, on each side of a cubic curve."""
    y = np.repeat([-1, 1], 10)
    across = np.tile(np.linspace(-1.9, 1.9, 10), 2)
    away = y * np.random.RandomState(0).uniform(0.45, 0.9, 20)
    return np.column_stack([across, 0.6 * across**3 - 1.5 * across + away]).round(2), y


def moons(n: int, seed: int) -> Data:
    """Two half circles that hook into each other, with enough noise to overlap."""
    random = np.random.RandomState(seed)
    y = np.resize([-1, 1], n)
    turn = random.uniform(0, np.pi, n)
    arcs = -y[:, None] * (np.column_stack([np.cos(turn), np.sin(turn)]) - (0.5, 0.25))
    return (1.3 * (arcs + 0.27 * random.normal(size=(n, 2)))).round(2), y
