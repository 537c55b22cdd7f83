"""The exercises of notebook 05."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import cvxpy as cp
import numpy as np

from svmlessons.kit import mistakes, number
from svmlessons.kit.answers import inputs, numbers, truths
from svmlessons.kit.blanks import Blanks, Words
from svmlessons.kit.calling import call
from svmlessons.kit.choices import Choice
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.fits import hinge
from svmlessons.kit.judges import Function, InLab, Value, one_of
from svmlessons.kit.rounding import solved_alike
from svmlessons.loss_plus_penalty import labs
from svmviz import Line, datasets, plot, soft_margin

# term: (its role, what to say if it is given the other)
_TERMS = {
    "svm norm": (
        "penalty",
        "½‖w‖² is what the program minimises, but it is not the loss: it has no x and no y in "
        "it, so it cannot tell how well the line fits the data.",
    ),
    "svm constraints": (
        "loss",
        "The constraints are the only place where the hard margin looks at the data.",
    ),
    "ridge squares": (
        "loss",
        "The squared errors compare each prediction with its target, so they depend on the data.",
    ),
    "ridge norm": ("penalty", "λ‖w‖² would be the same for any data set at all."),
}


def _sorted_terms(answer: Any) -> str:
    if not isinstance(answer, Mapping) or answer.keys() != _TERMS.keys():
        raise Wrong(f"Give a dict with these four keys: {', '.join(_TERMS)}.")
    for term, (role, message) in _TERMS.items():
        given = str(answer[term]).strip().lower()
        if given not in ("loss", "penalty"):
            raise Wrong(f'For "{term}", write "loss" or "penalty".')
        if given != role:
            raise Wrong(message)
    return "The hard margin has both parts, and its loss is hidden in the constraints."


sort_terms = Exercise(
    _sorted_terms,
    blanks=Blanks(
        [Words(term, role, ("loss", "penalty")) for term, (role, _) in _TERMS.items()],
        lambda roles: dict(zip(_TERMS, roles, strict=True)),
    ),
    hints=[
        "Which pieces would change if you swapped the data set for another?",
        "A piece with $x_i$ and $y_i$ in it is a loss. A piece with only $w$ in it is a penalty.",
    ],
    solution=r"""
The squared errors and the constraints contain $x_i$ and $y_i$: they judge the fit, so they play
the part of the loss. The two norms contain only $w$, so they are penalties.

```python
answer = {
    "ridge squares": "loss",
    "ridge norm": "penalty",
    "svm norm": "penalty",
    "svm constraints": "loss",
}
```
""",
)

# Both labels, each on the wrong side, too close, at the corner and safe.
_SCORES = [
    {"y": np.repeat([1, -1], 4), "f": np.array([-1.5, 0.25, 1, 3, 2, -0.5, -1, -4])},
    {"y": np.array([-1, 1, 1, -1]), "f": np.array([0, 0, 0.999, -1.001])},
]
_ENTRY_BY_ENTRY = "max and np.max pick one largest value. np.maximum compares entry by entry."
_ONE_NUMBER = "You returned one number, and the question asks for one loss per point."


write_hinge = Exercise(
    Function(
        lambda y, f: hinge(y * f),
        _SCORES,
        "It holds for both labels, and at the corner.",
        [
            (
                lambda y, f: hinge(f),
                "The label is missing, so the negative points come out wrong. For them a score "
                "of −4 is safe: use y * f.",
            ),
            *[
                (slip, _ENTRY_BY_ENTRY)
                for slip in (lambda y, f: np.max(1 - y * f), lambda y, f: hinge(y * f).max())
            ],
            (lambda y, f: hinge(y * f).sum(), f"{_ONE_NUMBER} Leave out the sum."),
            (lambda y, f: hinge(y * f).mean(), f"{_ONE_NUMBER} Leave out the mean."),
            (lambda y, f: 1 - y * f, "A safe point gets a negative loss. Cut the loss off at 0."),
            (lambda y, f: np.maximum(0, -y * f), "Your corner is at y f = 0. It belongs at 1."),
            (lambda y, f: np.minimum(0, 1 - y * f), "Take the larger of 0 and 1 − y f."),
            (lambda y, f: hinge(y * f) ** 2, "That is the squared hinge. Do not square."),
        ],
        otherwise="Each entry should be the larger of 0 and 1 − y f.",
    ),
    hints=[
        "Start with the functional margins, `y * f`.",
        "`np.maximum(a, b)` takes the larger of the two, entry by entry. Python's `max` and "
        "`np.max` do not.",
    ],
    solution="""
