"""A question's picture as TikZ, so that the sheets of a whole class need no other file."""

import re
from collections.abc import Sequence

import numpy as np

from svmlessons.kit import in_notation
from svmlessons.questions.drawing import BOX, CLASS_LABELS, drawing_of
from svmlessons.questions.exact import Number
from svmlessons.questions.question import Question

_FIGURE = re.compile(r"\\includegraphics[^{]*\{figures/variant-\d+-question-(\d+)\.pdf\}")


def in_place_of_files(
    text: str, questions: Sequence[Question], notation: str, *, solved: bool
) -> str:
    """A LaTeX sheet, with a picture wherever it includes a question's figure."""

    def drawing(found: re.Match[str]) -> str:
        return picture(questions[int(found[1]) - 1], notation, solved=solved)

    return _FIGURE.sub(drawing, text)


def picture(question: Question, notation: str, *, solved: bool) -> str:
    """The styles of its marks are in class.tex.jinja."""
    drawing = drawing_of(question, solved=solved)
    low, high = drawing.low, drawing.high
    unit = BOX[0] / (high - low)[0]
    frame = f"{_at(low)} rectangle {_at(high)}"
    lines = [
        rf"\begin{{tikzpicture}}[x={unit:.3f}cm,y={unit:.3f}cm,baseline=(current bounding box)]",
        rf"\draw[grid lines] {_at(low)} grid[step=1] {_at(high)}; \draw {frame};",
        *(rf"\textat[top,y=-3pt]{_at((k, low[1]))}{{\small ${k}$}}" for k in drawing.numbered(0)),
        *(rf"\textat[right,x=-3pt]{_at((low[0], k))}{{\small ${k}$}}" for k in drawing.numbered(1)),
        rf"\clip {frame};",
    ]
    entries = [rf"\key{{{look}}} {label}" for look, label in CLASS_LABELS.items()]
    for look, label, strokes, rings in drawing.layers:
        lines += [rf"\draw[{look}] {_at(start)} -- {_at(end)};" for start, end in strokes]
        lines += [rf"\ringat{{{look}}}{{{_at(centre)}}}" for centre in rings]
        entries.append(rf"\key{{{look}}} {label}")
    for point in question.case.points:
        macro = r"\positiveat" if point.y > 0 else r"\negativeat"
        lines.append(f"{macro}{{{_at(point.x)}}}{{{point.name}}}")
    legend = in_notation(r" \\ ".join(entries), notation)
    return "\n".join([*lines, r"\end{tikzpicture}", rf"\legend{{{legend}}}"])


def _at(place: np.ndarray | Sequence[Number | float]) -> str:
    return "({:.3f},{:.3f})".format(*np.asarray(place, float))
