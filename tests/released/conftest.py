"""Guards of the releases: what a released program, notebook or copy of the course relies on.

But for test_migration.py, they use public behaviour only. When one fails, mend the code and not
the test. `copies.py` describes the copies of the course.
"""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from tests.course.conftest import shipped  # noqa: F401
from tests.released.copies import unpack


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("released"))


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