Multiply by the label, subtract from 1, and cut off at 0 entry by entry.

```python
def hinge(y, f):
    return np.maximum(0, 1 - y * f)
```
""",
)


def _correct_but_costly(X: np.ndarray, C: float, whole: bool) -> str:
    y = labs.LABELS
    if np.array_equal(X, labs.START):
        raise NotAttempted("Drag some points in the lab, then run this cell again.")
    total = labs.LINE.slack(X, y).sum()
    detail = inputs({"y f": labs.LINE.functional_margins(X, y)}, total_hinge_loss=total)
    draw = partial(plot, labs.LINE, X=X, y=y)
    if (wrong := np.flatnonzero(mistakes(labs.LINE, X, y))).size:
        message = f"Point {wrong[0]} is misclassified. A correct point can have a loss too."
        raise Wrong(message, detail=detail, draw=draw)
    if round(total, 9) < 2:
        message = f"No errors, but the total hinge loss is only {number(total)}."
        if C * total >= 2:
            message += " C multiplies the loss, and is no part of it."
        raise Wrong(f"{message} Move more points close to the boundary.", detail=detail, draw=draw)
    return f"No errors, and a total hinge loss of {number(total)}: the hinge does not count errors."


correct_but_costly = Exercise(
    InLab(
        _correct_but_costly, "the hinge lab itself: exercises.correct_but_costly.check(hinge_lab)"
    ),
    hints=[
        "What is the largest loss that one correctly classified point can have?",
        "Just short of the boundary, the loss is nearly 1. Put three or more points there.",
    ],
    solution=r"""
A point with $0 < m < 1$ is classified correctly and has the loss $1 - m$. Drag three points to
about $m = 0.25$, three quarters of the way from their own margin line to the boundary. Each has the
loss 0.75, for a total of 2.25 with no error.
""",
)


_BEST_SLACK = Value(
    0.7,
    "ξ = 2 breaks no constraint, but it is 1.3 more than the point needs.",
    [
        (0, "The point is correct but inside the band, so ξ = 0 breaks ξ ≥ 1 − y f."),
        (0.3, "0.3 is the functional margin. The slack makes up what it lacks of 1."),
        (1.3, "1.3 is how far ξ can fall. Where does it land?"),
    ],
    otherwise="The best ξ is the least one that meets both constraints.",
)


def _spare_slack(answer: Any) -> str:
    if not isinstance(answer, list | tuple) or len(answer) != 3:
        raise Wrong("Give three things: (feasible, optimal, best).")
    *claims, best = answer
    feasible, optimal = truths(claims, 2, what="True or False twice, then a number")
    if not feasible:
        raise Wrong("The constraints make ξ an upper bound on the loss: too much slack is allowed.")
    if optimal:
        raise Wrong("Each unit of ξ costs C. Could this ξ be lower, and still be feasible?")
    return _BEST_SLACK(best)


spare_slack = Exercise(
    _spare_slack,
    blanks=Blanks(
        [
            Words("feasible", True, (True, False)),
            Words("optimal", False, (True, False)),
            _BEST_SLACK.blank("best"),
        ]
    ),
    hints=[
        r"Put the numbers into $\xi \ge 1 - m$ and $\xi \ge 0$.",
        r"The best $\xi$ is the larger of the two lower bounds, $1 - m$ and 0.",
    ],
    solution=r"""
The lower bounds are $1 - 0.3 = 0.7$ and 0. As 2 is above both, it is feasible. It is not optimal:
lowering it to 0.7 breaks nothing and saves $1.3\,C$.

```python
answer = (True, False, 0.7)
```
""",
)

lambda_to_C = Exercise(
    Value(
        5,
        "A small weight on the penalty is the same as a large weight on the slack.",
        [
            (10, "That is 1/λ. The slack form has a half in front of ‖w‖², so divide by 2λ."),
            (0.2, "That is 2λ, the right answer upside down. A small λ means a large C."),
            (0.1, "C is not λ: λ weighs the penalty, and C weighs the loss."),
            (0.05, "That is λ/2. A small λ means a large C: λ belongs under the fraction bar."),
            (20, "That is 2/λ. The 2 belongs under the fraction bar, with λ."),
        ],
        otherwise="Divide the whole objective by the number that turns λ‖w‖² into ½‖w‖².",
    ),
    hints=[
        r"By what must you divide $0.1\,\|w\|^2$ to get $\tfrac12\|w\|^2$?",
        "Divide the whole objective by that number, and read off the factor on the loss.",
    ],
    solution=r"""
