"""The book's folder. A record lists the files that are ours, and no other is ever touched."""

import re
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from svmviz_course.written import WrittenFiles

RECORD = ".svmviz-book.json"
RECORDED = "_recorded"  # holds a folder for each chapter, named after the code that made it
_RECORDING = re.compile(r"[0-9a-f]{12}")


def claim(target: Path) -> None:
    """Make sure that the folder is a book whose files may be replaced, or may become one."""
    written = WrittenFiles(target / RECORD)
    if target.exists() and any(target.iterdir()) and not (target / RECORD).is_file():
        raise ValueError(
            f"{target} holds files, and is not a book that svmviz made. Nothing was changed. "
            "Name a new or an empty folder."
        )
    _refuse(target, filter(written.belongs_to_owner, written.names))
    written.write({})


def publish(target: Path, files: dict[str, bytes], recordings: Collection[str]) -> None:
    """Write the pages, and remove those of an earlier build that are no longer wanted."""
    written = WrittenFiles(target / RECORD)
    names = {*written.names, *files}
    _refuse(target, (name for name in names if written.belongs_to_owner(name, files.get(name))))
    written.write(files)
    written.remove(written.names - files.keys())
    for folder in (target / RECORDED).glob("*/"):
        if _RECORDING.fullmatch(folder.name) and folder.name not in recordings:
            shutil.rmtree(folder)


def _refuse(target: Path, names: Iterable[str]) -> None:
    """To keep such a page would leave it published, and to replace it would lose work."""
    if listed := ", ".join(sorted(names)):
        raise ValueError(
            f"In {target}, the book would replace or remove what you edited or added: {listed}. "
            "No page was changed. Move that away, or name a new folder."
        )
