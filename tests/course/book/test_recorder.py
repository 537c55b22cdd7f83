"""A recording holds the frames that a live lab gives, and enough of them."""

import base64
import gzip
import json
import re
from itertools import product

import ipywidgets as widgets
import numpy as np
import pytest

from svmviz import Lab, Points, Tour
from svmviz_course.book.recording import plan
from svmviz_course.book.recording.packing import packed
from svmviz_course.book.recording.recorder import Recorder


def view(ax, **state):
    ax.set(xlim=(0, 10), ylim=(0, 5))
    ax.plot(*np.atleast_2d(state.get("X", [1, 1])).T, "o")
    return {name: json.dumps(np.asarray(value).tolist()) for name, value in state.items()}


def record(lab, narrow=False):
    return Recorder(lab, narrow=narrow).record()


def state_of(recording, frame):
    return {name: json.loads(text) for name, text in recording["frames"][frame]["readouts"]}


def crowd():
    return Lab(
        view,
        X=[[1, 1], [2, 4], [5, 2], [8, 3], [9, 1]],
        y=[0, 0, 1, 1, 1],
        k=widgets.IntSlider(3, max=6),
        on=widgets.Checkbox(),
        presets={"Other": {"X": [[3, 3], [4, 1], [6, 2], [7, 4]], "y": [0, 1, 1, 0], "k": 5}},
        tour=Tour(
            ("Here.",), ("There, with {k}.", {"X": [[1, 1], [2, 4], [5, 2], [6, 4], [9, 1]]})
        ),
    )


@pytest.fixture(scope="module")
def recording():
    return record(crowd())


def test_few_combinations_are_all_recorded():
    options = [("one", 1), ("ten", 10)]
    lab = Lab(
        view, k=widgets.IntSlider(max=3), m=widgets.Dropdown(options=options), on=widgets.Checkbox()
    )
    recording = record(lab)
    found = [tuple(state_of(recording, k).values()) for k in range(len(recording["frames"]))]
    assert sorted(found) == list(product(range(4), (1, 10), (False, True)))


def test_from_each_start_each_parameter_changes_alone(recording):
    assert len(recording["starts"]) == 2
    for start in recording["starts"]:
        here = state_of(recording, start)
        sweeps = recording["sweeps"][recording["frames"][start]["group"]]
        assert sweeps.keys() == {"k", "on", "X:3"}  # the point that the tour moves
        for parameter, least in {"k": 7, "on": 2, "X:3": 20}.items():
            (sweep,) = [sweep for sweep in sweeps[parameter] if start in sweep]
            states, name = [state_of(recording, frame) for frame in sweep], parameter.split(":")[0]
            assert len({str(state[name]) for state in states}) == len(sweep) >= least
            assert all(state | {name: 0} == here | {name: 0} for state in states)


def test_each_frame_says_where_its_controls_stand(recording):
    for k, frame in enumerate(recording["frames"]):
        state = state_of(recording, k)
        assert frame["labels"] == [str(state["k"]), "on" if state["on"] else "off"]
        assert frame["at"]["k"] == [pytest.approx(state["k"] / 6, abs=1e-6)]
        (handles,) = frame["handles"]
        assert handles["values"] == [state["X"][3]]
        assert handles["labels"] is None


def test_a_recorded_drag_is_the_live_one(recording):
    (sweep,) = [sweep for sweep in recording["sweeps"][0]["X:3"] if 0 in sweep]
    for frame in (recording["frames"][k] for k in sweep[::9]):
        live = crowd().lab_state
        to = frame["handles"][0]["places"][0]
        live.do({"do": "move", "name": "X", "panel": 0, "row": 3, "to": to})
        assert live.frame()["layers"] == frame["layers"]


def test_the_tour_glides_to_its_own_stops(recording):
    first, second = recording["tour"]
    assert (first["said"], second["said"]) == ("Here.", "There, with 3.")
    across = [state_of(recording, frame)["X"][3][0] for frame in second["frames"]]
    assert across == sorted(set(across), reverse=True)
    assert across[-1] == 6