Divide by $2\lambda = 0.2$. The objective becomes $\tfrac12\|w\|^2 + 5\sum_i \ell_h(m_i)$.

```python
answer = 5
```
""",
)

mean_loss = Exercise(
    Value(
        1 / 4,
        "With a mean loss, C = 1/(2nλ).",
        [
            (5, "That is the answer for a sum. The mean puts a factor 1/n on every loss."),
            (100, "You multiplied by n. The mean divides each loss by n."),
            (0.5, "That is 1/(nλ). Remember the half in front of ‖w‖²."),
            (4, "That is 2nλ, the right answer upside down."),
        ],
        otherwise="Divide by 2λ as before, and keep the 1/n that stands in front of the sum.",
    ),
    hints=[
        r"The loss now has $\tfrac1{20}$ in front of it.",
        r"Divide the whole objective by $2\lambda$, as before.",
    ],
    solution=r"""
Dividing by $2\lambda = 0.2$ leaves $\tfrac1{20} \cdot \tfrac1{0.2} = \tfrac14$ on the sum.

```python
answer = 1 / 4
```
""",
)


def _fit_cases() -> list[dict[str, Any]]:
    """Off-centre data, which shows up a penalised b, and a case with an interval of b."""
    X, y = datasets.blobs(8, gap=3.0, seed=3)
    pair, signs = datasets.toy("pair")
    third = np.random.RandomState(0).standard_normal(12).round(2)
    wide, labels = datasets.blobs(12, gap=1.5, seed=5)
    return [
        {"X": X + np.array([4, 3]), "y": y, "lam": 0.8},
        {"X": pair + 2, "y": signs, "lam": 2.0},
        {"X": np.column_stack([wide, third]) - 2, "y": labels, "lam": 0.1},
    ]


def _at_price(price: Callable[[float, int], float]) -> Callable[..., np.ndarray]:
    return lambda X, y, lam: soft_margin(X, y, price(lam, len(y))).w


def _merged(X: np.ndarray, y: np.ndarray, lam: float, start: float) -> np.ndarray:
    """The w for the single loss max(0, start − Σ y f). With equal classes, b drops out."""
    pull = y @ X
    return pull * min(start / (pull @ pull), 1 / (2 * lam))


def _b_penalised(X: np.ndarray, y: np.ndarray, lam: float, weight: float) -> Any:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    cp.Problem(cp.Minimize(loss + lam * cp.sum_squares(w) + weight * b**2)).solve(cp.CLARABEL)
    return w.value


_B_PENALISED = "Your b is pulled towards 0. Is b in your penalty? Only w belongs there."
# Each is (the w that a mistaken program finds, what to say).
_MISTAKEN_PROGRAMS: list[tuple[Callable[..., Any], str]] = [
    (
        _at_price(lambda lam, n: 1 / (2 * lam)),
        "Your w is right, but your b does not minimise the loss. Is it the b you solved for?",
    ),
    (
        _at_price(lambda lam, n: 1 / (2 * n * lam)),
        "You took the mean of the losses. This objective has their sum.",
    ),
    (
        _at_price(lambda lam, n: 1 / lam),
        "Your penalty is half as heavy as it should be. This form has λ‖w‖², with no half.",
    ),
    *(
        (_at_price(price), "You used λ as if it were C. λ multiplies the penalty, not the loss.")
        for price in (lambda lam, n: lam, lambda lam, n: lam / 2)
    ),
    *(
        (_at_price(price), "Your objective does not use lam.")
        for price in (lambda lam, n: 1 / 2, lambda lam, n: 1)
    ),
    (
        partial(_merged, start=np.inf),
        "Your loss is not cut off at 0, so safe points earn a reward. Put cp.pos round 1 − y f.",
    ),
    (
        lambda X, y, lam: _merged(X, y, lam, start=len(y)),
        "The losses are added first, and then cut off at 0. Put cp.pos inside cp.sum.",
    ),
    (
        partial(_merged, start=1),
        "Your loss merges all the points into one number. In cvxpy, * and @ between vectors are "
        "dot products: use cp.multiply(y, X @ w + b).",
    ),
    (lambda X, y, lam: _b_penalised(X, y, lam, weight=lam), _B_PENALISED),
    (partial(_b_penalised, weight=1), _B_PENALISED),
]


def _misfit(lines: list[Line]) -> str:
    """Why these lines, one for each case, do not minimise the hinge form."""
    pairs = list(zip(lines, _fit_cases(), strict=True))
    if all(solved_alike(line.w, 0 * line.w) for line in lines):
        return "Your w is 0. Is the label in the loss, and is the loss 1 − y f, cut off at 0?"
    if slips := one_of(
        say
        for finds, say in _MISTAKEN_PROGRAMS
        if all(solved_alike(line.w, finds(*case.values())) for line, case in pairs)
    ):
        return slips
    if all(line.b == 0 for line in lines):
        return "Your b is 0. Make it a variable, so that the line can leave the origin."
    return "This is not the minimum. Use the plain hinge, summed, and the squared norm of w alone."


# Words in one of cvxpy's errors: the slip behind it.
_CRASHES = {
    "resolve to a scalar": "Your loss has one entry per point. Add them up with cp.sum.",
    "DCP rules": "cvxpy cannot see that this is convex. Use cp.pos and cp.sum_squares(w).",
    "NumPy function": "NumPy cannot work on cvxpy's variables. Use cp.pos and cp.sum for the loss, "
    "and cp.sum_squares(w) for ‖w‖².",
}


def _line_from(function: Any, case: dict[str, Any]) -> Line:
    result = call(function, case, _CRASHES)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise Wrong("Return two things: w.value and b.value.")
    if result[0] is not None and result[1] is None:
        raise Wrong("b has no value, so it is not in your objective. The score is X @ w + b.")
    if result[0] is None:
        raise Wrong(
            "w has no value. Either solve() was never called, or your objective has no minimum. "
            "A loss that is not cut off at 0 can fall for ever."
        )
    if any(isinstance(part, cp.Expression) for part in result):
        raise Wrong("Return the numbers, w.value and b.value, and not the Variables.")
    w = numbers(result[0], case["X"].shape[1:], what="a w with one number per feature")
    return Line(w, numbers(result[1], (), what="a b that is one number"))


def _hinge_program(function: Callable[..., Any]) -> str:
    lines = [_line_from(function, case) for case in _fit_cases()]
    for line, case in zip(lines, _fit_cases(), strict=True):
        X, y, lam = case.values()
        best = soft_margin(X, y, 1 / (2 * lam))
        if not (
            solved_alike(line.w, best.w) and solved_alike(line.b, np.clip(line.b, *best.b_interval))
        ):
            objective = 2 * lam * line.objective(X, y, best.C)
            detail = inputs(case, your_w=line.w, your_b=line.b, your_objective=objective)
            detail += f"\nthe least objective = {number(2 * lam * best.objective, 5)}"
            draw = partial(plot, line, X=X, y=y, title="Your line")
            raise Wrong(_misfit(lines), detail=detail, draw=draw)
    return "With no slack variables and no constraints, you get the slack form's w and a best b."


hinge_program = Exercise(
    _hinge_program,
    hints=[
        "Only `w` and `b` are variables, and `cp.Problem` needs no list of constraints.",
        "The functional margins are `cp.multiply(y, X @ w + b)`. `cp.pos` of 1 minus those gives "
        "the losses.",
        "Add `cp.sum` of the losses to `lam * cp.sum_squares(w)`, and minimise.",
    ],
    solution="""
