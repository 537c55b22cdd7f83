"""The tours of notebook 14."""

from collections.abc import Callable, Mapping
from typing import Any

from svmviz import Tour

BY_HAND = Tour(
    ("This horizontal tube leaves {outside} points outside. Their total loss is {total loss}.",),
    (
        "A tilted tube leaves only {outside} points outside. Their total loss is {total loss}.",
        {"grips": [(1, 1.3), (9, 4.8)]},
    ),
    ("With ε = {epsilon}, every point is inside. The loss is {total loss}.", {"epsilon": 1}),
    (
        "This flatter line also has the loss {total loss}, and a smaller w: {w}.",
        {"grips": [(1, 1.9), (9, 4.4)]},
    ),
    key=1,
)


def _moved(row: int, height: float) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    def move(state: Mapping[str, Any]) -> dict[str, Any]:
        points = state["points"].copy()
        points[row, 1] = height
        return {"points": points}

    return move


HOLDERS = Tour(
    ("The best tube has w = {w}. Its support vectors: {support vectors} points.",),
    ("Move a point that is inside the tube. Nothing changes: w = {w}.", _moved(7, 3.75)),
    ("A point above the tube has β = C, and pulls the tube towards it: w = {w}.", _moved(3, 4.5)),
    ("Move it much further. Its β cannot grow, so w is still {w}.", _moved(3, 6.6)),
    key=2,
)

CURVE = Tour(
    ("At γ = {gamma}, the tube cannot bend enough. Support vectors: {support vectors}.",),
    (
        "At γ = {gamma}, the tube follows the wave. Support vectors: {support vectors}.",
        {"gamma": 10**-0.6},
    ),
    (
        "With ε = {epsilon}, the noise does not fit inside. Support vectors: {support vectors}.",
        {"epsilon": 0.05},
    ),
    ("At γ = {gamma}, it visits every point, and follows the noise.", {"gamma": 10}),
    key=1,
)
