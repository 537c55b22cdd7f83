"""Sets of question sheets: to look at in a notebook, and to write to a folder."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import product
from numbers import Integral
from pathlib import Path

from svmlessons.kit import get_notation, in_notation
from svmlessons.questions import class_files, figures, folders, fonts, markup, moodle, seeds
from svmlessons.questions.class_list import Students, names_of
from svmlessons.questions.homework import handout, marking
from svmlessons.questions.homework.roster import students_of
from svmlessons.questions.kinds import ALL_KINDS, KINDS, make_question
from svmlessons.questions.markup import Format, format_named
from svmlessons.questions.question import Question
from svmlessons.questions.sources import Copy, Sources, figure_path, is_template
from svmlessons.questions.templating import INSTALLED, Templates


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
        if own and not (own.is_dir() or any(is_template(own, s) for s in ("md", "tex", "html"))):
            raise ValueError(
                f"{own} is not a folder of templates, nor a file whose name ends in .md.jinja, "
                ".tex.jinja or .html.jinja. Make some to edit with copy_templates()."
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
        return self._sources.single(self._copy(variant), chosen, solutions=solutions)

    def _copy(self, variant: int, name: str = "") -> Copy:
        return Copy(name, variant, self.questions(variant))

    @property
    def _sources(self) -> Sources:
        return Sources(
            seed=self.seed,
            notation=self.notation,
            course=self.course,
            title=self.title,
            heading=self._heading,
            font=self.font,
            templates=self._templates,
            own_template=self._own_templates,
        )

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
        """Write variants 1 to `variants` into a new or empty folder. Nothing is ever replaced.

        The formats are "markdown", "latex" and "html".
        """
        _check_count("The number of variants", variants)
        formats = [formats] if isinstance(formats, str) else list(dict.fromkeys(formats))
        chosen = {name: format_named(name, self.font) for name in formats or [""]}
        folder = folders.empty(folder)
        halves = self._halves(solutions_only)
        if "latex" in chosen and (obstacle := fonts.obstacle(self._heading, [], self.font)):
            del chosen["latex"]
            if not chosen:
                raise ValueError(f'{obstacle} Nothing was written. formats="html" takes any text.')
            print(f"The LaTeX files are left out. {obstacle}")
        for name, solutions in product(chosen, halves):
            self.text(1, name, solutions=solutions)  # a faulty template stops the writing here
        for file, content in seeds.files(self.seed).items():
            folders.create(folder / "solutions" / file, content)
        for variant in range(1, variants + 1):
            for solutions in halves:
                self._write_variant(folder, variant, [*chosen.values()], solutions)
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
        copy = self._copy(variant)
        for format in formats:
            text = self._sources.single(copy, format, solutions=solutions)
            folders.create(half / f"{name}.{format.suffix}", text.encode())
        with_files = [format for format in formats if format.picture]
        for number, question in enumerate(copy.questions, 1):
            if with_files and question.has_figure(solved=solutions):
                suffixes = [format.picture for format in with_files]
                pictures = figures.pictures(question, self.notation, suffixes, solved=solutions)
                for format, picture in zip(with_files, pictures, strict=True):
                    folders.create(half / figure_path(copy, number, format), picture)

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
        """Write sheets.html, solutions.html and answers.csv, with one variant for each student.

        sheets.tex and solutions.tex are written too, if LaTeX can print every name as it is.

        `students` is their number, their names, or a class list: a .txt file with a name on each
        line, or a CSV or xlsx file whose `columns` make up the name. The lines in `keep` are
        students, and those in `skip` are not, whatever they look like.
        """
        folder = folders.empty(folder)
        halves = self._halves(solutions_only)
        names = names_of(students, columns, encoding, keep, skip)
        copies = [self._copy(variant, name) for variant, name in enumerate(names, 1)]
        class_files.write(folder, self._sources, copies, halves)

    def write_homework(
        self,
        folder: str | Path,
        students: Students,
        *,
        id_column: str = "",
        columns: str | Sequence[str] = (),
        encoding: str | None = None,
        keep: Collection[int] = (),
        skip: Collection[int] = (),
    ) -> None:
        """Write homework.html, one page for the whole class, and key.json, which `mark` needs.

        `students` is their IDs, a dict from ID to name, or a class list as for `write_class`, with
        the IDs in `id_column`. The questions are not the sheets', so the same seed can set an exam.
        """
        folder = folders.empty(folder)
        seeds.require_secret(self.seed)
        listed = students_of(students, id_column, columns, encoding, keep, skip)
        handout.write(folder, self._sources, self.kinds, listed)

    @staticmethod
    def mark(
        hand_ins: str | Path,
        homework: str | Path,
        *,
        folder: str | Path | None = None,
        by_hand: str | Path | None = None,
        book: str = "",
    ) -> None:
        """Mark a folder or a zip of hand-ins, and write marks.csv and the pages that explain it.

        `homework` is the folder that `write_homework` wrote. The seed and the class come from
        there. The marks go to `folder`, or else to a new one inside `homework`: marks, marks-2, ...
        Marks that you filled in, in the by-hand.csv of those folders or in the file `by_hand`, join
        the totals. `book` is the address of your web book, for links to its labs.
        """
        marking.mark(
            Path(hand_ins).expanduser(),
            Path(homework).expanduser(),
            Path(folder) if folder else None,
            Path(by_hand).expanduser() if by_hand else None,
            book,
        )

    def write_moodle(self, path: str | Path, variants: int = 50) -> None:
        """Write a question bank in Moodle XML, with a category of `variants` for each kind.

        They are not the sheets' questions, so the same seed can set an exam.
        """
        _check_count("The number of variants", variants)
        moodle.write_bank(
            path,
            variants,
            seed=self.seed,
            kinds=self.kinds,
            notation=self.notation,
            heading=self._heading,
        )


def _check_count(what: str, value: int) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{what} should be a whole number from 1 up, not {value!r}.")
