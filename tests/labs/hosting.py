"""Stand in for JupyterLab: run cells with their metadata, and write there what a widget asks."""

import json
from contextlib import contextmanager
from types import SimpleNamespace
from uuid import uuid4

from svmviz_labs.memory import cell


class Host:
    """With `names_cells=False` it sends no metadata, like nbclient and some editors."""

    def __init__(self, monkeypatch, names_cells=True):
        self.names_cells = names_cells
        self.metadata = {}  # by cell
        self._shell = SimpleNamespace(parent_header={})
        monkeypatch.setattr(cell, "get_ipython", lambda: self._shell)
        monkeypatch.setattr(cell, "_recent", {})

    @contextmanager
    def running(self, name="first"):
        sent = {**self.metadata.get(name, {}), "cellId": name} if self.names_cells else {}
        header = {"msg_type": "execute_request", "msg_id": uuid4().hex}
        self._shell.parent_header = {"header": header, "metadata": sent}
        yield
        self._shell.parent_header = {"header": {"msg_type": "comm_msg"}}

    def show(self, lab, name="first"):
        with self.running(name):
            assert lab.widget
        return lab

    def write(self, widget):
        if widget.to_write:
            asked = json.loads(widget.to_write)
            metadata = self.metadata.setdefault(asked["cell"], {})
            metadata[asked["key"]] = asked["record"]
            if asked["record"] is None:
                del metadata[asked["key"]]

    def restart_kernel(self):
        cell._recent.clear()

    def next_day(self, lab, new):
        """Save the work in a lab, and show a new one in a new kernel."""
        self.write(lab.page.canvas)
        self.restart_kernel()
        return self.show(new)
