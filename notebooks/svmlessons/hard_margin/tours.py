"""What "Show me" does in each lab of notebook 03."""

import numpy as np

from svmlessons.hard_margin.data import FIT_X, FIT_Y, with_row_0_at
from svmlessons.kit import fit_of, number
from svmlessons.kit.labs import State, moving
from svmlessons.kit.rows import in_words
from svmviz import Line, Tour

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
    w, b = number(state["w"]), number(state["b"])
    rows = in_words(_margins(state) == 1)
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
    ringed = fit_of(X, y).alpha > 0
    ringed_gentoo = ringed & (y == "Gentoo")
    return Tour(
        (
            "Only {support vectors} of the {penguins} penguins are support vectors. "
            "The margin is {margin}.",
        ),
        (
            "A penguin with no ring moves, but stays outside the band. "
            "The line and the margin, {margin}, do not change.",
            moving(deepest, (50, 21)),
        ),
        (
            "The penguin enters the band, so the line must move. The old line is purple. "
            "The margin falls to {margin}.",
            "pin",
            moving(deepest, (50, 18.8)),
        ),
        (
            "Start again, and delete every penguin with no ring. "
            "The other {penguins} give the same line, and the margin {margin}.",
            {"X": X[ringed], "y": y[ringed]},
        ),
        (
            "Start again, and delete only the ringed Gentoo. "
            "The line moves, and the margin grows to {margin}.",
            {"X": X[~ringed_gentoo], "y": y[~ringed_gentoo]},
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
