import datetime
import gzip
import io
import zipfile

import numpy as np
import pytest
from scipy.io import savemat

import svmviz
from svmviz_tables import read_contents
from svmviz_tables.refusals import MAX_BYTES
from tests.tables import code_pages
from tests.tables.files import HEADER, ROWS, X, assert_sample, edit_sheet, read, text, workbook

SHEET = [HEADER, *ROWS]
TRANSITIONAL = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
PAGE = "xl/worksheets/sheet1.xml"
STRICT = b"purl.oclc.org/ooxml/spreadsheetml/main"
ARFF = "% pets, 6\n@RELATION p\n@attribute length real\n@ATTRIBUTE 'mass' NUMERIC\n"
ARFF += "@attribute kind { cat, dog}\n\n@data\n"


def saved(save, value):
    save(file := io.BytesIO(), value)
    return file.getvalue()


def test_sources(tmp_path, capsys):
    data = text().encode()
    (path := tmp_path / "pets.xlsx").write_bytes(data)
    upload = io.BytesIO(data)
    for given in (path, str(path), data, bytearray(data), memoryview(data), upload, upload):
        found, y = svmviz.read_data(given)
        assert found.to_numpy().tolist() == X
        assert y.name == "kind"
        assert capsys.readouterr().out.startswith("Label 'kind'")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("https://example.invalid/a.csv", "never fetched"),
        ("no such file.csv", "Cannot open"),
        (".", "Cannot open"),
        (io.StringIO("a,b"), "mode 'rb'"),
        ((), "FileUpload"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not delimited text"),
        (b"<!DOCTYPE html>\n<p>1,2\n", "not delimited text"),
        (b'[\n{"x": 1, "y": 2},\n{"x": 3, "y": 4}\n]', "not delimited text"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save it as xlsx"),
        (workbook(a=SHEET)[:-50], "damaged"),
        (saved(np.save, X), "NumPy file.*savetxt"),
        (saved(np.savez, X), "NumPy file.*savetxt"),
        (saved(savemat, {"X": X}), "MATLAB file.*loadmat"),
        (gzip.compress(text().encode()), "compressed"),
        (edit_sheet(workbook(a=SHEET), TRANSITIONAL, STRICT, "workbook.xml"), "Strict"),
        (workbook(a=[[line] for line in text().split()]), "one cell.*Text to Columns"),
        (b"colour,size,kind\nred,big,a\nblue,small,b\n", "Every column holds text"),
        (workbook(a=[["colour", "kind"], ["red", "a"], ["blue", "b"]]), "Every column holds text"),
        (b"1,2 1:0.5 2:1\n3,1 1:2\n", "Line 1 has several labels"),
        (b"1 1:0.5\n2 1:2\n1,2 1:3\n", "Line 3 has several labels"),
        (b"x,k\n1,\0\0\0a\n2,b\n", "not recognised.*encoding="),
    ],
    ids=range(21),
)
def test_other_things_are_refused(given, message):
    with pytest.raises(ValueError, match=message):
        svmviz.read_data(given)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((e, ["Größe", "重さ"]) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        ("utf-16-le", ["Größe", "µ"]),
        ("cp1252", ["Größe (m³)", "coût €"]),
        ("cp1252", ["temp (°C)", "volume (m³)"]),
        ("cp1252", ["price £", "määrä"]),
        ("cp1251", ["длина тела", "масса животного"]),
    ],
)
def test_encodings(encoding, names):
    assert_sample(text(header=[*names, "kind"]).encode(encoding), names)


@pytest.mark.parametrize("labels", [("+1", "−1"), ("✓", "✗"), ("≤50", ">50")])
def test_utf8_full_of_signs_is_never_taken_for_a_code_page(labels):
    rows = "".join(f"−{k}.5,{k}.1 µm,{labels[k % 2]}\n" for k in range(4))
    found, y, _ = read(rows)
    assert found.iloc[:, 0].tolist() == [-0.5, -1.5, -2.5, -3.5]
    assert set(y) in ({-1, 1}, set(labels))


def test_small_files_in_code_pages():
    """The documented misses: ³ and ² can be taken for Polish letters, and ò for a Greek one."""
    files = [(page, text) for _, page, text in code_pages.files()]
    missed = [text for page, text in files if code_pages.outcome(page, text) != "right"]
    assert [text for text in missed if set(text).isdisjoint("³²ò")] == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file(encoding):
    data = ("1.5,2,a\n" * 30_000 + "2,3,café").encode(encoding)
    assert read_contents(data).lines[-1] == "2,3,café"


