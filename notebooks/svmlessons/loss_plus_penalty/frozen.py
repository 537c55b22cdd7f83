"""The line that three labs keep still, so that only the losses change, and points around it."""

import numpy as np

from svmviz import Line

LINE = Line((0.4, 0.3), 0)  # its margin is 2
LABELS = np.array([-1, -1, -1, 1, 1, 1])


def placed(margins: list[float]) -> np.ndarray:
    """Six points, spread along LINE, with these functional margins."""
    across = np.outer(LABELS * margins, LINE.w / (LINE.w @ LINE.w))
    return (across + np.outer([-2.5, 0, 2.5, 2, -0.5, -3], [-0.6, 0.8])).round(6)


def with_point_3_at(margin: float) -> np.ndarray:
    """The six points, with all the others outside the band."""
    return placed([1.6, 2.5, 1.9, margin, 2.8, 2.2])


START = with_point_3_at(1.25)


def least_slack(m: np.ndarray | float, sloping: bool, flat: bool) -> np.ndarray:
    """The least ξ that ξ ≥ 1 − m (`sloping`) and ξ ≥ 0 (`flat`) allow."""
    return np.maximum(np.where(sloping, 1 - m, -np.inf), 0 if flat else -np.inf)
