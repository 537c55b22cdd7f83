"""The labs of notebook 05."""

from collections.abc import Callable
from functools import lru_cache, partial

import cvxpy as cp
import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from svmlessons.kit import draw, errors, fit_of, fits, mistakes, number, panels, style
from svmlessons.kit.labs import C_slider, Notes, Plan, State, course_lab
from svmlessons.kit.rows import ABOVE, in_words, row_numbers
from svmlessons.loss_plus_penalty import tours
from svmlessons.loss_plus_penalty.frozen import (
    LABELS,
    LINE,
    START,
    least_slack,
    placed,
    with_point_3_at,
)
from svmviz import Line, Points, datasets, plot

FARTHEST = 3.0  # the largest |f| that the loss panels have room for
_TOP, _INFINITY = 4.3, 5.0  # the heights at which a loss axis ends, and at which ∞ is drawn

_ZERO_ONE: style.Look = {"color": style.GREY, "linewidth": 2.2, "linestyle": (0, (1, 1))}
_WALL: style.Look = {"color": style.INK, "linewidth": 1.6, "linestyle": (0, (4, 2))}
_HINGE: style.Look = {"color": style.PINK, "linewidth": 2.4}
_FLOOR: style.Look = {"color": style.INK, "linewidth": 0.9}
_ALLOWED = style.swatch(style.GREEN, alpha=0.13)
_HINGE_FORM = style.look("hull", color=style.GREEN, linestyle="-", zorder=2)

RULES: dict[str, Callable[[float], float]] = {
    "λ": lambda lam: lam,
    "2λ": lambda lam: 2 * lam,
    "1/λ": lambda lam: 1 / lam,
    "1/(2λ)": lambda lam: 1 / (2 * lam),
}


def _within_reach(place: np.ndarray, _: State) -> np.ndarray:
    score = LINE.decision_function(place)
    return place - (score - np.clip(score, -FARTHEST, FARTHEST)) * LINE.w / (LINE.w @ LINE.w)


def _numbered(ax: Axes, P: np.ndarray, y: np.ndarray, gid: str) -> None:
    """Points with their row numbers, which tie one panel to the next."""
    draw.by_class(ax, P, y, gid)
    # Straight above: along a loss curve, a number to the side would name a neighbour.
    row_numbers(ax, P, ABOVE, f"{gid}-row")


def _plane(ax: Axes, X: np.ndarray, y: np.ndarray) -> None:
    about = "Numbered points, and a fixed boundary with its band"
    # A lab that opens its table widens the limits round any point that was dragged beyond them.
    across, up = ((-7, 7), (-6, 6)) if ax.get_autoscalex_on() else (ax.get_xlim(), ax.get_ylim())
    panels.plane(ax, across, up, about, xticks=[-4, 0, 4], yticks=[-4, 0, 4])
    draw.banded_line(ax, LINE, "given-")
    _numbered(ax, X, y, "points")


def _loss_axes(ax: Axes, name: str, low: float, high: float) -> None:
    """Axes for a loss against y f. The shading is the band, as in the plane."""
    names = {"x": "functional margin, m = y f(x)", "y": name}
    panels.chart(
        ax, (-FARTHEST - 0.4, FARTHEST + 0.2), (low, high), f"Each point's {name}", **names
    )
    draw.box(ax, (-1, 1), (low, high), gid="given-band")
    draw.mark(ax, [(0, low), (0, high)], color=style.GREY, linewidth=0.7, gid="given-zero")


def _zero_one_curve(ax: Axes, start: float) -> None:
    wrong = [(start, 1), (0, 1), (0, 0)] if start <= 0 else [(start, 0)]
    draw.mark(ax, [*wrong, (FARTHEST, 0)], gid="zero-one", **_ZERO_ONE)


def _wall_curve(ax: Axes, start: float, height: float) -> None:
    inside = [(start, height), (1, height), (1, 0)] if start < 1 else [(start, 0)]
    draw.mark(ax, [*inside, (FARTHEST, 0)], gid="wall", **_WALL)


def _hinge_curve(ax: Axes, start: float, C: float) -> None:
    start = max(start, 1 - _TOP / C)
    m = np.array([start, max(start, 1), FARTHEST])
    draw.curve(ax, m, C * fits.hinge(m), gid="hinge", **_HINGE)


