"""The labs of notebook 03."""

from functools import partial

import cvxpy as cp
import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from svmlessons.hard_margin import tours
from svmlessons.hard_margin.data import FIT_X, FIT_Y, SQUEEZE_X, SQUEEZE_Y, with_row_0_at
from svmlessons.kit import draw, fit_of, number, panels, style
from svmlessons.kit.labs import Notes, Plan, Readouts, State, course_lab
from svmlessons.kit.rows import in_words, row_numbers
from svmviz import Line, NotSeparableError, Points, datasets, plot

SCALE_X = np.array([(1, 2), (1, 0), (0, 1), (4, 1), (3, 4), (5, 2)], float)
SCALE_Y = np.array([-1, -1, -1, 1, 1, 1])
SCALE_LINE = Line((2, 1), -6)

_FEASIBLE_KEY = (style.swatch(style.GREEN, alpha=0.3), "feasible")
_HULL = style.look("hull", color=style.BLUE)
_CONFLICTING_EDGE: style.Look = {"color": style.PINK, "linewidth": 2.5}
_BEFORE: style.Look = {"color": style.GREY, "linewidth": 0.8, "linestyle": "-", "zorder": 2}
# A hand cannot hit y·f = 1 exactly, so a constraint this near to it counts as binding.
_NEAR = 0.03
_ANGLES = np.linspace(0, 2 * np.pi, 91)


def _bars(ax: Axes, heights: np.ndarray, top: float, title: str, gid: str) -> None:
    rows = np.arange(len(heights))
    panels.chart(ax, (-0.7, len(rows) - 0.3), (0, top), x="row", xticks=rows)
    panels.title(ax, title)
    tops = np.column_stack([rows, heights])
    for sign, colour in style.CLASS_COLOURS.items():
        own = tops[sign == SCALE_Y]
        draw.segments(ax, own * [1, 0], own, gid=gid, **style.swatch(colour, linewidth=11))


def _rescale_view(axes: list[Axes], k: float) -> Notes:
    plane, scores, distances = axes
    line = Line(k * SCALE_LINE.w, k * SCALE_LINE.b)
    margins = line.functional_margins(SCALE_X, SCALE_Y)
    least = margins.min()
    norm = np.hypot(*line.w)
    panels.window(plane, (-0.8, 5.8), (-1, 5))
    plot(line, plane, X=SCALE_X, y=SCALE_Y, layers=["boundary", "margin"], legend=False)
    for level in (-1, 0, 1) if k != 1 else (0,):  # at k = 1 they would fill the dashes in
        draw.boundary(plane, SCALE_LINE, level=level, gid="given-before", **_BEFORE)
    row_numbers(plane, SCALE_X, halo=True)
    _bars(scores, margins, 12.5, "y·f", "functional-margins")
    draw.mark(scores, [(-1, 1), (6, 1)], "margin", gid="given-one")
    scores.set_yticks([1, 4, 8, 12])
    _bars(distances, margins / norm, 3, "distance, y·f/‖w‖", "distances")
    lines: list[style.Entry] = ["boundary", ("margin", "f = ±1"), (_BEFORE, "the lines at k = 1")]
    draw.legend(plane, [*style.CLASSES, *lines], below=True)
    plane.set_label(f"Six points, a boundary and the lines f = ±1, with k = {number(k)}.")
    scores.set_label("A bar for each point's functional margin, and a dashed line at 1.")
    distances.set_label("A bar for each point's distance from the boundary.")
    if least == 1:
        sentence = "Canonical scale: a dashed line touches row 0, and 1/‖w‖ is the margin."
    elif least > 1:
        sentence = "The dashed lines reach no point: 1/‖w‖ is less than the margin."
    else:
        sentence = f"y·f < 1 for {in_words(margins < 1)}: 1/‖w‖ is more than the margin."
    values = {"w": line.w, "b": line.b, "least y·f": least, "1/‖w‖": 1 / norm}
    return {**values, "margin": least / norm}, sentence


