"""However a table is saved, it reads as the clean one does, or is refused with a way out."""

import numpy as np
import pandas as pd
import pytest

from tests.tables.files import HEADER, ROWS, X, Y, assert_sample, read, text

CLEAN = text()
BARE = text(header=None)
LINES = CLEAN.splitlines(keepends=True)
FRAME = pd.DataFrame(ROWS, columns=HEADER)
POSITIONS = ["column 0", "column 1"]


def comma(value):
    return str(value).replace(".", ",")


def inserted(line):
    return "".join([*LINES[:3], line + "\n", *LINES[3:]])


SAVED = {
    "clean": CLEAN,
    "semicolons": text(";"),
    "tabs": text("\t"),
    "bars": text("|"),
    "spaces": text(" "),
    "spaces round commas": text(" , "),
    "aligned": FRAME.to_string(index=False),
    "aligned, with a tight header": "length  mass kind\n" + text("   ", header=None),
    "aligned with no-break spaces": FRAME.to_string(index=False).replace(" ", "\xa0"),
    "aligned with tabs": text("\t").replace("0\t", "0\t\t").replace("\n3.0\t\t", "\n3.0\t"),
    "decimal commas": text(";", number=comma),
    "decimal commas and tabs": text("\t", number=comma),
    "decimal commas and spaces": text(" ", number=comma),
    "quoted decimal commas": text(number=lambda v: f'"{comma(v)}"'),
    "all quoted": FRAME.to_csv(index=False, quoting=1),
    "all in single quotes": FRAME.to_csv(index=False, quoting=1, quotechar="'"),
    "words in single quotes": FRAME.to_csv(index=False, quoting=2, quotechar="'", sep=" "),
    "both kinds of quotes": '"length","mass","kind"\n' + BARE.replace("cat", "'cat'"),
    "single-quoted decimal commas": text(number=lambda v: f"'{comma(v)}'"),
    "each line quoted": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator below the header": LINES[0] + BARE.replace("\n", ",\n"),
    "trailing separator in the header": "length,mass,kind,\n" + BARE,
    "empty first column": "".join("," + line for line in LINES),
    "sep line": "sep=;\n" + text(";", number=comma),
    "rare sep line": "sep=:\n" + text(":"),
    "title": "Pets of 2024\n" + CLEAN,
    "padded title": "Pets,,\n,,\n" + CLEAN,
    "title as wide as the table": "Pets, weighed, in town\n\n" + CLEAN,
    "title touching the header": "Pets, weighed, in town\n" + CLEAN,
    "title above spaces": "Some pets that we weighed in 2024\n" + text(" "),
    "title with a number above spaces": "Pets 2024 survey\n" + text(" "),
    "details": "Samples,6\nYear,2024\nBy,me\n\n" + CLEAN,
    "padded details": "Samples,6,\nYear,2024,\n,,\n" + CLEAN,
    "comments": '# a, "b\n# 1,2,3\n' + CLEAN,
    "commented header": "# length,mass,kind\n" + BARE,
    "commented header and spaces": "# " + text(" "),
    "comment among rows": inserted("# second day, 12, rain"),
    "commented row": inserted("#9.5,100,cat"),
    "empty rows": inserted(",,\n\n  "),
    "repeated header": inserted(LINES[0].strip()),
    "units": LINES[0] + "cm,g,\n" + BARE,
    "units in every column": LINES[0] + "[cm],[g],[-]\n" + BARE,
    "types": LINES[0] + "float64,int,category\n" + BARE,
    "Orange's types": text("\t", rows=[["c", "c", "d"], ["", "", "class"], *ROWS]),
    "Orange's values": text("\t", rows=[["continuous", "continuous", "cat dog"], *ROWS]),
    "repeated group names": "Size,Size,Animal\n" + CLEAN,
    "group names": "Size,,Animal\n" + CLEAN,
    "footer": CLEAN + "\nSource: a survey, 2024\n",
    "total": CLEAN + "Total,23660.5,\n",
    "pandas row names": FRAME.to_csv(),
    "pandas row names, shuffled": FRAME.set_axis([40, 3, 17, 99, 8, 21]).to_csv(),
    "pandas row names, saved twice": FRAME.reset_index(names="Unnamed: 0").to_csv(),
    "pandas printed": FRAME.to_string(),
    "R write.table": FRAME.set_axis(list("123456")).to_csv(sep=" ", index_label=False, quoting=2),
    "R text row names": FRAME.set_axis(list("uvwxyz")).to_csv(index_label=False),
    "markdown": "| length | mass | kind |\n|---|---|---|\n"
    + "".join(f"| {a} | {b} | {c} |\n" for a, b, c in ROWS),
    "stray spaces and case": CLEAN.replace("mass", " mass\xa0").replace("870.0,cat", "870.0, CAT "),
}