def _wall_view(axes: list[Axes], X: np.ndarray, whole: bool) -> Notes:
    plane, counted, walled = axes
    m = LINE.functional_margins(X, LABELS)
    wrong = mistakes(LINE, X, LABELS)
    hard_loss = np.where(m < 1, np.inf, 0.0)
    start = -FARTHEST if whole else m.min()
    _plane(plane, X, LABELS)
    _loss_axes(counted, "0–1 loss", -0.25, 1.5)
    counted.xaxis.label.set_text("")
    _loss_axes(walled, "hard loss", -0.25, 1.5)
    counted.set_yticks([0, 1])
    # The height is the answer, so it is a mark, which can be hidden, and not a tick label.
    walled.set_yticks([0, 1], ["0", ""])
    height = style.tag("∞" if start < 1 else "?", (-17, -4), 13)
    draw.mark(walled, (walled.get_xlim()[0], 1), gid="wall-height", clip_on=False, **height)
    _zero_one_curve(counted, start)
    _wall_curve(walled, start, 1)
    _numbered(counted, np.column_stack([m, wrong]), LABELS, "loss")
    _numbered(walled, np.column_stack([m, hard_loss > 0]), LABELS, "loss")
    curves: list[style.Entry] = [(_ZERO_ONE, "0–1 loss"), (_WALL, "hard loss")]
    draw.legend(plane, [*style.CLASSES, *style.LINES, *curves], below=True)

    worst = int(m.argmin())
    if m[worst] >= 1:
        sentence = "Every point is at least 1/‖w‖ = 2 from the boundary, on its own side: no loss."
    else:
        where = "misclassified" if wrong[worst] else "classified correctly, but inside the band"
        sentence = f"Point {worst} is {where}, so the hard margin forbids this line."
    values = {"least m": m[worst], "0–1 loss": int(wrong.sum()), "hard loss": hard_loss.sum()}
    table = pd.DataFrame({"y·f": m, "0–1 loss": wrong.astype(int), "hard loss": hard_loss})
    return values, sentence, table


@course_lab
def wall() -> Plan:
    """Points, linked to their places on the 0–1 loss and the hard margin's loss."""
    return Plan(
        _wall_view,
        panels="AB;AC",
        X=Points(START, constrain=_within_reach),
        whole=widgets.Checkbox(False, description="whole curves"),
        tour=tours.WALL,
    )


def _hinge_view(axes: list[Axes], X: np.ndarray, C: float, whole: bool) -> Notes:
    plane, chart = axes
    m = LINE.functional_margins(X, LABELS)
    wrong = errors(LINE, X, LABELS)
    loss = fits.hinge(m)
    start = -FARTHEST if whole else m.min()
    _plane(plane, X, LABELS)
    draw.slack(plane, LINE, X, LABELS)
    _loss_axes(chart, "loss", -0.3, _INFINITY + 0.3)
    chart.set_yticks([0, 1, 2, 3, 4, _INFINITY], ["0", "1", "2", "3", "4", "∞"])
    _zero_one_curve(chart, start)
    _wall_curve(chart, start, _INFINITY)
    _hinge_curve(chart, start, C)
    places = np.column_stack([m, np.minimum(C * loss, _TOP)])
    _numbered(chart, places, LABELS, "loss")
    for place in places[C * loss > _TOP]:
        tail, tip = place - np.array([(0, 0.75), (0, 0.15)])
        draw.arrow(chart, tail, tip, mutation_scale=9, gid="off-scale")
    curves: list[style.Entry] = [(_HINGE, "C × hinge"), (_ZERO_ONE, "0–1"), (_WALL, "infinite")]
    draw.legend(plane, [*style.CLASSES, *style.LINES, ("slack", "slack"), *curves], below=True)

    violating = int((loss > 0).sum())
    sentence = "Every point has m ≥ 1, so no point has a loss."
    if violating:
        sentence = f"Points with a loss: {violating}. Of these, correct: {violating - wrong}."
    if (C * loss > _TOP).any():
        sentence += " An arrow marks a loss above the top of the chart."
    values = {"errors": wrong, "total hinge loss": loss.sum(), "C × total": C * loss.sum()}
    return values, sentence, pd.DataFrame({"y·f": m, "hinge": loss, "C × hinge": C * loss})


