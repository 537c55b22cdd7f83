"""The check of a student's search for C."""

from collections.abc import Callable
from functools import cache

from svmlessons.kit import Data, errors, samples
from svmlessons.kit.answers import inputs, numbers
from svmlessons.kit.calling import Case, call, showing_input
from svmlessons.kit.exercise import Wrong
from svmviz import soft_margin

_TRAINING_ROWS = 12
# The seeds are such that the winner changes its place in the list, and its rank by size.
# The first set has a tie.
_SETS: list[tuple[Data, list[float]]] = [
    (samples.two_classes(99, (1, 1), (14, 14), -1.5), [0.001, 0.3, 0.9, 20]),
    (samples.two_classes(50, (1, -1), (14, 14), -1.5), [0.01, 0.1, 1, 10]),
    (samples.two_classes(29, (-1, -2), (18, 10), -1.5, centre=3), [50, 5, 0.001, 0.3]),
    (samples.two_classes(29, (-1,), (11, 17), -1.5, centre=-4), [0.5, 0.02, 30]),
    (samples.two_classes(0, (1, -2, 2), (13, 15), -1.5, scale=0.05), [1, 2000, 20, 0.1, 200]),
    (samples.two_classes(17, (2, 1, -2), (16, 12), -1), [100, 0.01, 0.3, 3]),
    (
        samples.two_classes(14, (-2, 1, -1, 3), (14, 14), -1, centre=1, scale=100),
        [0.0005, 0.0001, 0.000001, 0.00002],
    ),
]


@cache
def _trials() -> list[tuple[Case, dict[str, list[int]]]]:
    """Each call's arguments, and the errors of every candidate."""
    trials: list[tuple[Case, dict[str, list[int]]]] = []
    for (X, y), candidates in _SETS:
        train = {"X_train": X[:_TRAINING_ROWS], "y_train": y[:_TRAINING_ROWS]}
        valid = {"X_valid": X[_TRAINING_ROWS:], "y_valid": y[_TRAINING_ROWS:]}
        fits = [soft_margin(train["X_train"], train["y_train"], C) for C in candidates]
        counts = {
            "training errors": [errors(fit, *train.values()) for fit in fits],
            "validation errors": [errors(fit, *valid.values()) for fit in fits],
        }
        trials.append(({**train, **valid, "candidates": candidates}, counts))
    return trials


def _chosen(function: object, case: Case) -> int:
    """The position of the candidate that a search returns."""
    with showing_input(case):
        C = float(numbers(call(function, case), (), what="one value of C"))
        if C not in case["candidates"]:
            message = "Return one of the candidates itself: not its position, and not its errors."
            raise Wrong(message, detail=inputs({"your C": C}))
    return case["candidates"].index(C)


def judge(function: object) -> str:
    trials = [(case, counts, _chosen(function, case)) for case, counts in _trials()]

    def always(extreme: Callable[[list[int]], int], kind: str) -> bool:
        return all(counts[kind][k] == extreme(counts[kind]) for _, counts, k in trials)

    for case, counts, k in trials:
        if counts["validation errors"][k] == min(counts["validation errors"]):
            continue
        if always(min, "training errors"):
            why = "Your C is always best on the training set. Do you count on the wrong set?"
        elif always(max, "validation errors"):
            why = "Your choice always makes the most. You want the fewest."
        else:
            why = "Fit each C on the training set only, and count errors on the validation set."
        detail = inputs({**case, **counts}, your_C=case["candidates"][k])
        raise Wrong(f"Another candidate makes fewer validation errors. {why}", detail=detail)
    return "That is model selection in a few lines. Any of the tied candidates is a right answer."
