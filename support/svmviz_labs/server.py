"""A Jupyter server extension: a saved lab reopens live if it can, and as its picture otherwise.

A lab's output holds a widget view and a PNG. JupyterLab prefers the view, and shows "model not
found" once the kernel has lost the widget. So saving stashes the view in the output's metadata, and
opening puts it back only if the notebook's kernel says that it still has that widget.
"""

import asyncio
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.handlers import ContentsHandler
from jupyter_server.utils import url_path_join

VIEW = "application/vnd.jupyter.widget-view+json"
TIMEOUT = 5  # seconds; a kernel that is running a cell cannot answer


def _labs(model: dict) -> Iterator[dict]:
    if model.get("type") == "notebook" and model.get("content"):
        for cell in model["content"].get("cells", []):
            for output in cell.get("outputs", []):
                if isinstance(output.get("metadata", {}).get("svmviz"), dict):
                    yield output


def stash_views(model: dict, **_: object) -> None:
    """The pre-save hook. If a hook raises, Jupyter logs the error and saves all the same."""
    for output in _labs(model):
        if VIEW in output["data"] and "image/png" in output["data"]:
            output["metadata"]["svmviz"]["view"] = output["data"].pop(VIEW)


async def _widgets(handler: ContentsHandler, path: str) -> list[str]:
    """The ids of the widgets in this notebook's kernel."""
    if not await handler.session_manager.session_exists(path=path):
        return []
    session = await handler.session_manager.get_session(path=path)
    client = handler.kernel_manager.get_kernel(session["kernel"]["id"]).client()
    client.session.session = str(uuid4())  # the kernel tells its clients apart by this
    try:
        client.comm_info(target_name="jupyter.widget")
        reply = await ensure_async(client.get_shell_msg(timeout=TIMEOUT))
        return list(reply["content"]["comms"])
    finally:
        client.stop_channels()


class WithLiveViews:
    """The server's contents manager, except that `get` puts back the views of living labs."""

    def __init__(self, files: Any, handler: ContentsHandler) -> None:
        self.files, self.handler = files, handler

    def __getattr__(self, name: str) -> Any:
        return getattr(self.files, name)

    async def get(self, path: str, **options: Any) -> dict:
        model = await ensure_async(self.files.get(path, **options))
        try:
            labs = [lab for lab in _labs(model) if "view" in lab["metadata"]["svmviz"]]
            if labs:
                alive = await asyncio.wait_for(_widgets(self.handler, model["path"]), TIMEOUT)
                for lab in labs:
                    if lab["metadata"]["svmviz"]["view"]["model_id"] in alive:
                        lab["data"][VIEW] = lab["metadata"]["svmviz"].pop("view")
        except Exception as error:  # the notebook must open whatever happens here
            self.handler.log.warning("svmviz: the labs of %s open as pictures: %r", path, error)
        return model


class NotebookHandler(ContentsHandler):
    """Changes only what the browser is sent: trust, copies and exports see the file as it is."""

    @property
    def contents_manager(self) -> Any:
        return WithLiveViews(super().contents_manager, self)


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(stash_views)
    # An upload travels as one message. Tornado would drop the connection at 10 MB, without a
    # word, which is less than `read_data` accepts.
    server.web_app.settings.setdefault("websocket_max_message_size", 100_000_000)
    route = url_path_join(server.base_url, r"/api/contents(?P<path>/.+\.ipynb)")
    server.web_app.add_handlers(".*$", [(route, NotebookHandler)])
