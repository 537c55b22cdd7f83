"""The labs of notebook 12."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import Data, draw, fit_of, number, panels, style
from svmlessons.kit.fits import hinge
from svmlessons.kit.labs import Notes, Plan, State, course_lab
from svmlessons.kit.rows import row_numbers
from svmlessons.training import methods, tours
from svmviz import Line, Points

_LOSS = style.look("boundary", linewidth=2.4)
_ABOVE = style.swatch(style.PINK, alpha=0.5)


def _subgradient_view(ax: Axes, place: np.ndarray, slope: float) -> Notes:
    m = float(place[0])
    slope = round(slope, 6)  # a slider's 0 may be 2e-16
    about = "The hinge loss, and a straight line through one of its points."
    panels.chart(ax, (-1.5, 3.5), (-1, 2.7), about, x="functional margin, m", y="loss")
    draw.mark(ax, [(-2, 0), (4, 0)], "given-zero")
    across = np.union1d(np.linspace(-1.5, 3.5, 201), [m])
    loss = hinge(across)
    line = hinge(m) + slope * (across - m)
    draw.mark(ax, [(-1.5, 2.5), (1, 0), (3.5, 0)], gid="given-loss", **_LOSS)
    draw.mark(ax, np.column_stack([across, line])[[0, -1]], "hand")
    lower, upper = np.c_[across, loss], np.c_[across, np.maximum(line, loss)]
    outline = np.vstack([lower, upper[::-1]])
    draw.patch(ax, outline, facecolor=style.PINK, alpha=0.5, gid="above")
    draw.mark(ax, place, "grip")
    keys: list[style.Entry] = [(_LOSS, "hinge"), "hand", "grip", (_ABOVE, "above the hinge")]
    draw.legend(ax, keys, handle="point at m")
    left_slope = -1 if m <= 1 else 0
    right_slope = -1 if m < 1 else 0
    verdict = "is not a subgradient: the line goes"
    if left_slope <= slope <= right_slope:
        verdict = "is a subgradient: the line is never"
    return {"m": m}, f"Here, the slope {number(slope)} {verdict} above the hinge."


def _on_the_hinge(place: np.ndarray, _: State) -> np.ndarray:
    m = np.clip(np.round(place[0] * 5) / 5, -1, 3)
    return np.array([m, hinge(m)]).round(6)


@course_lab
def subgradient() -> Plan:
    """Which straight lines touch the hinge, and never rise above it."""
    return Plan(
        _subgradient_view,
        place=Points([0.0, 1.0], constrain=_on_the_hinge),
        slope=widgets.FloatSlider(-0.5, min=-1.5, max=0.5, step=0.1, readout_format=".1f"),
        tour=tours.SUBGRADIENT,
    )


def clouds() -> Data:
    """Twelve points that a line through the origin nearly separates."""
    positive = [(2, 1), (1, 2), (0.5, 0.5), (2.2, -0.4), (-0.2, 1.6), (-0.6, -0.1)]
    negative = [(-2, -1), (-1, -2), (-1.5, 0.5), (0.2, -1.2), (-2.2, 0.8), (-0.8, -1)]
    return np.array(positive + negative, float), np.repeat([1, -1], 6)


def best_w(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """The minimum of J. With each point's mirror image added, the SVM needs no b."""
    return fit_of(np.vstack([X, -X]), np.r_[y, -y], 1 / (2 * len(y) * lam)).w


_STEPS = [*range(21), 25, 30, 40, 50, 70, 100, 150, 200, 300, 500]
_OPTIMUM: style.Look = {"color": style.PINK, "linewidth": 1.6, "linestyle": ":"}
_STAR = style.look("witness", markersize=19, zorder=6)
_TRAIL: style.Look = {"color": style.GREY, "linewidth": 0.8, "marker": ".", "markersize": 3}


def _next_step(stops: Sequence[int], state: State) -> State:
    return {"step": next((k for k in stops if k > state["step"]), state["step"])}


