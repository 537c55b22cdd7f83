"""The labs and figures of notebook 07."""

from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import Data, draw, fit_of, number, panels, style, symbols
from svmlessons.kit.labs import Notes, Plan, State, course_lab
from svmlessons.kit.rows import CLEAR_OF_A_RING, row_numbers, towards
from svmlessons.the_dual import checklist
from svmlessons.the_dual.checklist import kkt as kkt
from svmlessons.the_dual.drawing import chain
from svmlessons.the_dual.wall import wall as wall
from svmviz import Line, Points, Tour, datasets, hard_margin, plot

GAP_OPENING = {"alpha": 0.35, "C": 0.8}

_LINES = ["boundary", "margin"]
_ALPHAS = np.linspace(0, 1, 101)
_PRIMAL: style.Look = {"color": style.INK, "linestyle": "--"}
_DUAL: style.Look = {"color": style.GREEN, "linewidth": 2}
_RAY = style.look("w", color=style.GREEN)
_FRAME: style.Look = {"fill": False, "edgecolor": style.GREEN, "linewidth": 3, "alpha": 1}
_GAP = style.swatch(style.PINK, linewidth=3)


def four_points() -> Data:
    return np.array([(-1.0, 2), (1, 2), (3, 3), (3, 1)]), np.array([-1, -1, 1, 1])


def six_points() -> Data:
    return checklist.X.copy(), checklist.y.copy()


def arrows() -> None:
    """The hard margin of the four points, and its w as a sum of arrows."""
    fit = hard_margin(*four_points())
    data, ax = panels.still(2, (8, 3.3))
    panels.window(data, (-1.8, 4.2), (0, 4.2))
    plot(fit, data, layers=[*_LINES, "categories"], legend=False)
    row_numbers(data, fit.X, CLEAR_OF_A_RING)
    panels.chart(ax, (-0.85, 1.3), (-1.2, 0.3), aspect="equal")
    chain(ax, fit.X, fit.y, fit.alpha)
    draw.arrow(ax, (0, 0), fit.w, gid="w", zorder=5)
    draw.write(ax, (1.04, 0), symbols("w"), "w")
    panels.title(ax, "The arrows α y x, head to tail")


def offsets() -> None:
    """The right w, with b taken from rows with 0 < α < C, α = C and α = 0."""
    fit = checklist.optimum()
    axes = panels.still(3, (8, 3.4), layout="constrained", sharey=True)
    for ax, row in zip(axes, (3, 2, 0), strict=True):
        b = fit.y[row] - fit.X[row] @ fit.w
        heading = symbols(f"Row {row}, α = {number(fit.alpha[row])}:  b = {number(b)}")
        panels.window(ax, (-3, 3), (-2, 5))
        plot(Line(fit.w, b), ax, X=fit.X, y=fit.y, layers=_LINES, legend=False, title=heading)
        draw.boundary(ax, fit.line, gid="optimum", **_GAP, alpha=0.6, zorder=2)
        draw.mark(ax, fit.X[row], "spotlight", gid="grip-disc")
        ax.label_outer()
    keys: list[style.Entry] = [("boundary", "line from the green row"), (_GAP, "the optimum")]
    draw.legend(axes[0], keys, below=True)


def pair_values(alpha: float | np.ndarray, C: float) -> tuple[Any, Any]:
    """P and D on the pair when both multipliers are `alpha`, so that w = (2α, 0), with b = 0."""
    w = 2 * alpha
    return w**2 / 2 + 2 * C * np.maximum(0, 1 - w), 2 * alpha - w**2 / 2


def _gap_view(axes: list[Axes], alpha: float, C: float) -> Notes:
    data, ax = axes
    X, y = datasets.toy("pair")
    line = Line((alpha * y) @ X, 0)
    panels.window(data, (-3.2, 3.2), (-2, 2))
    if alpha:
        plot(line, data, X=X, y=y, layers=_LINES, legend=False, title="The line that α gives")
    else:
        plot(None, data, X=X, y=y, legend=False, title="α = 0 gives no line")

    about = "The primal cost P and the dual value D against α, with α > C shaded."
    panels.chart(ax, (0, 1), (0, 1.7), about, x="α of each point")
    primal, dual = pair_values(_ALPHAS, C)
    draw.curve(ax, _ALPHAS, primal, gid="primal", **_PRIMAL)
    draw.curve(ax, _ALPHAS, dual, gid="given-dual", **_DUAL)
    draw.box(ax, (C, 1), (0, 1.7), gid="given-cap", alpha=0.2)
    P, D = pair_values(alpha, C)
    if alpha <= C:
        draw.mark(ax, [(alpha, D), (alpha, P)], gid="gap", **_GAP)
    draw.mark(ax, (alpha, P), gid="primal", marker="s", color=style.INK)
    draw.mark(ax, (alpha, D), gid="given-dual", marker="o", color=style.GREEN, markersize=8)
    panels.title(ax, "Primal cost and dual value")
    keys: list[style.Entry] = [(_PRIMAL | {"marker": "s"}, "primal P")]
    keys += [(_DUAL | {"marker": "o"}, "dual D"), (_GAP, "gap"), ("hull", "α > C")]
    draw.legend(ax, [*style.CLASSES, *style.LINES, *keys], below=True)

    readouts = {"w": line.w, "band width": 1 / alpha if alpha else np.inf, "P": P, "D": D}
    if alpha > C:
        return readouts, "α > C is not allowed: it breaks the box constraint. Lower α to C or less."
    readouts["gap"] = round(P - D, 12)
    if readouts["gap"]:
        return readouts, f"The lowest cost is between {number(D)} and {number(P)}."
    where = "the peak of D" if alpha < C else "α = C"
    return readouts, f"The gap is zero at {where}. No line can cost less than this one."


