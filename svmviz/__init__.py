"""Support vector machines that can be solved, drawn and moved.

The lecture is in `svm/program.py`, and then `svm/solve.py`. You can skip `svm/exact/`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmviz import datasets, kernels, plots
    from svmviz.explorer import explore
    from svmviz.lab import Lab, Points, Tour
    from svmviz.notation import set_notation
    from svmviz.plots import plot
    from svmviz.svm import Line, NotSeparableError, Solution, breakpoints, hard_margin, soft_margin
    from svmviz_tables import read_data

__all__ = [
    "Lab",
    "Line",
    "NotSeparableError",
    "Points",
    "Solution",
    "Tour",
    "breakpoints",
    "datasets",
    "explore",
    "hard_margin",
    "kernels",
    "plot",
    "plots",
    "read_data",
    "set_notation",
    "soft_margin",
]

# Names load on first use: the Jupyter server and the command line import this package too,
# and should not pay the time and memory of cvxpy and matplotlib.
_HOMES = {
    "Lab": "svmviz.lab",
    "Points": "svmviz.lab",
    "Tour": "svmviz.lab",
    "explore": "svmviz.explorer",
    "plot": "svmviz.plots",
    "read_data": "svmviz_tables",
    "set_notation": "svmviz.notation",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
    if name in ("datasets", "kernels", "plots"):
        return import_module(f"svmviz.{name}")
    return getattr(import_module(_HOMES.get(name, "svmviz.svm")), name)


def __dir__() -> list[str]:
    return __all__