@course_lab
def rescale() -> Plan:
    """Multiply (w, b) by k, and see what moves."""
    k = widgets.FloatSlider(1, min=0.1, max=2, step=0.05, description="k")
    return Plan(_rescale_view, k=k, panels=(2.1, 1, 1), tour=tours.RESCALE)


def _clipped(corners: np.ndarray, normal: np.ndarray, least: float) -> np.ndarray:
    """The part of a convex polygon where normal·w ≥ least."""
    spare = corners @ normal - least
    kept = []
    for i in range(len(corners)):
        if (spare[i - 1] >= 0) != (spare[i] >= 0):
            share = spare[i - 1] / (spare[i - 1] - spare[i])
            kept.append(corners[i - 1] + share * (corners[i] - corners[i - 1]))
        if spare[i] >= 0:
            kept.append(corners[i])
    return np.reshape(kept, (-1, 2))


def _half_planes(ax: Axes, normals: np.ndarray, least: np.ndarray, gid: str) -> None:
    """Grey out what each constraint normal·w ≥ least forbids, and fill what they all allow."""
    region = box = 40.0 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    forbidden = []
    for normal, bound in zip(normals, least, strict=True):
        forbidden.append(_clipped(box, -normal, -bound))
        region = _clipped(region, normal, bound)
    edge = {"edgecolor": style.GREY, "linewidth": 1}
    draw.patches(ax, forbidden, [(style.GREY, 0.5 / len(normals))], gid=gid, **edge)
    if len(region) > 2:
        draw.patch(ax, region, facecolor=style.GREEN, alpha=0.3, gid="feasible")
    draw.mark(ax, (0, 0), marker="+", color=style.INK, markersize=9, gid="given-origin")


def _label_edges(ax: Axes, normals: np.ndarray, least: np.ndarray) -> None:
    """Write each constraint's row on its edge, near the rim of the window."""
    box = {"facecolor": style.PAPER, "linewidth": 0, "pad": 1}
    look: style.Look = {"ha": "center", "va": "center", "size": style.FONT_SIZE, "zorder": 5}
    ends = (1, 1, -1, -1, -1)  # which end of each edge: these keep the labels apart for every b
    for row, (normal, bound, end) in enumerate(zip(normals, least, ends, strict=True)):
        along = np.outer(np.linspace(-4, 4, 400), end * np.array([-normal[1], normal[0]]))
        stops = bound * normal / (normal @ normal) + along
        inside = stops[((stops > (-1.3, -1.15)) & (stops < (3.5, 2.85))).all(axis=1)]
        ax.text(inside[-1, 0], inside[-1, 1], str(row), bbox=box, gid="given-row", **look)


