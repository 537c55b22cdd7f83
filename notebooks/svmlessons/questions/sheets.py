"""Sets of question sheets: to look at in a notebook, and to write to a folder."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

import IPython.display as show

from svmlessons.kit import get_notation, in_notation
from svmlessons.questions import figures, fonts, markup, seeds, tikz
from svmlessons.questions.answer_table import answers_csv
from svmlessons.questions.class_list import Students, names_of
from svmlessons.questions.kinds import ALL_KINDS, KINDS, draw
from svmlessons.questions.question import Question
from svmlessons.questions.templating import INSTALLED, Templates
from svmviz import set_notation

_FIGURE = re.compile(r"\\includegraphics[^{]*\{figures/variant-\d+-question-(\d+)\.pdf\}")
_OTHER_TITLE = "Change the title or the course. Markdown sheets take any text."
_OTHER_NAMES = 'Write those names in plain Latin letters, or print IDs instead: columns="ID".'


@contextmanager
def notation_set_to(name: str) -> Iterator[None]:
    before = get_notation()
    set_notation(name)
    try:
        yield
    finally:
        set_notation(before)


@dataclass(frozen=True, kw_only=True)
class Sheets:
    """Variants 1, 2, 3, ... of a sheet with one question for each entry of `kinds`.

    A variant depends only on the seed and its own number. If `seed` is left out, a random one is
    made, and kept with the solutions in seed.txt. `notation` is "w" or "theta", and follows
    `svmviz.set_notation` if it is left out. `templates` is a folder of templates, or one sheet's
    template. It comes before those beside the notebook, and they before the course's. `font` is
    an installed font, for letters that pdflatex lacks. The files then need xelatex or lualatex.
    """

    seed: int | str | None = field(default=None, repr=False)
    kinds: Sequence[str] = KINDS
    notation: str | None = None
    title: str = "Support vector machines"
    course: str = ""
    templates: str | Path | None = None
    font: str = ""

    def __post_init__(self) -> None:
        kinds = (self.kinds,) if isinstance(self.kinds, str) else tuple(self.kinds)
        object.__setattr__(self, "kinds", kinds)
        object.__setattr__(self, "notation", self.notation or get_notation())
        if self.seed is None:
            object.__setattr__(self, "seed", seeds.random_seed())
        fonts.check_name(self.font)
        if not kinds:
            raise ValueError(
                f"A sheet needs at least one kind of question. Choose from {ALL_KINDS}."
            )
        if (own := self._own) and not own.is_dir() and not (own.is_file() and _suffix(own)):
            raise ValueError(
                f"{own} is not a folder of templates, nor a file whose name ends in .md.jinja or "
                ".tex.jinja. Make some to edit with copy_templates()."
            )
        with notation_set_to(str(self.notation)):
            self.questions(1)  # a wrong notation, kind or seed is reported here, not on writing

    def questions(self, variant: int) -> list[Question]:
        _check_count("The variant", variant)
        assert self.seed is not None
        return [
            draw(kind, self.seed, "sheet", variant, self.kinds[:k].count(kind))
            for k, kind in enumerate(self.kinds)
        ]

    def text(self, variant: int, format: str, *, solutions: bool = False) -> str:
        """The source of one sheet. It names its figures as `write` does."""
        return self._text(variant, self.questions(variant), _style(format), solutions)

    def _text(
        self, variant: int, questions: list[Question], style: markup.Format, solutions: bool
    ) -> str:
        templates = self._templates
        name = f"sheet.{style.suffix}.jinja"
        if self._own and self._own.is_file() and _suffix(self._own) == style.suffix:
            name = self._own.name
        # The seed would let a student make the solutions, so only they get it.
        theirs = {"heading": self._heading, "course": self.course, "title": self.title}
        theirs["seed"] = seeds.printed(self.seed) if solutions else ""
        source = templates.sheet(
            name,
            **{key: self._escaped(text, style) for key, text in theirs.items()},
            variant=variant,
            solutions=solutions,
            marks=markup.marks(sum(question.marks for question in questions)),
            questions=[
                templates.fields(
                    q, _figure_path(variant, k, style) * q.has_figure(solved=solutions)
                )
                for k, q in enumerate(questions, 1)
            ],
        )
        return fonts.with_font(source, self.font) if style.suffix == "tex" else source

    def _escaped(self, text: str, style: markup.Format) -> str:
        has_font = self.font and style.suffix == "tex"
        return (markup.as_latex_with_font if has_font else style.escape)(markup.one_line(text))

    @property
    def _own(self) -> Path | None:
        return Path(self.templates).expanduser().absolute() if self.templates else None

    @property
    def _templates(self) -> Templates:
        named = [self._own if self._own.is_dir() else self._own.parent] if self._own else []
        return Templates(str(self.notation), *named, Path.cwd())

    @staticmethod
    def copy_templates(folder: str | Path = ".") -> None:
        """Put the course's templates in a folder, to edit. One that is there already is kept."""
        for template in sorted(INSTALLED.glob("*.jinja")):
            copy = Path(folder).expanduser() / template.name
            if copy.exists():
                print(f"Kept your {copy}.")
            else:
                _create(copy, template.read_bytes())
                print(f"Wrote {copy}.")

    @property
    def _heading(self) -> str:
        return ": ".join(filter(None, map(markup.one_line, (self.course, self.title))))

    def show(self, variant: int = 1, question: int = 1, *, solution: bool = False) -> None:
        """Display one question of a variant, or its worked solution, in a notebook."""
        self._show(self.questions(variant), question, solution)

    def show_example(self, question: int = 1, *, solution: bool = False) -> None:
        """Like `show`, with numbers that do not come from the seed, and so give nothing away."""
        self._show([draw(kind, "", "example") for kind in self.kinds], question, solution)

    def _show(self, questions: list[Question], number: int, solution: bool) -> None:
        _check_count("The question", number)
        if number > len(questions):
            raise ValueError(f"This sheet's questions go up to {len(questions)}, not {number}.")
        chosen, templates = questions[number - 1], self._templates
        if solution:
            body = templates.question("solved", chosen, scheme=True)
        else:
            body = templates.question("asked", chosen)
        title = in_notation(chosen.title, str(self.notation))
        display(chosen, f"**{title}**\n\n{body}", str(self.notation), solved=solution)

    def write(
        self,
        folder: str | Path,
        variants: int = 1,
        *,
        formats: Sequence[str] = tuple(markup.FORMATS),
        solutions_only: bool = False,
    ) -> None:
        """Write variants 1 to `variants` into a new or empty folder. Nothing is ever replaced."""
        _check_count("The number of variants", variants)
        formats = [formats] if isinstance(formats, str) else list(dict.fromkeys(formats))
        styles = [_style(format) for format in formats or [""]]
        folder, halves = _empty(folder), self._halves(solutions_only)
        if "latex" in formats:
            fonts.require_printable([self._heading], self.font, _OTHER_TITLE)
        for format in formats:  # a faulty template stops this before anything is written
            for solutions in halves:
                self.text(1, format, solutions=solutions)
        for file, content in seeds.files(self.seed).items():
            _create(folder / "solutions" / file, content)
        for variant in range(1, variants + 1):
            for solutions in halves:
                half = folder / ("solutions" if solutions else "questions")
                self._write_variant(half, variant, styles, solutions)
            print(f"Wrote variant {variant} of {variants}.", flush=True)
        if not solutions_only:
            print(f"Hand out {folder / 'questions'}, and keep {folder / 'solutions'}.")

    def _halves(self, solutions_only: bool) -> tuple[bool, ...]:
        """For each half to write, whether it is the solutions."""
        if solutions_only:
            return (True,)
        seeds.require_secret(self.seed)
        return (False, True)

    def _write_variant(
        self, half: Path, variant: int, styles: list[markup.Format], solutions: bool
    ) -> None:
        name = f"variant-{variant:02}{'-solutions' if solutions else ''}"
        questions = self.questions(variant)
        for style in styles:
            text = self._text(variant, questions, style, solutions)
            _create(half / f"{name}.{style.suffix}", text.encode())
        for number, question in enumerate(questions, 1):
            if question.has_figure(solved=solutions):
                with notation_set_to(str(self.notation)):
                    figure = figures.figure(question, solved=solutions)
                for style in styles:
                    path = half / _figure_path(variant, number, style)
                    _create(path, figures.picture(figure, style.picture))

    def write_class(
        self,
        folder: str | Path,
        students: Students,
        *,
        columns: str | Sequence[str] = (),
        encoding: str | None = None,
        keep: Collection[int] = (),
        skip: Collection[int] = (),
        solutions_only: bool = False,
    ) -> None:
        """Write sheets.tex, solutions.tex and answers.csv, with one variant for each student.

        `students` is their number, their names, or a class list: a .txt file with a name on each
        line, or a CSV or xlsx file whose `columns` make up the name. The lines in `keep` are
        students, and those in `skip` are not, whatever they look like.
        """
        folder, halves = _empty(folder), self._halves(solutions_only)
        names = names_of(students, columns, encoding, keep, skip)
        fonts.require_printable([self._heading], self.font, _OTHER_TITLE)
        fonts.require_printable(names, self.font, _OTHER_NAMES)
        drawn = [self.questions(variant) for variant in range(1, len(names) + 1)]
        files = seeds.files(self.seed) | {"answers.csv": answers_csv(names, drawn)}
        for solutions in halves:
            parts = [self._parts(k, questions, solutions) for k, questions in enumerate(drawn, 1)]
            sheets = [
                {"name": self._escaped(name, _style("latex")), "body": body}
                for name, (_, body) in zip(names, parts, strict=True)
            ]
            files["solutions.tex" if solutions else "sheets.tex"] = self._templates.sheet(
                "class.tex.jinja",
                preamble=parts[0][0],
                sheets=sheets,
                solutions=solutions,
                stand_ins={},  # a lecturer's copy of the template may ask for it
            ).encode()
        for file, content in files.items():
            _create(folder / file, content)
        span = f", from {names[0]} to {names[-1]}" if names[0] != names[-1] else ""
        print(f"Wrote {len(names)} variants to {folder}{span}.")
        if not solutions_only:
            print("Hand out sheets.tex, and keep the rest.")

    def _parts(self, variant: int, questions: list[Question], solutions: bool) -> tuple[str, str]:
        """The preamble and the body of a LaTeX sheet, with its figures drawn in place."""

        def drawing(found: re.Match[str]) -> str:
            question = questions[int(found[1]) - 1]
            return tikz.picture(question, str(self.notation), solved=solutions)

        text = self._text(variant, questions, _style("latex"), solutions)
        if not (found := re.match(r"(?s)(.*?)\\begin\{document\}(.*)\\end\{document\}", text)):
            raise ValueError(r"The sheet's template needs \begin{document} and \end{document}.")
        return found[1], _FIGURE.sub(drawing, found[2])


