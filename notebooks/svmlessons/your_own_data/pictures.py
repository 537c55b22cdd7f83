"""The pictures that the penguin labs share with the lab on a student's file."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from svmlessons.kit import draw, number, panels, style
from svmlessons.your_own_data.study import PRICES, Model, Study
from svmviz import Line


def price_slider(C: float) -> widgets.SelectionSlider:
    return widgets.SelectionSlider(
        options=[(number(price), price) for price in PRICES], value=C, description="C"
    )


def is_narrow(ax: Axes) -> bool:
    """Whether an open table has taken part of the picture's width."""
    return ax.figure.bbox.width / ax.figure.dpi < 6


def plane(ax: Axes, X: np.ndarray, names: Sequence[str]) -> None:
    """Axes for one or two features, each on a scale of its own, with numbers written in full."""
    low, high = X.min(axis=0), X.max(axis=0)
    room = np.where(high > low, 0.08 * (high - low), np.maximum(1, 0.01 * abs(low)))
    ax.set_xlim(low[0] - room[0], high[0] + room[0])
    if X.shape[1] == 2:
        ax.set_ylim(low[1] - room[1], high[1] + room[1])
    draw.frame(ax, X, names=[style.shorten(name, 20 if is_narrow(ax) else 26) for name in names])
    ax.set_aspect("auto")
    for axis, column in zip((ax.xaxis, ax.yaxis), X.T, strict=False):
        whole = not (column % 1).any()
        # Room for about 38 digits along the bottom, or 15 beside a table.
        digits = 2 + len(f"{abs(column).max():.0f}") + (0 if whole else 1)
        width = 15 if is_narrow(ax) else 38
        fit = max(2, width // digits) if axis is ax.xaxis else 6
        axis.set_major_locator(MaxNLocator(min(6, fit), steps=[1, 2, 5, 10], integer=whole))
    ax.ticklabel_format(useOffset=False, scilimits=(-5, 7), axis="both" if X.shape[1] == 2 else "x")


def fitted(ax: Axes, study: Study, model: Model) -> None:
    """The training rows in raw units, or their scores if they have more than two features."""
    fit = model.fit
    n, d = study.X.shape
    rows = draw.sample(fit)
    y = study.y[rows]
    if d == 2:
        P, line = study.X[rows], model.line
        plane(ax, study.X, study.names)
    else:
        across = study.X[:, 0] if d == 1 else fit.functional_margins * fit.y
        P = np.column_stack([across[rows], y + 1.5 * ((rows * 0.618034 + 0.5) % 1 - 0.5)])
        if d == 1:
            line = Line([model.line.w[0], 0], model.line.b)
            plane(ax, study.X, study.names)
        else:
            line = Line([1, 0], 0)
            plane(ax, np.append(across, [-1.5, 1.5])[:, None], ["score, f(x)"])
        ax.set_ylim(-2.1, 2.1)
        ax.set_yticks([-1, 1], ["−1", "+1"])
        ax.set_ylabel("class (spread out)")
    draw.banded_line(ax, line)
    if len(rows) == n:
        draw.points(ax, P, y)
    else:  # a count of the points that coincide in a sample would be untrue
        draw.dots(ax, P, y)
    for name in ("free", "bounded"):
        draw.single_out(ax, P, fit.category[rows] == name, name)
    draw.single_out(ax, P, model.missed[rows], "misclassified")
    drawn = f"{len(rows):,} of the {n:,}" if len(rows) < n else f"The {n:,}"
    panels.title(ax, f"{drawn} rows" if is_narrow(ax) else f"{drawn} training rows")
    first, second = study.classes
    ax.set_label(f"{drawn} training rows, {first} against {second}, and the fit")


def chart(ax: Axes, study: Study, C: float, top: float) -> None:
    """Axes for errors against C, with the training errors and a cursor."""
    panels.against_C(ax, f"errors in {len(study.y):,} rows", C, top, decades=3)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    curve(ax, study.training_errors, "training")


def curve(ax: Axes, errors: Callable[[float], int], name: str | None = None, **look: Any) -> None:
    draw.curve(ax, np.log10(PRICES), [errors(C) for C in PRICES], name, **look)
