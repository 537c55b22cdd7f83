"""The points that the labs of notebook 03 share with their tours."""

import numpy as np

FIT_X = np.array([(-1, 1), (-2, -1), (0, 3), (2, -1), (3, 2)], float)
FIT_Y = np.array([-1, -1, 1, 1, 1])

SQUEEZE_X = np.array([(0, 0), (-1, 1), (-1, -1), (2, 1), (2, -1), (4, 0)], float)
SQUEEZE_Y = np.array([-1, -1, -1, 1, 1, 1])


def with_row_0_at(*place: float) -> dict[str, np.ndarray]:
    return {"X": np.vstack([place, SQUEEZE_X[1:]])}
