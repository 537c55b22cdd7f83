"""Text for Markdown and LaTeX, in which a user's own words stay text."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple


def marks(count: int) -> str:
    return "1 mark" if count == 1 else f"{count} marks"


def one_line(text: object) -> str:
    """A user's text, without line breaks or control characters."""
    return " ".join("".join(c for c in str(text) if c.isprintable() or c.isspace()).split())


def _as_markdown(text: str) -> str:
    """The spans keep MathJax, which reads the finished page, away from the text."""
    text = re.sub(r"[&<>*_`~^\[\]#|{}@$\\]", lambda c: f"&#{ord(c[0])};", one_line(text))
    return re.sub("&#(36|92);", r"<span>\g<0></span>", text)


def _as_latex(text: str) -> str:
    return "".join(_LATEX.get(c, c) for c in unicodedata.normalize("NFC", one_line(text)))


def _as_latex_with_font(text: str) -> str:
    """The font has the Greek letters, so they need not be borrowed from the formulas."""
    letters = unicodedata.normalize("NFC", one_line(text))
    return "".join(_LATEX.get(c, c) if c.isascii() else c for c in letters)


class Format(NamedTuple):
    suffix: str
    picture: str
    escape: Callable[[str], str]


def format_named(name: str, font: str) -> Format:
    if name == "markdown":
        return Format("md", "png", _as_markdown)
    if name == "latex":
        return Format("tex", "pdf", _as_latex_with_font if font else _as_latex)
    raise ValueError(f'There is no format {name!r}. Choose "markdown" or "latex".')


_GREEK = {c: unicodedata.name(c).split()[-1].lower() for c in "αβγδεζηθικλμνξπρστυφχψω"}
_GREEK["λ"] = "lambda"  # Unicode spells it "lamda"
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    **{c: f"\\{c}" for c in "#$%&_{}"},
    **{c: f"{c}{{}}" for c in "-<>,'`"},  # or pairs of them would join into dashes and quotes
    **{c: rf"\ensuremath{{_{k}}}" for k, c in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{c: rf"\ensuremath{{\{name}}}" for c, name in _GREEK.items()},
}


def beyond_pdflatex(text: str) -> str:
    """The characters of a user's text that pdflatex has no letter for."""
    known = {*_LATEX, *"–—‘’“”„…€•ȘșȚț"}
    letters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return "".join(c for c in letters if c in "ĦħĸĿŀŉŦŧſ" or (c > "ž" and c not in known))


def as_printed(text: str) -> str:
    """What two names have in common if a reader could not tell them apart on paper."""
    alike = str.maketrans("’‘`“”„–—ð", "'''\"\"\"--đ")
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(alike).split())
