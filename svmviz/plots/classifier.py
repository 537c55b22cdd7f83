"""Read a fitted scikit-learn classifier, pipeline or search as `plot` reads a Solution."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from svmviz.plots import estimators
from svmviz_labs.text import shorten
from svmviz_tables import inputs, matching
from svmviz_tables.indexes import check_order

_FUNCTION = re.compile(r"<function (?:\S+\.)?(\S+) at \w+>")


class Classifier:
    """A model and the rows to draw it on. Its scores are positive where it predicts +1."""

    def __init__(self, model: Any, X: Any, y: Any) -> None:
        from sklearn import svm  # slow to load, and whoever passes a model has loaded it

        self._model = model
        self.classes = estimators.classes(model)
        if X is None or y is None:
            raise ValueError("A scikit-learn model does not keep its data: pass X= and y=.")
        check_order(X, y)
        self._names = getattr(model, "feature_names_in_", None)
        if self._names is not None and isinstance(X, pd.DataFrame):
            X = matching.columns(X, tuple(self._names))
        self._last, self._steps = estimators.unwrap(model)
        if getattr(self._last, "kernel", None) == "precomputed":
            raise ValueError(
                'With kernel="precomputed", X holds similarities and not places. Give SVC the '
                "kernel as a function, and fit it on the points."
            )
        self.name = shorten(_FUNCTION.sub(r"\1", repr(self._last)), 44)
        self.has_margin = isinstance(self._last, svm.SVC | svm.NuSVC | svm.LinearSVC)
        self.has_margin |= getattr(self._last, "loss", None) in ("hinge", "squared_hinge")
        self.has_categories = estimators.encodes_categories(model)
        self.notes: list[str] = []
        self.score_name, self.scores = self._score(X)
        self.data = self._read(X, y)
        self.category = self._categories(X) if isinstance(self._last, svm.SVC | svm.NuSVC) else None

    def decision_function(self, X: Any) -> np.ndarray:
        return self._score(X)[1]

    def _named(self, X: Any) -> Any:
        """X with column names if the model was fitted with them, and else without."""
        if self._names is None:
            return estimators.without_names(X) if hasattr(self._model, "n_features_in_") else X
        if isinstance(X, pd.DataFrame) or np.shape(X)[1:] != self._names.shape:
            return X
        return pd.DataFrame(X, columns=self._names)

    def _transformed(self, X: Any) -> Any:
        """X as the estimator that decides sees it."""
        rows = self._named(X)
        for step in self._steps:
            rows = step(rows)
        return rows

    def _score(self, X: Any) -> tuple[str, np.ndarray]:
        """The first score that agrees with the predictions, which a moved threshold may not."""
        signs = np.where(self._model.predict(self._named(X)) == self.classes[1], 1.0, -1.0)
        for name, scores in self._candidates(self._transformed(X)):
            if (scores * signs >= -1e-9).all():
                return name, signs * np.maximum(abs(scores), 1e-12)
        return "the predicted class", signs

    def _candidates(self, rows: Any) -> Iterator[tuple[str, np.ndarray]]:
        if hasattr(self._last, "decision_function"):
            yield "f(x)", np.ravel(self._last.decision_function(rows))
        if hasattr(self._last, "predict_proba"):
            yield "2 × probability of +1 − 1", 2 * self._last.predict_proba(rows)[:, 1] - 1

    def _read(self, X: Any, y: Any) -> inputs.Dataset:
        signs = matching.signs(y, len(self.scores), self.classes)[0]
        try:
            places = inputs.matrix(X)
        except ValueError:  # text, gaps or a sparse matrix have no place in a plane, but a score
            places = np.zeros((len(signs), 3))
        names = inputs.column_names(X) if self._names is None else tuple(self._names)
        return inputs.Dataset(np.array(places), signs, self.classes, names, None)

    def _categories(self, X: Any) -> np.ndarray:
        """Each row's kind. The rows need not be those of the fit."""
        svm, y = self._last, self.data.y
        at = estimators.find_support(svm, self._transformed(X), y)
        found = at >= 0
        if not found.all():
            self.notes.append(
                f"{found.sum()} of its {len(at)} support vectors are among these rows."
            )
        at = at[found]
        signed_alpha = estimators.signed_alpha(svm)[found]
        caps = svm.C * svm.class_weight_[np.where(signed_alpha > 0, 1, 0)]
        # The cap is not C for every model, but a point inside the margin is always at it.
        capped = np.isclose(abs(signed_alpha), caps, rtol=1e-9, atol=0)
        inside = y[at] * self.scores[at] < 1 - 10 * svm.tol
        category = np.full(len(y), "non-SV", object)
        category[at] = np.where(capped | inside, "bounded", "free")
        return category
