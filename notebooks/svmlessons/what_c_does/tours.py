"""What "Show me" does in each lab of notebook 06."""

from svmviz import Tour

TRADE_OFF = Tour(
    (
        "At C = {C}, slack costs little. The band is {band width} wide, and Σξ = {Σξ}.",
        {"C": 0.01},
    ),
    (
        "At C = {C}, the band is {band width} wide, and Σξ = {Σξ}. "
        "A larger C trades the band's width for less slack.",
        {"C": 0.1},
    ),
    (
        "At C = {C}, the width is {band width} and Σξ = {Σξ}. The classes overlap, so Σξ cannot "
        "reach 0.",
        {"C": 100.0},
    ),
    key=1,
)

PATH = Tour(
    ("At C = {C}, the fit has ‖w‖ = {‖w‖} and Σξ = {Σξ}.", "Six points"),
    ("At C = {C}, ‖w‖ has risen to {‖w‖}, and Σξ has fallen to {Σξ}.", {"C": 1.5}),
    ("At C = {C}, ‖w‖ is still {‖w‖}. Over a range of C, the line can stay still.", {"C": 2.5}),
    (
        "At C = {C}, Σξ = {Σξ}. This is exactly the hard margin, and a larger C changes nothing.",
        {"C": 5.0, "whole": True},
    ),
    (
        "When the classes overlap, no C removes all the slack. Here Σξ stops at {Σξ}.",
        "Overlap",
        {"C": 100.0},
    ),
    key=3,
)

EXACT_PATH = Tour(
    ("At C = {C}, Σξ = {Σξ}. The largest α is {largest α}, so it is at its upper bound.",),
    ("At C = {C}, the largest α is {largest α}, and Σξ = {Σξ}. This is the hard margin.", {"C": 5}),
    (
        "At C = {C}, the largest α is only {largest α}. The bound α ≤ C has no effect, so this is "
        "the hard margin.",
        {"C": 100},
    ),
)

COUNTS = Tour(
    ("At C = {C}, the number of training errors is {errors}, and Σξ = {Σξ}.",),
    (
        "C = {C} gives less slack than a small C, Σξ = {Σξ}, but more errors: {errors}. "
        "The SVM minimises slack, not errors.",
        {"C": 100.0},
    ),
    (
        "Other data: at C = {C}, there are {support vectors} support vectors.",
        "Ten points",
        {"C": 0.5},
    ),
    (
        "At C = {C}, there are {support vectors}. A larger C usually gives fewer, but not always.",
        {"C": 1.0},
    ),
    key=1,
)

VALIDATION = Tour(
    ("At C = {C}, the training errors are {training errors}. Is this the best C?", {"C": 100.0}),
    (
        "On penguins that the fit never saw, the errors are {validation errors}. This is "
        "overfitting.",
        {"validate": True},
    ),
    (
        "C = {C} gives {training errors} training errors and {validation errors} validation "
        "errors. A very large C is worse on the validation set.",
        {"C": 1.0},
    ),
    (
        "At C = {C}, both are high: {training errors} and {validation errors}. This is "
        "underfitting.",
        {"C": 0.001},
    ),
    key=2,
)
