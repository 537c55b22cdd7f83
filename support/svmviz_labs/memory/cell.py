"""`CellStore`: a place for plain data in the metadata of a notebook's cell.

JupyterLab sends a cell's metadata with each request to run it, so no file is read. nbclient, nbval
and Voilà send none. The way back is a widget's trait, which js/host.js writes into the cell.
"""

import json
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

from IPython import get_ipython

VERSION = 1
MOST_CHARACTERS = 100_000


@dataclass
class _Recent:
    """The latest work in one place. The cell may lag behind it, or be unable to hold it."""

    work: Any
    records: list[int]  # the checksums of what the cell has held on the way to it, in order


_recent: dict[tuple[str, str], _Recent] = {}
_claims: Counter[tuple[str, str]] = Counter()  # by the request that ran the cell, and the kind


def running_cell() -> dict[str, Any] | None:
    """The request that this code is running for; or None, as in a widget's callback."""
    message = getattr(get_ipython(), "parent_header", {})
    return message if message.get("header", {}).get("msg_type") == "execute_request" else None


class CellStore:
    """The place for the running cell's next thing of this kind, such as its second lab.

    Some hosts do not say which cell is running. There, a thing is known by its `fingerprint`.
    """

    def __init__(self, request: dict[str, Any], kind: str, fingerprint: str) -> None:
        claim = request["header"]["msg_id"], kind
        _claims[claim] += 1
        self.key = f"svmviz_{kind}_{_claims[claim]}"
        self.cell_id: str | None = request["metadata"].get("cellId")
        self.to_write = ""  # JSON for js/host.js, once there is something to write
        self._place = (self.cell_id or fingerprint, self.key)
        self.found = request["metadata"].get(self.key)  # the record that the cell holds

        recent = _recent.get(self._place)
        if recent is None or _checksum(self.found) not in recent.records:  # as after an upload
            recent = _Recent(None, [_checksum(self.found)])
        self.recent_work, self._records = recent.work, recent.records

    @property
    def is_behind(self) -> bool:
        """Whether other work has been written since the record that was found."""
        return _checksum(self.found) != self._records[-1]

    def read(self) -> Any:
        """The data of the record that was found, or None. ValueError says what is wrong with it."""
        match self.found:
            case None:
                return None
            case {"version": int(version)} if version > VERSION:
                raise ValueError("were saved by a newer svmviz")
            case {"version": 1, "work": str(text), "checksum": check} if check == _checksum(text):
                return json.loads(text)
        raise ValueError("are damaged")

    def keep_in_kernel(self, work: object) -> None:
        """The next run of the cell gets this as its `recent_work`."""
        _recent[self._place] = _Recent(work, self._records)

    def write(self, data: object) -> None:
        """Put plain data in the cell, or clear the place with None. ValueError says why not."""
        record = None
        if data is not None:
            # As text, because JavaScript would turn 1.0 into 1, and lose infinity.
            try:
                text = json.dumps(data, separators=(",", ":"))
            except TypeError:
                raise ValueError("are not plain numbers and text") from None
            if len(text) > MOST_CHARACTERS:
                raise ValueError("are too large")
            record = {"version": VERSION, "work": text, "checksum": _checksum(text)}
        self._records.append(_checksum(record))
        if self.cell_id:
            self.to_write = json.dumps({"cell": self.cell_id, "key": self.key, "record": record})


def _checksum(value: object) -> int:
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())
