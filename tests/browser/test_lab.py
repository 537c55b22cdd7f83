"""The general lab in real JupyterLab, under mouse, touch and keyboard."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import svmviz
from svmviz.notation import number
from tests.browser.labs import (
    centre,
    drag,
    drawn_line,
    layout_faults,
    point,
    press,
    readout,
    settle,
    slider,
    type_sizes,
    type_value,
)

expect.set_options(timeout=30_000)
CELLS = [
    "import json, svmviz\nX, y = svmviz.datasets.blobs(12, gap=3)",
    "lab = svmviz.explore(X, y)\nlab",
    "X = y = None",
]


@pytest.fixture(scope="module")
def notebook(jupyter):
    with jupyter.new(CELLS, has_touch=True) as notebook:
        yield notebook


@pytest.fixture
def lab(notebook):
    """In its opening state: neither the cell nor the kernel remembers the test before."""
    notebook.python("import svmviz_labs.memory.cell; svmviz_labs.memory.cell._recent.clear()")
    notebook.page.evaluate("panel.model.cells.get(1).deleteMetadata('svmviz_lab_1')")
    notebook.run_all()
    yield notebook.lab()
    assert notebook.problems() == []


def state(notebook):
    code = "print(json.dumps([lab.state[k].tolist() for k in 'Xy'] + [lab.state['C']]))"
    X, y, C = json.loads(notebook.python(code))
    return np.array(X), np.array(y), C


def assert_true_picture(notebook, lab):
    """Wait until the page has caught up, then check the drawn lines against the solver."""
    settle(lab)
    X, y, C = state(notebook)
    fit = svmviz.soft_margin(X, y, C)
    expect(readout(lab, "objective")).to_have_text(number(fit.objective))
    expect(readout(lab, "w")).to_have_text(number(fit.w))
    assert fit.line.distance(drawn_line(lab, "boundary", X)) == pytest.approx([0, 0], abs=0.03)
    margin = fit.line.distance(drawn_line(lab, "margin", X))
    assert margin == pytest.approx([-fit.margin] * 2, abs=0.03)
    return X, y, C


def hold_widget_messages(page):
    """Keep them from the kernel until the page's `release()`, which returns how many it held."""
    page.evaluate("""() => {
        const send = WebSocket.prototype.send, held = [];
        WebSocket.prototype.send = function (message) {
            const text = typeof message === "string" ? message : new TextDecoder().decode(message);
            if (text.includes('"comm_msg"')) held.push([this, message]);
            else send.call(this, message);
        };
        window.release = (backwards) => {
            WebSocket.prototype.send = send;
            if (backwards) held.reverse();
            for (const [socket, message] of held) socket.send(message);
            return held.length;
        };
    }""")


@pytest.mark.binder
def test_the_drawn_line_is_the_solvers_after_a_drag_and_a_slide(notebook, lab):
    before, height = state(notebook)[0], lab.bounding_box()["height"]
    target = centre(point(lab, 0)) + np.array([90, -30])
    drag(point(lab, 0), (90, -30), steps=60)
    X, _, _ = assert_true_picture(notebook, lab)
    assert X[0, 0] > before[0, 0] + 1
    assert np.array_equal(X[1:], before[1:])
    assert centre(point(lab, 0)) == pytest.approx(target, abs=2)
    drag(slider(lab), (-150, 0), steps=40)
    assert assert_true_picture(notebook, lab)[2] < 0.2
    assert lab.bounding_box()["height"] == height
    assert lab.locator("svg").count() == 1
    assert notebook.page.get_by_text("Jupyter news").count() == 0
    assert layout_faults(lab) == []


