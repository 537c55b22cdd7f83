import numpy as np
import pandas as pd
import pytest

from svmviz.svm import hard_margin, soft_margin
from svmviz_tables.inputs import dataset

PAIR = [[0, 0], [2, 2]]


@pytest.mark.parametrize(
    "classes",
    [
        (-1, 1),
        (0, 1),
        (1, 2),
        (False, True),
        (0.5, 1.5),
        ("cat", "dog"),
        ("-1", "+1"),
        ("−1", "1"),
        ("-", "+"),
        ("0", "+1"),
        ("-ve", "+ve"),
        ("HIV−", "HIV+"),
        ("A-", "B+"),
        ("A+", "B-"),
        (b"-1", b"+1"),
        (1, "a"),
    ],
)
@pytest.mark.parametrize("container", [list, pd.Series, pd.Categorical])
def test_any_two_labels(classes, container):
    solution = hard_margin(PAIR[::-1], container(classes[::-1]))
    assert (list(solution.w), solution.b) == ([0.5, 0.5], -1)
    assert [(label, type(label)) for label in solution.classes] == [(c, type(c)) for c in classes]
    assert tuple(solution.predict(PAIR)) == classes


def test_unsigned_integers():
    solution = hard_margin(np.array(PAIR, np.uint8), np.array([0, 1], np.uint8))
    assert (list(solution.w), list(solution.y)) == ([0.5, 0.5], [-1, 1])


def test_positive_chooses_the_class():
    data = dataset(PAIR, ["cat", "dog"], "cat")
    assert (list(data.y), data.classes) == ([1, -1], ("dog", "cat"))
    with pytest.raises(ValueError, match="Choose 'cat' or 'dog'"):
        dataset(PAIR, ["cat", "dog"], "cow")


def test_shapes_names_and_copies():
    X = np.array([1.0, 2.0])
    data = dataset(X, [[0], [1]])
    X[0] = 9
    assert (data.X.tolist(), data.features) == ([[1], [2]], None)
    assert not data.X.flags.writeable
    assert dataset(pd.DataFrame({"a": [1, 2], 7: [True, False]}), [0, 1]).features == ("a", "7")
    assert dataset(np.array([0.1, 0.3], np.float32), [0, 1]).X.tolist() == [[0.1], [0.3]]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[0, np.nan], [1, 1]], [0, 1], r"NaN\) in row 0, column 1"),
        ([[0, None], [1, 1]], [0, 1], "NaN"),
        (pd.DataFrame({"a": pd.array([1, None], "Int64")}), [0, 1], "row 1, column 'a'"),
        (np.ma.masked_equal([1, 2], 2), [0, 1], "missing"),
        ([[0, np.inf], [1, 1]], [0, 1], "infinite"),
        ([[0, 1], [1, "red"]], [0, 1], r"text \('red'\) in row 1, column 1"),
        ([1j, 2], [0, 1], "complex"),
        (pd.to_datetime(["2020-01-01", "2021-01-01"]).to_numpy("M8[ns]"), [0, 1], "dates"),
        ([[0, 1], [1]], [0, 1], "differ in length"),
        (np.zeros((2, 2, 2)), [0, 1], "3 dimensions"),
        ([], [], "empty"),
        ([[], []], [0, 1], "no features"),
        ([0, 1e60], [0, 1], "units"),
        (PAIR, [1, 1], "one class"),
        ([1, 2, 3], ["a", "b", "c"], "3 classes"),
        (PAIR, [0, 1, 1], "2 rows but 3 labels"),
        (PAIR, [0, np.nan], "missing label"),
        (PAIR, ["a", None], "missing label"),
        (PAIR, PAIR, "flat list"),
    ],
)
def test_bad_data_names_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        soft_margin(X, y, 1)


@pytest.mark.parametrize("C", [0, -1, np.nan, np.inf, "1", None, [1, 2], True, 1e200, 10**400])
def test_bad_C(C):
    with pytest.raises(ValueError, match=r"^C"):
        soft_margin(PAIR, [0, 1], C)
