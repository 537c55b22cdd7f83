"""A source's bytes and text, the size limits, and the grid that every format is read into."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import chardet

Source = str | os.PathLike | bytes | bytearray | memoryview | BinaryIO
Cell = str | float  # A float is a number that the format stores as one: it needs no parsing.
Code = float | tuple[str, float]  # A number in every column, or a column's name and a number.
Row = tuple[int, list[Cell]]  # The line in the file, from 1, and its cells.

MAX_BYTES = 20_000_000
MAX_UNPACKED = 50_000_000
MAX_CELLS = 1_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 10_000

# The stretches of text that are not plain ASCII, between digits, separators and ends of lines.
_NOT_ASCII = re.compile(rb"(?<![^\d,;\t\r\n])[^\d,;\t\r\n\x80-\xff]*+[\x80-\xff][^\d,;\t\r\n]*")

NOT_A_TABLE = "This is not delimited text, xlsx, ARFF or LIBSVM. Open it, and save it as CSV."
_UNKNOWN_ENCODING = f"{NOT_A_TABLE} If it is text, its encoding was not recognised."
NUMPY = "This is a NumPy file. Save it as CSV with numpy.savetxt, or load it with numpy.load."


class Refusal(ValueError):
    """A cause, and the option that settles it. A form can replace the advice with its own."""

    def __init__(self, cause: str, option: str = "", advice: str = "") -> None:
        super().__init__(f"{cause} {advice}".strip())
        self.cause, self.option = cause, option
        self.codes: list[Code] = []  # For the option codes=, the keys that it lacks.


@dataclass
class Grid:
    """The rows of a file that hold something, and what its format says about them."""

    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    separator: str = ""
    unit: str = "line"
    prose: set[int] = field(default_factory=set)  # The lines with a space after a comma.
    format: str = ""  # "ARFF" or "LIBSVM", which give the names, and whose rows are all data.
    names: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    uncalculated: dict[int, str] = field(default_factory=dict)  # A message, by column.
    uncalculated_rows: set[int] = field(default_factory=set)
    short: dict[int, int] = field(default_factory=dict)  # The lines with too few cells: how many.


def used(cells: list[Cell]) -> int:
    """A row's length without the empty cells at its end."""
    return next((j + 1 for j in reversed(range(len(cells))) if cells[j] != ""), 0)


def listing(items: Iterable[object], most: int = 8) -> str:
    """Items for a message, which stays short however many or long they are."""
    shown = [repr(item[:60] if isinstance(item, str) else item) for item in items]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if shown[most:] else "")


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


def read_bytes(source: Source) -> bytes:
    if isinstance(source, str) and re.match(r"\s*[a-zA-Z][\w+.-]+://", source):
        raise ValueError("A URL is never fetched. Download the file, then give its path.")
    if isinstance(source, bytes | bytearray | memoryview):
        check_limit(memoryview(source).nbytes, MAX_BYTES, "bytes")
        return bytes(source)
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                return read_bytes(file)
        except (OSError, RuntimeError) as error:
            raise ValueError(
                f"Cannot open {str(source)[:200]!r}: {getattr(error, 'strerror', error)}. "
                f"Give a file's full path, or its path from {Path.cwd()}."
            ) from None
    if not hasattr(source, "read") or not isinstance(source.read(0), bytes):
        raise ValueError(
            f"Cannot read a {type(source).__name__}. Give a path, bytes (of a FileUpload: "
            "upload.value[0].content) or a file opened with mode 'rb'."
        )
    if hasattr(source, "seekable") and source.seekable():
        source.seek(0)  # A notebook's cell may run twice.
    return read_bytes(source.read(MAX_BYTES + 1))


def _guess_encoding(data: bytes) -> str:
    # Given a whole table, chardet loses its few words among the digits. But UTF-16 and UTF-32,
    # which are full of zero bytes, cannot be cut into words.
    words = data if b"\0" in data else b"\n".join(dict.fromkeys(_NOT_ASCII.findall(data)))
    found = chardet.detect(
        words, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, compat_names=False
    )
    return (found["encoding"] or "utf-8").lower()


def read_lines(data: bytes, encoding: str | None) -> tuple[list[str], list[str]]:
    """The lines of a text file, and a note if its encoding had to be guessed."""
    codec = encoding or _guess_encoding(data)
    try:
        text = data.decode(codec)
    except (UnicodeError, LookupError) as error:
        if not encoding:
            raise Refusal(_UNKNOWN_ENCODING, "encoding", "Name it with encoding=.") from None
        cause = f"Cannot read the file as {encoding} ({error})."
        raise Refusal(cause, "encoding", "Give another encoding=.") from None
    if "\0" in text:
        raise Refusal(_UNKNOWN_ENCODING, "encoding", "Name it with encoding=.")
    note = f"Not UTF-8, so read as {codec}. If letters look wrong, give encoding=."
    notes = [] if encoding or codec.startswith("utf") else [note]
    # Invisible marks: byte order, zero width, text direction, and the end of a DOS file.
    text = re.sub("[\ufeff\u200b\u200e\u200f\x1a]", "", text)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_limit(text.count("\n"), MAX_CELLS, "lines")
    return text.split("\n"), notes