def test_a_typed_value_then_undo_and_reset(notebook, lab):
    opening = readout(lab, "objective").inner_text()
    type_value(lab, "C", "5000")
    expect(lab.locator(".svmviz-sentence")).to_contain_text("from 0.001 to 1000")
    expect(lab.locator(".widget-readout")).to_have_text("1.00")
    type_value(lab, "C", "0,037")
    assert assert_true_picture(notebook, lab)[2] == 0.037
    drag(point(lab, 0), (60, 0))
    press(lab, "undo")
    X, _, C = assert_true_picture(notebook, lab)
    assert (X.tolist(), C) == (svmviz.datasets.blobs(12)[0].tolist(), 0.037)
    press(lab, "reset")
    expect(readout(lab, "objective")).to_have_text(opening)


def test_the_picture_follows_a_slider_that_is_still_held(notebook, lab):
    opening, mouse = readout(lab, "objective").inner_text(), notebook.page.mouse
    mouse.move(*centre(slider(lab)))
    mouse.down()
    mouse.move(*(centre(slider(lab)) + np.array([100, 0])), steps=5)
    expect(readout(lab, "objective")).not_to_have_text(opening)
    mouse.up()


def test_a_value_between_stops_is_kept(notebook, lab):
    notebook.python("lab.update(C=8)")
    expect(lab.locator(".widget-readout")).to_have_text("8.00")
    assert assert_true_picture(notebook, lab)[2] == 8


def test_the_keyboard_alone_edits_points_and_jupyterlab_ignores_the_keys(notebook, lab):
    before, keys = state(notebook)[0], notebook.page.keyboard
    lab.locator("[data-action=fullscreen]").focus()
    for key in ["Tab", "n", "ArrowRight", "ArrowRight", "ArrowDown", "r", "d", "d", "a"]:
        keys.press(key)
    expect(point(lab, 12)).to_be_focused()
    assert point(lab, 12).evaluate("node => getComputedStyle(node).outlineStyle") == "solid"
    X, y, _ = assert_true_picture(notebook, lab)
    assert X[1] - before[1] == pytest.approx([0.2, -0.1])
    assert (y[1], y[12]) == (1, 1)
    keys.press("Delete")
    expect(lab.locator("[data-point]")).to_have_count(12)
    expect(lab.locator(".svmviz-selected")).to_have_count(0)
    for key in ["Delete", "r", "ArrowLeft"]:  # no point has the keys now, and nor has JupyterLab
        keys.press(key)
        expect(lab).to_contain_text("First select a point")
    for key in "dd":
        keys.press(key)
    assert np.array_equal(assert_true_picture(notebook, lab)[1], y[:12])

    keys.press("a")
    expect(point(lab, 12)).to_be_focused()
    notebook.page.evaluate("""() => {
        window.commands = [];
        jupyterapp.commands.commandExecuted.connect((_, { id }) => commands.push(id));
    }""")
    for key in ("Control+Shift+z", "Control+y"):
        settle(lab)
        keys.press(key)
        expect(lab).to_contain_text("nothing to redo")
    for key, count in (("Control+z", 12), ("Control+Shift+z", 13)):
        keys.press(key)
        expect(lab.locator("[data-point]")).to_have_count(count)
    keys.press("Control+z")
    expect(lab.locator("[data-point]")).to_have_count(12)
    lab.locator(".svmviz-control-C .widget-readout").press("Control+z")  # the text box's own
    assert np.array_equal(assert_true_picture(notebook, lab)[1], y[:12])
    slider(lab).press("Meta+z")  # takes back the deletion
    expect(lab.locator("[data-point]")).to_have_count(13)
    assert [name for name in notebook.page.evaluate("commands") if "do" in name] == []
    assert notebook.page.evaluate("panel.content.widgets.length") == len(CELLS)


def test_mouse_edits(notebook, lab):
    mouse = notebook.page.mouse
    mouse.dblclick(*centre(point(lab, 0)))
    expect(point(lab, 0)).to_have_attribute("aria-label", re.compile("class 1$"))
    place = centre(lab.locator("svg")) + np.array([-280, -110])
    mouse.dblclick(*place)
    expect(lab.locator("[data-point]")).to_have_count(13)
    assert centre(point(lab, 12)) == pytest.approx(place, abs=2)
    press(lab, "delete")
    expect(lab.locator("[data-point]")).to_have_count(12)


