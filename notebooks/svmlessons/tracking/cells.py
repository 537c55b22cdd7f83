"""The cells of a saved notebook, with what their checks said. Nothing is run."""

import json
import re
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

_CHECK = re.compile(r"([\w.\[\]]*)\.check\(")


class Status(IntEnum):
    """Worst first. Of several checks of one exercise, the best counts."""

    NOT_ATTEMPTED = 0
    TO_TRY_AGAIN = 1
    RIGHT = 2


# Saved notebooks of every release have these words, so none may be removed.
_FIRST_WORDS = {
    "Right.": Status.RIGHT,
    "Not yet.": Status.TO_TRY_AGAIN,
    "Not finished.": Status.TO_TRY_AGAIN,
    "Not attempted.": Status.NOT_ATTEMPTED,
}


@dataclass(frozen=True)
class Cell:
    id: str
    source: str
    kind: str = "code"
    verdicts: tuple[Status, ...] = ()
    error: str = ""  # its name and its message

    @property
    def names(self) -> list[str]:
        """What it checks, such as "exercises.norm". A check that is commented out has one too."""
        if self.kind != "code":
            return []
        return self._called or _CHECK.findall(self.source)

    @property
    def _called(self) -> list[str]:
        return _CHECK.findall(re.sub(r"#.*", "", self.source))

    @property
    def is_too_early(self) -> bool:
        """Whether it was run before the cell that gives it its exercise. That is no attempt."""
        missing = re.match(r"NameError: name '(\w+)'", self.error)
        return bool(missing and any(re.match(rf"{missing[1]}\b", name) for name in self._called))

    def results(self) -> list[tuple[str, Status]]:
        """Each verdict, with the name of what was checked, or else ""."""
        verdicts = list(self.verdicts)
        if self.error and not self.is_too_early and len(verdicts) < len(self._called):
            verdicts.append(Status.TO_TRY_AGAIN)
        names = self.names or [""]
        if len(set(names)) == 1:
            return [(names[0], verdict) for verdict in verdicts]
        return list(zip(names, verdicts, strict=False))


def status_of(formats: dict[str, Any]) -> Status | None:
    """What an output says, if it is a verdict. Printed text and hints are not."""
    text, html = ("".join(formats.get(kind, "")) for kind in ("text/plain", "text/html"))
    for words, status in _FIRST_WORDS.items():
        if text.startswith(words) and f"<b>{words}</b>" in html:
            return status
    return None


def read_folder(folder: Path) -> tuple[dict[Path, list[Cell]], dict[Path, str]]:
    """The cells of each notebook in it, and for each that cannot be read, the cause."""
    notebooks, damaged = {}, {}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            notebooks[path] = read(path)
        except ValueError as error:
            damaged[path] = str(error)
    return notebooks, damaged


def read(path: Path) -> list[Cell]:
    try:
        return [_cell(cell) for cell in json.loads(path.read_bytes())["cells"]]
    except OSError as error:
        raise ValueError(f"it cannot be opened ({error.strerror})") from error
    except ValueError as error:
        raise ValueError(f"it is damaged, or only partly saved ({error})") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("it does not hold the cells of a notebook") from error


def _cell(saved: dict[str, Any]) -> Cell:
    outputs = saved.get("outputs", [])
    statuses = [status_of(output.get("data", {})) for output in outputs]
    errors = [f"{o['ename']}: {o['evalue']}" for o in outputs if o["output_type"] == "error"]
    return Cell(
        id=str(saved.get("id", "")),
        source="".join(saved["source"]),
        kind=saved["cell_type"],
        verdicts=tuple(status for status in statuses if status is not None),
        error="".join(errors),
    )
