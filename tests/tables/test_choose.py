import pytest

import svmviz
from svmviz_tables import choose, read_table
from svmviz_tables.columns import IDS
from tests.tables.files import HEADER, ROWS, assert_sample, read, text

BIRDS = """ring id,species,bill,mass,sex,year
11,Tern,39.1,3750,male,2007
25,Gull,39.5,3800,female,2007
32,Skua,40.3,3250,female,2008
47,Tern,NA,NA,NA,2008
58,Gull,36.7,3450,NA,2009
61,Skua,39.3,3650,male,2009
79,tern,38.9,3625,female,2007
83,?,39.2,4675,male,2008
94,Gull,34.1,3475,male,2009
"""


def with_column(name, cells):
    rows = [[cell, *row] for cell, row in zip(cells, ROWS, strict=True)]
    return text(header=name and [name, *HEADER], rows=rows)


def test_the_table_describes_its_columns_and_nothing_is_printed(capsys):
    table = read_table(BIRDS.encode())
    assert [c.name for c in table.columns if c.left_out == IDS] == ["ring id"]
    assert [c.name for c in table.columns if c.candidate] == ["species", "sex"]
    assert [c.name for c in table.columns if not c.numeric] == ["species", "sex"]
    assert table.columns[1].classes == {"Gull": 3, "Skua": 2, "Tern": 3}
    assert len(choose(table, label="sex")[0]) == 7
    assert capsys.readouterr().out == ""


def test_each_doubt_names_its_way_out():
    with pytest.raises(ValueError, match=r"'species', 'sex'\. Give [^']*label=\.$"):
        read(BIRDS)
    with pytest.raises(ValueError, match=r"3 classes.*classes=\('Gull', 'Tern'\)"):
        read(BIRDS, label="species")
    assert len(read(BIRDS, label="species", classes=("Gull", "Skua"))[0]) == 5


def test_report_and_gaps_only_in_chosen_columns():
    X, y, report = read(BIRDS, classes=("TERN", " gull"))
    assert y.to_dict() == {2: "Tern", 3: "Gull", 6: "Gull", 8: "Tern", 10: "Gull"}
    assert set(map(str, X.dtypes)) == {"float64"}
    assert report.splitlines() == [
        "Label 'species' (the one with these classes): 'Gull' (3 rows) and 'Tern' (2 rows).",
        "Merged with the class that differs only in case: 'tern'.",
        "Features (3): 'bill', 'mass', 'year'.",
        "Left out as IDs or row numbers: 'ring id'.",
        "Left out as text: 'sex'.",
        "Dropped 2 rows of other classes.",
        "Dropped 1 row with no label: line 9.",
        "Dropped 1 row with a value missing in 'bill', 'mass': line 5.",
    ]
    assert len(read(BIRDS, classes=("Tern", "Gull"), features=["year"])[0]) == 6


def test_the_order_of_classes_does_not_matter():
    assert read(BIRDS, classes=("Tern", "Gull"))[1].equals(read(BIRDS, classes=("Gull", "Tern"))[1])


def test_columns_by_name_or_position():
    X, y, _ = read(BIRDS, label=-2, features=[" MASS", 0])
    assert (list(X), y.name) == (["mass", "ring id"], "sex")
    assert list(read(BIRDS, label=4, features="bill")[0]) == ["bill"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"label": "beak"}, "no column 'beak'.*'bill'"),
        ({"label": 6}, "position from 0 to 5"),
        ({"label": "sex", "features": ["species"]}, "does not hold numbers"),
        ({"label": "sex", "features": ["bill", 2]}, "chosen twice"),
        ({"label": "sex", "features": ["sex"]}, "is the label"),
        ({"label": "sex", "features": []}, "no features"),
        ({"label": "sex", "classes": ["male", "MALE"]}, "not two different classes"),
        ({"label": "sex", "classes": ["male", "x"]}, "'female', 'male'"),
        ({"decimal": ";"}, "not a decimal mark"),
        ({"header": 0}, "not True or False"),
        ({"sheet": 0}, "Leave out sheet="),
    ],
)
def test_bad_choices(choices, message):
    with pytest.raises(ValueError, match=message):
        read(BIRDS, **choices)


def test_a_number_that_is_a_name_and_a_position_is_refused():
    data = text(header=["1", "0", "class"])
    with pytest.raises(ValueError, match="could mean several columns"):
        read(data, features=[0])
    assert read(data, features=["0"])[0].iloc[0, 0] == 2500


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["+1", "-1", "1.0", "−1"], [1, -1, 1, -1]),
        (["10", "9", "10", "9"], [10, 9, 10, 9]),
        (["+", "-", "+", "-"], ["+", "-", "+", "-"]),
        (["1", "-", "1", "1"], ["1", "-", "1", "1"]),
        (["None", "mild", "None", "mild"], ["None", "mild", "None", "mild"]),
        (["1st", "2nd", "1st", "2nd"], ["1st", "2nd", "1st", "2nd"]),
        (["5 mg", "10 mg", "5 mg", "10 mg"], ["5 mg", "10 mg", "5 mg", "10 mg"]),
        (["Na", "K", "Na", "NA"], ["Na", "K", "Na"]),
        (["<b>", "$x$", "<b>", "$x$"], ["<b>", "$x$", "<b>", "$x$"]),
        (["é", "b", "e\u0301", "b"], ["é", "b", "é", "b"]),
    ],
)
def test_labels(cells, labels):
    data = text(header=["x", "k"], rows=[[i + 0.5, cell] for i, cell in enumerate(cells)])
    assert read(data)[1].tolist() == labels
    assert read(data, classes=cells[:2])[1].tolist() == labels


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("PassengerId", [9, 4, 70, 12, 3, 41]),
        ("No.", [9, 4, 70, 12, 3, 41]),
        ("Patient", [1, 2, 3, 4, 5, 6]),
        ("student", [20241187, 20239902, 20240031, 20228814, 20241506, 20230773]),
        ("name", list("uvwxyz")),
    ],
)
def test_ids_are_not_features(name, cells):
    assert repr(name) in assert_sample(with_column(name, cells))


