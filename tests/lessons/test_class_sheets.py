"""One file of sheets, one of solutions and one of answers, for a whole class."""

import csv
import io
import re
import subprocess
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import svmviz
from svmlessons.questions import KINDS, Sheets, figures, markup, tikz
from svmlessons.questions.answer_table import answers_csv, text_cell
from svmlessons.questions.class_list import names_of
from svmlessons.questions.kinds import ALL_KINDS, make_question

ODD = [r"O'Brien & Co_1 #2 50% $x$ \input{a} ~^", '=1+1, "b"', "-Zoë", "<< seed >>"]
NAMES = ["Müller Zoë", "de la Cruz, Jr José", "Lee Al"]
ROWS = [["Müller", "Zoë", "007"], ["de la Cruz, Jr", "José", "8"], ["Lee", "Al", "9"]]
WITHOUT_LATEX = {"sheets.html", "solutions.html", "answers.csv"}


def answers(folder):
    with open(folder / "answers.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_files_hold_each_students_own_variant(tmp_path):
    sheets = Sheets(seed="sesame", notation="theta")
    sheets.write_class(tmp_path, NAMES)
    assert {p.name for p in tmp_path.iterdir()} == {*WITHOUT_LATEX, "sheets.tex", "solutions.tex"}
    asked, solved = ((tmp_path / f"{n}.tex").read_text("utf-8") for n in ("sheets", "solutions"))
    for text, solutions in ((asked, False), (solved, True)):
        assert text.count(r"\begin{document}") == text.count(r"\end{document}") == 1
        assert "includegraphics" not in text
        for variant, own in enumerate(text.split("\n\\student{")[1:], 1):
            alone = sheets.text(variant, "latex", solutions=solutions).split(r"\begin{document}")[1]
            assert all(line in own for line in alone.splitlines()[:-1] if "figures/" not in line)
            assert own.startswith(NAMES[variant - 1][:5])
        assert variant == 3
    assert "sesame" not in asked and "Answer" not in asked
    assert "boundary]" not in asked.split(r"\begin{document}")[1]
    assert solved.split(r"\begin{document}")[1].count("boundary]") == len(NAMES) * len(KINDS)
    with pytest.raises(ValueError, match="nothing was written"):
        sheets.write_class(tmp_path, 1)


def test_the_csv_has_every_answer_and_its_numbers_are_numbers(tmp_path):
    sheets = Sheets(seed=3, kinds=ALL_KINDS)
    sheets.write_class(tmp_path, 5)
    table = pd.read_csv(tmp_path / "answers.csv")
    assert table.variant.tolist() == [1, 2, 3, 4, 5]
    assert {"1(i) score", "3(ii) weights 2", "4(i) slacks U", "7(i) categories V"} < {*table}
    assert (tmp_path / "answers.csv").read_text("utf-8-sig").isascii()
    for row, variant in enumerate(table.variant):
        for number, question in enumerate(sheets.questions(variant), 1):
            for numeral, part in question.numbered_parts:
                cells = table.filter(regex=rf"^{number}\({numeral}\)").iloc[row].tolist()
                if isinstance(part.answer, frozenset):
                    assert set(cells[0].split(", ")) - {"none"} == part.answer
                elif part.key == "categories":
                    assert tuple(cells) == part.answer
                else:
                    assert cells == pytest.approx([*map(float, np.ravel(part.answer))], rel=1e-9)


def test_rows_can_start_with_ids_and_differ_in_their_points():
    whole = make_question("slack", 1)
    slacks, *others = whole.parts
    short = replace(
        whole,
        case=replace(whole.case, points=whole.case.points[:-1]),
        parts=[replace(slacks, answer=slacks.answer[:-1]), *others],
    )
    written = answers_csv(["Al", "Bo"], [[short], [whole]], ids=["007", "=8"])
    headings, first, second = csv.reader(io.StringIO(written.decode("utf-8-sig")))
    assert headings[:8] == ["ID", "name", *(f"1(i) slacks {name}" for name in "PQRSTU")]
    assert (first[:2], first[7], second[0]) == (["007", "Al"], "", "'=8")
    assert float(second[7]) == slacks.answer[-1] and first[8:] == second[8:]


def test_text_never_starts_a_formula():
    for start in ("=", "+", "-", "@", "\t", "\r", " =", "＝", "＋", "－", "＠"):
        assert text_cell(f"{start}A1") == f"'{start}A1"
    assert text_cell("Al;=A1") == "Al;'=A1"
    for harmless in ("", "Anne-Marie", "a=b; c", "王伟"):
        assert text_cell(harmless) == harmless


def test_names_stay_text(tmp_path):
    sheets = Sheets(seed=11, kinds="distance", font="Noto Serif CJK SC")
    sheets.write_class(tmp_path, [*ODD, "Nguyễn", "王 Ζωή"])
    written = [row["name"] for row in answers(tmp_path)]
    assert written == [ODD[0], f"'{ODD[1]}", f"'{ODD[2]}", ODD[3], "Nguyễn", "王 Ζωή"]
    text = (tmp_path / "sheets.tex").read_text("utf-8")
    assert r"O'{}Brien \& Co\_1 \#2 50\% \$x\$ \textbackslash{}input\{a\}" in text
    assert r"\student{王 Ζωή}" in text and text.count(r"\setmainfont{Noto Serif CJK SC}") == 1
    assert r"\tracinglostchars=3" in text


@pytest.mark.parametrize(
    ("name", "font", "cause"),
    [
        ("Nguyễn An", "", "cannot print ễ in: Nguyễn An.*font="),
        ("王伟", "", "cannot print 王伟"),
        ("ζωη", "", "cannot print ζωη"),
        ("किरण", "Noto Serif", "not join the letters of this correctly: किरण"),
        ("שרה כהן", "Noto Serif", "wrong direction: שרה כהן"),
    ],
)
def test_latex_is_left_out_for_a_name_it_would_misprint(tmp_path, capsys, name, font, cause):
    (tmp_path / "class.csv").write_text(f"Name,ID\nAl,7\n{name},8\n", "utf-8")
    sheets = Sheets(seed=11, kinds="smo", font=font)
    sheets.write_class(tmp_path / "named", tmp_path / "class.csv", columns="Name")
    said = capsys.readouterr().out
    assert re.search(f"left out.*{cause}", said) and 'columns="ID"' in said
    assert {path.name for path in (tmp_path / "named").iterdir()} == WITHOUT_LATEX
    assert name in (tmp_path / "named/sheets.html").read_text("utf-8")
    sheets.write_class(tmp_path / "out", tmp_path / "class.csv", columns="ID")
    assert r"\student{8}" in (tmp_path / "out/sheets.tex").read_text("utf-8")


def test_a_lecturer_is_told_that_a_latex_template_does_not_change_the_html(tmp_path, capsys):
    sheets = Sheets(seed=11, kinds="smo", templates=tmp_path)
    sheets.copy_templates(tmp_path)
    for edited, is_told in (("md", False), ("tex", True), ("html", False)):
        with open(tmp_path / f"sheet.{edited}.jinja", "a") as template:
            template.write("Good luck!")
        sheets.write_class(tmp_path / edited, 1)
        assert ("not in the HTML files" in capsys.readouterr().out) == is_told


def test_a_name_keeps_its_joiners_and_rare_characters_but_no_controls():
    for name in ("علی\u200cرضا", "ශ්\u200dරී", "王\U00031350", "王\ue000"):
        assert names_of([f"\u202e{name}\x00"], (), None) == [name]


def as_glyphs(text):
    """LaTeX builds some letters from two glyphs, curls quotes, and has one glyph for Đ and Ð."""
    parts = unicodedata.normalize("NFKD", text.replace("ģ", "‘g"))
    return "".join(parts.translate(str.maketrans("ıȷ\u0326\u0327Đ‘’", "ij,,Ð`'")).split())


def test_both_files_compile_and_print_every_letter_that_is_let_through(tmp_path):
    """Needs pdflatex with TikZ, and pdftotext, which .ci/run installs."""
    letters = [c for c in map(chr, range(33, 0x2100)) if not markup.beyond_pdflatex_text(c)]
    student = markup.one_line(f"[{ODD[0]} {' '.join(f'x{letter}' for letter in letters)}")
    Sheets(seed=11, kinds=list(ALL_KINDS)).write_class(tmp_path, [student])
    for name in ("sheets", "solutions"):
        command = ["pdflatex", "-halt-on-error", name]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, done.stdout[-1000:]
        assert b"Missing character" not in (tmp_path / f"{name}.log").read_bytes()
        printed = subprocess.check_output(["pdftotext", "-raw", tmp_path / f"{name}.pdf", "-"])
        assert as_glyphs(f"Name: {student}") in as_glyphs(printed.decode())


@pytest.mark.parametrize("kind", KINDS)
def test_a_drawing_has_its_lines_where_the_score_says(kind):
    question = make_question(kind, 5)
    text, case = tikz.picture(question, "w", solved=True), question.case

    def scores(look):
        strokes = re.findall(rf"\\draw\[{look}\] \((.+),(.+)\) -- \((.+),(.+)\);", text)
        return np.array(strokes, float).reshape(-1, 2, 2) @ np.array(case.w, float) + float(case.b)

    assert scores("boundary") == pytest.approx(np.zeros((1, 2)), abs=0.02)
    if "margin" in question.layers:
        assert scores("margin") == pytest.approx(np.array([[-1, -1], [1, 1]]), abs=0.02)
    if "slack" in question.layers:
        ends = [(case.score(point), point.y) for point in case.points if case.slack(point)]
        assert scores("slack") == pytest.approx(np.array(ends, float).reshape(-1, 2), abs=0.02)
    places = re.findall(r"tiveat\{\((.+),(.+)\)\}", text)
    assert np.array(places, float) == pytest.approx(figures.arrays(case)[0], abs=1e-3)
    signs = re.findall(r"\\(posi|nega)tiveat", text)
    assert [sign == "posi" for sign in signs] == [point.y > 0 for point in case.points]


def test_a_drawing_rings_the_points_that_the_solver_names():
    question = make_question("categories", 5)
    text = tikz.picture(question, "w", solved=True)
    X, y = figures.arrays(question.case)
    fit = svmviz.soft_margin(X, y, float(question.case.C))
    expected = {name: fit.category == name for name in ("free", "bounded")}
    expected["error"] = fit.predict(X) != y
    for look, rows in expected.items():
        rings = re.findall(rf"\\ringat\{{{look}\}}\{{\((.+),(.+)\)\}}", text)
        assert np.array(rings, float).tolist() == X[rows].tolist() != []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_class_list_as_people_save_it(tmp_path, separator, encoding):
    with open(tmp_path / "class.csv", "w", encoding=encoding, newline="") as file:
        rows = [["Machine learning"], [], ["Surname ", "given name", "ID"], *ROWS, ["", "", ""]]
        csv.writer(file, delimiter=separator).writerows(rows)
    assert names_of(tmp_path / "class.csv", ["Surname", "Given name"], None) == NAMES
    assert names_of(tmp_path / "class.csv", "ID", None) == ["007", "8", "9"]


def test_a_workbook_a_text_file_and_a_column(tmp_path):
    table = pd.DataFrame({"Name": NAMES, "ID": [7, 8, 9]})
    table.to_excel(tmp_path / "class.xlsx", index=False)
    assert names_of(tmp_path / "class.xlsx", ["ID", "Name"], None)[0] == f"7 {NAMES[0]}"
    (tmp_path / "class.txt").write_text("\r\n\r\n".join(NAMES), "utf-8-sig")
    assert (
        names_of(str(tmp_path / "class.txt"), (), None) == NAMES == names_of(table.Name, (), None)
    )


@pytest.mark.parametrize(
    ("students", "columns", "message"),
    [
        ("Name,ID\nAl,1", (), "It has: 'Name', 'ID'"),
        ("Name,ID\nAl,1", "Surname", "which columns"),
        ("Name,ID\nAl,1\n,2", "Name", "Line 3 .* has no name"),
        ('Name,ID\n"Al,1\nBo,2\nCy,3', "Name", "not closed"),
        ("Name,ID\n", "Name", "from 1 to 2,000"),
        (10**9, (), "from 1 to 2,000"),
        (0, (), "from 1 to 2,000"),
        (["Al", float("nan")], (), "Name 2 has no name"),
        (2.5, (), "number of students"),
    ],
)
def test_a_bad_class_is_refused_before_anything_is_written(tmp_path, students, columns, message):
    if isinstance(students, str):
        (tmp_path / "class.csv").write_text(students)
        students = tmp_path / "class.csv"
    with pytest.raises(ValueError, match=message):
        Sheets(seed=11).write_class(tmp_path / "out", students, columns=columns)
    assert not (tmp_path / "out").exists()
