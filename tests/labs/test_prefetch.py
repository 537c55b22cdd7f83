import json
import threading

import ipywidgets as widgets
import pytest

from svmviz import Lab
from svmviz_labs import prefetch, scheduling
from tests.labs.acting import act, frame, sent


def make(slider):
    return Lab(lambda ax, k, other: {"k": k, "other": other}, k=slider, other=widgets.IntSlider())


def select(lab, name):
    lab.page.handle_message({"prefetch": name, "tab": "test"})


def finish(lab):
    if thread := lab.page.prefetcher.thread:
        thread.join(60)
    assert lab.page.prefetcher.thread is None


def frames(messages):
    return [json.loads(message["prefetched"]) for message in messages]


@pytest.mark.parametrize(
    ("slider", "order"),
    [
        (lambda: widgets.IntSlider(3, max=4), [3, 2, 4, 1, 0]),
        (lambda: widgets.FloatSlider(0.3, max=0.3, step=0.1), [0.3, 0.2, 0.1, 0]),
        (lambda: widgets.FloatLogSlider(8, min=-1, max=2, step=1), [10, 1, 100, 0.1]),
        (lambda: widgets.SelectionSlider(options=[("a", 5), ("b", 7)], value=7), [7, 5]),
    ],
)
def test_every_stop_is_sent_once_nearest_first(slider, order):
    lab = make(slider())
    messages = sent(lab)
    assert lab.page.prefetcher.thread is None
    for name in ("k", None, "k"):
        select(lab, name)
        finish(lab)
    assert [float(each["readouts"][0][1]) for each in frames(messages)] == order


def test_only_a_change_to_something_else_starts_a_new_batch():
    lab = make(widgets.IntSlider(max=1))
    messages = sent(lab)
    select(lab, "k")
    finish(lab)
    for name in ("k", "other"):
        lab.controls.named[name].value = 1
        finish(lab)
    seen = [(each["batch"], each["settings"]) for each in frames(messages)]
    assert seen == [(1, [0, 0]), (1, [1, 0]), (2, [1, 1]), (2, [0, 1])]


@pytest.mark.parametrize(("limit", "value", "count"), [("MOST_FRAMES", 5, 5), ("MOST_BYTES", 1, 1)])
def test_the_store_is_bounded(monkeypatch, limit, value, count):
    monkeypatch.setattr(prefetch, limit, value)
    lab = make(widgets.IntSlider(max=10**9))
    messages = sent(lab)
    select(lab, "k")
    finish(lab)
    assert len(messages) == count


def test_nothing_is_prefetched_while_a_cell_runs():
    lab = make(widgets.IntSlider(max=2))
    messages = sent(lab)
    scheduling.cell_begins()
    try:
        select(lab, "k")
        lab.page.prefetcher.thread.join(0.5)
        assert messages == []
    finally:
        scheduling.cell_ends()
    finish(lab)
    assert len(messages) == 3


def test_a_lab_works_where_no_thread_can_start(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    lab = make(widgets.IntSlider(max=2))
    frame(lab)
    select(lab, "k")
    assert act(lab, "slide", name="k", setting=2)["readouts"][0] == ["k", "2"]
