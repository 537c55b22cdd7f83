import re
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from comm import get_comm_manager

from svmviz import Lab, Points, explore
from svmviz_labs import scheduling
from svmviz_labs.lab import Lab as PlainLab
from tests.labs.acting import act, canvas, copied, edit, frame, picture, sent, texts

X = np.array([[0.0, 0.0], [2.0, 1.0], [4.0, 4.0]])


def view(ax, X, y, k):
    if k == 7:
        raise ValueError("Seven has no answer.")
    P = np.asarray(X)
    ax.plot(*P.T, "o", gid="points")
    ax.plot([0, 4], [k / 10, k / 10], gid="boundary")
    return {"k": k, "mean": P.mean(axis=0)}, "A sentence.", pd.DataFrame({"x": P[:, 0]})


def make(X=X, y=("a", "a", "b"), **options):
    return Lab(view, X=X, y=y, k=widgets.IntSlider(1, max=10), **options)


def slider(lab):
    return lab.controls.named["k"]


def test_points_and_labels_in_different_orders_are_refused():
    points, labels = pd.DataFrame(X).iloc[::-1], pd.Series(["a", "a", "b"])
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\]"):
        make(points, labels)
    assert make(points, labels.loc[points.index]).state["y"].tolist() == ["b", "a", "a"]


def test_a_control_changes_the_state_and_the_frame():
    lab = make()
    before = frame(lab)
    slider(lab).value = 3
    assert lab.state["k"] == 3
    assert frame(lab)["readouts"] == [["k", "3"], ["mean", "(2, 1.67)"]]
    assert frame(lab)["layers"][0] == before["layers"][0]
    assert 'data-role="boundary"' in frame(lab)["layers"][1]


def test_the_state_is_the_labs_own():
    mine = pd.DataFrame(X, columns=["p", "q"])
    lab = make(mine)
    mine.iloc[0, 0] = 99
    theirs = lab.state["X"]
    theirs.iloc[0, 1] = 99
    assert lab.state["X"].to_numpy().tolist() == X.tolist()
    with pytest.raises(TypeError):
        lab.state["k"] = 2


def test_a_drag_lands_where_the_pointer_is_and_keeps_the_axes():
    lab = make()
    before = frame(lab)
    after = edit(lab, "move", 2, to=before["handles"][0]["places"][1], gesture=1)
    assert lab.state["X"][2].tolist() == [2, 1]
    assert after["layers"][0] == before["layers"][0]


def test_a_point_cannot_leave_the_axes():
    lab = make()
    x, y = edit(lab, "move", 0, to=[9, -9], gesture=1)["handles"][0]["places"][0]
    assert 0.9 < x < 1
    assert 0 < y < 0.2


def test_a_whole_drag_is_one_undo_step():
    lab = make()
    for x in (0.3, 0.4, 0.5):
        edit(lab, "move", 0, to=[x, 0.5], gesture=1)
    first = lab.state["X"]
    edit(lab, "move", 0, to=[0.7, 0.5], gesture=4)
    assert act(lab, "undo")["undo"]
    assert np.array_equal(lab.state["X"], first)
    assert not act(lab, "undo")["undo"]
    assert np.array_equal(lab.state["X"], X)


@pytest.mark.parametrize("wrap", [False, True])
def test_add_relabel_and_delete(wrap):
    lab = make(pd.DataFrame(X, columns=["p", "q"]), pd.Series(list("aab"))) if wrap else make()
    edit(lab, "add", 2, to=[0.5, 0.5])
    assert list(lab.state["y"]) == list("aabb")
    edit(lab, "delete", 2)
    edit(lab, "relabel", 2)
    assert list(lab.state["y"]) == list("aaa")
    edit(lab, "relabel", 0)
    assert list(lab.state["y"]) == list("baa")
    edit(lab, "delete", 0)
    assert "Two points must stay" in edit(lab, "delete", 0)["refusal"]
    assert isinstance(lab.state["X"], pd.DataFrame) == wrap


def test_snapping_gives_exact_decimals():
    lab = make(Points(X, snap=0.1))
    for _ in range(3):
        edit(lab, "nudge", 0, by=[1, 0])
    assert lab.state["X"][0].tolist() == [0.3, 0]


def test_constrain_has_the_last_word():
    lab = make(Points(X, only=[1], constrain=lambda place, state: [place[0], state["k"]]))
    assert frame(lab)["handles"][0]["rows"] == [1]
    edit(lab, "nudge", 1, by=[1, 5])
    assert lab.state["X"][1].tolist() == [2.1, 1]


