"""The exercises of notebook 08."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from svmlessons.kit import fit_of, number
from svmlessons.kit.answers import categories, inputs, truths, unordered
from svmlessons.kit.blanks import Blanks
from svmlessons.kit.calling import Case, call, showing_input
from svmlessons.kit.choices import Matching, multiple_choice
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.in_lab import InCourseLab
from svmlessons.kit.judges import one_of
from svmlessons.three_kinds_of_point.labs import clouds, crowd, same_b, same_w
from svmviz import plot, soft_margin

_KINDS = Matching(
    ("non-SV", "free", "bounded"),
    {
        "row 0": ("free", "α = 1 is below its upper bound, because here C = 2."),
        "row 1": ("non-SV", "α = 0, so it adds nothing to w."),
        "row 2": ("bounded", "α = 2 equals C."),
        "row 3": ("free", "α = 0.01 is small, but it is not 0."),
        "row 4": ("free", "α = 1.99 is near C, but not equal to it."),
    },
    "Only two comparisons matter: is α zero, and is α equal to C?",
    opening="Look again at {}:",
    read=partial(categories, n=5),
)

kinds = Exercise(
    _KINDS,
    blanks=Blanks(
        [
            replace(part, label=f"{part.label}, with α = {alpha}")
            for part, alpha in zip(_KINDS.blanks.parts, (1, 0, 2, 0.01, 1.99), strict=True)
        ]
    ),
    hints=["Compare each α with 0 and with C.", "Anything strictly between 0 and 2 is free."],
    solution="""
`["free", "non-SV", "bounded", "free", "free"]`. Rows 0, 3 and 4 are exactly on their margin lines.
Row 2 may be on its line, inside the band or misclassified: α cannot say which.
""",
)

_CLAIMS = {
    "A": (
        True,
        "With y·f = 1 and ξ = 0, α (y·f − 1 + ξ) = 0 holds for any α, and 0 is one of them.",
    ),
    "B": (False, "α < C gives μ > 0, so μ ξ = 0 forces ξ = 0. Then y·f − 1 + ξ ≥ 0 fails."),
    "C": (True, "α = C gives μ = 0, and μ ξ = 0 then allows slack without demanding any."),
    "D": (False, "α = 0 gives μ = C, so μ ξ = 0 forces ξ = 0. Then y·f − 1 + ξ ≥ 0 fails at 0.9."),
    "E": (False, "y·f − 1 + ξ is at least 1 here, so α (y·f − 1 + ξ) = 0 forces α = 0."),
}

possible = Exercise(
    Matching(
        (True, False),
        _CLAIMS,
        "A and C are the two corners of the step. The other three are off it.",
        opening="Look again at {}.",
        read=partial(truths, n=5, what="a list of 5 values, each True or False"),
    ),
    hints=[
        "Mark each pair on the step. Is it on the grey line?",
        "y·f < 1 needs slack, and slack needs α = C. y·f > 1 needs α = 0.",
    ],
    solution="`[True, False, True, False, False]`.\n\n"
    + "\n".join(f"- **{letter}.** {why}" for letter, (_, why) in _CLAIMS.items()),
)


def _judge_correct_but_bounded(X: np.ndarray, y: np.ndarray, C: float, probe: object) -> str:
    if np.array_equal(X, clouds()[0]):
        raise NotAttempted("Move row 0 in the lab, then run this cell again.")
    if C != 1:
        raise Wrong(f"The lab has C = {number(C)}. Set it back to 1 for this exercise.")
    fit = fit_of(X, y, C)
    margin = fit.functional_margins[0]
    if fit.category[0] == "non-SV":
        message = "Row 0 still has α = 0. Bring it up to its margin line, and beyond."
    elif fit.category[0] == "free":
        message = (
            "Row 0 is free: on its margin line with α < C. Drag it further, until α reaches C."
        )
    elif margin <= 0:
        message = (
            "Row 0 is bounded, but no longer on its own side of the boundary. Come back a bit."
        )
    else:
        return f"Row 0 has α = C and y·f = {number(margin)}: bounded, and classified correctly."
    raise Wrong(message, detail=inputs({"C": C, "alpha": fit.alpha[0], "y·f": margin}))


correct_but_bounded = Exercise(
    InCourseLab(_judge_correct_but_bounded, "the lab with the step in it: check(roles_lab)"),
    hints=[
        "On the step, you want the top, to the right of the shaded part.",
        "The readout shows the numbers of the point that you move. You need 0 < y·f < 1.",
    ],
    solution="""
