"""Exact numbers, and how they are written in LaTeX."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, sqrt

Number = int | Fraction
Vector = tuple[Number, ...]


@dataclass(frozen=True)
class Root:
    """The square root of a fraction."""

    square: Number

    def __float__(self) -> float:
        return sqrt(self.square)


def dot(u: Vector, v: Vector) -> Number:
    return u[0] * v[0] + u[1] * v[1]


def times(k: Number, v: Vector) -> Vector:
    return tuple(k * part for part in v)


def minus(u: Vector, v: Vector) -> Vector:
    return (u[0] - v[0], u[1] - v[1])


def linear_combination(terms: Iterable[tuple[Number, Vector]]) -> Vector:
    """The sum of k v over the pairs (k, v)."""
    return tuple(map(sum, zip(*(times(k, v) for k, v in terms), strict=True)))


def tex(value: Number | Root | str | tuple[Number | Root | str, ...]) -> str:
    """A number in lowest terms, a root with no square left under it, or a tuple. Text stays."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return "(" + ", ".join(map(tex, value)) + ")"
    if isinstance(value, Root):
        under = value.square.numerator * value.square.denominator
        out = max(k for k in range(1, isqrt(under) + 1) if under % (k * k) == 0)
        front = Fraction(out, value.square.denominator)
        if under == out**2:
            return tex(front)
        top = rf"{coefficient(front.numerator)}\sqrt{{{under // out**2}}}"
        return top if front.denominator == 1 else rf"\frac{{{top}}}{{{front.denominator}}}"
    if value.denominator == 1:
        return str(value)
    sign = "-" if value < 0 else ""
    return rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def coefficient(value: int) -> str:
    """A number that stands before a symbol, where 1 is left out."""
    return "" if value == 1 else str(value)


def factor(value: Number) -> str:
    """A number that follows another sign: in brackets if it is negative."""
    return f"({tex(value)})" if value < 0 else tex(value)


def tex_sum(terms: Iterable[Number], after: Sequence[str] = ()) -> str:
    """A sum written out, such as 3 - 1 + 2. Each term may be followed by what it multiplies."""
    written = [tex(term) + (after[i] if after else "") for i, term in enumerate(terms)]
    return " + ".join(written).replace("+ -", "- ")
