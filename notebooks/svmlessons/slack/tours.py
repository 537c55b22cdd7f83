"""What "Show me" does in each lab of notebook 04."""

from svmviz import Tour

ONE_POINT = Tour(
    (
        "Far out on its own side, the point has y·f = {y·f}. Its slack is {slack ξ}: "
        "slack is never negative.",
        "Well outside",
    ),
    (
        "On its margin line, y·f = {y·f}. The constraint still holds, so the slack is {slack ξ}.",
        "On its margin line",
    ),
    (
        "Inside the band, y·f = {y·f}. The point is classified correctly, but it has slack "
        "{slack ξ}.",
        "Inside the band",
    ),
    (
        "A point on the boundary has slack {slack ξ}, but its pink segment is "
        "{pink length ξ/‖w‖} long. Slack is a score, not a distance.",
        "Positive, on the boundary",
    ),
    (
        "On the wrong side, y·f = {y·f} and the slack is {slack ξ}. A slack above 1 is an error.",
        "On the wrong side",
    ),
    key=3,
)

BEAT_THE_SOLVER = Tour(
    ("This line and band cost {your cost}. The solver's cost is {solver's cost}.",),
    (
        "Turning the line shortens the pink segments, and the cost falls to {your cost}.",
        {"grips": [(-2, 0.8), (2, -1.3)]},
    ),
    (
        "A wide band has a small ½‖w‖², but much slack: C Σξ = {C Σξ}. The cost is {your cost}.",
        {"reach": 2.5},
    ),
    (
        "A thin band holds few points, but ½‖w‖² = {½‖w‖²}. The cost is {your cost}.",
        {"reach": 0.25},
    ),
    (
        "The best band is neither wide nor thin. With the green line, it costs {your cost}. "
        "No line costs less than {solver's cost}.",
        {"reach": 0.8, "reveal": True},
    ),
)

OUTLIER = Tour(
    ("The point in the green square is among its own class. Both fits are reasonable.",),
    (
        "Now it is an outlier. The hard margin turns to classify it correctly. The soft margin "
        "gives it slack {outlier's ξ}.",
        "Far from home",
    ),
    (
        "The hard margin follows the outlier and has no training error, but more errors on fresh "
        "points: {fresh errors}.",
        {"fresh": True},
    ),
    (
        "Closer to the other class, the hard margin is only {hard margin}. "
        "The soft margin is {soft margin}.",
        "Almost touching",
    ),
    (
        "Among the other class, the hard margin has no solution. The soft margin is {soft margin}.",
        "Among the others",
    ),
    key=2,
)

PENGUINS = Tour(
    ("The convex hulls of the two species overlap, so the hard margin has no solution.",),
    (
        "The soft margin finds a line. Of {penguins} penguins, {with slack} have slack, and only "
        "{errors} are errors.",
        {"hard": False},
    ),
    (
        "At C = {C}, slack costs less. The band is wider, and {with slack} penguins have slack.",
        {"C": 0.01},
    ),
    key=1,
)