@pytest.mark.parametrize("actions", [["delete"], ["reset"], ["add", "undo"], ["add", "reset"]])
def test_the_selection_never_passes_to_a_point_that_was_not_chosen(notebook, lab, actions):
    notebook.page.mouse.click(*centre(point(lab, 3)))
    for action in actions:
        expect(lab.locator(".svmviz-selected")).to_have_count(1)
        press(lab, action)
        if action == "add":
            expect(lab.locator(".svmviz-selected")).to_have_attribute("data-point", "12")
    expect(lab.locator(".svmviz-selected")).to_have_count(0)
    expect(lab.locator("[data-action=delete]")).to_be_disabled()


def cell_types(notebook):
    return notebook.page.evaluate("[...panel.model.cells].map(cell => cell.type)")


def test_a_highlighted_point_has_the_keys(notebook, lab):
    page, blank = notebook.page, centre(lab.locator("svg")) + np.array([-280, -110])
    page.mouse.click(*centre(point(lab, 11)))
    page.mouse.dblclick(*blank)
    page.keyboard.press("r")  # perhaps before the new point has arrived
    expect(point(lab, 12)).to_have_attribute("aria-label", re.compile("class -1$"))
    for elsewhere in (lab.locator("svg"), lab.locator(".svmviz-notes"), slider(lab)):
        count = lab.locator("[data-point]").count()
        page.mouse.click(*centre(point(lab, 3)))
        elsewhere.click(position={"x": 5, "y": 5})
        page.keyboard.press("a")
        expect(lab.locator("[data-point]")).to_have_count(count + 1)
    notebook.page.locator(".jp-InputPrompt").nth(2).click()
    expect(lab.locator(".svmviz-selected")).to_have_count(0)
    assert cell_types(notebook) == ["code"] * len(CELLS)


def test_after_a_click_outside_the_lab_the_keys_are_jupyters_again(notebook, lab):
    notebook.page.mouse.click(*centre(point(lab, 3)))
    notebook.cell(1).locator(".jp-InputPrompt").click()
    notebook.page.keyboard.press("a")
    notebook.wait("count => panel.model.cells.length === count", len(CELLS) + 1)
    notebook.command("notebook:delete-cell")
    assert len(state(notebook)[0]) == 12


def test_the_tip_is_outside_the_picture_and_goes_with_the_pointer(notebook, lab):
    tip, picture = lab.locator(".svmviz-tip"), lab.locator("svg").bounding_box()
    drag(point(lab, 0), (20, 0))
    expect(tip).to_contain_text("point 0 at")
    assert tip.bounding_box()["y"] >= picture["y"] + picture["height"] - 1
    notebook.page.mouse.move(5, 5)
    expect(tip).to_have_text("")


def test_messages_that_overtake_each_other_leave_a_point_where_it_was_dropped(notebook, lab):
    target = centre(point(lab, 0)) + np.array([90, -30])
    hold_widget_messages(notebook.page)
    drag(point(lab, 0), (90, -30))
    press(lab, "add")
    press(lab, "add")
    assert notebook.page.evaluate("release(true)") >= 3
    X, _, _ = assert_true_picture(notebook, lab)
    assert len(X) == 14
    assert centre(point(lab, 0)) == pytest.approx(target, abs=2)


