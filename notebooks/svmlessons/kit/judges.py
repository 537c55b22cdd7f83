"""Judges for the common kinds of exercise: a value worked by hand, and a function.

An exercise declares its right answer and its mistakes. A mistake is named only when the answer is
the one that it gives.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from svmlessons.kit.answers import fractions_in, inputs, numbers
from svmlessons.kit.blanks import Numbers
from svmlessons.kit.calling import Case, call
from svmlessons.kit.declarations import checked_cases, checked_mistakes, checked_numbers, results_of
from svmlessons.kit.exercise import OTHERWISE, Wrong
from svmlessons.kit.rounding import NEARLY, close, equal, nearly

Mistakes = Sequence[tuple[ArrayLike, str]]
Model = Callable[..., ArrayLike]

TOO_FEW_DIGITS = (
    "With so few digits, the right value and a common mistake look the same. Give more digits, or "
    "an exact expression."
)


def one_of(slips: Iterable[str]) -> str:
    """What to say when each of these slips explains an answer, which cannot tell them apart."""
    slips = list(dict.fromkeys(slips))
    if len(slips) < 2:
        return "".join(slips)
    return f"More than one mistake gives this answer. One: {' Another: '.join(slips)}"


def fault(
    given: ArrayLike,
    right: ArrayLike,
    mistakes: Mistakes = (),
    *,
    otherwise: str,
    exact: ArrayLike = False,
) -> str:
    """What is wrong with the numbers given, or "". Each mistake is (its value, what to say)."""
    if equal(given, right):
        return ""
    slips = [say for slip, say in mistakes if close(given, slip, exact) and not equal(slip, right)]
    if close(given, right, exact):
        return TOO_FEW_DIGITS if slips else ""
    return one_of(slips) or (NEARLY if nearly(given, right) else otherwise)


@dataclass(frozen=True)
class Value:
    """One right number, or several. Each mistake is (the value that it gives, what to say).

    `otherwise` is said of any other answer, and may be a function of its numbers. The web book
    cannot run such a function, and says `in_general` in its place. `draw(ax, numbers)` shows a
    wrong answer. `read` turns an answer of a special form into numbers.
    """

    right: ArrayLike
    praise: str = ""
    mistakes: Mistakes = ()
    _: KW_ONLY
    otherwise: str | Callable[[np.ndarray], str] = OTHERWISE
    in_general: str = ""
    what: str = ""
    read: Callable[[object], np.ndarray] | None = None
    draw: Callable[[Axes, np.ndarray], object] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.right, bool | np.bool_):
            raise ValueError(f"The right answer must be numbers. For {self.right}, use a Choice.")
        checked_numbers(self.right, "The right answer")
        object.__setattr__(self, "mistakes", checked_mistakes(self.mistakes, self.praise))
        for slip, say in self.mistakes:
            checked_numbers(slip, f"The mistake {say!r}")

    def check_mistakes(self) -> None:
        """Only for a whole answer: in one part of several, a mistake may well do no harm."""
        for slip, say in self.mistakes:
            if equal(slip, self.right):
                raise ValueError(f"The mistake {say!r} gives the right answer. Use other numbers.")

    def __call__(self, answer: object) -> str:
        given = self._numbers(answer)
        exact = np.resize(fractions_in(answer), given.shape)
        otherwise = self.otherwise if isinstance(self.otherwise, str) else self.otherwise(given)
        otherwise = otherwise or OTHERWISE  # to `fault`, no words mean no fault
        if message := fault(given, self.right, self.mistakes, otherwise=otherwise, exact=exact):
            draw = self.draw
            raise Wrong(message, draw=(lambda ax: draw(ax, given)) if draw else None)
        return self.praise

    def blank(self, label: str) -> Numbers:
        otherwise = self.otherwise if isinstance(self.otherwise, str) else self.in_general
        return Numbers(label, self.right, [slip for slip, _ in self.mistakes], otherwise)

    def _numbers(self, answer: object) -> np.ndarray:
        if self.read:
            return self.read(answer)
        if isinstance(answer, bool | np.bool_):
            raise Wrong(f"The answer should be in numbers, and this is {answer}.")
        try:
            return numbers(answer, np.shape(self.right), what=self.what)
        except Wrong as misfit:  # a listed mistake may be of another shape
            slips = [say for slip, say in self.mistakes if _amounts_to(answer, slip)]
            raise Wrong(one_of(slips)) if slips else misfit from None


def _amounts_to(answer: object, value: ArrayLike) -> bool:
    try:
        return close(numbers(answer), value)
    except Wrong:
        return False


def _agree(result: object, expected: ArrayLike) -> bool:
    """Whether a function's result is the expected one, unrounded."""
    try:
        given = numbers(result).squeeze()
    except Wrong:
        return False
    right = np.asarray(expected, dtype=float).squeeze()
    return given.shape == right.shape and np.allclose(given, right, rtol=1e-6, atol=1e-8)


