import numpy as np
import pytest

import svmviz
from svmviz import explorer
from svmviz.datasets import blobs, penguins, toy
from svmviz.kernels import polynomial, rbf
from svmviz.notation import number
from tests.labs.acting import act, copied, edit, frame, picture, sent
from tests.labs.test_prefetch import finish, select


def readouts(lab):
    return dict(frame(lab)["readouts"])


def test_readouts_and_table_on_the_intruder():
    lab = svmviz.explore(*toy("intruder"))
    assert readouts(lab) == {
        "w": "(1, 0)",
        "b": "−1",
        "margin": "1",
        "½‖w‖²": "0.5",
        "C Σξ": "1.5",
        "objective": "2",
        "errors": "1",
    }
    assert frame(lab)["table"][0] == ["row", "y·f", "ξ", "α", "category"]
    assert frame(lab)["table"][3] == ["2", "−0.5", "1.5", "1", "bounded"]
    assert readouts(lab.update(hard=True))["w"] == "(4, 0)"


def test_the_hard_margin_refuses_overlap_and_the_soft_one_recovers():
    lab = svmviz.explore(*penguins(classes=("Adelie", "Chinstrap")), hard=True)
    assert "No line separates" in frame(lab)["sentence"]
    assert '"witness"' in picture(frame(lab))
    assert '"boundary"' in picture(frame(lab.update(hard=False)))


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (penguins(), {"positive": "Adelie"}),
        (toy("triangle"), {"hard": True}),
        (toy("xor"), {"hard": True}),
        (toy("xor"), {"kernel": rbf(1), "C": 3}),
    ],
)
def test_it_opens_with_one_fit(data, options, monkeypatch):
    fits, refit = [], explorer.refit
    monkeypatch.setattr(explorer, "refit", lambda *a, **k: fits.append(a) or refit(*a, **k))
    lab = svmviz.explore(*data, **options)
    assert "image/png" in lab._repr_mimebundle_()[0]
    assert not frame(lab)["failed"]
    lab.update(show_margin=False)
    assert len(fits) == 1
    edit(lab, "move", 0, to=[0.1, 0.3], gesture=1)
    assert len(fits) == 2


def test_a_hidden_solution_does_not_say_whether_it_exists():
    hidden = act(svmviz.explore(*toy("xor"), hard=True), "hide")
    assert "hull" not in hidden["layers"][1] + hidden["description"]


def test_a_point_dragged_to_the_edge_stays_in_view_beside_the_table():
    lab = svmviz.explore(*toy("xor"))
    edit(lab, "move", 0, to=[0, 0.5], gesture=1)
    act(lab, "table")
    assert lab.lab_state.paint_result.limits[0][0, 0] < lab.state["X"][0, 0] < -0.5


def test_losing_a_class_is_a_sentence():
    lab = svmviz.explore(*toy("pair"))
    assert "class" in edit(lab, "relabel", 0)["sentence"]
    assert not edit(lab, "relabel", 1)["failed"]
    assert readouts(lab)["w"] == "(−1, 0)"


def test_every_preset_at_both_ends_of_c_and_hard():
    lab = svmviz.explore(*penguins(), positive="Adelie")
    for name in lab.lab_state.presets:
        act(lab, "preset", name=name)
        for change in ({"C": 1e-3}, {"C": 1e3}, {"hard": True}):
            assert not frame(lab.update(**change))["failed"], (name, change)


@pytest.mark.parametrize("role", ["margin", "w", "slack", "misclassified"])
def test_a_layer_can_be_switched_off(role):
    lab = svmviz.explore(*toy("intruder"))
    assert f'"{role}"' in frame(lab)["layers"][1]
    assert f'"{role}"' not in frame(lab.update(**{f"show_{role}": False}))["layers"][1]
    assert f'"{role}"' not in act(lab, "preset", name="An intruder")["layers"][1]


@pytest.mark.parametrize(("d", "handles"), [(1, 20), (2, 20), (3, 0)])
def test_any_number_of_features(d, handles):
    lab = svmviz.explore(np.random.default_rng(0).normal(size=(20, d)), [0, 1] * 10)
    assert len(frame(lab)["handles"][0]["rows"]) == handles
    assert '"boundary"' in picture(frame(lab))


def test_the_slider_reaches_an_unusual_c():
    assert svmviz.explore(*toy("pair"), C=3e-7).state["C"] == 3e-7


def test_copied_python_gives_the_same_picture():
    lab = svmviz.explore(*penguins(), C=0.5).update(show_w=False)
    edit(lab, "relabel", 3)
    messages = sent(lab)
    act(lab, "copy")
    imports, expression = messages[0]["source"].split("\n\n")
    space = {}
    exec(imports, space)
    assert picture(frame(eval(expression, space))) == picture(frame(lab))


@pytest.mark.parametrize(
    ("data", "C", "cause"),
    [(blobs(1001), 1, "1,000 points"), (toy("pair"), 0, "C"), (([[0], [1]], [1, 1]), 1, "class")],
)
def test_bad_input_is_refused_at_once(data, C, cause):
    with pytest.raises(ValueError, match=cause):
        svmviz.explore(*data, C)


@pytest.mark.parametrize(
    ("kernel", "change", "changed"),
    [(rbf(1), {"gamma": 10}, rbf(10)), (polynomial(2, 3), {"degree": 3}, polynomial(3, 3))],
    ids=["rbf", "polynomial"],
)
def test_a_kernel_has_a_slider_and_survives_a_copy(kernel, change, changed):
    lab = svmviz.explore(*toy("xor"), kernel=kernel).update(**change, show_slack=False)
    edit(lab, "move", 0, to=[0.1, 0.3], gesture=1)
    fit = svmviz.soft_margin(lab.state["X"], lab.state["y"], 1, kernel=changed)
    assert readouts(lab)["objective"] == number(fit.objective)
    assert "w" not in readouts(lab)
    names = {}
    exec(copied(lab).replace("\nsvmviz.explore", "\ntwin = svmviz.explore"), names)
    assert readouts(names["twin"]) == readouts(lab)
    assert not names["twin"].state["show_slack"]


def test_a_kernel_that_cannot_separate_says_so():
    lab = svmviz.explore(*toy("xor"), hard=True, kernel=polynomial(1))
    assert "cannot separate" in frame(lab)["sentence"]
    assert "4 of the 4 points" in frame(lab.update(degree=2))["sentence"]


@pytest.mark.parametrize(("name", "stops"), [("C", 61), ("gamma", 41)])
def test_both_sliders_of_an_rbf_lab_send_their_frames_ahead(name, stops):
    lab = svmviz.explore(*toy("xor"), kernel=rbf(1))
    messages = sent(lab)
    select(lab, name)
    finish(lab)
    assert len(messages) == stops
