"""Finding the course's notebooks, and copying them without harm to a student's work."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from svmviz_course.migrate import migrate, with_edits
from svmviz_course.written import digest, is_one_of, write_whole

COPY_NAME = "svmviz-course"
# In a copy: the hashes of each file as we wrote it, to tell an old version from a student's work.
RECORD = ".svmviz-copied.json"
CODE = ("lessons", "svmlessons")  # beside the notebooks in a clone, but installed and never copied
_DUPLICATE = re.compile(r"(-Copy\d+| [Cc]opy( \d+)?| \(\d+\))$")
_INSTALLED = (
    "Using the course as installed, without any edits of yours. For your own copy, "
    "run this command in its folder, or give the path of a notebook."
)


def original() -> Path:
    """The course as shipped: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).resolve().parent
    for folder in (package / "notebooks", package.parents[1] / "notebooks"):
        if folder.is_dir():
            return folder
    raise ValueError("This installation has no notebooks. Install svmviz again.")


def lessons() -> Path:
    """The installed lessons. They import svmviz, so svmviz only reads their files."""
    spec = find_spec("svmlessons")
    if spec is None or spec.origin is None:
        raise ValueError("This installation has no lessons. Install svmviz again.")
    return Path(spec.origin).parent


def numbered(folder: Path) -> list[Path]:
    """The chapters: NN_name, but not the copies that JupyterLab or a file manager makes."""
    paths = sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    return [path for path in paths if not _DUPLICATE.search(path.stem)]


def is_course(folder: Path) -> bool:
    return bool(numbered(folder)) and any((folder / mark).exists() for mark in (RECORD, *CODE))


def copy(target: Path) -> list[str]:
    """Add missing files, and update untouched ones. Returns what the owner should be told."""
    source = original()
    if target.resolve() == source:
        return []
    if target.resolve().is_relative_to(source):
        raise ValueError(f"{target} is inside the course itself. Choose another folder.")
    if target.exists() and not target.is_dir():
        raise ValueError(f"{target} is a file. Name a folder for your copy of the course.")
    record, new, old = _record(target), {}, target / "lessons"
    released = [
        target / name for name in record if name.startswith("lessons/") and ".." not in name
    ]
    known = {target / name: hashes for name, hashes in record.items()}
    notes = migrate(old, released, lambda path: is_one_of(path, known.get(path, [])))
    for path in sorted(source.rglob("*")):
        relative = path.relative_to(source)
        if path.is_dir() or any(p.startswith((".", "__pycache__", *CODE)) for p in relative.parts):
            continue
        name, mine = relative.as_posix(), target / relative
        content = with_edits(path.read_bytes(), old, released)
        ours = record.setdefault(name, [])
        if not os.path.lexists(mine) or is_one_of(mine, [*ours, digest(content)]):
            new[mine] = content
            ours += {digest(content)} - set(ours)
        elif digest(content) not in ours:
            notes.append(f"Kept your {name}. For the latest version, rename yours and start again.")
    # The record goes first, so that a copy which is interrupted still knows its own files.
    for path, content in {target / RECORD: json.dumps(record, indent=1).encode(), **new}.items():
        write_whole(path, content)
    return notes


def _record(target: Path) -> dict[str, list[str]]:
    """The versions of each file that are ours. Those of the first release count in any copy."""
    record: dict[str, list[str]] = {}
    for path in (target / RECORD, Path(__file__).with_name("released.json")):
        with suppress(OSError, ValueError, TypeError):
            for name, hashes in dict(json.loads(path.read_bytes())).items():
                hashes = [hashes] if isinstance(hashes, str) else hashes
                record[name] = list(dict.fromkeys([*record.get(name, []), *hashes]))
    return record


@contextmanager
def chosen(names: list[str]) -> Iterator[list[Path]]:
    """The notebooks with these names, or else all the chapters. Says where they are."""
    with ExitStack() as stack:
        folders, scratch = _nearby(), None
        if not any(map(is_course, folders)):
            # Not the installed course itself, because notebooks may write files.
            temporary = TemporaryDirectory(prefix="svmviz-", ignore_cleanup_errors=True)
            scratch = Path(stack.enter_context(temporary)).resolve()
            copy(scratch)
            folders.append(scratch)
        elif not names and len(folders) > 1:
            raise ValueError(
                f"Both {folders[0]} and {folders[-1]} hold numbered notebooks. Name the notebooks "
                "that you mean, or run this command in the copy of the course."
            )
        paths = [find(name, *folders) for name in names] or numbered(folders[0])
        for place in sorted({path.parent for path in paths}):
            installed = scratch and place.is_relative_to(scratch)
            print(_INSTALLED if installed else f"Using the copy in {place}", file=sys.stderr)
        yield paths


def _nearby() -> list[Path]:
    """The folders that hold chapters, nearest first, as far as the first copy of the course."""
    folders = []
    for folder in map(Path, (".", COPY_NAME, "notebooks")):
        if numbered(folder):
            folders.append(folder.resolve())
        if is_course(folder):
            break
    return folders


def find(name: str, *folders: Path) -> Path:
    """The notebook with this path, or with this number or name in the first folder that has it."""
    for folder in folders:
        for path in (Path(name), folder / name, folder / f"{name}.ipynb"):
            if path.suffix == ".ipynb" and path.is_file():
                return path.resolve()
        matches = [path for path in numbered(folder) if name and path.name[:2] == name.zfill(2)]
        matches = [path for path in matches if (original() / path.name).exists()] or matches
        if len(matches) > 1:
            files = ", ".join(path.name for path in matches)
            raise ValueError(f"Several notebooks have the number {name}: {files}. Name one.")
        if matches:
            return matches[0]
    # A copy that is older than a lecture still gives it.
    lectures: dict[str, Path] = {}
    for folder in (original(), *reversed(folders)):
        lectures |= _lectures(folder)
    if name in lectures:
        return lectures[name]
    stems = ", ".join(dict.fromkeys(path.stem for folder in folders for path in numbered(folder)))
    choices = f"{', '.join(lectures)}, or the number of: {stems}"
    raise ValueError(f"There is no notebook {name!r}. Give a path, {choices}.")


def _lectures(folder: Path) -> dict[str, Path]:
    """Each lecture by its short name, such as "lecture-1". A "-Copy1" gives way to its original."""
    paths = sorted(folder.glob("lectures/lecture-[0-9]*.ipynb"), reverse=True, key=lambda p: p.stem)
    return {"-".join(path.stem.split("-")[:2]): path for path in paths}


def read(path: Path) -> Any:
    import nbformat

    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} cannot be read as a notebook. Is it damaged? {error}") from error
