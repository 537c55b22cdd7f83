import nbformat
import pytest

from tests.browser.driver import COURSE, write_notebook
from tools.refresh import WIDGET, clean, faults, refresh

NOTEBOOKS = sorted(p for p in COURSE.rglob("*.ipynb") if p.parent.name != ".ipynb_checkpoints")


def test_a_lab_keeps_its_picture_and_a_second_run_changes_nothing(tmp_path):
    (tmp_path / "beside.txt").write_text("found")
    cells = [
        "import svmviz\nsvmviz.Lab(lambda ax, k: ax.grid(), k=1)",
        "print(open('beside.txt').read(), flush=True); print('twice')",
    ]
    path = write_notebook(tmp_path / "lab.ipynb", cells)
    ids = [cell.id for cell in nbformat.read(path, 4).cells]
    assert refresh(path)
    lab, printing = nbformat.read(path, 4).cells
    assert set(lab.outputs[0].data) == {"image/png", "text/plain"}
    assert "svmviz" not in lab.outputs[0].metadata
    assert [output.text for output in printing.outputs] == ["found\ntwice\n"]
    assert [lab.id, printing.id] == ids
    assert WIDGET not in path.read_text()
    assert not refresh(path)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "stderr"),
        ("object()", "memory address"),
    ],
)
def test_a_faulty_notebook_is_left_as_it_was(tmp_path, source, message):
    path = write_notebook(tmp_path / "bad.ipynb", [source])
    before = path.read_bytes()
    with pytest.raises(Exception, match=message):
        refresh(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_course_is_stored_as_make_notebooks_leaves_it(path):
    stored, cleaned = nbformat.read(path, 4), nbformat.read(path, 4)
    clean(cleaned)
    assert faults(stored) == []
    assert stored == cleaned
    code = [cell for cell in stored.cells if cell.cell_type == "code" and cell.source.strip()]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
