"""Refusing a faulty exercise when it is made, before a student can get a false verdict from it."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np


def checked_numbers(value: object, name: str) -> np.ndarray:
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        array = np.empty(0)
    if not array.size or not np.isfinite(array).all():
        raise ValueError(
            f"{name} must be a finite number or one array of them, and is {value!r}. Join w and b "
            "with np.append. For words, use a Choice or a judge of your own."
        )
    return array


def checked_mistakes(mistakes: Iterable[Any], praise: object) -> list[tuple[Any, str]]:
    """The mistakes as pairs. They may come as a dict, or by accident in the place of `praise`."""
    pairs = list(mistakes.items() if isinstance(mistakes, Mapping) else mistakes)
    if not isinstance(praise, str) or not all(map(_is_a_mistake, pairs)):
        raise ValueError('Give praise="A sentence." and mistakes=[(a mistake, "What to say.")].')
    return pairs


def _is_a_mistake(pair: object) -> bool:
    return isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[1], str)


def checked_cases(cases: Iterable[tuple]) -> list[tuple]:
    cases = list(cases)
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise ValueError("Give one case or more, each a tuple of arguments: cases=[(1,), (2,)].")
    return copy.deepcopy(cases)


def results_of(function: Callable[..., Any], cases: Sequence[tuple], name: str) -> list[Any]:
    """What one of the exercise's own functions gives for a copy of each case."""
    try:
        return [function(*copy.deepcopy(case)) for case in cases]
    except Exception as error:
        trouble = f"{type(error).__name__}: {error}"
        raise ValueError(f"{name} must run on every case, and stopped with {trouble}") from error
