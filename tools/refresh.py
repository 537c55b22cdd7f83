"""Run notebooks and store their outputs, in the form in which they are committed.

    python tools/refresh.py [NOTEBOOK ...]      (default: every notebook of the course)

A saved widget is dead, so a lab keeps only its opening picture and its text. A notebook that raises
or writes to stderr is reported and left as it was.
"""

import argparse
import re
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from svmviz_course.execute import run

COURSE = Path(__file__).resolve().parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}
VOLATILE_CELL_KEYS = ("execution", "ExecuteTime", "collapsed", "scrolled", "trusted")
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}")


def clean(notebook: NotebookNode) -> None:
    """Remove what differs from run to run, or from machine to machine."""
    for key in ("widgets", "jupytext"):
        notebook.metadata.pop(key, None)
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
    for cell in notebook.cells:
        for key in VOLATILE_CELL_KEYS:
            cell.metadata.pop(key, None)
        for key in [key for key in cell.metadata if key.startswith("svmviz_")]:
            del cell.metadata[key]  # the author's own moves in a lab
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {k: v for k, v in output.data.items() if not k.startswith(WIDGET)}
                output.metadata.pop("svmviz", None)


def faults(notebook: NotebookNode) -> list[str]:
    found = []
    for number, cell in enumerate(notebook.cells, 1):
        if WIDGET in str(cell):
            found.append(f"cell {number} contains the text {WIDGET}")
        for output in cell.get("outputs", []):
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            if output.output_type == "error":
                found.append(f"cell {number} shows {output.ename}: {output.evalue}")
            elif output.get("name") == "stderr":
                found.append(f"cell {number} wrote to stderr:\n{text}")
            elif ADDRESS.search(text):
                found.append(f"cell {number} shows a memory address, which changes: {text[:200]}")
    return found


def refresh(path: Path) -> bool:
    """Run the notebook in its own folder and rewrite it. Returns whether it changed."""
    before = path.read_bytes()
    notebook = nbformat.reads(before.decode(), as_version=4)
    run(notebook, path, timeout=600, coalesce_streams=True, force_raise_errors=True)
    clean(notebook)
    if found := faults(notebook):
        raise ValueError("\n".join(found))
    if path.read_bytes() != before:
        raise ValueError("It was edited while it ran. Refresh it again.")
    after = (nbformat.writes(notebook) + "\n").encode()
    if after != before:
        path.write_bytes(after)
    return after != before


def main() -> int:
    parser = argparse.ArgumentParser(description="Run notebooks and store their outputs.")
    parser.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK")
    course = [path for path in COURSE.rglob("*.ipynb") if path.parent.name != ".ipynb_checkpoints"]
    failed = False
    for path in parser.parse_args().notebooks or sorted(course):
        try:
            print(f"{path.name}: {'updated' if refresh(path) else 'unchanged'}", flush=True)
        except (OSError, ValueError) as error:
            cause = error.__cause__ or error  # of a cell that failed, its code and traceback
            print(f"{path.name}: FAILED, and left as it was\n{cause}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
