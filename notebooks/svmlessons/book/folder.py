"""The book's folder. A record lists the files that are ours, and no other is ever touched."""

import json
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

RECORD = ".svmviz-book.json"
RECORDED = "_recorded"  # holds a folder for each chapter, named after the code that made it


def claim(target: Path) -> None:
    """Make sure that the folder is a book, or may become one."""
    if target.exists() and not target.is_dir():
        raise ValueError(f"{target} is a file. Name a new folder for the book.")
    if (target / RECORD).is_file():
        return
    if target.exists() and any(target.iterdir()):
        raise ValueError(
            f"{target} holds files, and is not a book that svmviz made. Nothing was changed. "
            "Name a new or an empty folder."
        )
    target.mkdir(parents=True, exist_ok=True)
    _note(target, [])


def publish(target: Path, files: Mapping[str, bytes], recordings: Collection[str]) -> None:
    """Write the pages, and remove those of an earlier build that are no longer wanted."""
    earlier: set[str] = set()
    with suppress(ValueError, TypeError):
        earlier = set(json.loads((target / RECORD).read_bytes()))
    _note(target, {*earlier, *files})
    for name, content in files.items():
        path = target / name
        if not (path.is_file() and path.read_bytes() == content):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    for path in [path for path in target.rglob("*") if path.is_file()]:
        if path.relative_to(target).as_posix() in earlier - files.keys():
            path.unlink()
    for folder in (target / RECORDED).glob("*/"):
        if folder.name not in recordings:
            shutil.rmtree(folder)
    _note(target, files)


def _note(target: Path, names: Collection[str]) -> None:
    (target / RECORD).write_text(json.dumps(sorted(names), indent=1), encoding="utf-8")
