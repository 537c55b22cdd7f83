"""The worked-in copies of the released courses, after `svmviz lab` has opened them."""

import json
import re
from pathlib import Path
from symtable import symtable
from urllib.request import urlopen

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from svmviz_course import course
from tests.browser.driver import COURSE

NOTEBOOKS = [
    "00_start_here",
    "01_which_line",
    "02_distance_and_margin",
    "03_hard_margin",
    "04_slack",
    "05_loss_plus_penalty",
    "06_what_c_does",
    "07_the_dual",
    "08_three_kinds_of_point",
    "09_your_own_data",
    "10_where_next",
    "practice",
    "instructors/question_sheets",
]
ADDED_IN_V2 = [
    "11_kernels",
    "12_training",
    "13_handwritten_digits",
    "14_regression",
    "lectures/lecture-1-the-widest-margin",
    "lectures/lecture-2-slack-and-the-dual",
    "lectures/lecture-3-kernels",
]
# For each lab: what "Copy as Python" wrote with every keyword, and other values that it could hold.
COPIED = Path(__file__).with_name("copied_as_python.txt").read_text("utf-8").split("\n\n")


@pytest.fixture(scope="module")
def old_copy(copies):
    return copies / "v1"


@pytest.fixture(scope="module")
def opened(copies, serve):
    """Notebook 00 of v1, as the server hands it to the browser."""
    cells = [nbformat.v4.new_code_cell(code) for code in COPIED]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), copies / "v1/pasted.ipynb")
    for name in ("v2", "thinned"):
        course.copy(copies / name)
    with (
        serve("lab", "v1", cwd=copies) as address,
        urlopen(address("api/contents/00_start_here.ipynb")) as reply,
    ):
        return json.load(reply)["content"]


@pytest.fixture(scope="module")
def run(old_copy, opened):
    """Runs code in one kernel in the copy, and returns the kinds of output that it showed."""
    manager, client = start_new_kernel(kernel_name="python3", cwd=old_copy, startup_timeout=180)

    def run(code):
        shown = []
        reply = client.execute_interactive(
            code, output_hook=lambda message: shown.append(message["content"]), timeout=600
        )
        for content in [reply["content"], *shown]:
            assert "traceback" not in content, "\n".join([code, *content["traceback"]])
        return {kind for content in shown for kind in content.get("data", {})}

    run("import sys; sys.path.insert(0, '')")  # the copy comes first, whatever PYTHONPATH holds
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def pasted(old_copy, opened):
    return [cell.source for cell in code_cells(old_copy / "pasted.ipynb")]


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def run_cells(run, folder, cells):
    run(f"%reset -f\nimport os; os.chdir({str(folder)!r})")
    for cell in cells:
        shown = run(cell.source)
        if "figure" in cell.metadata:
            assert "image/png" in shown, cell.source
        checks = re.findall(r"^(\S+)\.check\((.*)\)$", cell.source, re.M)
        assert len(checks) == len(re.findall(r"^[^#\n]*\.check\(", cell.source, re.M))
        for exercise, answer in checks:
            assert shown, cell.source
            run(f"assert bool({exercise}.check({answer})) == {'# my answer' in cell.source}")
            run(f"{exercise}.hint(); {exercise}.solution();")


def not_among(todays, cells):
    """The cells that nbval does not run in today's course, and those whose names they use."""
    kept, needed = [], set()
    for cell in reversed(cells):
        symbols = symtable(cell.source, "cell", "exec").get_symbols()
        defined = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
        if cell.source not in todays or defined & needed:
            kept.insert(0, cell)
            needed = (needed | set(re.findall(r"\w+", cell.source))) - defined
    return kept


def test_the_browser_gets_the_answers_and_the_outputs_of_the_labs(opened):
    assert "answer = 5  # my answer" in str(opened)
    outputs = [output for cell in opened["cells"] for output in cell.get("outputs", [])]
    labs = [output for output in outputs if "svmviz" in output.get("metadata", {})]
    assert ["image/png" in lab["data"] for lab in labs] == [False, True]  # as they were stored


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_of_v1_runs_and_its_right_answers_are_right(copies, run, name):
    path = copies / f"v1/{name}.ipynb"
    assert path.read_bytes() == (copies / f"thinned/{name}.ipynb").read_bytes()
    todays = code_cells(COURSE / f"{name}.ipynb")
    drawn = {cell.source for cell in todays if "figure" in cell.metadata}  # and slow to run twice
    run_cells(run, path.parent, not_among(drawn, code_cells(path)))


@pytest.mark.parametrize("name", NOTEBOOKS + ADDED_IN_V2)
def test_a_notebook_of_v2_runs_and_its_right_answers_are_right(copies, run, name):
    path = copies / f"v2/{name}.ipynb"
    todays = {cell.source for cell in code_cells(COURSE / f"{name}.ipynb")}
    run_cells(run, path.parent, not_among(todays, code_cells(path)))


@pytest.mark.parametrize("copy", ["v1", "thinned"])
def test_the_owners_modules_can_be_imported(copies, run, copy):
    run(f"""
import os, sys
os.chdir({str(copies / copy)!r})
sys.path[:] = [entry for entry in sys.path if not entry.startswith({str(copies)!r})]
for name in [name for name in sys.modules if name.split(".")[0] == "lessons"]:
    del sys.modules[name]
from lessons import mine
from lessons.slack.extra import PRICE
assert (round(mine.margin(), 6), PRICE) == (2, 7) and {copy!r} in mine.__file__
""")


@pytest.mark.parametrize("k", range(len(COPIED)), ids=lambda k: ".".join(COPIED[k].split()[1:4:2]))
def test_a_lab_that_was_copied_as_python_comes_back(old_copy, run, pasted, k):
    code = pasted[k]
    run(f"import os, numpy as np; os.chdir({str(old_copy)!r})\n{code}")
    run("""
assert lab.figure().axes
for keyword, values in others.items():
    for value in values:
        np.testing.assert_equal(lab.update(**{keyword: value}).state[keyword], value)
lab.close()
""")


def test_what_the_notebooks_suggest_in_their_text_works(old_copy, run, tmp_path):
    (tmp_path / "mine.csv").write_text(
        "a,b,label\n" + "".join(f"{k % 7 + 9 * (k % 2)},{k % 5},{k % 2}\n" for k in range(40))
    )
    run("from svmlessons.your_own_data.form import Form")
    assert "image/png" in run(f"Form({str(tmp_path / 'mine.csv')!r})")
    run(f"""
from svmlessons.questions import Sheets
sheets = Sheets(seed="mine", kinds=["distance", "slack"], notation="theta", course="A", title="B")
sheets.write({str(tmp_path / "sheets")!r}, variants=1, formats=["markdown", "latex"])
""")
    assert {".md", ".tex"} <= {path.suffix for path in (tmp_path / "sheets").rglob("*")}
