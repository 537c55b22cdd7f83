"""Reading what a student gives, however it is written, and showing it back."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import chain

import numpy as np

from svmlessons.kit.exercise import Wrong

_LONGEST = 1000  # characters, which hold a kernel matrix of eight points
_SET = " Curly brackets make a set, which has no order."
_COMMA = " If you wrote a decimal with a comma, use a point: Python reads 0,5 as two numbers."


def numbers(answer: object, shape: tuple[int, ...] | None = None, *, what: str = "") -> np.ndarray:
    """An answer as finite floats. Lists, tuples, arrays, fractions and "1/2" are all welcome.

    `what` finishes the sentence "The answer should be ...", when the shape is wrong.
    """
    try:
        array = np.array(_floats(answer), dtype=float)
    except (TypeError, ValueError, ArithmeticError):
        raise _not_numbers(answer, shape, what) from None
    if shape is not None and array.squeeze().shape != np.empty(shape).squeeze().shape:
        raise _not_numbers(answer, shape, what)
    if not np.isfinite(array).all():
        raise Wrong("The answer holds infinity or NaN, where it needs a finite number.")
    return array if shape is None else array.reshape(shape)


def _should_be(what: str, answer: object, advice: str = "") -> Wrong:
    return Wrong(f"The answer should be {what}.{advice}", detail=f"You gave {_brief(answer)}")


def _not_numbers(answer: object, shape: tuple[int, ...] | None, what: str) -> Wrong:
    advice = _SET if isinstance(answer, set) else ""
    if shape is None:
        return _should_be(what or "numbers", answer, advice)
    if _split_at_commas(answer, math.prod(shape)):
        advice = _COMMA
    how_many = f"{math.prod(shape)} numbers" if shape else "one number"
    return _should_be(what or how_many, answer, advice)


def _split_at_commas(answer: object, size: int) -> bool:
    """Whether decimal commas would explain the answer: Python reads 0,25 as (0, 25)."""
    if not isinstance(answer, list | tuple) or not all(type(part) is int for part in answer):
        return False
    could_be_decimals = sum(part > 0 for part in answer[1:])
    return 0 < len(answer) - size <= min(size, could_be_decimals)


def _floats(answer: object) -> object:
    if isinstance(answer, list | tuple):
        return [_floats(part) for part in answer]
    if answer is None or np.iscomplexobj(np.asarray(answer)):
        raise TypeError
    return float(Fraction(answer.replace("−", "-"))) if isinstance(answer, str) else answer


def unordered(answer: object) -> np.ndarray:
    """Numbers whose order does not matter, sorted. They may come as a set."""
    return np.sort(numbers(list(answer) if isinstance(answer, set | frozenset) else answer).ravel())


def fractions_in(answer: object) -> np.ndarray:
    """For each number of an answer, whether it is written as a fraction, and so is not rounded."""
    if isinstance(answer, list | tuple):
        return np.fromiter(chain.from_iterable(map(fractions_in, answer)), bool)
    exact = isinstance(answer, Fraction) or (isinstance(answer, str) and "/" in answer)
    return np.full(np.asarray(answer).size, exact)


_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def truths(answer: object, n: int, *, what: str) -> list[bool]:
    """An answer as n booleans, however they are spelt."""
    words = [str(word).strip().lower() for word in np.ravel(np.array(answer, dtype=object))]
    if len(words) != n or not set(words) <= _TRUTHS.keys():
        raise _should_be(what, answer)
    return [_TRUTHS[word] for word in words]


_SV = r"(?:sv|support(?: ?vector)?)s?"
_CATEGORIES = {
    "non-SV": rf"no[nt] ?(?:an? )?{_SV}|non",
    "free": rf"free(?: {_SV})?",
    "bounded": rf"(?:bound(?:ed)?|cap(?:ped)?)(?: {_SV})?",
}
_CHOICES = '"non-SV", "free" or "bounded"'


def categories(answer: object, n: int) -> list[str]:
    """An answer as n of "non-SV", "free" and "bounded". One text may hold them all."""
    if isinstance(answer, str):
        answer = re.split("[,;]", answer) if re.search("[,;]", answer) else answer.split()
    words = np.array(answer, dtype=object)
    if words.shape != (n,):
        raise _should_be(f"a list of {n} words, each {_CHOICES}", answer)
    return [_category(str(word).strip()) for word in words]


def _category(word: str) -> str:
    plain = re.sub(r"[\s_‐–−-]+", " ", word.lower())
    for category, spellings in _CATEGORIES.items():
        if re.fullmatch(f"(?:an? )?(?:{spellings})", plain):
            return category
    if plain.startswith(("wrong", "misclass", "error", "incorrect")):
        raise Wrong(
            "α alone cannot show that a point is misclassified: for that you need y·f too. "
            'A point with α = C is "bounded", and it may well be correct.'
        )
    raise Wrong(f"{word!r} is not a kind. Use {_CHOICES}.")


def _brief(thing: object) -> str:
    if isinstance(thing, tuple) and len(thing) > 1 and all(isinstance(v, float) for v in thing):
        return f"({_brief(np.array(thing))[1:-1]})"
    if isinstance(thing, float | np.ndarray | np.generic):
        array = np.asarray(thing)
        if array.dtype.kind == "f":
            array = np.reshape([float(f"{v:.6g}") + 0.0 for v in array.flat], array.shape)
        thing = array.tolist()
    text = repr(thing)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]} …"


def inputs(case: Mapping[str, object], **more: object) -> str:
    """The arguments of a failing call, and any results, a line each."""
    results = {name.replace("_", " "): thing for name, thing in more.items()}
    return "\n".join(f"{name} = {_brief(thing)}" for name, thing in {**case, **results}.items())
