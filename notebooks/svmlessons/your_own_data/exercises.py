"""The exercises of notebook 09."""

import numpy as np

from svmlessons.kit import number
from svmlessons.kit.answers import inputs, numbers
from svmlessons.kit.blanks import Blanks
from svmlessons.kit.calling import call, showing_input
from svmlessons.kit.choices import multiple_choice
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.in_lab import InCourseLab
from svmlessons.kit.judges import Function, Value, one_of
from svmlessons.kit.rounding import close
from svmlessons.your_own_data import labs
from svmlessons.your_own_data.study import PRICES

Pair = tuple[np.ndarray, np.ndarray]

_SPLITS = [
    {
        "train": np.array([[1.0, 100], [3, 100], [5, 400], [7, 600]]),
        "test": np.array([[10.0, 200], [0, 900]]),
    },
    {
        "train": np.array([[2001.0, 3, -1], [2011, 5, 0], [2018, 4, 7]]),
        "test": np.array([[2024.0, 9, 2], [2020, 1, 3], [1990, 2, -4], [2005, 6, 1]]),
    },
    {
        "train": np.array([[-0.012], [-0.031], [-0.02], [-0.094], [-0.017]]),
        "test": np.array([[0.01], [-0.04]]),
    },
    {
        "train": np.array([[5.0, -300, 0.2, 40], [-2, -900, 0.1, 10], [0, 150, 0.7, 15]]),
        "test": np.array([[90.0, 0, 0.3, -20], [1, -50, -0.4, 12], [-3, 20, 0.2, 11]]),
    },
]


def _scalings(train: np.ndarray, test: np.ndarray, ddof: int) -> list[tuple[Pair, str]]:
    """Each way of scaling (train, test), and what to say. The right way comes first, with ""."""

    def by(rows: np.ndarray, axis: int | None = 0) -> Pair:
        mean, spread = rows.mean(axis), rows.std(axis, ddof=ddof)
        return (train - mean) / spread, (test - mean) / spread

    mean, spread = train.mean(0), train.std(0, ddof=ddof)
    scaled_train, scaled_test = by(train)
    return [
        ((scaled_train, scaled_test), ""),
        (
            by(np.vstack([train, test])),
            "The test rows went into the mean and the standard deviation. That is a leak: work out "
            "both from the training rows alone.",
        ),
        (
            (scaled_train, by(test)[1]),
            "The test rows were scaled by their own mean and standard deviation, so they are on a "
            "different scale from the fit. Use the training rows' values for both.",
        ),
        (
            (scaled_train, (test - test.mean(0)) / spread),
            "The test rows have the right standard deviation, but their own mean. Subtract the "
            "training rows' mean from both.",
        ),
        (
            (scaled_train, (test - mean) / test.std(0, ddof=ddof)),
            "The test rows have the training rows' mean, but their own standard deviation. Divide "
            "both by that of the training rows.",
        ),
        (
            (train - mean / spread, test - mean / spread),
            "Only the mean was divided, because Python divides before it subtracts. Put "
            "the subtraction in brackets.",
        ),
        (
            (scaled_train, test),
            "The test rows are still raw. They need the same change as the training rows. Did you "
            "overwrite train before you took its mean and standard deviation?",
        ),
        (
            (scaled_test, scaled_train),
            "The two arrays are swapped. Return the training rows first.",
        ),
        (
            by(train, None),
            "All the features share one mean and one standard deviation. Each column needs its "
            "own: use axis=0.",
        ),
        (
            (scaled_train / spread, scaled_test / spread),
            "That divides by the variance. Divide by its square root, the standard deviation.",
        ),
        ((train / spread, test / spread), "The mean has not been subtracted."),
    ]


