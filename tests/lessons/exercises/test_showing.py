"""What a cell shows, in a real kernel."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from IPython.display import Markdown
from nbclient import NotebookClient

from svmlessons.start_here.exercises import norm

SETUP = """
from svmlessons.kit.exercise import Exercise
from svmlessons.questions import practice
from svmlessons.start_here.exercises import norm
problem = practice("distance", seed=1)
def fresh(): return Exercise(str, hints=["A nudge."], solution="Worked.")
"""
CELLS = {
    "norm.check(5)": ["Right."],
    "norm.check(25)\nfresh().hint()": ["Not yet.", "Hint 1"],
    "fresh().hint()\nnorm.check(5)": ["Hint 1", "Right."],
    "fresh().solution()\nnorm.check(...)\nx = 1": ["**Solution", "Not attempted."],
    "norm.check(25)\nprint('between')\nnorm.check(5)": ["Not yet.", "between", "Right."],
    "norm.check(25), norm.check(5)": ["Not yet.", "Right."],
    "r = norm.check(5)": ["Right."],
    "r": ["Right."],
    "print(r)": ["Right."],
    "r = norm.check(25)\nr": ["Not yet."],
    "print(norm.check(5))": ["Right."],
    "é = 1; print(norm.check(\n25))": ["Not yet."],
    "display(norm.check(5))": ["Right."],
    "assert norm.check(5)": ["Right."],
    "assert norm.check(25)": ["Not yet.", "AssertionError"],
    "assert 'triangle' in str(norm.check(5))": ["Right."],
    "a = (3^2 + 4^2) / 2\nnorm.check(a)": ["Not yet.", "not a power"],
    "a = 3.5  # 7/2, or 3^2\nnorm.check(a)": ["Not yet."],
    "norm.check(5);": ["Right."],
    "problem.check({'score': 0.5})\nproblem.hint()\nproblem.solution()": [
        "Not yet.",
        "Hint 1",
        "**Solution",
    ],
}
MARKS = r"Right\.|Not yet\.|Not attempted\.|Hint 1|\*\*Solution|between|not a power|AssertionError"


@pytest.fixture(scope="module")
def shown():
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, [SETUP, *CELLS])])
    root = Path(__file__).parents[3]
    path = os.pathsep.join(map(str, (root, root / "notebooks")))
    NotebookClient(notebook, allow_errors=True).execute(env=os.environ | {"PYTHONPATH": path})
    return {cell.source: cell.outputs for cell in notebook.cells}


@pytest.mark.parametrize("source", CELLS)
def test_everything_shows_once_and_in_order(shown, source):
    texts = [o.get("text") or o.get("ename") or o.data["text/plain"] for o in shown[source]]
    assert re.findall(MARKS, "\n".join(texts)) == CELLS[source]


def test_outside_ipython_they_are_plain_values(capsys):
    assert norm.check(5) and not norm.check(25)
    assert isinstance(norm.hint(), Markdown) and isinstance(norm.solution(), Markdown)
    assert not capsys.readouterr().out
    print(norm.check(5))
    assert capsys.readouterr().out.startswith("Right.")
