"""Text for Markdown, LaTeX and HTML, in which a user's own words stay text."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

# Python calls these unprintable, but names have them: the joiners of Persian and of Indian
# scripts, and Chinese characters that are private, or newer than Python.
_IN_NAMES = re.compile("(?<=[\u0600-\u0dff])[\u200c\u200d]|[\ue000-\uf8ff\U00020000-\U0003347f]")


def marks(count: int) -> str:
    return "1 mark" if count == 1 else f"{count} marks"


def one_line(text: object) -> str:
    """A user's text, without line breaks or control characters."""
    whole = str(text)
    kept = (
        c
        for k, c in enumerate(whole)
        if c.isprintable() or c.isspace() or _IN_NAMES.match(whole, k)
    )
    return " ".join("".join(kept).split())


def has_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def as_html(text: str) -> Markup:
    """In its own direction. After an Arabic name, the ID 24-017 would else be shown as 017-24."""
    text = one_line(text)
    if not has_right_to_left(text):
        return Markup("<bdi>{}</bdi>").format(text) if text else Markup()
    runs = [
        escape(" ".join(words)) if backwards else Markup("<bdi>{}</bdi>").format(" ".join(words))
        for backwards, words in groupby(text.split(), has_right_to_left)
    ]
    direction = "rtl" if has_right_to_left(next(filter(str.isalpha, text), "")) else "ltr"
    return Markup('<bdi dir="{}">{}</bdi>').format(direction, Markup(" ").join(runs))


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


HTML = Format("html", "", as_html)  # its pictures are inside it


def format_named(name: str, font: str) -> Format:
    if name == "markdown":
        return Format("md", "png", _as_markdown)
    if name == "latex":
        return Format("tex", "pdf", _as_latex_with_font if font else _as_latex)
    if name == "html":
        return HTML
    raise ValueError(f'There is no format {name!r}. Choose "markdown", "latex" or "html".')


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


def beyond_pdflatex_text(text: str) -> str:
    """The characters of a user's text that pdflatex has no letter for, outside formulas."""
    letters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return "".join(
        c for c in letters if c in "ĦħĸĿŀŉŦŧſ" or (c > "ž" and c not in "–—‘’“”„…€•ȘșȚț")
    )


def beyond_pdflatex(text: str) -> str:
    """Those that formulas lack too. The λ of a formula will do in a title, but not in a name."""
    return "".join(c for c in beyond_pdflatex_text(text) if c not in _LATEX)


def as_printed(text: str) -> str:
    """What two names have in common if a reader could not tell them apart on paper."""
    alike = str.maketrans("’‘`“”„–—ð", "'''\"\"\"--đ", "\u200c\u200d")
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(alike).split())
