from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pytest

import svmviz
from svmlessons.what_c_does import exercises, labs, sweeps

NOTEBOOK = Path(__file__).parents[3] / "notebooks" / "06_what_c_does.ipynb"


def fit(name, C):
    return svmviz.soft_margin(*sweeps.data_set(name), C)


def search(pick, on="valid"):
    def best_C(X_train, y_train, X_valid, y_valid, candidates):
        X, y = (X_valid, y_valid) if on == "valid" else (X_train, y_train)
        wrong = [sweeps.errors(svmviz.soft_margin(X_train, y_train, C), X, y) for C in candidates]
        return pick(np.array(candidates), np.array(wrong))

    return best_C


def search_by_sign(X_train, y_train, X_valid, y_valid, candidates):
    def wrong(C):
        fit = svmviz.soft_margin(X_train, y_train, C)
        return np.sum(y_valid * (X_valid @ fit.w + fit.b) < 0)

    return min(candidates, key=wrong)


def test_the_untouched_stubs_are_not_attempted():
    cells = [c.source for c in nbformat.read(NOTEBOOK, 4).cells if ".hint()" in c.source]
    assert len(cells) == 6
    for source in cells:
        scope = {"exercises": exercises, "penguin_lab": labs.validation()}
        *setup, check, _ = source.splitlines()
        exec("\n".join(setup), scope)
        assert eval(check, scope).verdict == "not attempted"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("match_fits", ["10", "1/50", 0.3]),
        ("hard_from", np.float64(8.000000001)),
        ("write_search", search(lambda Cs, wrong: Cs[wrong == wrong.min()][-1])),
        ("write_search", search_by_sign),
        ("rescaled", Fraction(7, 100)),
    ],
)
def test_other_valid_answers_pass(name, answer):
    assert getattr(exercises, name).check(answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("match_fits", (0.02, 10, 0.3), "slack cost more"),
        ("match_fits", (0.3, 0.02, 10), "Rank"),
        ("hard_from", 8.001, "8.001 does give"),
        ("rescaled", 1 / 14, "Find what happens"),
        ("rescaled", 0.075, "Find what happens"),
        ("hard_from", 10, "not the smallest"),
        ("hard_from", np.inf, "Watch the path"),
        ("hard_from", "inf", "Watch the path"),
        ("hard_from", 4, "slack is still 1"),
        ("hard_from", 7.94, "slack is still"),
        ("hard_from", 0, "greater than 0"),
        ("write_search", search(lambda Cs, wrong: Cs[wrong.argmin()], on="train"), "wrong set"),
        ("write_search", search(lambda Cs, wrong: Cs[wrong.argmax()]), "the fewest"),
        ("write_search", search(lambda Cs, wrong: wrong.argmin()), "not its position"),
        ("write_search", search(lambda Cs, wrong: wrong.min()), "not its errors"),
        ("rescaled", 0.7, "square"),
        ("rescaled", 7, "another fit"),
        ("rescaled", 700, "wrong way"),
    ],
)
def test_each_mistake_gets_its_own_hint(name, answer, hint):
    feedback = getattr(exercises, name).check(answer)
    assert feedback.verdict == "wrong"
    assert hint in feedback.message


@pytest.mark.parametrize("position", range(4))
def test_a_search_that_ignores_the_data_fails(position):
    assert not exercises.write_search.check(search(lambda Cs, wrong: Cs[position]))


def test_every_tie_on_the_validation_set_is_accepted():
    lab, check = labs.validation(), exercises.choose_C.check
    wrong = sweeps.split_errors("mm")[1]
    winners = sweeps.stops(3)[wrong == wrong.min()]
    assert len(winners) > 1
    assert all(check(lab.update(C=C)) for C in [*winners, 1])
    assert "wrong set" in check(lab.update(C=100)).message
    assert check(lab.update(units="cm"))
    assert "another makes fewer" in check(lab.update(C=0.1)).message
    assert "penguin lab" in check(labs.counts()).message
