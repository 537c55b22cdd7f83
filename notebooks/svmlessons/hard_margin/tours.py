"""What "Show me" does in each lab of notebook 03."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from svmlessons.hard_margin.data import FIT_X, FIT_Y, with_row_0_at
from svmlessons.kit import fit_of, in_words, number
from svmviz import Line, Tour

State = Mapping[str, Any]

RESCALE = Tour(
    ("At k = {k}, the least y·f is {least y·f}, and the margin is {margin}.",),
    (
        "At k = {k}, every y·f doubles and the dashed lines move in. "
        "The boundary and the distances do not change.",
        {"k": 2},
    ),
    (
        "Multiplying w and b by k = {k} does not move the boundary. The least y·f is {least y·f}, "
        "so the margin is 1/‖w‖ = {1/‖w‖}.",
        {"k": 0.5},
    ),
)


def _margins(state: State) -> np.ndarray:
    return Line(state["w"], state["b"]).functional_margins(FIT_X, FIT_Y)


def _too_short(state: State) -> str:
    rows = in_words(_margins(state) < 1)
    return f"This w is too short. It has left the green region, and y·f < 1 for {rows}."


def _optimum(state: State) -> str:
    w, b, rows = number(state["w"]), number(state["b"]), in_words(_margins(state) == 1)
    return f"The shortest feasible w, {w} with b = {b}, gives the widest band. It touches {rows}."


SHRINK_W = Tour(
    ("Every w in the green region is feasible. This one has the cost ‖w‖ = {cost ‖w‖}.",),
    ("A shorter w gives a wider band. The cost falls to {cost ‖w‖}.", {"w": [1.8, 1.0]}),
    (_too_short, {"w": [1.3, 0.7]}),
    (
        "Change only b. "
        "The cost stays at {cost ‖w‖}, but the region moves, and the same w is feasible.",
        {"b": -0.5},
    ),
    (_optimum, "Solve"),
    (
        "Solve again with the cost ½‖w‖². Its value is {cost ½‖w‖²}, but the answer is the same: "
        "w = {w}, b = {b}.",
        {"squared": True},
        "Solve",
    ),
    key=4,
)


def penguins(X: np.ndarray, y: np.ndarray) -> Tour:
    deepest = int(X[:, 1].argmax())

    def deepest_at(*place: float) -> dict[str, np.ndarray]:
        return {"X": np.where(np.arange(len(y))[:, None] == deepest, place, X)}

    def only_the_ringed(_: State) -> dict[str, np.ndarray]:
        rows = fit_of(X, y).support
        return {"X": X[rows], "y": y[rows]}

    def without_the_ringed_gentoo(_: State) -> dict[str, np.ndarray]:
        rows = [row for row in fit_of(X, y).support if y[row] == "Gentoo"]
        return {"X": np.delete(X, rows, axis=0), "y": np.delete(y, rows)}

    return Tour(
        (
            "Only {support vectors} of the {penguins} penguins are support vectors. "
            "The margin is {margin}.",
        ),
        (
            "A penguin with no ring moves, but stays outside the band. "
            "The line and the margin, {margin}, do not change.",
            deepest_at(50, 21),
        ),
        (
            "The penguin enters the band, so the line must move. The old line is purple. "
            "The margin falls to {margin}.",
            "pin",
            deepest_at(50, 18.8),
        ),
        (
            "Start again, and delete every penguin with no ring. "
            "The other {penguins} give the same line, and the margin {margin}.",
            only_the_ringed,
        ),
        (
            "Start again, and delete only the ringed Gentoo. "
            "The line moves, and the margin grows to {margin}.",
            without_the_ringed_gentoo,
        ),
        key=0,
    )


SQUEEZE = Tour(
    (
        "The classes are far apart. "
        "The shortest w in the green region has ‖w‖ = {‖w‖}, so the margin is {margin}.",
    ),
    (
        "Row 0 comes closer. The region moves away from the origin: "
        "‖w‖ = {‖w‖}, and the margin is {margin}.",
        with_row_0_at(1.5, 0),
    ),
    (
        "The hulls almost touch. The region is far outside the picture: "
        "‖w‖ = {‖w‖}, and the margin is {margin}.",
        with_row_0_at(1.99, 0),
    ),
    (
        "The convex hulls touch. No w satisfies both pink constraints, so the program is "
        "infeasible and there is no margin.",
        with_row_0_at(2, 0),
    ),
)
