"""Copies of the course that a released `svmviz lab` made, and that somebody then worked in.

"v1" (53f0134) is `course.tar.xz`:

- every notebook but the formula card was saved without its outputs, some with answers typed in,
  which are marked `# my answer`;
- notebook 00 was run, so it holds the outputs of labs whose kernel is gone;
- `notes.txt`, `lessons/mine.py` and `lessons/slack/extra.py` were added;
- a line was added to `lessons/slack/exercises.py` and to `lessons/where_next/labs.py`.

"v2" (4070c12) is in `second.tar.xz`. Every notebook but the formula card was saved without its
pictures, most with answers typed in, and `notes.txt` was added.

"thinned" is v1 after v2's `svmviz lab`, less the notebooks that it added. `second.tar.xz` holds the
record, the formula card and what was left of `lessons`.
"""

import shutil
import tarfile
from pathlib import Path


def unpack(folder):
    """Each of the three, in a folder of its name."""
    for name in ("course.tar.xz", "second.tar.xz"):
        with tarfile.open(Path(__file__).with_name(name)) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)
    first = (folder / "course").rename(folder / "v1")
    replaced = shutil.ignore_patterns("lessons", ".svmviz-copied.json", "formula_card.ipynb")
    shutil.copytree(first, folder / "thinned", ignore=replaced, dirs_exist_ok=True)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
