"""What a course site puts in the name of a file or folder, to say who uploaded it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_AFTER_THE_USER = r"_(\d+_|(text|link)\.html$)"  # in Canvas: the file's number, or typed text
_NO_DATE = r"(?!20\d\d_\d\d?_|\d\d?_\d\d?_20\d\d|0)"  # as in hw_2027_01_15.zip
_PATTERNS = {
    # Full Name_123456_assignsubmission_file, as a folder or before the file's own name. The
    # number belongs to the assignment, and is no student's ID.
    "Moodle": re.compile(r"(?P<who>.*?)_(?P<number>\d+)_assignsubmission_"),
    # Assignment_user_attempt_2027-01-15-09-30-00, where "attempt" is in the site's language.
    # The receipt has only .txt after that.
    "Blackboard": re.compile(r"(?P<who>.+?)_[^\d_]+_\d{4}(-\d\d){5}(_|(?P<receipt>\.txt$))"),
    # lastfirst_LATE_123_456_, with the numbers of the user and the file.
    "Canvas": re.compile(
        rf"(?!svm-homework-)(?P<who>.*?)(_LATE|_late)?_{_NO_DATE}(?P<number>\d+){_AFTER_THE_USER}"
    ),
    "anonymous Canvas": re.compile(rf"(LATE_)?anon_(?P<number>[^\W_]+){_AFTER_THE_USER}"),
}
_LONGEST_NAME = 400


@dataclass(frozen=True)
class Account:
    """One uploader, as far as the site tells them apart."""

    site: str
    who: str = ""  # a name; in Blackboard, the assignment and the user name
    number: str = ""


def accounts_in(path: Sequence[str]) -> list[Account]:
    """Every reading, from the left. A student chooses whatever follows the site's own part."""
    return [account for name in path for account, _ in _readings(name)]


def receipt_of(name: str) -> Account | None:
    """Whose receipt from Blackboard has this name, if it is one."""
    receipts = (account for account, match in _readings(name) if match.groupdict().get("receipt"))
    return next(receipts, None)


def own_name(name: str) -> str:
    """A name without the site's part."""
    return name[max((match.end() for _, match in _readings(name)), default=0) :]


def _readings(name: str) -> list[tuple[Account, re.Match[str]]]:
    readings = []
    for site, pattern in _PATTERNS.items():
        if match := pattern.match(name[:_LONGEST_NAME]):
            parts = match.groupdict()
            readings.append((Account(site, parts.get("who", ""), parts.get("number", "")), match))
    return sorted(readings, key=lambda reading: reading[1].end())