def _pegasos_view(axes: list[Axes], X: np.ndarray, y: np.ndarray, step: int, lam: float) -> Notes:
    plane, space = axes
    rows, path = methods.pegasos(X, y, lam, step)
    w = path[-1]
    best = best_w(X, y, lam)
    panels.plane(plane, (-3, 3), (-3, 3), "The data, the line so far, and the best line.")
    draw.banded_line(plane, Line(w, 0))
    draw.boundary(plane, Line(best, 0), gid="optimum", **_OPTIMUM)
    draw.points(plane, X, y)
    draw.mark(plane, X[rows[-1:]], "spotlight")
    half = 1.25 * panels.doubled(1, abs(path[-3:]).max() / 1.2)
    panels.plane(space, (-half, half), (-half, half), "Each w so far, and the best.", of="w")
    draw.segments(space, [(-99, 0), (0, -99)], [(99, 0), (0, 99)], "given-zero")
    draw.mark(space, path, gid="trail", **_TRAIL)
    draw.mark(space, best, gid="optimum", **_STAR)
    draw.mark(space, w, "now")
    keys: list[style.Entry] = [(style.look("spotlight", markersize=14), "this step's point")]
    keys += [(_OPTIMUM, "best line"), (_TRAIL, "path"), ("now", "w now"), (_STAR, "best w")]
    draw.legend(plane, [*style.CLASSES, *style.LINES, *keys], below=True)
    J, least = methods.cost(np.array([w, best]), X, y, lam)
    values = {"w": w, "J": J, "least J": least}
    if not step:
        return values, "We start at w = 0, where every point has the loss 1."
    m = y[rows[-1]] * (path[-2] @ X[rows[-1]])
    said = f"Step {step}, with η = {number(1 / (lam * step))}: the point had m = {number(m)}."
    if m < 1:
        return values, f"{said} That is below 1, so w shrinks and gets the pull ηyx."
    return values, f"{said} That is at least 1, so w only shrinks."


@course_lab
def pegasos() -> Plan:
    """Pegasos, a step at a time, beside the exact optimum."""
    X, y = clouds()
    return Plan(
        _pegasos_view,
        X=Points(X),
        y=y,
        step=widgets.SelectionSlider(options=_STEPS),
        lam=widgets.Dropdown(options=[0.1, 0.5, 2], value=0.5, description="λ"),
        buttons={"Next step": partial(_next_step, _STEPS)},
        panels=2,
        tour=tours.PEGASOS,
    )


SMO_X = np.array([(0, 1), (1, 0), (2, 2.2), (1.6, 1.2), (3.2, 1.5), (3.4, 3), (1.2, 3.2)])
SMO_Y = np.array([-1, -1, -1, 1, 1, 1, 1])
_MOST = 12
_SEGMENT: style.Look = {"color": style.GREEN, "linewidth": 3, "alpha": 0.6}
_BEFORE = style.look("free", markersize=8, markeredgecolor=style.GREY)
_PEAK = style.look("conflict", marker="x", markersize=9, zorder=8)
_PRIMAL: style.Look = {"color": style.PINK, "marker": "v", "markersize": 4}
_DUAL: style.Look = {"color": style.INK, "marker": "s", "markersize": 3}


def line_and_bounds(alpha: np.ndarray, C: float) -> tuple[Line, float, float]:
    """The line of these multipliers, with the b that costs least; its cost P; and D."""
    w = (alpha * SMO_Y) @ SMO_X
    offsets = SMO_Y - SMO_X @ w  # the cost has its corners at these
    slack = np.maximum(0, 1 - SMO_Y * (SMO_X @ w + offsets[:, None])).sum(axis=1)
    least = offsets[slack <= slack.min() + 1e-9]
    line = Line(w, (least.min() + least.max()) / 2)
    return line, w @ w / 2 + C * slack.min(), alpha.sum() - w @ w / 2


@lru_cache(maxsize=8)
def _run(C: float) -> tuple[list[tuple[tuple[int, ...], np.ndarray]], np.ndarray]:
    """Each step's pair and α, after a start with no pair; and P and D for each."""
    steps = [((), np.zeros(len(SMO_Y))), *methods.smo(SMO_X @ SMO_X.T, SMO_Y, C, _MOST)]
    return steps, np.array([line_and_bounds(alpha, C)[1:] for _, alpha in steps])


def _pair_in_its_box(ax: Axes, alpha: np.ndarray, i: int, j: int, C: float) -> str:
    K, y = SMO_X @ SMO_X.T, SMO_Y
    peak = methods.peak(alpha, i, j, K, y)
    low, high = methods.ends(alpha, i, j, y, C)
    new = float(np.clip(peak, low, high))
    along = np.array([low, high, alpha[j], peak, new])
    places = np.column_stack([methods.partner(alpha, i, j, y, along), along])
    draw.mark(ax, places[:2], gid="segment", **_SEGMENT)
    draw.mark(ax, places[2], gid="before", **_BEFORE)
    draw.mark(ax, places[3], gid="peak", **_PEAK)
    draw.mark(ax, places[4], "now")
    least, most, top = (number(round(value, 9)) for value in (low, high, peak))
    how = "is between them" if new == peak else "is not between them, and is clipped"
    return f"i = {i} and j = {j}, so low = {least} and high = {most}. The peak, αⱼ = {top}, {how}."


