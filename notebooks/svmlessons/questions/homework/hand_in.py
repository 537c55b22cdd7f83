"""The file that the homework page saves. It is read as data, and nothing in it is trusted."""

import json
import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, TypeVar

from svmviz_tables import listing

VERSION = 1
# Lengths are in UTF-16 units, as a browser counts them.
LONGEST_TYPED = 80
LONGEST_REASON = 2000
_LONGEST_TYPED_ID = 400
_MOST_PARTS = 1000
_MOST_BOXES = 100

Kind = Literal["missing", "doubled", "damaged", "foreign", "oversized"]

_DECIMAL = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_PLAIN_NUMBER = re.compile(rf" *({_DECIMAL}) *(?:/ *({_DECIMAL}) *)?")
# How other files begin.
_OTHER_FILES = {
    rb"%PDF": "a PDF",
    rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp": "a photo or a video",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|!--)": "a web page, such as homework.html itself",
    rb"From: <Saved by|bplist00": "a web page that a browser has saved",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf": "a document from Word or a similar program",
    rb"Rar!|7z\xbc\xaf|\x1f\x8b": "an archive other than a zip",
}

_T = TypeVar("_T")


@dataclass(frozen=True)
class Entry:
    """One part's answer: the text of each box, and the number that the page read it as."""

    typed: tuple[str, ...]
    numbers: tuple[float | None, ...]
    reason: str


@dataclass(frozen=True)
class HandIn:
    id: str  # as the student typed it
    saved: datetime  # in UTC, by the student's own clock
    entries: dict[str, Entry]
    file: str


class Unusable(ValueError):
    """Why a file cannot be marked. `id` is the ID in it, if that much could be read."""

    def __init__(self, kind: Kind, cause: str, id: str = "") -> None:
        super().__init__(cause)
        self.kind, self.cause, self.id = kind, cause, id


class _Damage(Exception):
    """What is wrong with a hand-in, as the end of a sentence."""


def begins_as_hand_in(data: bytes) -> bool:
    start = data[:400].replace(b"\0", b"")  # as UTF-16 spells ASCII
    return bool(re.search(rb"svmviz\W{1,20}homework", start)) and not other_file(data)


def other_file(data: bytes) -> Unusable | None:
    """If the first bytes show some other type of file, which."""
    for start, what in _OTHER_FILES.items():
        if re.match(start, data, re.S):
            return Unusable("foreign", f"This is {what}. It is not the file that the page saves.")
    return None


def read_hand_in(data: bytes, file: str, code: str) -> HandIn:
    """A hand-in for the homework that `code` names. Anything else raises Unusable."""
    content = _content(data, file)
    id = ""
    try:
        version = _of_type(float, content.get("version"), "the version")
        if version > VERSION:
            cause = "A later version of svmviz made this file. Upgrade svmviz to mark it."
            raise Unusable("damaged", cause)
        if version != VERSION:
            raise _Damage("its version is unknown")
        id = _text(content.get("id"), _LONGEST_TYPED_ID, "the ID")
        if _of_type(str, content.get("homework"), "the homework's code") != code:
            cause = "This file is for another homework: its page had another seed, kinds or title."
            raise Unusable("foreign", cause, id)
        answers = _of_type(dict, content.get("answers"), "the list of answers")
        if len(answers) > _MOST_PARTS:
            raise _Damage(f"it has over {_MOST_PARTS:,} parts")
        entries = {label: _entry(entry, label) for label, entry in answers.items()}
        return HandIn(id, _time(content.get("saved")), entries, file)
    except _Damage as damage:
        raise Unusable(
            "damaged", f"The file was changed after it was saved: {damage}.", id
        ) from None


def _content(data: bytes, file: str) -> dict[str, object]:
    if other := other_file(data):
        raise other
    if not data:
        raise Unusable("damaged", "The file is empty.")
    try:
        # As a float, an integer of any length is quick to read, and at worst infinite.
        content = json.loads(data, parse_int=float, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        content = None
    if isinstance(content, dict) and content.get("svmviz") == "homework":
        return content
    if begins_as_hand_in(data) or re.search(r"svm-homework-[^/]*\.txt$", file):
        cause = "The file cannot be read. It was cut short, or changed after it was saved."
        raise Unusable("damaged", cause)
    raise Unusable("foreign", "This is not the file that the homework page saves.")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    content = dict(pairs)
    if len(content) < len(pairs):
        raise ValueError("A key is repeated.")
    return content


def _of_type(wanted: type[_T], value: object, what: str) -> _T:
    if not isinstance(value, wanted):
        raise _Damage(f"{what} is missing, or has the wrong form")
    return value


def _text(value: object, longest: int, what: str) -> str:
    units = _of_type(str, value, what).encode("utf-16-le", "surrogatepass")
    if len(units) > 2 * longest:
        raise _Damage(f"{what} is over {longest:,} characters long")
    # A browser can leave half of an emoji at the end of a full box. That costs no marks.
    return units.decode("utf-16-le", "replace")


def _time(value: object) -> datetime:
    try:
        time = datetime.fromisoformat(_of_type(str, value, "the time of saving"))
        if time.tzinfo:
            return time.astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise _Damage("the time of saving cannot be read")


def _entry(value: object, label: str) -> Entry:
    part = f"part {listing([label])}"
    entry = _of_type(dict, value, part)
    texts = _of_type(list, entry.get("typed"), f"the text of {part}")
    numbers = _of_type(list, entry.get("numbers"), f"the list of numbers of {part}")
    if not len(texts) == len(numbers) <= _MOST_BOXES:
        raise _Damage(f"{part} has too many boxes, or not one number for each")
    typed = tuple(_text(text, LONGEST_TYPED, f"a box of {part}") for text in texts)
    for text, number in zip(typed, numbers, strict=True):
        if number is not None and not (isinstance(number, float) and math.isfinite(number)):
            raise _Damage(f"{part} holds something else in place of a number")
        if not _agree(text, number):
            kept = "no number" if number is None else f"the number {number!r}"
            raise _Damage(f"{part} has the text {text!r} with {kept}, so it was edited by hand")
    reason = _text(entry.get("reason"), LONGEST_REASON, f"the reason of {part}")
    return Entry(typed, tuple(numbers), reason)


def _agree(text: str, number: float | None) -> bool:
    """Only a blank, a decimal or a fraction is compared. No other text is worked out."""
    plain = _PLAIN_NUMBER.fullmatch(text)
    if not plain:
        return number is None or bool(text.strip())
    above, below = float(plain[1]), float(plain[2] or 1)
    if below == 0:
        return number is None
    return number is not None and math.isclose(number, above / below, rel_tol=1e-12)
