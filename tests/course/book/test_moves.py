"""Listed moves are recorded together, and a lab's frames are judged as its notebook judges them."""

import base64
import gzip
import json
import re
from itertools import product

import ipywidgets as widgets
import pytest

from svmlessons.kit.exercise import Wrong
from svmlessons.kit.in_lab import InLab
from svmlessons.kit.moves import RESET, Choose, Drag, Press, Set, between, moves_of
from svmlessons.the_dual import labs, moves
from svmviz import Lab, Points, Tour
from svmviz_course.book.recording.lab_verdicts import RecordedLab, judged
from svmviz_course.book.recording.recorder import Recorder
from tests.course.book.test_recorder import state_of, view

PLACES = between((1, 1), (4, 1), 4)


def lab():
    return Lab(
        view,
        p=Points([1, 1]),
        k=widgets.IntSlider(0, max=300),
        on=widgets.Checkbox(),
        half=False,
        buttons={"Halve": lambda state: {"half": True}},
        tour=Tour(("There.", {"p": [9, 4], "k": 7})),
    )


def recorded(*listed):
    recording = Recorder(lab(), listed, narrow=False).record()
    states = [state_of(recording, k) for k in range(len(recording["frames"]))]
    return recording, [(s["p"][0], s["k"], s["on"], s["half"]) for s in states]


def test_a_move_is_recorded_from_wherever_the_earlier_ones_can_end():
    recording, states = recorded(
        Drag("p", among=PLACES), Set("k", stops=4), Set("on", "on"), Press("Halve")
    )
    ends = list(product([1, 2, 3, 4], [0, 100, 200, 300]))
    for x, k in ends:
        assert (x, k, False, False) in states
        ticked = states.index((x, k, True, False))
        assert states[recording["buttons"]["Halve"][ticked]] == (x, k, True, True)
    for name in ("p:0", "k", "on"):
        assert {states[k][:2] for sweep in recording["sweeps"][0][name] for k in sweep} == set(ends)


def test_a_move_with_an_end_goes_on_only_from_there():
    _, states = recorded(Set("k", "37"), Drag("p", among=PLACES), RESET, Set("on"))
    assert {k for x, k, *_ in states if x == 3} == {0, 37}


def test_a_preset_may_be_only_in_the_book():
    recording, states = recorded(Choose("Far", {"p": [8, 2]}))
    assert recording["setup"]["presets"] == ["Far"]
    assert states[recording["starts"][1]] == (8, 0, False, False)


@pytest.mark.parametrize(
    ("listed", "cause"),
    [([Set("k", "301")], "sets k to 301"), ([Press("Halve"), Set("k")], "List a Reset first")],
)
def test_a_move_that_cannot_be_made_is_named(listed, cause):
    with pytest.raises(ValueError, match=cause):
        recorded(*listed)


def test_only_a_lessons_lab_as_its_notebook_makes_it_has_moves():
    assert moves_of(labs.gap()) is moves.gap
    assert moves_of(labs.gap().update(C=0.1)) == moves_of(lab()) == ()


def verdicts_on(wanted):
    def judge(p, k):
        if (p[0], k) not in wanted:
            raise Wrong("No. Go on, and run this cell again.")
        return "Yes."

    made, files = lab(), []
    recorder = Recorder(made, [Drag("p", among=PLACES), Set("k", stops=4)], narrow=False)
    recorder.record()
    states = [scene.state for scene, _ in recorder.scenes]
    if not judged(
        InLab(judge), RecordedLab(made, "a.js", {"wide": states}), lambda *file: files.append(file)
    ):
        return None
    table = json.loads(gzip.decompress(base64.b64decode(re.search(b'"(.*)"', files[0][0])[1])))
    said = [table["verdicts"][name] for name in table["frames"]["wide"]]
    return {(state["p"][0], state["k"]): each for state, each in zip(states, said, strict=True)}


def test_each_frame_has_its_verdict_and_the_tours_answer_is_marked():
    said = verdicts_on([(3, 200), (9, 7)])
    assert said[3, 200] == {"kind": "right", "message": "Yes.", "steps": []}
    assert said[9, 7]["steps"] == [1]
    assert said[3, 100] == {"kind": "wrong", "message": "No. Go on, and check again.", "steps": []}
    assert said[1, 0]["kind"] == "unfinished"


def test_an_exercise_whose_answer_a_reader_cannot_reach_is_not_checked():
    assert verdicts_on([(3, 201)]) is None
    assert verdicts_on([(9, 7)]) is None
