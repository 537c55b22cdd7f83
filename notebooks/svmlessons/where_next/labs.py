"""The labs of notebook 10."""

from itertools import pairwise

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, fit_of, mistakes, number, panels, style
from svmlessons.kit.labs import Notes, Plan, State, course_lab
from svmlessons.kit.lifting import RIM, level_curve, lifted, ring, round_boundary
from svmviz import Line, NotSeparableError, Points, Solution, Tour, datasets

LINE_X, LINE_Y = datasets.toy("lift")
C = 1.0
_CUT: style.Look = {"color": style.GREEN, "linewidth": 2}
_FAINT: style.Look = {"color": style.GREY, "linewidth": 0.7, "alpha": 0.6, "zorder": 2}


def _controls() -> dict[str, widgets.Widget]:
    return {
        "lift": widgets.FloatSlider(0, min=0, max=1, step=0.05, description="lift t"),
        "soft": widgets.Checkbox(False, description=f"allow slack (C = {C:g})"),
    }


def fit_lifted(X: np.ndarray, y: np.ndarray, lift: float, soft: bool) -> Solution | None:
    """The fit on the lifted points, or None where the hard margin has no solution."""
    try:
        return fit_of(lifted(X, lift), y, C if soft else np.inf)
    except NotSeparableError:
        return None


def _wrong(fit: Solution) -> np.ndarray:
    return mistakes(fit.line, fit.X, fit.y)


def _report(fit: Solution | None, lift: float, flat: str) -> Notes:
    if fit is None:
        why = "Even lifted, the" if lift else "The"
        return {"margin": "none"}, f"{why} classes cannot be separated by a {flat}."
    missed = int(_wrong(fit).sum())
    values = {"w": fit.w, "b": fit.b, "margin": fit.margin, "Σξ": fit.slack.sum(), "errors": missed}
    if not fit.w.any():
        return values, f"No {flat} helps here, so all points get the same label."
    if missed:
        return values, f"The best {flat} gets {missed} of the {len(fit.y)} points wrong."
    return values, f"A {flat} separates the lifted points."


def cuts(line: Line, lift: float) -> np.ndarray:
    """The x at which the lifted point (x, lift·x²) is on the line, in ascending order."""
    roots = np.roots([line.w[1] * lift, line.w[0], line.b])
    return np.sort(roots[np.isreal(roots)].real)


def _parabola_view(
    axes: list[Axes], X: np.ndarray, y: np.ndarray, lift: float, soft: bool
) -> Notes:
    above, axis = axes
    about = "The points raised on to a parabola, and the line that is fitted there."
    panels.chart(above, (-3, 3), (-0.8, 9.3), about, y="new feature, t·x²", xticks=[])
    about = "The same points on their own axis, shaded by the predicted class."
    panels.chart(axis, (-3, 3), (-1, 1), about, x="x", yticks=[])
    axis.spines["left"].set_visible(False)
    P = lifted(X, lift)
    fit = fit_lifted(X, y, lift, soft)
    draw.mark(above, lifted(np.linspace(-3, 3, 61)[:, None], lift), gid="given-curve", **_FAINT)
    draw.segments(above, P * [1, 0] - [0, 1], P, gid="given-stem", linestyle=":", **_FAINT)
    draw.points(above, P, y)
    draw.points(axis, X, y)
    if fit is not None:
        draw.banded_line(above, fit.line)
        at = cuts(fit.line, lift)
        at = at[abs(at) < 3]
        ends = lifted(at[:, None], lift)
        feet = ends * [1, 0] - [0, 1]
        draw.segments(above, feet, ends, gid="cut", **_CUT)
        draw.segments(axis, feet, feet * [1, -1], gid="cut", **_CUT)
        for low, high in pairwise([-3, *at, 3]):
            side = int(fit.line.predict(lifted(np.array([[(low + high) / 2]]), lift))[0])
            colour = style.CLASS_COLOURS[side]
            draw.box(axis, (low, high), (-1, 1), facecolor=colour, alpha=0.18, gid="predicted")
        draw.mark(above, P[_wrong(fit)], "misclassified")
        draw.mark(axis, P[_wrong(fit)] * [1, 0], "misclassified")
    cut = (_CUT, "cut on the axis")
    draw.legend(above, [*style.CLASSES, "boundary", "margin", cut, "misclassified"])
    return _report(fit, lift, "line")


