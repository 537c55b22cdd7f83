"""The sets of numbers of each kind of problem, as files beside the chapters' recordings."""

import hashlib
import io
import json
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count, islice
from pathlib import Path

import matplotlib.style

import svmlessons
import svmviz
import svmviz_pages
from svmlessons.questions import figures
from svmlessons.questions.kinds import ALL_KINDS, make_question
from svmlessons.questions.question import Question, without_repeats
from svmlessons.questions.web import macros, question_html
from svmviz_course.book.folder import RECORDED
from svmviz_course.book.practice.marking import marking
from svmviz_course.book.recording.packing import as_script
from svmviz_course.written import write_whole

SETS = 20
_FINISHED = "finished"  # written last, so a run that was interrupted does not count
_SVG = {"svg.hashsalt": "svmviz", "svg.fonttype": "none"}  # the same ids each time, and small


def questions(kind: str) -> list[Question]:
    """All different. Readers' stored work and links name them by number, so they must not change.

    The key of a sheet's question ends in two numbers, whatever its seed, and these end in "book".
    """
    drawn = (make_question(kind, seed, "book") for seed in count(1))
    return list(islice(without_repeats(drawn), SETS))


def slug(kind: str) -> str:
    """A kind's name in links and files."""
    return kind.replace(" ", "-")


@dataclass(frozen=True)
class PracticeSets:
    """A script for each set, and its figures. The folder is named after the code that makes it."""

    folder: Path

    @classmethod
    def of(cls, parent: Path) -> "PracticeSets":
        digest = hashlib.sha256(version("matplotlib").encode())
        for path in _sources():
            digest.update(path.read_bytes())
        return cls(parent / digest.hexdigest()[:12])

    @property
    def address(self) -> str:
        return f"{RECORDED}/{self.folder.name}/"

    @property
    def done(self) -> bool:
        return (self.folder / _FINISHED).is_file()

    def write(self) -> None:
        with figures.notation_set_to("w"), matplotlib.style.context(["default", _SVG]):
            for kind in ALL_KINDS:
                for number, question in enumerate(questions(kind), 1):
                    self._write_set(f"{slug(kind)}-{number}", question)
        write_whole(self.folder / _FINISHED, b"")

    def _write_set(self, name: str, question: Question) -> None:
        points = self._write_figure(f"{name}.svg", question, solved=False)
        drawing = self._write_figure(f"{name}-solved.svg", question, solved=True)
        picture = macros().picture(points, "The points, on a grid") if points else ""
        asked = question_html(question, picture, reason="Your reasoning, here or on paper")
        problem = {"question": asked, **marking(question, drawing)}
        write_whole(self.folder / f"{name}.js", as_script(json.dumps(problem)).encode())

    def _write_figure(self, file: str, question: Question, *, solved: bool) -> str:
        """Gives its address, or "" if the question has no such figure."""
        if not question.has_figure(solved=solved):
            return ""
        out = io.BytesIO()
        figure = figures.figure(question, solved=solved, narrow=True)
        figure.savefig(out, format="svg", metadata={"Date": None})
        write_whole(self.folder / file, out.getvalue())
        return self.address + file


def _sources() -> list[Path]:
    book, lessons = Path(__file__).parents[1], Path(svmlessons.__path__[0])
    folders = [book / "practice", lessons / "questions", lessons / "kit", Path(svmviz.__path__[0])]
    code = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    others = [book / "recording/packing.py", book / "recording/verdicts.py"]
    html = [lessons / "questions/templates/html/question.html.jinja"]
    return [*code, *others, *html, Path(svmviz_pages.__path__[0], "formulas.py")]