def _shrink_view(axes: list[Axes], w: np.ndarray, b: float, squared: bool) -> Notes:
    plane, weights = axes
    line = Line(w, b)
    norm = np.hypot(*w)
    margins = line.functional_margins(FIT_X, FIT_Y)
    broken = margins < 1
    binding = ~broken & (margins <= 1 + _NEAR)
    panels.window(plane, (-3, 4), (-2, 4))
    plot(line, plane, X=FIT_X, y=FIT_Y, layers=["boundary"], legend=False)
    draw.band(plane, line, gid="hand-band")
    draw.margins(plane, line)
    panels.title(plane, "the data")
    row_numbers(plane, FIT_X - (0.12, 0), halo=True)
    draw.mark(plane, FIT_X[binding], "free", gid="binding")
    draw.mark(plane, FIT_X[broken], "conflict", gid="broken")

    panels.plane(weights, (-1.5, 3.7), (-1.4, 3.1), of="w")
    panels.title(weights, f"the w-plane at b = {number(b)}")
    normals = FIT_Y[:, None] * FIT_X
    least = 1 - FIT_Y * b
    _half_planes(weights, normals, least, "given-constraint")
    _label_edges(weights, normals, least)
    circle: style.Look = {"color": style.INK, "linewidth": 1.4, "linestyle": ":"}
    draw.curve(weights, norm * np.cos(_ANGLES), norm * np.sin(_ANGLES), gid="hand-circle", **circle)
    draw.arrow(weights, (0, 0), w, gid="hand-w")
    draw.mark(weights, w, "grip")
    entries: list[style.Entry] = [("grip", "tip of w"), (circle, "same cost"), _FEASIBLE_KEY]
    entries += [("free", "binds"), ("conflict", "violated")]
    draw.legend(plane, [*style.CLASSES, *style.LINES, *entries], below=True)
    plane.set_label("Five numbered points, and the boundary and band of the chosen w and b.")
    weights.set_label("Five half-planes, the region that they all allow, and the chosen w.")

    if broken.any():
        sentence = f"Not feasible: y·f < 1 for {in_words(broken)}."
    elif norm**2 <= 1.001 * 2 * fit_of(FIT_X, FIT_Y).objective:
        sentence = (
            f"Optimal: no feasible w is shorter, whatever b is. Binding: {in_words(binding)}."
        )
    elif binding.any():
        sentence = f"Feasible, but a shorter w exists. Binding: {in_words(binding)}."
    else:
        sentence = "Feasible, and no constraint binds: every y·f is above 1."
    cost = {"cost ½‖w‖²": norm**2 / 2} if squared else {"cost ‖w‖": norm}
    values = {"w": w, "b": b, **cost, "1/‖w‖": 1 / norm if norm else np.inf}
    # A named index keeps the table from being linked to the tip of w, as if that were row 0.
    return values, sentence, pd.DataFrame({"y": FIT_Y, "y·f": margins}).rename_axis("point")


def _solve(state: State) -> State:
    """Minimise whichever cost is chosen, so that their agreement is found and not assumed."""
    w, b = cp.Variable(2), cp.Variable()
    cost = cp.sum_squares(w) / 2 if state["squared"] else cp.norm(w)
    cp.Problem(cp.Minimize(cost), [cp.multiply(FIT_Y, FIT_X @ w + b) >= 1]).solve(cp.CLARABEL)
    return {"w": np.round(np.asarray(w.value), 5), "b": round(np.asarray(b.value).item(), 5)}


@course_lab
def shrink_w() -> Plan:
    """Solve the hard margin by hand, in the plane of all possible w."""
    return Plan(
        _shrink_view,
        w=Points(np.array([2.5, 1.5]), panel=1, name="tip of w", snap=0.1),
        b=widgets.FloatSlider(-1.5, min=-2.5, max=1, step=0.1, description="b"),
        squared=widgets.Checkbox(False, description="use the cost ½‖w‖²"),
        buttons={"Solve": _solve},
        panels=2,
        tour=tours.SHRINK_W,
    )


def _penguins_view(measured: np.ndarray, ax: Axes, X: np.ndarray, y: np.ndarray) -> Notes:
    about = "The bills of two species of penguin, and the widest band between them"
    names = {"x": "bill length (mm)", "y": "bill depth (mm)"}
    panels.chart(ax, (31, 61), (11.5, 23), about, aspect="equal", **names)
    draw.dots(ax, X, np.where(y == "Gentoo", 1, -1))
    moved = ~(X[:, None] == measured).all(axis=2).any(axis=1)
    draw.mark(ax, X[moved], "spotlight", gid="given-moved")
    marks: list[style.Entry] = [("free", "support vector"), (style.DISC_KEY, "moved")]
    draw.legend(ax, [*style.class_entries(("Adelie", "Gentoo")), *style.LINES, *marks], below=True)
    try:
        fit = fit_of(X, y)
    except NotSeparableError:
        return {"penguins": len(y)}, "No line separates the species. Undo takes back your move."
    draw.banded_line(ax, fit.line)
    draw.mark(ax, X[fit.support], "free")
    values = {"penguins": len(y), "support vectors": len(fit.support)}
    return {**values, "margin": f"{number(fit.margin)} mm"}, "Move a penguin, and watch the rings."


