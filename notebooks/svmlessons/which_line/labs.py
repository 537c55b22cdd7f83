"""The labs and figures of notebook 01."""

from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from svmlessons.kit import draw, errors, fit_of, line_through, mistakes, number, panels, style
from svmlessons.kit.fits import perpendicular
from svmlessons.kit.labs import Notes, Plan, State, course_lab
from svmlessons.which_line import data, tours
from svmviz import Line, NotSeparableError, Points

OPENING_GRIPS = np.array([[2.0, 5.2], [7.6, 1.0]])

_LOOKS: dict[str, style.Look] = {
    "your line": style.LOOKS["hand"],
    "perceptron": {"color": style.PINK, "linewidth": 2, "linestyle": "-.", "zorder": 3},
    "logistic": {"color": style.GREY, "linewidth": 2.4, "linestyle": ":", "zorder": 3.1},
    "SVM": style.LOOKS["boundary"],
}
_PROBE = style.look("free", markeredgecolor=style.GREEN)
_BLUE_AREA = style.look("hull", color=style.BLUE)
_ORANGE_AREA = style.look("hull", color=style.ORANGE)
_MEAN = style.look("witness", marker="P", markersize=11)
_SOURCE = (-4, 4), (-3, 3)  # the window on the source of the training sets
_TURNS = np.linspace(-60, 60, 241)


def _clear_band(ax: Axes, line: Line, X: np.ndarray, y: np.ndarray, **look: Any) -> None:
    """The band that grows evenly from a separating line until it meets a point."""
    reach = line.margin(X, y) * np.hypot(*line.w)
    draw.band(ax, line, -reach, reach, **look)


def poll() -> None:
    """Three lines that make no error on the same points."""
    X, y = data.training_set(1)
    (ax,) = panels.still(1, (6.4, 3.5))
    panels.plane(ax, *_SOURCE)
    draw.points(ax, X, y)
    for name, grips in data.POLL.items():
        draw.boundary(ax, line_through(grips), gid=f"given-{name}", **style.LOOKS["hand"])
        x1, x2 = grips[0] + (0.15, 0.15)
        ax.text(x1, x2, name, size=14, weight="bold", gid="given-name")
    draw.legend(ax, style.CLASSES)


def poll_result() -> None:
    """The three lines of the vote, each with its band and its record on new points."""
    X, y = data.training_set(1)
    axes = panels.still(3, (8, 2.9), sharey=True)
    for ax, (name, grips) in zip(axes, data.POLL.items(), strict=True):
        line = line_through(grips, X, y)
        panels.plane(ax, *_SOURCE)
        draw.points(ax, X, y)
        draw.boundary(ax, line, **style.LOOKS["hand"])
        _clear_band(ax, line, X, y, facecolor=style.GREEN, alpha=0.2)
        record = f"{errors(line, *data.new_points(1))} errors in {data.MOST_NEW:,}"
        panels.title(ax, f"{name}: margin {line.margin(X, y):.2f}\n{record}")
        ax.label_outer()


