import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import svmviz
from svmlessons.kit import line_through, mistakes
from svmlessons.which_line import data, labs
from tests.lessons.reading import notes


def with_point(place, label):
    X, y = data.ISLANDS
    return labs.hulls().update(X=np.r_[X, [place]], y=np.r_[y, label])


def test_all_three_lines_of_the_vote_are_perfect_and_the_widest_wins():
    X, y = data.training_set(1)
    lines = [line_through(grips, X, y) for grips in data.POLL.values()]
    margins = [line.margin(X, y) for line in lines]
    errors = [mistakes(line, *data.new_points(1)).sum() for line in lines]
    assert len(y) == 16 and min(margins) > 0
    assert np.argmax(margins) == np.argmin(errors) == 2


@pytest.mark.parametrize(
    ("changes", "score", "prediction", "words"),
    [
        ({}, "−4", "−1", "away from"),
        ({"probe": (3, 1)}, "5", "+1", "points to"),
        ({"probe": (1, 0)}, "0", "+1", "tie"),
        ({"w": (-2, -1), "b": 2}, "4", "+1", "points to"),
        ({"w": (0, 0)}, "−2", "−1", "no line"),
    ],
)
def test_the_probe_is_classified_by_its_score(changes, score, prediction, words):
    shown = notes(labs.score().update(sides=True, **changes))
    assert shown.readouts["f(x)"].endswith(f"= {score}")
    assert shown.readouts["prediction"] == prediction and words in shown.sentence


def test_the_saved_pictures_keep_the_answers_back():
    assert "prediction" not in notes(labs.score()).readouts
    assert "solver's margin" not in notes(labs.by_hand()).readouts
    assert set(notes(labs.resample()).readouts.values()) == {"0"}


def test_the_worked_example():
    X, y = [(1, 2), (3, 3), (4, 1)], [-1, -1, 1]
    assert svmviz.Line((1, -1), -1).decision_function(X).tolist() == [-2, -1, 2]
    assert svmviz.Line((1, -1), -2).margin(X, y) > 0


def test_the_turning_curves_agree_with_a_turned_line():
    X, y = data.PUZZLES["Two clouds"]
    artists = [a for ax in labs.by_hand().figure().axes for a in ax.lines]
    curves = {a.get_gid(): dict(a.get_xydata()) for a in artists}
    pivot = labs.OPENING_GRIPS.mean(axis=0)
    for turn in (-40, -10, 0, 10, 40):
        c, s = np.cos(np.radians(turn)), np.sin(np.radians(turn))
        line = line_through(pivot + (labs.OPENING_GRIPS - pivot) @ [[c, s], [-s, c]], X, y)
        errors = mistakes(line, X, y).sum()
        assert curves["errors-curve"][turn] == errors and (errors == 0) == (abs(turn) <= 10)
        expected = np.nan if errors else line.margin(X, y)
        assert curves["margin-curve"][turn] == pytest.approx(expected, nan_ok=True)


def test_every_method_separates_every_training_set_and_the_svm_has_the_widest_band():
    for number in data.TRAINING_SETS:
        X, y = data.training_set(number)
        margins = {name: line.margin(X, y) for name, line in data.fits(number).items()}
        assert min(margins.values()) > 0 and margins["SVM"] == max(margins.values())


def test_which_line_fails_first():
    lab = labs.resample().update(new=1000)
    assert list(notes(lab).readouts.values()) == ["27", "61", "0", "0"]
    assert notes(lab).sentence.startswith("First error: perceptron")
    shown = notes(lab.update(training=21)).readouts
    assert [shown[name] for name in ("perceptron", "logistic", "SVM")] == ["0", "0", "42"]
    assert "training points wrong" in notes(lab.update(grips=[(-1, -1), (1, 1)])).sentence


def test_what_the_text_says_of_the_league_table():
    table = labs.league_table()
    errors, wobble = table["mean errors"], table["s.d. of angle (°)"]
    assert len(data.TRAINING_SETS) == 50
    assert errors["logistic"] < errors["SVM"] < errors["perceptron"] / 4
    assert (wobble[["logistic", "SVM"]] / wobble["perceptron"]).between(0.4, 0.6).all()


def test_the_logistic_line_creeps_towards_the_svm():
    X, y = data.training_set(21)
    for shift in (0, 5):  # away from the origin, plain downhill steps head for another line
        fits = [
            LogisticRegression(C=C, solver="newton-cholesky", tol=1e-15).fit(X + shift, y)
            for C in (1e2, 1e4, 1e10)
        ]
        margins = [svmviz.Line(f.coef_[0], f.intercept_[0]).margin(X + shift, y) for f in fits]
        assert margins == sorted(margins)
        assert margins[-1] == pytest.approx(svmviz.hard_margin(X, y).margin, rel=0.05)


def test_the_margin_shrinks_until_the_hulls_touch():
    shown = [notes(with_point((x, 2.5), -1)).readouts for x in (4, 5, 5.9, 6)]
    assert [each.get("margin") for each in shown] == ["1", "0.5", "0.05", None]
    assert shown[-1]["separable"] == "no"
    assert "one class" in notes(labs.hulls().update(y=np.ones(10, int))).sentence
