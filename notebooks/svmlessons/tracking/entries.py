"""A notebook's exercises, found from its headings, and the status of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from svmlessons.tracking.cells import Cell, Status

_FENCED = re.compile(r"^(```|~~~).*?^\1", re.S | re.M)
_HEADING = re.compile(r"^(#{1,6}) +(.*\S)", re.M)
_NUMBERED = re.compile(r"(?:Exercise )?(\d+)\b")


@dataclass
class Entry:
    """One exercise. `name` is what its code calls it, and `cells` are those under its heading."""

    title: str
    link: str
    optional: bool = False
    name: str = ""
    status: Status = Status.NOT_ATTEMPTED
    cells: list[Cell] = field(default_factory=list)

    @property
    def number(self) -> str:
        """Its title, if it has no number."""
        numbered = _NUMBERED.match(self.title)
        return numbered[1] if numbered else self.title

    @property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells)

    def is_same_as(self, other: "Entry") -> bool:
        """Releases differ in titles and numbers, but not in names. A deleted cell leaves none."""
        if self.name and other.name:
            return self.name == other.name
        return self.title == other.title


def entries_of(file: str, cells: Sequence[Cell], unsaved: Sequence[Cell] = ()) -> list[Entry]:
    """`unsaved` holds cells whose place in the notebook is not known."""
    sections = _sections(file, cells)
    named: dict[str, Entry] = {}
    for section in sections:
        for name in _names_in(section):
            is_a_copy = name in named and f"{name} =" not in section.code
            if section.title and not section.name and not is_a_copy:
                section.name = name
                named[name] = section

    entries = []
    for section in sections:
        if section.name or section.title.startswith("Exercise "):
            entries.append(section)
        for cell in section.cells:
            for name in filter(None, cell.names):
                if name not in named:  # it has no heading of its own
                    named[name] = Entry(name, _link(file, cell), section.optional, name)
                    entries.append(named[name])
            _count(cell, named | {"": section, section.name: section})
    for cell in unsaved:
        _count(cell, named)
    return entries


def _names_in(section: Entry) -> list[str]:
    return [name for cell in section.cells for name in cell.names if name]


def _count(cell: Cell, named: dict[str, Entry]) -> None:
    for name, status in cell.results():
        if name in named:
            named[name].status = max(named[name].status, status)


def _sections(file: str, cells: Sequence[Cell]) -> list[Entry]:
    sections = [Entry("", quote(file))]
    level, optional = 0, False
    for cell in cells:
        if cell.kind == "code":
            sections[-1].cells.append(cell)
        elif cell.kind == "markdown":
            for marks, heading in _HEADING.findall(_FENCED.sub("", cell.source)):
                if sections[-1].title.startswith("Exercise ") and len(marks) > level:
                    continue  # a part of that exercise
                level = len(marks)
                if level <= 2:
                    optional = heading.startswith("Optional")
                title = re.sub(r"\$(\w)\$", r"\1", heading)
                sections.append(Entry(title, _link(file, cell), optional))
    return sections


def _link(file: str, cell: Cell) -> str:
    # JupyterLab finds a cell that it has not drawn yet only by its id, after the file's name.
    return f"{quote(file)}#cell-id={quote(cell.id)}"
