"""The book's templates, and Python code as HTML."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, select_autoescape
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "pages"),
    autoescape=select_autoescape(["html.jinja"]),
    trim_blocks=True,
)


def highlighted(code: str) -> Markup:
    code = re.sub(r" *# noqa\b.*", "", code)
    return Markup(highlight(code, PythonLexer(), HtmlFormatter()) if code else "")