def test_ids_without_a_header():
    cells = [842302, 842517, 84300903, 84348301, 843786, 844359]
    assert_sample(with_column(None, cells), ["column 1", "column 2"])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("year", [2001, 2002, 2003, 2004, 2005, 2006]),
        ("age", [21, 22, 23, 24, 25, 26]),
        ("acid", [9, 4, 70, 12, 3, 41]),
        ("population", [842302, 842517, 84300903, 84348301, 843786, 844359]),
        (None, [145000, 152000, 261000, 138000, 172500, 199000]),
    ],
)
def test_measurements_are_not_ids(name, cells):
    assert read(with_column(name, cells))[0].iloc[:, 0].tolist() == cells


def test_a_small_hand_made_grid():
    X, y, _ = read("x,y,colour\n1,2,red\n2,1,red\n3,4,blue\n4,3,blue\n")
    assert (list(X), y.name) == (["x", "y"], "colour")


def test_a_second_two_valued_column_is_a_doubt_unless_a_name_or_features_settle_it():
    data = with_column("smoker", [0, 1, 1, 0, 0, 1])
    with pytest.raises(ValueError, match="'smoker', 'kind'"):
        read(data)
    assert read(data.replace("kind", "Class"))[1].name == "Class"
    assert read(data, features=["smoker", "mass"])[1].name == "kind"


def test_repeated_names_stay_apart():
    assert_sample(text(header=["a", "a", "kind"]), ["a", "a (2)"])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("x,z\n1.5,2.5\n3.5,4.5\n", "No column looks like a label"),
        ("x,class\n1.5,a\n3.5,a\n", "only the class 'a'"),
        ("x,bird,z\n1.5,a,7\n3.5,a,7\n", "'bird' has only the class 'a'"),
        ("x,k\n1.5,a\n2.5,a\n?,b\n", "Every row of class 'b' lacks a value in 'x'"),
    ],
)
def test_no_two_classes(data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


@pytest.mark.parametrize("form", ["'{}'", "b'{}'", "'{}", "‘{}’", "({})", "[{}]"])
def test_wrapped_signs_are_numbers(form):
    rows = [f"{k}.5,{k}.1,{form.format(sign)}" for k, sign in enumerate(["-1", "-1", "+1", "+1"])]
    assert read("\n".join(rows))[1].tolist() == [-1, -1, 1, 1]


def test_new_rows_may_have_one_of_a_fits_classes():
    data = "x,k\n1.5,a\n2.5,a\n"
    _, y, report = read(data, classes=("b", "a"))
    assert (y.tolist(), "only one class" in report) == (["a", "a"], True)
    with pytest.raises(ValueError, match=r"classes=fit\.classes"):
        read(data, label="k")
    with pytest.raises(ValueError, match="only the class 'a'"):
        read(data, label="k", classes=("b", "c"))


def test_bad_rows_are_dropped_only_on_request(capsys):
    data = (text() + "n.d.,5,cat\n").encode()
    with pytest.raises(ValueError, match=r"Line 8.*skip_bad_rows=True"):
        svmviz.read_data(data)
    assert len(svmviz.read_data(data, skip_bad_rows=True)[0]) == 6
    assert "missing or unreadable in 'length': line 8." in capsys.readouterr().out


def test_a_short_row_whose_numbers_may_have_moved_is_refused():
    data = b"k,a,b,c,note\nx,1.5,2,3,\nz,2.5,7,4\nx,3.5,9\nz,4.5,1,8,late\n"
    assert read(data)[0].index.tolist() == [2, 3, 5]
    with pytest.raises(ValueError, match=r"Line 4 has too few cells.*skip_bad_rows=True"):
        read(data, features=["a", "b"])
    X, _ = svmviz.read_data(data, features=["a", "b"], skip_bad_rows=True)
    assert X.index.tolist() == [2, 3, 5]


def test_a_label_written_only_at_the_top_of_its_group_is_refused():
    data = b"k,x,z\na,1.5,7\n,2.5,3\n,3.5,9\nb,4.5,1\n,5.5,4\n"
    with pytest.raises(ValueError, match=r"empty in 3 of 5 rows: line 3, 4, 6.*skip_bad_rows"):
        read(data)
    assert svmviz.read_data(data, skip_bad_rows=True)[1].to_dict() == {2: "a", 5: "b"}
