"""What a homework's page holds, and what `mark` makes of hand-ins."""

import base64
import csv
import gzip
import hashlib
import json
import random
import re
import shutil
import zipfile
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from svmlessons.kit.exercise import Wrong
from svmlessons.kit.judges import TOO_FEW_DIGITS
from svmlessons.questions import ALL_KINDS, Sheets
from svmlessons.questions.boxes import boxes, from_boxes, in_boxes, point_names
from svmlessons.questions.exact import Root
from svmlessons.questions.homework import made_up
from svmlessons.questions.homework.assignment import Assignment
from svmlessons.questions.homework.hand_in import Entry
from svmlessons.questions.homework.labs import LABS
from svmlessons.questions.homework.marks import judged
from svmlessons.questions.homework.roster import Student
from svmlessons.questions.kinds import make_question
from svmlessons.questions.problems import judge_part
from svmlessons.questions.question import Part
from svmviz_course.book.lab_names import LabNames

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
SEED = "hazel and walnut"


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set") / "week"
    Sheets(seed=SEED).write_homework(folder, made_up.CLASS)
    made_up.write_hand_ins(folder.parent / "site.zip", folder)
    return folder


@pytest.fixture(scope="module")
def marks(homework):
    Sheets().mark(homework.parent / "site.zip", homework, book="https://example.org/svm/")
    return homework / "marks"


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def text_of(path):
    return " ".join(BeautifulSoup(path.read_bytes(), "html.parser").article.get_text(" ").split())


def variants(folder):
    page = (folder / "homework.html").read_text("utf-8")
    packed = re.search(r'data-variants="(.*?)"', page)[1]
    return page, json.loads(gzip.decompress(base64.b64decode(packed)))


def hand_ins(homework):
    with zipfile.ZipFile(homework.parent / "site.zip") as archive:
        found = {}
        for name in archive.namelist():
            with suppress(ValueError):
                content = json.loads(archive.read(name))
                found[content["id"]] = content
    return found


def mark_these(homework, folder, *contents, **options):
    (folder / "in").mkdir(parents=True)
    for k, content in enumerate(contents):
        (folder / f"in/{k}.txt").write_text(json.dumps(content))
    Sheets().mark(folder / "in", homework, folder=folder / "out", **options)
    return folder / "out"


def test_the_page_holds_no_answer_seed_or_class_list(homework):
    page, questions = variants(homework)
    everything = page + "".join(questions.values())
    assert len(set(questions.values())) == len(made_up.CLASS)
    assert list(questions) == sorted(questions)
    assignment = Assignment.read(homework / "key.json")
    parts = [part for q in assignment.questions(assignment.students[0]) for part in q.parts]
    secrets = [SEED, *made_up.CLASS, *made_up.CLASS.values(), "Answer:", "One mark for"]
    secrets += [text for part in parts for text in (part.hint, *(say for _, say in part.mistakes))]
    assert [secret for secret in secrets if secret in everything] == []
    assert not re.search(r"<input[^>]* (value|checked)| selected", "".join(questions.values()))


def test_a_late_student_changes_nobodys_homework_and_a_new_title_everybodys(homework, tmp_path):
    late = {"a1": "Late", **dict(reversed(made_up.CLASS.items()))}
    Sheets(seed=SEED).write_homework(tmp_path / "again", late)
    assert variants(homework)[1].items() < variants(tmp_path / "again")[1].items()
    Sheets().mark(homework.parent / "site.zip", tmp_path / "again")
    assert rows(tmp_path / "again/marks/marks.csv")[-1]["total"] == "40"
    this = Assignment.read(homework / "key.json")
    first, second = (own.questions(this.students[0]) for own in (this, replace(this, heading="2")))
    assert not any(a.setup == b.setup for a, b in zip(first, second, strict=True))


