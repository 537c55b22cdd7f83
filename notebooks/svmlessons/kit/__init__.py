"""What the lessons share. A lesson imports no other lesson, and of `svmviz` only public names.

A lab is a view and a plan:

    def _clouds_view(ax, X, y, C):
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
        return Plan(_clouds_view, X=X, y=y, C=C_slider(), tour=tour)
"""

from svmlessons.kit.fits import Data as Data
from svmlessons.kit.fits import errors as errors
from svmlessons.kit.fits import fit_of as fit_of
from svmlessons.kit.fits import line_through as line_through
from svmlessons.kit.fits import mistakes as mistakes
from svmviz.notation import get_notation as get_notation
from svmviz.notation import in_notation as in_notation
from svmviz.notation import number as number
from svmviz.notation import symbols as symbols
