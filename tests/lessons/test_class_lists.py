"""A class list gives each student one sheet, and gives nobody else one. The names are made up."""

import pandas as pd
import pytest

from svmlessons.questions.class_list import names_of

BOTH = ["Smith, Anna", "Smith, Ben"]
CANVAS = """Student,ID,SIS User ID,Section,Lab A (481),Current Score
,,,,Manual Posting,
    Points Possible,,,,20.00,(read only)
"Smith, Anna",3011,S1,ML,18.5,92
"Smith, Ben",3012,S2,ML,,
"Student, Test",3099,,ML,,
"""
MOODLE = """"First name","Last name","ID number","Email address","Course total (Real)"
Anna,Smith,,anna@example.org,56.00
Ben,Smith,77001,ben@example.org,-
Overall average,,,,56.00
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Lab [Total Pts: 20 Score] |5342"
"Smith"\t"Anna"\t"asmith"\t"18.00"
"Roe_PreviewUser"\t"Jo"\t"jroe_previewuser"\t""
"Smith"\t"Ben"\t"bsmith"\t""
"""


@pytest.fixture
def read(tmp_path):
    def names(text, columns=(), saved_as="utf-8", suffix="", **options):
        path = tmp_path / f"class{suffix or ('.csv' if columns else '.txt')}"
        path.write_text(text, saved_as)
        return names_of(path, columns, None, **options)

    return names


def test_the_exports_of_canvas_moodle_and_blackboard(read, capsys, tmp_path):
    assert read(CANVAS, "Student") == BOTH
    said = capsys.readouterr().out
    assert all(f"keep=[{line}]" in said for line in (2, 3, 6)) and "Points Possible" in said
    semicolons = CANVAS.replace('"', "").replace(",", ";").replace("; ", ", ")
    assert read(semicolons, "Student") == BOTH
    assert read(CANVAS, "ID") == ["3011", "3012"]
    pd.read_csv(tmp_path / "class.csv").to_excel(tmp_path / "class.xlsx", index=False)
    assert names_of(tmp_path / "class.xlsx", "Student", None) == BOTH
    columns, names = ["First name", "Last name"], ["Anna Smith", "Ben Smith"]
    assert read(MOODLE, columns) == read(BLACKBOARD, columns, "utf-16", ".xls") == names


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Name\nSmith, Anna\nSmith, Ben\n", "Name"),
        ('Name\n"Smith, Anna"\nname\nSmith, Ben\nTotal\n', "Name"),
        ("Name;Mark\nSmith, Anna;3,5\nNAME;MARK\nSmith, Ben;4\nAverage:;3,75\n", "Name"),
        ("No;Name;Mark\n1;Smith, Anna;3\n2;Smith, Ben;4\nTOTAL;;7\n", "Name"),
        ("Name\nSmith, Anna\nSmith, Ben\n", ()),
        ("Class list\n=====\nLast name, first name\nSmith, Anna\nSmith, Ben\nTotal: 2", ()),
    ],
)
def test_headings_and_totals_get_no_sheet_and_names_are_whole(read, text, columns):
    assert read(text, columns) == BOTH


@pytest.mark.parametrize(
    ("text", "columns", "line"),
    [
        ("Machine learning\nAl\nBo\nCy", (), 1),
        ("CS 4780\nAl\nBo\nCy", (), 1),
        ("Mustererkennung\n\nAl\nBo\nCy\n", (), 1),
        ("Al\nBo\nTuesday:\nCy", (), 3),
        ("Al\nBo\nCy\n3 students", (), 4),
        ("Name,Mark\nAl,1\nBo,2\nCy,3\nMean,2", "Name", 5),
        ("Name,Group\nAl,a\nBo,b\nCy,a\nTotal,b", "Name", 5),
        ("Name,ID\nAl,1001\nBo,1002\nCy,1003\nYhteensä,", "Name", 5),
        ("Name,ID\nAl,1\nBo,2\nSmith, Di,4\nCy,3", "Name", 4),
        ("Di,4\nName,ID\nAl,1\nBo,2\nCy,3", "Name", 1),
    ],
)
def test_a_line_in_doubt_is_refused_until_an_option_settles_it(read, text, columns, line):
    with pytest.raises(ValueError, match=rf"Line {line} .*skip=\[{line}\].*keep=\[{line}\]"):
        read(text, columns)
    assert read(text, columns, skip=[line]) == ["Al", "Bo", "Cy"]
    assert len(read(text, columns, keep=[line])) == 4


@pytest.mark.parametrize(
    "names",
    [
        ["Max", "Min", "Mean Sokha", "Jo Page", "Anna Totaro"],
        ["Student 1", "Student 2", "Student 3"],
        ["70012", "70013"],
    ],
)
def test_students_whose_names_look_like_something_else_are_kept(read, names):
    assert read("\n".join(names)) == read("\n".join(["Name", *names]), "Name") == names


def test_a_row_that_was_left_out_can_be_kept_in_its_place(read):
    assert read(CANVAS, "Student", keep=[3]) == ["Points Possible", *BOTH]
    with pytest.raises(ValueError, match="lines that are in use"):
        read(CANVAS, "Student", skip=[40])


@pytest.mark.parametrize(
    "twin", ["Zoë O'Li", "ZOË O'LI", "Zoë  O' Li", "Zoe\u0308 O'Li", "Zoë O’Li", "Zoë O'\u200bLi"]
)
def test_two_students_of_one_name_need_a_second_column(read, twin):
    text = f"Name,ID\nZoë O'Li,1\nZoe O'Li,2\n{twin},3\n"
    with pytest.raises(ValueError, match=r"Lines 2 and 4 .*second column"):
        read(text, "Name")
    with pytest.raises(ValueError, match="Names 1 and 2"):
        names_of(["Zoë O'Li", twin], (), None)
    assert len(read(text, ["Name", "ID"])) == 3


@pytest.mark.parametrize("columns", [(), "Name"])
def test_a_far_too_long_list_is_refused_before_its_rows_are_judged(read, capsys, columns):
    with pytest.raises(ValueError, match="from 1 to 2,000 students"):
        read("Name\nTotal\n" + "Al\n" * 10_000, columns)
    assert capsys.readouterr().out == ""


def test_an_open_quotation_mark_in_another_column_swallows_nobody(read):
    with pytest.raises(ValueError, match="line 2 is not closed"):
        read('Name,Note\nAl,"late\nBo,\nCy,fine"\nDi,\n', "Name")
    assert read('Name,Note\nAl,"two\nlines"\nBo,\n', "Name") == ["Al", "Bo"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wróbel", "Małgorzata Żółć", "Paweł Dąbrowski"]),
        ("cp1251", ["Иванова Мария", "Петров Алексей", "Смирнов Юрий"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağrı Öztürk", "İbrahim Doğan"]),
        ("cp932", ["山田 さくら", "佐藤 太郎", "鈴木 ひろし"]),
        ("cp949", ["김민준", "이서연", "박지훈"]),
        ("cp950", ["陳志明", "林淑芬", "黃俊傑"]),
    ],
)
def test_a_list_in_a_national_code_page(read, encoding, names):
    assert read("\n".join(["Name", *names]), "Name", encoding) == names


def test_an_open_quotation_mark_in_a_long_list_is_named(read):
    with pytest.raises(ValueError, match=r"line 2 .*quotation mark"):
        read('Name,Note\nAl,"late\n' + f"Bo,{'x' * 100}\n" * 1500, "Name")
