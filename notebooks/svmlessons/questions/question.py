"""What a question is made of, whatever it is later written as.

Text is plain ASCII with LaTeX between dollar signs, in terms of w, b and xi. The messages for
mistakes are plain Unicode, because feedback shows no mathematics.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from svmlessons.questions.exact import Number, Root, Vector, dot, linear_combination, tex

NUMERALS = ("i", "ii", "iii", "iv")  # a part (b) would be taken for the offset
CONVENTIONS = (
    r"The score is $f(x) = w \cdot x + b$, the boundary is $f(x) = 0$, and the margin lines are "
    r"$f(x) = \pm 1$."
)

# Text is a category, and a frozenset holds the names of points.
Answer = Number | Root | tuple[Number | Root | str, ...] | frozenset[str]
# The heading of a table's row, and an entry for each point.
Row = tuple[str, Iterable[Answer | str]]


@dataclass(frozen=True)
class Table:
    """Rows of text. The first is the heading."""

    rows: Sequence[Sequence[str]]


Block = str | Table


@dataclass(frozen=True)
class Point:
    name: str
    x: Vector
    y: int
    alpha: Number = 0


@dataclass(frozen=True)
class Case:
    """Points and a line, with C where the question has one."""

    points: tuple[Point, ...]
    w: Vector
    b: Number
    C: Number = 0

    @property
    def squared_norm(self) -> Fraction:
        return Fraction(dot(self.w, self.w))

    def score(self, point: Point) -> Number:
        return dot(self.w, point.x) + self.b

    def yf(self, point: Point) -> Number:
        return point.y * self.score(point)

    def slack(self, point: Point) -> Number:
        return max(0, 1 - self.yf(point))

    def is_wrong(self, point: Point) -> bool:
        return (self.score(point) >= 0) != (point.y > 0)

    def category(self, point: Point) -> str:
        if point.alpha == 0:
            return "non-SV"
        return "bounded" if point.alpha == self.C else "free"

    def line_text(self) -> str:
        return f"$w = {tex(self.w)}$ and $b = {tex(self.b)}$"

    def table(self, *rows: Row) -> Table:
        """A table with a column for each point."""
        heading = ["point $i$", *(f"${point.name}$" for point in self.points)]
        return Table([heading, *([name, *map(as_text, values)] for name, values in rows)])

    def data_table(self, *rows: Row) -> Table:
        """The points and their labels, and any more rows."""
        labels = [f"${point.y:+d}$" for point in self.points]
        return self.table(("$x_i$", [point.x for point in self.points]), ("$y_i$", labels), *rows)

    def score_table(self, *rows: Row) -> Table:
        """The scores and functional margins, and any more rows."""
        f, yf = map(self.score, self.points), map(self.yf, self.points)
        return self.table(("$f(x_i)$", f), ("$y_i f(x_i)$", yf), *rows)


class Written(str):
    """An entry of a mark scheme that asks for a reason or a check. Only a person can judge it."""


@dataclass(frozen=True)
class Part:
    """One thing to find. `key` names it in a practice answer.

    Each entry of `scheme` earns one mark. Each mistake is (the answer that it gives, what to say).
    """

    key: str
    ask: str
    answer: Answer
    working: Sequence[Block]
    scheme: Sequence[str]
    hint: str
    mistakes: Sequence[tuple[object, str]] = ()
    per_point: bool = False

    @property
    def written(self) -> list[str]:
        return [entry for entry in self.scheme if isinstance(entry, Written)]


@dataclass(frozen=True)
class Question:
    """A setting and its parts. With `shows_points`, the bare points are drawn under the question.

    The solution's figure has `layers` as in `svmviz.plot` and a ring round the `ringed` points,
    or else the perpendicular down to `foot`. Without `layers` there is no figure.
    """

    title: str
    case: Case
    setup: Sequence[Block]
    first_hint: str
    parts: Sequence[Part]
    layers: Sequence[str] = ()
    ringed: tuple[str, Sequence[Point]] = ("", ())
    foot: Vector | None = None
    shows_points: bool = False

    def has_figure(self, *, solved: bool) -> bool:
        return bool(self.layers) if solved else self.shows_points

    @property
    def numbered_parts(self) -> list[tuple[str, Part]]:
        return list(zip(NUMERALS, self.parts, strict=False))

    @property
    def marks(self) -> int:
        return sum(len(part.scheme) for part in self.parts)


def without_repeats(questions: Iterable[Question]) -> Iterator[Question]:
    """The first of those that a student would read as the same."""
    seen = set()
    for question in questions:
        wording = repr((question.setup, [part.ask for part in question.parts]))
        if wording not in seen:
            seen.add(wording)
            yield question


def names(points: Iterable[Point]) -> frozenset[str]:
    return frozenset(point.name for point in points)


def weighted_sum(points: Iterable[Point]) -> Vector:
    """Σ α y x."""
    return linear_combination((point.alpha * point.y, point.x) for point in points)


def as_text(value: Answer | str) -> str:
    """An answer, or an entry of a table, as text."""
    if isinstance(value, str):
        return value
    if isinstance(value, frozenset):
        *most, last = [f"${name}$" for name in sorted(value)] or ["none"]
        return f"{', '.join(most)} and {last}" if most else last
    return f"${tex(value)}$"


def margins_part(case: Case) -> Part:
    """The first step of several kinds of question."""
    return Part(
        "functional margins",
        "Find the functional margin $y_i f(x_i)$ of each point.",
        tuple(map(case.yf, case.points)),
        [case.score_table()],
        ["every functional margin"],
        r"Work out $w \cdot x_i + b$ for each point, then multiply by its label.",
        [
            (tuple(map(case.score, case.points)), "These are the scores. Multiply each by y."),
            (tuple(p.y * dot(case.w, p.x) for p in case.points), "The score includes b."),
            (
                tuple(abs(case.yf(p)) for p in case.points),
                "Keep the sign: y f(x) is negative on the wrong side of the boundary.",
            ),
        ],
        per_point=True,
    )