@dataclass(frozen=True)
class Function:
    """A function that must agree with `model` on each case, a tuple of its arguments.

    A message calls the arguments by the model's names. Each mistake is (a function that makes it,
    what to say). It is named when the student's function agrees with it on every case. `advice` is
    as for `call`.
    """

    model: Model
    cases: Sequence[tuple]
    praise: str = ""
    mistakes: Sequence[tuple[Model, str]] = ()
    _: KW_ONLY
    otherwise: str = OTHERWISE
    advice: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cases", checked_cases(self.cases))
        object.__setattr__(self, "mistakes", checked_mistakes(self.mistakes, self.praise))
        rights = results_of(self.model, self.cases, "The model")
        for right in rights:
            checked_numbers(right, "The model's result")
        for slip, say in self.mistakes:
            if all(map(_agree, results_of(slip, self.cases, f"The mistake {say!r}"), rights)):
                raise ValueError(f"The mistake {say!r} passes every case. Add one that shows it.")

    def __call__(self, answer: object) -> str:
        cases = [_named(arguments, self.model) for arguments in self.cases]
        about_scores = "w" in cases[0]
        results = [call(answer, case, self.advice, about_scores=about_scores) for case in cases]
        rights = results_of(self.model, self.cases, "The model")
        failed = [k for k, result in enumerate(results) if not _agree(result, rights[k])]
        if not failed:
            return self.praise
        first = failed[0]
        message = (
            self._listed_mistake(results)
            or _rounded(results, rights)
            or _two_features_only(cases, failed)
            or self._wrong_shape(results[first], np.asarray(rights[first]), cases)
            or self.otherwise
        )
        detail = inputs(cases[first], your_result=results[first], the_right_result=rights[first])
        raise Wrong(message, detail=detail)

    def _listed_mistake(self, results: list[object]) -> str:
        return one_of(
            say
            for slip, say in self.mistakes
            if all(map(_agree, results, results_of(slip, self.cases, "A mistake")))
        )

    def _wrong_shape(self, result: object, right: np.ndarray, cases: Sequence[Case]) -> str:
        shape = np.array(result, dtype=object).squeeze().shape
        if shape == right.squeeze().shape:
            return ""
        message = f"Your result is {_of_shape(shape)}, and it should be {_of_shape(right.shape)}."
        if any(np.shape(case["X"]) == shape for case in cases if "X" in case and "w" in case):
            return f"{message} X * w would do that: it multiplies entry by entry. Use X @ w."
        return f"{message} {self.otherwise}"


def _named(arguments: tuple, model: Model) -> Case:
    """The arguments by the model's names, or else by number: NumPy's functions may have none."""
    names = list(inspect.signature(model).parameters) if inspect.isfunction(model) else []
    if len(names) < len(arguments):
        names = [f"argument {k + 1}" for k in range(len(arguments))]
    return dict(zip(names, arguments, strict=False))


def _of_shape(shape: tuple[int, ...]) -> str:
    return f"of shape {shape}" if shape else "one value"


def _rounded(results: list[object], rights: list[ArrayLike]) -> str:
    for digits in range(1, 7):
        rounded = (np.asarray(right, dtype=float).round(digits) for right in rights)
        if all(map(_agree, results, rounded)):
            return "Your result is rounded. Here, return it without rounding."
    return ""


def _two_features_only(cases: Sequence[Case], failed: Sequence[int]) -> str:
    if any(np.ndim(case.get("X", 0)) != 2 for case in cases):
        return ""
    widths = [np.shape(case["X"])[1] for case in cases]
    if 2 in widths and all(widths[k] != 2 for k in failed):
        width = widths[failed[0]]
        return f"It works with two features, but this X has {width}. Do you use them all?"
    return ""
