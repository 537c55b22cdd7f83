"""Run a chapter's notebook to record it, unless its code has been recorded already."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

import svmlessons
import svmviz
import svmviz_labs
import svmviz_tables
from svmviz_course import course, execute
from svmviz_course.book import public
from svmviz_course.book.recording import MIME
from svmviz_course.written import write_whole

_OUTPUTS = "outputs.json"  # written last, so a recording that was interrupted does not count
_LIBRARIES = ("cvxpy", "matplotlib", "numpy", "pandas", "scikit-learn")
_PREPARE = "svmviz_course.book.recording.kernel.prepare"


@dataclass(frozen=True)
class NotebookRun:
    """A notebook, and the folder that holds its outputs once it has been run."""

    notebook: Path
    folder: Path  # of its recordings and pictures

    @classmethod
    def of(cls, notebook: Path, parent: Path) -> "NotebookRun":
        cells = [(cell.source, public.is_private(cell)) for cell in _code_cells(notebook)]
        code = json.dumps(cells, ensure_ascii=False)
        digest = hashlib.sha256(f"{code}{list(map(version, _LIBRARIES))}".encode())
        for path in sorted(_sources(notebook, code)):
            digest.update(path.read_bytes())
        return cls(notebook, parent / digest.hexdigest()[:12])

    @property
    def done(self) -> bool:
        return (self.folder / _OUTPUTS).is_file()

    def outputs(self) -> list[list[public.Output]]:
        """Of each code cell that is published."""
        return json.loads((self.folder / _OUTPUTS).read_bytes())

    def labs(self) -> list[dict]:
        """Each lab, as recording/kernel.py described it."""
        outputs = chain.from_iterable(self.outputs())
        descriptions = [output.get("data", {}).get(MIME, {}) for output in outputs]
        return [each["lab"] for each in descriptions if "lab" in each]

    def record(self) -> None:
        cells = _code_cells(self.notebook)
        notebook = new_notebook(cells=[execute.calling(_PREPARE, str(self.folder.resolve()))])
        notebook.cells += cells
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        try:
            # After Ctrl+C, a kernel that is asked politely to stop prints a traceback.
            execute.run(notebook, self.notebook, shutdown_kernel="immediate")
            self._store([cell for cell in cells if not public.is_private(cell)])
        finally:
            if not self.done:  # it may hold the pictures of private cells
                shutil.rmtree(self.folder, ignore_errors=True)

    def _store(self, cells: list[NotebookNode]) -> None:
        """The folder is part of the site, so it keeps only what the page shows."""
        text = json.dumps([public.outputs(cell, self.notebook.parent) for cell in cells])
        for path in list(self.folder.iterdir()):
            if path.name not in text:
                path.unlink()
        write_whole(self.folder / _OUTPUTS, text.encode())


def _code_cells(notebook: Path) -> list[NotebookNode]:
    """Private ones too, because the others may need them."""
    cells = [cell for cell in course.read(notebook).cells if cell.cell_type == "code"]
    return [new_code_cell(cell.source, metadata=cell.metadata) for cell in cells]


def _sources(notebook: Path, code: str) -> list[Path]:
    """The files that a notebook's results can depend on: ours, and those that it names."""
    here = Path(__file__).parent
    sources = [here / "public.py", here.parent / "in_kernel.py", *here.glob("recording/*.py")]
    folders = [Path(package.__path__[0]) for package in (svmviz, svmviz_labs, svmviz_tables)]
    for folder in folders + _lessons(code):
        sources += [path for path in folder.rglob("*") if path.suffix in (".py", ".csv", ".npz")]
    for path in [*notebook.parent.glob("*"), *notebook.parent.glob("*/*")]:
        is_used = path.suffix == ".py" or path.name in code
        if is_used and path.suffix != ".ipynb" and path.is_file():
            sources.append(path)
    return sources


def _lessons(code: str) -> list[Path]:
    """The folders of the kit and of each lesson that the code names."""
    folders = Path(svmlessons.__path__[0]).glob("*/")
    return [path for path in folders if path.name == "kit" or f"lessons.{path.name}" in code]
