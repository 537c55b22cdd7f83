"""The picture of a question inside a web page, read back through the numbers on its axes."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import svmviz
from svmlessons.questions import KINDS, figures, svg
from svmlessons.questions.kinds import make_question


def places(picture, look):
    """Where the marks of a look are, in the units of the data. A stroke gives both its ends."""
    plot = ElementTree.fromstring(picture).find("{*}g")
    scales = []
    for anchor, side in (("middle", "x"), ("end", "y")):
        ticks = plot.find(f"{{*}}g[@text-anchor='{anchor}']")
        pixels = [float(tick.get(side)) for tick in ticks]
        scales.append(np.polyfit(pixels, [int(tick.text.replace("−", "-")) for tick in ticks], 1))
    found = []
    for mark in plot.findall(f"{{*}}svg/{{*}}g[@class='{look}']/*"):
        found += re.findall(r"[ML]([-\d.]+) ([-\d.]+)", mark.get("d", "")) or [
            (mark.get("cx"), mark.get("cy"))
        ]
    slopes, offsets = np.transpose(scales)
    return np.array(found, float).reshape(-1, 2) * slopes + offsets


@pytest.mark.parametrize("kind", KINDS)
def test_the_lines_are_where_the_score_says(kind):
    question = make_question(kind, 5)
    picture, case = svg.picture(question, "w", solved=True), question.case

    def scores(look):
        return places(picture, look) @ np.array(case.w, float) + float(case.b)

    assert scores("boundary") == pytest.approx([0, 0], abs=0.05)
    if "margin" in question.layers:
        assert scores("margin") == pytest.approx([-1, -1, 1, 1], abs=0.05)
    if "slack" in question.layers:
        ends = [float(end) for p in case.points if case.slack(p) for end in (case.score(p), p.y)]
        assert scores("slack") == pytest.approx(ends, abs=0.05)
    X, y = figures.arrays(case)
    assert places(picture, "positive") == pytest.approx(X[y > 0], abs=0.01)
    assert places(picture, "negative") == pytest.approx(X[y < 0], abs=0.01)
    assert " id=" not in picture


def test_the_rings_are_round_the_points_that_the_solver_names():
    question = make_question("categories", 5)
    picture = svg.picture(question, "w", solved=True)
    X, y = figures.arrays(question.case)
    fit = svmviz.soft_margin(X, y, float(question.case.C))
    expected = {name: fit.category == name for name in ("free", "bounded")}
    expected["error"] = fit.predict(X) != y
    for look, rows in expected.items():
        assert rows.any()
        assert places(picture, look) == pytest.approx(X[rows], abs=0.01)


def test_an_unsolved_picture_depends_on_the_points_alone():
    question = make_question("hard margin", 5)
    bare = tuple(replace(point, alpha=0) for point in question.case.points)
    other = replace(question, case=replace(question.case, points=bare, w=(7, 1), b=3), layers=())
    other = replace(other, ringed=("", ()))
    assert svg.picture(question, "w", solved=False) == svg.picture(other, "w", solved=False)