_GAP_TOUR = Tour(
    (
        "At α = {alpha}, the lowest cost must be between the dual value D = {D} and the primal "
        "cost P = {P}.",
    ),
    (
        "At the peak of D, α = {alpha}, the gap is {gap}. So no line can cost less than P = {P}.",
        {"alpha": 0.5},
    ),
    (
        "With C = {C}, the box constraint α ≤ C excludes the peak. "
        "At α = {alpha}, the gap is {gap}.",
        {"alpha": 0.1, "C": 0.25},
    ),
    (
        "At α = C = {C}, the duality gap is {gap}: the largest allowed dual value D equals the "
        "lowest primal cost, {P}.",
        {"alpha": 0.25},
    ),
)


@course_lab
def gap() -> Plan:
    """Solve the dual of two points by hand."""
    return Plan(
        _gap_view,
        alpha=widgets.FloatSlider(GAP_OPENING["alpha"], min=0, max=0.9, step=0.01, description="α"),
        C=widgets.FloatSlider(GAP_OPENING["C"], min=0.05, max=0.8, step=0.05, description="C"),
        panels=(1, 1.25),
        tour=_GAP_TOUR,
    )


def _gram_view(axes: list[Axes], entry: np.ndarray, turn: int, shift: float) -> Notes:
    data, ax = axes
    X, y = four_points()
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    X = (X + np.array([shift, 0])) @ np.array([[cos, sin], [-sin, cos]])
    fit = fit_of(X, y)
    K = (X @ X.T).round(9)
    j, i = _on_an_entry(entry, {}).astype(int).tolist()

    panels.window(data, (-5.2, 5.2), (-5.2, 5.2))
    plot(fit, data, layers=[*_LINES, "categories"], legend=False, title="")
    clear_of_the_arrows = towards(np.outer(y, (cos + sin, sin - cos)))
    row_numbers(data, X, clear_of_the_arrows, halo=True)
    draw.mark(data, (0, 0), gid="given-origin", marker="+", color=style.INK)
    for row in {i, j}:
        draw.arrow(data, (0, 0), X[row], color=style.GREEN, gid="grip-arrow", zorder=3.6)

    about = f"The matrix K, with rows {', '.join(number(row) for row in K)}."
    ends = (-0.55, len(K) - 0.45)
    ticks = range(len(K))
    panels.chart(ax, ends, ends[::-1], about, x="column j", y="row i", xticks=ticks, yticks=ticks)
    ax.spines[:].set_visible(False)
    fills = [(style.PINK if value < 0 else style.GREY, 0.06 + abs(value) / 50) for value in K.flat]
    draw.matrix(ax, fills, len(K), "entry")
    for (row, column), value in np.ndenumerate(K):
        draw.write(ax, (column, row), number(value, 4), "entry", ha="center", fontsize=12)
    draw.box(ax, (j - 0.48, j + 0.48), (i - 0.48, i + 0.48), gid="grip-frame", zorder=3, **_FRAME)
    keys: list[style.Entry] = [("free", "support vector"), "mover", (_RAY, "xᵢ and xⱼ")]
    draw.legend(data, [*style.CLASSES, *style.LINES, *keys], below=True, handle="entry i, j")
    panels.title(ax, "K: every dot product")

    first, second = (number(X[k].round(2)) for k in (i, j))
    readouts = {"α": fit.alpha.round(9), "w": fit.w.round(3), "b": round(fit.b, 9)}
    return readouts, f"Row {i}, column {j} of K is {first} · {second} = {number(K[i, j], 4)}."


def _on_an_entry(place: np.ndarray, state: State) -> np.ndarray:
    return np.clip(place.round(), 0, len(four_points()[1]) - 1)


_GRAM_TOUR = Tour(
    (
        "Each entry of K is the dot product of two points. From K and the labels, the dual finds "
        "α = {α}.",
    ),
    (
        "Turning all the points by {turn}° changes neither K nor α = {α}. Only w turns, to {w}.",
        {"turn": 60},
    ),
    (
        "Turn them back, and shift them by {shift}. K changes and b is {b}, but α is still {α}.",
        {"turn": 0, "shift": -3},
    ),
    key=1,
)


@course_lab
def gram() -> Plan:
    """Pick an entry of K, and turn or shift the data under it."""
    return Plan(
        _gram_view,
        entry=Points(
            [2, 1], panel=1, name="entry of K", snap=1, constrain=_on_an_entry, body="grip-frame"
        ),
        turn=widgets.IntSlider(0, min=-180, max=180, step=5, description="turn (°)"),
        shift=widgets.FloatSlider(0, min=-3, max=0.5, step=0.5, description="shift"),
        panels=(1.15, 1),
        tour=_GRAM_TOUR,
    )