def test_a_seed_keeps_its_homework_which_is_not_its_exam():
    """Hand-ins are marked against these questions, perhaps by a later release."""
    assignment = Assignment("walnut", ALL_KINDS, "w", "", ())
    questions = assignment.questions(Student("1", ""))
    answers = [
        in_boxes(part.answer, part, point_names(question))
        for question in questions
        for part in question.parts
    ]
    digest = hashlib.sha256(repr([[round(x, 9) for x in a] for a in answers]).encode()).hexdigest()
    assert (assignment.code, digest[:16]) == ("e0381c152837aa8d", "cd2732d02717a795")
    exam = Sheets(seed="walnut", kinds=ALL_KINDS).questions(1)
    assert not any(a.setup == b.setup for a, b in zip(questions, exam, strict=True))


def test_every_student_has_a_row_and_no_trouble_counts_as_0(marks):
    """The default sheet has 46 marks, of which 6 are for reasons."""
    table = pd.read_csv(marks / "marks.csv", index_col="name")
    assert list(table.index) == list(made_up.CLASS.values())
    assert list(table.loc["All Right"])[1:] == [5, 5, 5, 8, 5, 4, 5, 3, 40, 46, 6, "partly marked"]
    assert list(table.loc["Half Right"])[1:] == [5, 0, 5, 0, 5, 0, 5, 0, 20, 46, 0, "marked"]
    assert list(table.status)[2:] == ["marked", "empty", "damaged file", "missing"]
    assert list(table.total.fillna(-1))[2:] == [0, 0, -1, -1]


def test_a_students_page_has_their_own_work_alone(marks):
    wrong = text_of(marks / "students/marks-s1003.html")
    assert "Your answer:" in wrong and "The right answer:" in wrong
    assert "That is w·x. The score includes b." in wrong
    page = (marks / "students/marks-s1003.html").read_text("utf-8")
    assert 'href="https://example.org/svm/labs/01-score.html"' in page
    assert SEED not in page and "s1001" not in page
    for absent in ("s1005", "s1006"):
        text = text_of(marks / f"students/marks-{absent}.html")
        assert "no marks yet" in text and "solution" not in text


def test_the_lecturer_sees_the_commonest_mistake_first_with_its_lab(marks):
    page = BeautifulSoup((marks / "lecturer.html").read_bytes(), "html.parser")
    troubles, mistakes, parts = (
        [[cell.get_text() for cell in row("td")] for row in table("tr") if row.td]
        for table in page("table")[:3]
    )
    assert [row[:2] for row in troubles] == [
        ["Broken File (s1005)", "damaged file"],
        ["Never Came (s1006)", "missing"],
    ]
    count, part, say, lab = mistakes[0]
    assert (count, part) == ("2", "2(i) functional margins")
    assert say.startswith("These are the scores") and "The margin, as a formula" in lab
    assert parts[0][:6] == ["1(i) score", "0.5 of 1", "2", "1", "1", "0"]
    assert len(parts) == 27 and "has the answers of" not in page.get_text()


def test_earlier_marks_stay(homework, marks):
    before = (marks / "marks.csv").stat().st_mtime_ns
    Sheets().mark(homework.parent / "site.zip", homework)
    assert rows(homework / "marks-2/marks.csv") == rows(marks / "marks.csv")
    with pytest.raises(ValueError, match="not an empty folder"):
        Sheets().mark(homework.parent / "site.zip", homework, folder=marks)
    assert (marks / "marks.csv").stat().st_mtime_ns == before


def test_marks_that_were_filled_in_are_kept_by_every_later_run(homework, tmp_path):
    shutil.copy(homework / "key.json", tmp_path)
    for run in ("marks", "marks-2", "marks-3"):
        Sheets.mark(homework.parent / "site.zip", tmp_path)
        if run == "marks":
            pd.read_csv(tmp_path / "marks/by-hand.csv").fillna({"mark": 1}).to_csv(
                tmp_path / "marks/by-hand.csv"
            )
    assert rows(tmp_path / "marks-3/marks.csv")[0]["total"] == "45"


