"""One notebook and its recorded outputs, as the HTML of a chapter."""

import base64
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, select_autoescape
from markupsafe import Markup
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from svmlessons.kit.judges import TOO_FEW_DIGITS
from svmlessons.kit.rounding import NEARLY
from svmviz_course import course
from svmviz_course.book import answer_form, prose, public
from svmviz_course.book.folder import RECORDED
from svmviz_course.book.public import WIDGET, Output
from svmviz_course.book.recording import MIME
from svmviz_course.book.running import NotebookRun

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "pages"),
    autoescape=select_autoescape(["html.jinja"]),
    trim_blocks=True,
)
_ONLY_SHOWS = re.compile(r"(\w+ = )?[\w.]+\(\)(\n\w+)?")  # such as `labs.penguins()`
_CHECKS = re.compile(r"(?m)^(# *)?[\w.]+\.(check|hint|solution)\(.*\n?")


@dataclass(frozen=True)
class Chapter:
    run: NotebookRun
    binder: str  # the link that opens it live, or ""

    @property
    def name(self) -> str:
        """Of its page. The book's own pages keep theirs."""
        stem = re.sub(r"[^\w-]+", "_", self.run.notebook.stem)
        return f"{stem}_" if stem.lower() in ("index", "live", "search", "genindex") else stem

    @property
    def download(self) -> str:
        return f"notebooks/{self.run.notebook.name}"

    @cached_property
    def notebook(self) -> NotebookNode:
        return public.notebook(course.read(self.run.notebook))

    def html(self) -> str:
        outputs = iter(self.run.outputs())
        pieces = []
        for cell in self.notebook.cells:
            if cell.cell_type == "markdown":
                pieces.append(str(self._markdown(cell.source, cell.get("attachments"))))
            else:
                tags = cell.metadata.get("tags", ())
                pieces.append("\n".join(self._code(cell.source.strip(), tags, next(outputs))))
        page = "\n".join(pieces)
        if not page.lstrip().startswith("<h1"):
            page = f"<h1>{self.name}</h1>{page}"
        buttons = self._parts.buttons(self.binder, quote(self.download))
        return page.replace("</h1>", f"</h1>{buttons}", 1)

    def first_lab(self) -> str:
        labs = self.run.labs()
        return self._parts.lab(labs[0]) if labs else ""

    @cached_property
    def _parts(self) -> Any:
        names = {
            "folder": f"{RECORDED}/{self.run.folder.name}/",
            "live": self.binder or "live.html",
        }
        return TEMPLATES.get_template("parts.html.jinja").make_module(names)

    def _markdown(self, text: str, attachments: dict | None = None) -> Markup:
        return Markup(prose.markdown(text, self.run.notebook.parent, attachments))

    def _code(self, code: str, tags: list[str], outputs: list[Output]) -> Iterator[str]:
        ours = [output["data"][MIME] for output in outputs if MIME in output.get("data", ())]
        exercises = [each["exercise"] for each in ours if "exercise" in each]
        if exercises:
            yield from (self._exercise(exercise, code) for exercise in exercises)
            return
        if not _CHECKS.sub("", code).strip():  # a student's own call for a hint
            return
        only_draws = outputs and len(ours) == len(outputs) and "show-code" not in tags
        only_shows = outputs and _ONLY_SHOWS.fullmatch(code)
        if "setup" in tags:
            yield self._parts.folded("The set-up code", _python(code))
        elif not only_shows:
            yield self._parts.folded("The code", _python(code)) if only_draws else _python(code)
        text = ""
        for output in outputs:
            if "text" in output:
                text += output["text"]
            else:
                yield _printed(text) + self._output(output)
                text = ""
        yield _printed(text)

    def _output(self, output: Output) -> str:
        [(kind, content)] = output["data"].items()
        ours = content if kind == MIME else {}
        if "lab" in ours:
            return str(self._parts.lab(ours["lab"]))
        if ours.get("needs_python") or kind == WIDGET:
            picture = self._parts.picture(ours["figure"]) if ours else ""
            return f"{picture}{self._parts.needs_python()}"
        if "figure" in ours:
            return str(self._parts.picture(ours["figure"]))
        if kind == "text/html":
            return f'<div class="book-output">{content}</div>'
        if kind in ("text/markdown", "text/latex"):
            return str(self._markdown(content))
        if kind == "image/svg+xml":  # the one kind of picture that Jupyter stores as text
            content = base64.b64encode(content.encode()).decode()
        if kind.startswith("image/"):
            return f'<img class="book-picture" alt="A picture" src="data:{kind};base64,{content}">'
        return _printed(content)

    def _exercise(self, exercise: dict[str, Any], code: str) -> str:
        parts = exercise.get("parts")
        messages = {"nearly": NEARLY, "too_few_digits": TOO_FEW_DIGITS}
        verdicts = {"parts": parts, "praise": exercise.get("praise"), "messages": messages}
        return self._parts.exercise(
            rows=answer_form.rows(parts, code) if parts else [],
            verdicts=json.dumps(verdicts, ensure_ascii=False),
            code=_python(_CHECKS.sub("", code).strip()),
            in_lab=exercise["in_lab"],
            hints=[self._markdown(hint) for hint in exercise["hints"]],
            solution=self._markdown(exercise["solution"]),
        )


def _python(code: str) -> Markup:
    code = re.sub(r" *# noqa\b.*", "", code)
    return Markup(highlight(code, PythonLexer(), HtmlFormatter()) if code else "")


def _printed(text: str) -> str:
    """As a terminal leaves it: a line that was written over shows its last version."""
    text = re.sub(r"[^\n\r]*\r(?!\n)", "", strip_ansi(text)).rstrip()
    return str(Markup('<pre class="book-output">{}</pre>').format(text)) if text else ""
