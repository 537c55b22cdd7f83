"""A class under a real JupyterHub on loopback: `python -m benchmarks.hub [STUDENTS]`.

Needs `pip install jupyterhub`, and `configurable-http-proxy` from npm on PATH.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import expect

from benchmarks.student import Student, api
from tests.browser.driver import COURSE, Window, chromium, stop
from tests.browser.labs import drag, point, readout

NOTEBOOK = "00_start_here.ipynb"
STEPS = 150
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {token!r}
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {home!r}
c.Spawner.args = ["--allow-root", "--LabApp.news_url=", "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.expose_app_in_browser=True"]
c.Spawner.environment = dict(OPENBLAS_NUM_THREADS="1")
c.Spawner.env_keep = ["PATH", "LANG"]
c.Spawner.http_timeout = c.Spawner.start_timeout = 180
c.JupyterHub.services = [dict(name="bench", api_token={token!r})]
c.JupyterHub.load_roles = [dict(name="bench", services=["bench"],
    scopes=["admin:users", "admin:servers", "access:servers"])]
"""


def _until(ready):
    for _ in range(600):
        with suppress(OSError):
            if ready():
                return
        time.sleep(0.3)
    raise TimeoutError("The hub did not get ready.")


@contextmanager
def hub(names):
    """Yields the hub's address and a token. Each name gets a server and a copy of the course."""
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
    ports, token = [probe.getsockname()[1] for probe in probes], secrets.token_hex(16)
    for probe in probes:
        probe.close()
    with tempfile.TemporaryDirectory() as folder:
        config = CONFIG.format(ports=ports, token=token, home=f"{folder}/{{username}}")
        Path(folder, "jupyterhub_config.py").write_text(config)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        process = psutil.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=folder,
            env={**os.environ, "PATH": path},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        url = f"http://127.0.0.1:{ports[0]}"
        try:
            _until(lambda: api(f"{url}/hub/api/", token))
            for name in names:
                shutil.copytree(COURSE, Path(folder, name))
                user = f"{url}/hub/api/users/{name}"
                api(user, token, "POST", {})
                api(f"{user}/server", token, "POST", {})
                _until(lambda user=user: api(user, token)["server"])
            yield url, token
        finally:
            stop(process, timeout=30)


def check_in_a_browser(url, token, name):
    """Log in, run the notebook, save, reload the page, and drag a point."""
    with chromium() as browser, Window(browser) as window:
        page = window.page
        page.goto(f"{url}/user/{name}/lab/tree/{NOTEBOOK}")
        page.fill("#username_input", name)
        page.fill("#password_input", token)
        page.click("#login_submit")
        panel = "window.jupyterapp?.shell.currentWidget"
        window.wait(f"{panel}?.sessionContext?.session?.kernel?.status === 'idle'")
        page.evaluate(
            "async () => void await jupyterapp.commands.execute('notebook:run-all-cells')"
        )
        page.evaluate(f"{panel}.context.save()")
        page.reload()
        lab = page.locator(".svmviz").first
        window.wait(f"{panel}?.content?.widgets?.length > 1")
        page.evaluate(f"""() => {panel}.content.scrollToItem({panel}.content.widgets.findIndex(
            cell => cell.model.getMetadata("figure")), "center").catch(() => {{}})""")
        point(lab, 0).wait_for()
        lab.evaluate("lab => lab.scrollIntoView({ block: 'center' })")
        page.wait_for_timeout(1000)
        before = readout(lab, "rings").inner_text()
        drag(point(lab, 0), (150, 90))
        expect(readout(lab, "rings")).not_to_have_text(before, timeout=30_000)


def main(count=10):
    names = [f"student{k}" for k in range(count)]
    with hub(names) as (url, token), ThreadPoolExecutor(count) as pool:
        students = [Student(f"{url}/user/{name}", token) for name in names]
        list(pool.map(lambda student: student.run_notebook(NOTEBOOK), students))
        print(
            "| Dragging at once | Median step | 95th percentile | CPU per step |\n|---|---|---|---|"
        )
        for some in (students[:1], students):
            processes = [p for student in some for p in (student.process, student.process.parent())]
            cpu = -sum(sum(process.cpu_times()[:2]) for process in processes)
            laps = pool.map(
                lambda student: list(student.drag(next(iter(student.labs)), STEPS)), some
            )
            median, slow = 1000 * np.percentile(list(laps), [50, 95])
            cpu += sum(sum(process.cpu_times()[:2]) for process in processes)
            each = 1000 * cpu / STEPS / len(some)
            print(f"| {len(some)} | {median:.0f} ms | {slow:.0f} ms | {each:.0f} ms |")
        kernel = np.mean([student.megabytes() for student in students])
        server = np.mean([student.process.parent().memory_info().rss / 1e6 for student in students])
        print(
            f"\nResident per student: kernel {kernel:.0f} MB, server {server:.0f} MB.", flush=True
        )
        check_in_a_browser(url, token, names[0])
        print("In a browser, the lab answered a drag after a reload of the page.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
