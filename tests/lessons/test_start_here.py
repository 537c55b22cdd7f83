import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

import svmviz
from svmlessons.start_here import labs
from tests.lessons.reading import notes

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "00_start_here.ipynb"
X, y = svmviz.datasets.penguins()
HIGHEST = np.argsort(-X["bill_depth_mm"].to_numpy(), kind="stable")[:3]


def moved(rows, place):
    points = X.copy()
    points.iloc[list(rows)] = place
    return points


def test_the_line_ignores_a_penguin_until_it_crosses_its_dashed_line():
    start, row = svmviz.soft_margin(X, y, labs.FIRST_C), HIGHEST[0]
    assert y[row] == "Adelie" and start.classes[0] == "Adelie"
    length = X.iloc[row, 0]
    dashed = (-1 - start.b - start.w[0] * length) / start.w[1]
    before, after = (
        svmviz.soft_margin(moved([row], (length, dashed + gap)), y, labs.FIRST_C)
        for gap in (0.05, -0.05)
    )
    assert np.allclose(before.w, start.w) and row not in before.support
    assert not np.allclose(after.w, start.w) and row in after.support


def test_the_first_picture_has_only_penguins_a_line_a_band_and_rings():
    lab = labs.penguins()
    (legend,) = lab.figure().legends
    assert len(legend.get_texts()) == 5
    assert notes(lab).readouts == {"rings": "2", "errors": "0"}
    assert (len(lab.state["y"]), lab.controls.named) == (274, {})


def test_the_tour_moves_the_line_only_from_inside_the_band():
    stops = labs.penguins().lab_state.tour_scenes[1:]
    start, outside, inside = (svmviz.soft_margin(s.state["X"], y, labs.FIRST_C) for s, _ in stops)
    assert start.line == outside.line != inside.line
    assert (inside.functional_margins > 0).all()
    assert HIGHEST[0] in inside.support and HIGHEST[0] not in outside.support
    assert abs(start.decision_function(inside.X)[HIGHEST[0]]) < 1


@pytest.mark.parametrize(
    ("v", "dot", "words"),
    [((2, 3), "11", "along u"), ((-0.5, 2), "0", "perpendicular"), ((-2, 1), "−7", "more")],
)
def test_the_sign_of_the_dot_product_tells_the_angle(v, dot, words):
    shown = notes(labs.dot_product().update(v=v))
    assert shown.readouts["u·v"].endswith(f"= {dot}") and words in shown.sentence


def test_an_arrow_of_length_zero():
    assert "no direction" in notes(labs.dot_product().update(u=(0, 0))).sentence


def test_the_index_links_to_every_other_notebook():
    text = "\n".join(cell.source for cell in nbformat.read(NOTEBOOK, 4).cells)
    lessons = {path.name for path in NOTEBOOK.parent.glob("[0-9][0-9]_*.ipynb")} - {NOTEBOOK.name}
    assert lessons and lessons <= set(re.findall(r"\]\((\w+\.ipynb)\)", text))
