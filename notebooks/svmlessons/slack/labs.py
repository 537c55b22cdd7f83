"""The labs of notebook 04."""

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from svmlessons.kit import draw, fit_of, line_through, mistakes, number, panels, style
from svmlessons.kit.labs import C_slider, Notes, Plan, course_lab
from svmlessons.slack import tours
from svmviz import Line, NotSeparableError, Points, datasets, plot, soft_margin

# ‖w‖ is not 1, so that a slack and its length differ; the line is upright, so that a point
# on the grid can land exactly on it.
FIXED_LINE = Line((0.5, 0), -1)
_OTHERS = np.array([(-1, 2), (-1.5, -1), (0, -1.5), (4, -1.5), (5.5, 2), (6, -0.75)])
_OTHER_LABELS = [-1, -1, -1, 1, 1, 1]


def _verdict(margin: float, label: int) -> str:
    if margin > 1:
        return "The constraint y·f ≥ 1 holds, so the point needs no slack."
    if margin == 1:
        return "On its margin line: the constraint holds exactly, so it needs no slack."
    if margin > 0:
        return "Inside the band, on the correct side: it needs slack, but it is not an error."
    if margin < 0:
        return "On the wrong side of the boundary: an error."
    verdict = "correct" if label > 0 else "an error"
    return f"Exactly on the boundary. f = 0 predicts +1, so this point is {verdict}."


def _one_point_view(ax: Axes, x: np.ndarray, label: int) -> Notes:
    panels.window(ax, (-2.5, 6.5), (-2.25, 3.25))
    X, y = np.vstack([x, _OTHERS]), np.array([label, *_OTHER_LABELS])
    plot(FIXED_LINE, ax, X=X, y=y, layers=["slack", "misclassified"], legend=False)
    draw.band(ax, FIXED_LINE, gid="given-band")
    draw.mark(ax, x, "mover", gid="grip")
    for level, name in ((-1, "f = −1"), (0, "f = 0"), (1, "f = +1")):
        draw.boundary(ax, FIXED_LINE, level=level, gid="given-line")
        place = (level - FIXED_LINE.b) / FIXED_LINE.w[0] + 0.08
        ax.text(place, -2.12, name, size=style.FONT_SIZE, color=style.INK, gid="given-level")
    marks = ["mover", "boundary", "margin", "slack", "misclassified"]
    draw.legend(ax, [*style.CLASSES, *marks], handle="the point")
    ax.set_label("A fixed line with its band, and one point that moves across it.")
    margin = float(FIXED_LINE.functional_margins(x, label))
    slack = float(FIXED_LINE.slack(x, label))
    norm = np.hypot(*FIXED_LINE.w)
    values = {"y·f": margin, "slack ξ": slack, "‖w‖": norm, "pink length ξ/‖w‖": slack / norm}
    return values, _verdict(margin, label)


@course_lab
def one_point() -> Plan:
    """Carry one point across a line that does not move."""
    return Plan(
        _one_point_view,
        x=Points(np.array([5.0, 0.5]), snap=0.25, body="grip"),
        label=widgets.Dropdown(options=[("+1", 1), ("−1", -1)], description="its label y"),
        presets={
            "Well outside": {"x": np.array([6.0, 0.5])},
            "On its margin line": {"x": np.array([4.0, 0.5])},
            "Inside the band": {"x": np.array([3.0, 0.5])},
            "Positive, on the boundary": {"x": np.array([2.0, 0.5])},
            "Negative, on the boundary": {"x": np.array([2.0, 0.5]), "label": -1},
            "On the wrong side": {"x": np.array([1.0, 0.5])},
        },
        tour=tours.ONE_POINT,
    )


CONTEST_X, CONTEST_Y = datasets.blobs(14, gap=3, seed=5)
CONTEST = soft_margin(CONTEST_X, CONTEST_Y, 1)
GRIPS = np.array([(-0.5, 2.0), (0.5, -2.0)])
REACH = 1.5  # the opening value of 1/‖w‖
_NORM_PART = style.swatch(style.GREY, linewidth=34)
_SLACK_PART = style.swatch(style.PINK, linewidth=34)
_JOINT: style.Look = {"marker": "_", "markersize": 34, "color": style.PAPER, "linestyle": "none"}


def placed(grips: np.ndarray, reach: float) -> Line:
    """The line through the grips, with its margin lines `reach` away on each side."""
    unit = line_through(grips, CONTEST_X, CONTEST_Y)
    return Line(unit.w / reach, unit.b / reach)


