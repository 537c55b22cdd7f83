"""What "Show me" does in each lab of notebook 08."""

from svmlessons.kit.labs import moving
from svmviz import Tour

JOURNEY = Tour(
    ("Outside the band, y·f = {y·f} and α = {α}. The point has no effect on the line.",),
    (
        "On its margin line, y·f = {y·f} and α = {α}. It is a free support vector, and the line "
        "moves with it.",
        {"traveller": [1.0, 0]},
    ),
    (
        "Here α has reached its upper bound, C = {α}. The point is a bounded support vector, with "
        "slack {ξ}.",
        {"traveller": [2.5, 0]},
    ),
    (
        "Far on the wrong side, the point has slack {ξ}, but its α is only C = {α}. C is the limit "
        "for every α.",
        {"traveller": [4.5, 0]},
    ),
)

ROLES = Tour(
    ("A point with y·f > 1 has α = 0. There are {non-SV} of them, and this one has y·f = {y·f}.",),
    ("A point with 0 < α < C has y·f = {y·f}. There are {free} of them.", {"probe": [2.3, -1.4]}),
    (
        "A point with y·f < 1 has α = C. There are {bounded} of them, and the one on the green "
        "disc has y·f = {y·f}.",
        {"probe": [0.6, -0.6]},
    ),
    (
        "At C = {C}, {bounded} support vectors are bounded, and {free} are free. Each is still on "
        "the step.",
        {"C": 0.01},
    ),
    key=2,
)

PRUNE = Tour(
    ("With all the points, w = {w} and b = {b}.",),
    (
        "Deleting the points that have α = 0 does not change the fit: w = {new w} and b = {new b}.",
        "Delete non-SVs",
    ),
    (
        "Without the bounded support vectors, the fit changes: w = {new w} and b = {new b}.",
        "Delete bounded",
    ),
    key=1,
)


TOUCH = Tour(
    ("The {on a margin line} points on the margin lines are both support vectors.",),
    (
        "Here {on a margin line} points are on a margin line, but only {support vectors} have "
        "α > 0. Row 2 is not a support vector.",
        moving(2, (1, 2)),
    ),
    (
        "In a square, {support vectors} of the {on a margin line} points are enough to give "
        "w = {Σ α y x}.",
        "Square",
        {"share": 0.0},
    ),
    ("The other pair gives the same w = {Σ α y x}. So α need not be unique.", {"share": 1.0}),
    key=1,
)
