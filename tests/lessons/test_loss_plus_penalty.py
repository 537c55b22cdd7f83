import cvxpy as cp
import numpy as np
import pytest

import svmviz
from svmlessons.kit import fits
from svmlessons.loss_plus_penalty import labs
from tests.lessons.exercises.test_loss_plus_penalty import program
from tests.lessons.reading import choose, notes


def with_point_3_at(m):
    return labs.placed([1.6, 2.5, 1.9, m, 2.8, 2.2])


def drag(lab, name, place):
    return lab.update(**{name: lab.lab_state.points[name].constrain(np.array(place), lab.state)})


def test_the_wall_rises_at_the_margin_and_the_step_at_the_boundary():
    lab = labs.wall()
    assert 1 / np.linalg.norm(labs.LINE.w) == 2
    for m, counted, barred in [(1, "0", "0"), (0.99, "0", "∞"), (0, "0", "∞"), (-0.01, "1", "∞")]:
        shown = notes(lab.update(X=with_point_3_at(m))).readouts
        assert (shown["0–1 loss"], shown["hard loss"]) == (counted, barred)
    negative_on_the_boundary = labs.placed([0, 2, 2, 2, 2, 2])
    assert notes(lab.update(X=negative_on_the_boundary)).readouts["0–1 loss"] == "1"


def test_a_point_cannot_be_dragged_off_the_loss_panel():
    place = labs.wall().lab_state.points["X"].constrain(np.array([7.0, 6.0]), {})
    assert labs.LINE.decision_function(place) == pytest.approx(labs.FARTHEST)


def test_the_hinge_adds_shortfalls_and_does_not_count_errors():
    lab = labs.hinge()
    seen = [notes(lab.update(X=with_point_3_at(0.5)))]
    seen += [notes(choose(lab, name)) for name in ("Two slight errors", "One bad error")]
    totals = [(each.readouts["errors"], each.readouts["total hinge loss"]) for each in seen]
    assert totals == [("0", "0.5"), ("2", "2.6"), ("1", "3.5")]
    assert fits.hinge([-0.6, 0.6]) == pytest.approx([1.6, 0.4])


@pytest.mark.parametrize("C", [0.1, 1, 100])
def test_the_drawn_hinge_has_slope_C(C):
    chart = labs.hinge().update(C=C, whole=True).figure().axes[1]
    (m, top), corner, _ = next(a for a in chart.lines if a.get_gid() == "hinge").get_xydata()
    assert corner.tolist() == [1, 0]
    assert top / (1 - m) == pytest.approx(C)


def test_each_slack_comes_to_rest_on_the_hinge():
    lab = labs.push_slack()
    assert "not optimal" in notes(lab).sentence
    rests = [drag(lab, f"slack_{row}", (0, -1.5)).state[f"slack_{row}"] for row in range(3)]
    assert np.array(rests).tolist() == [[-0.5, 1.5], [0.5, 0.5], [2, 0]]
    assert "equals its point's hinge loss" in notes(lab).sentence
    assert drag(lab.update(flat=False), "slack_2", (0, -1.5)).state["slack_2"][1] == -1
    assert "negative slack" in notes(lab).sentence
    assert "Not feasible" in notes(lab.update(flat=True)).sentence
    assert "no minimum" in notes(lab.update(flat=False, sloping=False)).sentence


def test_only_one_rule_makes_the_forms_agree():
    lab = labs.two_forms()
    for rule in labs.RULES:
        assert ("agree" in notes(lab.update(rule=rule)).sentence) == (rule == "1/(2λ)")
    assert "is 4 times" in notes(lab).sentence


@pytest.mark.parametrize("seed", range(4))
def test_the_forms_agree_on_any_data(seed):
    X, y = svmviz.datasets.blobs(20, gap=seed, seed=seed)
    for lam in (0.032, 0.5, 31.6):
        line, fit = labs.hinge_fit(X + 1, y, lam), svmviz.soft_margin(X + 1, y, 1 / (2 * lam))
        assert [*line.w, line.b] == pytest.approx([*fit.w, fit.b], abs=1e-4)


def test_the_mean_loss_example():
    X, y = svmviz.datasets.blobs(10)
    w, _ = program(total=cp.mean)(X, y, 2)
    assert w == pytest.approx(svmviz.soft_margin(X, y, 1 / 40).w, abs=1e-4)


def test_the_square_matters():
    X, y = svmviz.datasets.toy("pair")
    assert svmviz.soft_margin(X, y, 1 / 4).w.tolist() == [0.5, 0]
    unsquared, _ = program(penalty=lambda w, b, C: cp.norm(w) / C)(X, y, 1 / 4)
    assert unsquared == pytest.approx([0, 0], abs=1e-6)
