"""The exercises of notebook 06."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from svmlessons.kit import errors, number
from svmlessons.kit.answers import inputs, numbers
from svmlessons.kit.blanks import Blanks, Numbers
from svmlessons.kit.calling import call
from svmlessons.kit.choices import Choice
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.judges import InLab, Value
from svmlessons.kit.rounding import close
from svmlessons.what_c_does import labs
from svmlessons.what_c_does.events import events
from svmlessons.what_c_does.sweeps import data_set, split, split_errors
from svmviz import plot, soft_margin

match_fits = Exercise(
    Value(
        labs.MYSTERY_PRICES,
        "A larger C gives a narrower band.",
        [
            (
                (0.02, 10, 0.3),
                "That order is reversed. A larger C makes slack cost more, so the fit uses less, "
                "and the band is narrow.",
            )
        ],
        otherwise="Rank the three bands by their width, then match 0.02, 0.3 and 10 to them.",
        what="three values of C: left, middle and right",
    ),
    hints=[
        "Which band holds the most points? Does slack cost much or little there?",
        r"A larger $C$ never gives a smaller $\|w\|$, and the band's width is $2/\|w\|$.",
    ],
    solution="""
The middle band is the widest, so its C is the smallest. The left band is the narrowest, so its
C is the largest.

```python
answer = (10, 0.02, 0.3)
```
""",
)


def _hard_from(answer: Any) -> str:
    if (isinstance(answer, float) and answer == math.inf) or str(answer) in ("inf", "∞"):
        raise Wrong("Watch the path: the fit stops changing at a finite C.")
    C = float(numbers(answer, ()))
    if close(C, events("Intruder")[-1]):
        return "That is the last event. From there on, no point has slack."
    if C <= 0:
        raise Wrong("C must be greater than 0.")
    if events("Intruder")[-1] < C:
        raise Wrong(f"C = {number(C, 7)} does give the hard margin, but it is not the smallest.")
    fit = soft_margin(*data_set("Intruder"), max(C, 1e-9))
    message = f"At C = {number(C, 7)} the total slack is still {number(fit.slack.sum())}. Go on."
    raise Wrong(message, draw=partial(plot, fit))


hard_from = Exercise(
    _hard_from,
    blanks=Blanks.single(Numbers("C", events("Intruder")[-1], events("Intruder")[:-1].tolist())),
    hints=[
        r"The hard margin has no slack. Where does $\sum \xi$ first reach 0?",
        "The slider's stops may step over the exact value. **Next event** lands on it.",
    ],
    solution=r"""
The last event is at $C = 8$, and you can check it by hand. Just before it, $w = (w_1, 0)$, and
points 3 and 4 stay on the margin, so $2w_1 + b = 1$. Only the intruder, at $(1.5, 0)$, has slack:
$\xi = 1 + 1.5\,w_1 + b = 2 - w_1/2$. The objective $\tfrac12 w_1^2 + C\,(2 - w_1/2)$ is lowest at
$w_1 = C/2$, and the slack reaches 0 at $w_1 = 4$.

```python
answer = 8
```
""",
)


def _chosen_in_the_lab(C: float, units: str, validate: bool) -> str:
    if C == labs.FIRST_GUESS:
        raise NotAttempted("Move the lab's slider to your choice, then run this cell again.")
    train, valid = split(units)
    fit, (least_train, least_valid) = soft_margin(*train, C), split_errors(units).min(axis=1)
    wrong = errors(fit, *valid)
    if wrong <= least_valid:
        return f"{wrong} errors in {len(valid[1])}: no other C on the slider does better."
    message = f"This C makes {wrong} validation errors, and another makes fewer."
    if errors(fit, *train) <= least_train:
        message = f"This C is best on the training set, but that is the wrong set. {message}"
    detail = inputs({"C": C, "units": units})
    raise Wrong(message, detail=detail, draw=partial(plot, fit.line, X=valid[0], y=valid[1]))


choose_C = Exercise(
    InLab(_chosen_in_the_lab, "the penguin lab itself: exercises.choose_C.check(penguin_lab)"),
    hints=[
        "Which of the two curves tells you about penguins that the fit has not seen?",
        "Tick *show validation*, and slide to one of the lowest pink squares. Any tie will do.",
    ],
    solution="""
