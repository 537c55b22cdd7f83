"""A fit on rows that it has not seen."""

import copy
import enum
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import svmviz
from svmviz.svm import Line, hard_margin, soft_margin
from tests.plots.looking import figure, made

pytestmark = pytest.mark.filterwarnings("error")

TRAIN = pd.DataFrame({"a": [0, 4], "b": [0, 0]})
NEW = pd.DataFrame({"note": ["x", "y"], "b": [9, 0], "a": [0, 6]}, index=["p", "q"])
Colour = enum.StrEnum("Colour", ["blue", "red"])


@pytest.fixture(scope="module")
def fit():
    return hard_margin(TRAIN, ["well", "ill"], positive="ill")


@pytest.mark.parametrize(
    "same", [copy.copy, copy.deepcopy, lambda v: pickle.loads(pickle.dumps(v))]
)
def test_a_fits_line_keeps_its_classes_and_columns(fit, same):
    line, y = same(fit.line), ["well", "ill"]
    assert (line.classes, line.features) == (("well", "ill"), ("a", "b"))
    assert line == Line((0.5, 0), -1)
    assert list(line.predict(NEW)) == [-1, 1]
    assert list(line.distance(NEW)) == [-2, 4]
    assert line.project(NEW).tolist() == [[2, 9], [2, 0]]
    assert list(line.functional_margins(NEW, y)) == [1, 2]
    assert list(line.slack(NEW, y[::-1])) == [2, 3]
    assert (line.margin(NEW, y), line.objective(NEW, y, 1)) == (2, 0.125)


@pytest.mark.parametrize(
    ("y", "positive", "signs"),
    [
        (["ill", "ill"], None, [1, 1]),
        (["well", "well"], None, [-1, -1]),
        (["well", "well"], "ill", [-1, -1]),
        (["well", "ill"], "well", [1, -1]),
        (["u", "v"], "u", [1, -1]),
        ([1, -1], None, [1, -1]),
    ],
)
def test_labels(fit, y, positive, signs):
    assert list(fit.line.functional_margins(NEW, y, positive=positive) / [-1, 2]) == signs


@pytest.mark.parametrize("y", [["ill", "Well"], [0, 1], ["ill", 1]])
def test_an_unknown_label(fit, y):
    with pytest.raises(ValueError, match=r"has the label .* are 'well' and 'ill'"):
        fit.read(NEW, y)


@pytest.mark.parametrize(
    "rows", [list(NEW.itertuples()), NEW.to_dict("records"), [row for _, row in NEW.iterrows()]]
)
def test_rows_that_carry_names_are_matched_by_them(fit, rows):
    assert list(fit.decision_function(rows)) == [-1, 2]
    assert [fit.decision_function(row) for row in rows] == [-1, 2]


@pytest.mark.parametrize("y", [["no", "yes"], [0, 1], [1, 2], [2, 1]])
def test_a_fit_on_signs_does_not_guess_which_of_two_other_labels_is_positive(y):
    fit = hard_margin(TRAIN, [-1, 1])
    for call in (fit.line.slack, fit.line.margin, fit.read, lambda X, y: made(fit, X=X, y=y)):
        with pytest.raises(ValueError, match="Say which of your labels is"):
            call(NEW, y)
    assert list(fit.line.functional_margins(NEW, y, positive=y[1])) == [1, 2]
    assert list(fit.line.functional_margins(NEW, y, positive=y[0])) == [-1, -2]


def test_rows_that_carry_other_names_are_refused(fit):
    other = NEW[["b", "a"]].rename(columns={"a": "c"})
    tuples = list(other.itertuples(index=False))
    for rows in (tuples, tuples[0], other.to_dict("records"), [r for _, r in other.iterrows()]):
        with pytest.raises(ValueError, match="the fit used"):
            fit.predict(rows)
    spaced = TRAIN.set_axis(["a", "b b"], axis=1)
    rows = list(spaced.itertuples(index=False))
    assert list(hard_margin(spaced, [0, 1]).predict(rows)) == [0, 1]


@pytest.mark.parametrize(("y", "positive"), [([1, -1], -1), ([1, 2], None), ([1, 0], 0)])
def test_labels_that_look_like_signs(y, positive):
    fit = hard_margin(TRAIN, y, positive=positive)
    assert list(fit.line.functional_margins(TRAIN, y)) == [1, 1]
    assert list(fit.line.functional_margins(fit.X, fit.y)) == [1, 1]
    assert fit.line.functional_margins((0, 0), 1) == 1


def test_read(fit):
    rows = fit.read(NEW, ["ill", "ill"])
    assert (rows.X.tolist(), list(rows.y)) == ([[0, 9], [6, 0]], [1, 1])
    assert (rows.classes, rows.features, list(rows.index)) == (fit.classes, ("a", "b"), ["p", "q"])
    row = fit.read(NEW.loc["q"], "well")
    assert (row.X.tolist(), list(row.y), row.index) == ([[6, 0]], [-1], None)
    by_hand = Line((1, 0), 0).read(NEW[["b", "a"]], ["y", "n"])
    assert (list(by_hand.y), by_hand.classes, by_hand.features) == ([1, -1], ("n", "y"), ("b", "a"))
    with pytest.raises(ValueError, match="empty"):
        fit.read(NEW[:0], [])


