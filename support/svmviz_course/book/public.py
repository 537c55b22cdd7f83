"""The part of a notebook that may be published. The page and the download are both made from it."""

import re
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmviz_course.book.recording import MIME

WIDGET = "application/vnd.jupyter.widget-view+json"
Output = dict[str, Any]

_PRIVATE_TAGS = {"notebook-only", "private", "remove-cell", "remove_cell"}
_KNOWN_TAGS = ("setup", "show-code", "hide-solution", "raises-exception")
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
# A page shows the first of these that an output has.
_SHOWN = (MIME, WIDGET, "text/html", "text/markdown", "text/latex", *_PICTURES, "text/plain")
_UNSEEN = re.compile(
    r"(?P<code>^ *(?P<fence>```+|~~~+)[^`\n]*\n.*?^ *(?P=fence)"
    r"|(?P<ticks>`+)(?:[^\n]|\n(?! *\n))+?(?P=ticks))"
    r"|(?P<for_the_book><!-- *book:.*?-->)"
    r"|<!--.*?(?:-->|\Z)"
    r"|^\[[^\]\n]*\]: *(?:#|<>) +[(\"'][^\n]*"  # Markdown's own way to write a comment
    r"|<(?P<script>script|template)\b[^>]*>"
    r"|<(?P<hidden>\w+)\s(?:[^<>]*\s)?(?:hidden(?=[=>]|\s+[\w-]+=|\s*>)"
    r"|style=[^<>]*(?:display: *none|visibility: *hidden))[^<>]*>",
    re.S | re.M | re.I,
)


def is_private(cell: NotebookNode) -> bool:
    is_note = cell.metadata.get("slideshow", {}).get("slide_type") == "notes"
    is_tagged = bool(_PRIVATE_TAGS & {*cell.metadata.get("tags", ())})
    return is_note or is_tagged or cell.cell_type == "raw"


def notebook(whole: NotebookNode) -> NotebookNode:
    """A new notebook, so that only what is named here is carried over."""
    cells = [_cell(cell) for cell in whole.cells if not is_private(cell)]
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"
    metadata: dict[str, object] = {"kernelspec": _KERNEL}
    if whole.metadata.get("svmviz") == {"notation": "w"}:
        metadata["svmviz"] = {"notation": "w"}
    return new_notebook(cells=cells, metadata=from_dict(metadata))


def _cell(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type == "code":
        new = new_code_cell(cell.source)
    else:
        new = new_markdown_cell(visible(cell.source))
        for name, picture in cell.get("attachments", {}).items():
            if f"attachment:{name}" in unquote(new.source):
                new.setdefault("attachments", {})[name] = picture
    if tags := [tag for tag in cell.metadata.get("tags", ()) if tag in _KNOWN_TAGS]:
        new.metadata.tags = tags
    if slide_type := cell.metadata.get("slideshow", {}).get("slide_type"):
        new.metadata.slideshow = {"slide_type": slide_type}
    if "figure" in cell.metadata:
        new.metadata.figure = cell.metadata.figure
    return new


def visible(text: str) -> str:
    """Markdown or HTML, without the comments, scripts and hidden elements that no reader sees."""
    pieces = []
    start = 0
    while found := _UNSEEN.search(text, start):
        is_shown = found["code"] or found["for_the_book"]
        pieces.append(text[start : found.end() if is_shown else found.start()])
        tag = found["script"] or found["hidden"]
        start = _end_of_element(text, tag, found.end()) if tag else found.end()
    return "".join([*pieces, text[start:]])


def _end_of_element(text: str, tag: str, start: int) -> int:
    if tag.lower() in ("img", "input", "br", "hr"):
        return start
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^>]*>", re.I).finditer(text, start):
        depth += -1 if found[1] else 1
        if depth == 0:
            return found.end()
    return len(text)


def outputs(cell: NotebookNode, folder: Path) -> list[Output]:
    """What a page shows of a cell's outputs: no warnings, tracebacks or paths of this computer."""
    shown: list[Output] = []
    for output in cell.outputs:
        if output.output_type == "error":
            shown.append({"text": _without_paths(f"{output.ename}: {output.evalue}\n", folder)})
        elif output.get("name") == "stdout":
            shown.append({"text": _without_paths(output.text, folder)})
        elif kinds := [kind for kind in _SHOWN if kind in output.get("data", ())]:
            kind = kinds[0]
            content = output.data[kind]
            if kind in ("text/html", "text/markdown", "image/svg+xml"):
                content = visible(content)
            if kind.startswith("text/"):
                content = _without_paths(content, folder)
            shown.append({"data": {kind: {} if kind == WIDGET else content}})
    return shown


def _without_paths(text: str, folder: Path) -> str:
    short = dict.fromkeys(folder.parents, "…")
    short |= dict.fromkeys(map(Path, (*sys.path, sys.prefix, tempfile.gettempdir())), "…")
    short |= {Path.home(): "~", folder: "."}
    for path in sorted(short, key=lambda path: -len(str(path))):
        if path.is_absolute() and path != path.parent:
            pattern = r"[/\\]+".join(map(re.escape, re.split(r"[/\\]", str(path))))
            text = re.sub(rf"(?:file://|(?<![\w./~…-])){pattern}(?![\w-])", short[path], text)
    return text