@pytest.mark.parametrize("handle", [lambda lab: point(lab, 0), slider], ids=["point", "slider"])
def test_moves_do_not_wait_for_answers_and_no_click_is_lost(notebook, lab, handle):
    page, (X, _, _) = notebook.page, state(notebook)
    hold_widget_messages(page)
    start = centre(handle(lab))
    page.mouse.move(*start)
    page.mouse.down()
    for k in range(1, 26):
        page.mouse.move(*(start + np.array([8 * k, 0])))
        page.wait_for_function(
            "({ link }) => !link.queued || link.unanswered.length >= 10", arg=lab.element_handle()
        )
    assert lab.evaluate("lab => lab.link.unanswered.length") == 10
    page.mouse.up()
    for _ in range(2):
        press(lab, "add")
    page.evaluate("release()")
    after, _, C = assert_true_picture(notebook, lab)
    assert len(after) == 14
    assert C > 10 or after[0, 0] > X[0, 0] + 2
    for _ in range(3):
        press(lab, "undo")
    after, _, C = assert_true_picture(notebook, lab)
    assert (after.tolist(), C) == (X.tolist(), 1)
    expect(lab.locator("[data-action=undo]")).to_have_attribute("aria-disabled", "true")


@pytest.mark.parametrize("size", [(820, 1180), (1024, 768)])
def test_on_a_tablet_with_the_sidebar_open_all_is_legible(notebook, lab, size):
    before = [lab.element_handle(), lab.evaluate("lab => lab.offsetWidth")]
    notebook.page.set_viewport_size({"width": size[0], "height": size[1]})
    try:
        notebook.wait("([lab, width]) => lab.offsetWidth < width", before)
        expect(lab).to_have_attribute("data-narrow", str(size[0] < 1000).lower())
        notebook.page.wait_for_function(
            "notes => notes.scrollHeight <= notes.clientHeight + 2",
            arg=lab.locator(".svmviz-notes").element_handle(),
        )
        assert layout_faults(lab) == []
        assert min(type_sizes(lab)) >= 10
    finally:
        notebook.page.set_viewport_size({"width": 1280, "height": 720})


def test_a_handle_can_be_grabbed_anywhere_on_its_body(jupyter):
    code = """import svmviz
def view(ax, p):
    ax.set(xlim=(0, 10), ylim=(0, 10))
    ax.axvline(p[0], gid="hand-wall")
lab = svmviz.Lab(view, p=svmviz.Points([3, 9], body="hand-wall"))
lab"""
    with jupyter.new([code]) as notebook:
        notebook.run_all()
        lab = notebook.lab()
        drag(lab.locator("[data-role=hand-wall] path"), (150, 0))
        settle(lab)
        x, y = json.loads(notebook.python("print(lab.state['p'].tolist())"))
        assert (x > 4, y) == (True, 9)


def test_a_finger_drags_a_point(notebook, lab):
    before, (x, y) = state(notebook)[0], centre(point(lab, 0))
    touch = notebook.context.new_cdp_session(notebook.page)
    for kind, rise in [("touchStart", 0), ("touchMove", 20), ("touchMove", 60), ("touchEnd", None)]:
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert assert_true_picture(notebook, lab)[0][0, 1] > before[0, 1] + 0.5


def test_the_table_follows_the_pointer(notebook, lab):
    press(lab, "table")
    expect(lab.locator("tr")).to_have_count(13)
    notebook.page.mouse.move(*centre(point(lab, 7)))
    expect(lab.locator(".svmviz-linked td").first).to_have_text("7")
    lab.locator("tr").nth(3).hover()
    expect(lab.locator(".svmviz-hovered")).to_have_attribute("data-point", "2")


def test_no_answer_is_a_sentence_and_the_next_move_recovers(lab):
    lab.get_by_label("Preset").select_option("XOR")
    expect(lab.locator("[data-point]")).to_have_count(4)
    lab.get_by_label("hard margin", exact=True).check()
    expect(lab.locator(".svmviz-sentence")).to_contain_text("No line separates")
    point(lab, 0).press("r")
    expect(lab.locator("[data-role=boundary]")).to_have_count(1)


