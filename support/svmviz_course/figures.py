"""`svmviz figures`: run the notebooks, and save each picture under its cell's "figure" name."""

import base64
import re
from pathlib import Path

from nbformat import NotebookNode

from svmviz_course import counted, course, execute
from svmviz_course.written import WrittenFiles

MIME = "application/x-svmviz-figures+json"  # the ending of each file's name -> its contents
RECORD = ".svmviz-figures.json"
NAME = re.compile(r"\w[\w-]*")


def figures(target: Path, names: list[str], file_format: str, notation: str) -> None:
    with course.chosen(names) as paths:
        folder = _Folder(target, file_format)
        failures = []
        for number, path in enumerate(paths, 1):
            print(f"[{number}/{len(paths)}] {path.stem}", flush=True)
            try:
                _export(path, folder, notation)
            except ValueError as error:
                failures.append(str(error))
    if folder.kept:
        print(f"Kept, because you edited or added them: {', '.join(folder.kept)}")
        print("To get new versions, move those away, or name another folder.")
    if failures:
        raise ValueError("\n".join(["Some figures are missing.", *failures]))
    print(f"Wrote {counted(len(folder.names) - len(folder.kept), 'figure')} to {target}")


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

    def save(cell: NotebookNode, cell_index: int) -> None:
        name = cell.metadata.get("figure", f"cell-{cell_index}")
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise ValueError(
                f"{path.name}: The figure name {name!r} may hold only letters, digits, - and _."
            )
        for output in cell.outputs:
            for ending, picture in output.get("data", {}).get(MIME, {}).items():
                folder.add(f"{prefix}-{name}{ending}", base64.b64decode(picture))

    prepare = "svmviz_course.in_kernel.for_figures"
    notebook.cells.insert(0, execute.calling(prepare, MIME, folder.file_format, notation))
    execute.run(notebook, path, after_cell=save)
