"""`CellWriter`: the way into a cell's metadata for a widget that is no lab."""

from pathlib import Path

import anywidget
import traitlets

from svmviz_labs.bundle import bundle


class CellWriter(anywidget.AnyWidget):
    """It shows nothing, but must be on the page. Give it a `CellStore`'s `to_write`."""

    _esm = bundle(Path(__file__).parents[1] / "js" / "writer.js")

    to_write = traitlets.Unicode().tag(sync=True)
