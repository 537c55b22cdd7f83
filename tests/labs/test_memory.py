"""What a reader did in a lab comes back when its cell runs again, and only when it should."""

import datetime
import json
import random
import zlib

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

import svmviz
from svmviz import Lab, Points, Tour
from svmviz_labs.memory import cell, plain
from svmviz_labs.memory.fingerprint import fingerprint
from tests.labs.acting import act, edit, frame, picture
from tests.labs.hosting import Host

X = np.array([[0.0, 0], [1, 0], [3, 3], [4, 3]])
Y = ["no", "no", "yes", "yes"]
KEY = "svmviz_lab_1"
AS_LEFT = "This lab is as you left it. Press Reset to start again."


@pytest.fixture
def host(monkeypatch):
    return Host(monkeypatch)


def view(ax, X, **_):
    ax.plot(*np.transpose(X), "o")


def small(points=X, k=1, most=9, **more):
    return Lab(view, **{"X": points, "y": Y, "k": widgets.IntSlider(k, max=most), **more})


def worked(lab):
    edit(lab, "nudge", 0, by=[3, 1])
    act(lab, "type", name="k", text="5")
    assert not np.array_equal(lab.state["X"], X)
    return lab


def assert_same_state(lab, other):
    assert lab.state.keys() == other.state.keys()
    for name, value in lab.state.items():
        assert repr(value) == repr(other.state[name])


def assert_fresh(lab, because):
    assert (lab.state["X"].tolist(), lab.state["k"]) == (X.tolist(), 1)
    assert frame(lab)["memory"].startswith("This lab has started again")
    assert because in frame(lab)["memory"]


def test_an_untouched_lab_writes_nothing_and_says_nothing(host):
    lab = host.show(small())
    act(lab, "narrow", on=True)
    assert (lab.page.canvas.to_write, frame(lab)["memory"]) == ("", "")
    assert frame(host.next_day(lab, small()))["memory"] == ""


def test_the_next_day_it_is_as_left_and_reset_and_undo_work(host):
    old = worked(host.show(small()))
    lab = host.next_day(old, small())
    assert_same_state(lab, old)
    assert lab.controls.named["k"].value == 5
    assert picture(frame(lab)) == picture(frame(old))
    assert act(lab, "narrow", on=True)["memory"] == AS_LEFT
    assert not frame(lab)["undo"], "One Ctrl+Z too many must not throw the work away."

    assert act(lab, "reset")["memory"] == ""
    assert_same_state(lab, small())
    host.write(lab.page.canvas)
    assert host.metadata == {"first": {}}
    act(lab, "undo")
    assert_same_state(host.next_day(lab, small()), old)


def test_a_second_run_keeps_a_move_that_the_cell_has_not_heard_of_and_the_steps_to_undo(host):
    old = worked(host.show(small()))
    host.write(old.page.canvas)
    act(old, "type", name="k", text="7")
    for _ in range(2):
        lab = host.show(small())
        assert_same_state(lab, old)
    act(lab, "undo")
    assert lab.state["k"] == 5
    act(lab, "reset")
    host.write(lab.page.canvas)
    lab = host.show(small())
    assert (lab.state["k"], frame(lab)["memory"]) == (1, "")
    act(lab, "undo")
    assert lab.state["k"] == 5


@pytest.mark.parametrize("is_live", [True, False])
@pytest.mark.parametrize(("last_move", "shown", "undone"), [("reset", 5, 1), ("type", 7, 5)])
def test_closing_without_saving_loses_neither_the_saved_work_nor_the_later(
    host, is_live, last_move, shown, undone
):
    lab = worked(host.show(small()))
    host.write(lab.page.canvas)
    act(lab, "type", name="k", text="6")
    act(lab, last_move, name="k", text="7")
    if is_live:
        lab.page.handle_message({"found": host.metadata["first"][KEY]})
    else:
        lab = host.show(small())
    assert lab.state["k"] == shown
    assert ("did not save" in frame(lab)["memory"]) == (last_move == "type")
    act(lab, "undo")
    assert lab.state["k"] == undone


def test_saved_work_is_not_hidden_by_discarded_work_on_other_data(host):
    saved = worked(host.show(small()))
    host.write(saved.page.canvas)
    worked(host.show(small(X + 1)))
    assert_same_state(host.show(small()), saved)


