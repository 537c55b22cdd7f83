"""Sets of question sheets: to look at in a notebook, and to write to a folder."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import product
from numbers import Integral
from pathlib import Path

from svmlessons.kit import get_notation, in_notation
from svmlessons.questions import figures, folders, fonts, markup, seeds, tikz
from svmlessons.questions.answer_table import answers_csv
from svmlessons.questions.class_list import Students, names_of
from svmlessons.questions.kinds import ALL_KINDS, KINDS, make_question
from svmlessons.questions.markup import Format, format_named
from svmlessons.questions.question import Question
from svmlessons.questions.templating import INSTALLED, Templates

_DOCUMENT = re.compile(r"(?s)(?P<preamble>.*?)\\begin\{document\}(?P<body>.*)\\end\{document\}")
_OTHER_TITLE = "Change the title or the course. Markdown sheets take any text."
_OTHER_NAMES = 'Write those names in plain Latin letters, or print IDs instead: columns="ID".'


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
    notation: str = ""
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
        own = self._own_templates
        if own and not (own.is_dir() or _is_template(own, "md") or _is_template(own, "tex")):
            raise ValueError(
                f"{own} is not a folder of templates, nor a file whose name ends in .md.jinja or "
                ".tex.jinja. Make some to edit with copy_templates()."
            )
        # A wrong notation, kind or seed is reported here, and not on writing.
        with figures.notation_set_to(self.notation):
            for kind in dict.fromkeys(kinds):
                make_question(kind, self.seed)

    def questions(self, variant: int) -> list[Question]:
        _check_count("The variant", variant)
        return [
            make_question(kind, self.seed, "sheet", variant, self.kinds[:k].count(kind))
            for k, kind in enumerate(self.kinds)
        ]

    def text(self, variant: int, format: str, *, solutions: bool = False) -> str:
        """The source of one sheet. It names its figures as `write` does."""
        chosen = format_named(format, self.font)
        return self._text(variant, self.questions(variant), chosen, solutions)

    def _text(
        self, variant: int, questions: list[Question], format: Format, solutions: bool
    ) -> str:
        templates = self._templates
        own = self._own_templates
        name = f"sheet.{format.suffix}.jinja"
        if own and _is_template(own, format.suffix):
            name = own.name
        fields = []
        for number, question in enumerate(questions, 1):
            has_figure = question.has_figure(solved=solutions)
            figure = _figure_path(variant, number, format) if has_figure else ""
            fields.append(templates.fields(question, figure))
        source = templates.sheet(
            name,
            heading=format.escape(self._heading),
            course=format.escape(self.course),
            title=format.escape(self.title),
            # The seed would let a student make the solutions, so only they get it.
            seed=format.escape(seeds.printed(self.seed)) if solutions else "",
            variant=variant,
            solutions=solutions,
            marks=markup.marks(sum(question.marks for question in questions)),
            questions=fields,
        )
        return fonts.with_font(source, self.font) if format.suffix == "tex" else source

    @property
    def _own_templates(self) -> Path | None:
        return Path(self.templates).expanduser().absolute() if self.templates else None

    @property
    def _templates(self) -> Templates:
        own = self._own_templates or Path.cwd()
        return Templates(self.notation, own if own.is_dir() else own.parent, Path.cwd())

    @staticmethod
    def copy_templates(folder: str | Path = ".") -> None:
        """Put the course's templates in a folder, to edit. One that is there already is kept."""
        for template in sorted(INSTALLED.glob("*.jinja")):
            copy = Path(folder).expanduser() / template.name
            if copy.exists():
                print(f"Kept your {copy}.")
            else:
                folders.create(copy, template.read_bytes())
                print(f"Wrote {copy}.")

    @property
    def _heading(self) -> str:
        return ": ".join(filter(None, map(markup.one_line, (self.course, self.title))))

    def show(self, variant: int = 1, question: int = 1, *, solution: bool = False) -> None:
        """Display one question of a variant, or its worked solution, in a notebook."""
        self._show(self.questions(variant), question, solution)

    def show_example(self, question: int = 1, *, solution: bool = False) -> None:
        """Like `show`, with numbers that do not come from the seed, and so give nothing away."""
        self._show([make_question(kind, "", "example") for kind in self.kinds], question, solution)

    def _show(self, questions: list[Question], number: int, solution: bool) -> None:
        _check_count("The question", number)
        if number > len(questions):
            raise ValueError(f"This sheet's questions go up to {len(questions)}, not {number}.")
        chosen = questions[number - 1]
        if solution:
            body = self._templates.question("solved", chosen, scheme=True)
        else:
            body = self._templates.question("asked", chosen)
        title = in_notation(chosen.title, self.notation)
        figures.display(f"**{title}**\n\n{body}", chosen, self.notation, solved=solution)

    def write(
        self,
        folder: str | Path,
        variants: int = 1,
        *,
        formats: Sequence[str] = ("markdown", "latex"),
        solutions_only: bool = False,
    ) -> None:
        """Write variants 1 to `variants` into a new or empty folder. Nothing is ever replaced."""
        _check_count("The number of variants", variants)
        formats = [formats] if isinstance(formats, str) else list(dict.fromkeys(formats))
        chosen = [format_named(name, self.font) for name in formats or [""]]
        folder = folders.empty(folder)
        halves = self._halves(solutions_only)
        if "latex" in formats:
            fonts.require_printable([self._heading], self.font, _OTHER_TITLE)
        for name, solutions in product(formats, halves):
            self.text(1, name, solutions=solutions)  # a faulty template stops the writing here
        for file, content in seeds.files(self.seed).items():
            folders.create(folder / "solutions" / file, content)
        for variant in range(1, variants + 1):
            for solutions in halves:
                self._write_variant(folder, variant, chosen, solutions)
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
        self, folder: Path, variant: int, formats: list[Format], solutions: bool
    ) -> None:
        half = folder / ("solutions" if solutions else "questions")
        name = f"variant-{variant:02}{'-solutions' if solutions else ''}"
        questions = self.questions(variant)
        for format in formats:
            text = self._text(variant, questions, format, solutions)
            folders.create(half / f"{name}.{format.suffix}", text.encode())
        for number, question in enumerate(questions, 1):
            if question.has_figure(solved=solutions):
                suffixes = [format.picture for format in formats]
                pictures = figures.pictures(question, self.notation, suffixes, solved=solutions)
                for format, picture in zip(formats, pictures, strict=True):
                    folders.create(half / _figure_path(variant, number, format), picture)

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
        folder = folders.empty(folder)
        halves = self._halves(solutions_only)
        names = names_of(students, columns, encoding, keep, skip)
        fonts.require_printable([self._heading], self.font, _OTHER_TITLE)
        fonts.require_printable(names, self.font, _OTHER_NAMES)
        variants = [self.questions(variant) for variant in range(1, len(names) + 1)]
        files = seeds.files(self.seed) | {"answers.csv": answers_csv(names, variants)}
        for solutions in halves:
            text = self._class_text(names, variants, solutions)
            files["solutions.tex" if solutions else "sheets.tex"] = text.encode()
        for file, content in files.items():
            folders.create(folder / file, content)
        span = f", from {names[0]} to {names[-1]}" if names[0] != names[-1] else ""
        print(f"Wrote {len(names)} variants to {folder}{span}.")
        if not solutions_only:
            print("Hand out sheets.tex, and keep the rest.")

    def _class_text(self, names: list[str], variants: list[list[Question]], solutions: bool) -> str:
        """Every student's LaTeX sheet under the first one's preamble, with TikZ for its figures."""
        latex = format_named("latex", self.font)
        preambles, sheets = [], []
        for variant, (name, questions) in enumerate(zip(names, variants, strict=True), 1):
            found = _DOCUMENT.match(self._text(variant, questions, latex, solutions))
            if not found:
                raise ValueError(r"The sheet's template needs \begin{document} and \end{document}.")
            preambles.append(found["preamble"])
            body = tikz.in_place_of_files(found["body"], questions, self.notation, solved=solutions)
            sheets.append({"name": latex.escape(name), "body": body})
        return self._templates.sheet(
            "class.tex.jinja",
            preamble=preambles[0],
            sheets=sheets,
            solutions=solutions,
            stand_ins={},  # a lecturer's copy of the template may ask for it
        )


def _is_template(path: Path, suffix: str) -> bool:
    return path.is_file() and path.name.endswith(f".{suffix}.jinja")


def _check_count(what: str, value: int) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{what} should be a whole number from 1 up, not {value!r}.")


def _figure_path(variant: int, number: int, format: Format) -> str:
    return f"figures/variant-{variant:02}-question-{number}.{format.picture}"