Any place with $0 < y f < 1$ will do, because slack forces $\\alpha = C$. From the opening state,
drag row 0 to about $(0, -0.4)$.
""",
)

_NOISY: list[Case] = [
    {"alpha": np.array([3e-10, 0.4, 1 - 2e-9, -1e-11]), "C": 1.0},
    {"alpha": np.array([1.0, 49.99999, 2e-5, 50.0]), "C": 50.0},
    {"alpha": np.array([5e-7, 0.001 - 5e-7, 1e-13, 0.001]), "C": 0.001},
    {"alpha": np.array([3e-6, 2 - 3e-6, 1.5e-6, 2 - 1.5e-6]), "C": 2.0},
    {"alpha": np.array([2999.998, 0.002, 1.0, 0.0, 2999.9, 3000 + 1e-9, 1500.0]), "C": 3000.0},
    {"alpha": np.array([0.05, 0.05]), "C": 0.05},
]


def _kinds_within(alpha: np.ndarray, C: float, at_0: float, at_C: float) -> list[str]:
    """The kinds, with one tolerance at 0 and another at C."""
    return np.select([alpha <= at_0, alpha >= C - at_C], ["non-SV", "bounded"], "free").tolist()


_ISCLOSE = "np.isclose adds tolerances of its own. Give it rtol=0 and atol=1e-6 * C."
# Each is (the tolerances at 0 and at C that a mistake gives, what to say).
_TOLERANCES: list[tuple[Callable[[float], tuple[float, float]], str]] = [
    (lambda C: (1e-6, 1e-6), "Your tolerance is fixed. Scale it with C: 1e-6 * C."),
    (lambda C: (1e-4 * C, 1e-4 * C), "Your tolerance is too wide. In Python, 10⁻⁶ C is 1e-6 * C."),
    (lambda C: (1e-3 * C, 1e-3 * C), "Your tolerance is too wide. In Python, 10⁻⁶ C is 1e-6 * C."),
    (lambda C: (1e-6 * C, 11e-6 * C), _ISCLOSE),
    (lambda C: (1e-8, 1e-8 + 1e-5 * C), _ISCLOSE),
    (lambda C: (1e-8, 1e-8 + 1e-6 * C), _ISCLOSE),
]


def _judge_sorter(answer: object) -> str:
    results = []
    for case in _NOISY:
        with showing_input(case):
            results.append(categories(call(answer, case), len(case["alpha"])))

    def acts_like(tolerances: Callable[[float], tuple[float, float]]) -> bool:
        return results == [_kinds_within(c["alpha"], c["C"], *tolerances(c["C"])) for c in _NOISY]

    for case, given in zip(_NOISY, results, strict=True):
        alpha, C = case.values()
        right = _kinds_within(alpha, C, 1e-6 * C, 1e-6 * C)
        for a, yours, true in zip(alpha, given, right, strict=True):
            if yours == true:
                continue
            message = (
                f"With C = {number(C)}, α = {number(a, 12)} is {number(min(abs(a), abs(C - a)))} "
                f"from {'0' if a < C / 2 else 'C'}, and the tolerance is {number(1e-6 * C)}. "
                f"So it is {true}, but your function says {yours}. "
            )
            slip = one_of(say for tolerances, say in _TOLERANCES if acts_like(tolerances))
            if not slip and yours == "free":
                slip = "A rounded α passed for a free one. Allow 1e-6 * C at both 0 and C."
            shown = {"alpha": alpha.tolist(), "C": C}  # a list keeps its small digits
            raise Wrong((message + slip).strip(), detail=inputs(shown, yours=given, right=right))
    return "Your function allows for rounding, at large and small C."


sorter = Exercise(
    _judge_sorter,
    hints=[
        "Set `tolerance = 1e-6 * C`, and loop over α.",
        "Test `a <= tolerance` first, then `a >= C - tolerance`. What is left is free.",
    ],
    solution="""
