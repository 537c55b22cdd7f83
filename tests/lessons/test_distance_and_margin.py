import numpy as np
import pytest

import svmviz
from svmlessons.distance_and_margin import labs
from tests.lessons.reading import choose, drawn, hidden, notes

X, y = labs.SEVEN


def flipped(row):
    return labs.nearest().update(y=np.where(np.arange(len(y)) == row, -y, y))


@pytest.mark.parametrize("preset", ["Slanting", "Vertical", "Through the origin"])
def test_w_is_normal_wherever_the_points_are_dragged(preset):
    lab = choose(labs.normal(), preset)
    line = svmviz.Line(lab.state["w"], lab.state["b"])
    assert not line.distance([lab.state["u"], lab.state["v"]]).any()
    for place in np.random.RandomState(0).uniform(-5, 8, (3, 2)):
        u = lab.lab_state.points["u"].constrain(place, lab.state)
        assert line.distance(u) == 0
        assert notes(lab.update(u=u)).readouts["w·(v − u)"] == "0"


def test_b_is_not_the_intercept():
    shown = notes(labs.normal())
    assert shown.readouts["b"] == "−4" and shown.sentence.endswith("= 2.")
    assert "no intercept" in notes(choose(labs.normal(), "Vertical")).sentence


def test_the_projection_lab_shows_what_the_text_says():
    def read(lab, *names):
        return [notes(lab).readouts[name] for name in names]

    lab = labs.projection()
    assert not drawn(lab, "foot") and "δ" not in notes(lab).readouts
    lab.update(step=5, vertical=True)
    assert read(lab, "f(x)", "δ", "vertical gap") == ["18", "3.6", "6"]
    assert read(choose(lab, "Same line, doubled"), "f(x)", "δ") == ["36", "3.6"]
    assert read(choose(lab, "The other side"), "f(x)", "δ", "‖r‖") == ["−20", "−4", "4"]
    assert "own projection" in notes(lab.update(x=(1, 2))).sentence
    lab = choose(lab, "A vertical line").update(vertical=True)
    assert read(lab, "δ", "vertical gap") == ["2", "undefined"]


def test_the_algebra_carries_the_current_numbers():
    lab = labs.projection().update(step=5, x=(-1, -2))
    assert [text.get_text() for text in drawn(lab, "algebra")][1::2] == [
        "xₚ = (−1, −2) − δ (0.8, 0.6)",
        "(4, 3)·((−1, −2) − δ (0.8, 0.6)) − 10 = 0",
        "−20 − δ × 25/5 = 0",
        "−20 − 5 δ = 0",
        "δ = −20/5 = −4",
    ]
    assert drawn(lab, "foot")[0].get_xydata()[0] == pytest.approx([2.2, 0.4])


def test_the_worked_example():
    line = svmviz.Line((6, -8), 10)
    assert (line.decision_function((-1, 3)), line.distance((-1, 3))) == (-20, -2)
    assert line.project((-1, 3)) == pytest.approx([0.2, 1.4])


def test_row_3_hands_over_to_row_2():
    lab = labs.nearest()
    for angle, rows in [(30, "row 3."), (44, "row 3."), (45, "rows 2 and 3."), (46, "row 2.")]:
        assert notes(lab.update(angle=angle)).sentence.endswith(rows)


def test_a_flipped_label_makes_the_margin_negative():
    shown = notes(flipped(6))
    assert shown.readouts["margin"].startswith("−") and shown.readouts["band width"] == "none"
    assert "no width" in notes(labs.nearest().update(angle=0, b=0, y=[-1] * 3 + [1] * 4)).sentence


def test_no_offset_beats_the_best_one():
    for angle in (-20, 10, 45, 100):
        (margin,), (b,), _ = labs.best_offsets(X, y, angle)
        margins = [labs.unit_line(angle, b + shift).margin(X, y) for shift in (0, -0.01, 0.01)]
        assert margins == pytest.approx([margin, margin - 0.01, margin - 0.01])


@pytest.mark.parametrize(
    ("preset", "rows", "corner"),
    [("The same seven points", "2, 3 and 5", True), ("Two points face to face", "2 and 5", False)],
)
def test_the_peak_is_the_solvers_margin(preset, rows, corner):
    lab = choose(labs.max_min(), preset).update(angle=45)
    points = lab.state["X"]
    assert notes(lab).readouts["margin"] == "1.414" and f"rows {rows}." in notes(lab).sentence
    left, peak, right = labs.best_offsets(points, y, [44.99, 45, 45.01])[0]
    assert peak == pytest.approx(svmviz.hard_margin(points, y).margin)
    assert (2 * peak - left - right > 1e-5) == corner


def test_the_curve_is_drawn_only_as_far_as_the_slider():
    lab = labs.max_min()
    assert drawn(lab, "curve")[0].get_xdata().max() == lab.state["angle"]
    assert not len(drawn(lab, "corner")[0].get_xdata())
    assert len(drawn(lab.update(angle=110), "corner")[0].get_xdata()) >= 2


def test_the_legend_names_a_corner_only_once_the_curve_has_one():
    def legend(lab):
        return [text.get_text() for text in lab.figure().legends[0].get_texts()]

    assert "corner" not in legend(labs.max_min())
    assert "corner" in legend(labs.max_min().update(angle=110))


def test_hiding_the_solution_leaves_no_corner_of_the_curve():
    lab = labs.max_min().update(angle=110)
    assert [a.get_gid() for a in hidden(lab).axes[1].lines] == ["given-zero"]