def test_presets_buttons_and_reset():
    lab = make(presets={"far": {"X": X + 100}}, buttons={"up": lambda s: {"k": s["k"] + 1}})
    opening = picture(frame(lab))
    shown = act(lab, "preset", name="far")
    assert shown["preset"] == "far"
    assert "100" in texts(shown)
    assert act(lab, "button", name="up")["preset"] == "far"
    assert slider(lab).value == 2
    assert picture(act(lab, "reset")) == opening


def test_a_state_with_no_answer_is_a_sentence_and_the_next_move_recovers():
    lab = make()
    frame(lab)
    slider(lab).value = 7
    assert frame(lab)["sentence"] == "Seven has no answer."
    assert frame(lab)["handles"][0]["rows"] == [0, 1, 2]
    slider(lab).value = 8
    assert not frame(lab)["failed"]


def test_a_fault_in_the_view_is_raised_by_figure_but_not_by_a_control():
    lab = Lab(lambda ax, k: ax.set_title(1 / k), k=widgets.IntSlider(1))
    frame(lab)
    slider(lab).value = 0
    assert "ZeroDivisionError" in frame(lab)["sentence"]
    with pytest.raises(ZeroDivisionError):
        lab.figure()


def test_a_fault_that_waits_until_the_drawing_is_a_sentence_too():
    lab = Lab(lambda ax, k: ax.text(0, 0, r"$\nonsense$" * k), k=widgets.IntSlider(0))
    frame(lab)
    slider(lab).value = 1
    assert frame(lab)["failed"]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Lab(view, X=X), "missing a required argument"),
        (lambda: make(tucked=["z"]), "has no 'z'"),
        (lambda: make(presets={"p": {"z": 1}}), "has no 'z'"),
        (lambda: make(np.zeros((1001, 2))), "1,000 points.* with svmviz.plot"),
        (lambda: make(Points([[0, np.nan]])), "finite numbers"),
        (lambda: make().update(z=1), "has no 'z'"),
        (lambda: make().update(X=X[:2]), "same number of rows"),
        (lambda: make().update(k="many"), "refused"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def test_the_words_and_lines_of_the_subject_come_from_the_conventions():
    ours, plain = make(), PlainLab(view, X=X, y=list("aab"), k=1)
    assert canvas(ours).setup["pinButton"] == "Pin this fit (purple)"
    assert canvas(plain).setup["pinButton"] == "Pin these lines"
    assert frame(ours)["pinnable"]
    assert not frame(plain)["pinnable"]
    assert "svmviz_labs.lab.Lab(" in copied(plain)


def test_a_slide_gets_a_smaller_picture_with_larger_text_but_a_saved_figure_does_not():
    lab = Lab(lambda ax: ax.text(0, 0, "note", size=6))
    shown = act(lab, "resize", size=[5, 9])
    assert shown["size"] == pytest.approx([5 * 72, 3.7 * 72])
    assert set(re.findall(r"font-size: ([\d.]+)px", picture(shown))) == {"11"}
    figure = lab.figure()
    assert (figure.get_figwidth(), figure.axes[0].texts[0].get_fontsize()) == (8, 6)


def test_hide_and_pin():
    lab = make()
    act(lab, "pin")
    hidden = act(lab, "hide")
    assert '"boundary"' not in picture(hidden)
    assert '"points"' in picture(hidden)
    assert (hidden["readouts"], hidden["table"]) == ([], [])
    assert "mean" not in hidden["description"]
    act(lab, "hide")
    lines = {line.get_gid(): line.get_ydata()[0] for line in lab.update(k=5).figure().axes[0].lines}
    assert (lines["pinned"], lines["boundary"]) == (0.1, 0.5)


@pytest.mark.parametrize(
    ("kind", "start"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")]
)
def test_save(kind, start):
    lab = make()
    messages = sent(lab)
    act(lab, "save", format=kind)
    assert messages[0]["buffers"][0].startswith(start)


def test_the_output_has_a_widget_a_picture_and_the_readouts():
    data, _ = make()._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"]
    assert data["image/png"].startswith("iVBOR")
    assert "k = 1;  mean = (2, 1.67)" in data["text/plain"]


def test_only_a_closed_labs_late_messages_go_unreported(caplog):
    lab = make()
    late = [canvas(lab).model_id, slider(lab).model_id]
    lab.close()
    for name in [*late, "unknown"]:
        get_comm_manager().comm_msg(None, "", {"content": {"comm_id": name}})
    assert caplog.messages == ["No such comm: unknown"]


def test_closing_frees_every_widget_and_showing_again_brings_it_back():
    before = set(get_comm_manager().comms)
    lab = make()
    frame(lab)
    lab.close()
    assert set(get_comm_manager().comms) <= before
    frame(lab)
    slider(lab).value = 2
    assert frame(lab)["readouts"][0] == ["k", "2"]


@pytest.mark.parametrize("value", [0, -1, np.nan, np.inf, 1e6, 1e-9, None, "high"])
def test_a_value_that_a_slider_cannot_hold_is_refused_and_nothing_changes(value):
    lab = explore(X, [0, 0, 1])
    before = frame(lab)
    with pytest.raises(ValueError, match=r"from 0\.001 to 1000|no number"):
        lab.update(X=X + 1, C=value)
    assert frame(lab) == before
    assert (lab.state["C"], lab.state["X"].tolist()) == (1, X.tolist())


def test_a_whole_number_slider_does_not_drop_a_fraction():
    with pytest.raises(ValueError, match="whole number from 0 to 10"):
        make().update(k=2.5)


def test_a_choice_that_is_not_on_offer_changes_nothing():
    lab = Lab(lambda ax, k, kind: kind, k=widgets.IntSlider(), kind=widgets.Dropdown(options="ab"))
    frame(lab)
    with pytest.raises(ValueError, match="refused"):
        lab.update(k=5, kind="z")
    assert (dict(lab.state), slider(lab).value) == ({"k": 0, "kind": "a"}, 0)
    assert not frame(lab)["undo"]


def test_a_button_stops_at_the_end_of_a_slider():
    lab = make(buttons={"up": lambda state: {"k": state["k"] + 100}})
    assert not act(lab, "button", name="up")["refusal"]
    assert lab.state["k"] == slider(lab).value == 10


@pytest.mark.parametrize("text", ["0,5", "0.5", " 1/2 ", "5e-1", ",5", "0,500"])
def test_a_typed_half(text):
    lab = explore(X, [0, 0, 1])
    act(lab, "type", name="C", text=text)
    assert lab.state["C"] == lab.controls.named["C"].value == 0.5


@pytest.mark.parametrize(
    ("text", "words"),
    [("1,000", "1000 or 1.000"), ("2x", "not a number"), ("", "not a number"), ("−1", "0.001 to")],
)
def test_what_cannot_be_typed_is_named(text, words):
    lab = explore(X, [0, 0, 1])
    assert words in act(lab, "type", name="C", text=text)["refusal"]
    assert lab.state["C"] == 1


@pytest.mark.parametrize("column", [np.array, pd.DataFrame, list])
def test_labels_may_come_as_a_column(column):
    lab = make()
    frame(lab)
    lab.update(y=column([["b"], ["a"], ["a"]]))
    assert frame(lab)["handles"][0]["labels"] == ["b", "a", "a"]
    with pytest.raises(ValueError, match="one label for each row"):
        lab.update(y=X)


def test_a_slide_goes_ahead_of_its_widget_and_is_one_undo_step():
    lab = make()
    for k in (2, 3, 4):
        assert act(lab, "slide", name="k", setting=k, gesture=1)["settings"] == [k]
    assert slider(lab).value == 1  # or the kernel would pull the slider from under the hand
    slider(lab).value = 4
    assert not act(lab, "undo")["undo"]
    assert lab.state["k"] == slider(lab).value == 1


def test_a_sliders_late_report_does_not_undo_a_reset():
    lab = make()
    act(lab, "slide", name="k", setting=4, gesture=1)
    act(lab, "reset")
    slider(lab).value = 4
    assert lab.state["k"] == slider(lab).value == 1


def test_the_state_follows_the_notebooks_own_observers():
    j, k = widgets.IntSlider(), widgets.IntSlider()
    k.observe(lambda change: setattr(j, "value", 2 * change.new), "value")
    lab = Lab(lambda ax, j, k: None, j=j, k=k).update(k=3)
    assert dict(lab.state) == {"j": 6, "k": 3}
    k.value = 4
    assert dict(lab.state) == {"j": 8, "k": 4}


def test_of_moves_that_stood_in_a_queue_only_the_newest_is_drawn(monkeypatch):
    seen, waiting = [], []
    lab = Lab(lambda ax, k: seen.append(k), k=widgets.IntSlider())
    monkeypatch.setattr("svmviz_labs.page.time", SimpleNamespace(monotonic=lambda: 100.0))
    monkeypatch.setattr(scheduling, "later", lambda _, work: waiting.append(work) or Mock())
    frame(lab)
    for k in range(1, 6):
        act(lab, "slide", name="k", setting=k, gesture=1)
    waiting[-1]()
    assert list(dict.fromkeys(seen)) == [0, 1, 5]


def test_importing_installs_no_hook_and_no_filter():
    code = """
import logging, warnings, anywidget, cvxpy, matplotlib.pyplot, pandas
from IPython import InteractiveShell
shell = InteractiveShell.instance()
def hooks():
    return repr((shell.events.callbacks, logging.getLogger("Comm").filters, warnings.filters))
before = hooks()
from svmviz import Lab, explore
assert hooks() == before
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
