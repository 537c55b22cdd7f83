"""Run a chapter's notebook to record it, unless its code has been recorded already."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

import svmviz
from svmviz.commands import course, figures

_OUTPUTS = "outputs.json"  # written last, so a recording that was interrupted does not count
_LIBRARIES = ("cvxpy", "matplotlib", "numpy", "pandas", "scikit-learn")
_KERNEL = "svmlessons.book.recording.kernel"


@dataclass(frozen=True)
class Run:
    notebook: Path
    folder: Path  # of its recordings and pictures

    @classmethod
    def of(cls, notebook: Path, parent: Path) -> "Run":
        code = json.dumps([cell.source for cell in _code_cells(notebook)], ensure_ascii=False)
        digest = hashlib.sha256(f"{code}{list(map(version, _LIBRARIES))}".encode())
        for path in _sources(notebook, code):
            digest.update(path.read_bytes())
        return cls(notebook, parent / digest.hexdigest()[:12])

    @property
    def done(self) -> bool:
        return (self.folder / _OUTPUTS).is_file()

    def outputs(self) -> list[list[dict[str, Any]]]:
        """Of each code cell."""
        return json.loads((self.folder / _OUTPUTS).read_bytes())

    def record(self) -> None:
        cells = _code_cells(self.notebook)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        prepare = f"import {_KERNEL}; {_KERNEL}.prepare({str(self.folder.resolve())!r})"
        notebook = new_notebook(cells=[new_code_cell(course.PREAMBLE + prepare)])
        notebook.cells += cells
        try:
            # After Ctrl+C, a kernel that is asked politely to stop prints a traceback.
            options = {"on_cell_executed": _stop_at_an_error, "shutdown_kernel": "immediate"}
            figures.run(notebook, self.notebook.parent, **options)
        except CellExecutionError as error:
            name = self.notebook.name
            raise ValueError(f"{name} stopped at {error.ename}: {error.evalue}") from None
        except RuntimeError as error:  # the kernel died, or did not start
            raise ValueError(f"{self.notebook.name}: {error}") from None
        draft = self.folder / "draft"
        draft.write_text(json.dumps([cell.outputs for cell in cells]), encoding="utf-8")
        draft.replace(self.folder / _OUTPUTS)


def _code_cells(notebook: Path) -> list[Any]:
    cells = course.read(notebook).cells
    return [
        new_code_cell(cell.source, metadata={"tags": cell.metadata.get("tags", [])})
        for cell in cells
        if cell.cell_type == "code"
    ]


def _stop_at_an_error(cell: Any, **_: Any) -> None:
    """A lab that fails as it is displayed does not stop its cell."""
    for output in cell.outputs:
        if output.output_type == "error" and "raises-exception" not in cell.metadata.get(
            "tags", ()
        ):
            raise CellExecutionError.from_cell_and_msg(cell, output)


def _sources(notebook: Path, code: str) -> list[Path]:
    """The files that a notebook's results can depend on: ours, and those that it names."""
    lessons = course.lessons()
    folders = [Path(svmviz.__file__).parent, lessons / "kit", lessons / "book/recording"]
    folders += [path for path in lessons.glob("*/") if f"lessons.{path.name}" in code]
    ours = [path for each in folders for path in each.rglob("*") if path.suffix in (".py", ".csv")]
    beside = [*notebook.parent.glob("*"), *notebook.parent.glob("*/*")]
    named = [
        path
        for path in beside
        if (path.suffix == ".py" or path.name in code)
        and path.suffix != ".ipynb"
        and path.is_file()
    ]
    return [*sorted(ours), *sorted(named)]
