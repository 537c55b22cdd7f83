"""`FormMemory`: the form's choices come back when its cell runs again.

The notebook keeps the name of an uploaded file. Only the kernel keeps its content.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from svmviz_labs.memory import plain
from svmviz_labs.memory.cell import CellStore, running_cell
from svmviz_labs.memory.writer import CellWriter

Work = dict[str, Any]
Upload = tuple  # the value of a FileUpload

AS_LEFT = "This form is as you left it."
FRESH = "This form has started again, because your earlier choices {}."
NO_FILE = "Your file is not saved in the notebook. Upload {} to get your choices back."
NOT_SAVED = "Your latest choices cannot be saved with the notebook, because they {}."


class FormMemory:
    """path: the one that the cell gives. say: shows a sentence."""

    def __init__(self, path: str, say: Callable[[str], None]) -> None:
        self._path, self._say = path, say
        self.writer = CellWriter(layout={"display": "none"})
        self._store: CellStore | None = None
        self._opening: Work = {}
        self._last: Work = {}
        self._awaiting_file: Work = {}

    def recall(self, work: Callable[[], Work], take: Callable[[Work, str, Upload], None]) -> None:
        """When a cell first shows the form, pass `take` the earlier work and its file."""
        request = running_cell()
        if self._store or not request:
            return
        store = CellStore(request, "form", self._path)
        self._opening = work()
        try:
            saved, upload = store.recent_work or (plain.decode(store.read()), ())
            if saved and saved["opened on"] != self._path:
                raise ValueError("were made for another file")
        except ValueError as fault:
            saved = None
            self._say(FRESH.format(fault))
        if saved:
            is_there = upload if saved["uploaded"] else Path(saved["file"]).expanduser().is_file()
            if is_there or not saved["file"]:
                take(saved, "" if upload else saved["file"], upload)
                self._say(AS_LEFT)
            else:
                self._awaiting_file = saved
                self._say(NO_FILE.format(Path(saved["file"]).name))
        self._store = store
        if saved and not self._awaiting_file:  # the cell may not have heard of the kernel's work
            self._write(work(), upload)
        self._last = work()

    def work_for(self, file: str) -> Work:
        """The saved work, once the file that it was done on is there again."""
        saved = self._awaiting_file
        if not saved or Path(file).name != Path(saved["file"]).name:
            return {}
        self._awaiting_file = {}
        return saved

    def keep(self, work: Work, upload: Upload) -> None:
        is_only_the_sample = self._awaiting_file and not work["file"]
        if self._store and work != self._last and not is_only_the_sample:
            self._last = work
            self._say("")
            self._write(work, upload)

    def _write(self, work: Work, upload: Upload) -> None:
        assert self._store
        saved = None if work == self._opening else {**work, "opened on": self._path}
        self._store.keep_in_kernel((saved, upload))
        try:
            self._store.write(plain.encode(saved))
        except ValueError as fault:
            self._say(NOT_SAVED.format(fault))
        self.writer.to_write = self._store.to_write