@course_lab
def penguins() -> Plan:
    """Move and delete penguins, and see which of them decide the hard margin."""
    bills, species = datasets.penguins(classes=("Adelie", "Gentoo"))
    X, y = np.asarray(bills), np.asarray(species, str)
    handles = Points(X, labels="y", name="penguin")
    return Plan(partial(_penguins_view, X), X=handles, y=y, tour=tours.penguins(X, y))


def _squeeze_view(axes: list[Axes], X: np.ndarray) -> Notes:
    plane, weights = axes
    y = SQUEEZE_Y
    panels.window(plane, (-1.6, 4.6), (-2.5, 2.5))
    panels.plane(weights, (-2, 10), (-5, 5), of="w")
    gaps = (X[y > 0][:, None] - X[y < 0]).reshape(-1, 2)
    _half_planes(weights, gaps, np.full(len(gaps), 2.0), "constraint")
    values: Readouts = {"distance of the closest opposite pair": np.hypot(*gaps.T).min()}
    try:
        fit = fit_of(X, y)
    except NotSeparableError as error:
        plot(error, plane, legend=False, title="the data")
        blamed = np.outer(error.weights[y > 0], error.weights[y < 0]).ravel() > 0
        for gap in gaps[blamed]:
            draw.boundary(weights, Line(gap, -2), gid="conflict", **_CONFLICTING_EDGE)
        values = {"‖w‖": "none", "margin": "none", **values}
        sentence = (
            f"Nothing is feasible: the constraints of {in_words(error.weights > 0)} conflict."
        )
    else:
        plot(fit, plane, layers=["boundary", "margin"], legend=False, title="the data")
        draw.hulls(plane, X, y)
        draw.mark(plane, X[fit.support], "free")
        draw.arrow(weights, (0, 0), fit.w * min(1, 40 * fit.margin), gid="w")
        values = {"‖w‖": 1 / fit.margin, "margin": fit.margin, **values}
        support = in_words(fit.alpha > 0)
        sentence = f"The arrow is the shortest feasible w. Support vectors: {support}."
        if fit.w[0] > 10 or fit.w[0] < -2 or abs(fit.w[1]) > 5:
            sentence = f"The feasible region is outside the picture, from w = {number(fit.w)} on."
    panels.title(weights, "the w-plane, with any b", style.FONT_SIZE + 1)
    weights.set_label("Nine half-planes, one per opposite pair, and the region that all allow.")
    beside = (-0.2, 0.16) if X[0, 0] > -1 else (0.35, 0.2)  # inside the left edge
    row_numbers(plane, X + np.vstack([beside, np.tile((-0.12, 0), (5, 1))]), halo=True)
    draw.mark(plane, X[0], "mover", gid="grip")
    entries: list[style.Entry] = ["mover", ("free", "support vector"), (_HULL, "convex hull")]
    entries += ["witness", _FEASIBLE_KEY, (_CONFLICTING_EDGE, "in conflict")]
    draw.legend(plane, [*style.CLASSES, *style.LINES, *entries], below=True, handle="row 0")
    return values, sentence


@course_lab
def squeeze() -> Plan:
    """Push the classes together, and watch the feasible region go."""
    return Plan(
        _squeeze_view,
        X=Points(SQUEEZE_X, only=[0], snap=0.25, body="grip"),
        presets={
            "Far apart": {},
            "Close": with_row_0_at(1.5, 0),
            "A hair apart": with_row_0_at(1.99, 0),
            "Touching": with_row_0_at(2, 0),
            "Overlapping": with_row_0_at(2.75, 0),
        },
        panels=2,
        tour=tours.SQUEEZE,
    )
