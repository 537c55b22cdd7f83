"""The parts of an answer that is made of numbers or choices, for a page that has no Python.

The web book asks the judge about each listed answer beforehand, and shows what it said. An exercise
whose judge is a `Value`, a `Choice` or a `Matching` needs none of this.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Numbers:
    """One number or several, and the values that the usual slips give.

    `otherwise` is said of every other wrong answer, so it must be true of them all.
    """

    label: str
    right: ArrayLike
    slips: Sequence[ArrayLike] = ()
    otherwise: str = ""


@dataclass(frozen=True)
class Words:
    """One of a few options."""

    label: str
    right: str | int
    options: Sequence[str | int]


@dataclass(frozen=True)
class Blanks:
    """The parts, in the order that the judge checks them. `pack` joins them into an answer."""

    parts: Sequence[Numbers | Words]
    pack: Callable[[list[Any]], object] = list

    @classmethod
    def single(cls, part: Numbers | Words) -> "Blanks":
        """An answer in one part, which the judge takes as it is."""
        return cls([part], lambda parts: parts[0])
