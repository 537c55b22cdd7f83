"""The files in a folder or a zip. Nothing is unpacked to disk, and no link is followed."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from svmlessons.questions.homework.hand_in import Unusable, begins_as_hand_in, other_file
from svmlessons.questions.homework.site_names import accounts_in
from svmlessons.questions.markup import one_line

MB = 1_000_000
LARGEST_FILE = 2 * MB  # 100 parts fit, with every box and reason full of escaped letters
DEEPEST_ZIP = 3  # a zip of the site's zip, with a student's zip in that
MOST_FILES = 20_000  # in the folder, or in a zip with the zips in it
MOST_UNPACKED = 500 * MB  # read from such a zip
# What one student uploads has limits of its own, so that it cannot use up those of the class.
MOST_FILES_OF_A_STUDENT = 200
MOST_UNPACKED_OF_A_STUDENT = 20 * MB

_FIRST_BYTES = 1000  # enough to tell the type of a file
_LONGEST_PATH_SHOWN = 400
_MOST_FOLDERS = 20  # in a path inside a zip. Any more are taken as part of the file's name.
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_IN_A_DOCUMENT = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}  # Word, ODF, Pages
_CLUTTER = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|\.localized|Icon\r|(eh)?Thumbs\.db|desktop\.ini|\.directory"
    r"|\.ipynb_checkpoints|\.git|~\$.*|\.~lock\..*|.*:Zone\.Identifier",
    re.I,
)
_NOT_A_FILE = "This is a link or a device, so it was not opened. Put the file itself here."

Names = tuple[str, ...]


@dataclass(frozen=True)
class Upload:
    path: Names  # of the folders and zips that it is in, and its own
    content: bytes | Unusable

    @property
    def file(self) -> str:
        """The path as text that is safe to print."""
        text = "/".join(one_line(name[:_LONGEST_PATH_SHOWN]) for name in self.path)
        half = _LONGEST_PATH_SHOWN // 2
        return text if len(text) <= 2 * half else f"{text[:half]}…{text[-half:]}"


@dataclass(frozen=True)
class _File:
    path: Names
    size: int
    open: Callable[[], IO[bytes]]
    depth: int = 0  # how many zips it is in


class _Spent(Exception):
    """An allowance has run out."""


@dataclass
class _Allowance:
    """What may be read from one zip, and from the zips in it."""

    of_a_student: bool
    files: int = 0
    size: int = 0

    def spend(self, files: int = 0, size: int = 0) -> None:
        self.files += files
        self.size += size
        most_files = MOST_FILES_OF_A_STUDENT if self.of_a_student else MOST_FILES
        most_size = MOST_UNPACKED_OF_A_STUDENT if self.of_a_student else MOST_UNPACKED
        if self.files > most_files:
            raise _Spent(f"more than {most_files:,} files")
        if self.size > most_size:
            raise _Spent(f"more than {most_size // MB} MB")


def uploads_in(source: str | os.PathLike[str]) -> Iterator[Upload]:
    """Each file of a folder or a zip, or the one hand-in that `source` is."""
    path = Path(source).expanduser()
    try:
        if path.is_dir():
            yield from _read_all(_in_folder(path))
        elif path.is_file():
            yield from _in_source_file(path)
        else:
            raise ValueError(
                f"There is no folder or file {str(source)!r}. Give its full path, or its path "
                f"from {Path.cwd()}."
            )
    except OSError as error:
        raise ValueError(f"Cannot open {str(source)!r}: {error.strerror}.") from None


def _in_source_file(path: Path) -> Iterator[Upload]:
    with path.open("rb") as stream:
        if begins_as_hand_in(stream.read(_FIRST_BYTES)):
            yield from _read_all([_on_disk(path, (path.name,))])
            return
        try:
            archive = _as_zip(stream)
        except Unusable:
            archive = None
        if not archive or _is_document(archive):
            raise ValueError(
                f"{path.name!r} is neither a zip that can be read, nor a hand-in. Download it "
                "again, or unpack it and give the folder."
            )
        _check_count(len(archive.infolist()), path)
        yield from _read_all(_members(archive, (), depth=1))


def _check_count(files: int, source: Path) -> None:
    if files > MOST_FILES:
        raise ValueError(
            f"{str(source)!r} holds more than {MOST_FILES:,} files and folders. Give a folder or "
            "a zip that has only this homework's hand-ins."
        )


def _on_disk(path: Path, names: Names) -> _File:
    return _File(names, path.stat().st_size, lambda: path.open("rb"))


def _in_folder(root: Path) -> list[_File | Upload]:
    found: list[_File | Upload] = []
    waiting = [*root.iterdir()]
    seen = 0
    while waiting:
        _check_count(seen + len(waiting), root)
        path = waiting.pop()
        seen += 1
        names = path.relative_to(root).parts
        if _CLUTTER.fullmatch(path.name):
            continue
        try:
            mode = path.lstat().st_mode
            if stat.S_ISDIR(mode):
                waiting += path.iterdir()
            elif stat.S_ISREG(mode):
                found.append(_on_disk(path, names))
            else:
                found.append(Upload(names, Unusable("foreign", _NOT_A_FILE)))
        except OSError as error:
            found.append(Upload(names, _cannot_open(error)))
    return sorted(found, key=lambda file: file.path)


def _cannot_open(error: Exception) -> Unusable:
    if isinstance(error, OSError) and error.strerror:
        return Unusable("damaged", f"This cannot be opened: {error.strerror}.")
    return Unusable("damaged", "The zip is damaged, so this cannot be unpacked.")


def _as_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(stream)
    except Exception:  # A damaged archive raises almost any type.
        raise Unusable("damaged", "This zip is damaged, or was cut short.") from None


def _is_document(archive: zipfile.ZipFile) -> bool:
    return not _IN_A_DOCUMENT.isdisjoint(archive.namelist())


def _members(archive: zipfile.ZipFile, above: Names, depth: int) -> Iterator[_File | Upload]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        *folders, name = re.split(r"[/\\]", member.filename, maxsplit=_MOST_FOLDERS)
        path = (*above, *filter(None, folders), name)
        if not name or any(map(_CLUTTER.fullmatch, path)):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            yield Upload(path, Unusable("foreign", _NOT_A_FILE))
        elif member.flag_bits & 1:
            yield Upload(path, Unusable("damaged", "This file is locked with a password."))
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python puts no bound on the memory that the other methods take.
            cause = "This file is packed by an unusual method. Unpack it, and mark again."
            yield Upload(path, Unusable("damaged", cause))
        else:
            yield _File(path, member.file_size, partial(archive.open, member), depth)


def _read_all(files: Iterable[_File | Upload], left: _Allowance | None = None) -> Iterator[Upload]:
    for file in files:
        try:
            yield from [file] if isinstance(file, Upload) else _read(file, left)
        except Unusable as fault:
            yield Upload(file.path, fault.with_traceback(None))


def _bytes(file: _File, most: int) -> bytes:
    try:
        with file.open() as stream:
            return stream.read(most)
    except Exception as error:  # A damaged archive raises almost any type.
        raise _cannot_open(error) from None


def _read(file: _File, left: _Allowance | None) -> Iterator[Upload]:
    start = _bytes(file, _FIRST_BYTES)
    if start.startswith(_ZIP_STARTS):
        yield from _within_limits(file, left)
    elif other := other_file(start):
        raise other
    elif file.size > LARGEST_FILE:
        cause = f"The file has {file.size:,} bytes. A hand-in has at most {LARGEST_FILE:,}."
        raise Unusable("oversized", cause)
    else:
        if left:
            left.spend(size=file.size)
        yield Upload(file.path, _bytes(file, file.size + 1))


def _within_limits(file: _File, left: _Allowance | None) -> Iterator[Upload]:
    """A zip shares the allowance of the zip that it is in, unless it is a student's upload."""
    of_a_student = bool(accounts_in(file.path))
    if left and left.of_a_student == of_a_student:
        yield from _unzipped(file, left)
        return
    try:
        yield from _unzipped(file, _Allowance(of_a_student))
    except _Spent as spent:
        cause = f"This zip holds {spent}, so not all of it was read. Unpack it, and mark again."
        raise Unusable("oversized", cause) from None


def _unzipped(file: _File, left: _Allowance) -> Iterator[Upload]:
    if file.depth >= DEEPEST_ZIP:
        cause = f"This zip is inside {DEEPEST_ZIP} other zips, so it was not opened. Unpack it."
        raise Unusable("oversized", cause)
    if file.depth:
        left.spend(size=file.size)
    with io.BytesIO(_bytes(file, file.size + 1)) if file.depth else file.open() as stream:
        archive = _as_zip(stream)
        if _is_document(archive):
            yield Upload(file.path, _ZIP_STARTS[0])  # enough to tell what it is
            return
        left.spend(files=len(archive.infolist()))
        members = [*_members(archive, file.path, file.depth + 1)]
        if not members:
            raise Unusable("damaged", "This zip has no file in it.")
        yield from _read_all(members, left)
