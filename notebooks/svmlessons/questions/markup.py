"""Text for Markdown and LaTeX, in which a user's own words stay text."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

NUMERALS = ("i", "ii", "iii", "iv")  # a part (b) would be taken for the offset


def marks(count: int) -> str:
    return f"{count} mark{'s' * (count != 1)}"


def one_line(text: object) -> str:
    """A user's text, without line breaks or control characters."""
    return " ".join("".join(c for c in str(text) if c.isprintable() or c.isspace()).split())


def _as_markdown(text: str) -> str:
    """The spans keep MathJax, which reads the finished page, away from the text."""
    text = re.sub(r"[&<>*_`~^\[\]#|{}@$\\]", lambda c: f"&#{ord(c[0])};", text)
    return re.sub("&#(36|92);", r"<span>\g<0></span>", text)


def _as_latex(text: str) -> str:
    return "".join(_LATEX.get(c, c) for c in unicodedata.normalize("NFC", text))


def as_latex_with_font(text: str) -> str:
    """The font has the Greek letters, so they need not be borrowed from the formulas."""
    return "".join(_as_latex(c) if c.isascii() else c for c in unicodedata.normalize("NFC", text))


class Format(NamedTuple):
    suffix: str
    picture: str
    escape: Callable[[str], str]


FORMATS = {"markdown": Format("md", "png", _as_markdown), "latex": Format("tex", "pdf", _as_latex)}

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    **{c: f"\\{c}" for c in "#$%&_{}"},
    **{c: f"{c}{{}}" for c in "-<>,'`"},  # or pairs of them would join into dashes and quotes
    **{c: rf"\ensuremath{{_{k}}}" for k, c in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{
        c: rf"\ensuremath{{\{unicodedata.name(c).split()[-1].lower().replace('md', 'mbd')}}}"
        for c in "αβγδεζηθικλμνξπρστυφχψω"
    },
}


def beyond_pdflatex(text: str) -> str:
    """The characters of a user's text that pdflatex has no letter for."""
    known = {*_LATEX, *"–—‘’“”„…€•ȘșȚț"}
    return "".join(
        c
        for c in dict.fromkeys(unicodedata.normalize("NFC", text))
        if c in "ĦħĸĿŀŉŦŧſ" or (c > "ž" and c not in known)
    )


def as_printed(text: str) -> str:
    """What two names have in common if a reader could not tell them apart on paper."""
    alike = str.maketrans("’‘`“”„–—ð", "'''\"\"\"--đ")
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(alike).split())
