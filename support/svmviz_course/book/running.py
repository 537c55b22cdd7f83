"""Run a chapter's notebook to record it, unless its code has been recorded already."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

import svmviz
import svmviz_labs
import svmviz_tables
from svmviz_course import course, figures
from svmviz_course.book import public
from svmviz_course.written import write_whole

_OUTPUTS = "outputs.json"  # written last, so a recording that was interrupted does not count
_LIBRARIES = ("cvxpy", "matplotlib", "numpy", "pandas", "scikit-learn")
_KERNEL = "svmviz_course.book.recording.kernel"


@dataclass(frozen=True)
class Run:
    notebook: Path
    folder: Path  # of its recordings and pictures

    @classmethod
    def of(cls, notebook: Path, parent: Path) -> "Run":
        cells = [(cell.source, public.is_private(cell)) for cell in _code_cells(notebook)]
        code = json.dumps(cells, ensure_ascii=False)
        digest = hashlib.sha256(f"{code}{list(map(version, _LIBRARIES))}".encode())
        for path in _sources(notebook, code):
            digest.update(path.read_bytes())
        return cls(notebook, parent / digest.hexdigest()[:12])

    @property
    def done(self) -> bool:
        return (self.folder / _OUTPUTS).is_file()

    def outputs(self) -> list[list[public.Output]]:
        """Of each code cell that is published."""
        return json.loads((self.folder / _OUTPUTS).read_bytes())

    def record(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        try:
            self._run()
        finally:
            if not self.done:  # it may hold the pictures of private cells
                shutil.rmtree(self.folder, ignore_errors=True)

    def _run(self) -> None:
        cells = _code_cells(self.notebook)
        prepare = f"import {_KERNEL}; {_KERNEL}.prepare({str(self.folder.resolve())!r})"
        notebook = new_notebook(cells=[new_code_cell(prepare)])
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
        self._store([cell for cell in cells if not public.is_private(cell)])

    def _store(self, cells: list[NotebookNode]) -> None:
        """The folder is part of the site, so it keeps only what the page shows."""
        text = json.dumps([public.outputs(cell, self.notebook.parent) for cell in cells])
        for path in list(self.folder.iterdir()):
            if path.name not in text:
                path.unlink()
        write_whole(self.folder / _OUTPUTS, text.encode())


def _code_cells(notebook: Path) -> list[NotebookNode]:
    """Private ones too, because the others may need them."""
    cells = course.read(notebook).cells
    return [
        new_code_cell(cell.source, metadata=cell.metadata)
        for cell in cells
        if cell.cell_type == "code"
    ]


def _stop_at_an_error(cell: NotebookNode, **_: object) -> None:
    """A lab that fails as it is displayed does not stop its cell."""
    for output in cell.outputs:
        if output.output_type == "error" and "raises-exception" not in cell.metadata.get(
            "tags", ()
        ):
            raise CellExecutionError.from_cell_and_msg(cell, output)


def _sources(notebook: Path, code: str) -> list[Path]:
    """The files that a notebook's results can depend on: ours, and those that it names."""
    lessons = course.lessons()
    folders = [lessons / "kit", Path(__file__).with_name("recording")]
    folders += [Path(package.__path__[0]) for package in (svmviz, svmviz_labs, svmviz_tables)]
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
    return [Path(public.__file__), *sorted(ours), *sorted(named)]