@pytest.mark.parametrize("saved", ["csv", "german", "xlsx"])
def test_marks_by_hand_join_the_total_while_the_answer_stays(homework, marks, tmp_path, saved):
    table = pd.read_csv(marks / "by-hand.csv").query("ID == 's1001'").copy()
    table["mark"] = [1, 0.5, 0, 1, 2]
    table["comment"] = ["", "Check <Q> too.", "", "", ""]
    file = tmp_path / ("filled.xlsx" if saved == "xlsx" else "filled.csv")
    if saved == "xlsx":
        table.to_excel(file, index=False)
    else:
        options = {"sep": ";", "decimal": ",", "encoding": "cp1252"} if saved == "german" else {}
        table.iloc[::-1].to_csv(file, index=False, **options)
    own = hand_ins(homework)["s1001"]
    out = mark_these(homework, tmp_path / "a", own, by_hand=file)
    first = rows(out / "marks.csv")[0]
    assert (first["total"], first["to mark"], first["status"]) == ("44.5", "0", "marked")
    assert [row["mark"] for row in rows(out / "by-hand.csv")] == ["1", "0.5", "0", "1", "2"]
    assert "Check <Q> too." in text_of(out / "students/marks-s1001.html")
    own["answers"]["8(iii)"]["reason"] = "Another reason."
    first = rows(mark_these(homework, tmp_path / "b", own, by_hand=file) / "marks.csv")[0]
    assert (first["total"], first["to mark"]) == ("42.5", "2")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mark": "ok"}, "Line 2 .* Give a number"),
        ({"mark": "nan"}, "from 0 to 1"),
        ({"mark": "3"}, "from 0 to 1"),
        ({"mark": "3", "out of": "3"}, "at most 1 for 3"),
        ({"mark": "1", "code": ""}, "Line 2 .* no code"),
    ],
)
def test_a_bad_mark_by_hand_is_refused(homework, marks, tmp_path, change, message):
    pd.DataFrame([rows(marks / "by-hand.csv")[0] | change]).to_csv(tmp_path / "filled.csv")
    with pytest.raises(ValueError, match=message):
        mark_these(homework, tmp_path, hand_ins(homework)["s1001"], by_hand=tmp_path / "filled.csv")
    assert not (tmp_path / "out").exists()


def test_a_reason_that_was_not_typed_is_listed_with_0_that_can_be_changed(
    homework, marks, tmp_path
):
    table = pd.read_csv(marks / "by-hand.csv").query("ID == 's1002'").copy()
    assert list(table.part) == ["3(i)", "3(iii)", "5(iii)", "6(iii)", "8(iii)"]
    assert list(table.mark) == [0] * 5
    table.assign(mark=1).to_csv(tmp_path / "filled.csv")
    out = mark_these(
        homework, tmp_path, hand_ins(homework)["s1002"], by_hand=tmp_path / "filled.csv"
    )
    assert rows(out / "marks.csv")[1]["total"] == "25"


def test_a_hand_in_stays_text_and_what_is_no_number_goes_to_the_lecturer(homework, tmp_path):
    own, odd = hand_ins(homework)["s1001"], '=SUM(A1);=1 <script>x</script> {{ 7*7 }} $x$ "'
    own["answers"]["1(ii)"] = {"typed": [odd], "numbers": [None], "reason": ""}
    own["answers"]["3(i)"]["reason"] = odd
    out = mark_these(homework, tmp_path, own)
    for page in ("lecturer.html", "students/marks-s1001.html"):
        assert text_of(out / page).count(odd) == 2
    unread, reason, *_ = table = rows(out / "by-hand.csv")
    assert (unread["part"], unread["out of"], reason["part"]) == ("1(ii)", "2", "3(i)")
    assert not any(re.search(r"(^|;)=", cell) for row in table for cell in row.values())
    assert [rows(out / "marks.csv")[0][name] for name in ("total", "to mark")] == ["38", "8"]


