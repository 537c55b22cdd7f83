"""`explore`: the general lab."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from svmviz import datasets, kernels
from svmviz.lab import Lab, Points
from svmviz.notation import symbols
from svmviz.plots import plot
from svmviz.svm import NotSeparableError, Solution, limits
from svmviz.svm.errors import UncertifiedError
from svmviz.svm.gram import Kernel
from svmviz.svm.solve import refit
from svmviz_labs.code_writer import CodeWriter
from svmviz_labs.points import MOST_HANDLES
from svmviz_tables import inputs

_TOGGLES = {
    "margin": "margin lines",
    "w": "direction of w",
    "slack": "slack",
    "categories": "support vectors",
    "misclassified": "misclassified",
}


def readouts(solution: Solution) -> dict[str, Any]:
    """w, b, the margin, the terms of the objective, and the count of training errors."""
    values = {
        name: getattr(solution, name) for name in ("w", "b", "margin") if hasattr(solution, name)
    }
    values["½‖w‖²"] = solution.squared_norm / 2
    if math.isfinite(solution.C):
        values["C Σξ"] = solution.C * solution.slack.sum()
        values["objective"] = solution.objective
        predicted_positive = solution.y * solution.functional_margins >= 0
        values["errors"] = int(np.sum(predicted_positive != (solution.y > 0)))
    return {symbols(name): value for name, value in values.items()}


def table(solution: Solution) -> pd.DataFrame:
    columns = {"y·f": solution.functional_margins, symbols("ξ"): solution.slack}
    return pd.DataFrame(columns | {"α": solution.alpha, "category": solution.category})


class _LastFit:
    """The latest problem and its outcome, as a lab draws one state several times."""

    def __init__(self) -> None:
        self.fit: Solution | None = None
        self.solved: tuple[tuple, Solution | ValueError] | None = None

    def solve(
        self, X: ArrayLike, y: ArrayLike, C: float, positive: object, kernel: Kernel | None
    ) -> Solution:
        data = inputs.dataset(X, y, positive)
        rows = None if data.index is None else list(data.index)
        problem = data.X.tobytes(), data.y.tobytes(), data.classes, data.features, rows, C, kernel
        solved = self.solved  # read once, as frames are also drawn ahead in another thread
        if solved is None or solved[0] != problem:
            try:
                # The fit of a moment before only speeds the solver up: the answer is the same.
                self.fit = fit = refit(self.fit, X, y, C, positive=positive, kernel=kernel)
                self.solved = solved = problem, fit
            except (NotSeparableError, UncertifiedError) as error:
                self.solved = solved = problem, error
        if isinstance(solved[1], ValueError):
            raise solved[1]
        return solved[1]


def _kernel(kernel: Any, state: Mapping[str, object]) -> Kernel | None:
    """The kernel, as the slider for its setting has it."""
    settings = {name: state[name] for name in ("gamma", "degree") if name in state}
    return replace(kernel, **settings) if settings else kernel


def _view(
    last: _LastFit,
    kernel: Kernel | None,
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    hard: bool,
    positive: object,
    **more: object,
) -> str | tuple[dict[str, object], str, pd.DataFrame]:
    try:
        fit = last.solve(X, y, math.inf if hard else C, positive, _kernel(kernel, more))
    except NotSeparableError as error:
        plot(error, ax)
        why = "No line separates these classes: the starred point lies in the convex hull of both."
        if kernel is not None:
            why = "This kernel cannot separate the starred points."
        return f"{why} Move the points apart, or untick “hard margin”."
    plot(fit, ax, layers=["boundary", *(name for name in _TOGGLES if more.get(f"show_{name}"))])
    free = np.sum(fit.category == "free")
    bounded = np.sum(fit.category == "bounded")
    kinds = "" if hard else f": {free} free (0 < α < C) and {bounded} bounded (α = C)"
    sentence = f"{free + bounded} of the {len(fit.y)} points are support vectors (SVs){kinds}."
    return readouts(fit), sentence, table(fit)


def _presets(curved: bool) -> dict[str, dict[str, object]]:
    sets = {
        "Two clouds, apart": datasets.blobs(30, gap=5.5),
        "Two clouds, overlapping": datasets.blobs(60, gap=2.5),
        "An intruder": datasets.toy("intruder"),
        "Four corners": datasets.toy("square"),
        "XOR": datasets.toy("xor"),
        "Penguins: Adelie, Gentoo": datasets.penguins(),
        "Penguins: Adelie, Chinstrap": datasets.penguins(classes=("Adelie", "Chinstrap")),
    }
    if curved:
        cloud = datasets.blobs(60, gap=0)[0]
        sets["A ring"] = cloud, np.where(np.hypot(*cloud.T) < 1, 1, -1)
    return {name: {"X": X, "y": y, "positive": None} for name, (X, y) in sets.items()}


def _log_slider(value: float, reach: int, **look: object) -> widgets.FloatLogSlider:
    power = math.log10(value)
    low = min(-reach, math.floor(power) - 1)
    high = max(reach, math.ceil(power) + 1)
    return widgets.FloatLogSlider(value, min=low, max=high, step=0.1, **look)


def _check_size(n: int, d: int) -> None:
    if n > MOST_HANDLES:
        raise ValueError(
            f"explore takes up to {MOST_HANDLES:,} points, and this has {n:,}. "
            "Take a sample, or draw one fit with svmviz.plot(svmviz.soft_margin(X, y, C))."
        )


def explore(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    *,
    hard: bool = False,
    positive: object = None,
    kernel: Kernel | None = None,
) -> Lab:
    """The general lab: move, add, delete and relabel points, and slide C.

    `hard=True` starts with the hard margin. A kernel of `svmviz.kernels` adds a slider for its γ
    or its degree. With more than two features the lab shows scores, and the points cannot be moved.
    """
    data = inputs.dataset(X, y, positive, _check_size)
    C = limits.read_C(C, hard=True)
    if math.isinf(C):
        C, hard = 1.0, True
    limits.check_C(C)
    labels: Any = [data.classes[int(sign > 0)] for sign in data.y]
    if isinstance(y, pd.Series):
        labels = y.reset_index(drop=True)  # a lab's rows count from 0
    points = data.X if data.features is None else pd.DataFrame(data.X, columns=data.features)

    # Bad input fails here. That there is no hard margin is for the lab to show.
    last = _LastFit()
    shown = (NotSeparableError, UncertifiedError) if hard else ()
    with suppress(*shown):
        last.solve(points, labels, math.inf if hard else C, positive, kernel)

    slider = _log_slider(C, 3, disabled=hard)
    settings = {}
    if isinstance(kernel, kernels._Rbf):
        settings["gamma"] = _log_slider(kernel.gamma, 2, description="γ")
    elif isinstance(kernel, kernels._Polynomial):
        settings["degree"] = widgets.IntSlider(kernel.degree, 1, max(5, kernel.degree))
    switch = widgets.Checkbox(hard, description="hard margin")
    switch.observe(lambda change: setattr(slider, "disabled", change.new), "value")
    toggles = {
        f"show_{name}": widgets.Checkbox(True, description=symbols(label))
        for name, label in _TOGGLES.items()
        if name != "w" or kernel is None
    }
    return Lab(
        partial(_view, last, kernel),  # which the lab calls as view(ax, **state)
        partial(_as_python, kernel),
        X=Points(points, labels="y"),
        y=labels,
        C=slider,
        **settings,
        hard=switch,
        positive=positive,
        presets=_presets(kernel is not None),
        tucked=toggles,
        **toggles,
    )


def _as_python(
    kernel: Kernel | None,
    source: CodeWriter,
    state: Mapping[str, object],
    changed: Mapping[str, object],
) -> str:
    given = {name: state[name] for name in ("X", "y", "C", "hard", "positive")}
    if kernel is not None:
        given["kernel"] = _kernel(kernel, state)
    layers = {name: on for name, on in changed.items() if name.startswith("show_")}
    made = source.call(f"{source.module('svmviz')}.explore", [], given)
    return f"{made}.update({source.keywords(layers)})" if layers else made