@pytest.mark.binder
def test_a_prefetched_frame_never_outlives_its_state(notebook, lab):
    page = notebook.page
    X, y, _ = state(notebook)
    slider(lab).focus()
    page.wait_for_function("lab => lab.link.prefetched.size > 8", arg=lab.element_handle())
    lab.evaluate("""lab => {
        window.seen = [];
        const readouts = lab.querySelector(".svmviz-readouts");
        const note = () => seen.push(lab.querySelector("[data-readout=objective] b").textContent);
        new MutationObserver(note).observe(readouts, { characterData: true, subtree: true });
    }""")
    old = {number(svmviz.soft_margin(X, y, 10**k).objective) for k in (0.1, 0.2, 0.3)}
    # The kernel is kept from answering, so what shows can only have come from the store.
    hold_widget_messages(page)
    page.keyboard.press("ArrowRight")
    expect(readout(lab, "objective")).to_have_text(
        number(svmviz.soft_margin(X, y, 10**0.1).objective)
    )
    drag(point(lab, 0), (200, -80))
    page.evaluate("seen = []")
    for _ in range(2):
        slider(lab).press("ArrowRight")
    page.wait_for_timeout(300)
    assert page.evaluate("seen") == []
    page.evaluate("release()")
    assert_true_picture(notebook, lab)
    page.evaluate("seen = []")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowRight"):
        slider(lab).press(key)
    assert_true_picture(notebook, lab)
    assert page.evaluate("seen")
    assert not old & set(page.evaluate("seen"))


def test_the_lecturers_tools(notebook, lab):
    press(lab, "pin")
    press(lab, "hide")
    expect(lab.locator("[data-role=boundary]")).to_have_count(0)
    expect(lab.locator("[data-role=pinned]")).to_have_count(3)
    press(lab, "hide")
    with notebook.page.expect_download() as saving:
        press(lab, "save-pdf")
    assert saving.value.path().read_bytes().startswith(b"%PDF")
    press(lab, "copy")
    assert "lab = svmviz.explore(" in lab.locator("textarea").input_value()
    notebook.page.keyboard.press("Escape")
    expect(lab.locator("textarea")).to_have_count(0)


def test_full_screen_has_large_type(notebook, lab):
    press(lab, "fullscreen")
    notebook.wait("document.fullscreenElement")
    notebook.page.wait_for_timeout(300)
    sizes = type_sizes(lab)
    faults = layout_faults(lab)
    press(lab, "fullscreen")
    assert min(sizes) >= 20
    assert faults == []


def test_running_the_cell_again_leaves_no_widget_behind(notebook, lab):
    count = "import comm; print(len(comm.get_comm_manager().comms))"
    before = notebook.python(count)
    notebook.run_all()
    notebook.run_all()
    assert notebook.python(count) == before
    labs = "print(sum(isinstance(result, svmviz.Lab) for result in Out.values()))"
    assert notebook.python(labs) == "1"


def test_moves_that_arrive_after_the_cell_ran_again_are_dropped_quietly(notebook, lab):
    hold_widget_messages(notebook.page)
    drag(slider(lab), (100, 0))
    drag(point(lab, 0), (60, 0))
    notebook.run_all()
    assert notebook.page.evaluate("release()") >= 2
    X, _, C = assert_true_picture(notebook, notebook.lab())
    assert (X.tolist(), C) == (svmviz.datasets.blobs(12)[0].tolist(), 1)
    assert notebook.problems() == []


def test_a_lab_that_was_slow_to_load_still_answers(jupyter):
    with jupyter.new(CELLS) as notebook:
        notebook.page.evaluate("""() => {
            AbortSignal.timeout = () => ({ addEventListener: (_, giveUp) => giveUp() });
        }""")
        notebook.run_all()
        lab = notebook.lab()
        point(lab, 0).press("Delete")
        expect(lab.locator("[data-point]")).to_have_count(11)


@pytest.mark.binder
@pytest.mark.parametrize("how", ["restart_kernel", "shut_down_kernel"])
def test_a_lab_says_when_its_kernel_is_gone(jupyter, how):
    with jupyter.new(CELLS) as notebook:
        notebook.run_all()
        lab = notebook.lab()
        getattr(notebook, how)()
        expect(lab.get_by_role("alert")).to_contain_text("kernel is gone")
