"""The data of notebook 01, and the three ways in which it fits a line."""

from functools import cache

import numpy as np

from svmlessons.kit import Data
from svmlessons.kit.fits import perpendicular
from svmviz import Line, hard_margin

TRAINING_SIZE = 16
TRAINING_SETS = range(1, 51)
MOST_NEW = 1000
LOGISTIC_STEPS = 200

# Two places on each line of the opening vote, which is on the first training set.
POLL = {
    "A": np.array([[-0.75, 2.2], [0.55, -2.2]]),
    "B": np.array([[-2.6, 1.09], [2.6, -0.89]]),
    "C": np.array([[-2.2, 2.15], [2.2, -2.05]]),
}


def _labelled(negative: list, positive: list) -> Data:
    return np.array(negative + positive, float), np.repeat([-1, 1], [len(negative), len(positive)])


# For a line placed by hand. In each, the line midway between the class means is not the best.
PUZZLES = {
    "Two clouds": _labelled(
        [(1, 1), (1.5, 3.5), (2.5, 2), (3, 0.5), (0.5, 2.5), (4.5, 1), (2, 0.8), (0.8, 4.4)],
        [(4, 4.5), (5.5, 5.5), (6.5, 3), (7.5, 4), (8, 2.5), (8.5, 3.6), (7, 5), (8.4, 4.8)],
    ),
    "A straggler": _labelled(
        [(1, 1), (1, 3), (2, 2), (2, 4), (0.5, 4.5), (2.5, 0.8), (1.5, 5)],
        [(7, 1), (7, 3), (8, 2), (8, 4), (7.5, 5), (8.5, 1), (4, 4.8)],
    ),
    "A narrow pass": _labelled(
        [(0.5, 2), (1, 3.5), (2, 2.8), (2.5, 4.5), (3.5, 3.6), (5, 4.6), (1.5, 1.8)],
        [(3.5, 1.4), (5, 1), (5.5, 3), (6.5, 2), (7.5, 4.4), (8, 2.8), (8.5, 4)],
    ),
}
ISLANDS = _labelled(
    [(1, 1), (1, 4), (3, 5), (3, 2), (2, 3)], [(6, 1), (6, 4), (8, 5), (8, 2), (7, 3)]
)


def sample(n: int, seed: int) -> Data:
    """n points, spread evenly over two ellipses that a line can separate. The classes alternate."""
    y = np.resize([-1, 1], n)
    u = np.random.RandomState(seed).random_sample((n, 2))
    radius, angle = np.sqrt(u[:, :1]), 2 * np.pi * u[:, 1]
    level = radius * np.c_[2.5 * np.cos(angle), 0.9 * np.sin(angle)] + np.outer(y, [1.0, 1.1])
    return (level @ [[0.8, -0.6], [0.6, 0.8]]).round(2), y


def training_set(number: int) -> Data:
    return sample(TRAINING_SIZE, 2 * number)


def new_points(number: int) -> Data:
    """Points from the same source as that training set, which none of its lines has seen."""
    return sample(MOST_NEW, 2 * number + 1)


def _signed_rows(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Rows y (x, 1), whose dot product with (w, b) is y f(x)."""
    return np.c_[X, np.ones(len(X))] * y[:, None]


def perceptron(X: np.ndarray, y: np.ndarray) -> Line:
    """Correct the first mistake until there is none. That ends only if the data is separable."""
    rows = _signed_rows(X, y)
    weights = np.zeros(3)
    while (rows @ weights <= 1e-9).any():
        weights += rows[rows @ weights <= 1e-9][0]
    return Line(weights[:2], weights[2])


def logistic(X: np.ndarray, y: np.ndarray, steps: int = LOGISTIC_STEPS) -> Line:
    """Gradient descent on the mean logistic loss, which has no minimum on separable data."""
    rows = _signed_rows(X, y)
    weights = np.zeros(3)
    for _ in range(steps):
        chance_wrong = np.exp(-np.logaddexp(0, rows @ weights))  # 1/(1 + exp(y f)), safely
        weights += chance_wrong @ rows / len(rows)
    return Line(weights[:2], weights[2])


@cache
def fits(number: int) -> dict[str, Line]:
    """Each method's line for one training set."""
    X, y = training_set(number)
    return {
        "perceptron": perceptron(X, y),
        "logistic": logistic(X, y),
        "SVM": hard_margin(X, y).line,
    }


def class_means(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([X[y == sign].mean(axis=0) for sign in (-1, 1)])


def bisector_grips(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Two places on the line that is midway between the class means, and square to their join."""
    means = class_means(X, y)
    return means.mean(axis=0) + np.outer([2, -2], perpendicular(means[1] - means[0]))