def _two_cuts(state: State) -> str:
    fit = fit_of(lifted(state["X"], state["lift"]), state["y"])
    places = " and ".join(map(number, cuts(fit.line, state["lift"])))
    return f"Lifted to (x, x²), the classes are separable. One line cuts the axis at {places}."


_PARABOLA_TOUR = Tour(
    ("The blue points lie between the orange points. No single cut separates the classes.",),
    (_two_cuts, {"lift": 1.0}),
    (
        "Here one label is wrong. Even after the lift, no line separates the classes.",
        "One noisy label",
    ),
    (
        "With the lift and slack together, there are two cuts again. Points on the wrong side: "
        "{errors}.",
        {"soft": True},
    ),
    key=1,
)


@course_lab
def parabola() -> Plan:
    """Raise points from a line on to a parabola."""
    more = np.array([-2.75, -2.4, -2, -1, -0.5, 0, 0.5, 1, 2, 2.4, 2.75])[:, None]
    noisy = np.where(abs(more[:, 0]) > 1.5, 1, -1)
    noisy[more[:, 0] == 0] = 1
    return Plan(
        _parabola_view,
        X=Points(LINE_X, panel=1, snap=0.25),
        y=LINE_Y,
        **_controls(),
        presets={"Four points": {}, "One noisy label": {"X": more, "y": noisy, "lift": 1.0}},
        panels="A;A;A;A;A;B",
        tour=_PARABOLA_TOUR,
    )


_TURN = np.linspace(0, 2 * np.pi, 49)
_UNIT = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_HALF = 2.3  # of the side of the floor
_SQUARE = _HALF * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _camera(tilt: float) -> np.ndarray:
    """Rows: right, up and towards the viewer, who looks down by `tilt` degrees."""
    cos, sin = np.cos(np.radians(-25)), np.sin(np.radians(-25))
    turned = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])
    cos, sin = np.cos(np.radians(tilt - 90)), np.sin(np.radians(tilt - 90))
    return np.array([(1, 0, 0), (0, cos, -sin), (0, sin, cos)]) @ turned


def section(plane: Line) -> np.ndarray:
    """The corners, in order, of the part of a plane that is inside the box round the bowl."""
    low, high = (np.column_stack([_SQUARE, np.full(4, z)]) for z in (-0.3, RIM**2))
    starts = np.vstack([low, high, low])
    ends = np.vstack([np.roll(low, 1, axis=0), np.roll(high, 1, axis=0), high])
    first, last = starts @ plane.w + plane.b, ends @ plane.w + plane.b
    cut = (first >= 0) != (last >= 0)
    corners = starts[cut] + (first[cut] / (first - last)[cut])[:, None] * (ends - starts)[cut]
    if len(corners) < 3:
        return np.empty((0, 3))
    flat = (corners - corners.mean(axis=0)) @ np.linalg.svd(plane.w[None])[2][1:].T
    return corners[np.argsort(np.arctan2(*flat.T))]


