"""Nothing private is in any byte of a built book."""

import base64
import gzip
import json
import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import (
    new_code_cell,
    new_markdown_cell,
    new_notebook,
    new_output,
    new_raw_cell,
)

from svmviz_course.book import folder, public
from svmviz_course.cli import main

NOTES = {"slideshow": {"slide_type": "notes"}}
NOISY = """import sys, warnings, helper, pathlib
from IPython.display import HTML, display
helper.warn()
print(word + "stderr", file=sys.stderr)
print("Data in", pathlib.Path("birds.csv").resolve(), sys.executable)
display(HTML(f"<b>Bold</b><!-- {word}html -->"), metadata={"note": word})
display({"text/plain": "Plain", "application/json": {"note": word}}, raw=True)"""
HIDDEN = """import matplotlib.pyplot as plt
word = "SECRET"
print(word)
plt.title(word)
plt.show()"""


def lecturers_notebook():
    stored = [new_output("stream", text="SECRET output")]
    picture = {"image/png": base64.b64encode(b"SECRET").decode()}
    cells = [
        new_markdown_cell(
            "# Mine\n\nFor all. <!-- SECRET comment -->\n\n<div hidden>SECRET element</div>",
            metadata={"todo": "SECRET", "tags": ["SECRET"]},
            attachments={"SECRET.png": picture},
            id="SECRET",
        ),
        new_markdown_cell("## SECRET note", metadata=NOTES),
        new_markdown_cell("SECRET aside", metadata={"tags": ["notebook-only"]}),
        new_raw_cell("SECRET raw"),
        new_code_cell(HIDDEN, metadata=NOTES),
        new_code_cell(NOISY, outputs=stored, execution_count=7),
        new_code_cell("helper.fail()", metadata={"tags": ["raises-exception"]}),
    ]
    kernel = {"name": "SECRET", "display_name": "SECRET"}
    return new_notebook(cells=cells, metadata={"author": "SECRET", "kernelspec": kernel})


def test_a_built_book_holds_no_secret(tmp_path, monkeypatch, capsys):
    own = tmp_path / "SECRET folder"
    own.mkdir()
    monkeypatch.chdir(own)
    Path("helper.py").write_text(
        "import warnings\ndef warn(): warnings.warn('Careful')\n"
        "def fail(): open(__file__ + '.gone')  # SECRET traceback\n"
    )
    nbformat.write(lecturers_notebook(), "06_mine.ipynb")
    exam = new_notebook(cells=[new_markdown_cell("# SECRET exam", metadata={"figure": "a"})])
    for name in ("2027_exam_solutions", "1_exam", "06_mine-Copy1", "06_mine (1)", "exam"):
        nbformat.write(exam, f"{name}.ipynb")
    earlier = {"07_SECRET.html": b"SECRET", "notebooks/06_mine.ipynb": b"SECRET"}
    for name, content in (earlier | {"_recorded/0123456789ab/outputs.json": b"SECRET"}).items():
        Path("site", name).parent.mkdir(parents=True, exist_ok=True)
        Path("site", name).write_bytes(content)
    Path("site", folder.RECORD).write_text(json.dumps(list(earlier)))

    main(["book", "site"])

    listed = capsys.readouterr().out.split("will publish")[1].split("Recording")[0]
    assert re.findall(r"    (.*)", listed) == ["06_mine.ipynb, without 4 private cells"]
    for path in filter(Path.is_file, Path("site").rglob("*")):
        content = str(path).encode() + path.read_bytes()
        for packed in re.findall(rb"H4sI[\w+/=]+", content):
            content += gzip.decompress(base64.b64decode(packed))
        for secret in ("SECRET", "U0VDUkVU", "Careful", str(tmp_path), str(Path.home() / "x")[:-1]):
            assert secret.encode() not in content, (path, secret)
    assert b"secret" not in Path("site/searchindex.js").read_bytes()
    assert not list(Path("site").glob("_recorded/*/*.svg"))
    page = Path("site/06_mine.html").read_text("utf-8")
    for shown in ("For all.", "Data in ./birds.csv", "<b>Bold</b>", "Plain", "./helper.py.gone"):
        assert shown in page.replace("\\", "/")
    download = nbformat.read("site/notebooks/06_mine.ipynb", 4)
    nbformat.validate(download)
    assert [cell.source for cell in download.cells[1:]] == [NOISY, "helper.fail()"]


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- one\n\ntwo -->",
        '<div class="a" style="display: none"><div>one</div> two</div>',
        "<P HIDDEN>one</P>",
        "<script>one()</script>",
        "[//]: # (one)",
    ],
)
def test_what_no_reader_sees_is_taken_out(hidden):
    assert public.visible(f"Before\n{hidden}\nafter") == "Before\n\nafter"


@pytest.mark.parametrize(
    "text",
    [
        "`<!-- a -->` and\n```html\n<!-- b -->\n\n<script>\n```",
        "<!--book: Press **Next**.-->",
        '<img alt="a hidden layer" src="a.png"> <i aria-hidden="true">x</i> $a<b$ is hidden',
    ],
)
def test_what_a_reader_sees_stays(text):
    assert public.visible(text) == text
