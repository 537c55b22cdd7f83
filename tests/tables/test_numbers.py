import re

import pytest

from tests.tables.files import read


def table(cells, separator=";", other="7"):
    rows = [[f'"{cell}"', other + str(i * i), "ab"[i % 2]] for i, cell in enumerate(cells)]
    return "\n".join(separator.join(row) for row in [["x", "z", "label"], *rows])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234,567", "2,000"], [1234567, 2000]),
        (["1.234.567", "2.000"], [1234567, 2000]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1 234,5", "2\u202f000", "3\xa0000"], [1234.5, 2000, 3000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−1.5", "+2", ".5", "5.", "1E-3"], [-1.5, 2, 0.5, 5, 0.001]),
        (["1,5e3", "2"], [1500, 2]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["12,5 %", "3%"], [12.5, 3]),
        (["12.5 kg", "3kg"], [12.5, 3]),
        (["(1.5)", "2.5-", "３"], [-1.5, -2.5, 3]),
        (["1.5", "-", "#DIV/0!", "2", "n/a"], [1.5, 2]),
        (["#WERT!", "1.5", "#¡VALOR!", "#NOM?", "#ЗНАЧ!", "Err:502", "2", "#Н/Д"], [1.5, 2]),
        (["'1.5'", "'-2", "'?'"], [1.5, -2]),
    ],
)
def test_spellings(cells, values):
    assert read(table(cells))[0]["x"].tolist() == values


@pytest.mark.parametrize(
    ("mark", "separator", "point", "comma"),
    [(",", ";", 1234, 1.234), (",", ",", 1234, 1.234), (".", ";", 1.234, 1234)],
)
def test_a_thousand_or_not_needs_decimal(mark, separator, point, comma):
    data = table([f"1{mark}234", f"5{mark}678"], separator)
    with pytest.raises(ValueError, match=re.escape(f'be {point} or {comma}. Give decimal="."')):
        read(data)
    assert read(data, decimal=".")[0]["x"].iloc[0] == point
    assert read(data, decimal=",")[0]["x"].iloc[0] == comma
    assert list(read(data, features=["z"])[0]) == ["z"]


def test_the_rest_of_the_file_settles_the_mark():
    assert read(table(["1.234", "5.678"], ","))[0]["x"].iloc[0] == 1.234
    X, _, report = read(table(["1,234", "5,678"], other="0,5"))
    assert X["x"].iloc[0] == 1.234
    assert "read 1,234 as 1.234" in report
    X, _, report = read(table(["1,234", "5,678"], other="0.5"))
    assert X["x"].iloc[0] == 1234
    assert "read 1,234 as 1234" in report


def test_decimal_is_not_overruled():
    with pytest.raises(ValueError, match=r"'1\.5' does not fit the decimal mark"):
        read(table(["1.5", "2"]), decimal=",")


@pytest.mark.parametrize("bad", ["inf", "1e999", "<5", "1_000", "1,2,3", "12 34", "5%", "5 kg"])
def test_a_bad_cell_is_named(bad):
    with pytest.raises(ValueError, match=f"Line 3, 'x': '{bad}'"):
        read(table(["1", bad, "3", "8"]))


def test_mixed_units_are_refused():
    with pytest.raises(ValueError, match="unit"):
        read(table(["1 kg", "500 g", "3 kg", "8 kg"]))