def test_ascii_is_never_taken_for_another_format():
    assert_sample(text(header=["BMI", "mass", "kind"]) + "\x1a", ["BMI", "mass"])


def test_a_guessed_encoding_is_reported_and_can_be_overruled():
    data = text(header=["délka", "hřbet", "kind"]).encode("cp1250")
    assert "encoding=" in read(data)[2]
    assert_sample(data, ["délka", "hřbet"], encoding="cp1250")
    with pytest.raises(ValueError, match="Cannot read the file as klingon"):
        read(data, encoding="klingon")


def test_xlsx_with_a_title_a_margin_and_notes():
    data = workbook(notes=[["Read me"]], pets=[["Pets"], [], *([None, *row] for row in SHEET)])
    assert "sheet 'pets'" in assert_sample(data, features=[0, 1])
    index = read(data)[0].index
    assert (index.name, index[0]) == ("row", 4)


def test_xlsx_numbers_are_exact_and_dates_are_not_numbers():
    day = datetime.date(2024, 1, 2)
    data = workbook(a=[["x", "t", "day", "k"], [1.234, "1,5", day, True], [5.678, "2", day, False]])
    found, y, _ = read(data)
    assert found.to_numpy().tolist() == [[1.234, 1.5], [5.678, 2]]
    assert y.tolist() == ["True", "False"]


def test_two_tables_need_sheet():
    data = workbook(old=SHEET[:4], new=SHEET)
    with pytest.raises(ValueError, match=r"'old', 'new'.*sheet="):
        read(data)
    assert_sample(data, sheet="New")
    assert_sample(data, sheet=1)
    with pytest.raises(ValueError, match=r"no sheet 'x'.*'old', 'new'"):
        read(data, sheet="x")


@pytest.mark.parametrize("claim", [b"A1:XFD1048576", b"A1:A1"])
def test_a_sheets_claimed_size_is_ignored(claim):
    assert_sample(edit_sheet(workbook(a=SHEET), b"A1:C7", claim))


def test_arff():
    data = (ARFF + text(header=None) + "?, 1, 'cat' % lost\n").replace("\n", "\r\n")
    assert "line 14" in assert_sample(data)
    assert_sample(ARFF + text(" ", header=None))
    with pytest.raises(ValueError, match="Line 8 has 2 values for 3"):
        read(ARFF + "1,cat\n")
    with pytest.raises(ValueError, match="Line 4 is among the @attribute"):
        read(ARFF.replace("@ATTRIBUTE 'mass' ", "") + "1,cat\n")


def test_arff_sparse_rows_and_quoted_labels():
    found, y, _ = read(
        ARFF.replace("dog", '"it\'s, 5%"') + "{0 1.234}\n{1 5, 2 'it\\'s, 5%'}\n", label="kind"
    )
    assert found.to_numpy().tolist() == [[1.234, 0], [0, 5]]
    assert y.tolist() == ["cat", "it's, 5%"]


def arff(attributes, rows):
    return "\n".join(["@relation r", *(f"@attribute {a}" for a in attributes), "@data", *rows])


def test_arff_comments_and_weights_are_not_values():
    rows = ["{1 5, 2 dog} % was {1 99}", "{0 1}, {1}", "3,4,dog,{1.0} % 5,6", "7, 8, 'cat' {1}"]
    found, y, _ = read(ARFF.replace("dog}", "dog} % or {bird}") + "\n".join(rows))
    assert found.to_numpy().tolist() == [[0, 5], [1, 0], [3, 4], [7, 8]]
    assert y.tolist() == ["dog", "cat", "dog", "cat"]
    assert_sample(ARFF + text(header=None).replace("\n", ",{2.5}\n"))


def test_arff_types_are_kept():
    attributes = ["x real", "colour {1,2,3}", 'day date "yyyyMMdd"', "zip string", "to {NA,na}"]
    rows = ["0.5,1,20240101,75,NA", "1.5,2,20240102,13,na", "2.5,3,20240103,69,NA", "3,1,?,11,?"]
    found, y, report = read(arff(attributes, rows))
    assert (list(found), y.tolist()) == (["x"], ["NA", "na", "NA"])
    for said in ("codes for categories: 'colour'", "dates: 'day'", "text: 'zip'"):
        assert f"Left out as {said}" in report
    assert "declared as codes: 'colour'" in read(arff(attributes, rows), features=[0, 1])[2]


