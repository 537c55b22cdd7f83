"""A student without a browser: it runs a notebook and uses its labs over Jupyter's own protocol."""

import json
import time
import urllib.request
import uuid

import nbformat
import psutil
import websocket

from tests.browser.driver import COURSE


def api(url, token, method="GET", body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Authorization": f"token {token}"}, method=method)
    with urllib.request.urlopen(request, timeout=180) as reply:
        return json.loads(reply.read() or "null")


class Student:
    def __init__(self, url, token, folder=""):
        self.url, self.token = url, token
        self.kernel = api(f"{url}/api/kernels", token, "POST", {"path": folder})["id"]
        self.socket = websocket.create_connection(
            f"ws{url[4:]}/api/kernels/{self.kernel}/channels",
            header=[f"Authorization: token {token}"],
            timeout=300,
            skip_utf8_validation=True,
        )
        self.labs = {}  # the id of a lab's canvas -> its set-up and its latest frame
        self.process = psutil.Process(int(self.run("import os; print(os.getpid())")))

    def _read(self):
        """The kernel's next message. What it says of labs is noted."""
        reply = json.loads(self.socket.recv())
        kind, content = reply["msg_type"], reply["content"]
        state = content.get("data", {}).get("state", {}) if "comm" in kind else {}
        if "frame" in state:
            self.labs.setdefault(content["comm_id"], {}).update(state)
        if kind == "comm_close":
            self.labs.pop(content["comm_id"], None)
        if kind == "error":
            raise RuntimeError("\n".join(content["traceback"]))
        return reply

    def _ask(self, kind, content, metadata=None):
        """Send a message, and read on until the kernel has dealt with it."""
        name, printed = uuid.uuid4().hex, ""
        header = {"msg_id": name, "msg_type": kind, "session": self.kernel, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata or {}}
        self.socket.send(json.dumps({**message, "content": content, "channel": "shell"}))
        while True:
            reply = self._read()
            printed += reply["content"].get("text", "")
            idle = reply["content"].get("execution_state") == "idle"
            if idle and reply["parent_header"]["msg_id"] == name:
                return printed

    def run(self, code, cell=None):
        return self._ask("execute_request", {"code": code, "silent": False}, {"cellId": cell})

    def run_notebook(self, name):
        for cell in nbformat.read(COURSE / name, 4).cells:
            if cell.cell_type == "code":
                self.run(cell.source, cell.id)

    def _tell(self, lab, **content):
        data = {"method": "custom", "content": {"tab": self.kernel, **content}}
        self._ask("comm_msg", {"comm_id": lab, "data": data})

    def _answered(self, lab):
        return json.loads(self.labs[lab]["frame"])["answered"].get(self.kernel, 0)

    def act(self, lab, **action):
        """Returns the seconds until the new frame has arrived."""
        start, n = time.perf_counter(), self._answered(lab) + 1
        self._tell(lab, actions=[{**action, "n": n}])
        while self._answered(lab) < n:
            self._read()
        return time.perf_counter() - start

    def drag(self, lab, steps):
        """Move the lab's first handle to and fro, and yield the time that each step takes."""
        sets = [each for each in json.loads(self.labs[lab]["frame"])["handles"] if each["rows"]]
        for each in sets[:1]:
            (x, y), which = each["places"][0], {"name": each["name"], "panel": each["panel"]}
            for step in range(steps):
                to = [x + 0.004 * abs(step % 100 - 50), y + 0.0001 * (step // 100)]
                yield self.act(
                    lab, do="move", row=each["rows"][0], to=to, gesture=step // 20, **which
                )

    def use(self, lab):
        """Drag, try every preset and button, and rest on every slider until its frames are sent."""
        setup = self.labs[lab]["setup"]
        list(self.drag(lab, 20))
        for verb in ("preset", "button"):
            for name in setup[f"{verb}s"]:
                self.act(lab, do=verb, name=name)
        for control in setup["controls"]:
            if control["slider"]:
                self._tell(lab, prefetch=control["name"])
                while self.process.cpu_percent(0.3) > 10:
                    pass
                self._tell(lab, prefetch=None)

    def megabytes(self):
        return self.process.memory_info().rss / 1e6

    def close(self):
        self.socket.close()
        api(f"{self.url}/api/kernels/{self.kernel}", self.token, "DELETE")
