"""`Lab`: a live figure that knows our notation, and which lines make a fit."""

from svmviz.notation import number, symbols
from svmviz_labs import lab
from svmviz_labs.conventions import Conventions
from svmviz_labs.points import Points
from svmviz_labs.tour import Tour
from svmviz_tables.indexes import check_order

__all__ = ["Lab", "Points", "Tour"]

_PURPLE = "#9467bd"


class Lab(lab.Lab):
    __doc__ = lab.Lab.__doc__

    conventions = Conventions(
        module="svmviz",
        still_plot="svmviz.plot",
        pinned={
            "boundary": {"color": _PURPLE, "lw": 3.5, "alpha": 0.6},
            "margin": {"color": _PURPLE, "lw": 1.5, "ls": ":"},
        },
        pin_button="Pin this fit (purple)",
        pin_legend="pinned fit",
        number=number,
        label=symbols,
        check_labels=check_order,
    )
