"""A student's work in the course's labs, and in the form of 09, is there the next day."""

import json
from pathlib import Path

import pytest
from ipywidgets import Checkbox

from svmlessons.your_own_data import study
from svmlessons.your_own_data.form import Form
from svmviz import Tour
from tests.labs.acting import act, frame
from tests.labs.hosting import Host
from tests.lessons.exercises.course import EXERCISES
from tests.lessons.exercises.test_every_exercise import MOVES, lab_maker
from tests.lessons.test_every_lab import MAKERS
from tests.lessons.test_your_own_data import settle, upload

# Each line has a cell's metadata in format 1, and what the lab showed when that was saved: its
# settings, and the sum of each set of points. If one no longer opens, students lose their work.
LINES = Path(__file__).with_name("saved_labs.jsonl").read_text("utf-8").splitlines()
SAVED = {saved["lab"]: saved for saved in map(json.loads, LINES)}
ROWS = [f"{k};{k * k % 7},5;{k % 5 if k else -999};{'abc'[k % 3]}" for k in range(45)]
FILE = "\n".join(["u;v;w;kind", *ROWS])


@pytest.fixture
def host(monkeypatch):
    return Host(monkeypatch)


@pytest.mark.parametrize("name", SAVED)
def test_saved_work_opens_in_every_lab(host, name):
    host.metadata["first"] = SAVED[name]["metadata"]
    lab = host.show(MAKERS[name]())
    shown = frame(lab)
    lab.close()
    assert shown["memory"].startswith("This lab is as you left it.")
    assert shown["settings"] == SAVED[name]["settings"]
    sums = [sum(map(sum, handles["values"])) for handles in shown["handles"]]
    assert sums == pytest.approx(SAVED[name]["handles"], abs=1e-6)


@pytest.mark.parametrize("name", MOVES)
def test_a_right_stays_right_even_after_a_tour_and_a_tick(host, name):
    check, make = EXERCISES[name].check, lab_maker(name)
    lab = host.show(make())
    assert "Show me" not in check(lab.update(**MOVES[name](lab.state))).message
    act(lab, "tour", step=len(lab.lab_state.tour.steps))
    assert check(lab) and "before “Show me”" in check(lab).message
    for box in lab.controls.named.values():
        if isinstance(box, Checkbox):
            box.value = not box.value
    assert check(host.next_day(lab, make()))


def test_the_tours_answer_does_not_become_the_students_overnight(host):
    def make():
        lab = lab_maker("slack.within_reach")()
        lab.lab_state.tour = Tour(("The best line.", MOVES["slack.within_reach"]))
        return lab

    lab = host.show(make())
    act(lab, "tour", step=1)
    (only_shown,) = set(lab.state) - {"grips", "reach", "X", "y", "C"}
    lab.update(**{only_shown: not lab.state[only_shown]})
    lab = host.next_day(lab, make())
    assert frame(lab)["memory"]
    assert EXERCISES["slack.within_reach"].check(lab).verdict == "not attempted"


@pytest.fixture
def show(host):
    """Run a cell that makes a form."""
    forms = []

    def run(*path, next_day=False):
        if next_day:
            host.write(forms[-1].widget.children[1])
            host.restart_kernel()
        with host.running():
            forms.append(Form(*path))
            forms[-1]._repr_mimebundle_()
        settle(forms[-1])
        return forms[-1]

    yield run
    for form in forms:
        form.close()


def choose(form):
    pick = form.picker
    pick.options["decimal"].value = ","
    pick.label.value = "kind"
    pick.negative.value, pick.positive.value = "c", "a"
    pick.first.value, pick.second.value = "w", "v"
    pick.codes.menus[-999].value = "missing"
    form.standardise.value = False
    settle(form)
    act(form.lab, "slide", name="C", setting=int(form.study.best == study.PRICES[0]))
    assert form.lab.state["C"] != form.study.best
    form.test.click()
    return on_show(form)


def on_show(form):
    assert "Test 1." in form.verdicts.value
    return form.report.value, form.status.value, form.verdicts.value, frame(form.lab)["readouts"]


def test_the_form_keeps_an_upload_in_the_kernel_and_its_choices_in_the_notebook(host, show):
    form = show()
    upload(form, FILE)
    left = choose(form)
    assert on_show(show()) == left

    for _ in range(2):  # a day with only the sample loses nothing
        form = show(next_day=True)
        act(form.lab, "slide", name="C", setting=0)
        assert form.picker.is_sample and "Upload mine.csv" in form.notice.value
    assert ROWS[7] not in str(host.metadata)
    upload(form, FILE)
    assert on_show(form) == left


def test_the_form_reads_its_file_again_and_another_file_starts_afresh(show, tmp_path):
    path, other = tmp_path / "mine.csv", tmp_path / "other.csv"
    path.write_text(FILE)
    other.write_text(FILE)
    left = choose(show(path))
    form = show(path, next_day=True)
    assert (on_show(form), "as you left it" in form.notice.value) == (left, True)

    path.write_text(FILE.replace("\n3;", "\n4;"))
    form = show(path, next_day=True)
    assert (form.study.names, form.verdicts.value.count("Test")) == (["w", "v"], 0)
    assert form.lab.state["C"] == form.study.best

    form = show(other, next_day=True)
    assert form.standardise.value and "another file" in form.notice.value
