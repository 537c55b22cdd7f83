"""Notebook 13: its prose against its outputs, its labs against scikit-learn, and its last check."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_val_predict,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from svmlessons.handwritten_digits import exercises, labs, trials
from svmlessons.handwritten_digits.progress import accuracy_with_progress
from tests.lessons.reading import assert_wrong, notes, toured

CELLS = nbformat.read(Path(__file__).parents[2] / "notebooks/13_handwritten_digits.ipynb", 4).cells
PROSE = "\n".join(cell.source for cell in CELLS)
PRINTED = "".join(output.get("text", "") for cell in CELLS for output in cell.get("outputs", []))
FOLDS = StratifiedKFold(3, shuffle=True, random_state=0)


def test_no_search_ends_at_the_edge_of_its_list():
    best = [eval(found) for found in re.findall(r"best: (.*)", PRINTED)]
    rbf, linear, logistic, neighbours, forest = best
    assert rbf == {"C": 10, "gamma": 0.1}
    assert 0.1 < linear["C"] < 1000 and 0.1 < logistic["estimator__C"] < 1000
    assert neighbours["n_neighbors"] < 7 and 2 < forest["max_features"] < 16


def test_the_stored_images_are_the_notebooks_training_half():
    pixels, digit = load_digits(return_X_y=True)
    X, _, y, _ = train_test_split(pixels / 16, digit, test_size=0.5, stratify=digit, random_state=0)
    assert (trials.training()[0] == X).all() and (trials.training()[1] == y).all()


def test_the_stored_search_agrees_with_a_refit():
    X, y = trials.training()
    squares = euclidean_distances(X, squared=True)
    for gamma, stored in zip(trials.GAMMAS, trials.guesses(), strict=True):
        K = np.exp(-gamma * squares)
        for C, guesses in zip(trials.PRICES, stored, strict=True):
            refit = cross_val_predict(SVC(kernel="precomputed", C=C), K, y, cv=FOLDS)
            assert np.sum(refit != guesses) <= 2, (gamma, C)


def test_what_the_text_says_of_the_grid():
    X, y = trials.training()
    counts = (trials.guesses() != y).sum(axis=2)
    assert counts.min() == counts[3, 2] and counts[0, -1] < 2 * counts.min() < counts[-1].min() / 5
    assert all(
        abs(SVC(C=10, gamma=0.1).fit(X[kept], y[kept]).dual_coef_).max() < 10
        for kept, _ in FOLDS.split(X, y)
    )
    assert round((y != 8).sum() / (y == 8).sum()) == 9


def test_w_counts_ink_on_the_left_for_eight():
    fit = labs.pair_fit("3 and 8")
    assert f"Only {len(fit.support)} of the {len(fit.y)} images" in PROSE
    assert fit.w.argmax() % 8 < 4 and fit.w.reshape(8, 8)[:, :4].sum() > 0


def test_both_ways_of_voting_have_their_gaps():
    places = np.random.RandomState(0).uniform(-2, 2, (3000, 2))
    claims = sum(line.predict(places) > 0 for line in labs.lines(labs.ONE_REST).values())
    assert set(claims) == {0, 1, 2}
    lines = list(labs.lines(labs.ONE_ONE).values())
    W, b = np.array([line.w for line in lines]), np.array([line.b for line in lines])
    corners = [np.linalg.solve(W[pair], -b[pair]) for pair in ([0, 1], [0, 2], [1, 2])]
    lab = labs.votes().update(probe=np.mean(corners, axis=0))
    assert notes(lab).readouts["prediction"] == "a tie"
    assert toured(lab)[1].endswith("a tie.") and "this point: 2." in notes(lab).sentence


def test_a_search_counts_its_fits(capsys):
    settings, (X, y) = {"C": [1, 10]}, trials.only(0, 1)
    GridSearchCV(SVC(), settings, cv=FOLDS, scoring=accuracy_with_progress(settings, FOLDS)).fit(
        X, y
    )
    assert capsys.readouterr().out == "".join(f"\r{k} of 6 fits" for k in range(1, 7)) + "\n"


def search(model, **settings):
    prefix = "svc__" * hasattr(model, "steps")
    return GridSearchCV(model, {prefix + name: v for name, v in settings.items()}, cv=2)


GOOD = {"C": [3, 10], "gamma": [0.01, 0.03]}
PIPE = make_pipeline(StandardScaler(), SVC())


@pytest.mark.parametrize(
    ("train", "words"),
    [
        (lambda X, y: PIPE.fit(X, y), "GridSearchCV itself"),
        (lambda X, y: search(PIPE, **GOOD), "has not run"),
        (lambda X, y: search(SVC(), **GOOD).fit(StandardScaler().fit_transform(X), y), "held-out"),
        (lambda X, y: search(PIPE, C=[1, 10]).fit(X, y), "values of gamma"),
        (lambda X, y: search(PIPE, C=[1, 10], gamma=[1, 10]).fit(X, y), "smaller γ"),
        (lambda X, y: GridSearchCV(PIPE, GOOD).fit(X, y), "two underscores"),
        (lambda X, y: search(make_pipeline(StandardScaler, SVC()), **GOOD).fit(X, y), "brackets"),
    ],
)
def test_a_slip_in_the_whole_job_is_named(train, words):
    assert_wrong(exercises.train.check(train), words)


def test_another_scaler_will_do():
    model = make_pipeline(MinMaxScaler(), SVC())
    assert exercises.train.check(
        lambda X, y: search(model, C=[3, 10], gamma=["scale", 0.1]).fit(X, y)
    )
