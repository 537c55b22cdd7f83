"""Try a lab in Firefox or WebKit, which Playwright drives only in builds of its own.

    python -m tests.browser.other_browsers firefox OUTDIR          # needs geckodriver
    xvfb-run python -m tests.browser.other_browsers webkit OUTDIR  # needs WebKitWebDriver

It drags a point and a slider, uses the keys and a button, and saves a screenshot after each step.
With `--book DIR`, it does so in a built book, and then takes a screenshot of each chapter.
"""

import argparse
import base64
import json
import shutil
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError, URLError

import psutil

from tests.browser.driver import TIMEOUT, Jupyter, free_port, stop, write_notebook

CELL = "import svmviz\nsvmviz.explore(*svmviz.datasets.blobs(12, gap=3))"
POINT, SLIDER = "[data-point='0']", ".svmviz-control-C [role=slider]"
READOUT = "document.querySelector('[data-readout=objective] b')?.textContent"
ARROW_UP = "\ue013"  # WebDriver's code for the key


class Browser:
    """The few commands of the WebDriver protocol that this needs."""

    def __init__(self, url):
        self.url = url

    def ask(self, command, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(self.url + command, data, headers, method=method)
        try:
            with urllib.request.urlopen(request, timeout=TIMEOUT) as reply:
                return json.load(reply)["value"]
        except HTTPError as error:
            raise RuntimeError(error.read().decode()) from None

    def value(self, expression):
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.ask("/screenshot", "GET")))

    def drag(self, selector, dx=0, dy=0):
        element = self.ask("/element", using="css selector", value=selector)
        step = {"type": "pointerMove", "origin": "pointer", "x": dx // 5, "y": dy // 5}
        moves = [
            {"type": "pointerMove", "origin": element, "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            *[{**step, "duration": 50}] * 5,
            {"type": "pointerUp", "button": 0},
        ]
        self.ask("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def press(self, key):
        keys = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")] * 5
        self.ask("/actions", actions=[{"type": "key", "id": "keys", "actions": keys}])


def until(what, condition):
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        with suppress(URLError):
            if result := condition():
                return result
        time.sleep(0.2)
    raise TimeoutError(f"Waited in vain for {what}.")


@contextmanager
def launch(name):
    port = free_port()
    if name == "firefox":
        command = ["geckodriver", f"--port={port}", f"--websocket-port={free_port()}"]
        binary = shutil.which("firefox") or shutil.which("firefox-esr")
        wanted = {"moz:firefoxOptions": {"binary": binary, "args": ["-headless"]}}
    else:
        command, wanted = ["WebKitWebDriver", f"--port={port}"], {}
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        driver = Browser(f"http://127.0.0.1:{port}")
        until(command[0], lambda: driver.ask("/status", "GET"))
        session = driver.ask("/session", capabilities={"alwaysMatch": wanted})
        print(*(session["capabilities"][key] for key in ("browserName", "browserVersion")))
        yield Browser(f"{driver.url}/session/{session['sessionId']}")
    finally:
        stop(process, timeout=2)


def try_a_lab(browser, jupyter, pictures):
    write_notebook(jupyter.root / "lab.ipynb", [CELL])
    browser.ask("/window/rect", width=1280, height=900)
    browser.ask(
        "/url", url=f"{jupyter.url}/lab/tree/{jupyter.folder}lab.ipynb?token={jupyter.token}"
    )
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    until("the kernel", lambda: browser.value(f"{kernel}?.status === 'idle'"))
    browser.value("""(window.errors = [], addEventListener("error", e => errors.push(e.message)),
        addEventListener("unhandledrejection", e => errors.push(`${e.reason}`)),
        void jupyterapp.commands.execute("notebook:run-all-cells"))""")
    opening = until("the lab", lambda: browser.value(READOUT))
    steps = {
        "drag": lambda: browser.drag(POINT, 120, -90),
        "keys-on-point": lambda: browser.press(ARROW_UP),
        "slider": lambda: browser.drag(SLIDER, -100),
        "keys-on-slider": lambda: browser.press(ARROW_UP),
        "reset": lambda: browser.drag("[data-action=reset]"),
    }
    take(browser, steps, READOUT, pictures)
    assert browser.value(READOUT) == opening
    assert (problems := browser.value("errors") + jupyter.complaints()) == [], problems


def take(browser, steps, readout, pictures):
    for name, step in steps.items():
        before = browser.value(readout)
        step()
        try:
            until(f"an answer to {name}", lambda old=before: browser.value(readout) != old)
            time.sleep(2)  # for the last frame of the step
        finally:
            browser.screenshot(f"{pictures}-{name}.png")
        print(f"{name}: from {before} to {browser.value(readout)}", flush=True)


def try_the_book(browser, book, pictures):
    def visit(name, lab):
        browser.ask("/url", url=(book / name).as_uri())
        browser.value(f"""(window.lab = document.querySelectorAll(".book-lab")[{lab}],
            lab.id = "tried", lab.scrollIntoView({{ block: "end", behavior: "instant" }}))""")
        until("the lab", lambda: browser.value("!!lab.querySelector('svg')"))

    browser.ask("/window/rect", width=1280, height=1100)
    browser.ask("/url", url=(book / "playground.html").as_uri())
    until("the playground", lambda: browser.value(READOUT))
    steps = {
        "playground-drag": lambda: browser.drag("[data-point='0']", 260, -60),
        "playground-slider": lambda: browser.drag(".svmviz-control-C input", 100),
    }
    take(browser, steps, READOUT, pictures)
    visit("04_slack.html", 2)
    steps = {
        "drag": lambda: browser.drag("#tried .svmviz-handle", -40, -60),
        "keys-on-point": lambda: browser.press(ARROW_UP),
        "slider": lambda: browser.drag("#tried [type=range]", -100),
        "keys-on-slider": lambda: browser.press(ARROW_UP),
        "tour": lambda: browser.drag("#tried [data-action=tour]"),
    }
    take(browser, steps, "lab.querySelector('.svmviz').link.scene.id", pictures)
    faults = (Path(__file__).parent / "book_faults.js").read_text().strip().removesuffix(";")
    for path in sorted(book.glob("[0-9]*.html")):
        visit(path.name, 0)
        browser.screenshot(f"{pictures}-{path.stem}.png")
        assert (found := browser.value(f"({faults})(lab.querySelector('.svmviz'))")) == [], found


def main():
    parser = argparse.ArgumentParser(description="Try a lab in another browser.")
    parser.add_argument("browser", choices=["firefox", "webkit"])
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--book", type=Path)
    options = parser.parse_args()
    options.outdir.mkdir(parents=True, exist_ok=True)
    pictures = options.outdir / options.browser
    with launch(options.browser) as browser:
        if options.book:
            try_the_book(browser, options.book.resolve(), pictures)
        else:
            with Jupyter(None) as jupyter:
                try_a_lab(browser, jupyter, pictures)


if __name__ == "__main__":
    main()
