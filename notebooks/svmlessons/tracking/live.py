"""`tally`: this notebook as it is saved, and then what has been checked since it was opened."""

import os
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult
from IPython.display import display, update_display

from svmlessons.kit.exercise import Exercise, Feedback, watchers
from svmlessons.tracking.cells import Cell, Status, read, read_folder, status_of
from svmlessons.tracking.entries import Entry, entries_of
from svmlessons.tracking.report import LABELS, Report, bold, counts, join, link

_DISPLAY_ID = "svmlessons-tally"
_RESTART = "Save it, choose Kernel ▸ Restart Kernel, and run this cell again."


class Tally:
    """Remembers the cells that this kernel has run: by id, or by source if they come with none."""

    def __init__(self) -> None:
        self.folder = Path.cwd()
        self.has_ids = False
        self.run: set[str] = set()
        self._checked: defaultdict[str, dict[str, Cell]] = defaultdict(dict)  # by page
        self.verdicts: list[Status] = []  # of the cell that is running
        self.is_shown = False

    @property
    def checked(self) -> dict[str, Cell]:
        """The checks that this page has run. A page that is opened again shows what was saved."""
        request = getattr(get_ipython(), "parent_header", {})
        return self._checked[request.get("header", {}).get("session", "")]

    def after_check(self, _: Exercise, feedback: Feedback) -> None:
        status = status_of(feedback.formats())
        assert status is not None
        self.verdicts.append(status)

    def after_cell(self, result: ExecutionResult | None) -> None:
        verdicts, self.verdicts = tuple(self.verdicts), []
        if result is None or result.info is None:
            return
        fault = result.error_before_exec or result.error_in_exec
        error = "" if fault is None else f"{type(fault).__name__}: {fault}"
        source = result.info.raw_cell or ""
        cell = Cell(result.info.cell_id or "", source, verdicts=verdicts, error=error)
        self.note(cell)
        if cell.results():
            self.checked[cell.id or cell.source] = cell
            if self.is_shown:
                update_display(self.report().formats(), raw=True, display_id=_DISPLAY_ID)

    def note(self, cell: Cell) -> None:
        self.has_ids = self.has_ids or bool(cell.id)
        if key := cell.id or cell.source:
            self.run.add(key)

    def report(self) -> Report:
        report = Report()
        try:
            files = self._possible_files()
        except ValueError as error:
            report.paragraph(f"This notebook's file cannot be read: {error}. Save it again.")
            return report
        possible = [self._entries(file.name, cells) for file, cells in files.items()]
        if len({tuple(entry.name for entry in entries) for entries in possible}) != 1:
            report.paragraph(f"It is not clear which file this notebook is. {_RESTART}")
            return report

        is_certain = len(files) == 1
        entries = possible[0]
        if not is_certain:
            cells = next(iter(files.values()))
            entries = self._entries("", [replace(c, verdicts=(), error="") for c in cells])
        if not entries:
            report.paragraph("The saved notebook has no exercises. Save it, and run this again.")
            return report
        report.paragraph(bold(counts(entries)))
        for status, label in LABELS.items():
            chosen = [entry for entry in entries if entry.status == status]
            items = [link(e.title, e.link) if is_certain else join([e.title]) for e in chosen]
            report.list_of(f"{label}:", items)
        if not is_certain:
            report.paragraph(
                f"This notebook could be {' or '.join(file.name for file in files)}, so only "
                f"the checks since you opened it count. {_RESTART}"
            )
        return report

    def _entries(self, file: str, saved: list[Cell]) -> list[Entry]:
        unsaved = dict(self.checked)
        cells = []
        for cell in saved:
            newer = unsaved.pop(cell.id, None) or unsaved.pop(cell.source, None)
            cells.append(replace(newer, id=cell.id) if newer else cell)
        return entries_of(file, cells, list(unsaved.values()))

    def _possible_files(self) -> dict[Path, list[Cell]]:
        # Jupyter names the file as it starts the kernel, so a rename leaves a name that is gone.
        # A program that runs a notebook sends no ids, and may pass on another kernel's name.
        named = Path(os.environ.get("JPY_SESSION_NAME", ""))
        own = {}
        if self.has_ids and named.suffix == ".ipynb" and named.is_file():
            own = {named: read(named)}
        return self._most_alike(own) or self._most_alike(read_folder(self.folder)[0]) or own

    def _most_alike(self, notebooks: dict[Path, list[Cell]]) -> dict[Path, list[Cell]]:
        """Those that hold the most of the cells that were run, and at least one."""
        shared = {
            file: sum(cell.id in self.run or cell.source in self.run for cell in cells)
            for file, cells in notebooks.items()
        }
        most = max([1, *shared.values()])
        return {file: cells for file, cells in notebooks.items() if shared[file] == most}


_tally = Tally()
if _shell := get_ipython():
    watchers.append(_tally.after_check)
    _shell.events.register("post_run_cell", _tally.after_cell)


def tally() -> None:
    """Show this notebook's exercises: right, to try again, not attempted. It follows each check."""
    shell = get_ipython()
    if not hasattr(shell, "kernel"):
        print("tally() works in a notebook. Elsewhere, use progress().")
        return
    request = shell.get_parent()  # this may be the first cell, which no event has told of yet
    _tally.note(Cell(request["metadata"].get("cellId", ""), request["content"].get("code", "")))
    display(_tally.report().formats(), raw=True, display_id=_DISPLAY_ID)
    _tally.is_shown = True
