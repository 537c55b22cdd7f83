"""Notebook 00, followed to the letter with mouse and keyboard, as by a new student."""

import re

import nbformat
from playwright.sync_api import expect

from tests.browser.labs import centre, drag, point, press, readout, settle
from tests.lessons.test_start_here import HIGHEST

expect.set_options(timeout=60_000)
NAME = "00_start_here.ipynb"


def index_of(notebook, words):
    sources = notebook.page.evaluate("[...panel.model.cells].map(c => c.sharedModel.getSource())")
    return next(i for i, source in enumerate(sources) if words in source)


def run_by_hand(notebook, index, *replacements):
    """Click a cell, replace some of its text, and press Shift + Enter. Returns its output."""
    cell, keys = notebook.cell(index), notebook.page.keyboard
    cell.locator(".cm-content").click()
    if replacements:
        text = notebook.page.evaluate("panel.content.activeCell.model.sharedModel.getSource()")
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        keys.press("Control+a")
        keys.insert_text(text)
    notebook.page.evaluate("i => { panel.model.cells.get(i).executionCount = null; }", index)
    keys.press("Shift+Enter")
    notebook.wait("i => panel.model.cells.get(i).executionCount", index)
    return notebook.cell(index).locator(".jp-OutputArea")


def assert_verdict(output, verdict):
    """The student can read this verdict, and no other. A cell off the screen has no inner text."""
    expect(output).to_contain_text(verdict)
    text = output.page.wait_for_function(
        """output => {
            const index = Number(output.closest(".jp-Cell").dataset.cell);
            if (!output.innerText) panel.content.scrollToItem(index, "center").catch(() => {});
            return output.innerText;
        }""",
        arg=output.element_handle(),
        polling=200,
    ).json_value()
    assert re.findall(r"Right\.|Not yet\.|Not attempted\.", text) == [verdict]


def test_the_first_five_minutes_and_the_next_day(jupyter):
    with jupyter.open(NAME) as notebook:
        page, first = notebook.page, index_of(notebook, "labs.penguins()")
        assert notebook.lab_cells() == []

        # "Click the grey cell below and press Shift + Enter once."
        notebook.cell(first).locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        lab = page.locator(".svmviz")
        expect(lab.get_by_role("button", name="Show me")).to_be_visible(timeout=180_000)
        expect(lab).to_be_in_viewport(ratio=0.98)
        expect(page.locator("p", has_text="does not move the line until")).to_be_hidden()

        # "Drag a blue circle down. Then press Show me, and Next... Reset puts every penguin back."
        lab = notebook.lab()
        drag(point(lab, HIGHEST[0]), (0, 20))
        settle(lab)
        expect(readout(lab, "rings")).to_have_text("2")
        drag(point(lab, HIGHEST[0]), (60, 200))
        expect(readout(lab, "rings")).not_to_have_text("2")
        for button, said in (("Show me", "separates"), ("Next", "not move"), ("Next", "moves too")):
            lab.get_by_role("button", name=button).click()
            expect(lab.get_by_role("status")).to_contain_text(said)
        press(lab, "reset")
        expect(readout(lab, "rings")).to_have_text("2")
        notebook.cell(first + 1).locator("summary").click()
        expect(page.locator("p", has_text="does not move the line until")).to_be_visible()

        # The keys of "The tools of a lab" reach the point, and leave the notebook alone.
        cells = "[...panel.model.cells].map(cell => cell.type)"
        before, lab = page.evaluate(cells), notebook.lab()
        page.mouse.click(*centre(point(lab, HIGHEST[0])))
        for key in ("r", "a", "Delete", "ArrowUp"):
            page.keyboard.press(key)
        settle(lab)
        assert lab.evaluate("lab => lab.link.latest.handles[0].values")[HIGHEST[0]][1] > 21.5
        assert page.evaluate(cells) == before

        # Exercise 1: wrong, then the hint, then right.
        press(lab, "reset")
        check, among_gentoos = index_of(notebook, "three_errors.check"), 200
        for row, verdict, changes in zip(
            HIGHEST, ("Not yet.", "Right."), ([], [("# exercises", "exercises")]), strict=False
        ):
            lab = notebook.lab()
            settle(lab)
            drag(point(lab, row), centre(point(lab, among_gentoos)) - centre(point(lab, row)))
            settle(lab)
            output = run_by_hand(notebook, check, *changes)
            assert_verdict(output, verdict)
        expect(output).to_contain_text("Hint 1 of 2")

        # The wrong key runs the lab's own cell. Then the student watches the tour once more.
        page.mouse.click(*centre(point(notebook.lab(), HIGHEST[0])))
        page.keyboard.press("Shift+Enter")
        expect(page.get_by_text("This lab is as you left it.")).to_be_visible()
        lab = notebook.lab()
        expect(readout(lab, "errors")).to_have_text("3")
        lab.get_by_role("button", name="Show me").click()
        expect(lab.get_by_role("status")).to_contain_text("separates")

        # Exercise 2: untouched, the wrong answer that the text suggests, a hint, the right one.
        norm = index_of(notebook, "norm.check")
        assert_verdict(run_by_hand(notebook, norm), "Not attempted.")
        assert_verdict(run_by_hand(notebook, norm, ("...", "25")), "Not yet.")
        output = run_by_hand(notebook, norm, ("# exercises", "exercises"))
        assert_verdict(output, "Not yet.")
        expect(output).to_contain_text("Pythagoras")
        assert_verdict(run_by_hand(notebook, norm, ("25", "5")), "Right.")
        output = run_by_hand(notebook, norm, (".hint()", ".solution()"))
        assert_verdict(output, "Right.")
        expect(output).to_contain_text("Solution")
        notebook.save()
        assert notebook.problems() == []

    assert "answer = 5" in nbformat.read(notebook.path, 4).cells[norm].source
    with jupyter.open(NAME) as notebook:
        notebook.run_all()
        for words in ("three_errors.check", "norm.check"):
            output = notebook.cell(index_of(notebook, words)).locator(".jp-OutputArea")
            assert_verdict(output, "Right.")
        expect(notebook.cell(index_of(notebook, "You are ready"))).to_contain_text("all work.")
        assert notebook.problems() == []
