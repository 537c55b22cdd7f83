"""The book's scripts, style sheet and font. A page needs nothing from any other site."""

from pathlib import Path

import svmviz_labs
import svmviz_pages

_HERE = Path(__file__).parent
_LABS = Path(svmviz_labs.__file__).parent


def static() -> dict[str, bytes]:
    shared = [svmviz_pages.STYLES / name for name in ("formulas.css", "boxes.css")]
    styles = [_LABS / "lab.css", *shared, *sorted((_HERE / "css").glob("*.css"))]
    return {
        "book.js": svmviz_pages.script(_HERE / "js/page.js").encode(),
        "playground.js": svmviz_pages.script(_HERE / "js/playground/start.js").encode(),
        "book.css": b"".join(path.read_bytes() for path in styles),
        "katex.js": svmviz_pages.katex().encode(),
        "maths.woff": svmviz_pages.maths_font(),
    }
