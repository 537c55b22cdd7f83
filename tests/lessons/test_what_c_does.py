import numpy as np
import pytest

import svmviz
from svmlessons.what_c_does import events, labs, sweeps
from tests.lessons.reading import choose, notes, press

PATHS = ("Six points", "Overlap", "Intruder")


def fit(name, C):
    return svmviz.soft_margin(*sweeps.data_set(name), C)


def sweep(name):
    return [sweeps.fit_at(name, C) for C in sweeps.stops()]


def drawn(lab):
    return {line.get_gid(): line.get_xydata() for ax in lab.figure().axes for line in ax.lines}


@pytest.mark.parametrize("name", [*labs.trade_off().lab_state.presets, "Twelve points"])
def test_the_norm_never_falls_and_the_slack_never_rises(name):
    steps = np.diff([(each.w @ each.w, -each.slack.sum()) for each in sweep(name)], axis=0)
    assert (steps >= -1e-9).all()
    assert (steps.sum(axis=0) > 0).all()


def test_no_fit_lies_below_the_line_of_equal_cost():
    lab = labs.trade_off().update(C=0.5)
    curve, level = map(drawn(lab).get, ("bargains", "level"))
    assert level @ [1, 0.5] == pytest.approx([fit("Two clouds", 0.5).objective] * 2)
    assert (curve @ [1, 0.5] >= level[0] @ [1, 0.5]).all()
    assert notes(lab).readouts["λ"] == "1"


@pytest.mark.parametrize("name", PATHS)
def test_the_buttons_visit_every_event_in_both_directions(name):
    lab, Cs = choose(labs.path(), name), svmviz.breakpoints(*sweeps.data_set(name))
    up = [press(lab, "Next event").state["C"] for _ in range(len(Cs) + 1)]
    down = [press(lab, "Previous event").state["C"] for _ in Cs]
    assert up == pytest.approx([*Cs, Cs[-1]])
    assert down == pytest.approx([*Cs[-2::-1], Cs[0]])
    for k, C in enumerate(up[:-1], 1):
        assert events.describe(name, fit(name, C)).startswith(f"Event {k} of {len(Cs)}: point")


@pytest.mark.parametrize("name", PATHS)
def test_no_point_changes_zone_between_events(name):
    Cs = events.events(name)
    for each in events.path(name):
        if not np.isclose(each.C, Cs).any():
            piece = events.pieces(name)[np.searchsorted(Cs, each.C)]
            assert events.zones(each).tolist() == events.zones(piece).tolist()


def test_the_six_points_rest_and_then_arrive():
    lab, hard = labs.exact_path(), svmviz.hard_margin(*sweeps.data_set("Six points"))
    assert "point 3 loses its slack" in notes(press(lab, "Next event")).sentence
    told = {2: "stands still", 2.5: "point 0 leaves its margin", 3: "is moving", 5: "hard margin"}
    for C, words in told.items():
        assert words in events.describe("Six points", fit("Six points", C))
    early, late = fit("Six points", 1.5), fit("Six points", 2.5)
    assert early.line == late.line
    assert early.alpha[0] > late.alpha[0]
    assert fit("Six points", 4.99).line != hard.line == fit("Six points", 5).line
    assert hard.alpha.max() == 5


def test_overlap_leaves_a_floor():
    assert "stays at 2.25" in notes(choose(labs.exact_path(), "Overlap").update(C=100)).sentence
    assert fit("Overlap", 1e6).slack.sum() == 2.25


@pytest.mark.parametrize("share", [True, False])
def test_the_path_is_drawn_from_solves_and_ends_at_the_cursor(share):
    lab, now = labs.exact_path().update(C=3.3, share=share), fit("Six points", 3.3)
    lines = drawn(lab)
    assert lines["norm"][-1] == pytest.approx([np.log10(3.3), np.linalg.norm(now.w)])
    lanes = lines["alpha"].reshape(6, -1, 2)
    for power, heights in zip(lanes[0, :-1:9, 0], lanes[:, :-1:9, 1].T, strict=True):
        alpha = (heights - np.arange(6)[::-1]) / 0.8 * (10**power if share else 5)
        assert alpha == pytest.approx(fit("Six points", 10**power).alpha, abs=1e-7)
    assert drawn(lab.update(whole=True))["norm"][-1, 0] == 2


def test_the_hand_calculations():
    for C in (0.1, 0.25, 0.5, 3):
        assert fit("Pair", C).w == pytest.approx([min(2 * C, 1), 0])
    for C in (2, 4, 8):
        assert fit("Intruder", C).w == pytest.approx([C / 2, 0])
        assert fit("Intruder", C).slack == pytest.approx([0, 0, 2 - C / 4, 0, 0, 0])
    assert svmviz.hard_margin(*sweeps.data_set("Intruder")).alpha.max() == 8


def test_both_counts_can_rise():
    lab = labs.counts()
    assert [notes(lab.update(C=C)).readouts["errors"] for C in (0.1, 100)] == ["1", "3"]
    choose(lab, "Ten points")
    assert [notes(lab.update(C=C)).readouts["support vectors"] for C in (0.5, 1)] == ["6", "7"]


def test_the_three_odd_fits():
    lab, lopsided = labs.counts(), fit("Few against many", 0.01)
    assert "predicted to be −1" in notes(choose(lab, "Few against many")).sentence
    assert np.unique(lopsided.y, return_counts=True)[1].tolist() == [16, 4]
    assert fit("Few against many", 1e-5).slack == pytest.approx(lopsided.y + 1, abs=0.01)
    assert lopsided.b == pytest.approx(-0.8, abs=0.01)
    assert "from −0.5 to 0.5" in notes(choose(lab, "Pair")).sentence
    assert "w = 0" in notes(choose(lab, "XOR")).sentence
    assert all(not each.w.any() and each.slack.sum() == 4 for each in sweep("XOR"))


def test_the_penguins_overfit_and_depend_on_their_units():
    lab = labs.validation().update(C=100, validate=True)
    shown = notes(lab).readouts
    assert (shown["training errors"], shown["validation errors"]) == ("0 of 60", "18 of 159")
    mm, cm = sweeps.split_errors("mm"), sweeps.split_errors("cm")
    assert mm[1].min() == 5
    assert cm[:, 20:].tolist() == mm[:, :-20].tolist()

    def scores(units, C):
        return svmviz.soft_margin(*sweeps.split(units)[0], C).functional_margins

    assert scores("cm", 200) == pytest.approx(scores("mm", 2))
    train, valid = sweeps.split("cm")
    assert set(svmviz.soft_margin(*train, 0.01).predict(valid[0])) == {"Adelie"}
