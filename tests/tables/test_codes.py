"""Numbers that stand for a missing value."""

import numpy as np
import pytest

from tests.tables.files import read

RANDOM = np.random.default_rng(0)
COLUMNS = {
    "normal": RANDOM.normal(size=60).round(2),
    "ages": RANDOM.integers(18, 70, 60),
    "incomes": RANDOM.lognormal(10.5, 1, 60).round(),
    "counts": np.resize([0, 1, 0, 2, 1, 3, 0, 5, 2, 8, 1, 13, 4, 21, 0, 40], 60),
    "scores": RANDOM.integers(40, 96, 60),
    "answers": RANDOM.integers(1, 6, 60),
    "masses": RANDOM.integers(2700, 6300, 60),
    "pressures": RANDOM.normal(1012, 3, 60).round(1),
    "temperatures": RANDOM.integers(0, 25, 60),
}


def file(column, *cells):
    """The column, with the cells in its first rows."""
    values = [*cells, *COLUMNS[column][len(cells) :]]
    return "\n".join(["v,label", *(f"{value},{'ab'[k % 2]}" for k, value in enumerate(values))])


@pytest.mark.parametrize(
    ("column", "code", "times"),
    [
        *(("normal", code, 1) for code in (-999, -999.9, 999.9, -888, 9999, 99, -99.9, -998)),
        *(("normal", code, 5) for code in (-999, -999.25, -32768, -1000, 1e30)),
        ("incomes", -999, 1),
        ("incomes", 9999999, 2),
        ("ages", 999, 1),
        ("ages", 99, 5),
        ("ages", -1, 1),
        ("masses", -9, 1),
        ("ages", -200, 5),
        ("answers", -9, 1),
        ("counts", 999, 1),
        ("masses", 9999, 1),
    ],
)
def test_a_code_is_refused_until_it_is_called_missing_or_real(column, code, times):
    data = file(column, *[code] * times)
    lines = ", ".join(map(str, range(2, 2 + times)))
    with pytest.raises(ValueError, match=rf"'v' holds \S+ at line {lines}\..*codes=") as refusal:
        read(data)
    assert refusal.value.codes == [code]
    rest = COLUMNS[column][times:].tolist()
    assert read(data, codes={code: "missing"})[0]["v"].tolist() == rest
    assert read(data, codes={code: "real"})[0]["v"].tolist() == [code] * times + rest


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("incomes", [99999, 9999, 2_500_000]),
        ("counts", [99]),
        ("counts", [99, 99, 99, 240]),
        ("scores", [99, 99, 99]),
        ("ages", [99]),
        ("pressures", [999]),
        ("temperatures", [-1, -1, -1]),
        ("masses", [0, 0, 0]),
        ("normal", [250]),
    ],
)
def test_real_numbers_are_read(column, cells):
    assert read(file(column, *cells))[0]["v"].tolist()[: len(cells)] == cells


def test_one_code_does_not_hide_another():
    data = file("normal", -999, -888, 999.9)
    with pytest.raises(ValueError, match=r'codes={-888: "missing", 999.9: "missing"}'):
        read(data, codes={-999: "missing"})


BOTH = "age,score,label\n21,80,a\n99,70,a\n25,99,b\n23,120,b\n22,60,a\n"


def test_a_code_in_one_column_can_be_real_in_another():
    with pytest.raises(ValueError, match=r"""codes={\('age', 99\): "missing"}"""):
        read(BOTH)
    for codes in ({("Age", 99): "missing"}, {("score", 99): "real", 99: "missing"}):
        X, _, report = read(BOTH, codes=codes)
        assert X["score"].tolist() == [80, 99, 120, 60]
        assert "Read 99 as missing in 'age'." in report
    assert len(read(BOTH, features=["score"])[0]) == 5


def test_a_missing_label_may_be_a_code():
    _, y, _ = read("x,k\n1.5,0\n2.5,-9\n3.5,1\n4.5,1\n", codes={-9: "missing"})
    assert y.to_dict() == {2: 0, 4: 1, 5: 1}


@pytest.mark.parametrize("codes", [[99], 99, {99: "gone"}, {"99": "real"}, {("aeg", 99): "real"}])
def test_a_malformed_option_is_refused(codes):
    with pytest.raises(ValueError, match=r"^codes= "):
        read(BOTH, codes=codes)