def _standardise(answer: object) -> str:
    praise = "Both sets use the mean and standard deviation of the training rows alone."
    for case in _SPLITS:
        with showing_input(case):
            result = call(answer, case)
            if not isinstance(result, tuple | list) or len(result) != 2:
                raise Wrong("Return two arrays: the scaled training rows, and then the test rows.")
            given = [numbers(part) for part in result]
        # NumPy's standard deviation divides by n, and pandas' by n − 1. Either will do.
        found = {}
        for ddof in (0, 1):
            for pair, message in _scalings(case["train"], case["test"], ddof):
                if all(map(close, given, pair)):
                    found[message] = ddof
        if "" not in found:
            message = one_of(found) or "In each column, subtract m, then divide by s."
            right = (case["test"] - case["train"].mean(0)) / case["train"].std(0)
            detail = inputs(case, your_test_rows=given[1], the_right_test_rows=right)
            raise Wrong(message, detail=detail)
    if found[""] == 1:
        return f"{praise} Your s divides by n − 1, and StandardScaler's by n. Either will do."
    return praise


standardise = Exercise(
    _standardise,
    hints=[
        "Which rows may the mean and the standard deviation come from? Could you still scale the "
        "test set if it held only one row?",
        "`train.mean(axis=0)` and `train.std(axis=0)` give one number per column. Work them out "
        "once, and use them twice.",
    ],
    solution="""
The mean and the standard deviation are part of the model, so they are learnt from the training
rows. The scaled test rows will not have mean 0 exactly, and should not.

```python
def standardise(train, test):
    mean, spread = train.mean(axis=0), train.std(axis=0)
    return (train - mean) / spread, (test - mean) / spread
```
""",
)


def _choose_C(C: float, fold: object, **shown: object) -> str:
    study = labs.penguins()
    if C == labs.OPENING_C:
        raise NotAttempted("Move the slider for C in the lab above, then run this cell again.")
    errors, fewest = study.cv_errors(C), study.cv_errors(study.best)
    if errors == fewest:
        return f"C = {number(C)} makes {errors} CV errors, and no C on the slider makes fewer."
    if study.training_errors(C) == min(map(study.training_errors, PRICES)):
        raise Wrong(
            f"C = {number(C)} has the fewest training errors, but those birds helped to place the "
            f"line. On held-out birds it makes {errors}, and another C makes fewer."
        )
    message = f"C = {number(C)} makes {errors} CV errors, and another C makes fewer."
    if errors <= fewest + 2:
        message += " Yours is good enough in practice, but look for a lowest point."
    raise Wrong(message)


choose_C = Exercise(
    InCourseLab(_choose_C, "the cross-validation lab itself: fold_lab", ("C",)),
    hints=[
        "Which curve counts errors on birds that the fit had not seen?",
        "Tick *show CV errors*, and slide C to a lowest point of the solid pink curve.",
    ],
    solution="""
The CV errors fall to 4 at $C = 0.3$, $1$ and $30$, and any of these is right. We take the smallest,
which has the widest band. Set the slider to 0.3.
""",
)


derivation = multiple_choice(
    3,
    "Step 3 drops the factor 1/sⱼ from the mean's term. It must be Σ (w̃ⱼ/sⱼ) mⱼ.",
    {
        1: "Step 1 has no mistake. It is the fit's score, with the standardised features.",
        2: "Step 2 has no mistake. It replaces each zⱼ by its definition, (xⱼ − mⱼ)/sⱼ.",
        4: "Step 4 follows from step 3: it only names the two parts. The mistake is earlier.",
    },
    hints=[
        "Compare each step with the one above it. Which one changes the value?",
        r"Try one feature, with $\tilde w = 1$, $\tilde b = 0$, $m = 10$, $s = 2$ and $x = 10$. "
        "Steps 1, 2 and 3 should give the same score.",
    ],
    solution=r"""
Both $x_j$ and $m_j$ are divided by $s_j$, so step 3 should be

$$f = \sum_j \frac{\tilde w_j}{s_j}\, x_j + \tilde b - \sum_j \frac{\tilde w_j}{s_j}\, m_j.$$

Then $w_j = \tilde w_j / s_j$, and $b = \tilde b - \sum_j w_j m_j$.
""",
)