def display(question: Question, body: str, notation: str, *, solved: bool) -> None:
    """Show Markdown, and then the question's figure if it has one."""
    show.display(show.Markdown(body))
    if question.has_figure(solved=solved):
        with notation_set_to(notation):
            png = figures.picture(figures.figure(question, solved=solved), "png")
        alt = "The solution, drawn" if solved else "The points, on a grid"
        show.display(show.Image(png, alt=alt, width=560))


def _style(format: str) -> markup.Format:
    if format not in markup.FORMATS:
        raise ValueError(f'There is no format {format!r}. Choose "markdown" or "latex".')
    return markup.FORMATS[format]


def _suffix(template: Path) -> str:
    """The suffix of the sheets that a template of this name makes, or ""."""
    suffixes = (style.suffix for style in markup.FORMATS.values())
    return next((suffix for suffix in suffixes if template.name.endswith(f".{suffix}.jinja")), "")


def _empty(folder: str | Path) -> Path:
    folder = Path(folder).expanduser()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(
            f"{folder} exists and is not an empty folder, so nothing was written. "
            "Name a new folder, or move that one away."
        )
    return folder


def _check_count(what: str, value: int) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{what} should be a whole number from 1 up, not {value!r}.")


def _figure_path(variant: int, number: int, style: markup.Format) -> str:
    return f"figures/variant-{variant:02}-question-{number}.{style.picture}"


def _create(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}. Name another folder.") from error