The tolerance is a fraction of C because α lives between 0 and C.

```python
def sort_points(alpha, C):
    tolerance = 1e-6 * C
    kinds = []
    for a in alpha:
        if a <= tolerance:
            kinds.append("non-SV")
        elif a >= C - tolerance:
            kinds.append("bounded")
        else:
            kinds.append("free")
    return kinds
```
""",
)


FEWEST = 4  # the tests try every smaller set


def _judge_fewest(answer: object) -> str:
    whole = crowd()
    given = unordered(answer)
    if not len(given) or not set(given) <= set(range(len(whole.y))):
        raise Wrong(f"The answer should be a list of rows to keep, from 0 to {len(whole.y) - 1}.")
    rows = sorted({int(row) for row in given})
    if len(set(whole.y[rows])) < 2:
        raise Wrong("Keep at least one point of each class, or there is nothing to separate.")
    fit = soft_margin(whole.X[rows], whole.y[rows], whole.C)
    if same_w(fit, whole) and same_b(fit, whole):
        if len(rows) == FEWEST:
            return f"{FEWEST} points give the same w and b as all {len(whole.y)}."
        if (whole.position[rows] == "outside").any():
            raise Wrong("The fit is the same, but a point outside the band has α = 0 and can go.")
        raise Wrong("The fit is the same, but one more can go. α is not unique on a crowded line.")
    if not set(np.flatnonzero(whole.slack)) <= set(rows):
        message = "You removed the point that violates its margin. It has the largest α, C."
    elif 1 not in rows:
        message = "Row 1 is alone on its margin line, and its α is not 0. It has to stay."
    else:
        message = (
            "The +1 points that you kept cannot cancel the arrows α y x of the others. Each gives "
            "at most C, and all the arrows must cancel in the x₂ direction."
        )
    detail = inputs({"your w": fit.w, "your b": fit.b, "wanted w": whole.w, "b": whole.b})
    raise Wrong(message, detail=detail, draw=partial(plot, fit))


fewest = Exercise(
    _judge_fewest,
    hints=[
        "Points outside the band can go. A point with slack cannot. That leaves the margin lines.",
        "Three +1 points touch their line. One alone cannot match the pull of two −1 points, "
        "and two on the same side would tilt the line.",
    ],
    solution=r"""
Keep `[1, 3, 5, 6]` or `[1, 3, 4, 6]`.

Rows 0, 2 and 7 are outside the band, so $\alpha = 0$. Row 3 has slack, so $\alpha = C = 1$, and
row 1 has $\alpha = \tfrac14$. The $+1$ class must match their total of $\tfrac54$, and all the
arrows must cancel in the $x_2$ direction. Rows 5 and 6 can do so with $\tfrac34$ and $\tfrac12$.
So can rows 4 and 6, with $\tfrac12$ and $\tfrac34$.
""",
)


derivation = multiple_choice(
    4,
    "A product is 0 and ξ is not, so μ = 0. Then (a) gives α = C.",
    {
        1: "μ = C would give α = 0 in the last step, and (a) says nothing about ξ.",
        2: "In (c), the bracket can be 0, so α need not be. Which condition is a product "
        "with ξ itself?",
        3: "If μ > 0 and ξ > 0, then μ ξ > 0, which breaks (b).",
    },
    hints=[
        "Which of the conditions (a) to (d) says that a product with ξ is zero?",
        r"If $\mu\,\xi = 0$ and $\xi > 0$, what is $\mu$?",
    ],
    solution=r"""
By (d), $\xi \ge 1 - y f > 0$. By (b), $\mu\,\xi = 0$, so $\mu = 0$. By (a), $\alpha = C - \mu = C$.
""",
)
