"""`svmviz figures`: run the notebooks, and save each picture under its cell's "figure" name."""

import base64
import io
import re
from pathlib import Path
from typing import Any

import zmq
from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell
from traitlets.config import Config

from svmviz_course import course
from svmviz_course.written import WrittenFiles

MIME = "application/x-svmviz-figures+json"  # the ending of each file's name -> its contents
RECORD = ".svmviz-figures.json"
NAME = re.compile(r"\w[\w-]*")


def figures(target: Path, names: list[str], file_format: str, notation: str) -> None:
    with course.chosen(names) as paths:
        if target.exists() and not target.is_dir():
            raise ValueError(f"{target} is a file. Name a folder for the figures.")
        target.mkdir(parents=True, exist_ok=True)
        folder, failures = _Folder(target, file_format), []
        for number, path in enumerate(dict.fromkeys(paths), 1):
            print(f"[{number}/{len(set(paths))}] {path.stem}", flush=True)
            try:
                _export(path, folder, notation)
            except CellExecutionError as error:
                failures.append(f"{path.name} stopped at {error.ename}: {error.evalue}")
            except (DeadKernelError, ValueError) as error:
                failures.append(f"{path.name}: {error}")
    if folder.kept:
        print(f"Kept, because you edited or added them: {', '.join(folder.kept)}")
        print("To get new versions, move those away, or name another folder.")
    if failures:
        raise ValueError("\n".join(["Some figures are missing.", *failures]))
    written = len(folder.names) - len(folder.kept)
    print(f"Wrote {written} figure{'s' * (written != 1)} to {target}")


class _Folder:
    """Gives each figure a name of its own, and replaces only files that are as we wrote them."""

    def __init__(self, target: Path, file_format: str) -> None:
        self.file_format = file_format
        self.names: set[str] = set()
        self.kept: list[str] = []
        self._written = WrittenFiles(target / RECORD)

    def add(self, stem: str, content: bytes) -> None:
        name, count = f"{stem}.{self.file_format}", 1
        while name in self.names:
            count += 1
            name = f"{stem}-{count}.{self.file_format}"
        self.names.add(name)
        if self._written.belongs_to_owner(name, content):
            self.kept.append(name)
        else:
            self._written.write({name: content})
            print(f"    {name}", flush=True)


def _export(path: Path, folder: _Folder, notation: str) -> None:
    notebook = course.read(path)
    prefix = path.name[:2] if re.match(r"\d\d_", path.name) else path.stem

    def save(cell: Any, cell_index: int, **_: Any) -> None:
        name = cell.metadata.get("figure", f"cell-{cell_index}")
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise ValueError(f"The figure name {name!r} may hold only letters, digits, - and _.")
        for output in cell.outputs:
            if output.output_type == "error":  # a picture that fails to draw does not stop a cell
                raise CellExecutionError.from_cell_and_msg(cell, output)
            for ending, picture in output.get("data", {}).get(MIME, {}).items():
                folder.add(f"{prefix}-{name}{ending}", base64.b64decode(picture))

    preamble = f"import {__name__}; {__name__}.prepare({folder.file_format!r}, {notation!r})"
    notebook.cells.insert(0, new_code_cell(preamble))
    run(notebook, path.parent, on_cell_executed=save)


def run(notebook: Any, folder: Path, **options: Any) -> None:
    """Run a notebook in place, with this folder as its working directory."""
    config = Config()
    # Recent kernels warn at every start unless their connection is encrypted.
    if hasattr(KernelManager, "transport_encryption") and zmq.has("curve"):
        config.KernelManager.transport_encryption = "auto"
    NotebookClient(
        notebook,
        config=config,
        kernel_name="python3",
        store_widget_state=False,
        resources={"metadata": {"path": str(folder)}},
        **options,
    ).execute()


def prepare(file_format: str, notation: str) -> None:
    """Runs in the kernel: from now on, a figure or a lab is displayed as a file's contents."""
    import matplotlib as mpl
    from IPython.core.interactiveshell import InteractiveShell
    from matplotlib.figure import Figure

    from svmviz import Lab, set_notation

    def contents(figure: Figure) -> str:
        file = io.BytesIO()
        with mpl.rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3
            figure.savefig(file, format=file_format, dpi=200, bbox_inches="tight")
        return base64.b64encode(file.getvalue()).decode()

    def bundle(shown: Any) -> dict[str, Any] | None:
        """Of a figure, a lab, or anything else that can make its own figure."""
        if isinstance(shown, Figure):
            return {MIME: {"": contents(shown)}}
        if not callable(getattr(shown, "figure", None)):
            return None
        files = {"": contents(shown.figure())}
        if isinstance(shown, Lab) and (tour := shown.lab_state.tour):
            key, _ = shown.lab_state.tour_scenes[tour.key + 1]
            files["-tour"] = contents(shown.lab_state.painter.figure(key)[0])
        return {MIME: files}

    set_notation(notation)
    formatter: Any = InteractiveShell.instance().display_formatter
    formatter.mimebundle_formatter.for_type(object, bundle)