@pytest.mark.parametrize("name", SAVED)
def test_saved_forms_read_alike(name):
    assert_sample(SAVED[name])


@pytest.mark.parametrize(
    "data",
    [
        BARE,
        "Pets\n" + BARE,
        "# by me, today\n" + BARE,
        text(";", number=comma, header=None),
        text(" ", number=comma, header=None),
    ],
)
def test_no_header_keeps_the_first_row(data):
    assert "No header" in assert_sample(data, POSITIONS)


def test_aligned_names_and_labels_may_hold_spaces():
    data = text("   ", header=["body length", "mass", "kind"]).replace("cat", "big cat")
    found, y, _ = read(data)
    assert (list(found), found.to_numpy().tolist()) == (["body length", "mass"], X)
    assert set(y) == {"big cat", "dog"}


@pytest.mark.parametrize("separator", ["\t", "   ", ",", ", ", ";"])
@pytest.mark.parametrize("header", [HEADER, None])
def test_a_number_within_a_label_is_not_a_column(separator, header):
    data = text(separator, header=header).replace("cat", "group 1").replace("dog", "group 2")
    found, y, _ = read(data)
    assert (found.to_numpy().tolist(), set(y)) == (X, {"group 1", "group 2"})


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["'wet, cold'", "'it''s dry'"], ["wet, cold", "it's dry"]),
        (["'80s", "'90s"], ["'80s", "'90s"]),
        (["O'Neil", "'wet'"], ["O'Neil", "wet"]),
        (["5'", "3'"], ["5'", "3'"]),
    ],
)
def test_single_quotes_and_apostrophes(cells, labels):
    data = "".join(f"{k}.5,{k * k}.1,{cells[k % 2]}\n" for k in range(4))
    assert read(data)[1].tolist() == labels * 2


def test_a_column_may_bear_the_name_of_a_class():
    assert_sample(text(header=["length", "mass", "cat"]))


def test_the_index_is_the_line_in_the_file():
    found, y, _ = read('Title\n\nx,z,k,note\n1,7,a,"p\nq"\n\n5,2,b,r\n?,3,a,s\n9,4,b,t\n')
    assert found.index.tolist() == y.index.tolist() == [4, 7, 9]
    assert found.index.name == "line"


@pytest.mark.parametrize("names", [["2019", "2020", "class"], ["0", "1", "2"], ["x", "20", "k"]])
def test_numbers_as_names(names):
    assert_sample(text(header=names), names[:2])


def test_a_doubtful_first_row_needs_header():
    data = text(header=["2019", "2020", "bird"])
    with pytest.raises(ValueError, match=r"Line 1 .*header=True.*header=False"):
        read(data)
    assert_sample(data, ["2019", "2020"], header=True)
    assert read(data, header=False, classes=["bird", "cat"])[0].iloc[0].tolist() == [2019, 2020]


def test_a_doubtful_title_needs_header():
    with pytest.raises(ValueError, match="header=False"):
        read("Pets, weighed\n" + BARE)
    assert_sample("Pets, weighed\n" + BARE, POSITIONS, header=False)


