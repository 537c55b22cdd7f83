"""The contest on the digits, which takes minutes. `digits.py` draws its stored result.

To store it again:  python -m svmlessons.which_line.rivals
"""

import json

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.datasets import load_digits
from sklearn.decomposition import KernelPCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from svmlessons.which_line.digits import STORED

SETTINGS = (0.1, 1, 10, 100, 1000, 10000)  # of C; each method may use its best

PIXELS, DIGIT = load_digits(return_X_y=True)
X = PIXELS / 16
FOLDS = list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, DIGIT))
GAMMA = 1 / (X.shape[1] * X.var())  # scikit-learn's default, so no rival has had it tuned


def rivals(C: float) -> dict[str, BaseEstimator]:
    """Two losses, each with and without the RBF kernel. Each tells two classes apart."""
    logistic = LogisticRegression(C=C, solver="newton-cg", tol=1e-8)
    # With all of its components, KernelPCA gives the lifted points' exact coordinates.
    lift = KernelPCA(kernel="rbf", gamma=GAMMA)
    return {
        "logistic, flat": logistic,
        "SVM, flat": SVC(kernel="linear", C=C),
        "logistic, curved": make_pipeline(lift, logistic),
        "SVM, curved": SVC(kernel="rbf", gamma=GAMMA, C=C),
    }


def wrong_rows(name: str, C: float, fold: int) -> list[int]:
    """The images of one fold that this rival gets wrong, with one fit for each pair of digits."""
    kept, held = FOLDS[fold]
    model = OneVsOneClassifier(rivals(C)[name]).fit(X[kept], DIGIT[kept])
    return held[model.predict(X[held]) != DIGIT[held]].tolist()


def record(name: str) -> dict[str, object]:
    """A rival's errors at each C, its best C, and the images that it then gets wrong."""
    wrong = {
        C: sorted(row for fold in range(len(FOLDS)) for row in wrong_rows(name, C, fold))
        for C in SETTINGS
    }
    best = min(SETTINGS, key=lambda C: len(wrong[C]))
    return {"errors": [len(wrong[C]) for C in SETTINGS], "C": best, "wrong": wrong[best]}


def store() -> None:
    result = {
        "source": "E. Alpaydin and C. Kaynak, Optical Recognition of Handwritten Digits, UCI",
        "images": len(DIGIT),
        "rivals": {name: record(name) for name in rivals(1)},
        "samples": PIXELS[:15].astype(np.int64).tolist(),
    }
    STORED.write_text(json.dumps(result) + "\n", encoding="utf-8")


if __name__ == "__main__":
    store()