def _cost_bar(ax: Axes, at: float, line: Line, gid: str) -> None:
    """½‖w‖², with one block on top of it for each point's C·ξ."""
    slack = line.slack(CONTEST_X, CONTEST_Y)
    tops = line.w @ line.w / 2 + np.cumsum([0, *CONTEST.C * slack[slack > 0]])
    draw.mark(ax, [(at, 0), (at, tops[0])], gid=gid, **_NORM_PART)
    draw.mark(ax, [(at, tops[0]), (at, tops[-1])], gid=gid, **_SLACK_PART)
    draw.mark(ax, [(at, top) for top in tops[:-1]], gid=gid, **_JOINT)


def _contest_view(axes: list[Axes], grips: np.ndarray, reach: float, reveal: bool) -> Notes:
    plane, costs = axes
    X, y = CONTEST_X, CONTEST_Y
    about = "Fourteen points, your line and band, and the slack of each point."
    panels.plane(plane, (-3.2, 3.2), (-2.4, 3.2), about)
    line = placed(grips, reach)
    slack = line.slack(X, y)
    total = line.objective(X, y, CONTEST.C)
    top = panels.doubled(12, total)
    about = "Your cost as a stacked bar, and a line at the solver's cost."
    panels.chart(costs, (-0.6, 1.6), (0, top), about, y="cost, with C = 1")
    costs.set_xticks([0, 1], ["you", "solver"])
    panels.even_ticks(costs, np.linspace(0, top, 7), 3)
    draw.points(plane, X, y)
    draw.hand_line(plane, line, grips)
    draw.band(plane, line, gid="hand-band")
    draw.margins(plane, line, gid="hand-margin")
    draw.slack(plane, line, X, y, gid="hand-slack")
    wrong = mistakes(line, X, y)
    draw.mark(plane, X[wrong], "misclassified", gid="hand-errors")
    _cost_bar(costs, 0, line, "hand-cost")
    draw.mark(costs, [(-1, CONTEST.objective), (2, CONTEST.objective)], "boundary", gid="best")
    if reveal:
        draw.boundary(plane, CONTEST.line)
        _cost_bar(costs, 1, CONTEST.line, "best")
    else:
        draw.letter(costs, (1, CONTEST.objective / 2), "?")
    keys = [(style.swatch(style.GREY), "½‖w‖²"), (style.swatch(style.PINK), "C Σξ")]
    marks: list[style.Entry] = ["grip", "hand", ("margin", "margin line"), ("slack", "slack")]
    marks += [("misclassified", "error"), ("boundary", "solver")]
    draw.legend(plane, [*style.CLASSES, *marks, *keys], below=True, handle="grip")

    values = {"½‖w‖²": line.w @ line.w / 2, "C Σξ": CONTEST.C * slack.sum(), "your cost": total}
    values |= {"solver's cost": CONTEST.objective, "your errors": wrong.sum()}
    sentence = (
        f"Your cost is {total / CONTEST.objective - 1:.1%} above the solver's. "
        f"Points with slack: {(slack > 0).sum()} of {len(y)}."
    )
    table = pd.DataFrame({"y·f": line.functional_margins(X, y), "ξ": slack})
    # A named index keeps the table from being linked to the grips, as if they were rows 0 and 1.
    return values, sentence, table.rename_axis("point")


@course_lab
def beat_the_solver() -> Plan:
    """Place a line and its band by hand, and pay the soft-margin cost."""
    return Plan(
        _contest_view,
        grips=Points(GRIPS, name="grip"),
        reach=widgets.FloatSlider(REACH, min=0.25, max=2.5, step=0.05, description="margin 1/‖w‖"),
        reveal=widgets.Checkbox(False, description="show the solver's line"),
        panels=(3, 1),
        tour=tours.BEAT_THE_SOLVER,
    )


_GAP = 4.5
_SAMPLE, _SAMPLE_Y = datasets.blobs(24, gap=_GAP, seed=1)
OUTLIER_Y = np.append(_SAMPLE_Y, -1)
FRESH_X, FRESH_Y = datasets.blobs(10_000, gap=_GAP, seed=100)
_DRAWN = np.r_[0:150, 5000:5150]  # the first fresh points of each class


def _with_outlier(*place: float) -> np.ndarray:
    return np.vstack([_SAMPLE, place])