@course_lab
def hinge() -> Plan:
    """Points, linked to their places on the hinge, whose slope is set by C."""
    return Plan(
        _hinge_view,
        panels=2,
        X=Points(START, constrain=_within_reach),
        C=C_slider(1, low=-1),
        whole=widgets.Checkbox(False, description="whole curves"),
        presets={
            "Two slight errors": {"X": placed([1.6, -0.1, 1.9, -0.5, 2.8, 2.2])},
            "One bad error": {"X": with_point_3_at(-2.5)},
        },
        tour=tours.HINGE,
    )


def three_losses() -> None:
    """The three losses on one pair of axes."""
    (ax,) = panels.still(1, (7.6, 3.4), layout="constrained")
    _loss_axes(ax, "loss", -0.3, _INFINITY + 1)
    ax.set_yticks([0, 1, 2, 3, 4, _INFINITY], ["0", "1", "2", "3", "4", "∞"])
    _hinge_curve(ax, -FARTHEST, 1)
    _zero_one_curve(ax, -FARTHEST)
    _wall_curve(ax, -FARTHEST, _INFINITY)
    for m, name in ((-1.7, "wrong side"), (0.5, "too close"), (2.1, "safe")):
        ax.text(m, _INFINITY + 0.4, name, ha="center", fontsize=style.FONT_SIZE, gid="region")
    draw.legend(ax, [(_WALL, "infinite"), (_HINGE, "hinge"), (_ZERO_ONE, "0–1")])


_FIXED = np.array([(3.2, -2.6), (-1, 3), (4.4, 0.8)])
_FIXED_LABELS = np.array([-1, 1, 1])
_FIXED_MARGINS = LINE.functional_margins(_FIXED, _FIXED_LABELS).round(9)


def _above_its_floor(row: int, place: np.ndarray, state: State) -> np.ndarray:
    m = _FIXED_MARGINS[row]
    return np.array([m, max(place[1], float(least_slack(m, state["sloping"], state["flat"])))])


def _push_view(
    axes: list[Axes], sloping: bool, flat: bool, floors: bool, **grips: np.ndarray
) -> Notes:
    plane, chart = axes
    m = _FIXED_MARGINS
    xi = np.array([grips[f"slack_{row}"][1] for row in range(3)])
    floor = least_slack(m, sloping, flat)
    _plane(plane, _FIXED, _FIXED_LABELS)
    reach = _FIXED + np.outer(xi * _FIXED_LABELS, LINE.w / (LINE.w @ LINE.w))
    draw.segments(plane, _FIXED, reach, "hand")
    _loss_axes(chart, "slack, ξ", -1.5, 3.5)
    chart.set_xlim(-2, 3)
    ends = np.array([-2.0, 1, 3])
    if floors:
        edge = np.column_stack([ends, np.maximum(least_slack(ends, sloping, flat), -2)])
        draw.patch(chart, [*edge, (3, 4), (-2, 4)], facecolor=style.GREEN, gid="allowed")
        if sloping:
            draw.curve(chart, ends, 1 - ends, gid="floor", **_FLOOR)
        if flat:
            draw.curve(chart, ends, [0, 0, 0], gid="floor", **_FLOOR)
        if sloping and flat:
            draw.mark(chart, edge, gid="hinge", **_HINGE)
    feet, heads = [(x, -2) for x in m], [(x, 4) for x in m]
    draw.segments(chart, feet, heads, color=style.GREY, lw=0.8, ls=":", gid="given-rail")
    draw.curve(chart, m, xi, "grip")
    row_numbers(chart, np.column_stack([m, xi]), ABOVE, "grip-row")
    entries: list[style.Entry] = [("grip", "slack, ξ"), ("hand", "length ξ/‖w‖")]
    entries += [(_ALLOWED, "allowed"), (_FLOOR, "its edge"), (_HINGE, "least ξ")]
    draw.legend(plane, [*style.CLASSES, *style.LINES, *entries], below=True)

    spare = (xi - floor).round(9)
    if (spare < 0).any():
        sentence = (
            f"Not feasible: the slack of point {spare.argmin()} breaks a constraint. Raise it."
        )
    elif np.isinf(spare).any():
        sentence = "With no constraint, the slacks can fall without limit: there is no minimum."
    elif spare.any():
        which = in_words(spare > 0, "point")
        sentence = f"Feasible, but not optimal: the slack of {which} can still fall."
    elif sloping and flat:
        sentence = "No slack can fall further. Each one equals its point's hinge loss."
    else:
        what = "point 2 has a negative slack" if sloping else "even an error costs nothing"
        sentence = f"No slack can fall further, but with one constraint missing, {what}."
    return {"ξ": xi, "Σξ": round(xi.sum(), 9)}, sentence


