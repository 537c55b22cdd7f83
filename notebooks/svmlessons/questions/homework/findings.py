"""What a class's marks say as a whole: common mistakes, and answers that travelled."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from svmlessons.questions.boxes import boxes
from svmlessons.questions.homework.marks import MarkedPart, MarkedWork
from svmlessons.questions.homework.roster import Student

_POINT = re.compile(r"\b[P-V]\b")
_ENOUGH_MATCHES = 3


class Mistake(NamedTuple):
    place: int  # of its part, among all the parts
    say: str
    students: list[Student]


class Match(NamedTuple):
    """`student` gave the right answers of `other` to these parts."""

    student: Student
    other: Student
    labels: list[str]


def mistakes(works: Sequence[MarkedWork]) -> list[Mistake]:
    """The commonest first. One mistake is made at different points in different variants."""
    found: dict[tuple[int, str], Mistake] = {}
    for work in works:
        for place, part in enumerate(work.all_parts):
            for pattern, say in {_POINT.sub("", say): say for say in part.mistakes}.items():
                found.setdefault((place, pattern), Mistake(place, say, [])).students.append(
                    work.student
                )
    return sorted(found.values(), key=lambda mistake: (-len(mistake.students), mistake.place))


def matches(works: Sequence[MarkedWork]) -> list[Match]:
    """Wrong answers that are right for one other student, where chance would hardly do it.

    So only answers of several numbers count, which no named mistake gives.
    """
    owners: dict[tuple[object, ...], list[Student]] = defaultdict(list)
    for work in works:
        for part in filter(_has_several_numbers, work.all_parts):
            owners[_rounded(part.label, part.right)].append(work.student)
    found: dict[tuple[Student, Student], list[str]] = defaultdict(list)
    for work in works:
        for part in work.all_parts:
            others = owners.get(_rounded(part.label, part.entry.numbers), [])
            if part.verdict == "wrong" and not part.mistakes and len(others) == 1:
                found[work.student, others[0]].append(part.label)
    return [
        Match(*pair, labels) for pair, labels in found.items() if len(labels) >= _ENOUGH_MATCHES
    ]


def _has_several_numbers(part: MarkedPart) -> bool:
    sort, labels = boxes(part.part, part.names)
    return sort in ("points", "numbers") and len(labels) > 1


def _rounded(label: str, numbers: Sequence[float | None]) -> tuple[object, ...]:
    return (label, *(None if number is None else round(number, 2) for number in numbers))
