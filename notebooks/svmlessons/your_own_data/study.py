"""The whole job on one data set: split, standardise, cross-validate, fit and test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from svmviz import Line, Solution, soft_margin

PRICES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
FEWEST_TO_SPLIT = 4  # rows in a class: one to test on, and three to share among the folds
# A study makes 78 fits. Past these sizes it takes a sample, or it would run for many minutes.
MOST_ROWS, MOST_CELLS = 5_000, 200_000


@dataclass(frozen=True)
class Model:
    """A fit and the scaler that goes before it. Its methods take raw features, and y as ±1."""

    scaler: Any  # a StandardScaler
    fit: Solution

    @classmethod
    def of(cls, X: np.ndarray, y: np.ndarray, C: float, standardise: bool) -> "Model":
        from sklearn.preprocessing import StandardScaler

        scaler = StandardScaler(with_mean=standardise, with_std=standardise)
        return cls(scaler, soft_margin(scaler.fit_transform(X), y, C))

    def wrong(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        return self.fit.predict(self.scaler.transform(X)) != y

    @cached_property
    def missed(self) -> np.ndarray:
        """Which of its own training rows it gets wrong."""
        return self.fit.predict(self.fit.X) != self.fit.y

    @property
    def line(self) -> Line:
        """The boundary in raw units."""
        if self.scaler.scale_ is None:
            return self.fit.line
        w = self.fit.w / self.scaler.scale_
        return Line(w, self.fit.b - w @ self.scaler.mean_)


class Study:
    """X and y are the training rows, and only `test` looks at the others.

    If a class is too small to split, every row is a training row, and there are no folds.
    """

    def __init__(
        self, X: pd.DataFrame, y: pd.Series, *, standardise: bool = True, classes: Sequence = ()
    ) -> None:
        from sklearn.model_selection import StratifiedKFold, train_test_split

        points = np.ascontiguousarray(X, float)
        if abs(points).max() > 1e50:  # Their squares would overflow in the scaler.
            raise ValueError("Some features are larger than 1e50. Change their units.")
        self.names = list(X.columns)
        self.classes = tuple(classes or sorted(set(y)))  # −1, then +1
        self.standardise = standardise
        signs = np.where(y == self.classes[1], 1, -1)
        # As text, a label such as 0.5 is a class to scikit-learn, and not a measurement.
        strata = y.astype(str).to_numpy(str)
        train, test = _sample(strata, X.shape[1]), np.empty(0, int)
        self.left_out = len(y) - len(train)
        self.smallest = _smallest_class(strata[train])
        self.folds: list[tuple[np.ndarray, np.ndarray]] = []
        if self.smallest >= FEWEST_TO_SPLIT:
            train, test = train_test_split(
                train, test_size=0.25, stratify=strata[train], random_state=0
            )
            count = min(5, _smallest_class(strata[train]))
            splitter = StratifiedKFold(count, shuffle=True, random_state=0)
            self.folds = list(splitter.split(train, strata[train]))
        self.X, self.y, self.index = points[train], signs[train], X.index[train]
        self._test = points[test], signs[test]
        self.test_index = X.index[test]
        self.models: dict[float, Model] = {}
        self.fold_errors: dict[float, list[int]] = {}

    def fold_model(self, C: float, fold: int) -> Model:
        """The fit that leaves one fold out. Its scaler does not see that fold either."""
        rows = self.folds[fold][0]
        return Model.of(self.X[rows], self.y[rows], C, self.standardise)

    @property
    def fits(self) -> int:
        return len(PRICES) * (len(self.folds) + 1)

    def steps(self) -> Iterator[None]:
        """Do the work, pausing after each fit so that a caller can show progress or give up."""
        for C in PRICES:
            self.fold_errors[C] = []
            for fold, (_, held) in enumerate(self.folds):
                wrong = self.fold_model(C, fold).wrong(self.X[held], self.y[held])
                self.fold_errors[C].append(int(wrong.sum()))
                yield
            self.models[C] = Model.of(self.X, self.y, C, self.standardise)
            yield

    def run(self) -> "Study":
        for _ in self.steps():
            pass
        return self

    def training_errors(self, C: float) -> int:
        return int(self.models[C].missed.sum())

    def cv_errors(self, C: float) -> int:
        return sum(self.fold_errors[C])

    @property
    def best(self) -> float:
        """The smallest C with the fewest cross-validation errors, or 1 if there are no folds."""
        return min(PRICES, key=self.cv_errors) if self.folds else 1

    def test(self, C: float) -> list[tuple[int, int]]:
        """(errors, rows) in the test set, for the negative class and for the positive one."""
        X, y = self._test
        wrong = self.models[C].wrong(X, y)
        return [(int(wrong[y == sign].sum()), int((y == sign).sum())) for sign in (-1, 1)]


def _smallest_class(strata: np.ndarray) -> int:
    return int(np.unique(strata, return_counts=True)[1].min())


def _sample(strata: np.ndarray, features: int) -> np.ndarray:
    """All the rows, or a seeded share of each class that never leaves a class under 20 rows."""
    share = min(MOST_ROWS, max(200, MOST_CELLS // features)) / len(strata)
    random = np.random.RandomState(0)
    classes = [random.permutation(np.flatnonzero(strata == name)) for name in np.unique(strata)]
    return np.sort(np.concatenate([rows[: max(20, round(share * len(rows)))] for rows in classes]))
