"""`LabState` alone: no widget is made here."""

import numpy as np
import pytest

from svmviz import Lab, Points
from svmviz_labs.lab_state import LabState
from svmviz_labs.render.painter import Painter
from tests.labs.acting import picture
from tests.labs.test_lab import X, view


def new_state(view=view, X=X, **options):
    painter = Painter(view, {"X": Points(X, labels="y", **options)}, 1, (8, 3.7), Lab.conventions)
    state, presets = {"X": X, "y": list("aab"), "k": 1}, {"far": {"X": X + 100, "k": 2}}
    return LabState(painter, state, presets=presets, buttons={}, tucked=(), clamps={})


def do(lab_state, *verbs, **details):
    for verb in verbs:
        lab_state.do({"do": verb, "name": "X", "panel": 0, "row": 0, **details})
    return lab_state.frame()


def test_drawing_changes_nothing():
    lab_state = new_state()
    scene = lab_state.scene
    lab_state.frame()
    assert lab_state.preview({"k": 5})["readouts"][0] == ("k", "5")
    assert lab_state.scene is scene


def test_reset_takes_away_the_pin_and_the_hiding_and_undo_brings_them_back():
    lab_state = new_state()
    opening = lab_state.frame()
    before = do(lab_state, "pin", "nudge", "hide", by=[1, 1])
    assert picture(do(lab_state, "reset")) == picture(opening)
    assert not any(lab_state.frame()["on"].values())
    after = do(lab_state, "undo")
    assert (picture(after), after["on"]) == (picture(before), before["on"])


def test_undoing_a_move_leaves_the_solution_hidden():
    assert do(new_state(), "nudge", "hide", "undo", by=[1, 1])["on"]["hide"]


def test_a_presets_name_stays_until_reset_and_says_when_its_points_were_edited():
    def label(frame):
        return frame["preset"], frame["fresh"], frame["edited"]

    lab_state = new_state()
    assert label(do(lab_state, "preset", name="far")) == ("far", True, False)
    assert label(do(lab_state, "set", values={"k": 3})) == ("far", False, False)
    assert label(do(lab_state, "nudge", by=[1, 1])) == ("far", False, True)
    assert label(do(lab_state, "reset")) == ("", False, False)
    assert label(do(lab_state, "undo")) == ("far", False, True)


def test_with_one_class_left_a_new_point_has_the_other():
    lab_state = new_state()
    do(lab_state, "delete", row=2)
    do(lab_state, "add", to=[0.5, 0.5])
    assert list(lab_state.state["y"]) == list("aab")


@pytest.mark.parametrize("scale", ["log", "symlog", "linear"])
@pytest.mark.parametrize("target", [(0.02, 0.05), (700, 3), (0.0013, 900)])
def test_a_handle_lands_under_the_pointer_on_any_scale(scale, target):
    def scaled(ax, X, y, k):
        ax.set(xscale=scale, yscale=scale, xlim=(1e-3, 1e3), ylim=(1e3, 1e-3))

    lab_state = new_state(scaled, X + 1)
    pointer = lab_state.paint_result.to_page[0].transform(target)
    places = do(lab_state, "move", to=pointer, gesture=1)["handles"][0]["places"]
    assert places[0] == pytest.approx(pointer, abs=0.004)
    nudged = do(lab_state, "nudge", by=[1, 0])["handles"][0]["places"]
    assert 0 < nudged[0][0] - places[0][0] < 0.04
    do(lab_state, "move", to=[-3, 5], gesture=2)
    assert np.all(lab_state.state["X"][0] >= 1e-3)