@course_lab
def push_slack() -> Plan:
    """Three slacks to push down by hand, until their constraints stop them."""
    grips = {
        f"slack_{row}": Points(
            (m, 3.0),
            panel=1,
            name=f"slack of point {row}",
            constrain=partial(_above_its_floor, row),
        )
        for row, m in enumerate(_FIXED_MARGINS)
    }
    return Plan(
        _push_view,
        panels=2,
        sloping=widgets.Checkbox(True, description="require ξ ≥ 1 − m"),
        flat=widgets.Checkbox(True, description="require ξ ≥ 0"),
        floors=widgets.Checkbox(False, description="show what is allowed"),
        tour=tours.PUSH_SLACK,
        **grips,
    )


@lru_cache(maxsize=4)
def _hinge_program(n: int) -> cp.Problem:
    """The hinge form for n points in the plane. Parameters make solving it again fast."""
    w, b = cp.Variable(2, name="w"), cp.Variable()
    signed, y = cp.Parameter((n, 2), name="signed"), cp.Parameter(n, name="y")
    lam = cp.Parameter(nonneg=True, name="lam")
    return cp.Problem(cp.Minimize(cp.sum(cp.pos(1 - signed @ w - y * b)) + lam * cp.sum_squares(w)))


def hinge_fit(X: np.ndarray, y: np.ndarray, lam: float) -> Line:
    """Minimise Σ hinge + λ‖w‖² as it stands, so that its agreement with the SVM is evidence."""
    program = _hinge_program(len(y))
    for name, value in {"signed": y[:, None] * X, "y": y, "lam": lam}.items():
        program.param_dict[name].value = value
    program.solve(solver="CLARABEL", tol_gap_abs=1e-12, tol_gap_rel=1e-12, tol_feas=1e-12)
    w = np.asarray(program.var_dict["w"].value).round(7)
    # Where a whole interval of b is optimal, take its midpoint, as soft_margin does.
    positives = int((y > 0).sum())
    return Line(w, np.sort(y - X @ w)[positives - 1 : positives + 1].mean().round(7))


def _two_forms_view(axes: list[Axes], X: np.ndarray, y: np.ndarray, lam: float, rule: str) -> Notes:
    left, right = axes
    C = RULES[rule](lam)
    line = hinge_fit(X, y, lam)
    fit = fit_of(X, y, C)
    shown = ("boundary", "margin")
    plot(line, left, X=X, y=y, layers=shown, legend=False, title=f"Hinge form, λ = {number(lam)}")
    plot(fit, right, layers=shown, legend=False, title=f"Slack form, C = {number(C)}")
    for level in (-1, 0, 1):
        draw.boundary(right, line, level=level, gid="hinge-form", **_HINGE_FORM)
    draw.legend(left, [*style.CLASSES, *style.LINES, (_HINGE_FORM, "hinge form")], below=True)

    objective = line.slack(X, y).sum() + lam * line.w @ line.w
    sentence = "The two forms give different fits."
    if np.allclose(line.w, fit.w, rtol=1e-4, atol=1e-4):
        sentence = "The fits agree at this λ. Do they agree at every λ?"
        if rule == "1/(2λ)":
            ratio = number(objective / fit.objective)
            sentence = f"The fits agree. The first objective is {ratio} times the second."
    values = {"hinge form: w": line.w, "slack form: w": fit.w}
    return values | {"objectives": f"{number(objective)} and {number(fit.objective)}"}, sentence


@course_lab
def two_forms() -> Plan:
    """The hinge form beside the slack form, with C tied to λ by a rule of the student's choice."""
    X, y = datasets.blobs(20, gap=3.0, seed=1)
    return Plan(
        _two_forms_view,
        panels=2,
        X=Points(X, panel=(0, 1)),
        y=y,
        lam=widgets.FloatLogSlider(2, min=-1.5, max=1.5, step=0.1, description="λ"),
        rule=widgets.Dropdown(options=list(RULES), description="C ="),
        tour=tours.TWO_FORMS,
    )
