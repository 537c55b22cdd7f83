"""The labs of notebook 02."""

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.distance_and_margin import tours
from svmlessons.distance_and_margin.margins import (
    FACING,
    SEVEN,
    best_offsets,
    unit_line,
    worst_rows,
)
from svmlessons.kit import draw, number, panels, style
from svmlessons.kit.labs import Notes, Plan, Readouts, State, course_lab
from svmlessons.kit.rows import clear_of, in_words, row_numbers
from svmviz import Line, Points

OPENING_ANGLE = 30

_ANGLES = np.linspace(-20, 110, 261)
_GAP: style.Look = {"color": style.GREY, "linewidth": 2, "linestyle": ":", "zorder": 3.4}
_FOOT = style.look("negative", color=style.INK, markersize=6)
_CORNER = {**_FOOT, "color": style.PAPER, "markeredgecolor": style.INK, "markeredgewidth": 1.2}
_PAIR: style.Look = {"color": style.GREY, "linewidth": 0.7}
_NEAREST_KEYS: list[style.Entry] = [
    *style.CLASSES,
    ("boundary", "boundary"),
    ("margin", "band's edge"),
    ("free", "worst point"),
    ("slack", "distance"),
    ("w", "w"),
]


def _plus(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value), 4)}"


def _right_angle(ax: Axes, corner: np.ndarray, a: np.ndarray, c: np.ndarray) -> None:
    """The little square between the unit vectors a and c."""
    path = corner + 0.35 * np.array([a, a + c, c])
    draw.mark(ax, path, gid="right-angle", color=style.INK, linewidth=1)


def _directions(line: Line) -> tuple[np.ndarray, np.ndarray]:
    """Unit vectors across the line, in the direction of w, and along it."""
    across = line.w / np.hypot(*line.w)
    return across, np.array([across[1], -across[0]])


def _on_the_line(place: np.ndarray, state: State) -> np.ndarray:
    """The nearest place on the line from which the whole arrow stays in the window."""
    line = Line(state["w"], state["b"])
    middle = line.project((1, 1))
    _, along = _directions(line)
    return middle + np.clip((place - middle) @ along, -2.5, 2.5) * along


def _normal_view(ax: Axes, u: np.ndarray, v: np.ndarray, w: tuple, b: float) -> Notes:
    panels.plane(ax, (-3, 6), (-2.2, 5), "A line, with w drawn from a point u on it")
    ax.grid(alpha=0.3)
    line = Line(w, b)
    across, along = _directions(line)
    draw.boundary(ax, line, gid="given-boundary")
    draw.arrow(ax, u, u + line.w, gid="given-w")
    draw.letter(ax, u + 0.7 * line.w - 0.35 * along, "w")
    draw.segments(ax, u, v, "slack", gid="given-step", linewidth=3)
    _right_angle(ax, u, across, along * (1 if (v - u) @ along >= 0 else -1))
    for place, name in ((u, "u"), (v, "v")):
        draw.mark(ax, place, "grip")
        draw.letter(ax, place - 0.45 * across, name)
    if w[1]:
        draw.mark(ax, (0, -b / w[1]), "free", gid="intercept", markersize=9)
    crossing = (style.look("free", markersize=9), "crosses x₁ = 0")
    draw.legend(ax, ["boundary", "grip", (style.look("slack", linewidth=3), "v − u"), crossing])
    readouts = {"w": line.w, "b": line.b, "v − u": (v - u).round(9)}
    readouts["w·(v − u)"] = round(float(line.w @ (v - u)), 9)
    if not w[1]:
        return readouts, "This line is vertical. It has no slope and no intercept, but it has a b."
    return readouts, f"The line crosses x₁ = 0 at the height −b/w₂ = {number(-b / w[1])}."


