"""A solved SVM with a kernel: f(x) = Σ α y k(xᵢ, x) + b."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmviz.notation import number, symbols
from svmviz.svm import gram, kkt
from svmviz.svm.exact import precise
from svmviz.svm.line import Line
from svmviz.svm.solution import Solution
from svmviz.svm.tolerance import MARGIN, snap
from svmviz_tables import matching
from svmviz_tables.inputs import Dataset

_CELLS = 1_000_000  # of the kernel's values, at a time


class NoLineError(AttributeError, ValueError):
    """A kernel fit was asked for its w or its line."""


def _no_line(_: object) -> NoReturn:
    raise NoLineError(
        "A kernel fit has no w and no line: they lie in the kernel's feature space, which is never "
        "built. Use decision_function(X) for the scores, and alpha and b for the formula."
    )


@dataclass(frozen=True, eq=False, repr=False)
class KernelSolution(Solution):
    """All of a `Solution` but `w` and `line`. Lengths are measured in the feature space."""

    line: Any = field(default=property(_no_line), init=False)
    kernel: gram.Kernel
    rounding: float  # two scores this near to each other may be equal

    w = property(_no_line)

    @property
    def b(self) -> float:
        return sum(self.b_interval) / 2

    @cached_property
    def squared_norm(self) -> float:
        """‖w‖² = Σᵢ Σⱼ αᵢ αⱼ yᵢ yⱼ K. It is 0 if only rounding tells the scores apart."""
        sums = self._sums(self.X)
        if np.ptp(sums) <= self.rounding:
            return 0.0
        return max(float(self.alpha * self.y @ (sums - sums.mean())), 0.0)

    @property
    def margin(self) -> float:
        return 1 / math.sqrt(self.squared_norm) if self.squared_norm else math.inf

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The score f(x) = Σ α y k(xᵢ, x) + b. A DataFrame's columns are matched by name."""
        points = matching.points(X, self.features, self.X.shape[1])
        scores = self._sums(np.atleast_2d(points)) + self.b
        return snap(scores, max(MARGIN, self.rounding)).reshape(points.shape[:-1])[()]

    def _sums(self, X: np.ndarray) -> np.ndarray:
        vectors = self.X[self.support]
        pulls = (self.alpha * self.y)[self.support]
        size = 1 + _CELLS // len(pulls)
        parts = (X[start : start + size] for start in range(0, len(X), size))
        return np.concatenate([[], *(gram.values(self.kernel, A, vectors) @ pulls for A in parts)])

    def read(self, X: ArrayLike, y: ArrayLike) -> Dataset:
        any_line = Line.fitted(precise.decimals(self.X[0]), precise.ZERO, self)
        return any_line.read(X, y)

    def kkt(self) -> pd.DataFrame:
        """As for a line, less w = Σ α y φ(x), which is how f is defined."""
        margins = self.y * (self._sums(self.X) + self.b)
        error = 2 * max(MARGIN, self.rounding)
        return kkt.table(self.y, self.C, margins, error, self.slack, self.alpha, self.mu)

    def _boundary(self) -> str:
        return f"{self.kernel_name}, {symbols('b')}={number(self.b)}"

    @property
    def kernel_name(self) -> str:
        name = getattr(self.kernel, "__name__", type(self.kernel).__name__)
        return getattr(self.kernel, "caption", f"kernel {name}")
