"""Why a file is not read: an error that names the way out, and the limits on size."""

from collections.abc import Iterable

Code = float | tuple[str, float]  # A number in every column, or a column's name and a number.

MAX_BYTES = 20_000_000
MAX_UNPACKED = 50_000_000
MAX_CELLS = 1_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 10_000


class Refusal(ValueError):
    """A cause, and the option that settles it. A form can replace the advice with its own."""

    def __init__(self, cause: str, option: str = "", advice: str = "") -> None:
        super().__init__(f"{cause} {advice}".strip())
        self.cause = cause
        self.option = option
        self.codes: list[Code] = []  # For the option codes=, the keys that it lacks.


def listing(items: Iterable[object], most: int = 8) -> str:
    """Items for a message, which stays short however many or long they are."""
    shown = [repr(item[:60] if isinstance(item, str) else item) for item in items]
    text = ", ".join(shown[:most])
    return f"{text} and {len(shown) - most} more" if len(shown) > most else text


def check_limit(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Refusal(
            f"The file is too large: the limit is {limit:,} {what}. "
            "Save fewer rows or columns in a new file."
        )


def check_shape(rows: int, columns: int) -> None:
    check_limit(rows, MAX_ROWS, "rows")
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(rows * columns, MAX_CELLS, "cells")
