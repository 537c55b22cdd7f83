"""What the lessons share. A lesson imports this kit and the public names of `svmviz`, no more.

A lab is a view and a plan:

    def _view(ax, X, y, C):
        fit = fit_of(X, y, C)
        panels.plane(ax, (-4, 4), (-3, 3), "Two classes, and their fit")
        draw.points(ax, X, y)
        draw.banded_line(ax, fit.line)
        draw.legend(ax, [*style.CLASSES, *style.LINES])
        return {"errors": errors(fit, X, y)}

    @course_lab
    def clouds() -> Plan:
        X, y = datasets.blobs(30)
        tour = Tour(
            ("At C = {C}, the fit makes {errors} errors.",),
            ("At C = {C}, the band is wider, and the fit makes {errors}.", {"C": 0.01}),
        )
        return Plan(_view, X=X, y=y, C=C_slider(), tour=tour)
"""

from svmlessons.kit import draw, panels, style
from svmlessons.kit.fits import Data, errors, fit_of, line_through, mistakes
from svmlessons.kit.labs import C_slider, Plan, course_lab
from svmlessons.kit.rows import in_words, row_numbers
from svmviz.notation import get_notation, in_notation, number, symbols

__all__ = [
    "C_slider",
    "Data",
    "Plan",
    "course_lab",
    "draw",
    "errors",
    "fit_of",
    "get_notation",
    "in_notation",
    "in_words",
    "line_through",
    "mistakes",
    "number",
    "panels",
    "row_numbers",
    "style",
    "symbols",
]