@pytest.mark.parametrize("first", ["NA,NA,cat", "?,5,cat", "1.5,7,"])
def test_a_first_row_with_gaps_is_data(first):
    assert "Dropped 1 row" in assert_sample(f"{first}\n{BARE}", POSITIONS)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("oops,5,cat\n" + BARE, "Line 1, 'column 0': 'oops' is not a number"),
        (LINES[0] + "oops,5,cat\n" + BARE, "Line 2, 'length': 'oops' is not a number"),
        (LINES[0] + "1.5x,5x,cat\n" + BARE, "Line 2, 'length': '1.5x'"),
        (LINES[0] + "n.d.,n.d.,cat\n" + BARE, "Line 2, 'length': 'n.d.' is not a number"),
        (LINES[0] + "n.d.,<LOD,cat\n" + BARE, "Line 2, 'length': 'n.d.' is not a number"),
        (LINES[0] + ",n.d.,cat\n" + BARE, "Line 2, 'mass': 'n.d.' is not a number"),
        (LINES[0] + "n.d.,n.d.,bird\n" + BARE, "3 classes"),
        ("n.d.,n.d.,cat\n" + BARE, "Line 1, 'column 0': 'n.d.' is not a number"),
        (CLEAN + "n.d.,<LOD,cat\n", "Line 8, 'length': 'n.d.' is not a number"),
        ("x,k\nn.d.,a\n1,b\n2,a\n3,b\n", "Line 2, 'x': 'n.d.' is not a number"),
        (LINES[0] + "How long,How heavy,Which\n" + BARE, "line 1 .* and line 2 .*column names"),
        (CLEAN + "1.5x,5x,cat\n", "Line 8, 'length': '1.5x'"),
        (text(number=comma), "3 names, but the rows have 5"),
        ("x,kind\n1,5,a\n2,5,b\n7,25,a\n3,5,b\n", "2 names, but the rows have 3"),
        (inserted("1,5,200,cat"), "Line 4 has 4 cells"),
        (LINES[0] + "1,5,200,cat\n" + BARE, "Line 2 has 4 cells"),
        (inserted('1,2,"cat'), "Line 4 has a quotation mark"),
        (text(" ") + "5 cat\n", "Line 8 has 2 cells"),
        (text(" ", header=["body length", "mass", "kind"]), "4 names, but the rows have 3"),
        ("", "Found no table"),
        (LINES[0], "Found no table"),
        ("1.5\n2.5\n", "Found no table"),
    ],
)
def test_broken_tables_are_refused(data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


def test_short_and_skipped_rows_are_reported():
    assert "Too few cells" in assert_sample(inserted("1,2"))
    assert "line 1, 9." in assert_sample("Pets\n" + CLEAN + "Total,1,\n")


def test_a_hash_may_start_a_name_or_a_label():
    assert_sample(text(header=["#", *HEADER], rows=[[i, *r] for i, r in enumerate(ROWS)]))
    assert_sample(text(header=["# legs", "mass", "kind"]), ["legs", "mass"])
    rows = [[{"cat": "#red", "dog": "blue"}[k], *x] for x, k in zip(X, Y, strict=True)]
    assert read(text(header=None, rows=rows))[0].to_numpy().tolist() == X


def test_random_tables_survive_a_round_trip():
    rng = np.random.default_rng(0)
    for _ in range(150):
        n, d = rng.integers(8, 30), rng.integers(1, 5)
        values = (rng.normal(size=(n, d)) * 10.0 ** rng.integers(1, 4, d)).round(2)
        frame = pd.DataFrame(values, columns=[f"size {j}" for j in range(d)])
        labels = [["a b", "c;d"], [0, 1], ["+", "-"], ["x, y", "z"]][rng.integers(4)]
        frame.insert(int(rng.integers(d + 1)), "k", [labels[i % 2] for i in range(n)])
        data = frame.to_csv(
            sep=",;\t |"[rng.integers(5)],
            decimal=".,"[rng.integers(2)],
            header=(header := bool(rng.integers(2))),
            index=header and bool(rng.integers(2)),
        )
        found, y, _ = read(data)
        assert (found.to_numpy().tolist(), y.tolist()) == (values.tolist(), list(frame["k"])), data