@course_lab
def normal() -> Plan:
    """Slide the arrow w, and a second point, along a fixed line."""
    return Plan(
        _normal_view,
        u=Points([1.0, 1.5], name="base of the arrow", constrain=_on_the_line, body="given-w"),
        v=Points([3.0, 0.5], name="second point", constrain=_on_the_line),
        w=(1, 2),
        b=-4,
        presets={
            "Slanting": {},
            "Vertical": {"w": (2, 0), "b": -4, "u": [2, 2], "v": [2, 0]},
            "Through the origin": {"w": (-1, 1), "b": 0, "u": [1, 1], "v": [2.5, 2.5]},
        },
        tour=tours.NORMAL,
    )


def _algebra(line: Line, x: np.ndarray) -> list[tuple[str, str]]:
    """Each step of the derivation, in symbols and in the current numbers."""
    score, delta = (number(value, 4) for value in (line.decision_function(x), line.distance(x)))
    w = number(line.w)
    at = number(x)
    unit = number(_directions(line)[0])
    norm, square = number(np.hypot(*line.w)), number(line.w @ line.w)
    return [
        ("Move along w:  xₚ = x − δ w/‖w‖", f"xₚ = {at} − δ {unit}"),
        ("Score 0:  w·(x − δ w/‖w‖) + b = 0", f"{w}·({at} − δ {unit}) {_plus(line.b)} = 0"),
        ("Expand:  (w·x + b) − δ (w·w)/‖w‖ = 0", f"{score} − δ × {square}/{norm} = 0"),
        ("w·w is ‖w‖²:  f(x) − δ ‖w‖ = 0", f"{score} − {norm} δ = 0"),
        ("Solve:  δ = f(x)/‖w‖", f"δ = {score}/{norm} = {delta}"),
    ]


def _write_steps(ax: Axes, steps: list[tuple[str, str]], shown: int) -> None:
    ax.set_axis_off()
    ax.set_label(" ".join(f"{general}; here {here}." for general, here in steps[:shown]) or "Steps")
    text: style.Look = {"transform": ax.transAxes, "va": "top", "gid": "algebra"}
    for k, (general, here) in enumerate(steps):
        top = 1 - 0.205 * k
        if k >= shown:
            draw.write(ax, (0, top), f"{k + 1}.  ?", color=style.GREY, **text)
            continue
        draw.write(ax, (0, top), f"{k + 1}.  {general}", **text)
        draw.write(ax, (0.068, top - 0.095), here, color=style.PINK, **text)


def _projection_view(
    axes: list[Axes], x: np.ndarray, w: tuple, b: float, step: int, vertical: bool
) -> Notes:
    ax, algebra = axes
    line = Line(w, b)
    panels.plane(ax, (-3, 7), (-3, 7), "A point x, and its projection on a line")
    ax.grid(alpha=0.3)
    across, along = _directions(line)
    score, delta = float(line.decision_function(x)), float(line.distance(x))
    foot = line.project(x)
    draw.boundary(ax, line, gid="given-boundary")
    base = line.project((2, 2)) - 4.4 * along
    draw.arrow(ax, base, base + across, gid="given-w", mutation_scale=10)
    draw.letter(ax, base + 2.1 * across, "w/‖w‖")
    draw.mark(ax, x, "grip")
    outwards = across * (1 if delta >= 0 else -1)
    draw.letter(ax, x + 0.5 * outwards + 0.3 * along, "x")
    _write_steps(algebra, _algebra(line, x), step)
    keys: list[style.Entry] = [("boundary", "boundary"), "grip", (_FOOT, "projection")]
    draw.legend(ax, [*keys, (_GAP, "vertical gap")], below=True)

    readouts: Readouts = {"w": line.w, "b": line.b, "f(x)": number(score, 4)}
    if step:
        draw.mark(ax, foot, gid="foot", **_FOOT)
        draw.letter(ax, foot - 0.65 * outwards, "xₚ", "foot-name")
        readouts["xₚ"] = foot
    if step and abs(delta) > 0.4:
        draw.arrow(ax, x, foot, gid="r", color=style.PINK, linewidth=2)
        _right_angle(ax, foot, outwards, -along)
    if step and abs(delta) > 1.2:
        draw.letter(ax, (x + foot) / 2 - 0.45 * along, "r", "r-name")
    if step == 5:
        readouts |= {"δ": delta, "‖r‖": abs(delta)}
    if vertical and w[1]:
        gap = score / w[1]
        draw.segments(ax, x, x - (0, gap), gid="vertical-gap", **_GAP)
        readouts["vertical gap"] = abs(gap)
    elif vertical:
        readouts["vertical gap"] = "undefined"

    if step < 5:
        return readouts, "Guess the next line of the algebra, then raise “step” by one."
    if delta == 0:
        return readouts, "x is on the line, so it is its own projection and δ = 0."
    side = "to, so δ is positive" if delta > 0 else "away from, so δ is negative"
    return readouts, f"x is on the side that w points {side}. The distance is ‖r‖ = |δ|."


