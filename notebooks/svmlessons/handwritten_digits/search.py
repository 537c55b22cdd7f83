"""The grid search that a lab shows, and the images that it is run on. `trials.py` reads both.

To store them again:  python -m svmlessons.handwritten_digits.search
"""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.svm import SVC

from svmlessons.handwritten_digits.trials import GAMMAS, PRICES, STORED

FOLDS = StratifiedKFold(3, shuffle=True, random_state=0)


def store() -> None:
    pixels, digit = load_digits(return_X_y=True)
    X, _, y, _ = train_test_split(pixels, digit, test_size=0.5, stratify=digit, random_state=0)
    guesses = [
        [cross_val_predict(SVC(C=C, gamma=gamma), X / 16, y, cv=FOLDS) for C in PRICES]
        for gamma in GAMMAS
    ]
    np.savez_compressed(
        STORED,
        pixels=X.astype(np.uint8),
        digit=y.astype(np.uint8),
        guesses=np.array(guesses, np.uint8),
    )


if __name__ == "__main__":
    store()
