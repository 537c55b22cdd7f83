"""The labs of notebook 14."""

from collections.abc import Callable

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, panels, style
from svmlessons.kit.labs import C_slider, Notes, Plan, Readouts, course_lab
from svmlessons.regression import tours, tube
from svmviz import Points

ROWS = np.column_stack([np.arange(1, 11) - 0.5, [1.3, 1.2, 2.6, 2.1, 3.1, 2.6, 3.9, 4.1, 5.2, 4.4]])
_AXIS = np.linspace(0, 10, 201)
_POINT = style.look("negative")
_KEYS: list[style.Entry] = [(_POINT, "point"), ("margin", "edge of the tube"), ("slack", "slack")]
_FITTED: list[style.Entry] = [("boundary", "f(x)"), *_KEYS, "free", "bounded"]
_CURVE: style.Look = {"color": style.GREY, "linewidth": 2, "gid": "given-curve"}


def _draw_tube(
    ax: Axes, points: np.ndarray, f: Callable[[np.ndarray], np.ndarray], epsilon: float, name: str
) -> np.ndarray:
    """Draw the points, f, its tube and the slack, and return the residuals."""
    panels.chart(ax, (0, 10), (-0.5, 7), "Points, and a tube round the prediction.", x="x", y="y")
    x, y = points.T
    middle = np.column_stack([_AXIS, f(_AXIS)])
    if np.allclose(np.diff(middle[:, 1], 2), 0, atol=1e-10):  # a straight tube needs only its ends
        middle = middle[[0, -1]]
    upper, lower = np.add(middle, (0, epsilon)), np.subtract(middle, (0, epsilon))
    prefix = "hand-" if name == "hand" else ""
    draw.patch(ax, np.vstack([upper, lower[::-1]]), gid=f"{prefix}band")
    draw.mark(ax, middle, name)
    for edge in (upper, lower):
        draw.mark(ax, edge, "margin", gid=f"{prefix}margin")
    residuals = y - f(x)
    edges = np.column_stack([x, f(x) + residuals.clip(-epsilon, epsilon)])
    draw.segments(ax, points, edges, "slack", gid=f"{prefix}slack")
    draw.mark(ax, points, gid="points", **_POINT)
    return residuals


def _epsilon_slider(value: float) -> widgets.FloatSlider:
    return widgets.FloatSlider(value, min=0, max=1.5, step=0.05, description="ε")


def _by_hand_view(axes: list[Axes], grips: np.ndarray, epsilon: float) -> Notes:
    plane, chart = axes
    (left, low), (right, high) = grips
    if left == right:
        raise ValueError(
            "One grip is above the other, and f needs one y for each x. Move it aside."
        )
    w = (high - low) / (right - left)
    b = low - w * left
    residuals = _draw_tube(plane, ROWS, lambda x: w * x + b, epsilon, "hand")
    draw.mark(plane, grips, "grip")
    losses = tube.loss(residuals, epsilon).round(9)
    half = panels.doubled(3, abs(residuals).max())
    about = "Each point's loss against its residual."
    panels.chart(chart, (-half, half), (-half / 15, half), about, x="residual, y − f(x)", y="loss")
    corners = np.array([-half, -epsilon, epsilon, half])
    draw.curve(chart, corners, tube.loss(corners, epsilon), **_CURVE)
    draw.curve(chart, residuals, losses, gid="points", **_POINT)
    draw.legend(plane, ["hand", "grip", *_KEYS], below=True, handle="grip")
    outside = np.count_nonzero(losses)
    return {"w": round(w, 9), "b": round(b, 9), "outside": outside, "total loss": losses.sum()}


@course_lab
def by_hand() -> Plan:
    """Place a tube by hand, and see what each point pays."""
    return Plan(
        _by_hand_view,
        grips=Points([(1, 3), (9, 3)], name="grip"),
        epsilon=_epsilon_slider(0.5),
        panels=(1.6, 1),
        tour=tours.BY_HAND,
    )


def _draw_fit(
    ax: Axes, points: np.ndarray, C: float, epsilon: float, gamma: float | None
) -> tuple[tube.Tube, np.ndarray, Readouts]:
    """Draw the optimum. Return it, its residuals, and the count of its support vectors."""
    fit = tube.fit(points, C, epsilon, gamma)
    residuals = _draw_tube(ax, points, fit.predict, epsilon, "boundary")
    share = (abs(fit.beta) / C).round(9)
    draw.mark(ax, points[(share > 0) & (share < 1)], "free")
    draw.mark(ax, points[share == 1], "bounded")
    draw.legend(ax, _FITTED, below=True)
    return fit, residuals, {"support vectors": f"{np.count_nonzero(share)} of {len(points)}"}


def _holders_view(axes: list[Axes], points: np.ndarray, epsilon: float, C: float) -> Notes:
    plane, chart = axes
    fit, residuals, count = _draw_fit(plane, points, C, epsilon, None)
    half = panels.doubled(2, abs(residuals).max())
    about = "Each point's β against its residual."
    panels.chart(chart, (-half, half), (-1.2, 1.2), about, x="residual, y − f(x)", y="β")
    chart.set_yticks([-1, 0, 1], ["−C", "0", "C"])
    corners = [-half, -epsilon, -epsilon, epsilon, epsilon, half]
    draw.curve(chart, corners, [-1, -1, 0, 0, 1, 1], **_CURVE)
    draw.curve(chart, residuals, fit.beta / C, gid="multipliers", **_POINT)
    return {"w": round(fit.beta @ points[:, 0], 4), "b": round(fit.b, 4), **count}


@course_lab
def holders() -> Plan:
    """The best tube, and the points that hold it."""
    return Plan(
        _holders_view,
        points=Points(ROWS),
        epsilon=_epsilon_slider(0.45),
        C=C_slider(1, high=1),
        panels=(1.6, 1),
        tour=tours.HOLDERS,
    )


def _curve_view(ax: Axes, points: np.ndarray, epsilon: float, gamma: float) -> Notes:
    _, residuals, count = _draw_fit(ax, points, 10, epsilon, gamma)
    return {**count, "mean |y − f(x)|": round(abs(residuals).mean(), 4)}, "Here C = 10."


@course_lab
def curve() -> Plan:
    """The same tube with the RBF kernel."""
    x = np.linspace(0.3, 9.7, 24)
    y = 3.2 + 2 * np.sin(x) + 0.3 * np.random.RandomState(2).normal(size=24)
    return Plan(
        _curve_view,
        points=Points(np.column_stack([x, y]).round(2)),
        epsilon=_epsilon_slider(0.5),
        gamma=widgets.FloatLogSlider(0.01, min=-2, max=1.5, step=0.1, description="γ"),
        tour=tours.CURVE,
    )