The program is the formula, read aloud.

```python
def fit_hinge(X, y, lam):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    penalty = lam * cp.sum_squares(w)
    cp.Problem(cp.Minimize(loss + penalty)).solve(solver=cp.CLARABEL)
    return w.value, b.value
```
""",
)


derivation = Exercise(
    Choice(
        2,
        "Dividing by λ leaves ½‖w‖², so this form has C = 1/λ.",
        {
            1: "That divides the penalty by λ, but multiplies the loss by λ. Divide both terms.",
            3: "That divides the loss by 2λ, but the penalty only by λ. Here the penalty already "
            "has its ½.",
            4: "That divides only the penalty. Both terms must be divided by the same number.",
        },
    ),
    hints=[
        r"Which number turns $\tfrac{\lambda}{2}\|w\|^2$ into $\tfrac12\|w\|^2$?",
        r"Divide both terms by $\lambda$.",
    ],
    solution=r"""
$$\frac1\lambda \Big(\sum_i \ell_h(m_i) + \frac{\lambda}{2}\|w\|^2\Big)
= \tfrac12\|w\|^2 + \frac1\lambda \sum_i \ell_h(m_i).$$

So $C = 1/\lambda$. The rule $C = 1/(2\lambda)$ is for the penalty $\lambda\|w\|^2$.

```python
answer = 2
```
""",
)
