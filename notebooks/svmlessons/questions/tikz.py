"""A question's picture as TikZ, so that the sheets of a whole class need no other file."""

import numpy as np
from numpy.typing import ArrayLike

from svmlessons.kit import in_notation
from svmlessons.questions import figures
from svmlessons.questions.question import Question
from svmviz import Line

_BOX = np.array([8.0, 4.8])  # cm
_RINGS = {"free": "free SV", "bounded": "bounded SV"}


def picture(question: Question, notation: str, *, solved: bool) -> str:
    """The same marks as `figures.figure`. Their styles are in class.tex.jinja."""
    low, high = figures.window(question, _BOX, solved=solved)
    unit = _BOX[0] / (high - low)[0]
    X, y = figures.arrays(question.case)
    marks, keys = _solution(question, float(np.hypot(*(high - low)))) if solved else ([], [])
    frame = f"{_at(low)} rectangle {_at(high)}"
    lines = [
        rf"\begin{{tikzpicture}}[x={unit:.3f}cm,y={unit:.3f}cm,baseline=(current bounding box)]",
        rf"\draw[grid lines] {_at(low)} grid[step=1] {_at(high)}; \draw {frame};",
        *_ticks(low, high),
        rf"\clip {frame};",
        *marks,
    ]
    for point, x, label in zip(question.case.points, X, y, strict=True):
        lines.append(rf"\{'positive' if label > 0 else 'negative'}at{{{_at(x)}}}{{{point.name}}}")
    entries = [r"\key{negative} $y = -1$", r"\key{positive} $y = +1$", *keys]
    legend = in_notation(r" \\ ".join(entries), notation)
    return "\n".join([*lines, r"\end{tikzpicture}", rf"\legend{{{legend}}}"])


def _at(place: ArrayLike) -> str:
    return "({:.3f},{:.3f})".format(*np.asarray(place, float))


def _ticks(low: np.ndarray, high: np.ndarray) -> list[str]:
    firsts, lasts = 2 * np.ceil(low / 2).astype(int), np.floor(high).astype(int)
    across, up = (range(first, last + 1, 2) for first, last in zip(firsts, lasts, strict=True))
    return [
        *(rf"\textat[top,y=-3pt]{_at((k, low[1]))}{{\small ${k}$}}" for k in across),
        *(rf"\textat[right,x=-3pt]{_at((low[0], k))}{{\small ${k}$}}" for k in up),
    ]


def _solution(question: Question, reach: float) -> tuple[list[str], list[str]]:
    """The lines, strokes and rings, and an entry of the legend for each kind."""
    case, (X, y) = question.case, figures.arrays(question.case)
    line = Line(np.array(case.w, float), float(case.b))
    across = line.w / (line.w @ line.w)  # the step that adds 1 to the score
    along = reach * np.array([-line.w[1], line.w[0]]) / np.hypot(*line.w)
    middle = line.project(X.mean(axis=0))
    marks: list[str] = []
    keys: list[str] = []

    def strokes(look: str, label: str, ends: list[tuple[ArrayLike, ArrayLike]]) -> None:
        marks.extend(rf"\draw[{look}] {_at(a)} -- {_at(b)};" for a, b in ends)
        keys.extend([rf"\key{{{look}}} {label}"] * bool(ends))

    def rings(look: str, label: str, places: list[ArrayLike]) -> None:
        marks.extend(rf"\ringat{{{look}}}{{{_at(place)}}}" for place in places)
        keys.extend([rf"\key{{{look}}} {label}"] * bool(places))

    def level(score: int) -> tuple[ArrayLike, ArrayLike]:
        return middle + score * across - along, middle + score * across + along

    strokes("boundary", "$f = 0$", [level(0)])
    if "margin" in question.layers:
        strokes("margin", r"$f = \pm 1$", [level(-1), level(1)])
    if question.foot:
        strokes("slack", "distance", [(X[0], np.array(question.foot, float))])
    if "slack" in question.layers:
        steps = np.outer(y * [float(case.slack(point)) for point in case.points], across)
        strokes("slack", "slack", [(x, x + s) for x, s in zip(X, steps, strict=True) if s.any()])
    if "misclassified" in question.layers:
        rings("error", "misclassified", [*X[[case.is_wrong(point) for point in case.points]]])
    for kind, label in _RINGS.items() if "categories" in question.layers else ():
        rings(kind, label, [*X[[case.category(point) == kind for point in case.points]]])
    label, ringed = question.ringed
    rings("ringed", label, [np.array(point.x, float) for point in ringed])
    return marks, keys