def _smo_view(axes: list[Axes], step: int, C: float) -> Notes:
    plane, box, chart = axes
    steps, bounds = _run(C)
    done = min(step, len(steps) - 1)
    pair, alpha = steps[done]
    panels.plane(plane, (-0.8, 4.2), (-0.8, 4.2), "The data, and the line of the present α.")
    draw.banded_line(plane, line_and_bounds(alpha, C)[0])
    draw.points(plane, SMO_X, SMO_Y)
    row_numbers(plane, SMO_X, halo=True)
    draw.mark(plane, SMO_X[list(pair)], "spotlight")
    span = (-0.3 * C, 1.85 * C)
    panels.chart(box, span, span, "The pair's segment in its box.", x="αᵢ", y="αⱼ", aspect="equal")
    box.set_xticks([0, C], ["0", "C"])
    box.set_yticks([0, C], ["0", "C"])
    draw.box(box, (0, C), (0, C), gid="given-box", alpha=0.2)
    said = "Every α starts at 0."
    if done:
        _, before = steps[done - 1]
        said = _pair_in_its_box(box, before, pair[0], pair[1], C)
    about = "The primal cost and the dual value, step by step."
    panels.chart(chart, (-0.5, _MOST + 0.5), (0, 7 * C), about, x="step", xticks=range(0, 13, 4))
    chart.set_yticks(C * np.arange(0, 7, 2), ["0", "2C", "4C", "6C"])
    for values, look in zip(bounds[: done + 1].T, (_PRIMAL, _DUAL), strict=True):
        draw.curve(chart, range(done + 1), values, gid="bounds", **look)
    keys: list[style.Entry] = [(style.look("spotlight", markersize=14), "the pair")]
    keys += [(_SEGMENT, "Σαy = 0"), (_BEFORE, "before"), (_PEAK, "peak of D"), ("now", "after")]
    keys += [(_PRIMAL, "P"), (_DUAL, "D")]
    draw.legend(plane, [*style.CLASSES, *style.LINES, *keys], below=True)
    P, D = bounds[done]
    if step > done:
        said = f"No pair can raise D, so SMO stopped after step {done}."
    return {"α": alpha.round(9), "P": f"{P:.5f}", "D": f"{D:.5f}", "gap": round(P - D, 9)}, said


@course_lab
def smo() -> Plan:
    """SMO, a step at a time: the pair on its segment, and the gap that closes."""
    return Plan(
        _smo_view,
        step=widgets.IntSlider(0, min=0, max=_MOST),
        C=widgets.Dropdown(options=[0.25, 0.5, 1, 2], value=1),
        buttons={"Next step": partial(_next_step, range(_MOST + 1))},
        panels=(1.15, 1, 0.9),
        tour=tours.SMO,
    )


_COUNTS = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10000]
_LOSSES: dict[str, style.Look] = {
    "hinge": style.look("boundary", linewidth=3.5),
    "logistic": {"color": style.GREEN, "linewidth": 1.8},
}


def _rows(overlap: bool) -> Data:
    X, y = clouds()
    keep = np.arange(len(y)) != 5  # the one point on the wrong side
    return (X, y) if overlap else (X[keep], y[keep])


@cache
def _descent(loss: str, overlap: bool) -> np.ndarray:
    return methods.descend(loss, *_rows(overlap), _COUNTS[-1], eta=0.25)[_COUNTS]


def _losses_view(axes: list[Axes], steps: int, overlap: bool) -> Notes:
    plane, chart = axes
    upto = _COUNTS.index(steps) + 1
    panels.plane(plane, (-3, 3), (-3, 3), "The data, and each loss's band, −1 ≤ f ≤ 1.")
    draw.points(plane, *_rows(overlap))
    panels.chart(chart, (-0.15, 4.15), (0, 9), "‖w‖ against the steps.", x="steps", y="length of w")
    chart.set_xticks(range(5), ["1", "10", "100", "1000", "10000"])
    values = {}
    for loss, look in _LOSSES.items():
        path = _descent(loss, overlap)[:upto]
        line = Line(path[-1], 0)
        lengths = np.hypot(*path.T)
        draw.band(plane, line, facecolor=look["color"], alpha=0.15, gid=f"{loss}-band")
        draw.boundary(plane, line, gid=loss, **look)
        draw.curve(chart, np.log10(_COUNTS[:upto]), lengths, gid=loss, **look)
        draw.mark(chart, (np.log10(steps), lengths[-1]), gid="given-step", marker="o", **look)
        values[f"‖w‖, {loss}"] = lengths[-1]
    keys: list[style.Entry] = [(look, f"{loss} loss") for loss, look in _LOSSES.items()]
    draw.legend(plane, [*style.CLASSES, *keys], below=True)
    return values, "Each shaded band is −1 ≤ f ≤ 1, and is 2/‖w‖ wide."


@course_lab
def losses() -> Plan:
    """Gradient descent with no penalty, on the hinge loss and on the logistic loss."""
    return Plan(
        _losses_view,
        steps=widgets.SelectionSlider(options=_COUNTS),
        overlap=widgets.Checkbox(False, description="one point on the wrong side"),
        panels=2,
        tour=tours.LOSSES,
    )
