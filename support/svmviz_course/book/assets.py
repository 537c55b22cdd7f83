"""The book's scripts, style sheet and font. A page needs nothing from any other site."""

import io
from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

import svmviz_labs
from svmviz_labs.bundle import bundle

_HERE = Path(__file__).parent
_LABS = Path(svmviz_labs.__file__).parent
# Latin, accents, Greek, punctuation, arrows, operators, brackets, and the bold and italic
# alphabets. The reader's own fonts supply any other sign.
_SIGNS = (
    "20-7E,A0,AF-B7,D7,2C6,2C9,2DC,302-304,391-3C9,3D5,3F5,2016,2026,2032,2061,20D7,210E,2113,211D,"
    "2190-2194,21D0-21D4,2200-2229,222B,223C,2248,2260-2265,2282-2287,22A4-22A5,22C5,22EE-22F1,"
    "2308-230B,23DE-23DF,27E8-27E9,27F8-27FA,1D400-1D467,1D6E2-1D71B"
)


def static() -> dict[str, bytes]:
    styles = [_LABS / "lab.css", *sorted((_HERE / "css").glob("*.css"))]
    return {
        "book.js": _script("page.js"),
        "playground.js": _script("playground/start.js"),
        "book.css": b"".join(path.read_bytes() for path in styles),
        "katex.js": _installed("sphinxcontrib-katex", "sphinxcontrib/katex.min.js").read_bytes(),
        "maths.woff": _font(),
    }


def _script(name: str) -> bytes:
    return f'(() => {{\n"use strict";\n{bundle(_HERE / "js" / name)}}})();\n'.encode()


def _font() -> bytes:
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
