"""Let a long search say how far it is."""

from collections.abc import Callable
from itertools import count

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.model_selection import BaseCrossValidator, ParameterGrid


def accuracy_with_progress(
    settings: dict[str, list], folds: BaseCrossValidator
) -> Callable[..., float]:
    """For `GridSearchCV(scoring=...)`: the usual accuracy, which also counts the fits aloud."""
    total = len(ParameterGrid(settings)) * folds.get_n_splits()
    done = count()

    def accuracy(model: ClassifierMixin, X: np.ndarray, y: np.ndarray) -> float:
        fits = next(done) % total + 1
        print(f"\r{fits} of {total} fits", end="\n" if fits == total else "", flush=True)
        return float(model.score(X, y))

    return accuracy
