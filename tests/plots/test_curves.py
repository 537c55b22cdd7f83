"""Pictures of kernel fits and of scikit-learn's models."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC
from sklearn.tree import DecisionTreeClassifier

import svmviz
from svmviz.kernels import polynomial, rbf
from tests.plots.looking import draw, keys, layer, made, words
from tests.svm.test_kernels import noisy_ring

X, y = noisy_ring(1, 60)


def seen(ax, role):
    P = np.vstack(layer(ax, role))
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    inside = ([left, bottom] <= P).all(axis=1) & ([right, top] >= P).all(axis=1)
    assert inside.any()
    return P[inside]


def rings(ax, kinds=("free", "bounded")):
    return sorted(map(tuple, np.vstack([layer(ax, kind)[0] for kind in kinds])))


@pytest.mark.parametrize("kernel", [rbf(0.3), rbf(8), polynomial(2)], ids=repr)
def test_the_curves_the_band_and_the_slack_are_where_the_scores_say(kernel):
    fit = svmviz.soft_margin(X, y, 3, kernel=kernel)
    ax = draw(fit)
    assert_allclose(fit.decision_function(seen(ax, "boundary")), 0, atol=0.06)
    assert_allclose(abs(fit.decision_function(seen(ax, "margin"))), 1, atol=0.06)
    starts, ends, _ = layer(ax, "slack")[0].reshape(-1, 3, 2).transpose(1, 0, 2)
    assert_array_equal(starts, X[fit.slack > 0])
    assert_allclose(fit.decision_function(ends), y[fit.slack > 0], atol=0.06)
    (band,) = (patch.get_path() for patch in ax.patches if patch.get_gid() == "band")
    inside = sum(type(band)(ring).contains_points(X) for ring in band.to_polygons()) % 2
    clear = abs(abs(fit.functional_margins) - 1) > 0.06
    assert_array_equal(inside[clear], abs(fit.functional_margins[clear]) < 1)
    assert rings(ax) == sorted(map(tuple, X[fit.support]))
    assert "direction of w" not in keys(ax)
    assert kernel.caption in words(ax)


def test_one_feature_many_features_and_other_rows():
    fit = svmviz.hard_margin(*svmviz.datasets.toy("lift"), kernel=polynomial(2))
    places = np.vstack(layer(draw(fit), "boundary"))[:, :1]
    assert_allclose(fit.decision_function(places[np.isfinite(places[:, 0])]), 0, atol=1e-3)
    wide = np.c_[X, X**2]
    fit = svmviz.soft_margin(wide, y, 1, kernel=rbf(0.2))
    ax = made(fit)
    assert ax.get_xlabel() == "score, f(x)"
    assert_allclose(layer(ax, "points")[1][:, 0], fit.decision_function(wide[y > 0]))
    ax = made(svmviz.soft_margin(X, y, 1, kernel=rbf(1)), X=X[:9] + 0.1, y=y[:9])
    assert "other rows" in words(ax) and not layer(ax, "free")


def test_a_picture_says_what_it_cannot_show():
    assert "too fine" in words(made(svmviz.hard_margin(X, y, kernel=rbf(1e6))))
    assert "every point is predicted −1" in words(
        made(svmviz.soft_margin(X, y, 1e-3, kernel=rbf(1)))
    )
    with pytest.raises(svmviz.NotSeparableError) as caught:
        svmviz.hard_margin(np.r_[X, X[:1]], np.r_[y, -y[0]], kernel=rbf(1))
    assert_array_equal(layer(made(caught.value), "witness")[0], X[[0, 0]])


@pytest.mark.parametrize("kernel", ["rbf", rbf(1)], ids=["named", "function"])
def test_svc_has_the_picture_of_our_own_fit(kernel):
    ours = made(svmviz.soft_margin(X, y, 3, kernel=rbf(1)))
    theirs = made(SVC(C=3, kernel=kernel, gamma=1, tol=1e-6).fit(X, y), X=X, y=y)
    for role in ("free", "bounded", "misclassified", "boundary"):
        assert_allclose(layer(theirs, role), layer(ours, role), atol=1e-3)
    assert keys(theirs) == keys(ours)


def test_a_search_over_a_pipeline_is_drawn_in_the_users_units_on_any_rows():
    table, species = svmviz.datasets.penguins(classes=("Adelie", "Chinstrap"))
    steps = make_pipeline(StandardScaler(), SVC(class_weight="balanced"))
    model = GridSearchCV(steps, {"svc__C": [1, 3]}, cv=2).fit(table[::2], species[::2])
    vectors = table[::2].to_numpy()[model.best_estimator_[-1].support_]
    for given in (table.iloc[:, ::-1].assign(note="a"), table.to_numpy()):
        ax = made(model, X=given, y=species)
        assert set(rings(ax)) == set(map(tuple, vectors))
        assert ax.get_xlabel() == table.columns[0] and "+1: Chinstrap" in keys(ax)
        curve = pd.DataFrame(seen(ax, "boundary"), columns=table.columns)
        assert_allclose(model.decision_function(curve), 0, atol=0.03)
    assert "0 of its" in words(made(model, X=table + 0.01, y=species))


@pytest.mark.parametrize(
    ("model", "margins", "vectors"),
    [
        (NuSVC(nu=0.3), True, True),
        (LinearSVC(), True, False),
        (LogisticRegression(), False, False),
        (KNeighborsClassifier(4), False, False),
        (DecisionTreeClassifier(max_depth=3, random_state=0), False, False),
        (FixedThresholdClassifier(SVC(), threshold=0.8), False, False),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_classifier_shows_what_it_has_and_its_own_errors(model, margins, vectors):
    ax = made(model.fit(X, y), X=X, y=y)
    assert_array_equal(layer(ax, "misclassified")[0], X[model.predict(X) != y])
    assert (bool(layer(ax, "margin")), bool(layer(ax, "free"))) == (margins, vectors)
    assert type(model).__name__ in words(ax) and "too fine" not in words(ax)


def test_text_and_categories_are_shown_as_scores():
    texts, labels = ["good fun", "good", "fun play", "dull", "dull play", "bad"], list("aaabbb")
    table = pd.DataFrame({"word": texts, "size": range(6)})
    encoder = make_column_transformer((OneHotEncoder(), ["word"]), remainder="passthrough")
    for first, rows in ((CountVectorizer(), texts), (encoder, table)):
        model = make_pipeline(first, SVC(kernel="linear")).fit(rows, labels)
        ax = made(model, X=rows, y=labels)
        assert_allclose(layer(ax, "points")[1][:, 0], model.decision_function(rows)[3:])
        assert len(rings(ax)) == len(model[-1].support_)


@pytest.mark.parametrize(
    ("model", "rows", "reason"),
    [
        (SVC, X, "not a class"),
        (SVC(), X, "not fitted"),
        (make_pipeline(StandardScaler(), SVC()), X, "not fitted"),
        (GridSearchCV(SVC(), {"C": [1]}, cv=2, refit=False).fit(X, y), X, "refit=False"),
        (make_pipeline(GridSearchCV(SVC(), {}, cv=2, refit=False)).fit(X, y), X, "refit=False"),
        (SVR().fit(X, y), X, "not a classifier"),
        (StandardScaler().fit(X), X, "not a classifier"),
        (SVC().fit(X, np.arange(60) % 3), X, "3 classes"),
        (SVC(kernel="precomputed").fit(X @ X.T, y), X @ X.T, "similarities"),
        (SVC().fit(X, y), None, "X= and y="),
        (SVC().fit(X, y), np.c_[X, X], "4 features"),
        (SVC().fit(X, np.where(y > 0, "a", "b")), X[:5], "5 rows.* 60 labels"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(model, rows, reason):
    with pytest.raises(ValueError, match=reason):
        made(model, X=rows, y=y)
