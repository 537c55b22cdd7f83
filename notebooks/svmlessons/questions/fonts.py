"""Whether LaTeX can print a user's text as it is written, and the font that lets it."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from svmlessons.questions import markup

_BEGIN = r"\begin{document}"
_MOST_LISTED = 8
_OTHER_TITLE = "For LaTeX, change the title or the course."
_OTHER_NAMES = 'For LaTeX, print IDs in place of names: columns="ID".'


def check_name(font: str) -> None:
    if not re.fullmatch(r"[\w .+-]*", font):
        raise ValueError(f'font= takes the name of a font, such as "Noto Serif", not {font!r}.')


def obstacle(heading: str, names: Sequence[str], font: str) -> str:
    """Why LaTeX would misprint the heading or a name, and the way out. Empty if it would not."""
    of_heading = _obstacle([heading], markup.beyond_pdflatex, font, _OTHER_TITLE)
    return of_heading or _obstacle(names, markup.beyond_pdflatex_text, font, _OTHER_NAMES)


def _obstacle(texts: Sequence[str], lacks: Callable[[str], str], font: str, way_out: str) -> str:
    if backwards := [*filter(markup.has_right_to_left, texts)]:
        return f"LaTeX would print this in the wrong direction: {_listed(backwards)}. {way_out}"
    if joined := [*filter(_needs_shaping, texts)]:
        return f"LaTeX would not join the letters of this correctly: {_listed(joined)}. {way_out}"
    lacking = [*filter(lacks, texts)]
    if font or not lacking:
        return ""
    return (
        f"pdflatex cannot print {lacks(''.join(lacking[:_MOST_LISTED]))} in: {_listed(lacking)}. "
        f"{way_out} Or name an installed font that has these letters, as in "
        'Sheets(font="Noto Serif"), and compile with xelatex or lualatex.'
    )


def _listed(texts: Sequence[str]) -> str:
    more = f"; and {len(texts) - _MOST_LISTED} more" if len(texts) > _MOST_LISTED else ""
    return "; ".join(texts[:_MOST_LISTED]) + more


def _needs_shaping(text: str) -> bool:
    """Whether it has signs like the vowels of Devanagari, which a font alone does not place."""
    last_accent = "\u036f"
    letters = unicodedata.normalize("NFC", text)
    return any(c > last_accent and unicodedata.category(c) in ("Mn", "Mc") for c in letters)


def with_font(source: str, font: str) -> str:
    """Added here and not in a template, so that it holds for a lecturer's templates too."""
    if not font:
        return source
    lines = [
        r"\usepackage{fontspec} % Compile with xelatex or lualatex.",
        rf"\setmainfont{{{font}}}",
        r"\tracinglostchars=3 % A letter that the font lacks is an error, and not a gap.",
        _BEGIN,
    ]
    return source.replace(_BEGIN, "\n".join(lines), 1)
