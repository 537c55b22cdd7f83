"""Web pages that need no network: formulas, boxes for typed numbers, and paper. No SVM is here."""

from svmviz_pages.formulas import katex, maths_font, with_formulas
from svmviz_pages.one_file import STYLES, page, script

__all__ = ["STYLES", "katex", "maths_font", "page", "script", "with_formulas"]
