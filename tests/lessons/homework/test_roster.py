"""Each student on a class list has one ID, which they can type. The students are made up."""

import numpy as np
import pandas as pd
import pytest

from svmlessons.questions.homework.roster import Student, plain_id, students_of

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab A (481)
,,,,,Manual Posting
    Points Possible,,,,,20.00
"Smith, Anna",3011,0070012,asmith,ML,18.5
"Smith, Anna",3012,0070013,asmith2,ML,
"Student, Test",3099,,5f1c9e,ML,
"""
MOODLE = """"First name","Last name","ID number",Institution,"Email address","Course total (Real)"
Anna,Smith,70012,,anna@example.org,56.00
伟,王,70013,,wei@example.org,-
Overall average,,,,,56.00
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Lab [Total Pts: 20] |5342"
"Smith"\t"Anna"\t"asmith"\t"70012"\t"18.00"
"Roe_PreviewUser"\t"Jo"\t"jroe_previewuser"\t""\t""
"王"\t"伟"\t"wwang"\t"70013"\t""
"""
BOTH = [Student("70012", "Anna Smith"), Student("70013", "伟 王")]


@pytest.fixture
def read(tmp_path):
    def students(text, suffix=".csv", saved_as="utf-8", **options):
        path = tmp_path / f"class{suffix}"
        path.write_text(text, saved_as)
        return students_of(path, **options)

    return students


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (" 00 70\u00a0012\n", "70012"),
        ("０７００１２", "70012"),
        ("٠٧٠٠١٢", "70012"),
        ("\u200f७००१२\ufeff\u00ad", "70012"),
        ("000", "0"),
        ("Ｓ007", "s007"),
        ("007-B", "007-b"),
        ("STRAßE", "straße"),
        ("Zoe\u0308", "zoë"),
        (" ", ""),
    ],
)
def test_what_is_compared_of_an_id(typed, plain):
    assert plain_id(typed) == plain


def test_the_gradebooks_of_moodle_blackboard_and_canvas(read, capsys):
    assert read(MOODLE) == BOTH
    said = capsys.readouterr().out
    assert "'ID number'" in said and "'First name', 'Last name'" in said and "keep=[4]" in said
    assert read(BLACKBOARD, ".xls", "utf-16", id_column="student id") == BOTH
    namesakes = [Student("0070012", "Smith, Anna"), Student("0070013", "Smith, Anna")]
    assert read(CANVAS, id_column="SIS User ID") == namesakes
    assert read(CANVAS, columns=["Student", "SIS User ID"]) == namesakes
    assert read(CANVAS, columns="ID")[0] == Student("3011", "Smith, Anna")
    by_mail = read(MOODLE, id_column="Email address", columns="Last name")
    assert by_mail[0] == Student("anna@example.org", "Smith")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CANVAS, {}, "several kinds of ID: 'ID', 'SIS User ID', 'SIS Login ID'"),
        (BLACKBOARD, {}, "several kinds of ID: 'Username', 'Student ID'"),
        ("Name,Mail\nAl,al@example.org", {}, "plainly an ID.*id_column=.*'Name', 'Mail'"),
        ("Name,Mail\nAl,al@example.org", {"columns": "Name"}, "plainly an ID"),
        (MOODLE, {"id_column": "Number"}, "no column 'Number'.*'ID number'"),
        ("ID,Name,id\n1,Al,2", {"id_column": "ID"}, "Two columns"),
        ("70012\n70013", {}, r"\.txt file, with one ID"),
        ("ID,Name\n", {}, "from 1 to 2,000"),
        ("\n", {}, "class.csv is empty"),
    ],
)
def test_the_column_of_ids_is_never_guessed(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Matrikelnummer;Name;Vorname\n7;Roth;Al", "Al Roth"),
        ("Class of 2027\n\nstudent_id,Surname,Name\n7,Roth,Al", "Al Roth"),
        ("学号,姓名\n7,王伟", "王伟"),
        ("ID,Surname\n7,Roth", "Roth"),
        ("ID,Group\n7,a", ""),
        ("ID\n7", ""),
    ],
)
def test_plain_headings_need_no_options(read, text, name):
    assert read(text) == [Student("7", name)]


def test_lists_dicts_and_text_files(read):
    ids = [Student("70012"), Student("70013")]
    assert students_of(["70012", " 70013"]) == students_of(np.array([70012, 70013])) == ids
    assert students_of(pd.Series([70012.0, None, 70013.0]), skip=[2]) == ids
    assert read("70012\n\n70013\n", ".txt") == read("Student ID\n70012\n70013", ".txt") == ids
    assert students_of({70012: "Anna\nSmith", "70013": "伟 王"}) == students_of(BOTH) == BOTH
    assert students_of({"a": None}) == [Student("a")]
    assert read("ID\tName\n70012\tAnna Smith\n70013\t伟 王", ".txt", "utf-16") == BOTH
    with pytest.raises(ValueError, match=r"Line 1 .*more than an ID.*CSV"):
        read("70012 Anna Smith\n70013 Ben Smith", ".txt")


@pytest.mark.parametrize("students", [30, None, b"12", pd.DataFrame({"ID": [1]}), [("1", "Al")]])
def test_what_is_no_list_of_ids(students):
    with pytest.raises(ValueError, match="a list of IDs"):
        students_of(students)


def test_ids_that_were_stored_as_numbers_are_whole(read, tmp_path):
    table = pd.DataFrame({"ID": [70012.0, 123456789012345.0], "Name": ["Al", "Bo"]})
    table.to_excel(tmp_path / "class.xlsx", index=False)
    whole = [Student("70012", "Al"), Student("123456789012345", "Bo")]
    assert students_of(tmp_path / "class.xlsx") == read(table.to_csv()) == whole
    for ids in (["12.0", "12.1"], ["1e5", "2e5"], ["1234567890123450", "1234567890123451"]):
        assert [student.id for student in students_of(ids)] == ids


@pytest.mark.parametrize(
    ("id", "message"),
    [
        ("", r"Line 3 \(.*Bo\) has no ID.*skip=\[3\]"),
        ("-", "Line 3 .*has no ID"),
        ("0 70012", r"Lines 2 and 3 have the same ID.*skip=\[3\]"),
        ("1.23E+11", "Line 3 .*a spreadsheet.*Export the list again"),
        ("1,23E+11", "Line 3 .*a spreadsheet"),
        ("1,234,567", "Line 3 .*a spreadsheet"),
        ("123456789012345000", r"Line 3 .*a spreadsheet.*keep=\[3\]"),
        ("#N/A", "Line 3 .*a spreadsheet"),
        ("x" * 101, "Line 3 .*over 100 characters"),
    ],
)
def test_an_id_that_cannot_be_used_is_refused_with_its_line(read, id, message):
    text = f"ID;Name\n70012;Al\n{id};Bo\n70014;Cy\n"
    with pytest.raises(ValueError, match=message):
        read(text)
    assert [student.name for student in read(text, skip=[3])] == ["Al", "Cy"]


def test_an_id_that_only_looks_ruined_can_be_kept():
    assert students_of(["1234567890123450"], keep=[1]) == [Student("1234567890123450")]
