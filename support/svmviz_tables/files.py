"""A file's bytes, and its lines of text."""

import io
import os
import re
from pathlib import Path
from typing import BinaryIO

from svmviz_tables.refusals import MAX_BYTES, MAX_CELLS, Refusal, check_limit

File = str | os.PathLike | bytes | bytearray | memoryview | BinaryIO

# The stretches of text that are not plain ASCII, between digits, separators and ends of lines.
_NOT_ASCII = re.compile(rb"(?<![^\d,;\t\r\n])[^\d,;\t\r\n\x80-\xff]*+[\x80-\xff][^\d,;\t\r\n]*")

NOT_A_TABLE = "This is not delimited text, xlsx, ARFF or LIBSVM. Open it, and save it as CSV."
_UNKNOWN_ENCODING = f"{NOT_A_TABLE} If it is text, its encoding was not recognised."
NUMPY = "This is a NumPy file. Save it as CSV with numpy.savetxt, or load it with numpy.load."


def read_bytes(source: File) -> bytes:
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
    import chardet  # slow to load, and neither UTF-8 nor a fit on arrays needs it

    # Given a whole table, chardet loses its few words among the digits. But UTF-16 and UTF-32,
    # which are full of zero bytes, cannot be cut into words.
    words = data
    if b"\0" not in data:
        text = b"".join(line for line in io.BytesIO(data) if not line.isascii())
        words = b"\n".join(dict.fromkeys(_NOT_ASCII.findall(text)))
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
