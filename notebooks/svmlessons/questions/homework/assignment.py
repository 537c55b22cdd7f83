"""What was set, and for whom. Its file is all that marking needs, on any later day."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from svmlessons.questions.homework.roster import Student, plain_id
from svmlessons.questions.kinds import make_question
from svmlessons.questions.question import Part, Question

KEY_FILE = "key.json"
_VERSION = 1


@dataclass(frozen=True)
class Assignment:
    seed: str
    kinds: tuple[str, ...]
    notation: str
    heading: str
    students: tuple[Student, ...]

    @cached_property
    def code(self) -> str:
        """Names the homework in hand-ins. It stays the same when a student is added."""
        settings = json.dumps([self.seed, self.kinds, self.heading])
        return hashlib.sha256(settings.encode()).hexdigest()[:16]

    def questions(self, student: Student) -> list[Question]:
        """They depend on the ID, and not on its place in the list.

        Students get these solutions back, so the seed's sheets and other homeworks must differ.
        """
        own = plain_id(student.id)
        return [
            make_question(kind, self.seed, "homework", self.code, own, self.kinds[:k].count(kind))
            for k, kind in enumerate(self.kinds)
        ]

    def as_key(self) -> bytes:
        key = {"version": _VERSION, **asdict(self)}
        return json.dumps(key, indent=1).encode()

    @classmethod
    def read(cls, path: Path) -> "Assignment":
        try:
            key = json.loads(path.read_bytes())
            if key["version"] != _VERSION:
                raise ValueError("it is from a later release of svmviz")
            students = tuple(Student(**student) for student in key["students"])
            return cls(key["seed"], tuple(key["kinds"]), key["notation"], key["heading"], students)
        except OSError as error:
            raise ValueError(
                f"Cannot read {path}: {error.strerror}. As homework=, give the folder that "
                "write_homework wrote."
            ) from None
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(
                f"Cannot use {path} ({error}). To make it again, call write_homework with the "
                "same seed, kinds, course, title and students."
            ) from None


def labelled_parts(number: int, question: Question) -> list[tuple[str, Part]]:
    """Each part with its name in a hand-in, such as "3(ii)"."""
    return [(f"{number}({numeral})", part) for numeral, part in question.numbered_parts]