def test_a_file_with_only_its_id_changed_is_marked_for_that_id_and_noticed(homework, tmp_path):
    own = hand_ins(homework)["s1001"]
    out = mark_these(homework, tmp_path, own, own | {"id": "s1002"})
    first, second, *_ = rows(out / "marks.csv")
    assignment = Assignment.read(homework / "key.json")
    copied, asked = (
        [part for question in assignment.questions(student) for part in question.parts]
        for student in assignment.students[:2]
    )
    by_chance = [b for a, b in zip(copied, asked, strict=True) if a.answer == b.answer]
    assert first["total"] == "40"
    assert int(second["total"]) == sum(len(part.scheme) - len(part.written) for part in by_chance)
    assert "Half Right ( s1002 ) has the answers of All Right" in text_of(out / "lecturer.html")


def test_ids_that_no_file_can_be_named_after_get_a_page_each(tmp_path):
    ids = ["../a", "..\\a", "王伟", "李娜", "=1+1"]
    Sheets(kinds="smo").write_homework(tmp_path / "week", ids)
    out = mark_these(tmp_path / "week", tmp_path, {})
    assert len(list(out.glob("students/*.html"))) == len(ids)
    assert [row["ID"] for row in rows(out / "marks.csv")] == [*ids[:4], "'=1+1"]


def test_a_folder_with_no_key_is_refused(tmp_path):
    with pytest.raises(ValueError, match="the folder that write_homework wrote"):
        Sheets().mark(tmp_path, tmp_path)
    (tmp_path / "key.json").write_text('{"version": 1')
    with pytest.raises(ValueError, match="same seed, kinds"):
        Sheets().mark(tmp_path, tmp_path)


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_the_marker_agrees_with_the_judge_of_the_practice_notebook(kind):
    rng = random.Random(1)
    for seed in range(4):
        question = make_question(kind, seed)
        names = point_names(question)
        for part in question.parts:
            answers = [
                in_boxes(a, part, names) for a in [part.answer, *(a for a, _ in part.mistakes)]
            ]
            if boxes(part, names).sort in ("points", "numbers"):
                answers += [[round(x, digits) for x in answers[0]] for digits in (1, 2, 3)]
                answers.append([x + rng.choice((-0.01, 0.01, 1)) for x in answers[0]])
            for numbers in answers:
                entry = Entry(tuple(map(str, numbers)), tuple(numbers), "")
                verdict, mistakes = judged(entry, part, names)
                said = ""
                try:
                    judge_part(from_boxes(numbers, part, names), part, names)
                except Wrong as wrong:
                    said = str(wrong)
                assert (verdict == "right") == (said in ("", TOO_FEW_DIGITS))
                assert set(mistakes) == {say for _, say in part.mistakes if say in said}


@pytest.mark.parametrize(
    ("right", "typed", "number", "verdict"),
    [
        (Fraction(5, 3), "1.67", 1.67, "right"),
        (Fraction(5, 3), "1.666", 1.666, "right"),  # cut short, but nearer than 1.67
        (Fraction(5, 3), "1.66", 1.66, "close"),
        (Fraction(5, 3), "1.7", 1.7, "close"),
        (Root(Fraction(9, 5)), "3/2.236", 3 / 2.236, "right"),
        (Fraction(2), "2.004", 2.004, "close"),
        (Fraction(63, 125), "0.50", 0.5, "right"),
        (Fraction(63, 125), "1/2", 0.5, "wrong"),
    ],
)
def test_a_decimal_counts_if_it_is_as_near_as_a_correct_rounding(right, typed, number, verdict):
    part = Part("x", "", right, [], ["the value"], "")
    assert judged(Entry((typed,), (number,), ""), part, []) == (verdict, [])


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_each_part_has_a_lab_that_is_where_it_is_said_to_be(kind):
    assert {len(make_question(kind, seed).parts) for seed in range(10)} == {len(LABS[kind])}
    for lab in set(LABS[kind]):
        section, sections, names = "", {}, LabNames()
        for cell in nbformat.read(NOTEBOOKS / f"{lab.notebook}.ipynb", 4).cells:
            if cell.cell_type == "markdown":
                headings = re.findall(r"^#+ (?:\d+\. )?(?!Exercise)(\D.*)", cell.source, re.M)
                section = headings[-1] if headings else section
            elif cell.metadata.get("figure"):
                sections[next(names.of_cell(cell, 1))] = section
        assert sections[lab.name] == lab.section
