"""Work in a lab outlives wrong keys, kernels and servers, and reaches no slide or figure."""

import shutil
import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.driver import SVMVIZ, Jupyter, Slides, write_notebook
from tests.browser.labs import barriers, drag, layout_faults, point, press, readout, settle
from tools.refresh import refresh

expect.set_options(timeout=60_000)
LAB = "import svmviz\nlab = svmviz.explore(*svmviz.datasets.blobs(12, gap=3))\nlab"
BELOW = "print(lab.state['X'].round(2).tolist(), lab.state['hard'])"
AS_LEFT = "This lab is as you left it."


def work(lab):
    """Returns w afterwards."""
    before = readout(lab, "w").inner_text()
    drag(point(lab, 0), (120, 60))
    press(lab, "relabel")
    settle(lab)
    expect(readout(lab, "w")).not_to_have_text(before)
    return readout(lab, "w").inner_text()


def printed(notebook, index=1):
    return notebook.page.evaluate("i => panel.model.cells.get(i).outputs.toJSON()[0].text", index)


def assert_as_left(notebook, w):
    lab = notebook.lab()
    expect(lab.get_by_text(AS_LEFT)).to_be_visible()
    expect(readout(lab, "w")).to_have_text(w)
    return lab


@pytest.mark.binder
def test_wrong_keys_a_restart_and_a_new_server(browser, jupyter):
    with jupyter.new([LAB, BELOW]) as notebook:
        page, keys = notebook.page, notebook.page.keyboard
        notebook.run(0)
        notebook.run(1)
        untouched, opening = printed(notebook), readout(notebook.lab(), "w").inner_text()
        notebook.save()
        w = work(notebook.lab())
        assert page.evaluate("panel.model.dirty"), "Closing the tab would not ask to save."

        keys.press("Shift+Enter")
        expect(page.get_by_text(AS_LEFT)).to_be_visible()
        lab = assert_as_left(notebook, w)
        assert layout_faults(lab) + barriers(lab) == []
        place = point(lab, 5).bounding_box()
        press(lab, "reset")
        expect(readout(lab, "w")).to_have_text(opening)
        expect(lab.get_by_text(AS_LEFT)).to_be_hidden()
        assert point(lab, 5).bounding_box() == pytest.approx(place, abs=1)
        press(lab, "undo")
        expect(readout(lab, "w")).to_have_text(w)
        notebook.run(1)
        left = printed(notebook)
        assert left != untouched

        # To Markdown and back; deleted and brought back; then cleared.
        notebook.cell(0).locator(".jp-InputPrompt").click()
        for key in "myddz":
            keys.press(key)
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.restart_kernel()
        notebook.run_all()
        assert printed(notebook) == left
        assert_as_left(notebook, w)
        notebook.save()
        assert notebook.problems() == []

    with Jupyter(browser) as tomorrow:
        shutil.copy(notebook.path, tomorrow.root / "renamed.ipynb")
        with tomorrow.open("renamed.ipynb") as notebook:
            notebook.run_all()
            assert printed(notebook) == left
            assert_as_left(notebook, w)
            assert notebook.problems() == []


def test_discarding_a_reset_brings_the_saved_work_back(jupyter, window):
    notebook = window.turn_to(jupyter.write([LAB]))
    notebook.run_all()
    w = work(notebook.lab())
    notebook.save()
    press(notebook.lab(), "reset")
    settle(notebook.lab())
    notebook.page.get_by_role("tab", name=notebook.path.name).locator(
        ".lm-TabBar-tabCloseIcon"
    ).click()
    notebook.page.get_by_role("button", name="Discard").click()
    notebook.wait("panel.isDisposed")
    notebook.command("docmanager:open", path=jupyter.folder + notebook.path.name)
    notebook._attach()
    assert_as_left(notebook, w)
    notebook.restart_kernel()
    notebook.run_all()
    assert_as_left(notebook, w)


def test_a_pasted_cell_takes_over_from_a_deleted_one(jupyter, window):
    notebook = window.turn_to(jupyter.write([LAB]))
    notebook.run_all()
    notebook.lab()
    notebook.command("notebook:duplicate-below")
    notebook.page.evaluate("panel.model.sharedModel.deleteCell(0)")
    w = work(notebook.lab())
    notebook.run_all()
    assert_as_left(notebook, w)


def test_slides_figures_and_make_notebooks_get_the_opening_state(
    browser, jupyter, window, tmp_path
):
    cell = nbformat.v4.new_code_cell(LAB, metadata={"slideshow": {"slide_type": "slide"}})
    notebook = window.turn_to(jupyter.write([cell]))
    notebook.run_all()
    opening = readout(notebook.lab(), "w").inner_text()
    w = work(notebook.lab())
    notebook.run_all()
    notebook.save()
    worked = shutil.copy(notebook.path, tmp_path / "worked.ipynb")
    saved = nbformat.read(worked, 4).cells[0]
    assert "svmviz_lab_1" in saved.metadata and w in saved.outputs[0].data["text/plain"]

    with Slides(browser, worked) as slides:
        expect(readout(slides.show(1), "w")).to_have_text(opening)

    def figure(path):
        folder = tmp_path / path.stem
        subprocess.run([*SVMVIZ, "figures", folder, path, "--format=png"], check=True)
        (file,) = folder.rglob("*.png")
        return file.read_bytes()

    assert figure(worked) == figure(write_notebook(tmp_path / "fresh.ipynb", [cell]))

    refresh(worked)
    stored = nbformat.read(worked, 4).cells[0]
    assert "svmviz_lab_1" not in stored.metadata and opening in stored.outputs[0].data["text/plain"]


@pytest.mark.binder
def test_the_form_of_09_keeps_an_upload_and_asks_for_it_after_a_restart(jupyter, window, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("u,v,w,kind\n" + "".join(f"{k},{k % 4},{k % 3},{k < 4}\n" for k in range(8)))
    notebook = window.turn_to(
        jupyter.write(["from svmlessons.your_own_data.form import *\nForm()"])
    )
    form = notebook.page.locator(".svmviz-form")

    def upload():
        with notebook.page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(file)
        expect(form).to_contain_text("File: mine.csv")

    notebook.run_all()
    upload()
    form.get_by_label("standardise").uncheck()
    expect(form.locator("svg")).to_contain_text("Raw")
    notebook.run_all()
    expect(form).to_contain_text("This form is as you left it.")
    expect(form).to_contain_text("File: mine.csv")
    expect(form.locator("svg")).to_contain_text("Raw")
    notebook.restart_kernel()
    notebook.run_all()
    expect(form).to_contain_text("Upload mine.csv to get your choices back.")
    upload()
    expect(form.locator("svg")).to_contain_text("Raw")
    assert notebook.problems() == []
