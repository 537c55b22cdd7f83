"""What the page needs to judge a question's parts, and to explain them."""

from itertools import product
from typing import Any

from svmlessons.kit.blanks import Blanks, Numbers
from svmlessons.kit.exercise import Exercise
from svmlessons.questions.boxes import from_boxes, in_boxes, point_names
from svmlessons.questions.problems import judge_part, where_to_look
from svmlessons.questions.question import Part, Question
from svmlessons.questions.templating import Templates
from svmlessons.questions.web import macros
from svmviz_course.book.recording.verdicts import MESSAGES, described
from svmviz_pages import with_formulas


def marking(question: Question, figure: str) -> dict[str, Any]:
    """`figure` is the address of the solution's picture, if it has one. Texts are HTML."""
    names = point_names(question)
    fields: Any = Templates("w").fields(question)
    parts = [
        {
            "verdicts": _verdicts(part, names),
            "advice": _advice(part, names),
            "hint": with_formulas(part.hint),
            "solution": macros().solution(shown),
            "marks": len(part.scheme),
            "written": [with_formulas(entry) for entry in part.written],
        }
        for part, shown in zip(question.parts, fields["parts"], strict=True)
    ]
    return {
        "parts": parts,
        "hint": with_formulas(question.first_hint),
        "drawing": macros().picture(figure, "The solution, drawn") if figure else "",
    }


def _verdicts(part: Part, names: list[str]) -> dict[str, Any]:
    """As js/answers.js takes them."""

    def judge(values: list[float]) -> bool:
        judge_part(from_boxes(values, part, names), part, names)
        return True

    slips = [in_boxes(slip, part, names) for slip, _ in part.mistakes]
    blanks = Blanks.single(Numbers("", in_boxes(part.answer, part, names), slips))
    exercise = described(Exercise(judge, blanks=blanks), save=lambda *_: "")
    return {"parts": exercise["parts"], "praise": "", "messages": MESSAGES}


def _advice(part: Part, names: list[str]) -> dict[str, Any]:
    """What is said when no listed mistake fits. It depends only on which boxes are right.

    Read those as the digits of a binary number. At that place, `choice` has an index of `texts`.
    """
    size = len(in_boxes(part.answer, part, names))
    said = [where_to_look(list(good), part, names) for good in product((False, True), repeat=size)]
    texts = list(dict.fromkeys(said))
    return {"texts": texts, "choice": [texts.index(text) for text in said]}
