"""What must hold for every lab of the course."""

import html
import importlib
import pkgutil
import re

import ipywidgets as widgets
import pytest

import svmlessons
import svmviz
from tests.labs.acting import act, edit, frame, picture, sent, texts

MAKERS = {
    f"{maker.__module__.split('.')[1]}.{maker.__name__}": maker
    for module in pkgutil.walk_packages(svmlessons.__path__, "svmlessons.")
    for maker in vars(importlib.import_module(module.name)).values()
    if getattr(maker, "is_course_lab", False)
}
every_lab = pytest.mark.parametrize("name", MAKERS)


@pytest.fixture
def lab(name):
    made = MAKERS[name]()
    yield made
    made.close()


def ends(control):
    if isinstance(control, widgets.FloatLogSlider):
        return [control.base**control.min, control.base**control.max]
    if control.has_trait("options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    return [control.min, control.max] if control.has_trait("max") else [True, False]


def words(shown):
    cells = [cell for row in [*shown["table"], *shown["readouts"]] for cell in row]
    return " | ".join([*map(html.unescape, texts(shown)), *cells, shown["description"]])


def assert_sound(lab, where, *, may_have_no_answer=False):
    shown, error = lab.lab_state.frame(), lab.lab_state.paint_result.error
    if error:
        # Only a sentence that a lab or the solver wrote, never one from inside a library.
        trace = error.__traceback__
        while trace.tb_next:
            trace = trace.tb_next
        home = trace.tb_frame.f_globals["__name__"].split(".")[0]
        assert isinstance(error, ValueError), (where, error)
        assert home in ("svmviz", "svmviz_tables", "svmlessons"), (where, error)
        assert may_have_no_answer, (where, error)
    assert not re.search(r"\bnan\b|\binf\b", words(shown)), where


@every_lab
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_control_goes_to_its_ends_on_every_preset(lab):
    """With no page, a picture is drawn only when it is looked at, and a refusal is raised."""
    lab_state = lab.lab_state
    starts = [{"do": "preset", "name": name} for name in lab_state.presets]
    if {} not in lab_state.presets.values():  # such a preset is the opening state
        starts.append({"do": "reset"})
    for start in starts:
        lab_state.do(start)
        assert_sound(lab, start)
        for keyword, control in lab.controls.named.items():
            opening = control.value
            for value in ends(control):
                if value != opening:
                    control.value = value
                    assert_sound(lab, (start, keyword, value), may_have_no_answer=True)
            control.value = opening
        for label in lab_state.buttons:
            lab_state.do({"do": "button", "name": label})
            assert_sound(lab, (start, label))


@every_lab
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_handles_go_to_the_corners_and_reset_brings_the_picture_back(lab):
    opening = frame(lab)
    for handles in opening["handles"]:
        which = {"name": handles["name"], "panel": handles["panel"]}
        for row in {*handles["rows"][:1], *handles["rows"][-1:]}:
            for corner in ([0, 0], [1, 0], [0, 1], [1, 1]):
                assert not edit(lab, "move", row, to=corner, gesture=1, **which)["refusal"]
                assert_sound(lab, (which, row, corner), may_have_no_answer=True)
        if handles["labels"]:
            for verb in ("relabel", "add", "delete"):
                assert not edit(lab, verb, handles["rows"][0], by=[2, 2], **which)["refusal"]
                assert_sound(lab, (which, verb), may_have_no_answer=True)
    assert picture(act(lab, "reset")) == picture(opening)


@every_lab
def test_copied_python_rebuilds_it(lab):
    for keyword, control in lab.controls.named.items():
        lab.update(**{keyword: ends(control)[0]})
    for label in list(lab.lab_state.buttons)[:1]:
        act(lab, "button", name=label)
    messages, space = sent(lab), {}
    act(lab, "copy")
    imports, expression = messages[0]["source"].split("\n\n")
    exec(imports, space)
    again = frame(eval(expression, space))
    assert [again[part] for part in ("readouts", "sentence")] == [
        frame(lab)[part] for part in ("readouts", "sentence")
    ]


@every_lab
def test_it_follows_the_theta_notation(name):
    svmviz.set_notation("theta")
    try:
        lab = MAKERS[name]()
        shown = [frame(lab), *(act(lab, "preset", name=preset) for preset in lab.lab_state.presets)]
        said = [sentence for _, sentence in lab.lab_state.tour_scenes]
    finally:
        svmviz.set_notation("w")
    labels = [*lab.lab_state.presets, *lab.lab_state.buttons, *said]
    for control in lab.controls.named.values():
        labels += [control.description, *getattr(control, "_options_labels", ())]
    assert (
        re.findall(r".{0,20}(?:\b[wb](?![a-z])|ξ)", " ".join([*map(words, shown), *labels])) == []
    )
