"""Notebook 10: its exercises, and what its prose says that the labs show."""

import numpy as np
import pytest

from svmlessons.kit.lifting import level_curve, lifted, ring
from svmlessons.where_next import figures, labs
from svmviz import Line, NotSeparableError, hard_margin, soft_margin
from tests.lessons.reading import choose, notes, toured


def test_one_line_makes_two_cuts():
    lab = labs.parabola()
    assert "cannot be separated" in notes(lab).sentence
    shown = notes(lab.update(lift=1)).readouts
    assert (shown["w"], shown["b"]) == ("(0, 0.667)", "−1.67")
    (cuts,) = (line for line in lab.figure().axes[1].lines if line.get_gid() == "cut")
    assert cuts.get_xdata()[::3] == pytest.approx([-(2.5**0.5), 2.5**0.5])
    worked = hard_margin(lifted(np.array([[-1.0], [1], [-3], [3]])), [-1, -1, 1, 1])
    assert labs.cuts(worked.line, 1) == pytest.approx([-2.24, 2.24], abs=0.005)


@pytest.mark.parametrize("make", [labs.parabola, labs.bowl])
def test_a_noisy_label_needs_slack_as_well(make):
    lab = choose(make(), "One noisy label")
    assert "Even lifted" in notes(lab).sentence
    assert notes(lab.update(soft=True)).readouts["errors"] == "1"


def test_the_tours_say_what_the_text_says():
    parabola, bowl = toured(labs.parabola()), toured(labs.bowl())
    assert parabola[1].endswith("at −1.58 and 1.58.")
    assert parabola[-1].endswith("wrong side: 1.")
    assert bowl[-1].endswith("wrong side: 1.")
    assert f"margin is {hard_margin(lifted(ring()[0], 0.1), ring()[1]).margin:.3g}." in bowl[1]
    last = choose(labs.parabola(), "One noisy label").update(soft=True).figure().axes[1]
    (cuts,) = (line for line in last.lines if line.get_gid() == "cut")
    assert len(cuts.get_xdata()[::3]) == 2


def test_any_lift_lets_a_plane_through():
    X, y = ring()
    assert labs.fit_lifted(X, y, 0, soft=False) is None
    margins = [labs.fit_lifted(X, y, t, soft=False).margin for t in np.arange(1, 21) / 20]
    assert (np.diff(margins) > 0).all()
    flat = choose(labs.bowl(), "One noisy label").update(lift=0, soft=True)
    assert "all points get the same label" in notes(flat).sentence


@pytest.mark.parametrize("w", [(0.3, -0.2, 1.2), (1, 2, 1e-5), (1, 2, 0), (0.5, 0, -1)])
def test_the_curve_and_the_section_lie_in_the_plane(w):
    plane = Line(w, -w[2] - 0.1)
    for level in (0, 0.5):
        curve = level_curve(plane, 0.7, level)
        assert np.hypot(*curve.T).min() < 2
        assert lifted(curve, 0.7) @ plane.w + plane.b == pytest.approx(level, abs=1e-5)
    corners = labs.section(plane)
    assert len(corners) >= 3
    assert corners @ plane.w + plane.b == pytest.approx(0)


def test_the_three_pictures_are_as_described():
    def errors(X, y):
        return (soft_margin(X, y, 1).predict(X) != y).sum()

    def squares(X):
        return np.column_stack([X, X**2])

    for X, y in figures.PICTURES.values():
        with pytest.raises(NotSeparableError):
            hard_margin(X, y)
    X, y = figures.PICTURES["A"]
    assert errors(squares(X), y) == 3 < errors(X, y) / 4
    X, y = figures.PICTURES["B"]
    assert errors(X, y) <= errors(squares(X), y) + 1
    X, y = figures.PICTURES["C"]
    assert hard_margin(squares(X), y).margin > 0.1
