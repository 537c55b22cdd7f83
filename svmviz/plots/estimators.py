"""Look inside a scikit-learn model: its classes, its last estimator and its support vectors."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

Step = Callable[[Any], Any]


def classes(model: Any) -> tuple[Any, Any]:
    """The labels for (−1, +1), or the reason why this model cannot be drawn."""
    from sklearn.base import is_classifier  # slow to load, and whoever has a model has loaded it

    if isinstance(model, type):
        raise ValueError(f"Pass a fitted model, such as {model.__name__}().fit(X, y), not a class.")
    name = type(model).__name__
    if not is_classifier(model):
        raise ValueError(f"This {name} is not a classifier, so it has no boundary between classes.")
    if not hasattr(model, "classes_"):
        if any(getattr(part, "refit", True) is False for part in _parts(model)):
            raise ValueError(
                "A search with refit=False keeps no model to draw. Fit it with refit=True, or fit "
                "a model with its best_params_."
            )
        raise ValueError(f"This {name} is not fitted yet. Call its fit(X, y) first.")
    if len(model.classes_) != 2 or np.ndim(model.classes_[0]):
        raise ValueError(
            f"plot draws one boundary between two classes, but this {name} has "
            f"{len(model.classes_)} classes or outputs. Fit it on two, or on one against the rest."
        )
    negative, positive = np.asarray(model.classes_).tolist()
    return negative, positive


def _parts(model: Any) -> list[Any]:
    """The model, and every estimator and setting in it."""
    model = getattr(model, "best_estimator_", model)
    parts = [model, *model.get_params().values()]
    frozen = [part.estimator for part in parts if type(part).__name__ == "FrozenEstimator"]
    return parts + [part for inner in frozen for part in _parts(inner)]


def encodes_categories(model: Any) -> bool:
    """Whether a column is read as codes, between which there is nothing to draw."""
    from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, TargetEncoder

    encoders = OneHotEncoder | OrdinalEncoder | TargetEncoder
    return any(isinstance(part, encoders) for part in _parts(model))


def unwrap(model: Any) -> tuple[Any, list[Step]]:
    """The estimator that decides between two classes, and what happens to X on its way there."""
    kind = type(model).__name__
    steps: list[Step] = []
    if kind == "FrozenEstimator":
        inner = model.estimator
    elif kind == "OneVsRestClassifier":
        inner = model.estimators_[0]
    elif kind == "OneVsOneClassifier":
        inner, steps = model.estimators_[0], [without_names]
    elif kind in ("RFE", "RFECV"):
        inner, steps = model.estimator_, [model.transform, without_names]
    elif hasattr(model, "best_estimator_"):
        inner = model.best_estimator_
    elif hasattr(model, "steps"):
        *before, inner = (step for _, step in model.steps)
        steps = [step.transform for step in before if hasattr(step, "transform")]
    else:
        return model, []
    last, later = unwrap(inner)
    return last, steps + later


def without_names(X: Any) -> Any:
    return X.to_numpy() if isinstance(X, pd.DataFrame) else X


def find_support(svm: Any, rows: Any, y: np.ndarray) -> np.ndarray:
    """For each support vector, the row that is it, or −1. `rows` are as the SVM sees them.

    A row has the vector's place and class, and each copy of a point stands for one vector.
    """
    from sklearn.neighbors import NearestNeighbors

    rows, vectors = _comparable(svm, rows)
    rounding = 1e-10 * abs(vectors).max()  # fit_transform may round otherwise than transform
    search = NearestNeighbors(radius=rounding, algorithm="brute", metric="manhattan").fit(rows)
    _, nearby = search.radius_neighbors(vectors, sort_results=True)
    signs = np.sign(signed_alpha(svm))
    found = np.full(len(signs), -1)
    unused = np.ones(len(y), bool)
    for vector, near in enumerate(nearby):
        copies = near[unused[near] & (y[near] == signs[vector])]
        if len(copies):
            found[vector] = copies[0]
            unused[copies[0]] = False
    return found


def signed_alpha(svm: Any) -> np.ndarray:
    """αy for each support vector."""
    values = svm.dual_coef_  # sparse, after a fit on sparse rows
    return values.toarray()[0] if hasattr(values, "toarray") else values[0]


def _comparable(svm: Any, rows: Any) -> tuple[Any, Any]:
    """The rows and the support vectors, as tables of numbers."""
    if not callable(svm.kernel):
        return _table(rows), svm.support_vectors_
    # With a function as its kernel, an SVC has no support_vectors_, but keeps its training rows.
    rows, vectors = _table(rows), _table(svm._BaseLibSVM__Xfit)[svm.support_]
    if rows.dtype.kind in "biuf":
        return rows, vectors.astype(float)
    cells = np.vstack([rows, vectors]).astype(str)  # such as the texts of a string kernel
    codes = np.unique(cells, return_inverse=True)[1].reshape(cells.shape)
    return codes[: len(rows)], codes[len(rows) :]


def _table(X: Any) -> Any:
    return X.tocsr() if hasattr(X, "tocsr") else np.asarray(X).reshape(len(X), -1)
