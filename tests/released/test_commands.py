"""`svmviz figures` and `svmviz present` as released, and the page hooks of a lab."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from svmviz_course import course

LAB = """
import ipywidgets, svmviz

def view(ax, X, y, C):
    fit = svmviz.soft_margin(X, y, C)
    svmviz.plot(fit, ax=ax)
    return f"C is {C:g}, and row 3 is at {X[3, 0]:g}."

X = [[-2, 0], [-2, 1], [2, 0], [2, 1], [1, 3], [-1, -2], [1.8, 0.8]]
y = [-1, -1, 1, 1, 1, -1, -1]
svmviz.Lab(view, X=X, y=y, C=ipywidgets.IntSlider(1, min=1, max=9))
"""
REFUSAL = """
import matplotlib.pyplot as plt
try:
    svmviz.hard_margin(X, y)
except svmviz.NotSeparableError as error:
    refusal = error
svmviz.Lab(lambda ax: svmviz.plot(refusal, ax=ax) and None)
"""


@pytest.fixture
def talk(tmp_path):
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [nbformat.v4.new_code_cell(source, metadata=slide) for source in (LAB, REFUSAL)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path = tmp_path / "talk.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def svmviz(*words, cwd):
    command = [sys.executable, "-m", "svmviz_course", *words]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True).returncode


def test_figures_of_a_released_copy_once_it_is_migrated(copies):
    old_copy = copies / "v1"
    course.copy(old_copy)
    words = ["figures", "out", "10", "--format", "svg", "--notation", "theta"]
    assert svmviz(*words, cwd=old_copy) == 0
    assert "<svg" in (old_copy / "out/10-lift-to-a-bowl.svg").read_text("utf-8")


def test_help_succeeds_and_a_mistake_fails(tmp_path):
    assert svmviz("lab", "--help", cwd=tmp_path) == 0
    assert svmviz("figures", "out", "--format", "gif", cwd=tmp_path) != 0
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
        found = list(filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])))
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium was not found.")
        with playwright.chromium.launch(executable_path=found[0]) as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.set_default_timeout(120_000)
            yield page


def test_slides_show_a_live_lab_with_its_page_hooks(page, serve, talk):
    words = ["present", "talk.ipynb", "--notation", "theta", "--theme=dark"]
    with serve(*words, cwd=talk.parent) as address:
        page.goto(address(), wait_until="commit")
        lab = page.locator(".svmviz").first
        roles = ["boundary", "margin", "band", "w", "slack", "points", "free", "bounded"]
        for role in [*roles, "misclassified"]:
            lab.locator(f"svg [data-role={role}]").first.wait_for(state="attached")

        lab.locator(".svmviz-control-C [role=slider]").press("ArrowRight")
        expect(lab).to_contain_text("C is 2, and row 3 is at 2.", timeout=60_000)
        lab.locator("[data-point='3']").press("ArrowLeft")
        expect(lab).to_contain_text("row 3 is at 1.", timeout=60_000)

        page.add_style_tag(
            content=".svmviz { --svmviz-height: 600px !important; --svmviz-font: 17px !important }"
        )
        expect(lab).to_have_css("height", "600px", timeout=60_000)
        expect(lab).to_have_css("font-size", "17px", timeout=60_000)

        page.keyboard.press("PageDown")
        page.wait_for_url("**#2", wait_until="commit")
        for role in ("hull", "witness"):
            page.locator(f".svmviz svg [data-role={role}]").first.wait_for(state="attached")
