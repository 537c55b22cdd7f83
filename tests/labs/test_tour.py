"""A lab's tour, driven as the page drives it."""

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

from svmviz import Lab, Points, Tour
from tests.labs.acting import act, copied, edit, frame, picture


def view(ax, X, C, on):
    X = np.asarray(X)
    ax.plot(*X.T, "o", gid="points")
    ax.plot([0, 4], [C, C], gid="boundary")
    return {"height": X[0, 1], "twice C": 2.0 * C}, "The view's own sentence."


STEPS = (
    ("It opens at C = {C}.",),
    ("The point is {height} high.", {"X": [[0, 2], [4, 4]]}),
    ("Twice C is {twice C}.", "pin", "Large", {"on": True}),
    (lambda state: f"{{Half}} of that is {state['C']:g}.", "Halve"),
)


def make(tour=None, X=((0, 0), (4, 4)), **more):
    return Lab(
        view,
        X=Points(X, **more),
        C=widgets.FloatLogSlider(1, min=-2, max=2),
        on=widgets.Checkbox(False),
        presets={"Large": {"C": 100}},
        buttons={"Halve": lambda state: {"C": state["C"] / 2}},
        tour=tour or Tour(*STEPS, key=1),
    )


def test_each_step_goes_on_from_the_last_and_says_its_own_numbers():
    lab = make()
    assert [act(lab, "tour", step=k)["said"] for k in (1, 2, 3, 4, 0)] == [
        "It opens at C = 1.",
        "The point is 2 high.",
        "Twice C is 200.",
        "{Half} of that is 50.",
        "",
    ]
    act(lab, "tour", step=4)
    assert (lab.controls.named["C"].value, lab.controls.named["on"].value) == (50, True)


def test_a_step_is_the_same_picture_whatever_came_before():
    lab, fresh = make(), make()
    edit(lab, "move", 1, to=[0.3, 0.3], gesture=1)
    act(lab, "pin")
    act(lab, "hide")
    assert picture(act(lab, "tour", step=2)) == picture(act(fresh, "tour", step=2))


def test_one_undo_returns_the_students_own_state():
    lab = make()
    edit(lab, "move", 1, to=[0.3, 0.3], gesture=1)
    own = picture(act(lab, "pin"))
    for step in (1, 2, 3):
        act(lab, "tour", step=step, time=0.5, gesture=step)
        act(lab, "tour", step=step, gesture=step)
    back = act(lab, "undo")
    assert (picture(back), back["step"]) == (own, 0)


def test_the_reader_takes_over_and_the_tour_can_go_on():
    lab = make()
    act(lab, "tour", step=2)
    shown = edit(lab, "move", 0, to=[0.5, 0.9], gesture=1)
    assert (shown["step"], shown["said"]) == (2, "")
    act(lab, "tour", step=3)
    assert picture(act(lab, "undo")) == picture(shown)
    assert act(lab, "reset")["step"] == 0


@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
def test_points_and_sliders_move_smoothly_and_the_rest_changes_at_once(kind):
    end = {"X": kind([[0.0, 2], [2, 2]]), "C": 100, "on": True}
    lab = make(Tour(("There.", end)), kind([[0.0, 0], [4, 4]]))
    act(lab, "tour", step=1, time=0.2, gesture=1)
    assert not act(lab, "tour", step=1, time=0.5, gesture=1)["said"]
    assert np.array_equal(lab.state["X"], [[0, 1], [3, 3]])
    assert (lab.state["C"], lab.state["on"]) == (10, True)


def test_a_point_keeps_to_its_constraint_on_the_way():
    tour = Tour(("There.", {"X": [[0, 1]]}))
    lab = make(tour, [[1, 0]], constrain=lambda place, _: place / np.hypot(*place))
    act(lab, "tour", step=1, time=0.5)
    assert lab.state["X"][0] == pytest.approx([0.5**0.5] * 2)


def test_a_hidden_solution_is_not_given_away():
    lab = make()
    act(lab, "tour", step=2)
    assert act(lab, "hide")["said"] == ""


def test_the_stored_picture_is_the_lab_as_it_stands_and_needs_no_step_of_the_tour():
    moves = []
    lab = make(Tour(("It is {height}.", lambda _: moves.append(1) or {"X": [[0, 2], [4, 4]]})))
    stored = lab._repr_mimebundle_()[0]
    assert stored["text/plain"].endswith("height = 0;  twice C = 2\nThe view's own sentence.")
    assert stored["image/png"] == make(Tour(("Still.",)))._repr_mimebundle_()[0]["image/png"]
    assert not moves
    assert (frame(lab)["step"], frame(lab)["undo"], lab.state["X"][0, 1]) == (0, False, 0)
    stored = lab.update(C=3)._repr_mimebundle_()[0]["text/plain"]
    assert stored.endswith("twice C = 6\nThe view's own sentence.")
    assert "Tour" not in copied(lab)


def test_a_handout_has_the_key_step_until_the_lab_is_changed():
    lab = make(Tour(*STEPS[:2], ("Not reached.", lambda _: 1 / 0), key=1))
    assert lab.lab_state.handout_scene()[1] == "The point is 2 high."
    scene, said = lab.update(C=3).lab_state.handout_scene()
    assert (scene.state["C"], said) == (3, "")


def test_a_narrow_page_keeps_its_figure_from_step_to_step():
    lab = make()
    act(lab, "narrow", on=True)
    figure = lab.lab_state.painter.live.figure
    for step in (1, 2):
        act(lab, "tour", step=step)
    assert lab.lab_state.painter.live.figure is figure


def test_tour_is_still_free_as_a_name_of_state():
    lab = Lab(lambda ax, tour: f"{tour}", tour="de France", show=Tour(("Of {tour}.",)))
    assert act(lab, "tour", step=1)["said"] == "Of de France."


@pytest.mark.parametrize(
    ("steps", "options", "words"),
    [
        ((), {}, "A step of a tour"),
        (("No tuple.",), {}, "A step of a tour"),
        ((({"C": 1}, "The wrong way round."),), {}, "A step of a tour"),
        ((("One.",),), {"key": 1}, "index of a step"),
        ((("One.", {"D": 1}),), {}, "no 'D'"),
        ((("One.", {"C": 1000}),), {}, "from 0.01 to 100"),
        ((("One.", "Small"),), {}, "Large, Halve, pin"),
    ],
)
def test_a_faulty_tour_says_why(steps, options, words):
    with pytest.raises(ValueError, match=words):
        make(Tour(*steps, **options))


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (("{width}", "Halve"), "has {width}, but at that step has: height, twice C"),
        (("Two.", "Halve", lambda state: state["D"]), "KeyError('D')"),
    ],
)
def test_a_step_that_fails_says_why_each_time_and_the_lab_stays_as_it_was(step, words):
    lab = make(Tour(("One.",), step))
    act(lab, "tour", step=1)
    for _ in range(9):  # more than C could be halved
        shown = act(lab, "tour", step=2)
        assert shown["refusal"].startswith("Step 2 of the tour cannot be shown.")
        assert words in shown["refusal"]
        assert (shown["said"], lab.state["C"]) == ("One.", 1)
