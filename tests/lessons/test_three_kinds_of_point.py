import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlessons.kit.fits import conditions
from svmlessons.three_kinds_of_point import labs
from svmviz import datasets, hard_margin, soft_margin
from svmviz.notation import number
from tests.lessons.reading import choose, notes, press


def moved(lab, row, place):
    X = lab.state["X"].copy()
    X[row] = place
    return lab.update(X=X)


def test_the_journey_has_three_stages():
    start, pushes = labs.journey_fit(-2.0), []
    for x in np.arange(-20, 51) / 10:
        fit = labs.journey_fit(x)
        assert fit.category[0] == ("non-SV" if x < 0 else "free" if x < 2 else "bounded")
        assert (fit.line == start.line) == (x <= 0 or x >= 3)
        assert (fit.functional_margins[0] == 1) == (0 <= x <= 2)
        assert (fit.position[0] == "misclassified") == (x >= 2.6)
        assert fit.alpha_is_unique == (x != 0)
        pushes.append((fit.alpha[0], fit.slack[0]))
    assert (np.diff(pushes, axis=0) >= 0).all()
    assert start.alpha[1] > 0 == labs.journey_fit(0.1).alpha[1]
    shown = notes(labs.journey().update(traveller=[2.5, 0]))
    assert shown.sentence == "The moving point is a bounded SV, inside the band, but correct."


@pytest.mark.parametrize("C", [0.01, 0.1, 1, 100])
def test_every_point_is_drawn_on_the_step(C):
    ax = moved(labs.roles(), 0, (3, 2)).update(C=C).figure().axes[1]
    margin, share = np.vstack([m.get_xydata() for m in ax.lines if m.get_gid() == "role"]).T
    assert len(margin) == 12
    assert (share[margin < 1] == 1).all()
    assert (share[margin > 1] == 0).all()


def test_the_probe_reads_the_nearest_point():
    lab = labs.roles()
    for row, words in ((0, "non-SV"), (1, "free SV"), (5, "bounded SV")):
        lab.update(probe=lab.state["X"][row] + 0.1)
        assert notes(lab).sentence.startswith(f"Row {row} is a {words}")


def test_the_readout_has_every_point_that_was_dragged():
    lab = moved(labs.roles(), 0, (0, -0.4))  # row 2 is then nearest to the green square
    fit = soft_margin(lab.state["X"], lab.state["y"], 1)
    assert notes(lab).sentence.startswith("Row 0 is a bounded SV, inside the band, but correct")
    assert notes(lab).readouts["y·f"] == number(fit.functional_margins[0])
    assert notes(moved(lab, 11, (3, 3))).readouts["rows 0, 11: α"] == "(1, 0)"
    assert "rows 0, 5, 11: α" in notes(lab.update(probe=(0.7, 0.1))).readouts


def test_at_small_C_all_twelve_are_bounded_and_none_touches():
    assert notes(labs.roles().update(C=0.01)).readouts["bounded"] == "12"
    assert (soft_margin(*labs.clouds(), 0.01).functional_margins < 1).all()


def test_deleting():
    lab = press(labs.prune(), "Delete non-SVs")
    assert len(lab.state["gone"]) == 7
    assert "same w and the same b" in notes(lab).sentence
    assert "w has changed" in notes(moved(lab, 0, (-0.5, -0.5))).sentence
    lab = press(labs.prune(), "Delete bounded")
    worst = np.argsort(soft_margin(*labs.clouds(), 1).functional_margins)[:2]
    assert set(lab.state["gone"]) == set(worst)
    assert "w has changed" in notes(lab).sentence
    assert "Nothing is deleted" in notes(press(lab, "Put all back")).sentence
    assert "two classes" in notes(press(lab.update(C=0.01), "Delete bounded")).sentence


def test_deleting_a_non_sv_can_widen_b():
    lab = press(choose(labs.prune(), "Three in a row"), "Delete non-SVs")
    assert lab.state["gone"] == (2,)
    expected = {"w": "(0.2, 0)", "b": "[0.2, 0.8]", "new w": "(0.2, 0)", "new b": "[−0.8, 0.8]"}
    assert notes(lab).readouts == expected


def test_a_point_can_touch_without_pushing():
    lab = labs.touch()
    assert "with α = 0" not in notes(lab).sentence
    assert "with α = 0: row 2. No other" in notes(moved(lab, 2, (1, 2))).sentence
    assert "No line separates" in notes(moved(lab, 2, (-2, 0))).sentence


def test_the_slider_moves_among_true_optima_of_the_square():
    fit = hard_margin(*datasets.toy("square"))
    for share, alpha in ((0, [0, 0.5, 0, 0.5]), (0.5, [0.25] * 4), (1, [0.5, 0, 0.5, 0])):
        assert_allclose(labs.shared_alpha(fit, share), alpha)
        assert conditions(fit.X, fit.y, np.inf, fit.w, fit.b, 0, alpha)["holds"].all()
    assert "Many α" in notes(choose(labs.touch(), "Square")).sentence
