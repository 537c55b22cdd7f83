"""The exercises of notebook 02."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from svmlessons.distance_and_margin import labs
from svmlessons.kit import draw, number, samples
from svmlessons.kit.choices import multiple_choice
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.in_lab import InCourseLab
from svmlessons.kit.judges import Function, Value
from svmlessons.kit.rounding import leeway
from svmviz import Line

_LINE = Line((3, 4), -5)
_X = np.array([3.0, 4.0])
_FOOT = _LINE.project(_X)

distance = Exercise(
    Value(
        4,
        "The score is 20, and each unit of distance adds ‖w‖ = 5 to the score.",
        [
            (20, "That is the score f(x). Divide it by ‖w‖ to get a distance."),
            (0.8, "You divided by ‖w‖² = 25. Take the square root first."),
            (
                5,
                "Did you forget b? The score is w·x + b, not w·x. (The vertical gap is 5 as well, "
                "but the shortest way to the line is along w.)",
            ),
            (20 / 50**0.5, "b does not belong in the norm: ‖w‖ uses only the entries of w."),
            (20 / 7, "‖w‖ is not 3 + 4. Square the entries, add, and take the root."),
            (6, "Mind the sign of b: it is −5, so the score is 25 − 5."),
            (-4, "Check the sign. A distance is never negative, and here f(x) is positive too."),
        ],
        otherwise="Find the score w·x + b, then divide its size by ‖w‖.",
    ),
    hints=["You need two numbers: $f(x)$ and $\\|w\\|$.", "The distance is $|f(x)| / \\|w\\|$."],
    solution=r"""
$f(x) = 3 \times 3 + 4 \times 4 - 5 = 20$ and $\|w\| = \sqrt{9 + 16} = 5$, so the distance is
$20/5 = 4$.
""",
)


def _draw_foot(ax: Axes, place: np.ndarray) -> None:
    draw.frame(ax, [_X, place, _FOOT])
    draw.boundary(ax, _LINE)
    draw.segments(ax, _X, place, "slack")
    draw.mark(ax, _X, "grip")
    draw.mark(ax, place, "witness")
    draw.legend(ax, ["boundary", ("grip", "x"), ("witness", "your answer")])


def _off_the_foot(place: np.ndarray) -> str:
    score = float(_LINE.decision_function(place))
    across = np.array([4, -3])
    if abs(score) <= leeway(place) @ abs(_LINE.w):
        return "This point is on the line, but the step from x to it is not along w."
    if abs((place - _X) @ across) <= leeway(place) @ abs(across):
        why = "You are on the perpendicular through x, but not on the line: f should be 0."
    else:
        why = "The projection must score 0, and be reached from x along w. This is neither."
    return f"Your point has f = {number(score)}. {why}"


foot = Exercise(
    Value(
        _FOOT,
        "It scores 0, and the step from x to it runs along w.",
        [
            (
                2 * _X - _FOOT,
                "You stepped the right length in the wrong direction. f(x) > 0, so go against w.",
            ),
            *(
                (step, "That is the step between x and its projection. Take that step from x.")
                for step in (_FOOT - _X, _X - _FOOT)
            ),
            (_X - 4 * _LINE.w, "You took 4 steps of w, which has length 5. Take 4 steps of w/‖w‖."),
            (
                _X - 20 * _LINE.w,
                "You took 20 steps, which is the score. Take δ = f(x)/‖w‖ steps of w/‖w‖.",
            ),
        ],
        otherwise=_off_the_foot,
        in_general="The projection must score 0, and be reached from x along w.",
        what="a point, two numbers",
        draw=_draw_foot,
    ),
    hints=[
        "You know how far to go, from the last exercise. Which way?",
        "$x_p = x - \\delta\\,w/\\|w\\|$. Afterwards, check that $f(x_p) = 0$.",
    ],
    solution=r"""
$\delta = 4$ and $w/\|w\| = (0.6, 0.8)$, so $x_p = (3, 4) - 4\,(0.6, 0.8) = (0.6, 0.8)$.
As a check, $f(x_p) = 1.8 + 3.2 - 5 = 0$.
""",
)


def _hidden_error(X: np.ndarray, y: np.ndarray, angle: float, b: float) -> str:
    if (angle, b) == (labs.OPENING_ANGLE, 0) and all(map(np.array_equal, (X, y), labs.SEVEN)):
        raise NotAttempted("Change something in the lab, then run this cell again.")
    line = labs.unit_line(angle, b)
    signed = (y * line.distance(X)).round(12)
    closest = abs(signed) <= abs(signed).min() + 1e-9
    if signed.min() >= 0:
        message = "The margin is not negative yet. That takes a point beyond the line."
    elif (signed[closest] <= 0).any():
        message = (
            f"The margin is negative, but row {np.flatnonzero(closest & (signed <= 0))[0]} is "
            "closest to the line and is not on its own side. Make the error a more distant point."
        )
    else:
        return (
            f"Row {closest.argmax()} is closest, at {number(abs(signed).min())}, yet row "
            f"{signed.argmin()} sets the margin, {number(signed.min())}. Distances without "
            "their signs would have missed the error."
        )
    raise Wrong(message, draw=partial(labs.draw_nearest, line=line, X=X, y=y))


hidden_error = Exercise(
    InCourseLab(_hidden_error, "the lab itself, the one that labs.nearest() made"),
    hints=[
        "Which bar is the lowest, and which is the shortest? They need not be the same bar.",
        "Leave the line alone, and take one point across it. How far must it go?",
    ],
    solution="""
