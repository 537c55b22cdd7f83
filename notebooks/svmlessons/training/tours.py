"""The tours of notebook 12."""

from svmviz import Tour

SUBGRADIENT = Tour(
    ("At m = {m}, a line with the slope {slope} rises above the hinge.",),
    ("Only the slope {slope} stays under it. That is the ordinary derivative.", {"slope": -1}),
    ("At the corner, m = {m}, the slope {slope} works too.", {"place": [1, 0], "slope": -0.7}),
    (
        "At the corner of the hinge, every slope from −1 to 0 is a subgradient. "
        "This line has the slope {slope}.",
        {"slope": -0.2},
    ),
)

PEGASOS = Tour(
    ("At w = 0, the cost is J = {J}. The least possible is {least J}.",),
    ("The first step is long, and trusts one point. J is now {J}.", {"step": 1}),
    ("After {step} steps, J = {J}. The steps get shorter.", {"step": 10}),
    (
        "After {step} steps of Pegasos, the cost is J = {J}, and w is very near the best w.",
        {"step": 500},
    ),
)

SMO = Tour(
    ("Every α starts at 0. The gap between P and D is {gap}.",),
    ("Step {step} moves two multipliers along their segment, to the peak of D.", {"step": 1}),
    (
        "In step {step} of SMO, the peak of D is outside the box 0 ≤ α ≤ C, so the pair of "
        "multipliers stops at the edge.",
        {"step": 2},
    ),
    ("D never falls. After {step} steps, the gap is {gap}.", {"step": 12}),
    key=2,
)

LOSSES = Tour(
    ("After one step, both bands are wide.",),
    (
        "After {steps} steps, every hinge loss is 0. Its ‖w‖ has stopped at {‖w‖, hinge}.",
        {"steps": 100},
    ),
    (
        "After {steps} steps with no penalty, the hinge's ‖w‖ has stopped at {‖w‖, hinge}. "
        "The logistic ‖w‖ is {‖w‖, logistic}, and keeps growing.",
        {"steps": 10000},
    ),
    (
        "With one point on the wrong side, the logistic ‖w‖ stops too, at {‖w‖, logistic}.",
        {"overlap": True},
    ),
    key=2,
)
