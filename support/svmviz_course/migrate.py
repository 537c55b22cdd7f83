"""The first release copied the lessons into `lessons/`. They are installed, as `svmlessons`.

So the imports in its notebooks have to change. No other file is changed, and none is removed.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from svmviz_course.written import WrittenFiles, write_whole

# What each package of the first release held. Any other name in `lessons` is its owner's.
_RELEASED = {
    "start_here": "exercises labs",
    "which_line": "exercises labs data",
    "distance_and_margin": "exercises labs",
    "hard_margin": "exercises labs",
    "slack": "exercises labs figures",
    "loss_plus_penalty": "exercises labs",
    "what_c_does": "exercises labs events sweeps",
    "the_dual": "exercises labs checklist drawing wall",
    "three_kinds_of_point": "exercises labs",
    "your_own_data": "exercises labs form picker pictures results study",
    "where_next": "exercises labs figures lifting",
    "questions": "KINDS Sheets practice cases costs duals exact figures geometry kinds "
    "markup problems question sheets",
}
_IMPORT = re.compile(
    # Strings and comments are matched whole, so that no import is found inside them.
    r"""(?P<quotes>'''|\""")(?:\\.|[^\\])*?(?P=quotes)"""
    r"""|(?P<quote>['"])(?:\\.|[^\n\\])*?(?P=quote)"""
    r"|#[^\n]*"
    r"|\bfrom +(?P<package>lessons\b[\w.]*) +import *"
    r"(?P<names>\([^)]*\)|(?:\\\r?\n|[\w ,*])*[\w*])"
    r"|\bimport +(?P<module>lessons\.[\w.]+)(?P<alias> +as +\w+)?",
    re.S,
)
_BY_HAND = "Change `lessons` to `svmlessons` where it imports the course's modules."


def migrate(folder: Path, written: WrittenFiles) -> None:
    """Change the imports in the owner's notebooks, and say what else needs to be known."""
    changed = {}
    for path in _files(folder):
        name = path.relative_to(folder).as_posix()
        if not _mentions_lessons(path) or not written.belongs_to_owner(name):
            continue  # a notebook that is as we wrote it gets replaced by the latest
        if path.suffix == ".py":
            code = path.read_text("utf-8", errors="replace")
            if new_imports(code) != code and not _is_released(name.removesuffix(".py")):
                print(f"Your {name} was not changed. {_BY_HAND}")
            continue
        try:
            content = _migrated(path.read_bytes())
        except (ValueError, LookupError, TypeError, AttributeError):
            print(f"{name} is damaged, so it was left as it is. Mend it, and start again.")
            continue
        if content and path.resolve() != path:
            print(f"{name} is reached by a link, so it was left as it is. {_BY_HAND}")
        elif content and not os.access(path.parent, os.W_OK):
            print(f"{name} will not run, as its folder is read-only. Make it writable, or copy it.")
        elif content:
            changed[name] = content
    if changed:
        _replace(folder, changed)
    for name in sorted(written.names):
        if name.startswith("lessons/") and written.belongs_to_owner(name):
            print(f"Your edited {name} is kept but not used: the lessons are installed.")


def _replace(folder: Path, notebooks: dict[str, bytes]) -> None:
    try:
        backup = _back_up(folder, list(notebooks))
    except OSError as error:
        print(
            f"These notebooks will not run yet: {', '.join(notebooks)}. They were left as they "
            f"are, because no backup could be made beside {folder}: {error}. Copy the folder to a "
            "place where you can write, and run `svmviz lab` on that copy."
        )
        return
    print(f"Your copy, as it was before the lessons became `svmlessons`, is kept whole in {backup}")
    for name, content in notebooks.items():
        write_whole(folder / name, content)
        print(f"Changed `lessons` to `svmlessons` in the imports of {name}.")
    if (folder / "lessons").exists():
        print("The folder lessons/ is kept, but the course uses neither it nor any edits in it.")


def _back_up(folder: Path, names: list[str]) -> Path:
    """A folder beside this one that holds these files. An interrupted run may have made it."""
    backup = folder.parent / f"{folder.name}-before-svmlessons"
    numbers = count(2)
    while os.path.lexists(backup):
        if all(_is_copy(backup / name, folder / name) for name in names):
            return backup
        backup = folder.parent / f"{folder.name}-before-svmlessons-{next(numbers)}"
    draft = folder.parent / f".{folder.name}.svmviz-draft"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        shutil.copytree(folder, draft, symlinks=True)
        return draft.rename(backup)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _is_copy(copy: Path, path: Path) -> bool:
    return copy.is_file() and not copy.samefile(path) and copy.read_bytes() == path.read_bytes()


def _files(folder: Path) -> Iterator[Path]:
    """The notebooks and modules. Of a linked folder, which may lead in a circle, only its own."""
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix in (".ipynb", ".py") and path.is_file():
            yield path
        elif path.is_symlink():
            yield from path.glob("*.ipynb")
        elif path.is_dir():
            yield from _files(path)


def _mentions_lessons(path: Path) -> bool:
    """A quick test, which spares most files a closer look."""
    content = path.read_bytes() if os.access(path, os.R_OK) else b""
    return bool(re.search(rb"(from|import) +lessons\b", content))


def _migrated(content: bytes) -> bytes | None:
    """The notebook with its new imports, or None if it needs none."""
    notebook = json.loads(content)
    if not update_imports(notebook):
        return None
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"  # as Jupyter writes it
    if b"\r\n" in content:
        text = text.replace("\n", "\r\n")
    return text.encode(errors="backslashreplace")  # half a surrogate pair stays an escape of JSON


def update_imports(notebook: dict) -> bool:
    """Change a notebook in memory. Returns whether it had any old import."""
    changed = False
    for cell in notebook["cells"]:
        old = "".join(cell.get("source", ""))
        new = new_imports(old)
        if cell.get("cell_type") == "code" and new != old:
            cell["source"] = new if isinstance(cell["source"], str) else new.splitlines(True)
            changed = True
    return changed


def new_imports(code: str) -> str:
    return _IMPORT.sub(_new_import, code)


def _new_import(found: re.Match[str]) -> str:
    renamed = found[0].replace("lessons", "svmlessons", 1)
    if found["module"] and _is_released(found["module"]):
        # Without an alias, the code after it still says `lessons.slack.labs`.
        return renamed if found["alias"] else f"import svmlessons as lessons; {renamed}"
    if not found["package"]:
        return found[0]
    package = found["package"]
    names = re.findall(r"\*|\w+(?: +as +\w+)?", re.sub("#.*", "", found["names"]))
    ours = [name for name in names if _is_released(f"{package}.{name.split()[0]}")]
    owners = [name for name in names if name not in ours]
    if ours and owners:
        installed = f"from svm{package} import {', '.join(ours)}"
        return f"{installed}; from {package} import {', '.join(owners)}"
    return renamed if ours else found[0]


def _is_released(name: str) -> bool:
    """Whether the first release had this, such as `lessons.slack.labs` or `lessons/slack/labs`."""
    match re.split("[./]", name):
        case ["lessons", "kit" | "checking", *_]:
            return True
        case ["lessons", lesson] | ["lessons", lesson, "*" | "__init__"]:
            return lesson in _RELEASED
        case ["lessons", lesson, module, *_]:
            return module in _RELEASED.get(lesson, "").split()
    return False
