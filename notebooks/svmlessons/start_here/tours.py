"""What "Show me" does in each lab of notebook 00."""

import numpy as np

from svmlessons.kit.labs import moving
from svmviz import Tour


def penguins(X: np.ndarray) -> Tour:
    top = int(X[:, 1].argmax())
    return Tour(
        ("The line separates the two species. The grey band touches {rings} ringed penguins.",),
        (
            "The top blue penguin moves, but it stays outside the band. The line does not move.",
            moving(top, (50, 21)),
        ),
        (
            "The penguin enters the band and gets a ring. Now the line moves too.",
            moving(top, (50, 20)),
        ),
        key=0,
    )


DOT_PRODUCT = Tour(
    ("The arrows are less than 90° apart, so u·v is positive: {u·v}.",),
    ("At 90°, u·v is zero: {u·v}.", {"v": [-0.5, 2]}),
    ("Beyond 90°, u·v is negative: {u·v}.", {"v": [-3, 1.5]}),
    key=0,
)
