"""The warm-ups of notebook 00."""

import numpy as np

import svmviz
from svmlessons.kit import errors
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.in_lab import InCourseLab
from svmlessons.kit.judges import Function, Value
from svmlessons.start_here.labs import FIRST_C


def _three_errors(
    X: np.ndarray,
    y: np.ndarray,
    C: float = FIRST_C,
    hard: bool = False,
    positive: object = None,
    **shown: bool,
) -> str:
    """The lab may also be `svmviz.explore(X, y, C=1)`, which has the other keywords."""
    X0, y0 = svmviz.datasets.penguins()
    unmoved = np.array_equal(X, X0) and np.array_equal(y, y0)
    if unmoved and C in (1, FIRST_C) and not hard:
        raise NotAttempted("Move some penguins in the lab, then run this cell again.")
    if hard:
        raise Wrong("A hard margin never makes an error. Untick “hard margin” first.")
    if len(set(y)) < 2:
        raise Wrong("Only one class is left, so there is nothing to fit. Press Undo or Reset.")
    count = errors(svmviz.soft_margin(X, y, C, positive=positive), X, y)
    if count < 3:
        raise Wrong(
            f"The lab shows errors = {count}. Take another point right across the solid line: "
            "entering the grey band is not enough."
        )
    if count > 3:
        raise Wrong(f"The lab shows errors = {count}. Bring a crossed point back, or press Undo.")
    return "Three points are on the wrong side of the solid line, and each has a cross."


three_errors = Exercise(
    InCourseLab(_three_errors, "the penguin lab itself: exercises.three_errors.check(lab)"),
    hints=[
        "An error is a point on the wrong side of the solid line. Watch the count of `errors`.",
        "Press **Reset**. Drag one blue circle deep among the orange triangles, then another.",
    ],
    solution="""
Press **Reset**. Drag two of the blue circles at the top of the picture into the middle of the
orange triangles. Both are errors, and so is one penguin that is close to the line: `errors` is 3.
<span class="notebook-only">Then run the check again.</span>
""",
)

norm = Exercise(
    Value(
        5,
        "The arrow is the long side of a right-angled triangle with short sides 3 and 4.",
        [
            (25, "That is the squared length. Take its square root."),
            (7, "3 + 4 only adds the entries. Square, add, and then take the root."),
            (7**0.5, "Square each entry before you add them."),
        ],
        otherwise="Square each entry, add the squares, and take the square root.",
    ),
    hints=["Draw the arrow, and think of Pythagoras.", r"$\|u\| = \sqrt{u_1^2 + u_2^2}$."],
    solution=r"$\|(3, 4)\| = \sqrt{3^2 + 4^2} = \sqrt{25} = 5$.",
)

dot = Exercise(
    Value(
        1,
        "It is positive, so these two arrows are less than 90° apart.",
        [
            ((3, -2), "Those are the two products. Add them: a dot product is one number."),
            (5, "Check the sign: 2 × (−1) is −2."),
            ((4, 1), "That is the sum of the vectors. Multiply matching entries, then add."),
        ],
        otherwise="Multiply the first entries, multiply the second entries, and add the results.",
    ),
    hints=["The answer is one number, not a vector.", r"$u \cdot v = u_1 v_1 + u_2 v_2$."],
    solution=r"$(1, 2) \cdot (3, -1) = 1 \times 3 + 2 \times (-1) = 3 - 2 = 1$.",
)

recode = Exercise(
    Function(
        lambda labels: 2 * labels - 1,
        [
            (np.array(labels),)
            for labels in ([0, 1, 1, 0], [1, 0, 0, 0, 1], [0, 0], [1], [1, 1, 0, 1, 0, 0, 1, 1, 1])
        ],
        "Notebook 02 shows why the SVM needs these two labels.",
        [
            (lambda labels: labels, "The zeros are still there. Each should become −1."),
            (lambda labels: 1 - 2 * labels, "The classes are swapped: 1 should stay +1."),
            (lambda labels: labels - 1, "0 has become −1, but 1 has become 0. It should stay +1."),
        ],
        otherwise="Each 0 should become −1, and each 1 should stay +1.",
    ),
    hints=[
        "Arithmetic on a NumPy array acts on every entry at once.",
        "0 and 1 are one apart; −1 and +1 are two apart. Stretch first, then shift.",
    ],
    solution="""
Doubling turns 0 and 1 into 0 and 2. Taking 1 away leaves −1 and +1.

```python
def recode(labels):
    return 2 * labels - 1
```
""",
)
