"""The digits, and the cross-validations that the labs show. None of them sees the test half.

The images are from E. Alpaydin and C. Kaynak's Optical Recognition of Handwritten Digits, in the
UCI repository. `search.py` stores them with the grid search, so that a lecture opens quickly.
"""

from functools import cache
from pathlib import Path

import numpy as np

from svmlessons.kit import Data

PRICES = (0.1, 1, 10, 100, 1000)
GAMMAS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3)
STORED = Path(__file__).with_name("search.npz")


@cache
def training() -> Data:
    """The half that the notebook trains on, with each pixel between 0 and 1."""
    with np.load(STORED) as stored:
        return stored["pixels"] / 16, stored["digit"].astype(int)


def only(*digits: int) -> Data:
    X, y = training()
    return X[np.isin(y, digits)], y[np.isin(y, digits)]


@cache
def guesses() -> np.ndarray:
    """For each γ, each C and each training image: the digit that cross-validation predicts."""
    with np.load(STORED) as stored:
        return stored["guesses"].astype(int)


@cache
def scores_for_eight(weight: float) -> np.ndarray:
    """Cross-validated scores of a linear SVM for "is it an 8?", with C = 0.03."""
    # scikit-learn is slow to load, and the labs that a lecture shows do not need it.
    from sklearn.model_selection import StratifiedKFold, cross_val_predict
    from sklearn.svm import SVC

    X, y = training()
    model = SVC(kernel="precomputed", C=0.03, class_weight={0: 1, 1: weight})
    eights = np.where(y == 8, 1, 0)
    folds = StratifiedKFold(3, shuffle=True, random_state=0).split(X, y)
    return cross_val_predict(model, X @ X.T, eights, cv=folds, method="decision_function")


@cache
def flattened(*digits: int) -> Data:
    """Twenty of each digit, reduced to the two directions in which their means differ."""
    X, y = only(*digits)
    means = np.array([X[y == digit].mean(axis=0) for digit in digits])
    plane = np.linalg.qr((means[1:] - means[0]).T)[0]
    plane *= np.sign(np.diag((means[1:] - means[0]) @ plane))
    rows = np.concatenate([np.flatnonzero(y == digit)[:20] for digit in digits])
    return ((X[rows] - means.mean(axis=0)) @ plane).round(2), y[rows]