def _draw_space(
    ax: Axes, X: np.ndarray, y: np.ndarray, lift: float, tilt: float, fit: Solution | None
) -> None:
    panels.window(ax, (-3.2, 3.2), (-1.6, 5))
    ax.set_axis_off()
    camera = _camera(tilt)
    seen = camera[:2].T
    P = lifted(X, lift)
    floor = lifted(_SQUARE, 0) @ seen
    draw.patch(ax, floor, alpha=0.1, gid="given-floor")
    draw.mark(ax, floor[[0, 1, 2, 3, 0]], gid="given-floor", **_FAINT)
    wires = [radius * _UNIT for radius in (RIM / 3, 2 * RIM / 3, RIM)]
    wires += [np.outer(np.linspace(-RIM, RIM, 25), way) for way in _UNIT[:24:6]]
    bowl = np.vstack([np.vstack([lifted(wire, lift), [np.nan] * 3]) for wire in wires])
    draw.mark(ax, bowl @ seen, gid="given-bowl", **_FAINT)
    behind = np.zeros(len(P), bool)
    corners = np.empty((0, 3)) if fit is None else section(fit.line)
    if fit is not None and len(corners):
        outline = corners @ seen
        draw.patch(ax, outline, facecolor=style.GREEN, alpha=0.3, zorder=3, gid="plane")
        draw.mark(ax, [*outline, outline[0]], color=style.GREEN, zorder=3, gid="plane")
        curve = lifted(level_curve(fit.line, lift), lift)
        curve[np.hypot(*curve[:, :2].T) > RIM] = np.nan
        draw.mark(ax, curve @ seen, "boundary", gid="cut", zorder=3.2)
        behind = (P @ fit.w + fit.b) * (fit.w @ camera[2]) < 0
    draw.by_class(ax, P[behind] @ seen, y[behind], "points", zorder=2.5)
    draw.by_class(ax, P[~behind] @ seen, y[~behind], "points")
    if fit is not None:
        draw.mark(ax, P[_wrong(fit)] @ seen, "misclassified")
    ax.set_title("lifted to the height t·(x₁² + x₂²)", size=style.FONT_SIZE, color=style.INK)
    ax.set_label("The same points raised on to a bowl, and the plane that is fitted there.")


def _bowl_view(
    axes: list[Axes], X: np.ndarray, y: np.ndarray, lift: float, tilt: float, soft: bool
) -> Notes:
    floor, space = axes
    about = "Points in the plane, and the boundary that the lifted fit gives them."
    panels.plane(floor, (-_HALF, _HALF), (-_HALF, _HALF), about)
    panels.title(floor, "the data, from above")
    draw.points(floor, X, y)
    fit = fit_lifted(X, y, lift, soft)
    if fit is not None:
        for level in (-1, 0, 1):
            round_boundary(floor, fit.line, lift, level)
        draw.mark(floor, X[_wrong(fit)], "misclassified")
    _draw_space(space, X, y, lift, tilt, fit)
    plane = (style.swatch(style.GREEN, alpha=0.4), "the plane")
    keys: list[style.Entry] = [("boundary", "f = 0"), ("margin", "f = ±1"), plane, "misclassified"]
    draw.legend(floor, [*style.CLASSES, *keys], below=True)
    return _report(fit, lift, "plane")


def _on_the_bowl(place: np.ndarray, _: State) -> np.ndarray:
    distance = np.hypot(*place)
    return place if distance <= RIM else (place * RIM / distance).round(2)


_BOWL_TOUR = Tour(
    ("One class surrounds the other. No straight line separates them.",),
    (
        "After a small lift, t = {lift}, a plane already separates them. Its margin is {margin}.",
        {"lift": 0.1},
    ),
    (
        "A flat plane separates the lifted classes, with the margin {margin}. It cuts the bowl in "
        "a curve: from above, a circle.",
        {"lift": 1.0},
    ),
    ("From the side, you can see that the plane passes between the classes.", {"tilt": 0}),
    (
        "Here one label is wrong. Even after the lift, no plane separates the classes.",
        "One noisy label",
    ),
    (
        "With the lift and slack together, the circle returns. Points on the wrong side: {errors}.",
        {"soft": True},
    ),
    key=2,
)


@course_lab
def bowl() -> Plan:
    """Raise points from the plane on to a bowl, and cut it with a plane."""
    X, y = ring()
    controls = _controls()
    return Plan(
        _bowl_view,
        X=Points(X, labels="y", constrain=_on_the_bowl),
        y=y,
        lift=controls["lift"],
        tilt=widgets.IntSlider(15, min=0, max=30, step=3, description="view angle"),
        soft=controls["soft"],
        presets={"A ring": {}, "One noisy label": {"y": ring(noisy=True)[1], "lift": 1.0}},
        panels=(1, 1.15),
        tour=_BOWL_TOUR,
    )
