"""What "Show me" does in each lab of notebook 01."""

from svmlessons.kit.labs import moving
from svmlessons.which_line import data
from svmviz import Tour

SCORE = Tour(
    ("The line has w = {w} and b = {b}. Which class does it predict for the point x?",),
    ("The score is {f(x)}. It is negative, so the prediction is {prediction}.", {"sides": True}),
    (
        "The point x is on the side that w points to, so its score is positive: {f(x)}.",
        {"probe": [3, 1]},
    ),
    ("With b = {b}, the line has moved, but it has not turned.", {"b": 2.0}),
    ("With w = {w}, the line has turned. It is always perpendicular to w.", {"w": [1, 2]}),
    key=2,
)

BY_HAND = Tour(
    (
        "The margin is the distance from the line to its nearest point. Here it is {your margin}.",
        {"grips": [(2.0, 5.2), (6.6, 1.0)]},
    ),
    (
        "The line midway between the class means has {errors} errors, but its margin is only "
        "{your margin}.",
        "Midway between the means",
    ),
    (
        "The solver's line has the largest margin, {solver's margin}. The green line, midway "
        "between the class means, has only {your margin}.",
        {"reveal": "its line"},
    ),
)

RESAMPLE = Tour(
    ("All four lines classify every training point correctly.",),
    (
        "Errors on {new} new points: green line {errors of your line}, perceptron {perceptron}, "
        "logistic {logistic}, SVM {SVM}.",
        {"new": data.MOST_NEW},
    ),
    (
        "Each thin line is the perceptron's fit to another training set. They vary a lot.",
        {"overlay": "perceptron"},
    ),
    ("The SVM's fits to the same training sets vary less.", {"overlay": "SVM"}),
    (
        "The SVM does not always win. On set {training} it makes {SVM} errors, and logistic "
        "regression makes {logistic}.",
        {"overlay": "none", "training": 21},
    ),
    key=1,
)


HULLS = Tour(
    ("The convex hulls are apart, so a line separates the classes. Its margin is {margin}.",),
    (
        "With a blue point close to the orange hull, a line fits between the hulls, but its margin "
        "is only {margin}.",
        moving(3, (5.5, 2.5)),
    ),
    ("Now the hulls overlap, and no line separates the classes.", moving(3, (6.8, 2.5))),
    key=1,
)
