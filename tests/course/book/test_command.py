"""`svmviz book`, on a lecturer's own small course."""

import re
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmviz_course.book import command, folder
from svmviz_course.book.repository import binder_link, binder_spec
from svmviz_course.book.running import NotebookRun
from svmviz_course.cli import main

LAB = """import ipywidgets, svmviz
svmviz.Lab(lambda ax, k: {"square": k * k}, k=ipywidgets.IntSlider(max=4))"""


def write(path, text, *code):
    cells = [new_markdown_cell(text), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), path)


@pytest.fixture
def course(tmp_path, monkeypatch):
    write(tmp_path / "01_mine.ipynb", "# Mine\n\nFirst words.", LAB, "print('<b>', 6 * 7)")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_lecturers_notebook_becomes_a_chapter_and_only_new_code_runs_again(course, capsys):
    write(course / "01_mine-Copy1.ipynb", "# A copy")
    write(course / "exam.ipynb", "# Secret")
    main(["book", "site", "--repository", "https://github.com/OWNER/NAME.git"])
    said, site = capsys.readouterr().out, course / "site"
    assert "[1/1] 01_mine: 1 lab, 10 frames" in said
    assert re.findall(r"Left out: (\S+)\. ", said) == ["01_mine-Copy1.ipynb", "exam.ipynb"]
    page = BeautifulSoup((site / "01_mine.html").read_bytes(), "html.parser")
    binder, download = (link["href"] for link in page.select(".book-buttons a"))
    assert (
        binder
        == "https://mybinder.org/v2/gh/OWNER/NAME/HEAD?urlpath=lab/tree/notebooks/01_mine.ipynb"
    )
    assert nbformat.read(site / download, 4).cells[1].source == LAB
    assert (site / page.select_one(".book-lab")["data-narrow"]).is_file()
    assert page.select_one("pre.book-output").text == "<b> 42"

    (site / "CNAME").write_text("the owner's")
    (course / "01_mine.ipynb").unlink()
    write(course / "02_moved.ipynb", "# Mine\n\nSecond words.", LAB, "print('<b>', 6 * 7)")
    main(["book", "site", "02"])
    assert "Recording" not in capsys.readouterr().out
    assert "Second words." in (site / "02_moved.html").read_text("utf-8")
    assert not (site / "01_mine.html").exists()
    assert (site / "CNAME").read_text() == "the owner's"
    assert not any("mybinder" in page.read_text("utf-8") for page in site.glob("*.html"))


def test_a_change_to_the_code_or_to_a_file_that_it_names_needs_a_new_recording(course):
    def recording():
        return NotebookRun.of(course / "01_mine.ipynb", course).folder

    write(course / "01_mine.ipynb", "", "open('birds.csv')")
    seen = {recording()}
    (course / "handout.pdf").write_text("no part of it")
    assert recording() in seen
    for name, text in [("birds.csv", "1"), ("birds.csv", "2"), ("helper.py", "k = 1")]:
        (course / name).write_text(text)
        assert recording() not in seen
        seen.add(recording())
    write(course / "01_mine.ipynb", "", "open('birds.csv').read()")
    assert recording() not in seen


def test_a_change_to_any_package_that_draws_a_chapter_needs_a_new_recording(course, monkeypatch):
    write(course / "01_mine.ipynb", "", "from svmlessons.handwritten_digits import labs")
    read = []
    read_bytes = Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    NotebookRun.of(course / "01_mine.ipynb", course)
    folders = {path.parent.name for path in read}
    assert {"svm", "render", "svmviz_tables", "kit", "recording"} <= folders
    assert {"in_kernel.py", "search.npz"} <= {path.name for path in read}
    assert "slack" not in folders


def test_a_notebook_that_fails_is_named_and_no_page_is_written(course):
    write(course / "01_mine.ipynb", "# Mine", "1 / 0")
    with pytest.raises(SystemExit, match=r"01_mine\.ipynb stopped at ZeroDivisionError"):
        main(["book", "site"])
    assert not list((course / "site").glob("*.html"))


@pytest.mark.parametrize("target", [".", "mine", "mine/index.html"])
def test_what_is_not_a_book_is_left_alone(course, target):
    (course / "mine").mkdir()
    (course / "mine/index.html").write_text("mine")
    before = {path: path.is_file() and path.read_bytes() for path in course.rglob("*")}
    with pytest.raises(SystemExit, match="Name a new"):
        main(["book", target])
    assert {path: path.is_file() and path.read_bytes() for path in course.rglob("*")} == before


def test_a_record_cannot_have_a_file_outside_the_book_removed(tmp_path):
    folder.claim(tmp_path / "site")
    (tmp_path / "mine.txt").write_text("mine")
    (tmp_path / "site" / folder.RECORD).write_text('["../mine.txt"]')
    folder.publish(tmp_path / "site", {"index.html": b""}, [])
    assert (tmp_path / "mine.txt").exists()


@pytest.mark.parametrize("name", ["index.html", "old.html", "new.html", folder.RECORD])
def test_a_build_replaces_and_removes_nothing_of_the_owners(tmp_path, name):
    folder.claim(tmp_path)
    folder.publish(tmp_path, {"index.html": b"1", "old.html": b"1"}, [])
    (tmp_path / name).write_text("mine")
    named = "index.html" if name == folder.RECORD else name  # with no record, no page is ours
    with pytest.raises(ValueError, match=f"{named}.*new folder"):
        folder.publish(tmp_path, {"index.html": b"2", "new.html": b"2"}, [])
    assert (tmp_path / name).read_text() == "mine"
    assert b"2" not in {path.read_bytes() for path in tmp_path.iterdir()}


def test_without_the_extra_it_says_how_to_install_it(course, monkeypatch):
    def missing(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(command, "version", missing)
    with pytest.raises(SystemExit, match=re.escape('pip install ".[book]"')):
        main(["book", "site"])
    assert not (course / "site").exists()


@pytest.mark.parametrize(
    ("address", "spec"),
    [
        ("https://www.github.com/a/b.c/", "gh/a/b.c/HEAD"),
        ("https://github.com/a/b/tree/spring", "gh/a/b/spring"),
        ("https://gitlab.com/a/b/c/-/tree/main", "gl/a%2Fb%2Fc/main"),
        ("https://git.example.org/a/b.git", "git/https%3A%2F%2Fgit.example.org%2Fa%2Fb/HEAD"),
    ],
)
def test_binder_is_told_the_repository(address, spec):
    assert binder_spec(address) == spec


@pytest.mark.parametrize(
    "address",
    [
        "",
        "a/b",
        "git@github.com:a/b.git",
        "https://me:secret@github.com/a/b",
        "https://github.com/a",
    ],
)
def test_an_address_that_is_not_public_is_refused_before_any_work(course, address):
    with pytest.raises(SystemExit, match="public address") as refusal:
        main(["book", "site", f"--repository={address}"])
    assert "secret" not in str(refusal.value)
    assert not Path("site").exists()


def test_binder_opens_the_notebook_where_the_repository_has_it(tmp_path):
    (tmp_path / ".git").mkdir()
    link = binder_link("gh/a/b/HEAD", tmp_path / "week/01_a.ipynb")
    assert link.endswith("?urlpath=lab/tree/week/01_a.ipynb")
