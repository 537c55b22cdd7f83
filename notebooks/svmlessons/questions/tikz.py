"""A question's picture as TikZ, so that the sheets of a whole class need no other file."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from svmlessons.kit import in_notation
from svmlessons.questions import figures
from svmlessons.questions.exact import Number
from svmlessons.questions.question import Point, Question
from svmviz import Line

_FIGURE = re.compile(r"\\includegraphics[^{]*\{figures/variant-\d+-question-(\d+)\.pdf\}")
_BOX = np.array([8.0, 4.8])  # cm
_Places = Iterable[np.ndarray]
_Layer = tuple[str, str, list[str]]  # its style, its label in the legend, and its commands


def in_place_of_files(text: str, questions: list[Question], notation: str, *, solved: bool) -> str:
    """A LaTeX sheet, with a picture wherever it includes a question's figure."""

    def drawing(found: re.Match[str]) -> str:
        return picture(questions[int(found[1]) - 1], notation, solved=solved)

    return _FIGURE.sub(drawing, text)


def picture(question: Question, notation: str, *, solved: bool) -> str:
    """The same marks as `figures.figure`. Their styles are in class.tex.jinja."""
    low, high = figures.window(question, _BOX, solved=solved)
    unit = _BOX[0] / (high - low)[0]
    frame = f"{_at(low)} rectangle {_at(high)}"
    lines = [
        rf"\begin{{tikzpicture}}[x={unit:.3f}cm,y={unit:.3f}cm,baseline=(current bounding box)]",
        rf"\draw[grid lines] {_at(low)} grid[step=1] {_at(high)}; \draw {frame};",
        *_ticks(low, high),
        rf"\clip {frame};",
    ]
    entries = [r"\key{negative} $y = -1$", r"\key{positive} $y = +1$"]
    if solved:
        for look, label, commands in _solution(question, float(np.hypot(*(high - low)))):
            if commands:
                lines += commands
                entries.append(rf"\key{{{look}}} {label}")
    for point in question.case.points:
        macro = r"\positiveat" if point.y > 0 else r"\negativeat"
        lines.append(f"{macro}{{{_at(point.x)}}}{{{point.name}}}")
    legend = in_notation(r" \\ ".join(entries), notation)
    return "\n".join([*lines, r"\end{tikzpicture}", rf"\legend{{{legend}}}"])


def _at(place: np.ndarray | Sequence[Number | float]) -> str:
    return "({:.3f},{:.3f})".format(*np.asarray(place, float))


def _ticks(low: np.ndarray, high: np.ndarray) -> list[str]:
    firsts, lasts = 2 * np.ceil(low / 2).astype(int), np.floor(high).astype(int)
    across, up = (range(first, last + 1, 2) for first, last in zip(firsts, lasts, strict=True))
    return [
        *(rf"\textat[top,y=-3pt]{_at((k, low[1]))}{{\small ${k}$}}" for k in across),
        *(rf"\textat[right,x=-3pt]{_at((low[0], k))}{{\small ${k}$}}" for k in up),
    ]


def _solution(question: Question, reach: float) -> Iterator[_Layer]:
    """The lines, strokes and rings."""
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


def _strokes(look: str, label: str, starts: _Places, ends: _Places) -> _Layer:
    pairs = zip(starts, ends, strict=True)
    return look, label, [rf"\draw[{look}] {_at(start)} -- {_at(end)};" for start, end in pairs]


def _rings(look: str, label: str, points: Iterable[Point]) -> _Layer:
    return look, label, [rf"\ringat{{{look}}}{{{_at(point.x)}}}" for point in points]
