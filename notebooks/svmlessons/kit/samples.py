"""The made-up sets on which a student's program is tried.

A wrong program is right on data that happen to suit it. So these sets differ in the signs of w and
b, in place, scale, gap and class sizes, and have one to four features, which all matter. Each is
small enough to show in a message.
"""

from collections.abc import Sequence

import numpy as np

from svmlessons.kit.fits import Data


def two_classes(
    seed: int,
    direction: Sequence[float],
    sizes: tuple[int, int],
    gap: float,
    *,
    centre: float | Sequence[float] = 0,
    scale: float = 1,
) -> Data:
    """Shuffled points of the classes −1 and +1, `gap` apart along `direction`.

    With a negative gap they overlap. They are moved to `centre`, and then multiplied by `scale`.
    """
    random = np.random.RandomState(seed)
    unit = np.divide(direction, np.linalg.norm(direction))
    y = np.repeat([-1, 1], sizes)
    X = random.standard_normal((len(y), len(unit)))
    depth = random.uniform(0.3, 2, len(y))
    if gap < 1:  # two points face each other, so that no tilted line finds a wider gap
        X[-1] = X[0]
        depth[[0, -1]] = 0
    X += np.outer(y * (gap / 2 + depth) - X @ unit, unit)
    order = random.permutation(len(y))
    return (X + centre).round(2)[order] * scale, y[order]


def separable() -> list[Data]:
    return [
        two_classes(1, (-1, -2), (3, 5), 1.5, centre=(3, 2)),
        two_classes(2, (2, -1), (7, 2), 0.4, centre=(-2, 1)),
        two_classes(3, (-1,), (2, 4), 0.5, centre=-3),
        two_classes(4, (1, -2, 2), (5, 4), 2, centre=(0, 2, -1), scale=100),
        two_classes(5, (-2, 1, -1, 2), (4, 6), 0.8, centre=(1, 0, 2, -1)),
        two_classes(6, (1,), (4, 1), 0.2, centre=12),
        two_classes(7, (-1, 1), (4, 4), 0.2, centre=(9, -9)),
        two_classes(8, (1, -1), (3, 4), 0.1, centre=(0.5, 0), scale=0.01),  # α is above a million
    ]


def with_C() -> list[tuple[np.ndarray, np.ndarray, float]]:
    """X, y and C for a soft margin. Each has a point with α = C, but for the last two."""
    return [
        (*two_classes(11, (-1, -2), (3, 6), -1, centre=(3, 2)), 0.7),
        (*two_classes(12, (2, -1), (7, 3), -0.8, centre=(-2, 1)), 20.0),
        (*two_classes(13, (-1,), (3, 4), -1, centre=-3), 1.5),
        (*two_classes(14, (1, -2, 2), (5, 4), 0.2, centre=(0, 2, -1), scale=100), 0.00008),
        (*two_classes(15, (-2, 1, -1, 2), (4, 6), 0.3, centre=(1, 0, 2, -1)), 4.0),
        (*two_classes(16, (1, -1), (4, 4), 0.3, centre=(1, 0), scale=0.005), 320_000.0),
        (*two_classes(17, (1,), (4, 2), 0.2, centre=12), 200.0),
        (*two_classes(18, (-1, 1), (3, 4), 0.2, centre=(9, -9)), 300.0),
    ]


def with_lines() -> list[tuple[np.ndarray, np.ndarray, np.ndarray, float]]:
    """X, y, w and b of any quality. All are sums of powers of 2, so a score is never rounded."""
    random = np.random.RandomState(0)
    cases = []
    for scale, stretch in ((1, 1), (1, 1 / 64), (64, 2), (1 / 8, 128)):
        for features in (2, 1, 3, 4):
            n = random.randint(5, 9)
            X = scale * random.randint(-12, 13, (n, features)) / 4
            w = stretch * random.choice([-3, -2, -0.5, 0.5, 1, 1.5], features)
            b = scale * stretch * float(random.choice([-2.5, -1, 0.5, 2]))
            y = random.permutation([-1, 1, *random.choice([-1, 1], n - 2)])
            cases.append((X, y, w, b))
    return cases
