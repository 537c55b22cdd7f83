"""Saying how far a long job on a class has got."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
_EVERY = 50


def counted(done: str, students: Sequence[T]) -> Iterator[T]:
    for count, student in enumerate(students, 1):
        yield student
        if count % _EVERY == 0:
            print(f"{done} {count} of {len(students)} students.", flush=True)