def _outlier_view(axes: list[Axes], X: np.ndarray, C: float, fresh: bool) -> Notes:
    left, right = axes
    for ax in axes:
        panels.window(ax, (-4.6, 4.6), (-4, 3.9))
    shown = ["boundary", "margin", "slack", "misclassified"]
    soft = fit_of(X, OUTLIER_Y, C)
    plot(soft, right, layers=shown, legend=False)
    lines = {"soft": soft.line}
    values = {"hard margin": "none", "soft margin": number(soft.margin)}
    try:
        hard = fit_of(X, OUTLIER_Y)
    except NotSeparableError as error:
        plot(error, left, legend=False)
        draw.mark(left, X[error.weights > 0], "conflict")
        sentence = "The constraints of the points in diamonds conflict."
    else:
        plot(hard, left, layers=shown, legend=False)
        lines = {"hard": hard.line, **lines}
        values["hard margin"] = f"{number(hard.margin)} (‖w‖ = {number(1 / hard.margin)})"
        sentence = "The data are separable."
    values["outlier's ξ"] = number(soft.slack[-1])
    for ax in axes:
        draw.mark(ax, X[-1], "mover", gid="grip")
    if fresh:
        small = {"markersize": 3, "alpha": 0.4, "markeredgewidth": 0, "zorder": 2}
        for ax in axes:
            draw.by_class(ax, FRESH_X[_DRAWN], FRESH_Y[_DRAWN], "given-fresh", **small)
        rates = {name: mistakes(line, FRESH_X, FRESH_Y).mean() for name, line in lines.items()}
        values["fresh errors"] = ", ".join(f"{name} {rate:.1%}" for name, rate in rates.items())
        sentence += f" The test uses {len(FRESH_Y):,} fresh points; the dots are some of them."
    entries: list[style.Entry] = ["mover", ("slack", "slack"), ("misclassified", "error")]
    entries += ["conflict", ("witness", "both hulls")]
    draw.legend(left, [*style.CLASSES, *style.LINES, *entries], below=True, handle="outlier")
    return values, sentence


@course_lab
def outlier() -> Plan:
    """The hard and the soft margin on the same data, with one point to drag."""
    return Plan(
        _outlier_view,
        X=Points(
            _with_outlier(-2.5, 0), panel=(0, 1), only=[len(_SAMPLE)], name="outlier", body="grip"
        ),
        C=C_slider(0.1),
        fresh=widgets.Checkbox(False, description="test on fresh points"),
        presets={
            "At home": {},
            "Far from home": {"X": _with_outlier(0.2, 2.8)},
            "Almost touching": {"X": _with_outlier(0.8, 2.25)},
            "Among the others": {"X": _with_outlier(1.9, 1.4)},
        },
        panels=2,
        tour=tours.OUTLIER,
    )


_SPECIES = ("Adelie", "Chinstrap")
_HAS_SLACK = style.look("conflict", markersize=10)


def _penguins_view(ax: Axes, X: np.ndarray, y: np.ndarray, C: float, hard: bool) -> Notes:
    about = "The bills of Adelie and Chinstrap penguins, and their fit if there is one."
    names = {"x": "bill length (mm)", "y": "bill depth (mm)"}
    panels.chart(ax, (31, 59), (13.5, 23.5), about, aspect="equal", **names)
    draw.dots(ax, X, y, 0.75)
    entries: list[style.Entry] = [*style.class_entries(_SPECIES), ("hull", "convex hull")]
    entries += [*style.LINES, (_HAS_SLACK, "has slack"), ("slack", "length ξ/‖w‖")]
    draw.legend(ax, [*entries, ("misclassified", "error")], below=True)
    try:
        fit = fit_of(X, y) if hard else fit_of(X, y, C)
    except NotSeparableError:
        draw.hulls(ax, X, y)
        sentence = "The convex hulls overlap, so there is no hard margin. Untick “hard margin”."
        return {"penguins": len(y)}, sentence
    wrong = mistakes(fit, X, y)
    violating = fit.slack > 0
    draw.banded_line(ax, fit.line)
    draw.slack(ax, fit.line, X, y)
    draw.mark(ax, X[violating], gid="violating", **_HAS_SLACK)
    draw.mark(ax, X[wrong], "misclassified")
    values = {"penguins": len(y), "with slack": violating.sum(), "errors": wrong.sum()}
    table = pd.DataFrame({"y·f": fit.functional_margins, "ξ": fit.slack})
    return values | {"margin 1/‖w‖": fit.margin, "Σξ": fit.slack.sum()}, table


@course_lab
def penguins() -> Plan:
    """Two species that no line separates, with the hard margin or the soft one."""
    X, species = datasets.penguins(classes=_SPECIES)
    return Plan(
        _penguins_view,
        X=Points(X.to_numpy(), name="penguin"),
        y=np.where(species == _SPECIES[1], 1, -1),
        hard=widgets.Checkbox(True, description="hard margin"),
        C=C_slider(),
        tour=tours.PENGUINS,
    )
