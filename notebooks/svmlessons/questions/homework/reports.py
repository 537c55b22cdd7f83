"""The page for each student, and the one for the lecturer."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from markupsafe import Markup

import svmviz_pages
from svmlessons.kit import in_notation
from svmlessons.questions import svg
from svmlessons.questions.homework import findings
from svmlessons.questions.homework.assignment import Assignment
from svmlessons.questions.homework.collecting import Trouble
from svmlessons.questions.homework.labs import LABS
from svmlessons.questions.homework.marks import MarkedWork, by_part
from svmlessons.questions.homework.roster import Student
from svmlessons.questions.templating import Templates
from svmlessons.questions.web import PAGES

_MOST_MISTAKES = 15


def page_of(student: Student) -> str:
    """Its path in the folder of marks. An ID that no file can be named after gets a code."""
    name = re.sub(r"[^A-Za-z0-9._@-]", "_", student.id)
    if name != student.id:
        name += f"-{hashlib.sha256(student.id.encode()).hexdigest()[:8]}"
    return f"students/marks-{name}.html"


@dataclass(frozen=True)
class Reports:
    """`book` is the address of the web book, or "" for no links to its labs."""

    assignment: Assignment
    book: str
    works: Mapping[Student, MarkedWork]
    troubles: Sequence[Trouble]

    def for_student(self, student: Student) -> str:
        """With no hand-in that counts, it has no solutions: the student may still hand in."""
        work, notation = self.works.get(student), self.assignment.notation
        templates = Templates(notation)
        questions = [
            templates.fields(q, svg.picture_if_any(q, notation, solved=True))
            for q in (work.questions if work else [])
        ]
        kinds = {trouble.kind for trouble in self.troubles if trouble.student == student}
        return self._page("feedback", student=student, work=work, questions=questions, kinds=kinds)

    def for_lecturer(self) -> str:
        works = list(self.works.values())
        totals = [work.total for work in works]
        groups = by_part(works)
        return self._page(
            "class_report",
            works=works,
            by_part=groups,
            means=[fmean(part.earned for part in parts) for parts in groups],
            counts=[Counter(part.verdict for part in parts) for parts in groups],
            totals=totals,
            median=median,
            mistakes=findings.mistakes(works)[:_MOST_MISTAKES],
            matches=findings.matches(works),
            troubles=self.troubles,
            page_of=page_of,
        )

    def _page(self, template: str, **values: object) -> str:
        assignment = self.assignment
        body = PAGES.get_template(f"{template}.html.jinja").render(
            values,
            assignment=assignment,
            labs=[LABS[kind] for kind in assignment.kinds],
            book=self.book,
            text=lambda text: svmviz_pages.with_formulas(in_notation(text, assignment.notation)),
        )
        title = f"Marks: {assignment.heading}"
        return svmviz_pages.page(title, Markup(body), styles=["boxes", "report"])
