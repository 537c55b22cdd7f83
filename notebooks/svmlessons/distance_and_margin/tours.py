"""What "Show me" does in each lab of notebook 02."""

from collections.abc import Callable

from svmlessons.distance_and_margin.margins import best_offsets, unit_line, worst_rows
from svmlessons.kit import number
from svmlessons.kit.labs import State
from svmlessons.kit.rows import in_words
from svmviz import Line, Tour


def _crossing(state: State) -> str:
    height = number(-state["b"] / state["w"][1])
    b = number(state["b"])
    return f"The ring shows where the line crosses x₁ = 0. Its height is {height}, and not b = {b}."


NORMAL = Tour(
    ("u and v are on the line. The arrow is w = {w}, drawn from u.",),
    (
        "u moves along the line. The arrow starts in a new place, but w is still {w}.",
        {"u": [3.6, 0.2], "v": [4.2, -0.1]},
    ),
    (
        "Wherever u and v are on the line, w·(v − u) = {w·(v − u)}. "
        "So w is perpendicular to the line.",
        {"v": [1.2, 1.4]},
    ),
    (_crossing, {"u": [0.0, 2.0], "v": [2.0, 1.0]}),
    (
        "A vertical line has no such height, but it has b = {b}. Again, w is perpendicular to it.",
        "Vertical",
    ),
    key=2,
)


def _with_distance(sentence: str) -> Callable[[State], str]:
    """A sentence about the point x, with its {score}, {signed} distance and {distance}."""

    def say(state: State) -> str:
        line = Line(state["w"], state["b"])
        score, signed = line.decision_function(state["x"]), line.distance(state["x"])
        numbers = {"score": score, "signed": signed, "distance": abs(signed)}
        numbers["gap"] = abs(score / line.w[1])
        return sentence.format(**{name: number(value) for name, value in numbers.items()})

    return say


PROJECTION = Tour(
    ("The point x = {x} has the score {f(x)}. Which point of the line is nearest to it?",),
    (
        "The nearest point is xₚ = {xₚ}. The way there is parallel to w, and not straight down.",
        {"step": 1, "vertical": True},
    ),
    ("xₚ is on the line, so its score is 0. That gives an equation for the distance.", {"step": 3}),
    (
        _with_distance(
            "The distance from x to the line is f(x)/‖w‖ = {signed}. "
            "The score, {score}, and the vertical gap, {gap}, are not the distance."
        ),
        {"step": 5},
    ),
    (
        _with_distance(
            "On the other side, f(x) = {score} and f(x)/‖w‖ = {signed} are negative. "
            "The distance is ‖r‖ = {distance}."
        ),
        {"x": [-1.0, -2.0], "vertical": False},
    ),
    (
        _with_distance(
            "Double w and b. The score doubles to {score}, but ‖w‖ doubles too, "
            "so f(x)/‖w‖ is still {signed}."
        ),
        {"w": (8, 6), "b": -20},
    ),
    key=3,
)


def _worst(state: State, b: float) -> str:
    return in_words(worst_rows(unit_line(state["angle"], b), state["X"], state["y"]))


def _nearest(state: State) -> str:
    who = _worst(state, state["b"])
    return f"With w at {state['angle']}°, the margin is the lowest bar: the distance of {who}."


NEAREST = Tour(
    ("Each bar is one point's y f(x)/‖w‖. The lowest bar is the margin, {margin}.",),
    (_nearest, {"angle": 45}),
    (_nearest, {"angle": 60}),
    (
        "With its label changed, row 6 is on the wrong side. "
        "Its bar is negative, and so is the margin: {margin}.",
        {"y": [-1, -1, -1, -1, 1, 1, -1]},
    ),
    key=0,
)


def _peak(state: State) -> str:
    (margin,), (b,), _ = best_offsets(state["X"], state["y"], state["angle"])
    return (
        f"The largest margin is {number(margin, 4)}, at {state['angle']}°. "
        f"The band touches {_worst(state, b)}."
    )


MAX_MIN = Tour(
    (
        "With w at {angle}°, the best b puts the line halfway between the classes. "
        "The margin is {margin}.",
    ),
    (
        "Turn w. The curve has a corner wherever a different point becomes the nearest.",
        {"angle": 80},
    ),
    (
        "As w turns, each pair of a blue and an orange point gives a smooth grey curve. "
        "The margin follows the lowest.",
        {"pairs": True},
    ),
    (_peak, {"angle": 45}),
    key=2,
)
