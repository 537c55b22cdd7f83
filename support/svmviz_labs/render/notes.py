"""What a view returns beside its picture: a sentence, readouts and a table, all as plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmviz_labs.conventions import Conventions

_FLOAT = float | np.floating


def as_text(value: object, number: Callable[[ArrayLike], str]) -> str:
    """A value as text. `number` writes floats and vectors."""
    if isinstance(value, _FLOAT):
        return number(value) if value else "0"  # most of a table is zeros
    if isinstance(value, np.ndarray) and value.dtype.kind in "fiu":
        return number(value)
    return str(value)


@dataclass
class Notes:
    sentence: str = ""
    readouts: dict[str, str] = field(default_factory=dict)
    table: pd.DataFrame | None = None

    @classmethod
    def of_view(cls, returned: object, conventions: Conventions) -> "Notes":
        """Sort a view's result by type. Anything else, such as an Axes, is not a note."""
        notes = cls()
        for part in returned if isinstance(returned, tuple) else (returned,):
            if isinstance(part, str):
                notes.sentence = part
            elif isinstance(part, Mapping):
                notes.readouts = {str(k): as_text(v, conventions.number) for k, v in part.items()}
            elif isinstance(part, pd.DataFrame):
                notes.table = part
        return notes

    @classmethod
    def of_error(cls, error: Exception) -> "Notes":
        if isinstance(error, ValueError):
            return cls(str(error))
        return cls(f"This state cannot be drawn ({type(error).__name__}: {error}).")

    def rows(self, conventions: Conventions) -> list[Sequence[str]]:
        """The table as text, its heading first, with the index as the first column."""
        if self.table is None:
            return []
        heading = [str(self.table.index.name or "row"), *map(str, self.table.columns)]
        columns = [self.table.index.tolist(), *self.table.to_numpy(dtype=object).T.tolist()]
        texts = [[as_text(value, conventions.number) for value in column] for column in columns]
        return [heading, *zip(*texts, strict=True)]

    def lines(self) -> list[str]:
        readouts = ";  ".join(f"{name} = {value}" for name, value in self.readouts.items())
        return [line for line in (readouts, self.sentence) if line]
