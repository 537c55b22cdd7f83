"""The first release copied the lessons' code into `lessons/`. Now it is installed, as svmlessons.

Only files that are ours, byte for byte, are ever removed. `svmlessons.earlier` imports the rest.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_IMPORT = re.compile(rb"^ *(?:from|import) lessons\b([\w.]*)(?: import (\([^)]*\)|.*))?", re.M)
_FOR_NOTEBOOKS = ("labs", "exercises", "figures", "form", "__init__")


def migrate(folder: Path, released: list[Path], is_ours: Callable[[Path], bool]) -> list[str]:
    """Thin out the `lessons` folder of a copy. Returns what the owner should be told."""
    if any(path.parent.is_symlink() for path in released):  # other copies may share it
        return []
    root = folder / "__init__.py"
    present = {path for path in released if path.exists()} - {root}
    edited = {path for path in present if not is_ours(path)}
    needed = _needed(folder, edited, present)
    notes = []
    for path in sorted(edited):
        used = any(each.parent == path.parent and each.stem in _FOR_NOTEBOOKS for each in needed)
        notes.append(
            f"Kept your {path.relative_to(folder.parent).as_posix()}. "
            + (
                "The notebooks use it, and will tell you if it no longer works."
                if used and path.suffix == ".py"
                else "The course no longer uses it: its code is now installed with svmviz."
            )
        )
    if present and root.exists() and not is_ours(root):
        aside = root.with_name(f"old_init_{root.stat().st_mtime_ns}.py")
        root.rename(aside)
        notes.append(f"Your lessons/__init__.py would hide the lessons, so it is now {aside.name}.")
    # The root goes last: while it is there, the folder counts as one that is yet to be thinned out.
    for path in [*(present - edited - needed), *filter(is_ours, [root])]:
        path.unlink()
    for place in sorted({path.parent for path in released}, reverse=True):
        with suppress(OSError):  # it is gone already, or holds something of the owner's
            for compiled in place.glob("__pycache__/*.pyc"):
                compiled.unlink()
            with suppress(OSError):
                (place / "__pycache__").rmdir()
            place.rmdir()
    return notes


def _needed(folder: Path, edited: set[Path], present: set[Path]) -> set[Path]:
    """The released files that an edit needs to take effect, or that the owner's code imports."""
    imports = {path: _imports(path, folder) & present for path in folder.rglob("*.py")}
    needed = set(edited)
    for _ in present:  # upwards, to the files that a notebook imports
        needed |= {
            path
            for path in present & imports.keys()
            if any(used.parent == path.parent != folder for used in imports[path] & needed)
        }
    own = imports.keys() - present
    for _ in present:  # downwards, to their helpers. Of the shared ones, the kit is still installed
        for path in (needed | own) & imports.keys():
            near = {used for used in imports[path] if used.parent == path.parent != folder}
            needed |= (near if path in present else set()) | imports[path] & {
                folder / "checking.py"
            }
    return needed


def _imports(path: Path, folder: Path) -> set[Path]:
    found = set()
    for module, names in _IMPORT.findall(path.read_bytes() if path.is_file() else b""):
        place = folder.joinpath(*module.decode().split("."))
        found |= {place / f"{name.decode()}.py" for name in re.findall(rb"\w+", names)}
        found.add(place.with_name(f"{place.name}.py"))
    return found


def with_edits(notebook: bytes, folder: Path, released: list[Path]) -> bytes:
    """Make a new notebook import a lesson from the copy, if an edited one is still there."""
    for lesson in {
        path.parent.name for path in released if path.parent != folder and path.exists()
    }:
        notebook = re.sub(rf"from svm(lessons\.{lesson})\b".encode(), rb"from \1", notebook)
    return notebook
