"""A sheet's seed. Whoever knows it can make the solutions."""

import secrets
import unicodedata

from svmlessons.questions import markup

FILE = "seed.txt"
# Every seed for sheets that any release prints, by its letters and digits alone.
_PUBLISHED = ("changeme", "asecretphrase")


class RandomSeed(str):
    """A seed that nobody chose, and that therefore nobody remembers."""


def random_seed() -> RandomSeed:
    return RandomSeed(secrets.token_hex(12))


def require_secret(seed: object) -> None:
    text = unicodedata.normalize("NFKC", str(seed)).casefold()
    if not text.strip() or "".join(filter(str.isalnum, text)) in _PUBLISHED:
        raise ValueError(
            f"The seed {seed!r} is blank or is printed in the course, so any student could make "
            "the solutions. Nothing was written. Leave out seed= to get a secret one. For the "
            "solutions of sheets that you have already handed out, add solutions_only=True to "
            "write or write_class."
        )


def printed(seed: object) -> str:
    """The seed, if it can be typed again from a printed page. Otherwise, where to find it."""
    text = str(seed)
    is_exact = markup.one_line(text) == text and not markup.beyond_pdflatex(text)
    return text if is_exact else f"in {FILE}"


def files(seed: object) -> dict[str, bytes]:
    """What to keep with the solutions. A line break at the end would make it another seed."""
    is_needed = isinstance(seed, RandomSeed) or printed(seed) != str(seed)
    return {FILE: str(seed).encode()} if is_needed else {}
