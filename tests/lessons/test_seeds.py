"""No exam is written from a seed that students can read, and a seed keeps its questions."""

import csv
import hashlib
import io
import re
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from svmlessons.questions import ALL_KINDS, Sheets, practice
from svmlessons.questions.exact import tex

ROOT = Path(__file__).parents[2]
WRITERS = {
    "write": lambda sheets, folder, **options: sheets.write(folder, 2, **options),
    "write_class": lambda sheets, folder, **options: sheets.write_class(folder, 2, **options),
}
each_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@each_writer
@pytest.mark.parametrize(
    "seed",
    ["change me", " Change  ME\n", "changeme", "change_me", "A secret phrase", ""],
)
def test_a_published_seed_is_refused(tmp_path, write, seed):
    with pytest.raises(ValueError, match=r"Leave out seed=.*solutions_only=True"):
        write(Sheets(seed=seed, kinds="smo"), tmp_path)
    assert not contents(tmp_path)


@each_writer
def test_an_exam_that_was_set_from_a_published_seed_still_gets_its_solutions(tmp_path, write):
    sheets = Sheets(seed="change me", kinds="smo")
    write(sheets, tmp_path, solutions_only=True)
    written = contents(tmp_path)
    assert all("solutions" in name or name == "answers.csv" for name in written)
    answers = re.findall(r"Answer:.*", sheets.text(2, "latex", solutions=True))
    assert len(answers) == 3
    assert all(answer.encode() in b"".join(written.values()) for answer in answers)


def test_the_course_prints_no_seed_for_sheets():
    pages = [path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    cells = nbformat.read(ROOT / "notebooks/instructors/question_sheets.ipynb", 4).cells
    calls = re.findall(r"Sheets\([^)]*", "\n".join([*pages, *(cell.source for cell in cells)]))
    assert calls
    assert [call for call in calls if re.search(r"""seed=["'\d]""", call)] == []


@each_writer
def test_a_random_seed_is_kept_with_the_solutions_and_makes_the_same_sheets(
    tmp_path, write, capsys
):
    sheets = replace(Sheets(), kinds="smo")
    write(sheets, tmp_path / "first")
    first = contents(tmp_path / "first")
    (kept,) = (name for name in first if name.endswith("seed.txt"))
    seed = first.pop(kept).decode()
    assert not kept.startswith("questions") and len(seed) >= 24 and seed != Sheets().seed
    assert all((seed.encode() in text) == ("solutions" in name) for name, text in first.items())
    assert seed not in capsys.readouterr().out + repr(sheets)
    write(Sheets(seed=seed, kinds="smo"), tmp_path / "again")
    assert contents(tmp_path / "again") == first


@pytest.mark.parametrize("seed", ["秘密", "two  spaces"])
def test_a_seed_that_would_be_misprinted_is_kept_in_a_file(tmp_path, seed):
    Sheets(seed=seed, kinds="smo").write_class(tmp_path, 1)
    written = contents(tmp_path)
    assert written["seed.txt"].decode() == seed
    assert b"(seed in seed.txt)" in written["solutions.tex"]
    assert b"in seed.txt" in written["solutions.html"]


def spelt(answer):
    """An answer, exactly, in the spelling that the digests below were made from."""
    if isinstance(answer, frozenset):
        return ", ".join(sorted(answer)) or "none"
    text = re.sub(r"\\sqrt\{(\d+)\}", r"√\1", tex(answer))
    text = re.sub(r"\\frac\{(.+?)\}\{(.+?)\}", r"\1/\2", text)
    if not isinstance(answer, tuple):
        if float(answer).is_integer():
            return text
        text += f" ({float(answer):.4g})"
    return re.sub(r"-(?=\d)", "−", text)


@pytest.mark.parametrize(
    ("seed", "expected"),
    [
        ("change me", "50882c002a57fbe7"),
        ("Change Me", "d2df23468cb4c041"),
        (2027, "6a04c2107e5bf9a9"),
        (" żółw 7", "223c28f99f3ffd0b"),
    ],
)
def test_a_seed_gives_the_numbers_and_answers_of_version_0_1(seed, expected):
    """The digests were made by the code of commit 4070c12."""
    sheets, variants = Sheets(seed=seed, kinds=[*ALL_KINDS, "slack"]), (1, 2, 30)
    numbers = [re.findall(r"-?\d+", sheets.text(variant, "markdown")) for variant in variants]
    table = io.StringIO()
    for row, variant in enumerate(variants, 1):
        parts = [part for question in sheets.questions(variant) for part in question.parts]
        csv.writer(table).writerow([row, "", *(spelt(part.answer) for part in parts)])
    answers = table.getvalue().encode().splitlines()
    assert hashlib.sha256(repr((numbers, answers)).encode()).hexdigest()[:16] == expected


@pytest.mark.parametrize("ending", ["", "/sheet", "/sheet/1", "/sheet/1/0", "/sheet/1/0#"])
def test_practice_does_not_reach_an_exam_even_with_its_seed(ending):
    (asked,) = Sheets(seed="sesame", kinds="slack").questions(1)
    assert practice("slack", seed=f"sesame{ending}").question.case != asked.case


def test_an_example_does_not_depend_on_the_seed(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda markdown: shown.append(markdown.data))
    for sheets in (Sheets(seed="one", kinds="smo"), Sheets(seed="two", kinds="smo")):
        sheets.show_example(solution=True)
        sheets.show(solution=True)
    assert shown[0] == shown[2] and len(set(shown)) == 3
