"""Judges for the common kinds of exercise: a value worked by hand, a function, and a lab.

An exercise declares its right answer and its mistakes. A mistake is named only when the answer is
the one that it gives.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit.answers import fractions_in, inputs, numbers
from svmlessons.kit.blanks import Numbers
from svmlessons.kit.calling import Case, call
from svmlessons.kit.exercise import NotAttempted, Wrong
from svmlessons.kit.rounding import NEARLY, close, equal, nearly
from svmviz import Lab
from svmviz_labs.values import same

Mistakes = Sequence[tuple[Any, str]]

KEEP = (
    "To keep your work, choose More ▸ Copy as Python in the lab, and paste it into a new cell "
    "above this one."
)
TOURED = (
    "The lab stands where “Show me” put it. Press Reset, and find an answer yourself. Then run "
    "this cell again."
)
TOO_FEW_DIGITS = (
    "With so few digits, the right value and a common mistake look the same. Give more digits, or "
    "an exact expression."
)


def one_of(slips: Iterable[str]) -> str:
    """What to say when each of these slips explains an answer, which cannot tell them apart."""
    slips = list(dict.fromkeys(slips))
    if len(slips) < 2:
        return "".join(slips)
    return f"More than one slip gives this answer. One: {' Another: '.join(slips)}"


def fault(
    given: Any, right: Any, mistakes: Mistakes = (), *, otherwise: str, exact: Any = False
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

    right: Any
    praise: str
    mistakes: Mistakes = ()
    _: KW_ONLY
    otherwise: str | Callable[[np.ndarray], str]
    in_general: str = ""
    what: str = ""
    read: Callable[[Any], np.ndarray] | None = None
    draw: Callable[[Axes, np.ndarray], Any] | None = None

    def __call__(self, answer: Any) -> str:
        given = self._numbers(answer)
        exact = np.resize(fractions_in(answer), given.shape)
        otherwise = self.otherwise if isinstance(self.otherwise, str) else self.otherwise(given)
        if message := fault(given, self.right, self.mistakes, otherwise=otherwise, exact=exact):
            draw = self.draw
            raise Wrong(message, draw=(lambda ax: draw(ax, given)) if draw else None)
        return self.praise

    def blank(self, label: str) -> Numbers:
        otherwise = self.otherwise if isinstance(self.otherwise, str) else self.in_general
        return Numbers(label, self.right, [slip for slip, _ in self.mistakes], otherwise)

    def _numbers(self, answer: Any) -> np.ndarray:
        if self.read:
            return self.read(answer)
        if isinstance(answer, bool | np.bool_):
            raise Wrong(f"The answer should be in numbers, and this is {answer}.")
        try:
            return numbers(answer, np.shape(self.right), what=self.what)
        except Wrong as misfit:  # a listed mistake may be of another shape
            slips = [say for slip, say in self.mistakes if _is(answer, slip)]
            raise Wrong(one_of(slips)) if slips else misfit from None


def _is(answer: Any, value: Any) -> bool:
    try:
        return close(numbers(answer), value)
    except Wrong:
        return False


def agree(result: Any, expected: Any) -> bool:
    """Whether a function's result is the expected one, unrounded."""
    try:
        a, b = numbers(result).squeeze(), np.squeeze(np.asarray(expected, dtype=float))
    except Wrong:
        return False
    return a.shape == b.shape and bool(np.allclose(a, b, rtol=1e-6, atol=1e-8))


@dataclass(frozen=True)
class Function:
    """A function that must agree with `model` on each case, a dict of its arguments.

    Each mistake is (a function that makes it, what to say). It is named when the student's
    function agrees with it on every case. `advice` is as for `call`.
    """

    model: Callable[..., Any]
    cases: Sequence[Case]
    praise: str
    mistakes: Mistakes = ()
    _: KW_ONLY
    otherwise: str
    advice: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, answer: Any) -> str:
        results = [call(answer, case, self.advice) for case in self.cases]
        for case, result, right in zip(self.cases, results, self._of(self.model), strict=True):
            if not agree(result, right):
                slips = (s for f, s in self.mistakes if all(map(agree, results, self._of(f))))
                message = one_of(slips) or self._general(results) or self._shape(result, right)
                detail = inputs(case, your_result=result, the_right_result=right)
                raise Wrong(message, detail=detail)
        return self.praise

    def _of(self, function: Callable[..., Any]) -> Iterator[Any]:
        return (function(*case.values()) for case in self.cases)

    def _general(self, results: Sequence[Any]) -> str:
        """A mistake that can be made in any such exercise, or ""."""
        right = list(self._of(self.model))
        for digits in range(1, 7):
            if all(map(agree, results, map(partial(np.round, decimals=digits), right))):
                return "Your result is rounded. Here, return it without rounding."
        widths = [np.shape(case["X"])[1] if "X" in case else 2 for case in self.cases]
        failed = [k for k, good in zip(widths, map(agree, results, right), strict=True) if not good]
        if 2 not in failed:
            return f"It works with two features, but this X has {failed[0]}. Do you use them all?"
        return ""

    def _shape(self, result: Any, right: Any) -> str:
        shape, wanted = np.array(result, dtype=object).squeeze().shape, np.shape(right)
        if shape == np.squeeze(right).shape:
            return self.otherwise
        yours, ours = (f"of shape {each}" if each else "one value" for each in (shape, wanted))
        message = f"Your result is {yours}, and it should be {ours}."
        if any({"w", "X"} <= case.keys() and np.shape(case["X"]) == shape for case in self.cases):
            return f"{message} X * w would do that: it multiplies entry by entry. Use X @ w."
        return f"{message} {self.otherwise}"


@dataclass(frozen=True)
class InLab:
    """An exercise that is answered in a lab. `which` finishes the sentence "Pass ...".

    `judge` gets the lab's state as keywords and nothing else, so a rebuilt lab fares the same.
    What the lab's tour has set is no attempt. `answer_in` names the items of the state that hold
    the answer, if the others only change what is shown.
    """

    judge: Callable[..., str]
    which: str
    answer_in: Sequence[str] = ()

    def __call__(self, lab: Any) -> str:
        try:
            inspect.signature(self.judge).bind(**(lab.state if isinstance(lab, Lab) else {}))
        except TypeError:
            raise Wrong(f"Pass {self.which}.") from None
        try:
            praise = self.judge(**lab.state)
        except NotAttempted as blank:
            raise NotAttempted(f"{blank} {KEEP}") from None
        except ValueError as refusal:  # the state has no line or no fit, as the lab says too
            raise Wrong(str(refusal)) from None
        if self._set_by_the_tour(lab):
            raise NotAttempted(TOURED)
        return f"{praise} {KEEP}"

    def _set_by_the_tour(self, lab: Lab) -> bool:
        """Reset ends a tour, so after it the student may come to the same answer by hand."""
        step, state = lab.lab_state.scene.step, lab.state
        if not step:
            return False
        stop, _ = lab.lab_state.tour_scenes[step]
        return all(same(state[name], stop.state[name]) for name in self.answer_in or state)
