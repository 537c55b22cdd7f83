"""The exercises of notebook 06."""

import math
from functools import partial

from svmlessons.kit import errors, number
from svmlessons.kit.answers import inputs, numbers
from svmlessons.kit.blanks import Blanks, Numbers
from svmlessons.kit.choices import multiple_choice
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.in_lab import InCourseLab
from svmlessons.kit.judges import Value
from svmlessons.kit.rounding import close
from svmlessons.what_c_does import labs, search_check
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
        what="three values of C, one for each picture",
    ),
    hints=[
        "Which band holds the most points? Does slack cost much or little there?",
        r"A larger $C$ never gives a smaller $\|w\|$, and the band's width is $2/\|w\|$.",
    ],
    solution="""
The second band is the widest, so its C is the smallest. The first band is the narrowest, so its
C is the largest.

```python
answer = (10, 0.02, 0.3)
```
""",
)

*_EARLIER_EVENTS, _LAST_EVENT = events("Intruder")


def _hard_from(answer: object) -> str:
    if (isinstance(answer, float) and answer == math.inf) or str(answer) in ("inf", "∞"):
        raise Wrong("Watch the path: the fit stops changing at a finite C.")
    C = float(numbers(answer, ()))
    if close(C, _LAST_EVENT):
        return "That is the last event. From there on, no point has slack."
    if C <= 0:
        raise Wrong("C must be greater than 0.")
    if C > _LAST_EVENT:
        raise Wrong(f"C = {number(C, 7)} does give the hard margin, but it is not the smallest.")
    fit = soft_margin(*data_set("Intruder"), max(C, 1e-9))
    message = f"At C = {number(C, 7)} the total slack is still {number(fit.slack.sum())}. Go on."
    raise Wrong(message, draw=partial(plot, fit))


hard_from = Exercise(
    _hard_from,
    blanks=Blanks.single(Numbers("C", _LAST_EVENT, _EARLIER_EVENTS)),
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
    fit = soft_margin(*train, C)
    least_train, least_valid = split_errors(units).min(axis=1)
    wrong = errors(fit, *valid)
    if wrong <= least_valid:
        return f"{wrong} errors in {len(valid[1])}: no other C on the slider does better."
    message = f"This C makes {wrong} validation errors, and another makes fewer."
    if errors(fit, *train) <= least_train:
        message = f"This C is best on the training set, but that is the wrong set. {message}"
    detail = inputs({"C": C, "units": units})
    raise Wrong(message, detail=detail, draw=partial(plot, fit.line, X=valid[0], y=valid[1]))


choose_C = Exercise(
    InCourseLab(
        _chosen_in_the_lab, "the penguin lab itself: exercises.choose_C.check(penguin_lab)", ("C",)
    ),
    hints=[
        "Which of the two curves tells you about penguins that the fit has not seen?",
        "Tick *show validation*, and slide to one of the lowest pink squares. Any tie will do.",
    ],
    solution="""
Go by the validation errors alone. In millimetres, $C = 1$ is among the winners.
""",
)


write_search = Exercise(
    search_check.judge,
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
            (700, "You scaled C the wrong way. The penalty shrinks, so C must shrink with it."),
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


derivation = multiple_choice(
    2,
    "Only the slack term doubles. So using every point twice is the same as doubling C.",
    {
        1: "Step 1 has no mistake. A point and its copy have one y f(x), and so one slack.",
        3: "Step 3 holds for any objective. But is the new objective twice the old one?",
        4: "Step 4 follows correctly from steps 2 and 3. The first mistake is earlier.",
    },
    hints=[
        "The objective has two terms. Which of them is a sum over the points?",
        r"Does $\tfrac12\|w\|^2$ change when you add points?",
    ],
    solution=r"""
The penalty does not depend on the points, so step 2 should be

$$\tfrac12\|w\|^2 + 2C \sum_i \xi_i.$$

This is the old objective with $2C$ in place of $C$, so the fit can change.
""",
)
