import re

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmlessons.your_own_data import exercises, labs
from svmlessons.your_own_data.study import PRICES
from tests.lessons.reading import assert_wrong, run_solution

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def says(exercise, answer, words):
    assert_wrong(exercise.check(answer), words)


def scaled(rows, by, axis=0):
    return (rows - by.mean(axis)) / by.std(axis)


def test_standardising_accepts_every_way_without_a_leak():
    def by_pandas(train, test):
        train = pd.DataFrame(train)
        return [(pd.DataFrame(rows) - train.mean()) / train.std() for rows in (train, test)]

    def by_sklearn(train, test):
        scaler = StandardScaler().fit(train)
        return scaler.transform(train), scaler.transform(test)

    def stub(train, test):
        return ..., ...

    model = run_solution(exercises.standardise, np=np)["standardise"]
    assert all(map(exercises.standardise.check, (model, by_pandas, by_sklearn)))
    noted = ["n − 1" in exercises.standardise.check(f).message for f in (by_pandas, by_sklearn)]
    assert noted == [True, False]
    assert exercises.standardise.check(stub).verdict == "not attempted"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda a, b: (scaled(a, np.r_[a, b]), scaled(b, np.r_[a, b])), "a leak"),
        (lambda a, b: (scaled(a, a), scaled(b, b)), "their own mean"),
        (lambda a, b: [(r - r.mean(0)) / a.std(0) for r in (a, b)], "but their own mean"),
        (
            lambda a, b: [(r - a.mean(0)) / r.std(0) for r in (a, b)],
            "but their own standard deviation",
        ),
        (lambda a, b: [r - a.mean(0) / a.std(0) for r in (a, b)], "in brackets"),
        (lambda a, b: (scaled(a, a), b), "still raw"),
        (lambda a, b: (a := scaled(a, a), scaled(b, a)), "overwrite train"),
        (lambda a, b: (scaled(b, a), scaled(a, a)), "training rows first"),
        (lambda a, b: (scaled(a, a, None), scaled(b, a, None)), "axis=0"),
        (lambda a, b: [(r - a.mean(0)) / a.var(0) for r in (a, b)], "variance"),
        (lambda a, b: (a / a.std(0), b / a.std(0)), "not been subtracted"),
        (lambda a, b: scaled(b, a), "two arrays"),
        (lambda a, b: (a, b), "subtract m"),
    ],
)
def test_standardising_names_each_mistake(answer, words):
    says(exercises.standardise, answer, words)


def test_choosing_C_accepts_every_tie_and_spots_the_training_winner():
    lab, check = labs.folds(), exercises.choose_C.check
    assert check(lab).verdict == "not attempted"
    assert [C for C in PRICES if check(lab.update(C=C))] == [0.3, 1, 30]
    says(exercises.choose_C, lab.update(C=100), "fewest training errors")
    says(exercises.choose_C, lab.update(C=0.1), "makes 7 CV errors")
    says(exercises.choose_C, lab.update(C=3), "good enough")
    says(exercises.choose_C, 0.3, "fold_lab")
    assert check(
        lab.update(C=float(re.search(r"slider to (\S+)\.", exercises.choose_C.help()[1])[1]))
    )


def test_raw_units():
    w, m, s = np.array([2, -2]), np.array([46, 4000]), np.array([4, 500])
    exercise = exercises.raw_units
    assert exercise.check((*w / s, 1 - w / s @ m))
    assert exercise.check(run_solution(exercise, np=np)["answer"])
    assert exercise.check((..., ..., ...)).verdict == "not attempted"
    assert exercise.check((*w / s, ...)).verdict == "unfinished"
    says(exercise, (*abs(w / s), -38), "minus sign")
    says(exercise, (*w / s, -6.04), "close")
    says(exercise, (*w / s, 1), "moved b")
    says(exercise, (*w / s, 1 + w / s @ m), "you added")
    says(exercise, (*w / s, 1 - w @ m), "raw weights")
    for b in (1, 1 - w * s @ m, 1 + w * s @ m):
        says(exercise, (*w * s, b), "you multiplied")


def test_recovering_alpha():
    def placed(values, rows, n):
        return np.bincount(rows, values, n)

    exercise = exercises.recover_alpha
    alphas = run_solution(exercise, np=np)["alphas"]
    assert exercise.check(alphas)
    assert exercise.check(lambda c, s, n: placed(abs(c[0]), s, n).tolist())
    says(exercise, lambda c, s, n: placed(c[0], s, n), "never negative")
    says(exercise, lambda c, s, n: abs(c[0]), "needs its 0")
    says(exercise, lambda c, s, n: placed(abs(c[0]), s, n).astype(int), "whole number")
    says(exercise, lambda c, s, n: np.zeros(n).__setitem__(s[0], c[0]), "whole row")
    says(exercise, lambda c, s, n: c, "dual_coef itself")
    says(exercise, lambda c, s, n: placed(abs(c[0]), sorted(s), n), "wrong rows")
    fit = labs.penguins().models[0.3].fit
    svc = SVC(kernel="linear", C=0.3, tol=1e-6).fit(fit.X, fit.y)
    assert alphas(svc.dual_coef_, svc.support_, len(fit.y)) == pytest.approx(fit.alpha, abs=1e-4)
    assert (np.diff(fit.y[svc.support_]) >= 0).all()