def test_arffs_declared_class_needs_no_repeats():
    data = arff(["x real", "kind {a,b,c}"], ["0.5,a", "1.5,b", "2.5,c"])
    assert read(data, classes=["a", "c"])[1].tolist() == ["a", "c"]
    with pytest.raises(ValueError, match="'kind' has 3 classes"):
        read(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (arff(["bag relational", "x real"], []), "Line 2: the type 'relational'"),
        (ARFF + "{0 1, 0 2}", "Line 8 is not {index value"),
        (ARFF + "1,2,cat,{100}\n3,4,dog,{0}", "weights .100 at line 8 and 0 at line 9"),
        (ARFF + "1,2,cat\n{0 3, 2 dog}, {2}", "weights .1 at line 8 and 2 at line 9"),
        (ARFF + "1,2,cat\n3,4,Dog", "Line 9: 'Dog' is not a declared value of 'kind'"),
        (ARFF + "{3 1}", "from 0 to 2"),
        (ARFF + "{0 1, dog}", "Line 8 is not {index value"),
    ],
)
def test_arff_refusals(data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


def test_a_merged_label_stands_for_each_of_its_rows():
    rows = [[{0: "cat", 12: "dog"}.get(k), k + 0.5] for k in range(24)]
    merges = b'<mergeCells><mergeCell ref="A2:A13"/><mergeCell ref="A14:A25"/></mergeCells>'
    plain = workbook(a=[["kind", "x"], *rows])
    _, y, report = read(edit_sheet(plain, b"</sheetData>", b"</sheetData>" + merges))
    assert y.tolist() == ["cat"] * 12 + ["dog"] * 12
    assert "merged cell to each of its rows: 'A2', 'A14'" in report
    with pytest.raises(ValueError, match="stands for the rows below"):
        read(plain)


@pytest.mark.parametrize("gap", [0, 1, 8])
@pytest.mark.parametrize(
    "note",
    [[[], ["n =", 6]], [["Mean"], [2.5], [3.5]], [[], [1], [], [9]], [[], ["a"], ["b"]]],
)
def test_a_note_beside_the_table_is_left_out(note, gap):
    rows = [row + [None] * gap + extra for row, extra in zip(SHEET, note + [[]] * 7, strict=False)]
    assert "Left out as" in assert_sample(workbook(a=rows))


def test_formulas_that_were_never_calculated():
    data = workbook(a=[HEADER, *([x, f"={x}*2", y] for x, _, y in ROWS)])
    empty = b"<v />" if b"<v />" in zipfile.ZipFile(io.BytesIO(data)).read(PAGE) else b"<v></v>"
    for variant in (data, edit_sheet(data, empty, b"<v>0</v>")):
        with pytest.raises(ValueError, match=r"'B2'.*never calculated"):
            read(variant)
    assert set(read(edit_sheet(data, empty, b"<v>7.5</v>"))[0]["mass"]) == {7.5}
    assert "'B8' was never" in assert_sample(workbook(a=[*SHEET, ["Total", "=SUM(B2:B7)"]]))


def test_one_uncalculated_formula_among_the_data_is_not_read_as_0():
    data = workbook(a=[*SHEET[:3], [9.5, "=B2*2", "cat"], *SHEET[3:]])
    empty = b"<v />" if b"<v />" in zipfile.ZipFile(io.BytesIO(data)).read(PAGE) else b"<v></v>"
    with pytest.raises(ValueError, match="'B4' was never calculated"):
        read(edit_sheet(data, empty, b"<v>0</v>"))


def test_an_uncalculated_column_stops_only_those_who_use_it():
    data = workbook(a=[[None, *HEADER, "twice"], *([None, *row, "=B2*2"] for row in ROWS)])
    assert "'E2', 'E3', 'E4' and 3 more was never" in assert_sample(data, features=HEADER[:2])
    for choices in ({}, {"features": ["twice"]}, {"features": ["mass"], "label": "twice"}):
        with pytest.raises(ValueError, match="never calculated"):
            read(data, **choices)
    with pytest.raises(ValueError, match="never calculated"):
        read(workbook(a=[HEADER, *(["=1", "=2", row[2]] for row in ROWS)]))


def test_a_libsvm_test_file_may_lack_a_feature_and_a_class():
    X, y, _ = read("+1 1:2 3:2\n-1 2:1\n")
    new, labels, report = read("+1 1:5 2:1\n")
    assert (new.attrs["libsvm_indices"], labels.tolist()) == ((1, 2), [1])
    assert "only one class" in report
    assert svmviz.hard_margin(X, y).predict(new).tolist() == [1]
    assert read("+1 1:5 2:1\n", features=X.columns)[0].to_numpy().tolist() == [[5, 1, 0]]


def test_libsvm():
    found, y, _ = read("# made up\n+1 1:1.234 3:2 \n-1 2:-1e-2 # note\n\n-1\n1 qid:3 3:1\n")
    assert list(found) == ["feature 1", "feature 2", "feature 3"]
    assert found.to_numpy().tolist() == [[1.234, 0, 2], [0, -0.01, 0], [0, 0, 0], [0, 0, 1]]
    assert y.to_dict() == {2: 1, 3: -1, 5: -1, 6: 1}
    assert list(read("1 0:5 1:2\n2 1:3\n")[0]) == ["feature 0", "feature 1"]
    with pytest.raises(ValueError, match="Line 2 is not LIBSVM"):
        read("1 1:5\n2 1:3 1:4\n")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bytes(MAX_BYTES + 1), "20,000,000 bytes"),
        (lambda: io.BytesIO(bytes(MAX_BYTES + 1)), "20,000,000 bytes"),
        (lambda: (b"1," * 99 + b"1\n") * 10_001, "1,000,000 cells"),
        (lambda: b"1,2\n" * 200_001, "200,000 rows"),
        (lambda: (b"1," * 10_000 + b"1\n") * 2, "10,000 columns"),
        (lambda: b"1 1:1\n-1 99999999999:1\n", "line 2 has index 99999999999"),
        (lambda: b"1 9000:1\n-1 1:1\n" * 100, "1,000,000 cells"),
        (lambda: edit_sheet(workbook(a=SHEET), b"</sheetData>", bytes(50_000_001)), "unpacked"),
        (lambda: edit_sheet(workbook(a=SHEET), b"</row>", b"<c></c>" * 150_000), "cells"),
        (lambda: edit_sheet(workbook(a=SHEET), b'<row r="7"', b'<row r="999999999"'), "rows"),
    ],
    ids=range(10),
)
def test_size_limits(make, message):
    with pytest.raises(ValueError, match=f"too large.*{message}"):
        svmviz.read_data(make())


