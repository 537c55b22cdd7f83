"""One multiplier: a ball in the bowl ½w², kept at w ≥ t by a wall."""

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, number, panels, style
from svmlessons.kit.labs import Notes, Plan, State, course_lab
from svmviz import Points, Tour

_W = np.linspace(-2.5, 4, 66)
_BOTTOM, _TOP, _GRIP = -4.8, 6.5, 5.5
_BALL: style.Look = {"marker": "o", "markersize": 11, "color": style.INK, "zorder": 7}
_WALL_KEY = style.look("grip", linestyle="-", linewidth=2.2)
_LEVEL: style.Look = {"color": style.GREY, "linestyle": ":", "linewidth": 1.5}
_PUSH: style.Look = {"color": style.PINK, "linewidth": 2.2}
_PULL: style.Look = {"color": style.BLUE, "linewidth": 2.2}


def _bowl(ax: Axes, heights: np.ndarray, ball: tuple[float, float], best: float) -> None:
    panels.chart(ax, (_W[0], _W[-1]), (_BOTTOM, _TOP), x="w")
    draw.curve(ax, _W, heights, gid="given-bowl", color=style.INK)
    draw.mark(ax, [(_W[0], best), (_W[-1], best)], gid="lowest-cost", **_LEVEL)
    draw.mark(ax, ball, gid="ball", **_BALL)
    w, height = ball
    if height < _BOTTOM:
        draw.write(ax, (w, _BOTTOM + 0.5), "↓ ball", "ball", ha="center")
    elif w:
        draw.arrow(ax, ball, (min(1.55 * w, _W[-1]), height), gid="force", **_PUSH)
        draw.arrow(ax, ball, (0.45 * w, height), gid="force", **_PULL)


def _view(axes: list[Axes], wall: np.ndarray, alpha: float) -> Notes:
    left, right = axes
    t = float(wall[0])
    rest = max(t, 0.0)
    best = rest**2 / 2
    floor = alpha * t - alpha**2 / 2

    _bowl(left, _W**2 / 2, (rest, best), best)
    draw.box(left, (_W[0], t), (_BOTTOM, _TOP), gid="given-wall", alpha=0.18)
    draw.mark(left, [(t, _BOTTOM), (t, _TOP)], "hand", gid="grip-wall")
    draw.mark(left, wall, "grip")
    left.set_ylabel("cost")
    panels.title(left, "A wall at t:  ½w², with w ≥ t")
    left.set_label(f"A bowl with a wall at {number(t)}. The ball rests at {number(rest)}.")

    _bowl(right, _W**2 / 2 - alpha * (_W - t), (alpha, floor), best)
    draw.mark(right, [(t, _BOTTOM), (t, _TOP)], "margin", gid="given-wall")
    draw.mark(right, (t, _GRIP), gid="given-wall", **style.tag("t", (5, -4)))
    panels.title(right, "No wall, but a push α:  ½w² − α(w − t)")
    right.set_label(f"The bowl tilted by a push of {number(alpha)}, with no wall.")
    keys: list[style.Entry] = [(_PUSH, "push"), (_PULL, "bowl's pull"), (_LEVEL, "lowest cost")]
    wall_keys: list[style.Entry] = [(_WALL_KEY, draw.DRAG_ME), ("margin", "where the wall was")]
    ball = (_BALL | {"linestyle": "none"}, "ball")
    draw.legend(left, [ball, *keys, *wall_keys], below=True, handle="wall")

    if abs(alpha - rest) < 1e-9:
        verdict = "Your push equals the wall's, so both balls have the same place and height."
    else:
        verdict = f"With your push, it stops {number(best - floor)} below the dotted line."
    touch = "The wall pushes the ball." if rest else "The wall does not push the ball."
    readouts = {"t": t, "wall's push": rest, "lowest cost": best, "height with your push": floor}
    return readouts, f"{touch} {verdict}"


def _on_rail(place: np.ndarray, state: State) -> tuple[float, float]:
    return float(np.clip(place[0], -2, 2.5).round(1)), _GRIP


_TOUR = Tour(
    (
        "In the first picture, the wall pushes with force {wall's push}. "
        "In the second, there is no wall, and you push with only α = {alpha}.",
    ),
    (
        "A push of α = {alpha} is too strong. The ball stops at height {height with your push}, "
        "below the lowest cost, {lowest cost}.",
        {"alpha": 3},
    ),
    (
        "A push of α = {alpha} holds the ball where the wall does, at the lowest cost, "
        "{lowest cost}. This α is the wall's Lagrange multiplier.",
        {"alpha": 2},
    ),
    (
        "A wall at t = {t} does not touch the ball, so its multiplier is {wall's push}.",
        {"wall": [-1, _GRIP], "alpha": 0},
    ),
    key=2,
)


@course_lab
def wall() -> Plan:
    """Move the wall, then try to do its job with a steady push."""
    return Plan(
        _view,
        wall=Points([2.0, _GRIP], name="wall", snap=0.1, constrain=_on_rail, body="grip-wall"),
        alpha=widgets.FloatSlider(0.5, min=0, max=3, step=0.1, description="your push α"),
        panels=2,
        tour=_TOUR,
    )