def test_a_row_is_matched_by_name(fit):
    assert fit.predict(NEW.iloc[1]) == fit.predict(pd.Series([6, 0])) == "ill"
    with pytest.raises(ValueError, match=r"\['b', 'c'\], but the fit used \['a', 'b'\]"):
        fit.predict(pd.Series({"b": 0, "c": 1}))


def test_a_series_for_a_fit_of_one_feature():
    fit = hard_margin(TRAIN["a"], ["no", "yes"])
    assert fit.predict(NEW.iloc[1]) == "yes"
    assert list(fit.predict(NEW["a"])) == list(fit.predict(NEW)) == ["no", "yes"]
    with pytest.raises(ValueError, match="column 'b', but the fit used 'a'"):
        fit.predict(NEW["b"])
    assert list(fit.predict(NEW["b"].to_numpy())) == ["yes", "no"]


def test_only_what_a_libsvm_file_never_mentions_is_zero():
    names = ["feature 1", "feature 2", "feature 3"]
    fit = hard_margin(pd.DataFrame([[0, 0, 0], [2, 0, 2]], columns=names), [-1, 1])
    test = pd.DataFrame([[6.0, 1.0]], columns=names[:2])
    with pytest.raises(ValueError, match="feature 3"):
        fit.predict(test)
    test.attrs["libsvm_indices"] = (1, 2)
    assert fit.decision_function(test)[0] == fit.decision_function(test.iloc[0]) == 2
    with pytest.raises(ValueError, match="the fit used"):
        fit.predict(test.drop(columns="feature 2"))


def ways_to_pair(X, y):
    fit, model = soft_margin(X, y, 10), SVC().fit(X, y)
    return [
        lambda X, y: soft_margin(X, y, 10),
        lambda X, y: soft_margin(X, y, 10, kernel=svmviz.kernels.rbf(1)),
        hard_margin,
        svmviz.breakpoints,
        svmviz.explore,
        fit.line.slack,
        Line([1], 0).margin,
        lambda X, y: made(fit, X=X, y=y),
        lambda X, y: made(model, X=X, y=y),
        lambda X, y: made(None, X=X, y=y),
        lambda X, y: svmviz.plots.points(figure().subplots(), X, y),
    ]


def test_rows_in_another_order_than_their_labels_are_refused():
    X, y = pd.DataFrame({"v": [3, 1, 2, 0]}), pd.Series([1, -1, 1, -1])
    ordered = X.sort_values("v")
    for call in ways_to_pair(X, y):
        for pair in ((ordered, y), (X, y.sort_values())):
            with pytest.raises(ValueError, match=r"y\.loc\[X\.index\].*y\.to_numpy"):
                call(*pair)
        for pair in ((ordered[:3], y.loc[[1, 2, 0]]), (X[2:], y.loc[[1, 0]])):
            with pytest.raises(ValueError, match="name different rows"):
                call(*pair)
    assert list(soft_margin(ordered, y.loc[ordered.index], 10).y) == [-1, -1, 1, 1]
    assert list(soft_margin(ordered, y.to_numpy(), 10).y) == [1, -1, 1, -1]
    assert list(soft_margin(ordered[:3], pd.Series([0, 0, 1]), 10).y) == [-1, -1, 1]


def test_the_users_index_is_shown():
    X = TRAIN.set_axis(pd.Index([7, 3], name="a"))
    table = hard_margin(X, [0, 1]).table()
    assert (list(table.index), list(table["a (index)"])) == ([0, 1], [7, 3])
    assert "index" not in hard_margin(TRAIN, [0, 1]).table()
    with pytest.raises(ValueError, match=r"row 1 \(index 3\), column 'a'"):
        hard_margin(X.replace(4, np.nan), [0, 1])
    with pytest.raises(ValueError, match=r"row 1 \(index 'q'\)"):
        hard_margin(TRAIN, pd.Series([0, None], ["p", "q"]))


@pytest.mark.parametrize(
    "y",
    [
        *(np.array(["2020-01-01", "2021-01-01"], f"M8[{unit}]") for unit in ("ns", "s", "D")),
        np.array([1, 2], "m8[ns]"),
        pd.Series(pd.to_datetime(["2020-01-01", "2021-01-01"])),
        pd.Series(pd.to_datetime(["2020-01-01", "2021-01-01"], utc=True)),
        pd.Series([(0, 1), (1, 0)]),
        pd.Series(pd.cut([1, 9], [0, 5, 10])),
        list(Colour),
    ],
)
def test_labels_come_back_as_given(y):
    fit = hard_margin(TRAIN, y)
    given = np.asarray(y, object if isinstance(y, list) else None)
    for found in (fit.predict(TRAIN), fit.classes):
        assert [(v, type(v)) for v in found] == [(v, type(v)) for v in given]
    assert list(fit.table()["class"]) == list(y)
    assert list(fit.read(TRAIN[1:], y[1:]).y) == [1]