def unparsable_workbook(rows):
    return edit_sheet(workbook(a=SHEET), b"<sheetData>", b"<sheetData><" + rows)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ARFF + "oops\n" * 200_001, "200,000 rows"),
        (lambda: arff(["x oops"] * 10_001, []), "10,000 columns"),
        (lambda: arff(["x real"] * 1000, ["oops"] * 1001), "1,000,000 cells"),
        (lambda: "1 1:1 1:1\n" * 200_001, "200,000 rows"),
        (lambda: "1 1:1 1:1\n-1 10001:1\n", "line 2 has index 10001"),
        (lambda: "1 1:1 1:1\n" * 200 + "-1 9000:1\n", "1,000,000 cells"),
        (lambda: unparsable_workbook(b'<c r="A1"><v>1</v></c></row>' * 200_001), "200,000 rows"),
        (lambda: unparsable_workbook(b'<c r="XAA1"><v>1</v></c></row>' * 9), "10,000 columns"),
        (lambda: unparsable_workbook(b'<c r="ALL1"><v>1</v></c></row>' * 1001), "1,000,000 cells"),
    ],
    ids=range(9),
)
def test_the_size_is_refused_before_a_fault_in_the_first_row_is_met(make, message):
    with pytest.raises(ValueError, match=f"too large.*{message}"):
        read(make())


def test_cells_with_no_value_do_not_make_a_worksheet_too_large():
    empty = b'<c r="XAA1" s="0"/><c r="XAB1" t="str"><f>""</f><v></v></c></row>'
    assert_sample(edit_sheet(workbook(a=SHEET), b"</row>", empty), features=[0, 1])


def test_a_zip_of_a_csv_is_not_a_workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("pets.csv", text())
    with pytest.raises(ValueError, match="Unpack it"):
        read(file.getvalue())
