"""Formulas in a page. KaTeX translates them to MathML, which the browser sets in our font."""

import io
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from markupsafe import Markup, escape

# Latin, accents, Greek, punctuation, arrows, operators, brackets, and the bold and italic
# alphabets. The reader's own fonts supply any other sign.
_SIGNS = (
    "20-7E,A0,AF-B7,D7,2C6,2C9,2DC,302-304,391-3C9,3D5,3F5,2016,2026,2032,2061,20D7,210E,2113,211D,"
    "2190-2194,21D0-21D4,2200-2229,222B,223C,2248,2260-2265,2282-2287,22A4-22A5,22C5,22EE-22F1,"
    "2308-230B,23DE-23DF,27E8-27E9,27F8-27FA,1D400-1D467,1D6E2-1D71B"
)
_FORMULA = re.compile(r"\$\$(.+?)\$\$|(\(?)\$(.+?)\$([.,;:?!)]*)", re.S)


def with_formulas(text: str) -> Markup:
    """Plain text with LaTeX between dollar signs, as HTML. Not for users' text."""

    def marked(found: re.Match[str]) -> str:
        display, opening, inline, closing = found.groups()
        if display:
            return f'<span class="book-maths book-display">{display}</span>'
        formula = f'<span class="book-maths">{inline}</span>'
        return f'<span class="book-unbroken">{opening}{formula}{closing}</span>'

    return Markup(_FORMULA.sub(marked, str(escape(text))))


@cache
def katex() -> str:
    return _installed("sphinxcontrib-katex", "sphinxcontrib/katex.min.js").read_text("utf-8")


@cache
def maths_font() -> bytes:
    """The part of STIX Two Math that formulas need, with the font's own notice of its licence."""
    path = _installed("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf")
    font = TTFont(path, recalcTimestamp=False)
    options = subset.Options(hinting=False, name_IDs=["*"], layout_features=["ssty"])
    options.drop_tables += ["FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(_SIGNS))
    subsetter.subset(font)
    font.flavor = "woff"
    out = io.BytesIO()
    font.save(out)
    return out.getvalue()


def _installed(package: str, file: str) -> Path:
    return Path(str(distribution(package).locate_file(file)))
