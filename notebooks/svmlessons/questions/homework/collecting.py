"""Which file counts for each student, and what is wrong with each of the others."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike

from svmlessons.questions.homework.hand_in import (
    HandIn,
    Kind,
    Unusable,
    begins_as_hand_in,
    read_hand_in,
)
from svmlessons.questions.homework.roster import Student
from svmlessons.questions.homework.site_names import Account, accounts_in, receipt_of
from svmlessons.questions.homework.uploaders import ClassIndex, Uploader, Uploaders, only
from svmlessons.questions.homework.uploads import Names, Upload, uploads_in
from svmviz_tables import listing

Sizes = Callable[[Student], dict[str, int]]


@dataclass(frozen=True)
class Trouble:
    kind: Kind
    cause: str  # for the lecturer
    file: str  # none for a missing hand-in
    student: Student | None

    @property
    def label(self) -> str:
        """Beside a name, "foreign" alone would seem to be said of the student."""
        return self.kind if self.kind == "missing" else f"{self.kind} file"


@dataclass(frozen=True)
class Collected:
    counted: dict[Student, HandIn]
    troubles: list[Trouble]


@dataclass(frozen=True)
class _Found:
    path: Names
    file: str
    content: HandIn | Unusable


@dataclass(frozen=True)
class _Claim:
    """A sound hand-in that may count for the student whose ID it has."""

    hand_in: HandIn
    uploader: Uploader


def collect(
    source: str | PathLike[str], students: Sequence[Student], code: str, sizes: Sizes
) -> Collected:
    """The hand-ins of a folder or a zip, for the homework that `code` names.

    `sizes` gives the parts of a student's variant. A part with another number of boxes is kept.
    Both results are in the order of the class list, and troubles of no student come last.
    """
    found, receipts = _read(uploads_in(source), code)
    index, sizes = ClassIndex(students), cache(sizes)
    sound = [(each.path, each.content.id) for each in found if isinstance(each.content, HandIn)]
    uploaders = Uploaders(index, sound, receipts)
    claims: dict[Student, list[_Claim]] = defaultdict(list)
    troubles = []
    for each in found:
        uploader = uploaders.of(each.path)
        try:
            student, hand_in = _accepted(each.content, uploader, index, sizes)
            claims[student].append(_Claim(hand_in, uploader))
        except Unusable as fault:
            owner = _owner(each, uploader, index)
            troubles.append(Trouble(fault.kind, fault.cause, each.file, owner))
    counted = {}
    for student in filter(claims.__contains__, students):
        chosen, others = _settled(student, claims[student])
        troubles += others
        if chosen:
            counted[student] = chosen
    troubles += _missing(students, counted, troubles, {index.with_id(id) for _, id in sound})
    places = {student: place for place, student in enumerate([*students, None])}
    return Collected(counted, sorted(troubles, key=lambda trouble: places[trouble.student]))


def _read(uploads: Iterable[Upload], code: str) -> tuple[list[_Found], dict[Account, bytes]]:
    """Each file's content, and the receipts that Blackboard writes beside the files."""
    found = []
    receipts: dict[Account, Upload] = {}
    for upload in uploads:
        content: bytes | HandIn | Unusable = upload.content
        if isinstance(content, bytes):
            account = receipt_of(upload.path[-1])
            if account and not begins_as_hand_in(content):
                receipts.setdefault(account, Upload(upload.path, content[:1000]))
                continue
            try:
                content = read_hand_in(content, upload.file, code)
            except Unusable as fault:
                content = Unusable(fault.kind, fault.cause, fault.id)  # lets go of the bytes
        found.append(_Found(upload.path, upload.file, content))
    with_a_file = {account for each in found for account in accounts_in(each.path)}
    no_file = Unusable("foreign", "Blackboard has a receipt for this attempt, but no file.")
    found += [_Found(r.path, r.file, no_file) for a, r in receipts.items() if a not in with_a_file]
    return found, {a: r.content for a, r in receipts.items() if isinstance(r.content, bytes)}


