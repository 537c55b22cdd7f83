from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from svmviz_course import course, figures
from svmviz_course.cli import main
from svmviz_course.written import WrittenFiles
from tests.browser.driver import COURSE, write_notebook

SETUP = """
import matplotlib.pyplot as plt
import svmviz
from start import answer
from svmviz.notation import symbols

def view(ax, k):
    ax.set_title(symbols("w") + f" is {k}")
"""


def named(source, name):
    return new_code_cell(source, metadata={"figure": name})


@pytest.mark.parametrize(
    ("file_format", "notation", "mark"),
    [("pdf", "w", b"%PDF"), ("png", "w", b"\x89PNG"), ("svg", "theta", "θ is 42".encode())],
)
def test_labs_and_plain_figures_are_written(shipped, capsys, file_format, notation, mark):
    (shipped / "00_start_here.ipynb").unlink()
    cells = [
        SETUP,
        named("view(plt.gca(), answer)", "plain"),
        named("svmviz.Lab(view, k=answer)", "lab"),
        named("svmviz.Lab(view, k=answer, t=svmviz.Tour(('Now.', {'k': 42.5})))", "toured"),
        named("for _ in range(2): view(plt.subplots()[1], answer)", "pair"),
        "view(plt.gca(), answer); plt.show()",
    ]
    write_notebook(shipped / "04_margin.ipynb", cells)
    main(["figures", "out/deep", "--format", file_format, "--notation", notation])
    files = sorted(Path("out/deep").glob("[!.]*"))
    names = ("plain", "lab", "toured", "toured-tour", "pair", "pair-2", "cell-6")
    assert {file.name for file in files} == {f"04-{name}.{file_format}" for name in names}
    if file_format == "svg":
        assert [file.stem for file in files if b"is 42.5" in file.read_bytes()] == [
            "04-toured-tour"
        ]
    assert all(mark in file.read_bytes() for file in files)
    assert "[1/1] 04_margin" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("1 / 0", "00_start_here.ipynb stopped at ZeroDivisionError"),
        (named("1", "two words/one"), "may hold only letters"),
    ],
)
def test_one_bad_notebook_fails_the_command_but_not_the_others(shipped, cell, message):
    write_notebook(shipped / "00_start_here.ipynb", [cell])
    write_notebook(shipped / "04_margin.ipynb", [SETUP, named("view(plt.gca(), 1)", "fine")])
    with pytest.raises(SystemExit, match=message):
        main(["figures", "out"])
    assert [file.name for file in Path("out").glob("[!.]*")] == ["04-fine.pdf"]


def test_only_its_own_unchanged_files_are_replaced(shipped, capsys):
    cells = [named("view(plt.gca(), 'second')", name) for name in "abc"]
    write_notebook(shipped / "04_margin.ipynb", [SETUP, *cells])
    WrittenFiles(Path("out", figures.RECORD)).write({"04-a.svg": b"first", "04-b.svg": b"first"})
    Path("out/04-b.svg").write_text("edited")
    Path("out/04-c.svg").write_text("foreign")
    main(["figures", "out", "04", "--format", "svg"])
    assert "is second" in Path("out/04-a.svg").read_text("utf-8")
    assert not WrittenFiles(Path("out", figures.RECORD)).belongs_to_owner("04-a.svg")
    assert [Path(f"out/04-{name}.svg").read_text() for name in "bc"] == ["edited", "foreign"]
    said = capsys.readouterr().out
    assert "added them: 04-b.svg, 04-c.svg" in said and "Wrote 1 figure " in said


@pytest.mark.parametrize("path", course.numbered(COURSE), ids=lambda path: path.stem)
def test_every_picture_of_the_course_has_a_name_of_its_own(path):
    names = []
    for cell in course.read(path).cells:
        kinds = [kind for output in cell.get("outputs", []) for kind in output.get("data", {})]
        pictured = any(kind.startswith("image/") for kind in kinds)
        assert pictured == ("figure" in cell.metadata), cell.source
        if pictured:
            names.append(cell.metadata.figure)
    assert all(figures.NAME.fullmatch(name) for name in names)
    assert sorted(names) == sorted(set(names))
