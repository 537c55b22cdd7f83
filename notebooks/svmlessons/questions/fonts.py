"""Whether LaTeX can print a user's text as it is written, and the font that lets it."""

import re
import unicodedata
from collections.abc import Sequence

from svmlessons.questions import markup

_BEGIN = r"\begin{document}"


def check_name(font: str) -> None:
    if not re.fullmatch(r"[\w .+-]*", font):
        raise ValueError(f'font= takes the name of a font, such as "Noto Serif", not {font!r}.')


def require_printable(texts: Sequence[str], font: str, way_out: str) -> None:
    if backwards := [text for text in texts if _runs_right_to_left(text)]:
        raise ValueError(
            f"LaTeX would print this in the wrong direction: {'; '.join(backwards[:8])}. "
            f"Nothing was written. {way_out}"
        )
    lacking = [text for text in texts if markup.beyond_pdflatex(text)]
    if lacking and not font:
        letters = markup.beyond_pdflatex("".join(lacking[:8]))
        raise ValueError(
            f"pdflatex cannot print {letters} in: {'; '.join(lacking[:8])}. Nothing was written. "
            f"{way_out} Or name an installed font that has these letters, as in "
            'Sheets(font="Noto Serif"), and compile with xelatex or lualatex.'
        )


def _runs_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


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
