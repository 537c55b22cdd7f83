"""The moves that a notebook's text asks for in a lab. The web book records them together.

A lesson's `moves.py` has a list of them for each lab, under the lab's name. A move with no `to`
may end anywhere, and each later move is recorded from all of those ends. So the number of
pictures is a product, which `stops` and `among` keep small. A preset or Reset starts anew.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import product
from typing import Any

import numpy as np

from svmlessons.kit.labs import MADE_BY
from svmviz import Lab

Place = tuple[float, ...]


@dataclass(frozen=True)
class Set:
    """Move a control. `to` is what it then shows, or "on" or "off". A slider has about `stops`."""

    name: str
    to: str | None = None
    stops: int | None = None


@dataclass(frozen=True)
class Drag:
    """Move one row of some `Points`. It can go to its own place, to `to`, and to those `among`."""

    keyword: str
    row: int = 0
    to: Place | None = None
    among: Sequence[Place] = ()


@dataclass(frozen=True)
class Press:
    button: str


@dataclass(frozen=True)
class Choose:
    """Choose a preset. One with a `state` is only in the book, in place of a tool that it lacks."""

    preset: str
    state: Mapping[str, Any] | None = None


class Shows:
    """What the lab shows at this point, such as "errors = 3". The text quotes those numbers."""

    def __init__(self, *words: str) -> None:
        self.words = words


class Solved:
    """At this point, the lab holds a right answer to its exercise."""


Move = Set | Drag | Press | Choose | Shows | Solved
RESET = Choose("")


def between(first: Place, last: Place, count: int) -> list[Place]:
    """Evenly spaced places, with both ends."""
    return [tuple(place) for place in np.linspace(first, last, count).round(10).tolist()]


def lattice(corner: Place, opposite: Place, step: float) -> list[Place]:
    axes = [np.arange(a, b + step / 2, step) for a, b in zip(corner, opposite, strict=True)]
    return list(product(*(axis.round(10).tolist() for axis in axes)))


def moves_of(lab: Lab) -> Sequence[Move]:
    """None, unless it is a lesson's lab as its notebook makes it."""
    make = MADE_BY.get(lab)
    if make is None or not make.__module__.startswith("svmlessons."):
        return ()
    if lab.lab_state.scene.state is not lab.lab_state.opening:
        return ()
    lesson = make.__module__.rpartition(".")[0]
    return getattr(import_module(f"{lesson}.moves"), make.__name__, ())
