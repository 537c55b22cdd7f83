"""Finding the Jinja templates of the sheets, and filling them in."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

import jinja2

from svmlessons.kit import in_notation
from svmlessons.questions.markup import marks
from svmlessons.questions.question import Block, Part, Question, Table, as_text

INSTALLED = Path(__file__).parent / "templates"


class Templates:
    """Each template comes from the first of `folders` that has it, or else from the course."""

    def __init__(self, notation: str, *folders: Path) -> None:
        self._notation = notation
        self._folders = (*folders, INSTALLED)

    def _template(self, name: str) -> jinja2.Template:
        # The cache goes by the files that there are now, so that a new one takes effect.
        found = tuple(path for folder in self._folders for path in sorted(folder.glob("*.jinja")))
        return _environment(self._notation, found).get_template(name)

    def is_edited(self, name: str) -> bool:
        """Whether the template in use differs from the course's."""
        in_use = next(folder / name for folder in self._folders if (folder / name).is_file())
        course = INSTALLED / name
        return not course.is_file() or in_use.read_bytes() != course.read_bytes()

    def sheet(self, name: str, /, **values: object) -> str:
        with _explaining():
            return self._template(name).render(values)

    def question(self, macro: str, question: Question, **options: object) -> str:
        """Markdown from one of the macros of question.md.jinja."""
        with _explaining():
            macros = self._template("question.md.jinja").module
            return str(getattr(macros, macro)(self.fields(question), **options)).strip()

    def fields(self, question: Question, figure: str = "") -> dict[str, object]:
        """A question as a template sees it."""
        text = partial(in_notation, notation=self._notation)

        def block(given: Block) -> Block:
            if isinstance(given, str):
                return text(given)
            return Table([[*map(text, row)] for row in given.rows])

        parts = [
            {
                "numeral": numeral,
                "ask": text(part.ask),
                "marks": marks(len(part.scheme)),
                "working": [*map(block, part.working)],
                "answer": text(_answer_text(part)),
                "scheme": [*map(text, part.scheme)],
            }
            for numeral, part in question.numbered_parts
        ]
        return {
            "title": text(question.title),
            "marks": marks(question.marks),
            "setup": [*map(block, question.setup)],
            "figure": figure,
            "parts": parts,
        }


def _answer_text(part: Part) -> str:
    if part.per_point and isinstance(part.answer, tuple):
        return ", ".join(map(as_text, part.answer))
    return as_text(part.answer)


@lru_cache(maxsize=16)
def _environment(notation: str, files: tuple[Path, ...]) -> jinja2.Environment:
    # Jinja's usual {{ and {# are everyday LaTeX.
    environment = jinja2.Environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        loader=jinja2.FileSystemLoader([file.parent for file in files], encoding="utf-8-sig"),
        autoescape=jinja2.select_autoescape(["html.jinja"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["notation"] = partial(in_notation, notation=notation)
    return environment


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except (jinja2.TemplateError, UnicodeDecodeError) as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [f" ({f.filename}, line {f.lineno})" for f in frames if ".jinja" in f.filename]
        raise ValueError(
            f"A template cannot be used{''.join(places[-1:])}: {error}. Correct it and save it as "
            "UTF-8, or move it away to get the installed one."
        ) from None