def _score_view(ax: Axes, w: np.ndarray, probe: np.ndarray, b: float, sides: bool) -> Notes:
    panels.plane(ax, (-5, 5), (-3.5, 3.5), "A line, its vector w, and a point x")
    ax.grid(alpha=0.3)
    line = Line(w, b)
    score, sign = float(line.decision_function(probe)), int(line.predict(probe))
    draw.boundary(ax, line, gid="given-boundary")
    draw.mark(ax, w, "grip", zorder=5)
    if w.any():
        draw.arrow(ax, (0, 0), w, gid="given-w")
    draw.letter(ax, w + 0.45 * perpendicular(w) if w.any() else (0, 0.45), "w")
    ax.text(probe[0] + 0.3, probe[1] + 0.3, "x", size=13, gid="given-name")
    draw.mark(ax, probe, gid="given-probe", **_PROBE)
    keys: list[style.Entry] = ["boundary", ("grip", "tip of w"), (_PROBE, "point x")]
    keys += [("positive", "predicted +1"), ("negative", "predicted −1")]
    keys += [(_ORANGE_AREA, "f > 0: predict +1"), (_BLUE_AREA, "f < 0: predict −1")]
    draw.legend(ax, keys)
    if not sides:
        return {"w": w, "b": b, "x": probe}, "Make your prediction, then tick “show the scores”."
    draw.band(ax, line, 0, np.inf, facecolor=style.ORANGE, alpha=0.2, gid="positive-side")
    draw.band(ax, line, -np.inf, 0, facecolor=style.BLUE, alpha=0.2, gid="negative-side")
    draw.mark(ax, probe, "positive" if sign > 0 else "negative", gid="prediction")
    terms = f"{number(w)}·{number(probe)} {'−' if b < 0 else '+'} {number(abs(b))}"
    readouts = {"f(x)": f"{terms} = {number(score)}", "prediction": "+1" if sign > 0 else "−1"}
    if not w.any():
        return readouts, "With w = 0 every point scores b, so there is no line."
    if score == 0:
        return readouts, "The point x is on the boundary. We break the tie by predicting +1."
    way = "to" if sign > 0 else "away from"
    return readouts, f"The point x is on the side that w points {way}."


@course_lab
def score() -> Plan:
    """A probe point, and a line that is set by the tip of w and by b."""
    return Plan(
        _score_view,
        w=Points([2.0, 1.0], name="tip of w", snap=0.5),
        probe=Points([-2.0, 2.0], name="point x", snap=0.5, body="given-probe"),
        b=widgets.FloatSlider(-2, min=-6, max=6, step=0.5, readout_format=".1f"),
        sides=widgets.Checkbox(False, description="show the scores"),
        tour=tours.SCORE,
    )


