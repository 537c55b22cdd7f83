"""Columns that give the class away are left out, and measurements are not."""

import numpy as np
import pandas as pd
import pytest

from tests.tables.files import read

N = 60
RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=(N, 2)).round(2)
SECOND = np.arange(N) >= N // 2  # The file is sorted by class.


def file(cells, name="q", place=2):
    frame = pd.DataFrame(NOISE, columns=["a", "b"]).assign(label=np.where(SECOND, "dog", "cat"))
    frame.insert(place, name, cells)
    return frame.to_csv(index=False)


def rising(start, largest_step):
    return start + np.cumsum(RANDOM.integers(1, largest_step + 1, N))


COPIES = {
    "0 and 1": SECOND * 1,
    "recoded": np.where(SECOND, -3, 7),
    "fractions": np.where(SECOND, 0.25, 0.8),
    "with a gap": [None, *SECOND[1:] * 1],
}
IDS = {
    "seven digits, close": rising(4_000_000, 900),
    "seven digits, far apart": np.sort(RANDOM.integers(10**6, 10**7, N)),
    "six digits": rising(204_000, 40),
    "ten digits, falling": rising(10**9, 10**5)[::-1],
    "tens": 10 * rising(300_000, 3),
    "three gaps": np.delete(np.arange(1, N + 4), [7, 20, 41]),
    "many gaps": rising(0, 3),
    "from 1001": np.delete(np.arange(1001, N + 1003), [7, 20]),
    "shuffled, with gaps": RANDOM.permutation(N + 5)[:N],
    "a block for each class": np.arange(N) % 30 + np.where(SECOND, 5001, 1),
    "a repeated row": np.r_[1:31, 30:60],
    "starting again": np.r_[1:41, 1:21],
}
DOUBTFUL = {
    "ages or a counter": np.arange(20, 20 + N),
    "years or a counter": np.arange(2001, 2001 + N),
    "doses or a counter": 10 * np.arange(N),
    "wide gaps": np.r_[1, rising(1, 20)[:-1]],
    "prices or IDs": np.sort(RANDOM.integers(10**5, 10**6, N)),
    "revenues or IDs": RANDOM.integers(10**6, 10**7, N),
}
MEASUREMENTS = {
    "strong": (10 * SECOND + NOISE[:, 0]).round(2),
    "nearly the label": np.r_[1, SECOND[1:]],
    "sorted ages": np.sort(RANDOM.integers(18, 80, N)),
    "sorted masses": np.sort(RANDOM.normal(4200, 700, N)).round(),
    "sorted incomes": np.sort(RANDOM.lognormal(11, 1, N)).round(),
    "sorted populations": np.sort(RANDOM.lognormal(15, 2, N)).round(),
    "round prices": np.sort(RANDOM.integers(1000, 9000, N)) * 1000,
    "pressures": RANDOM.normal(101_325, 700, N).round(),
    "months": np.arange(N) % 12 + 1,
    "a sweep through 0": np.arange(N) - 30,
}


@pytest.mark.parametrize("kind", COPIES | IDS)
def test_what_gives_the_class_away_is_a_feature_only_if_named(kind):
    data = file((COPIES | IDS)[kind])
    X, _, report = read(data)
    assert X.to_numpy().tolist() == NOISE.tolist()
    why = "a copy of the label" if kind in COPIES else "IDs or row numbers"
    assert f"Left out as {why}: 'q'." in report
    assert list(read(data, features=["a", "q"])[0]) == ["a", "q"]


@pytest.mark.parametrize("kind", DOUBTFUL)
def test_in_doubt_the_user_names_the_features(kind):
    data = file(DOUBTFUL[kind])
    with pytest.raises(ValueError, match=r"'q' could be IDs or.*features=.*\['a', 'b'\]"):
        read(data)
    assert read(data, features=["q"])[0]["q"].tolist() == DOUBTFUL[kind].tolist()


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize("kind", MEASUREMENTS)
def test_measurements_are_kept(kind, place):
    assert read(file(MEASUREMENTS[kind], place=place))[0]["q"].tolist() == list(MEASUREMENTS[kind])


def test_a_row_for_each_year_or_age_is_believed():
    assert "Year" in read(file(np.arange(1961, 1961 + N), "Year"))[0]
    assert "age (y)" in read(file(np.arange(20, 20 + N), "age (y)"))[0]


def test_a_copy_of_three_classes_is_a_copy_of_any_two():
    rows = [f"{x},{k % 3},{'uvw'[k % 3]}" for k, x in enumerate(NOISE[:12, 0])]
    X, _, _ = read("\n".join(["x,code2,label", *rows]), classes=("u", "w"))
    assert list(X) == ["x"]


@pytest.mark.parametrize(
    "rows",
    [
        ["0,0,a", "0,1,a", "2,0,b", "2,1,b"],
        [f"{k % 5},{2.5 * (k > 4)},{'ab'[k > 4]}" for k in range(10)],
        ["0.3,0.1,a", "0.3,0.7,a", "1.2,0.4,b"],
    ],
)
def test_points_typed_by_hand_keep_both_coordinates(rows):
    assert list(read("\n".join(["x1,x2,label", *rows]))[0]) == ["x1", "x2"]


def test_a_short_counter_with_a_gap():
    rows = [f"{k},{a},{b},{'uv'[k > 6]}" for k, (a, b) in enumerate(NOISE[:12], 1) if k != 4]
    assert list(read("\n".join(["n,a,b,label", *rows]))[0]) == ["a", "b"]
    frame = pd.DataFrame({"n": np.r_[1:4, 5:14], "a": NOISE[:12, 0], "label": list("uv") * 6})
    assert list(read(frame.to_csv(index=False))[0]) == ["a"]


def test_row_names_of_two_joined_tables():
    part = pd.DataFrame(NOISE[:4], columns=["a", "b"])
    frame = pd.concat([part.assign(label="u"), part.assign(label="v")])
    assert list(read(frame.to_csv())[0]) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "parts"), [("is_train", (1, 0)), ("part", ("train", "test")), ("fold", (1, 2))]
)
@pytest.mark.parametrize("label", ["y", "vowel"])
def test_a_split_is_not_the_label_and_its_row_names_are_no_feature(name, parts, label):
    rows = [
        f"{k % 6 + 1},{k % 3 + 1},{a},{b},{parts[k > 5]}" for k, (a, b) in enumerate(NOISE[:12])
    ]
    data = "\n".join([f"row.names,{label},x.1,x.2,{name}", *rows])
    with pytest.raises(ValueError, match=f"'{label}' has 3 classes"):
        read(data)
    X, y, _ = read(data, classes=(1, 2))
    assert (list(X), y.name) == (["x.1", "x.2"], label)


def test_a_y_of_several_classes_is_not_passed_over():
    rows = [f"{k % 3 + 1},{x},{k % 2}" for k, x in enumerate(NOISE[:12, 0])]
    with pytest.raises(ValueError, match="any of 'y', 'smoker'"):
        read("\n".join(["y,x.1,smoker", *rows]))
