"""Where the marks of a question's small picture go. tikz.py and svg.py write them down."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from svmlessons.questions import figures
from svmlessons.questions.question import Point, Question
from svmviz import Line

BOX = np.array([8.0, 4.8])  # cm on paper
CLASS_LABELS = {"negative": "$y = -1$", "positive": "$y = +1$"}


class Layer(NamedTuple):
    """Marks that share a style, and a label in the legend. A stroke is its start and its end."""

    look: str
    label: str
    strokes: Sequence[tuple[np.ndarray, np.ndarray]] = ()
    rings: Sequence[np.ndarray] = ()


class Drawing(NamedTuple):
    """The corners of the window, and what is drawn under the points. Lines run past the window."""

    low: np.ndarray
    high: np.ndarray
    layers: list[Layer]

    def numbered(self, axis: int) -> range:
        """The places on an axis that get a number."""
        return range(2 * int(np.ceil(self.low[axis] / 2)), int(np.floor(self.high[axis])) + 1, 2)


def drawing_of(question: Question, *, solved: bool) -> Drawing:
    """The same marks as `figures.figure`."""
    low, high = figures.window(question, BOX, solved=solved)
    layers = _solution(question, float(np.hypot(*(high - low)))) if solved else ()
    return Drawing(low, high, [layer for layer in layers if layer.strokes or layer.rings])


def _solution(question: Question, reach: float) -> Iterator[Layer]:
    case = question.case
    X, y = figures.arrays(case)
    line = Line(np.array(case.w, float), float(case.b))
    across = line.w / (line.w @ line.w)  # the step that adds 1 to the score
    along = reach * np.array([-line.w[1], line.w[0]]) / np.hypot(*line.w)
    middle = line.project(X.mean(axis=0))
    yield _strokes("boundary", "$f = 0$", [middle - along], [middle + along])
    if "margin" in question.layers:
        middles = np.array([middle - across, middle + across])
        yield _strokes("margin", r"$f = \pm 1$", middles - along, middles + along)
    if question.foot:
        yield _strokes("slack", "distance", X, [np.array(question.foot, float)])
    if "slack" in question.layers:
        slack = np.array([case.slack(point) for point in case.points], float)
        ends = X + np.outer(y * slack, across)
        yield _strokes("slack", "slack", X[slack > 0], ends[slack > 0])
    if "misclassified" in question.layers:
        yield _rings("error", "misclassified", filter(case.is_wrong, case.points))
    if "categories" in question.layers:
        for name in ("free", "bounded"):
            yield _rings(name, f"{name} SV", [p for p in case.points if case.category(p) == name])
    yield _rings("ringed", *question.ringed)


def _strokes(
    look: str, label: str, starts: Iterable[np.ndarray], ends: Iterable[np.ndarray]
) -> Layer:
    return Layer(look, label, strokes=list(zip(starts, ends, strict=True)))


def _rings(look: str, label: str, points: Iterable[Point]) -> Layer:
    return Layer(look, label, rings=[np.array(point.x, float) for point in points])
