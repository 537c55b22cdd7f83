"""The tours of notebook 13."""

from svmviz import Tour

WEIGHTS = Tour(
    ("This 3 has most of its ink on blue pixels of w. Its score is {score}.", {"reveal": True}),
    ("Half 3 and half 8: the two colours nearly cancel, and the score is {score}.", {"mix": 0.5}),
    (
        "An 8 has ink on the left, where a 3 is open and w is orange. The score of this 8 is "
        "{score}.",
        {"mix": 1},
    ),
    ("For 0 against 1, w looks at the middle, where a 0 has its hole.", {"pair": "0 and 1"}),
    key=2,
)

GRID = Tour(
    ("A tiny γ with a small C underfits: {CV errors} errors.",),
    ("A larger C corrects the tiny γ: {CV errors} errors.", {"cell": [0, 3]}),
    (
        "At γ = {γ}, the bumps are too narrow, and no C corrects that: {CV errors} errors.",
        {"cell": [6, 3]},
    ),
    (
        "A larger C can correct a small γ, but not a large one. The fewest errors are {CV errors}, "
        "at γ = {γ} and C = {C}.",
        {"cell": [3, 2], "whole": True},
    ),
)

VOTES = Tour(
    ("Each pair of digits has a line. Here, {prediction} wins both of its votes.",),
    (
        "The close-up shows a tiny triangle between the lines. There, each digit gets one vote: "
        "{prediction}.",
        {"probe": [0.02, -0.11]},
    ),
    (
        "Each digit has a line against the rest. No line accepts the green square, so the least "
        "negative score wins: digit {prediction}.",
        {"scheme": "one against the rest"},
    ),
    ("Here, two lines accept the point. The larger score wins: {prediction}.", {"probe": [-2, 1]}),
    key=2,
)

RARE = Tour(
    ("The accuracy is {accuracy}. That sounds good, but of the 8s it misses {8s missed}.",),
    (
        "When an 8 has the weight {weight}, the SVM misses {8s missed} 8s. "
        "False alarms: {false alarms}.",
        {"weight": 3},
    ),
    (
        "With the weight {weight}, it misses {8s missed}. False alarms: {false alarms}.",
        {"weight": 9},
    ),
    key=1,
)
