"""The marks that one student's hand-in earns."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from svmlessons.kit import symbols
from svmlessons.kit.rounding import allowance, equal, nearly
from svmlessons.questions.boxes import CATEGORIES, boxes, in_boxes, point_names
from svmlessons.questions.homework.assignment import labelled_parts
from svmlessons.questions.homework.hand_in import Entry, HandIn
from svmlessons.questions.homework.roster import Student, plain_id
from svmlessons.questions.question import Part, Question

Verdict = Literal["right", "close", "wrong", "empty", "unread"]
_PLAIN = re.compile(r" *[+-]?[0-9.,]+(/[0-9]+)? *")


class Given(NamedTuple):
    """What the lecturer gave for a part, beside the marks that its numbers earn."""

    marks: float
    comment: str


@dataclass(frozen=True)
class MarkedPart:
    student: Student
    label: str
    part: Part
    names: list[str]  # of the question's points
    entry: Entry
    verdict: Verdict
    mistakes: list[str]  # what to say of each named mistake that gives this answer
    code: str  # names this student's entry, so that a mark by hand never goes to a changed one
    given: Given | None

    @property
    def out_of(self) -> int:
        return len(self.part.scheme)

    @property
    def for_numbers(self) -> int:
        return self.out_of - len(self.part.written)

    @property
    def has_reason(self) -> bool:
        return bool(self.entry.reason.strip())

    @property
    def by_hand(self) -> int:
        """The marks that only a person can give: for a reason, and for what is no number."""
        if self.verdict == "unread":
            return self.out_of
        return len(self.part.written) if self.has_reason or self.verdict != "empty" else 0

    @property
    def waiting(self) -> int:
        """Where no reason was typed, there is nothing to read."""
        has_something_to_read = self.has_reason or self.verdict == "unread"
        return self.by_hand if has_something_to_read and not self.given else 0

    @property
    def earned(self) -> float:
        for_numbers = self.for_numbers if self.verdict == "right" else 0
        return for_numbers + (self.given.marks if self.given else 0)

    @property
    def answer(self) -> str:
        """The student's answer, as plain text."""
        return "" if self.verdict == "empty" else self._text(self.entry.typed, self.entry.numbers)

    @property
    def right(self) -> list[float]:
        return in_boxes(self.part.answer, self.part, self.names)

    @property
    def right_answer(self) -> str:
        """As plain text, in decimals."""
        return self._text([f"{number:.5g}" for number in self.right], self.right)

    @property
    def has_fractions(self) -> bool:
        return any(number % 1 for number in self.right)

    def _text(self, typed: Sequence[str], numbers: Sequence[float | None]) -> str:
        sort, labels = boxes(self.part, self.names)
        if sort == "ticks" and len(numbers) == len(labels):
            return ", ".join(p for p, tick in zip(labels, numbers, strict=True) if tick) or "none"
        if sort == "categories":
            named: dict[float | None, str] = dict(enumerate(CATEGORIES))
            return ", ".join(named.get(number, "?") for number in numbers)
        return "; ".join(map(_as_read, typed, numbers))


def _as_read(typed: str, number: float | None) -> str:
    if number is None:
        return typed.strip() or "(empty)"
    return typed.strip() if _PLAIN.fullmatch(typed) else f"{typed.strip()} (read as {number:.6g})"


@dataclass(frozen=True)
class MarkedWork:
    """`parts` has a list for each question."""

    student: Student
    hand_in: HandIn
    questions: list[Question]
    parts: list[list[MarkedPart]]

    @property
    def all_parts(self) -> list[MarkedPart]:
        return [part for parts in self.parts for part in parts]

    @property
    def total(self) -> float:
        return sum(part.earned for part in self.all_parts)

    @property
    def waiting(self) -> int:
        return sum(part.waiting for part in self.all_parts)


def by_part(works: Iterable[MarkedWork]) -> list[tuple[MarkedPart, ...]]:
    """For each part of the homework, what every student made of it."""
    return list(zip(*(work.all_parts for work in works), strict=True))


def marked(
    student: Student, hand_in: HandIn, questions: list[Question], given: Mapping[str, Given]
) -> MarkedWork:
    """`given` has the marks by hand, each under the code of its entry."""
    parts: list[list[MarkedPart]] = []
    for number, question in enumerate(questions, 1):
        names = point_names(question)
        parts.append([])
        for label, part in labelled_parts(number, question):
            entry = hand_in.entries[label]
            verdict, mistakes = judged(entry, part, names)
            facts = [plain_id(student.id), label, part.ask, entry.typed, entry.reason]
            # A letter comes first, or a spreadsheet might take the code for a number.
            code = "c" + hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]
            own = given.get(code)
            parts[-1].append(
                MarkedPart(student, label, part, names, entry, verdict, mistakes, code, own)
            )
    return MarkedWork(student, hand_in, questions, parts)


def judged(entry: Entry, part: Part, names: list[str]) -> tuple[Verdict, list[str]]:
    """With the named mistakes that give a wrong answer."""
    filled = [bool(text.strip()) for text in entry.typed]
    numbers = [number for number in entry.numbers if number is not None]
    right = in_boxes(part.answer, part, names)
    if not any(filled):
        return "empty", []
    if len(numbers) < sum(filled):
        return "unread", []
    if len(numbers) != len(right) or len(filled) != len(right):
        return "wrong", []
    exact = ["/" in text and not {*".,"} & {*text} for text in entry.typed]  # nobody rounds to 1/2

    def gives(values: list[float]) -> bool:
        return all(
            equal(number, value) if is_exact else abs(number - value) <= allowance(value)
            for number, value, is_exact in zip(numbers, values, exact, strict=True)
        )

    if gives(right):
        return "right", []
    named = [symbols(say) for slip, say in part.mistakes if gives(in_boxes(slip, part, names))]
    is_close = not named and not all(exact) and nearly(numbers, right)
    return "close" if is_close else "wrong", list(dict.fromkeys(named))
