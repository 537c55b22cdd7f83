"""The tours of notebook 14."""

from svmlessons.kit.labs import moving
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


HOLDERS = Tour(
    ("The best tube has w = {w}. Its support vectors: {support vectors} points.",),
    (
        "Move a point that is inside the tube. Nothing changes: w = {w}.",
        moving(7, (7.5, 3.75), "points"),
    ),
    (
        "A point above the tube has β = C, and pulls the tube towards it: w = {w}.",
        moving(3, (3.5, 4.5), "points"),
    ),
    (
        "Move it much further. Its β cannot grow, so w is still {w}.",
        moving(3, (3.5, 6.6), "points"),
    ),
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
