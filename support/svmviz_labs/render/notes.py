"""What a view returns beside its picture: a sentence, readouts and a table, all as plain text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

_FLOAT = float | np.floating


def shown(value: Any, number: Callable[[Any], str]) -> str:
    if isinstance(value, _FLOAT):
        return number(value) if value else "0"  # most of a table is zeros
    is_vector = isinstance(value, np.ndarray) and value.dtype.kind in "fiu"
    return number(value) if is_vector else str(value)


@dataclass
class Notes:
    sentence: str = ""
    readouts: dict[str, str] = field(default_factory=dict)
    table: pd.DataFrame | None = None

    @classmethod
    def of(cls, returned: Any, number: Callable[[Any], str]) -> "Notes":
        """Sort a view's result by type. Anything else, such as an Axes, is not a note."""
        notes = cls()
        for part in returned if isinstance(returned, tuple) else (returned,):
            if isinstance(part, str):
                notes.sentence = part
            elif isinstance(part, Mapping):
                notes.readouts = {str(name): shown(value, number) for name, value in part.items()}
            elif isinstance(part, pd.DataFrame):
                notes.table = part
        return notes

    def rows(self, number: Callable[[Any], str]) -> list[Any]:
        """The table as text, its heading first, with the index as the first column."""
        if self.table is None:
            return []
        heading = [str(self.table.index.name or "row"), *map(str, self.table.columns)]
        columns = [self.table.index.tolist(), *self.table.to_numpy(dtype=object).T.tolist()]
        return [
            heading,
            *zip(*([shown(value, number) for value in column] for column in columns), strict=True),
        ]

    def lines(self) -> list[str]:
        readouts = ";  ".join(f"{name} = {value}" for name, value in self.readouts.items())
        return [line for line in (readouts, self.sentence) if line]
