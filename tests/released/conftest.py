"""Guards of the release: what a released program, notebook or copy of the course relies on.

They use public behaviour only, and pass on the release itself (53f0134). When one fails, mend the
code and not the test.

`course.tar.xz` is a copy that the released `svmviz lab` made, and that somebody then worked in:

- every notebook but the formula card was saved without its outputs, some with answers typed in,
  which are marked `# my answer`;
- notebook 00 was run, so it holds the outputs of labs whose kernel is gone;
- `notes.txt`, `lessons/mine.py` and `lessons/slack/extra.py` were added;
- a line was added to `lessons/slack/exercises.py` and to `lessons/where_next/labs.py`.
"""

import os
import secrets
import socket
import subprocess
import sys
import tarfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def old_copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).with_name("course.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder / "course"


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """`with serve("lab", ..., cwd=...) as address`, where `address(path)` holds the token."""

    @contextmanager
    def serve(*words, cwd):
        home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex(16)
        folders = ["JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME", "JUPYTERLAB_WORKSPACES"]
        env = {f"{name}_DIR": str(home / name) for name in folders} | {"JUPYTER_TOKEN": token}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [sys.executable, "-m", "svmviz_course", *words, "--no-browser", f"--port={port}"]
        with subprocess.Popen(command, cwd=cwd, env=os.environ | env) as server:
            try:
                for _ in range(1800):
                    assert server.poll() is None, "The command ended without serving."
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.1)
                yield lambda path="": f"http://127.0.0.1:{port}/{path}?token={token}"
            finally:
                server.terminate()

    return serve