def _accepted(
    content: HandIn | Unusable, uploader: Uploader, index: ClassIndex, sizes: Sizes
) -> tuple[Student, HandIn]:
    if isinstance(content, Unusable):
        raise content
    student = index.with_id(content.id)
    if not student:
        raise Unusable("foreign", f"The ID {listing([content.id])} is not on the class list.")
    if uploader.is_certain and student not in uploader.students:
        who = " or ".join(sorted(map(str, uploader.students)))
        cause = f"{who} uploaded this file, but it has the ID of {student}. It counts for nobody."
        raise Unusable("foreign", cause)
    parts = sizes(student)
    if absent := [label for label in parts if label not in content.entries]:
        raise Unusable("damaged", f"The file lacks parts of this homework: {listing(absent)}.")
    if unknown := [label for label in content.entries if label not in parts]:
        raise Unusable("damaged", f"The file has parts that were not set: {listing(unknown)}.")
    return student, content


def _owner(found: _Found, uploader: Uploader, index: ClassIndex) -> Student | None:
    """Whose an unusable file is. The site's word comes first, then the file's, then its name's."""
    if uploader.is_certain and len(uploader.students) == 1:
        return only(uploader.students)
    inside = index.with_id(found.content.id)
    shown = {inside} if inside else index.mentioned_in(found.path)
    return only(shown & uploader.students if uploader.is_certain else shown or uploader.students)


def _settled(student: Student, claims: list[_Claim]) -> tuple[HandIn | None, list[Trouble]]:
    """Of the files with one student's ID, the one that counts, and why the others do not."""
    troubles = []

    def set_aside(claim: _Claim, cause: str) -> None:
        troubles.append(Trouble("doubled", cause, claim.hand_in.file, student))

    def is_own(claim: _Claim) -> bool:
        return claim.uploader.is_certain and claim.uploader.students == {student}

    if any(map(is_own, claims)):
        for claim in claims:
            if claim.uploader.account and not is_own(claim):
                set_aside(claim, "This file has the student's ID, but someone else uploaded it.")
        claims = [claim for claim in claims if is_own(claim) or not claim.uploader.account]
    accounts = {claim.uploader.account for claim in claims if not is_own(claim)} - {None}
    last = max(claims, key=lambda claim: claim.hand_in.saved)
    differing = [claim for claim in claims if claim.hand_in.entries != last.hand_in.entries]
    doubt = ""
    if differing and len(accounts) > 1:
        doubt = "Several people uploaded different files with this ID. Who is who is not clear."
    elif any(claim.hand_in.saved == last.hand_in.saved for claim in differing):
        doubt = "Files with this ID have different answers, but the same time of saving."
    for claim in claims:
        if doubt:
            set_aside(claim, f"{doubt} None counts. Take out the wrong ones, and mark again.")
        elif claim is not last:
            set_aside(claim, _passed_over(claim.hand_in, last.hand_in, len(accounts) > 1))
    return None if doubt else last.hand_in, troubles


def _passed_over(other: HandIn, last: HandIn, by_several: bool) -> str:
    if other.entries == last.entries:
        copied = " Different people uploaded them, so one may be a copy." if by_several else ""
        return f"This file has the same answers as {last.file}, which counts.{copied}"
    cause = (
        f"This file was saved at {_when(other)}. The one that counts is {last.file}, "
        f"which was saved later, at {_when(last)}."
    )
    if (lost := _filled(other) - _filled(last)) > 0:
        return (
            f"CHECK THIS: the later file has FEWER answers ({lost} more of its boxes empty). "
            f"{cause} To count this one, take the later one out, and mark again."
        )
    return cause


def _when(hand_in: HandIn) -> str:
    return f"{hand_in.saved:%Y-%m-%d %H:%M:%S} UTC"


def _filled(hand_in: HandIn) -> int:
    texts = [text for entry in hand_in.entries.values() for text in (*entry.typed, entry.reason)]
    return sum(bool(text.strip()) for text in texts)


def _missing(
    students: Sequence[Student],
    counted: dict[Student, HandIn],
    troubles: list[Trouble],
    in_a_file: set[Student | None],
) -> list[Trouble]:
    seen = {*counted, *(trouble.student for trouble in troubles)}
    none = "No file of this student was found."
    if None in seen:
        none += " It may be among the files that are listed with no student."
    by_another = "This student uploaded nothing. A file with their ID is listed under its uploader."
    return [
        Trouble("missing", by_another if student in in_a_file else none, "", student)
        for student in students
        if student not in seen
    ]
