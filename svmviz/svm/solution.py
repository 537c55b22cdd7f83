"""A solved SVM, and everything that can be read from it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmviz.notation import number, symbols
from svmviz.svm import kkt
from svmviz.svm.exact import multipliers
from svmviz.svm.line import Line
from svmviz_tables.inputs import Dataset, frozen

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Dataset):
    """What `hard_margin` and `soft_margin` return: the data, and the optimum for it."""

    C: float  # inf for the hard margin
    line: Line
    b_interval: tuple[float, float]  # every optimal b
    alpha: np.ndarray  # of all dual optima, the one of least norm
    ties: multipliers.Ties | None  # what the other dual optima have in common

    @property
    def w(self) -> np.ndarray:
        return self.line.w

    @property
    def b(self) -> float:
        """The midpoint of `b_interval`."""
        return self.line.b

    @property
    def margin(self) -> float:
        """1/‖w‖"""
        return 1 / math.hypot(*self.w) if self.w.any() else math.inf

    @property
    def squared_norm(self) -> float:
        return float(self.w @ self.w)

    @cached_property
    def functional_margins(self) -> np.ndarray:
        """y·f(x)"""
        return frozen(self.y * self.decision_function(self.X) + 0.0)

    @cached_property
    def slack(self) -> np.ndarray:
        """ξ"""
        return frozen(np.maximum(0.0, 1 - self.functional_margins))

    @cached_property
    def mu(self) -> np.ndarray:
        return frozen(self.C - self.alpha)

    @cached_property
    def support(self) -> np.ndarray:
        """The rows with α > 0."""
        return frozen(np.flatnonzero(self.alpha))

    @property
    def objective(self) -> float:
        """½‖w‖² + C Σξ"""
        total = float(self.slack.sum())
        return self.squared_norm / 2 + (self.C * total if total else 0.0)

    @property
    def dual_objective(self) -> float:
        """Σα − ½‖Σαyx‖²"""
        return float(self.alpha.sum() - self.squared_norm / 2)

    @cached_property
    def category(self) -> np.ndarray:
        """Each point's kind by α: "non-SV", "free" or "bounded"."""
        tests = [self.alpha == 0, self.alpha < self.C]
        return frozen(np.select(tests, ["non-SV", "free"], "bounded"))

    @cached_property
    def position(self) -> np.ndarray:
        """Each point's place by y·f, from "misclassified" to "outside"."""
        m = self.functional_margins
        names = ["misclassified", "on boundary", "inside", "on margin"]
        return frozen(np.select([m < 0, m == 0, m < 1, m == 1], names, "outside"))

    def __repr__(self) -> str:
        kind = "hard margin" if np.isinf(self.C) else f"C={number(self.C)}"
        return (
            f"Solution({kind}, {self._boundary()}, margin={number(self.margin)}, "
            f"{len(self.support)} support vectors of {len(self.y)} points)"
        )

    def _boundary(self) -> str:
        shown = number(self.w) if len(self.w) <= 6 else number(self.w[:4])[:-1] + ", …)"
        return symbols(f"w={shown}, b={number(self.b)}")

    @cached_property
    def alpha_varies(self) -> np.ndarray:
        """For each point, whether its α differs between dual optima."""
        varies = np.zeros(len(self.y), bool)
        if self.ties is not None:
            rows = self.ties.rows
            varies[rows] = multipliers.varying(self.ties, self.alpha[rows], self.C)
        return frozen(varies)

    @property
    def alpha_is_unique(self) -> bool:
        """Whether `alpha` is the only dual optimum."""
        return not self.alpha_varies.any()

    def alpha_range(self) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest value that each α takes, over all dual optima."""
        low, high = self._alpha_range
        return low, high

    @cached_property
    def _alpha_range(self) -> np.ndarray:
        ends = np.array([self.alpha, self.alpha])
        if self.ties is not None and not self.alpha_is_unique:
            rows = self.ties.rows
            ends[:, rows] = multipliers.ranges(self.ties, self.alpha[rows], self.C)
        return frozen(ends)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The score f(x) = w·x + b. A DataFrame's columns are matched by name."""
        return self.line.decision_function(X)

    def read(self, X: ArrayLike, y: ArrayLike) -> Dataset:
        """Other rows as this fit reads them: columns by name, and labels by its classes."""
        return self.line.read(X, y)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Labels as they were given. A point with f(x) = 0 gets the positive one."""
        return self._labels(self.decision_function(X) >= 0)

    def _labels(self, positive: np.ndarray) -> np.ndarray:
        labels = np.fromiter(self.classes, object, 2)
        kind, other = map(type, self.classes)
        if kind is other and kind in np.ScalarType:
            labels = np.array(self.classes)
        return labels[positive.astype(int)]

    def kkt(self) -> pd.DataFrame:
        """Each optimality condition, with its residual and whether it holds."""
        return kkt.conditions(
            self.X, self.y, self.C, self.w, self.b, self.slack, self.alpha, self.mu
        )

    def table(self) -> pd.DataFrame:
        """One row per point: its features, class, y·f, ξ, α, category, position and index."""
        ours = {
            "class": self._labels(self.y > 0),
            "y·f": self.functional_margins,
            symbols("ξ"): self.slack,
            "α": self.alpha,
            "category": self.category,
            "position": self.position,
        }
        d = self.X.shape[1]
        names = self.features or [f"x{j + 1}".translate(_SUBSCRIPTS) for j in range(d)]
        columns: dict[str, np.ndarray] = {}
        for name, values in zip(names, self.X.T, strict=True):
            while name in ours or name in columns:
                name += " (feature)"
            columns[name] = values
        table = pd.DataFrame(columns | ours)
        if self.index is not None:
            name = str(self.index.name or "index")
            while name in table:
                name += " (index)"
            table[name] = self.index.to_flat_index()
        return table