def test_a_button_leads_on_until_it_changes_nothing():
    buttons = {"Halve": lambda state: {"k": max(0.125, state["k"] / 2)}}
    recording = record(Lab(view, k=widgets.FloatSlider(1, max=2, step=1), buttons=buttons))
    frame, seen = recording["starts"][0], []
    while frame in recording["buttons"]["Halve"]:
        frame = recording["buttons"]["Halve"][frame]
        seen.append(state_of(recording, frame)["k"])
    assert seen == [0.5, 0.25, 0.125]


def test_a_constraint_keeps_the_grid_on_its_rail():
    rail = Points([2, 2], constrain=lambda place, _: (place[0], 2))
    recording = record(Lab(view, X=rail))
    places = np.array([state_of(recording, k)["X"] for k in range(len(recording["frames"]))])
    assert set(places[:, 1]) == {2}
    assert len(places) > 20


def test_a_control_that_cannot_be_recorded_is_fixed_and_the_lab_is_left_as_it_was():
    lab = Lab(view, name=widgets.Text("<b>"), k=widgets.IntSlider(max=3)).update(k=2)
    recording = record(lab, narrow=True)
    assert [control["kind"] for control in recording["setup"]["controls"]] == ["fixed", "slider"]
    assert recording["frames"][recording["starts"][0]]["labels"] == ["<b>", "2"]
    assert dict(lab.state) == {"name": "<b>", "k": 2}
    assert not lab.lab_state.scene.narrow


def test_a_control_that_moves_another_is_recorded_as_it_ends_up():
    k, double = widgets.IntSlider(max=3), widgets.IntSlider(max=6)
    k.observe(lambda change: setattr(double, "value", 2 * change.new), "value")
    recording = record(Lab(view, k=k, double=double))
    for number, frame in enumerate(recording["frames"]):
        assert frame["labels"] == [str(value) for value in state_of(recording, number).values()]
    assert ["3", "6"] in [frame["labels"] for frame in recording["frames"]]


def test_a_drag_cannot_go_where_only_the_tour_with_its_own_settings_can():
    point = Points([2, 4], constrain=lambda p, state: (2, max(p[1], 3) if state["floor"] else p[1]))
    tour = Tour(("With no floor.", {"floor": False, "X": [2, 1]}))
    recording = record(Lab(view, X=point, floor=widgets.Checkbox(True), tour=tour))
    (sweep,) = [sweep for sweep in recording["sweeps"][0]["X:0"] if 0 in sweep]
    assert min(state_of(recording, frame)["X"][1] for frame in sweep) == 3


def test_points_on_rails_move_together():
    recording = record(Lab(view, X=Points([[2, 1], [5, 1]], constrain=lambda p, _: (p[0], 1))))
    places = [state_of(recording, k)["X"] for k in range(len(recording["frames"]))]
    assert any(first[0] < 1 and second[0] > 9 for first, second in places)


def test_the_two_grips_of_a_line_move_together_and_with_the_slider():
    recording = record(Lab(view, X=[[1, 2], [9, 2]], k=widgets.IntSlider(max=4)))
    states = [state_of(recording, k) for k in range(len(recording["frames"]))]
    assert any(s["X"][0][1] < 1 and s["X"][1][1] > 4 and s["k"] == 4 for s in states)


@pytest.mark.parametrize("end", [1000, 10**6])
def test_long_sliders_are_thinned_and_keep_their_ends(end):
    recording = record(Lab(view, k=widgets.IntSlider(7, max=end)))
    values = {state_of(recording, k)["k"] for k in range(len(recording["frames"]))}
    assert {0, 7, end} <= values
    assert 20 < len(values) < plan.FEW


def test_packing_loses_nothing(recording):
    text = re.fullmatch(r'[\w.]+="([\w+/=]+)";\n', packed(recording))[1]
    pool, rest = json.loads(gzip.decompress(base64.b64decode(text)))
    for k, frame in enumerate(json.loads(json.dumps(recording["frames"]))):
        layers = ["<!---->".join(pool[part] for part in layer[k]) for layer in rest["layers"]]
        fields = {name: pool[column[k]] for name, column in rest["frames"].items()}
        assert fields | {"layers": layers} == frame