Go by the validation errors alone. In millimetres, $C = 1$ is among the winners.
""",
)


def _search_cases() -> list[dict[str, Any]]:
    """Splits on which the training errors would choose badly. The first has a tie."""
    cases = []
    for seed, candidates in ((31, [0.001, 0.3, 1.0, 500.0]), (15, [50.0, 5.0, 0.001, 0.03])):
        halves = [(np.asarray(X), np.where(y == "Adelie", -1, 1)) for X, y in split(seed=seed)]
        arrays = [part for half in halves for part in half]
        case = dict(zip(("X_train", "y_train", "X_valid", "y_valid"), arrays, strict=True))
        cases.append(case | {"candidates": candidates})
    return cases


def _trial(function: Any, case: dict[str, Any]) -> dict[str, Any]:
    """The C that a search chooses, and the errors of every candidate."""
    X_train, y_train, X_valid, y_valid, candidates = case.values()
    C = float(numbers(call(function, case), (), what="one value of C"))
    if C not in candidates:
        message = "Return one of the candidates itself: not its position, and not its errors."
        raise Wrong(message, detail=inputs({"candidates": candidates}, your_C=C))
    fits = [soft_margin(X_train, y_train, each) for each in candidates]
    return {
        "candidates": candidates,
        "training errors": [errors(fit, X_train, y_train) for fit in fits],
        "validation errors": [errors(fit, X_valid, y_valid) for fit in fits],
        "your C": C,
    }


def _has(trial: dict[str, Any], extreme: Callable[[list[int]], int], counts: str) -> bool:
    return bool(trial[counts][trial["candidates"].index(trial["your C"])] == extreme(trial[counts]))


def _search(function: Callable[..., Any]) -> str:
    trials = [_trial(function, case) for case in _search_cases()]
    for trial in trials:
        if _has(trial, min, "validation errors"):
            continue
        if all(_has(each, min, "training errors") for each in trials):
            why = "Your C is always best on the training set. Do you count on the wrong set?"
        elif all(_has(each, max, "validation errors") for each in trials):
            why = "Your choice always makes the most. You want the fewest."
        else:
            why = "Fit on the training set only, and count errors on the validation set only."
        raise Wrong(f"Another candidate makes fewer validation errors. {why}", detail=inputs(trial))
    return "That is model selection in a few lines. Any of the tied candidates is a right answer."


write_search = Exercise(
    _search,
    hints=[
        "For each candidate, fit on the training set, and count errors on the validation set.",
        "`(fit.predict(X_valid) != y_valid).sum()` counts the errors of one fit.",
        "`np.argmin` gives the position of the smallest count. Return the candidate there.",
    ],
    solution="""
Each fit sees only the training set, and is judged only on the validation set.

```python
def best_C(X_train, y_train, X_valid, y_valid, candidates):
    fits = [svmviz.soft_margin(X_train, y_train, C) for C in candidates]
    errors = [(fit.predict(X_valid) != y_valid).sum() for fit in fits]
    return candidates[np.argmin(errors)]
```
""",
)

rescaled = Exercise(
    Value(
        0.07,
        "Features times 10, so C divided by 100.",
        [
            (0.7, "That is C/10. w shrinks by 10, but the penalty is the square of its norm."),
            (7, "The same C gives another fit: the penalty has shrunk, and the slack has not."),
            (700, "Right factor, wrong way. The penalty shrinks, so C must shrink with it."),
            (70, "The penalty shrinks, so C must shrink with it. And the norm is squared."),
        ],
        otherwise="Find what happens to ½‖w‖² when the scores stay the same. C must do likewise.",
    ),
    hints=[
        r"To keep every score the same, what must happen to $w$? And so to $\tfrac12\|w\|^2$?",
        r"The slacks do not change. Scale $C$ by the same factor as $\tfrac12\|w\|^2$.",
    ],
    solution=r"""
The same scores need $w/10$, which divides the penalty by 100 and leaves the slacks alone. To keep
the ratio of the two terms, divide $C$ by 100 too.

```python
answer = 7 / 100
```
""",
)


derivation = Exercise(
    Choice(
        2,
        "Only the slack term doubles. So using every point twice is the same as doubling C.",
        {
            1: "Step 1 is right. A point and its copy have the same y f(x), and so the same slack.",
            3: "Step 3 is a true statement about any objective. But is the new objective twice "
            "the old one?",
            4: "Step 4 follows correctly from steps 2 and 3. The first mistake is earlier.",
        },
    ),
    hints=[
        "The objective has two terms. Which of them is a sum over the points?",
        r"Does $\tfrac12\|w\|^2$ change when you add points?",
    ],
    solution=r"""
The penalty does not depend on the points, so step 2 should be

$$\tfrac12\|w\|^2 + 2C \sum_i \xi_i.$$

This is the old objective with $2C$ in place of $C$, so the fit can change.

```python
answer = 2
```
""",
)