def test_redo_takes_back_an_undo_until_the_next_change(host):
    lab = worked(host.show(small()))
    done = lab.state
    assert not frame(lab)["redo"]
    for verb in ("undo", "undo", "undo", "redo"):
        assert act(lab, verb)["redo"]
    assert (lab.state["X"].tolist(), lab.state["k"]) == (done["X"].tolist(), 1)
    act(lab, "redo")
    assert host.next_day(lab, small()).state["k"] == 5
    act(lab, "undo")
    assert not act(lab, "type", name="k", text="3")["redo"]
    act(lab, "redo")
    assert lab.state["k"] == 3


def test_an_uploaded_notebook_wins_over_the_kernel(host):
    uploaded = worked(host.show(small()))
    host.restart_kernel()
    act(host.show(small()), "type", name="k", text="2")
    host.write(uploaded.page.canvas)
    assert_same_state(host.show(small()), uploaded)


@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize(
    "other",
    [
        lambda: small(X + 1e-6),
        lambda: small(X[::-1]),
        lambda: small(y=["no", "yes", "no", "yes"]),
        lambda: small(k=2),
        lambda: small(most=8),
        lambda: small(extra=1),
        lambda: small(Points(X, labels="y", only=[1])),
        lambda: small().update(X=2 * X),
    ],
)
def test_other_data_or_settings_win_and_the_work_waits_for_the_old_ones(host, other, restart):
    old = worked(host.show(small()))
    host.write(old.page.canvas)
    if restart:
        host.restart_kernel()
    lab = host.show(other())
    assert_same_state(lab, other())
    assert "its data, settings" in frame(lab)["memory"]
    assert_same_state(host.next_day(lab, small()), old)


def test_another_kernel_function_is_another_setting(host):
    def explore(gamma=1, kind=svmviz.kernels.rbf):
        return svmviz.explore(X, Y, kernel=kind(gamma))

    old = host.show(explore())
    edit(old, "nudge", 0, by=[3, 1])
    assert_same_state(host.next_day(old, explore()), old)
    for other in (explore(2), explore(2, svmviz.kernels.polynomial)):
        assert host.next_day(old, other).state["X"].tolist() == X.tolist()


def test_a_slider_from_an_earlier_cell_is_no_new_setting_unless_code_has_moved_it(host):
    slider = widgets.IntSlider(1)
    old = worked(host.show(Lab(view, X=X, k=slider)))
    assert_same_state(host.show(Lab(view, X=X, k=slider)), old)
    assert_same_state(host.next_day(old, Lab(view, X=X, k=widgets.IntSlider(1))), old)
    with host.running("second"):
        slider.value = 8
    assert host.show(Lab(view, X=X, k=slider)).state["X"].tolist() == X.tolist()


def test_what_a_later_cell_does_is_not_kept_so_run_all_repeats_itself(host):
    for _ in range(2):
        lab = host.show(small())
        with host.running("second"):
            lab.update(X=2 * lab.state["X"])
        act(lab, "narrow", on=True)
        host.write(lab.page.canvas)
        assert lab.state["X"].tolist() == (2 * X).tolist()


def test_a_widgets_callback_counts_as_the_reader(host):
    assert host.next_day(host.show(small()).update(k=3), small()).state["k"] == 3


def test_each_lab_of_a_cell_and_each_cell_has_its_own_work(host):
    def both():
        with host.running():
            labs = [small(), small()]
            widgets.HBox([lab.widget for lab in labs])
        return labs

    host.write(worked(both()[1]).page.canvas)
    host.restart_kernel()
    assert [lab.state["k"] for lab in both()] == [1, 5]
    assert host.show(small(), "second").state["k"] == 1


@pytest.mark.parametrize("times", [[0.3], [0.3, 0.6], [0.3, 1], [1]])
def test_a_tour_does_not_replace_the_readers_work(host, times):
    def toured():
        return small(tour=Tour(("Nine.", {"k": 9})))

    old = worked(host.show(toured()))
    own = old.state
    for time in times:
        act(old, "tour", step=1, time=time, gesture=1)
    assert old.state["k"] != 5
    lab = host.next_day(old, toured())
    assert (lab.state["X"].tolist(), lab.state["k"]) == (own["X"].tolist(), 5)


