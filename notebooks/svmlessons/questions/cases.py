"""Data made backwards: choose the line, then put lattice points at chosen functional margins."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import count, product
from math import lcm
from typing import TypeVar

from svmlessons.questions.exact import Number, Vector, dot, linear_combination, times
from svmlessons.questions.question import Case, Point

T = TypeVar("T")
_NAMES = "PQRSTUV"  # not A, B, C: one of them is taken
C_VALUES = tuple(map(Fraction, ("1/4", "1/2", "3/4", "1", "3/2", "2", "3", "4")))
# Each is a normal n, and how much n·x grows from one margin line to the other.
EASY_BANDS = (((1, 0), 2), ((1, 0), 4), ((1, 1), 2), ((1, 1), 4), ((2, 1), 4))
Range = tuple[float, float]  # of y f(x)
OUTSIDE, INSIDE, WRONG = (1.2, 3.0), (0.1, 0.9), (-1.5, -0.1)
VIOLATING, ON_MARGIN = (-1.5, 0.9), (1.0, 1.0)
LARGEST_DENOMINATOR = 12


class Random:
    """Choices that depend on the key alone. `random` makes no such promise between versions."""

    def __init__(self, *key: object) -> None:
        self._key = "/".join(map(str, key))
        self._counter = count()

    def choice(self, options: Sequence[T]) -> T:
        digest = hashlib.sha256(f"{self._key}#{next(self._counter)}".encode()).digest()
        return options[int.from_bytes(digest[:8], "big") % len(options)]

    def between(self, low: int, high: int) -> int:
        return self.choice(range(low, high + 1))

    def point(self, low: int, high: int) -> Vector:
        return self.between(low, high), self.between(low, high)

    def sign(self) -> int:
        return self.choice((-1, 1))

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in items]

    def reflected(self, v: Vector) -> Vector:
        """The vector, reflected in the axes and the diagonal at random."""
        return tuple(self.sign() * part for part in self.shuffled(v))


class Rejected(Exception):
    """These numbers do not make a fair question, so its function is called again for new ones."""


def require(condition: object) -> None:
    if not condition:
        raise Rejected


@dataclass(frozen=True)
class Band:
    """The band in which n·x runs from `low` to `low + gap`, on a 7 by 7 lattice about `centre`."""

    n: Vector
    gap: int
    low: Number
    centre: Vector

    @property
    def w(self) -> Vector:
        return times(Fraction(2, self.gap), self.n)

    @property
    def b(self) -> Fraction:
        return -1 - Fraction(2 * self.low, self.gap)

    def scatter(self, rng: Random, wanted: Sequence[tuple[int, Range]]) -> list[Point]:
        """A point for each (label, range of y f), no two in one place."""
        points: list[Point] = []
        along = (-self.n[1], self.n[0])
        for y, limits in wanted:
            # A slack is drawn along n, so a violator shares that line with no other point.
            places = _places(self, y, limits)
            for other, (_, other_limits) in zip(points, wanted, strict=False):
                if limits[0] < 1 or other_limits[0] < 1:
                    places = [x for x in places if dot(along, x) != dot(along, other.x)]
                places = [x for x in places if x != other.x]
            require(places)
            points.append(Point("", rng.choice(places), y))
        return points

    def case(self, rng: Random, points: Sequence[Point], C: Number = 0) -> Case:
        """Name the points in an order that says nothing of their roles."""
        ordered = sorted(rng.shuffled(points), key=lambda point: point.y)
        return Case(named(ordered), self.w, self.b, C)


def named(points: Sequence[Point]) -> tuple[Point, ...]:
    return tuple(replace(point, name=name) for point, name in zip(points, _NAMES, strict=False))


@cache
def _places(band: Band, y: int, limits: Range) -> list[Vector]:
    lattice = product(*(range(int(c) - 3, int(c) + 4) for c in band.centre))
    low, high = limits
    scores = {x: 2 * (dot(band.n, x) - band.low) / band.gap - 1 for x in lattice}
    return [x for x, score in scores.items() if low <= y * score <= high]


def band(rng: Random, shapes: Sequence[tuple[Vector, int]] = EASY_BANDS) -> Band:
    n, gap = rng.choice(shapes)
    n = rng.reflected(n)
    centre = rng.point(0, 2)
    made = Band(n, gap, dot(n, centre) - gap // 2 + rng.between(-1, 1), centre)
    require(made.b)  # with b = 0, a student who forgets b would be right
    return made


def _solve(points: Sequence[Point], target: Vector) -> list[Fraction]:
    """The α of three points for which Σ α y (x₁, x₂, 1) is `target`, by Cramer's rule."""

    def det(u: Vector, v: Vector, t: Vector) -> Number:
        return sum(u[i] * (v[i - 2] * t[i - 1] - v[i - 1] * t[i - 2]) for i in range(3))

    u, v, t = (times(point.y, (*point.x, 1)) for point in points)
    numerators = det(target, v, t), det(u, target, t), det(u, v, target)
    denominator = det(u, v, t)
    return [Fraction(numerator, denominator) for numerator in numerators]


def in_box(alpha: Sequence[Fraction], C: Number) -> bool:
    """Every α is allowed, and two or more are free, which fixes b."""
    return all(0 <= a <= C for a in alpha) and sum(0 < a < C for a in alpha) >= 2


def stationary(
    rng: Random,
    bounded: Sequence[Range],
    non_sv: Sequence[Range],
    *,
    accept: Callable[[Sequence[Fraction], Number], bool] = in_box,
    imbalance: Number = 0,
) -> Case:
    """A case with w = Σ α y x and Σ α y = imbalance · C.

    It has a point with α = C in each range of y f in `bounded`, one with α = 0 in each of
    `non_sv`, and three on the margin lines. Those are not in one line, so their α is unique.
    With `bounded` violating and `non_sv` outside, the defaults make it the only optimum.
    """
    chosen = band(rng)
    # The band is kept for many tries, or upright lines, whose α are rounder, would crowd it out.
    for _ in range(60):
        side = rng.sign()
        wanted = [(y, ON_MARGIN) for y in (-1, 1, rng.sign())]
        wanted += [(rng.sign(), limits) for limits in bounded]
        wanted += [(side * (-1) ** k, limits) for k, limits in enumerate(non_sv)]
        points = chosen.scatter(rng, wanted)
        on, at_C, at_zero = points[:3], points[3 : 3 + len(bounded)], points[3 + len(bounded) :]
        # The α on the margin lines are base + C · slope. The slope cancels the points with α = C.
        terms = [(-point.y, (*point.x, 1)) for point in at_C]
        slope = _solve(on, linear_combination([*terms, (imbalance, (0, 0, 1))]))
        base = [a * 2 / chosen.gap for a in _solve(on, (*chosen.n, 0))]
        for C in rng.shuffled(C_VALUES):
            alpha = [a + C * s for a, s in zip(base, slope, strict=True)]
            by_hand = lcm(*(a.denominator for a in [*alpha, C])) <= LARGEST_DENOMINATOR
            if by_hand and accept(alpha, C):
                on = [replace(p, alpha=a) for p, a in zip(on, alpha, strict=True)]
                at_C = [replace(p, alpha=C) for p in at_C]
                return chosen.case(rng, [*on, *at_C, *at_zero], C)
    raise Rejected
