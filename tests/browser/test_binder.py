"""What binder/ adds to Jupyter. `make binder` runs these in a rebuild of Binder's environment."""

from playwright.sync_api import expect

from tests.browser.driver import Jupyter, Window, stop
from tests.browser.labs import drag, point, readout, settle

expect.set_options(timeout=60_000)
CELLS = ["import svmviz\nsvmviz.explore(*svmviz.datasets.blobs(12, gap=3))", "answer = ..."]
FIRST = "00_start_here.ipynb"
ANSWER = "print(6 * 7)"
KERNEL = "panel.sessionContext.session?.kernel"
# The server misses a new kernel's first "busy" now and then. This has the same effect every time.
BUSY_UNNOTICED = """import time
kernel = get_ipython().kernel
kernel.session.send(kernel.iopub_socket, "status", {"execution_state": "idle"}, kernel.get_parent())
print(1, flush=True)
time.sleep(600)"""


def type_answer(notebook):
    notebook.cell(1).locator(".cm-content").fill(ANSWER)


def assert_answers_a_drag(lab):
    before = readout(lab, "w").inner_text()
    drag(point(lab, 0), (120, 90))
    expect(readout(lab, "w")).not_to_have_text(before)


def test_a_lab_answers_in_notebook_7(jupyter):
    with jupyter.new(CELLS, notebook_7=True) as notebook:
        notebook.run_all()
        assert_answers_a_drag(notebook.lab())
        notebook.restart_kernel()
        notebook.run_all()
        expect(notebook.page.get_by_text("This lab is as you left it.")).to_be_visible()
        assert notebook.problems() == []


def test_short_of_memory_an_unused_kernel_ends_and_run_all_cells_brings_it_back(browser):
    with Jupyter(browser, MEM_LIMIT="1") as jupyter, jupyter.new(CELLS) as notebook:
        notebook.run_all()
        type_answer(notebook)
        notebook.lab()
        # Two more kernels: one that is busy from now on, and one that is used last.
        notebook.page.evaluate(
            """async code => {
                const start = () => jupyterapp.serviceManager.kernels.startNew();
                window.busy = await start();
                await busy.info;
                await new Promise(resolve => {
                    busy.requestExecute({ code }).onIOPub = m => m.content.text && resolve();
                });
                await start();
            }""",
            BUSY_UNNOTICED,
        )
        notebook.wait(f"!{KERNEL}")
        notebook.page.get_by_role("menuitem", name="Run", exact=True).click()
        notebook.page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
        notebook.wait("panel.model.cells.get(1).outputs.toJSON()[0]?.text.includes('42')")
        assert_answers_a_drag(notebook.lab())
        running = notebook.context.request.get(f"{jupyter.url}/api/kernels?token={jupyter.token}")
        assert notebook.page.evaluate("busy.id") in [kernel["id"] for kernel in running.json()]
        assert notebook.problems() == []
        assert jupyter.complaints() == [], jupyter.log()


def test_work_is_downloaded_after_the_server_has_gone_and_uploaded_to_the_next(
    browser, jupyter, tmp_path
):
    with Jupyter(browser) as first:
        notebook = first.new(CELLS)
        notebook.run(0)
        type_answer(notebook)
        lab = notebook.lab()
        assert_answers_a_drag(lab)
        settle(lab)
        w = readout(lab, "w").inner_text()
        stop(first.process, timeout=10)
        page = notebook.page
        expect(page.locator(".jp-toast-message")).to_contain_text("then start Binder again.")
        page.add_locator_handler(
            page.locator(".jp-Dialog"), lambda: page.keyboard.press("Escape"), no_wait_after=True
        )
        with page.expect_download() as download:
            page.get_by_title("Download visible").click()
        download.value.save_as(tmp_path / FIRST)
        notebook.context.close()

    with Window(browser) as window:
        page = window.page
        page.goto(f"{jupyter.url}/lab?token={jupyter.token}")  # a link that names no notebook
        expect(page.locator(".jp-NotebookPanel h1").first).to_contain_text("Start here")
        expect(page.locator(".jp-toast-message")).to_contain_text("Download above the notebook.")
        window.wait("jupyterapp.shell.currentWidget.sessionContext.isReady")
        page.get_by_role("tab", name=FIRST).locator(".lm-TabBar-tabCloseIcon").click()
        page.add_locator_handler(page.get_by_role("button", name="Discard"), lambda b: b.click())
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").click()
        chooser.value.set_files(tmp_path / FIRST)
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and FIRST in reply.url
        ):
            page.get_by_role("button", name="Overwrite").click()
        page.locator(".jp-DirListing-item", has_text=FIRST).dblclick()
        expect(page.locator(".jp-NotebookPanel")).to_contain_text(ANSWER)
        window.wait("jupyterapp.shell.currentWidget.sessionContext.isReady")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
        expect(page.get_by_text("This lab is as you left it.")).to_be_visible()
        expect(readout(page, "w")).to_have_text(w)
        # JupyterLab throws if a notebook is closed before all of its cells are drawn.
        assert [text for text in window.problems() if "/jlab_core." not in text] == []
