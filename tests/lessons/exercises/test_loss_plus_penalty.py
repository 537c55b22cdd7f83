from pathlib import Path

import cvxpy as cp
import nbformat
import numpy as np
import pytest

import svmviz
from svmlessons.loss_plus_penalty import exercises, labs
from tests.lessons.reading import choose

NOTEBOOK = Path(__file__).parents[3] / "notebooks" / "05_loss_plus_penalty.ipynb"
TERMS = {
    "ridge squares": "loss",
    "ridge norm": "penalty",
    "svm norm": "penalty",
    "svm constraints": "loss",
}


def program(total=cp.sum, loss=cp.pos, penalty=None, offset=1, shift=0, target=1):
    def fit(X, y, lam):
        w, b = cp.Variable(X.shape[1]), cp.Variable()
        cost = total(loss(target - cp.multiply(y, X @ w + offset * b)))
        cost += penalty(w, b, lam) if penalty else lam * cp.sum_squares(w)
        cp.Problem(cp.Minimize(cost)).solve(solver=cp.CLARABEL)
        return w.value, offset * b.value + shift

    return fit


def test_the_untouched_stubs_are_not_attempted():
    cells = [c.source for c in nbformat.read(NOTEBOOK, 4).cells if ".hint()" in c.source]
    assert len(cells) == 8
    for source in cells:
        scope = {"exercises": exercises, "cp": cp, "hinge_lab": labs.hinge()}
        *setup, check, _ = source.splitlines()
        exec("\n".join(setup), scope)
        assert eval(check, scope).verdict == "not attempted"


def dot_product_for_margins(X, y, lam):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cost = cp.pos(1 - y @ (X @ w + b)) + lam * cp.sum_squares(w)
    cp.Problem(cp.Minimize(cost)).solve(solver=cp.CLARABEL)
    return w.value, b.value


def end_of_the_interval(X, y, lam):
    fit = svmviz.soft_margin(X, y, 1 / (2 * lam))
    return fit.w.round(2).tolist(), round(fit.b_interval[1], 2)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("sort_terms", {term: role.title() for term, role in TERMS.items()}),
        ("write_hinge", lambda y, f: [max(0, 1 - a * b) for a, b in zip(y, f, strict=True)]),
        ("write_hinge", lambda y, f: np.where(y * f < 1, 1 - y * f, 0)),
        ("spare_slack", [np.True_, False, "7/10"]),
        ("spare_slack", ("True", "no", 0.7)),
        ("spare_slack", (1, 0, 0.7)),
        ("mean_loss", "1/4"),
        ("hinge_program", program(loss=lambda v: cp.maximum(0, v))),
        ("hinge_program", end_of_the_interval),
    ],
)
def test_other_valid_answers_pass(name, answer):
    assert getattr(exercises, name).check(answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("sort_terms", TERMS | {"svm norm": "loss"}, "not the loss"),
        ("sort_terms", TERMS | {"svm constraints": "penalty"}, "looks at the data"),
        ("sort_terms", TERMS | {"ridge norm": "norm"}, "choose"),
        ("write_hinge", lambda y, f: np.maximum(0, 1 - f), "negative points"),
        ("write_hinge", lambda y, f: np.max(1 - y * f, 0), "np.maximum"),
        ("write_hinge", lambda y, f: np.max(0, 1 - y * f), "np.maximum"),
        ("write_hinge", lambda y, f: max(0, 1 - y * f), "np.maximum"),
        ("write_hinge", lambda y, f: 1 - y * f, "Cut the loss off"),
        ("write_hinge", lambda y, f: np.maximum(0, -y * f), "corner"),
        ("write_hinge", lambda y, f: np.maximum(0, 1 - y * f).sum(), "sum"),
        ("spare_slack", (False, False, 0.7), "upper bound"),
        ("spare_slack", (True, True, 2), "lower"),
        ("spare_slack", (True, False, 0), "inside the band"),
        ("spare_slack", (True, False, 1.3), "how far"),
        ("lambda_to_C", 10, "half"),
        ("lambda_to_C", 0.2, "upside down"),
        ("lambda_to_C", 0.1, "C is not λ"),
        ("mean_loss", 5, "for a sum"),
        ("mean_loss", 0.5, "half"),
        ("hinge_program", program(total=cp.mean), "mean"),
        ("hinge_program", program(penalty=lambda w, b, k: k * cp.sum_squares(w) / 2), "no half"),
        ("hinge_program", program(penalty=lambda w, b, k: cp.sum_squares(w) / 2 / k), "were C"),
        ("hinge_program", program(penalty=lambda w, b, k: cp.sum_squares(w)), "not use lam"),
        (
            "hinge_program",
            program(penalty=lambda w, b, k: k * (cp.sum_squares(w) + b**2)),
            "b in your penalty",
        ),
        ("hinge_program", program(penalty=lambda w, b, k: k * cp.norm(w)), "squared norm"),
        ("hinge_program", program(loss=lambda v: cp.pos(v) ** 2), "plain hinge"),
        ("write_hinge", lambda y, f: 0 if y * f >= 1 else 1 - y * f, "whole array"),
        ("hinge_program", program(loss=lambda v: v), "not cut off at 0"),
        ("hinge_program", program(total=lambda v: cp.pos(cp.sum(v)), loss=lambda v: v), "inside"),
        ("write_hinge", lambda y, f: max(0, nothing), "NameError"),  # noqa: F821
        ("hinge_program", dot_product_for_margins, "cp.multiply"),
        ("hinge_program", program(total=lambda v: v), "Add each vector up"),
        ("hinge_program", program(penalty=lambda w, b, k: k * (w @ w)), "cp.sum_squares"),
        ("hinge_program", program(loss=lambda v: np.maximum(0, v)), "NumPy cannot"),
        ("hinge_program", program(penalty=lambda w, b, k: np.linalg.norm(w)), "cp.sum_squares"),
        ("hinge_program", program(total=np.sum), "Use cp.sum"),
        ("hinge_program", lambda X, y, lam: (np.ones(2), None), "b is missing"),
        ("spare_slack", ("maybe", False, 0.7), "True or False"),
        ("hinge_program", program(offset=0), "b is 0"),
        ("hinge_program", program(shift=1), "w is right"),
        ("hinge_program", program(target=0), "w is 0"),
        ("hinge_program", lambda X, y, lam: (cp.Variable(2), cp.Variable()), "w.value"),
    ],
)
def test_each_mistake_gets_its_own_hint(name, answer, hint):
    feedback = getattr(exercises, name).check(answer)
    assert feedback.verdict == "wrong"
    assert hint in feedback.message


def test_a_wrong_program_is_shown_its_input_and_its_line():
    feedback = exercises.hinge_program.check(program(total=cp.mean))
    assert "lam = " in feedback.detail
    assert feedback.png


def test_correct_but_costly():
    lab, check = labs.hinge(), exercises.correct_but_costly.check
    assert "2.25" in check(lab.update(X=labs.placed([0.25, 0.25, 2, 0.25, 2, 2]))).message
    assert check(lab.update(X=labs.placed([0.5, 0.5, 0.5, 0.5, 2, 2])))
    assert "misclassified" in check(choose(lab, "One bad error")).message
    assert (
        "no part of it"
        in check(lab.update(X=labs.placed([1.6, 2.5, 1.9, 0.5, 2.8, 2.2]), C=10)).message
    )
    assert "hinge lab" in check(labs.wall()).message
