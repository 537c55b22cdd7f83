"""Run a notebook in a kernel of its own."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import zmq
from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from traitlets.config import Config


def calling(function: str, *arguments: str) -> NotebookNode:
    """A cell that calls the function with this full name, to prepare the kernel."""
    module = function.rpartition(".")[0]
    return new_code_cell(f"import {module}; {function}(*{arguments!r})")


def run(
    notebook: NotebookNode,
    path: Path,
    after_cell: Callable[[NotebookNode, int], None] | None = None,
    **options: Any,
) -> None:
    """Run it in place, in the folder of its path. A failure raises ValueError, and names it."""

    def on_cell_executed(cell: NotebookNode, cell_index: int, **_: object) -> None:
        if after_cell:
            after_cell(cell, cell_index)
        # A picture or a lab that fails as it is displayed does not stop its cell.
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and "raises-exception" not in cell.metadata.get("tags", ()):
            raise CellExecutionError.from_cell_and_msg(cell, errors[0])

    config = Config()
    # Recent kernels warn at every start unless their connection is encrypted.
    if hasattr(KernelManager, "transport_encryption") and zmq.has("curve"):
        config.KernelManager.transport_encryption = "auto"
    client = NotebookClient(
        notebook,
        config=config,
        kernel_name="python3",
        store_widget_state=False,
        resources={"metadata": {"path": str(path.parent)}},
        on_cell_executed=on_cell_executed,
        **options,
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise ValueError(f"{path.name} stopped at {error.ename}: {error.evalue}") from error
    except (RuntimeError, TimeoutError) as error:  # the kernel died, hung or did not start
        raise ValueError(f"{path.name}: {error}") from error
