"""Read labs and exercises as a student would, without a browser."""

import re
from dataclasses import replace
from pathlib import Path

import nbformat

COURSE = Path(__file__).parents[2] / "notebooks"

# What nobody can do with a picture on paper.
ORDERS = r"(?i:\b(drag|press|click|tick|untick|slide)\b)|(^|\. )(Move|Turn|Lower|Raise|Bring)\b"


def prose(pattern):
    (path,) = COURSE.glob(f"{pattern}*.ipynb")
    return "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")


def notes(lab):
    """The current `.readouts`, `.sentence` and `.table`. A fault in the view is raised."""
    painted = lab.lab_state.paint_result
    if painted.error and not isinstance(painted.error, ValueError):
        raise painted.error
    return painted.notes


def press(lab, label):
    lab.lab_state.do({"do": "button", "name": label})
    return lab


def choose(lab, preset):
    lab.lab_state.do({"do": "preset", "name": preset})
    return lab


def toured(lab):
    """The sentence of each step of the tour. The lab is left at the last."""
    said = []
    for step in range(1, len(lab.lab_state.tour_scenes)):
        lab.lab_state.do({"do": "tour", "step": step})
        said.append(lab.lab_state.tour_sentence)
    return said


def hidden(lab):
    """The lab's figure with the solution hidden."""
    return lab.lab_state.painter.figure(replace(lab.lab_state.scene, hidden=True))[0]


def drawn(lab, gid):
    return [a for ax in lab.figure().axes for a in ax.get_children() if a.get_gid() == gid]


def run_solution(exercise, **names):
    """Run the code that `.solution()` prints, given `names`, and return what it defines."""
    exec(re.search(r"```python(.*?)```", exercise.solution().data, re.S)[1], names)
    return names


def assert_wrong(feedback, words):
    assert feedback.verdict == "wrong"
    assert words in feedback.message