def test_after_going_on_from_a_tour_undo_has_the_earlier_work_on_every_later_day(host):
    def toured():
        return small(tour=Tour(("Nine.", {"k": 9})))

    lab = worked(host.show(toured()))
    act(lab, "tour", step=1)
    act(lab, "type", name="k", text="8")
    for _ in range(2):
        lab = host.next_day(lab, toured())
    assert (lab.state["X"].tolist(), lab.state["k"]) == (X.tolist(), 8)
    act(lab, "undo")
    assert_same_state(lab, worked(small()))


def test_a_host_that_names_no_cell_opens_afresh_and_can_undo_that(monkeypatch):
    host = Host(monkeypatch, names_cells=False)
    old = worked(host.show(small()))
    assert old.page.canvas.to_write == ""
    for _ in range(2):
        lab = host.show(small())
        assert_fresh(lab, "Press Undo")
    act(lab, "undo")
    assert_same_state(lab, old)
    assert not frame(host.show(small(X + 1)))["undo"]


def sealed(work):
    text = json.dumps(work)
    return {"version": 1, "work": text, "checksum": zlib.crc32(json.dumps(text).encode())}


@pytest.mark.parametrize(
    ("damage", "because"),
    [
        (lambda record: "text", "damaged"),
        (lambda record: [record], "damaged"),
        (lambda record: {}, "damaged"),
        (lambda record: record | {"version": "1"}, "damaged"),
        (lambda record: record | {"work": record["work"][:-9]}, "damaged"),
        (lambda record: record | {"work": record["work"].replace('"k":5', '"k":6')}, "damaged"),
        (lambda record: record | {"version": 2}, "newer svmviz"),
        (lambda record: sealed(["__import__('os')"]), "its data, settings"),
    ],
)
def test_a_damaged_record_opens_afresh_and_says_so(host, damage, because):
    host.write(worked(host.show(small())).page.canvas)
    host.restart_kernel()
    host.metadata["first"][KEY] = damage(host.metadata["first"][KEY])
    lab = host.show(small())
    assert_fresh(lab, because)
    assert_same_state(host.next_day(worked(lab), small()), lab)


@pytest.mark.parametrize(
    "part",
    [
        {"state": {"k": 99}},
        {"state": {"k": "five"}},
        {"state": {"z": 1}},
        {"state": {"X": {"rows": [9], "moved to": [[0, 0]]}}},
        {"state": {"X": {"rows": [0], "moved to": [[0, float("nan")]]}}},
        {"state": {"y": {"classes": [0, 1]}}},
        {"state": {"X": {"array": [1], "shape": [10**12], "kind": "f"}}},
        {"tools": {"step": 7}},
        {"tools": {"pinned": "abc"}},
        {"limits": {"dict": [[0, "wide"]]}},
        {"preset": "gone"},
    ],
    ids=str,
)
def test_a_whole_record_that_does_not_fit_opens_afresh(host, part):
    host.write(worked(host.show(small())).page.canvas)
    host.restart_kernel()
    (changes,) = json.loads(host.metadata["first"][KEY]["work"])
    host.metadata["first"][KEY] = sealed([changes | part])
    lab = host.show(small())
    assert_fresh(lab, "its data, settings")
    assert (lab.controls.named["k"].value, frame(lab)["failed"]) == (1, False)


def test_a_state_on_which_the_view_crashes_does_not_stop_the_cell_but_a_refusal_is_kept(host):
    def fragile(ax, k):
        return f"{[0, 1].index(k // 5)} {1 / (k - 2)}"

    for k, kept in ((2, 1), (10, 10)):
        old = host.show(Lab(fragile, k=widgets.IntSlider(1)))
        assert act(old, "type", name="k", text=str(k))["failed"]
        lab = host.next_day(old, Lab(fragile, k=widgets.IntSlider(1)))
        assert lab.state["k"] == kept
        assert "image/png" in lab._repr_mimebundle_()[0]


def test_functions_in_menus_and_presets_are_those_of_the_new_run(host):
    def make(f, g):
        menu = widgets.Dropdown(options=[("abs", abs), ("own", f)])
        fixed = {"gaps": np.array([np.nan]), "parts": {"a": np.ones(3), "b": object()}}
        return small(f=menu, g=abs, presets={"Other": {"g": g}}, **fixed)

    old = host.show(make(lambda: 1, lambda: 2))
    act(old, "preset", name="Other")
    old.controls.named["f"].index = 1
    lab = host.next_day(old, make(lambda: 3, lambda: 4))
    assert (lab.state["f"](), lab.state["g"](), frame(lab)["preset"]) == (3, 4, "Other")