@course_lab
def projection() -> Plan:
    """Drag a point; its projection and the algebra of its distance follow."""
    return Plan(
        _projection_view,
        panels=(1, 1.15),
        x=Points([4.0, 4.0], name="point x", snap=0.1),
        w=(4, 3),
        b=-10,
        step=widgets.IntSlider(0, min=0, max=5),
        vertical=widgets.Checkbox(False, description="vertical gap"),
        presets={
            "Every step": {"step": 5},
            "The other side": {"x": [-1, -2], "step": 5},
            "Same line, doubled": {"w": (8, 6), "b": -20, "step": 5},
            "A vertical line": {"w": (2, 0), "b": -4, "step": 5},
        },
        tour=tours.PROJECTION,
    )


def draw_nearest(ax: Axes, line: Line, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Numbered points and a line, with the least y f/‖w‖ marked. Returns all those values."""
    panels.plane(ax, (-4, 4), (-3.6, 4), "Numbered points, and a line with its margin")
    draw.points(ax, X, y)
    draw.boundary(ax, line, gid="given-boundary")
    base = line.project((0, 0))
    draw.arrow(ax, base, base + 0.8 * line.w, gid="given-w")
    signed = y * line.distance(X) + 0.0
    worst = worst_rows(line, X, y)
    feet = line.project(X)
    draw.mark(ax, X[worst], "free", gid="nearest", markersize=13)
    draw.segments(ax, X[worst], feet[worst], "slack", gid="distance", linewidth=2.2)
    row_numbers(ax, X, clear_of(X, line, np.where(worst[:, None], feet, X), reach=0.6), halo=True)
    if signed.min() > 0:
        draw.band(ax, line, -signed.min(), signed.min())
        draw.margins(ax, line, signed.min())
    return signed


def _nearest_view(axes: list[Axes], X: np.ndarray, y: np.ndarray, angle: int, b: float) -> Notes:
    ax, bars = axes
    signed = draw_nearest(ax, unit_line(angle, b), X, y)
    margin = signed.min()
    n = len(y)
    worst = signed <= margin + 1e-9
    k = panels.doubled(1, max(signed.max() / 5, -margin / 4))
    about = "Each point's signed distance from the line, smallest first"
    panels.chart(bars, (0, 1), (-4 * k, 5 * k), about, x="rows, sorted", y="y f(x)/‖w‖", xticks=[])
    draw.segments(bars, (0, 0), (1, 0), gid="zero", color=style.INK, linewidth=1)
    outlines, fills = [], []
    for rank, row in enumerate(np.argsort(signed.round(9), kind="stable")):
        outlines.append(draw.rectangle(((rank + 0.15) / n, (rank + 0.85) / n), (0, signed[row])))
        fills.append((style.PINK, 1.0) if worst[row] else (style.GREY, 0.4))
        if n <= 14 or worst[row]:
            place = (rank + 0.5) / n, k * (-0.2 if signed[row] >= 0 else 0.75)
            look = {"ha": "center", "va": "top", "weight": "bold" if worst[row] else "normal"}
            draw.write(bars, place, str(row), "bar-number", fontsize=11, **look)
    draw.patches(bars, outlines, fills, gid="bar")
    draw.legend(ax, _NEAREST_KEYS, below=True)

    who = in_words(worst)
    if margin > 0:
        verdict = f"Every point is on its own side. Nearest to the line: {who}."
    elif margin == 0:
        verdict = f"The line passes through {who}, so the band has no width."
    else:
        verdict = f"There is no band. Farthest on the wrong side: {who}."
    return {"margin": margin, "band width": 2 * margin if margin >= 0 else "none"}, verdict


@course_lab
def nearest() -> Plan:
    """Turn a line or change a label, beside the sorted signed distances."""
    X, y = SEVEN
    return Plan(
        _nearest_view,
        panels=(1.4, 1),
        X=X,
        y=y,
        angle=widgets.IntSlider(OPENING_ANGLE, min=-180, max=180, description="angle of w"),
        b=widgets.FloatSlider(0, min=-2, max=2, step=0.05),
        tour=tours.NEAREST,
    )


def _max_min_view(
    axes: list[Axes], X: np.ndarray, y: np.ndarray, angle: float, pairs: bool
) -> Notes:
    ax, graph = axes
    (margin,), (b,), _ = best_offsets(X, y, angle)
    signed = draw_nearest(ax, unit_line(angle, b), X, y)
    about = "The margin against the angle of w"
    names = {"x": "angle of w (°)", "y": "margin, with the best b"}
    panels.chart(graph, (-25, 115), (-1.6, 2.2), about, **names)
    draw.segments(graph, (-25, 0), (115, 0), gid="given-zero", color=style.GREY, linewidth=1)
    angles = np.r_[_ANGLES[angle > _ANGLES], angle]
    curve, _, deciding = best_offsets(X, y, angles)
    draw.curve(graph, angles, curve, "boundary", gid="curve", linewidth=2.2)
    corners = 1 + np.flatnonzero((deciding[1:] != deciding[:-1]).any(axis=1))
    draw.curve(graph, angles[corners], curve[corners], gid="corner", **_CORNER)
    draw.mark(graph, (angle, margin), "now")
    if pairs:
        joins = (X[y > 0][:, None] - X[y < 0]).reshape(-1, 2)
        radians = np.r_[np.radians(_ANGLES[::5]), np.nan]
        arcs = joins @ [np.cos(radians), np.sin(radians)] / 2
        draw.curve(graph, np.tile(np.degrees(radians), len(arcs)), arcs.flat, gid="pairs", **_PAIR)
    keys: list[style.Entry] = [("now", "now"), (_PAIR, "one pair")]
    if len(corners):  # or the legend would tell in advance that the curve is not smooth
        keys.append((_CORNER, "corner"))
    draw.legend(ax, [*_NEAREST_KEYS, *keys], below=True)

    who = in_words(signed <= signed.min() + 1e-9)
    lead = "The band touches" if signed.min() > 0 else "No band fits at this angle, because of"
    return {"best b": round(b, 9), "margin": number(round(margin, 9), 4)}, f"{lead} {who}."


@course_lab
def max_min() -> Plan:
    """Turn a line that always takes its best offset, and trace the margin."""
    X, y = SEVEN
    return Plan(
        _max_min_view,
        panels=(1.1, 1),
        X=Points(X, only=[]),
        y=y,
        angle=widgets.IntSlider(15, min=-20, max=110, description="angle of w"),
        pairs=widgets.Checkbox(False, description="a curve for every pair"),
        presets={"The same seven points": {}, "Two points face to face": {"X": FACING}},
        tour=tours.MAX_MIN,
    )
