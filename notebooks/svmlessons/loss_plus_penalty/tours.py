"""What "Show me" does in each lab of notebook 05."""

from svmlessons.kit.labs import State
from svmlessons.loss_plus_penalty.frozen import least_slack, with_point_3_at
from svmviz import Tour

WALL = Tour(
    ("Every point is outside the band, on its own side. The hard margin's loss is {hard loss}.",),
    (
        "Point 3 is just inside the band, at m = {least m}. The 0–1 loss is {0–1 loss}, but the "
        "hard margin's loss is {hard loss}.",
        {"X": with_point_3_at(0.8)},
    ),
    (
        "Point 3 is on the wrong side, so its 0–1 loss is {0–1 loss}. That loss jumps at m = 0, "
        "but the hard loss jumps at m = 1.",
        {"X": with_point_3_at(-1), "whole": True},
    ),
)

HINGE = Tour(
    ("Every point has m ≥ 1, so the total hinge loss is {total hinge loss}.",),
    (
        "Point 3 is inside the band. It is classified correctly, but its hinge loss is "
        "{total hinge loss}.",
        {"X": with_point_3_at(0.5)},
    ),
    (
        "With {errors} slight errors, the total hinge loss is {total hinge loss}.",
        "Two slight errors",
        {"whole": True},
    ),
    (
        "Only {errors} bad error gives a total hinge loss of {total hinge loss}. The loss grows "
        "with the size of the violation.",
        "One bad error",
        {"whole": True},
    ),
    (
        "At C = {C} the slope is almost vertical: C times the hinge is close to the infinite loss.",
        {"C": 100},
    ),
    key=3,
)


def _lowered(state: State) -> State:
    """Each slack, as low as the chosen constraints allow."""
    margins = {name: place[0] for name, place in state.items() if name.startswith("slack_")}
    return {
        name: (m, float(least_slack(m, state["sloping"], state["flat"])))
        for name, m in margins.items()
    }


PUSH_SLACK = Tour(
    ("The slacks are {ξ}. They break no constraint, but they are larger than necessary.",),
    ("Lower each slack until a constraint stops it. They stop at {ξ}.", _lowered),
    (
        "The constraints ξ ≥ 1 − m and ξ ≥ 0 allow the green region. "
        "Its lower edge is the hinge loss.",
        {"floors": True},
    ),
    (
        "Without ξ ≥ 0 the slacks fall to {ξ}. The negative one cancels part of the others.",
        {"flat": False},
        _lowered,
    ),
    key=2,
)

TWO_FORMS = Tour(
    (
        "With C = {rule}, the two forms give different fits: w = {hinge form: w} and "
        "w = {slack form: w}.",
    ),
    ("With C = {rule} the fits are closer, but they still differ.", {"rule": "1/λ"}),
    (
        "With C = {rule}, both forms give w = {slack form: w}. "
        "Only the objectives differ: {objectives}.",
        {"rule": "1/(2λ)"},
    ),
    ("At λ = {lam} the band is thinner, and the two fits still agree.", {"lam": 0.1}),
    key=2,
)