@pytest.mark.parametrize(
    ("value", "because"), [(object(), "not plain"), ("x" * cell.MOST_CHARACTERS, "too large")]
)
def test_what_cannot_be_saved_is_said_and_still_survives_a_second_run(host, value, because):
    def make():
        return small(thing=None, buttons={"Make": lambda _: {"thing": value}})

    old = worked(host.show(make()))
    assert because in act(old, "button", name="Make")["memory"]
    assert host.show(make()).state["thing"] == value
    lab = host.next_day(old, make())
    assert (lab.state["k"], lab.state["thing"]) == (5, None)


LABELS = [
    Y,
    [0, 0, 1, 1],
    [False, False, True, True],
    pd.Series(Y, name="$<b>"),
    pd.Series(pd.Categorical(Y, ["yes", "no"], ordered=True)),
    pd.Series([0, 0, 1, 1], dtype="Int64"),
    pd.Series(pd.cut([1, 2, 8, 9], 2)),
    pd.Series(pd.to_datetime(["2020", "2020", "2021", "2021"])),
]


@pytest.mark.parametrize("seed", range(2 * len(LABELS)))
def test_random_work_in_explore_comes_back_exactly(host, seed):
    def make():
        points = pd.DataFrame(X, columns=["長さ", "b"]) if seed % 2 else X
        return svmviz.explore(points, LABELS[seed // 2])

    rng, old = random.Random(seed), host.show(make())
    for _ in range(7):
        row = rng.randrange(len(old.state["X"]))
        verb = rng.choice(["move", "add", "relabel", "delete", "pin", "table", "undo", "preset"])
        if verb == "preset" and seed % 3 == 0:
            act(old, "preset", name=rng.choice(["XOR", "An intruder"]))
        elif verb != "preset":
            edit(old, verb, row, to=[rng.random(), rng.random()])
    old.controls.named["C"].value = rng.random() + 0.1
    lab = host.next_day(old, make())
    assert frame(lab)["memory"] == AS_LEFT
    assert_same_state(lab, old)
    assert np.array_equal(lab.state["X"], old.state["X"])
    for part in ("readouts", "table", "on", "preset", "edited", "handles"):
        assert frame(lab)[part] == frame(old)[part]


def test_a_drag_among_a_thousand_points_is_small_and_so_is_a_deletion(host):
    points = np.random.default_rng(0).normal(size=(1000, 2))
    lab = host.show(Lab(view, X=points, y=np.repeat(["a long name", "another"], 500)))
    edit(lab, "nudge", 0, by=[1, 0])
    assert len(lab.page.canvas.to_write) < 500
    assert edit(lab, "delete", 0)["memory"] == ""
    assert len(lab.page.canvas.to_write) < 50_000


@pytest.mark.parametrize(
    "value",
    [
        [1, 1.0, True, None, "1", float("inf"), 2**70],
        (1, [2, (3,)], {"tuple": {4: {5}}}),
        np.arange(6).reshape(2, 3),
        np.empty((0, 2)),
        np.array(["a", None, 1.5], dtype=object),
        pd.Series([1.5, 2], index=["a", "b"], name="s"),
        pd.DataFrame({"a": [1, 2], 3: ["x", "y"]}, index=[7, 5]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_plain_values_keep_their_kind(value):
    assert repr(plain.decode(json.loads(json.dumps(plain.encode(value))))) == repr(value)


def test_a_fingerprint_sees_data_but_not_its_last_digits():
    times = 1.7e9 + np.arange(3.0)
    loop = []
    loop.append(loop)
    values = [X, X.T, X.ravel(), times, times + 60, 0, "0", None, {"a": 1}, {"b": 1}, loop]
    values += [pd.DataFrame(X), pd.DataFrame(X, columns=["a", "b"]), datetime.date(2020, 1, 1)]
    values += [10**400, abs, max]
    assert len(set(map(fingerprint, values))) == len(values)
    assert fingerprint([0.1 + 0.2, -0.0, 1, {2, 3}]) == fingerprint([0.3, 0, 1.0, {3, 2}])
