import pytest
from nbformat.v4 import new_markdown_cell

from svmviz_course import course
from tests.browser.driver import write_notebook


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A small stand-in for the installed course. The current folder is an empty one."""
    folder = tmp_path / "shipped"
    for name in ("__pycache__/start.pyc", "svmlessons/slack.py", "lessons/__init__.py"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text("")
    (folder / "start.py").write_text("answer = 42\n")
    write_notebook(folder / "00_start_here.ipynb", [new_markdown_cell("# Start")])
    write_notebook(folder / "04_margin.ipynb", [new_markdown_cell("# Margin")])
    monkeypatch.setattr(course, "original", lambda: folder)
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return folder