def _turn_chart(ax: Axes, name: str, values: np.ndarray, top: float) -> None:
    about = f"How the {name} would change if your line were turned"
    panels.chart(ax, (-60, 60), (-0.08 * top, top), about, y=name, xticks=[-45, 0, 45])
    draw.curve(ax, _TURNS, values, "boundary", gid=f"{name}-curve", linewidth=1.4)
    draw.mark(ax, (0, values[len(values) // 2]), "now")


def _turning(axes: list[Axes], line: Line, pivot: np.ndarray, X: np.ndarray, y: np.ndarray) -> None:
    """What turning the line about `pivot` would do to its errors and to its margin."""
    angles = np.arctan2(line.w[1], line.w[0]) + np.radians(_TURNS)
    scores = ((X - pivot) @ [np.cos(angles), np.sin(angles)]).T.round(9)
    counts = (np.where(scores >= 0, 1, -1) != y).sum(axis=1)
    top = panels.doubled(8, counts.max())
    _turn_chart(axes[0], "errors", counts, top)
    panels.even_ticks(axes[0], np.linspace(0, top, 3), 2)
    _turn_chart(axes[1], "margin", np.where(counts == 0, (scores * y).min(axis=1), np.nan), 1.5)
    axes[1].set_xlabel("if you turned it by (°)")


def draw_attempt(ax: Axes, X: np.ndarray, y: np.ndarray, grips: np.ndarray) -> Line:
    """A hand-placed line on its data, with its band if it has one and its errors if not."""
    panels.plane(ax, (0, 9), (-0.3, 6.3), "Two classes, and a line placed by hand")
    draw.points(ax, X, y)
    line = line_through(grips, X, y)
    draw.hand_line(ax, line, grips)
    draw.mark(ax, X[mistakes(line, X, y)], "misclassified")
    if (margin := line.margin(X, y)) > 0:
        _clear_band(ax, line, X, y, facecolor=style.GREEN, alpha=0.16, gid="hand-band")
        draw.mark(ax, X[abs(line.distance(X)) < margin + 1e-9], "free", gid="nearest")
    return line


def _by_hand_view(
    axes: list[Axes], X: np.ndarray, y: np.ndarray, grips: np.ndarray, reveal: str, means: bool
) -> Notes:
    ax, *charts = axes
    line = draw_attempt(ax, X, y, grips)
    _turning(charts, line, grips.mean(axis=0), X, y)
    if means:
        draw.mark(ax, data.class_means(X, y), gid="means", **_MEAN)
    best = fit_of(X, y)
    if reveal == "its line":
        draw.boundary(ax, best.line)
        draw.margins(ax, best.line)
    entries: list[style.Entry] = ["grip", "hand", ("free", "nearest"), ("misclassified", "error")]
    entries += [(_MEAN, "mean"), ("boundary", "solver"), ("margin", "its band")]
    draw.legend(ax, [*style.CLASSES, *entries, ("now", "now")], below=True, handle="grip")

    wrong = errors(line, X, y)
    margin = line.margin(X, y)
    readouts = {"errors": wrong, "your margin": "none" if wrong else margin}
    if reveal != "nothing":
        readouts["solver's margin"] = best.margin
    if wrong:
        return readouts, "Drag the green squares until no point is on the wrong side."
    if reveal == "nothing":
        return readouts, "No errors. The ringed point stops the band. Can you make it wider?"
    return readouts, f"You have {share(margin, best.margin)}% of the solver's margin."


def share(margin: float, best: float) -> int:
    """In whole per cent, rounded down: 100 is only for the best line itself."""
    return int(100 * margin / best + 1e-6)


def _between_the_means(state: State) -> State:
    return {"grips": data.bisector_grips(state["X"], state["y"]), "means": True}


@course_lab
def by_hand() -> Plan:
    """Place a line, and try to beat the solver's margin."""
    X, y = data.PUZZLES["Two clouds"]
    return Plan(
        _by_hand_view,
        panels="AAB;AAC",
        X=Points(X, only=[]),
        y=y,
        grips=Points(OPENING_GRIPS, name="grip"),
        reveal=widgets.Dropdown(
            options=["nothing", "its margin", "its line"], description="solver shows"
        ),
        means=widgets.Checkbox(False, description="class means"),
        presets={name: {"X": X, "y": y} for name, (X, y) in data.PUZZLES.items()},
        buttons={"Midway between the means": _between_the_means},
        tour=tours.BY_HAND,
    )


def _chords(method: str) -> tuple[np.ndarray, np.ndarray]:
    """Two far-apart places on the method's line for each training set."""
    lines = [data.fits(number)[method] for number in data.TRAINING_SETS]
    feet = np.array([-line.b * line.w / (line.w @ line.w) for line in lines])
    along = np.array([-20 * perpendicular(line.w) for line in lines])
    return feet - along, feet + along


def _resample_view(
    axes: list[Axes], grips: np.ndarray, new: int, training: int, overlay: str
) -> Notes:
    ax, tally = axes
    X, y = data.training_set(training)
    X_new, y_new = (part[:new] for part in data.new_points(training))
    panels.plane(ax, *_SOURCE, "Training points, smaller new points, and four lines")
    small = {"markersize": 3, "markeredgewidth": 0, "alpha": 0.5, "zorder": 2.5}
    draw.by_class(ax, X_new, y_new, "points-new", **small)
    draw.points(ax, X, y)
    yours = line_through(grips, X, y)
    draw.hand_line(ax, yours, grips)
    if overlay != "none":
        thin: style.Look = {"linewidth": 0.7, "alpha": 0.45, "zorder": 2}
        draw.segments(ax, *_chords(overlay), gid="refits", color=_LOOKS[overlay]["color"], **thin)

    totals, first = {}, {}
    for name, line in {"your line": yours, **data.fits(training)}.items():
        if line is not yours:
            draw.boundary(ax, line, gid="boundary" if name == "SVM" else name, **_LOOKS[name])
        wrong = mistakes(line, X_new, y_new)
        draw.curve(tally, range(new + 1), [0, *wrong.cumsum()], gid="tally", **_LOOKS[name])
        totals[name] = int(wrong.sum())
        if wrong.any():
            first[name] = int(wrong.argmax()) + 1
    top = panels.doubled(180, max(totals.values()))
    about = "Each line's running count of errors on the new points"
    panels.chart(
        tally, (0, data.MOST_NEW), (-top / 45, top), about, x="new points", y="errors so far"
    )
    lines = [(look, name) for name, look in _LOOKS.items()]
    draw.legend(ax, [*style.CLASSES, "grip", *lines], below=True, handle="grip")

    if not new:
        sentence = "No new points yet: slide “new points” to the right."
        draw.write(tally, (data.MOST_NEW / 2, 90), "no new\npoints yet", "given-note", ha="center")
    elif first:
        order = sorted(first, key=first.__getitem__)
        sentence = f"First error: {', '.join(f'{name} at point {first[name]}' for name in order)}."
    else:
        sentence = f"All four lines get all {new} new points right."
    if missed := errors(yours, X, y):
        sentence += f" Your line also gets {missed} of the {len(y)} training points wrong."
    return {"errors of your line": totals.pop("your line"), **totals}, sentence


@course_lab
def resample() -> Plan:
    """Four lines meet points that they have not seen; three are refitted to other samples."""
    return Plan(
        _resample_view,
        panels=(1.6, 1),
        grips=Points(data.POLL["A"], name="grip"),
        new=widgets.IntSlider(0, min=0, max=data.MOST_NEW, step=20, description="new points"),
        training=widgets.IntSlider(
            1, min=1, max=data.TRAINING_SETS[-1], description="training set"
        ),
        overlay=widgets.Dropdown(
            options=["none", "perceptron", "logistic", "SVM"], description="all fits of"
        ),
        presets={f"Line {name}": {"grips": grips} for name, grips in data.POLL.items()},
        tour=tours.RESAMPLE,
    )


def league_table() -> pd.DataFrame:
    """Each method over all the training sets: its errors on new points, and how its line varies."""
    table = {}
    for method in data.fits(1):
        lines = {k: data.fits(k)[method] for k in data.TRAINING_SETS}
        counts = [errors(line, *data.new_points(k)) for k, line in lines.items()]
        angles = [np.degrees(np.arctan2(line.w[1], line.w[0])) for line in lines.values()]
        table[method] = {
            "mean margin": np.mean([v.margin(*data.training_set(k)) for k, v in lines.items()]),
            "mean errors": round(np.mean(counts), 1),
            "worst errors": max(counts),
            "s.d. of angle (°)": round(np.std(angles)),
        }
    return pd.DataFrame.from_dict(table, orient="index").round(2)


def draw_hulls(ax: Axes, X: np.ndarray, y: np.ndarray) -> float | None:
    """Both hulls, and the widest band or else a point in both. Returns the margin, if any."""
    draw.frame(ax, X)
    draw.hulls(ax, X, y)
    draw.points(ax, X, y)
    try:
        best = fit_of(X, y)
    except NotSeparableError as error:
        draw.mark(ax, error.witness, "witness")
        return None
    draw.boundary(ax, best.line)
    draw.band(ax, best.line)
    return best.margin


def _hulls_view(ax: Axes, X: np.ndarray, y: np.ndarray) -> Notes:
    panels.plane(ax, (0, 9), (-0.5, 6.5), "Two classes and their convex hulls")
    keys: list[style.Entry] = [(_BLUE_AREA, "hull of −1"), (_ORANGE_AREA, "hull of +1")]
    keys += [("boundary", "best line"), (style.look("hull", alpha=0.15), "its band")]
    draw.legend(ax, [*style.CLASSES, *keys, "witness"])
    if len(set(y)) < 2:
        draw.points(ax, X, y)
        return "Only one class is left. Relabel a point, or press Undo."
    if (margin := draw_hulls(ax, X, y)) is None:
        return {"separable": "no"}, "The hulls meet. The star would have to be on both sides."
    return {"separable": "yes", "margin": margin}, "The grey band is the widest that fits."


@course_lab
def hulls() -> Plan:
    """Move or add points until no line separates the classes."""
    X, y = data.ISLANDS
    return Plan(_hulls_view, X=X, y=y, tour=tours.HULLS)