_RAW_W = Value(
    (0.5, -0.004),
    "",
    [
        ((8, -1000), "Divide each weight by its standard deviation: you multiplied."),
        ((0.5, 0.004), "The second weight has lost its minus sign."),
    ],
    otherwise="Put z = (x − m)/s into the score. What now multiplies x₁? And x₂?",
)
_RAW_B = Value(
    -6,
    "The raw line gives every bird the score that it had before.",
    [
        (1, "The weights are right. Subtracting the means moved b as well."),
        (8, "The weights are right. For b, subtract Σ wⱼmⱼ: you added it."),
        (7909, "The weights are right. In Σ wⱼmⱼ, use these raw weights, not the others."),
    ],
    otherwise="The weights are right. For b, collect the terms that hold neither x₁ nor x₂.",
)


def _raw_units(answer: object) -> str:
    *w, b = numbers(answer, (3,), what="three numbers: w₁, w₂ and b")
    _RAW_W(w)
    return _RAW_B(b)


raw_units = Exercise(
    _raw_units,
    blanks=Blanks([_RAW_W.blank("w"), _RAW_B.blank("b")], lambda parts: [*parts[0], parts[1]]),
    hints=[
        r"The score is $2\,\frac{x_1 - 46}{4} - 2\,\frac{x_2 - 4000}{500} + 1$. Multiply it out.",
        r"First $w_j = \tilde w_j / s_j$. Then $b = \tilde b - w_1 m_1 - w_2 m_2$.",
    ],
    solution=r"""
$w_1 = 2/4 = 0.5$ and $w_2 = -2/500 = -0.004$.
Then $b = 1 - 0.5 \times 46 + 0.004 \times 4000 = -6$.

To check, the average bird has $z = 0$ and so the score 1. The raw line gives $23 - 16 - 6 = 1$ too.

```python
answer = (0.5, -0.004, -6)
```
""",
)


def _alphas(dual_coef: np.ndarray, support: np.ndarray, n: int) -> np.ndarray:
    return np.bincount(support, abs(dual_coef[0]), n)


_WRONG_ROWS = "The values are in the wrong rows. Entry k belongs to row support[k]."

recover_alpha = Exercise(
    Function(
        _alphas,
        [
            (np.array([[-1.0, 0.25, 0.75]]), np.array([3, 0, 4]), 6),
            (np.array([[-0.3, -2.0, 2.0, 0.3]]), np.array([2, 6, 1, 5]), 7),
            (np.array([[-250.0, 250.0]]), np.array([1, 0]), 2),
            (np.array([[-0.002, -0.0005, -0.0015, 0.004]]), np.array([4, 8, 11, 7]), 15),
        ],
        "Try it on the penguins: alphas(svc.dual_coef_, svc.support_, len(y_train)) is "
        "fit.alpha, to the solver's tolerance.",
        [
            (
                lambda coef, support, n: np.bincount(support, coef[0], n),
                "These are α times y, and α is never negative. Remove the signs.",
            ),
            (
                lambda coef, support, n: abs(coef),
                "These are the support vectors' α alone. Every other row needs its 0 too.",
            ),
            (
                lambda coef, support, n: coef,
                "That is dual_coef itself. It holds α times y, for the support vectors alone.",
            ),
            (
                lambda coef, support, n: _alphas(coef, support, n).astype(int),
                "An array of integers has cut each α to a whole number. Use np.zeros(n).",
            ),
            (lambda coef, support, n: _alphas(coef, np.sort(support), n), _WRONG_ROWS),
            (lambda coef, support, n: _alphas(coef, np.arange(len(support)), n), _WRONG_ROWS),
        ],
        otherwise="Return n numbers: α for each support vector, in its own row, and 0 elsewhere.",
    ),
    hints=[
        r"If $\alpha_i y_i = -1$ and $y_i$ is $-1$ or $+1$, what is $\alpha_i$? What is $\alpha$ "
        "for a row that is not in `support`?",
        "Start from `np.zeros(n)`. `alpha[support] = values` fills several rows at once, and "
        "`dual_coef[0]` is the one row of `dual_coef`.",
    ],
    solution=r"""
$\alpha_i \ge 0$ and $y_i = \pm 1$, so $\alpha_i = |\alpha_i y_i|$. Rows that are not listed have
$\alpha_i = 0$.

```python
def alphas(dual_coef, support, n):
    alpha = np.zeros(n)
    alpha[support] = np.abs(dual_coef[0])
    return alpha
```
""",
)
