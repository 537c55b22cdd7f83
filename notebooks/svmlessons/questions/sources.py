"""The text of sheets in each format, from their templates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from svmlessons.questions import fonts, markup, seeds, svg, tikz, web
from svmlessons.questions.markup import HTML, Format, format_named
from svmlessons.questions.question import Question
from svmlessons.questions.templating import Templates
from svmviz_pages import page, with_formulas

_DOCUMENT = re.compile(r"(?s)(?P<preamble>.*?)\\begin\{document\}(?P<body>.*)\\end\{document\}")


class Copy(NamedTuple):
    """One student's sheet. It may have no name, or no variant number."""

    name: str
    variant: int | None
    questions: Sequence[Question]


@dataclass(frozen=True, kw_only=True)
class Sources:
    """What all the copies of a sheet share. `own_template` is a lecturer's file or folder."""

    seed: object
    notation: str
    course: str
    title: str
    heading: str
    font: str
    templates: Templates
    own_template: Path | None

    def single(self, copy: Copy, format: Format, *, solutions: bool) -> str:
        if format is HTML:
            return self.web_page([copy], solutions=solutions)
        source = self._filled(copy, format, solutions)
        return fonts.with_font(source, self.font) if format.suffix == "tex" else source

    def web_page(self, copies: Sequence[Copy], *, solutions: bool) -> str:
        """A page that lays the copies out for paper."""
        body = web.PAGES.get_template("paper.html.jinja").render(
            copies=[
                {
                    "name": HTML.escape(copy.name),
                    "variant": copy.variant,
                    "body": Markup(self._filled(copy, HTML, solutions)),
                }
                for copy in copies
            ],
            solutions=solutions,
        )
        title = f"{self.heading}: solutions" if solutions else self.heading
        return page(title, Markup(body), entry="paper", styles=["paper"])

    def class_latex(self, copies: Sequence[Copy], *, solutions: bool) -> str:
        """Every student's LaTeX sheet under the first one's preamble, with TikZ for its figures."""
        latex = format_named("latex", self.font)
        preambles, sheets = [], []
        for copy in copies:
            found = _DOCUMENT.match(self.single(copy, latex, solutions=solutions))
            if not found:
                raise ValueError(r"The sheet's template needs \begin{document} and \end{document}.")
            preambles.append(found["preamble"])
            body = tikz.in_place_of_files(
                found["body"], copy.questions, self.notation, solved=solutions
            )
            sheets.append({"name": latex.escape(copy.name), "body": body})
        return self.templates.sheet(
            "class.tex.jinja",
            preamble=preambles[0],
            sheets=sheets,
            solutions=solutions,
            stand_ins={},  # a lecturer's copy of the template may ask for it
        )

    def is_edited(self, format: Format) -> bool:
        return self.templates.is_edited(self._template_name(format))

    def _template_name(self, format: Format) -> str:
        own = self.own_template
        return (
            own.name if own and is_template(own, format.suffix) else f"sheet.{format.suffix}.jinja"
        )

    def _filled(self, copy: Copy, format: Format, solutions: bool) -> str:
        fields = [
            self.templates.fields(question, self._figure(copy, number, format, solutions))
            for number, question in enumerate(copy.questions, 1)
        ]
        for_html = {
            "name": HTML.escape(copy.name),
            "inline": with_formulas,
            "paragraphs": web.macros().paragraphs,
        }
        return self.templates.sheet(
            self._template_name(format),
            heading=format.escape(self.heading),
            course=format.escape(self.course),
            title=format.escape(self.title),
            # The seed would let a student make the solutions, so only they get it.
            seed=format.escape(seeds.printed(self.seed)) if solutions else "",
            variant=copy.variant,
            solutions=solutions,
            marks=markup.marks(sum(question.marks for question in copy.questions)),
            questions=fields,
            **(for_html if format is HTML else {}),
        )

    def _figure(self, copy: Copy, number: int, format: Format, solutions: bool) -> str:
        question = copy.questions[number - 1]
        if format is HTML:
            return svg.picture_if_any(question, self.notation, solved=solutions)
        return figure_path(copy, number, format) if question.has_figure(solved=solutions) else ""


def is_template(path: Path, suffix: str) -> bool:
    return path.is_file() and path.name.endswith(f".{suffix}.jinja")


def figure_path(copy: Copy, number: int, format: Format) -> str:
    return f"figures/variant-{copy.variant:02}-question-{number}.{format.picture}"
