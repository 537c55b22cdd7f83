"""Wrong answers that look like right ones."""

import numpy as np


def _ends(number, decimals):
    return abs(round(number, decimals) - number) < 1e-12


def near_misses(right):
    """The numbers, with one at a time a little off: computed wrongly, or rounded wrongly."""
    right = np.array(right, dtype=float)
    for place in np.ndindex(right.shape):
        value = right[place]
        rounded = [round(value, k) + s * 2 * 10.0**-k for k in (2, 3, 4) for s in (-1, 1)]
        for near in (value + (abs(value) + 0.1) / 7e3, value - (abs(value) + 0.1) / 70, *rounded):
            if any(abs(near - value) <= 0.501 * 10.0**-k and _ends(near, k) for k in (2, 3)):
                continue  # it is the right value, rounded to fewer digits
            if abs(near - value) <= 1e-6 * abs(value):
                continue  # as near as a solver comes
            miss = right.copy()
            miss[place] = near
            yield miss