Press **Reset**, and drag row 2 across the line, to (1, 1). Its bar turns over and sets the
margin, while row 3 is still closest to the line and still on its own side.
""",
)


_FOUR_POINTS = np.array([[0.0, 1.0], [1.0, -2.0], [3.0, 3.0], [6.0, 2.0]])
_CASES = [
    (_FOUR_POINTS, np.array([-1, -1, 1, 1]), np.array([0.6, 0.8]), -2.0),  # it separates
    (_FOUR_POINTS, np.array([-1, -1, 1, 1]), np.array([3.0, 4.0]), -10.0),  # rescaled
    (_FOUR_POINTS, np.array([-1, -1, 1, -1]), np.array([3.0, 4.0]), -10.0),  # an error
    *samples.with_lines(),
    (*samples.two_classes(0, (1, -2, 2), (5, 2), 1.5), np.array([1.0, -2, 2]), 0.0),
    (np.array([[1.0], [2], [4]]), np.array([1, 1, -1]), np.array([-2.0]), 4.0),  # on the line
]


def _signed(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return y * (X @ w + b) / np.linalg.norm(w)


margin = Exercise(
    Function(
        lambda X, y, w, b: _signed(X, y, w, b).min(),
        _CASES,
        "It goes negative for a line that makes an error, and rescaling w and b does not fool it.",
        [
            (
                lambda X, y, w, b: abs(_signed(X, y, w, b)).min(),
                "An absolute value hides errors: a point on the wrong side looks safe. "
                "Multiply each score by its label instead.",
            ),
            (
                lambda X, y, w, b: abs(_signed(X, y, w, b).min()),
                "Keep the sign of the minimum. A negative margin is how an error shows.",
            ),
            (
                lambda X, y, w, b: _signed(X, y, w, b).mean(),
                "That is the mean. The margin is set by the worst point: take the minimum.",
            ),
            (
                lambda X, y, w, b: 2 * _signed(X, y, w, b).min(),
                "That is the band width, from edge to edge. The margin is half of it.",
            ),
            (
                lambda X, y, w, b: _signed(X, y, w, b).max(),
                "That is the safest point. You need the worst.",
            ),
            (_signed, "Those are all the signed distances. Return only the smallest."),
            (
                lambda X, y, w, b: min(y * (X @ w + b)),
                "That is the least functional margin, which grows with w and b. Divide by ‖w‖.",
            ),
            (
                lambda X, y, w, b: min(y * (X @ w + b)) / (w @ w),
                "You divided by ‖w‖². Divide by ‖w‖.",
            ),
            (
                lambda X, y, w, b: min(y * (X @ w + b)) / np.linalg.norm([*w, b]),
                "b does not belong in the norm. Divide by the length of w alone.",
            ),
            (
                lambda X, y, w, b: min(X @ w + b) / np.linalg.norm(w),
                "The labels are missing, so a correct negative point counts as an error.",
            ),
            (
                lambda X, y, w, b: min(y * (X @ w) + b) / np.linalg.norm(w),
                "Check your brackets: the label multiplies the whole score, b included.",
            ),
            (lambda X, y, w, b: _signed(X, y, w, 0).min(), "The score has lost its b."),
        ],
        otherwise="Work out y f(x)/‖w‖ for every row, and return the smallest.",
    ),
    hints=[
        "Build it in stages: the scores, then the functional margins, then the smallest.",
        "`X @ w + b` gives the scores, `*` multiplies entry by entry, and `np.linalg.norm(w)` is "
        "$\\|w\\|$.",
    ],
    solution="""
Every row is divided by the same $\\|w\\|$, so take the least functional margin and divide once.

```python
def margin(X, y, w, b):
    functional_margins = y * (X @ w + b)
    return functional_margins.min() / np.linalg.norm(w)
```
""",
)


derivation = multiple_choice(
    3,
    "(w·w)/‖w‖ is ‖w‖, not ‖w‖². So the distance between the lines is c/‖w‖.",
    {
        1: "Step 1 has no mistake. It puts v into the definition of the score.",
        2: "Step 2 has no mistake. It multiplies out the bracket, and w·u + b is f(u).",
        4: "Step 4 follows correctly from step 3. The first mistake is earlier.",
    },
    hints=[
        "Compare each step with the one above it. Which one changes the value?",
        r"Try $w = (3, 4)$. What number is $(w \cdot w)/\|w\|$?",
    ],
    solution=r"""
Since $w \cdot w = \|w\|^2$, step 3 should be

$$f(v) = 0 + t\,\frac{\|w\|^2}{\|w\|} = t\,\|w\|.$$

Then $f(v) = c$ gives $t = c/\|w\|$.
""",
)
