"""A report, as HTML and as plain text. Names and headings stay text in both."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from svmlessons.kit.showing import ShownOnce
from svmlessons.tracking.cells import Status
from svmlessons.tracking.entries import Entry

LABELS = {
    Status.RIGHT: "Right",
    Status.TO_TRY_AGAIN: "To try again",
    Status.NOT_ATTEMPTED: "Not attempted",
}
_CELL = 'style="text-align: left; vertical-align: top; padding: 0.4em 0.3em"'


class Text(NamedTuple):
    plain: str
    html: str


def join(parts: Iterable[Text | str], separator: str = "") -> Text:
    texts = [Text(part, escape(part)) if isinstance(part, str) else part for part in parts]
    plain = separator.join(text.plain for text in texts)
    return Text(plain, separator.join(text.html for text in texts))


def bold(words: str) -> Text:
    return Text(words, f"<b>{escape(words)}</b>")


def link(words: str, address: str, title: str = "") -> Text:
    tooltip = f' title="{escape(title)}"' if title else ""
    style = 'style="text-decoration: underline"'
    return Text(words, f'<a href="{escape(address)}"{tooltip} {style}>{escape(words)}</a>')


def counts(entries: Sequence[Entry]) -> str:
    statuses = [entry.status for entry in entries]
    parts = [f"{statuses.count(status)} {label.lower()}" for status, label in LABELS.items()]
    return f"{', '.join(parts)}."


class Report(ShownOnce):
    def __init__(self) -> None:
        self._blocks: list[Text] = []

    def paragraph(self, *parts: Text | str) -> None:
        text = join(parts)
        self._blocks.append(Text(text.plain, f"<p>{text.html}</p>"))

    def list_of(self, heading: str, items: Sequence[Text]) -> None:
        if items:
            plain = "".join(f"\n- {item.plain}" for item in items)
            html = "".join(f"<li>{item.html}</li>" for item in items)
            self._blocks.append(Text(heading + plain, f"{bold(heading).html}<ul>{html}</ul>"))

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[Text]]) -> None:
        lines = [join(headings, " | ").plain]
        head = "".join(f"<th {_CELL}>{escape(heading)}</th>" for heading in headings)
        body = ""
        for row in rows:
            lines.append(join(row, " | ").plain)
            body += "<tr>" + "".join(f"<td {_CELL}>{text.html}</td>" for text in row) + "</tr>"
        content = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
        html = f'<table style="margin-left: 0; table-layout: auto">{content}</table>'
        self._blocks.append(Text("\n".join(lines), html))

    def formats(self) -> dict[str, str]:
        plain, html = join(self._blocks, "\n")
        # The classes keep MathJax away from dollar signs in names and headings.
        html = f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
        return {"text/html": html, "text/plain": plain}
