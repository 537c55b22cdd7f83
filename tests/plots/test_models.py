"""A scikit-learn model's support vectors and errors on any rows, in any wrapper, on any domain."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_selection import RFE
from sklearn.frozen import FrozenEstimator
from sklearn.metrics.pairwise import chi2_kernel
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC

import svmviz
from svmviz.datasets import blobs
from tests.plots.looking import draw, layer, made, words
from tests.plots.test_curves import rings, seen

pytestmark = pytest.mark.filterwarnings("error")

X, y = blobs(40, gap=2)
POSITIVE = np.exp(X / 2)


def dot(A, B):
    return A @ B.T


def places(rows):
    return sorted(map(tuple, rows))


@pytest.mark.parametrize("kernel", ["linear", dot])
@pytest.mark.parametrize("seed", range(5))
def test_each_support_vector_is_found_among_copies_in_any_order(kernel, seed):
    random = np.random.RandomState(seed)
    rows, labels = random.randint(0, 3, (14, 2)) + 0.0, np.arange(14) % 2
    if not seed:
        rows = np.array([[0.0, 0], [1, 0], [2, 1], [2, 1], [3, 2], [4, 2]])
        labels = np.array([0, 0, 0, 1, 1, 1])
    model = SVC(kernel=kernel).fit(rows, labels)
    for order in (slice(None, None, -1), random.permutation(len(rows))):
        ax = made(model, X=rows[order], y=labels[order])
        assert rings(ax) == places(rows[model.support_])
        assert "of its" not in words(ax)


@pytest.mark.parametrize("kernel", ["linear", dot])
def test_only_the_fits_own_points_get_rings(kernel):
    model = SVC(kernel=kernel).fit(X, y)
    assert rings(made(model, X=X + 0.37, y=y)) == rings(made(model, X=X, y=-y)) == []
    assert rings(made(model, X=X[:25], y=y[:25])) == places(X[model.support_[model.support_ < 25]])


def test_support_vectors_are_found_at_any_scale_and_after_rounding():
    for first, rows in (("passthrough", X + 1e6), ("passthrough", X / 1e12), (PCA(), X + 100)):
        model = make_pipeline(first, SVC()).fit(rows, y)
        assert rings(made(model, X=rows[::-1], y=y[::-1])) == places(rows[model[-1].support_])


def test_support_vectors_are_found_in_sparse_rows_and_in_texts():
    def shared_letters(A, B):
        return np.array([[len(set(a) & set(b)) for b in B] for a in A], float)

    texts, labels = ["aab", "abc", "aaa", "xyz", "xyc", "zzz", "xxz"], np.array([0] * 3 + [1] * 4)
    for model, rows, classes in (
        (SVC(kernel=shared_letters), texts, labels),
        (SVC(), sparse.csr_matrix(X), y),
    ):
        ax = made(model.fit(rows, classes), X=rows[::-1], y=classes[::-1])
        scores = model.decision_function(rows)[model.support_]
        assert_allclose(np.array(rings(ax))[:, 0], np.sort(scores), atol=1e-9)


@pytest.mark.parametrize("own_rows_too", [False, True])
def test_every_error_is_drawn_in_a_crowd_of_other_rows(own_rows_too):
    first, (rows, labels) = blobs(100, seed=1), blobs(6000, seed=2)
    if own_rows_too:
        rows, labels = np.r_[rows, first[0]], np.r_[labels, first[1]]
    model = SVC().fit(*first)
    ax = made(model, X=rows, y=labels)
    assert_array_equal(layer(ax, "misclassified")[0], rows[model.predict(rows) != labels])
    assert len(rings(ax)) == own_rows_too * len(model.support_)


def test_errors_that_are_too_many_to_draw_are_counted():
    rows, labels = blobs(3000)
    model = SVC().fit(X, -y)
    ax = made(model, X=rows, y=labels)
    drawn, all_of_them = len(layer(ax, "misclassified")[0]), (model.predict(rows) != labels).sum()
    assert f"{drawn:,} of the {all_of_them:,} errors" in words(ax)


@pytest.mark.parametrize(
    "wrap",
    [
        OneVsRestClassifier,
        OneVsOneClassifier,
        FrozenEstimator,
        lambda model: FrozenEstimator(make_pipeline(model)),
        lambda model: make_pipeline(OneVsRestClassifier(model)),
        lambda model: RFE(model, n_features_to_select=2),
    ],
)
def test_a_wrapped_svc_has_the_picture_of_the_svc(wrap):
    table, labels = pd.DataFrame(X, columns=["a", "b"]), np.where(y > 0, "yes", "no")
    model = SVC(kernel="linear", tol=1e-8).fit(table, labels)
    plain = made(model, X=table, y=labels)
    wrapped = made(wrap(model).fit(table, labels), X=table, y=labels)
    for role in ("free", "bounded", "margin", "slack", "boundary"):
        assert len(layer(plain, role)[0])
        for ours, theirs in zip(layer(plain, role), layer(wrapped, role), strict=True):
            assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("kind", ["log", "sqrt", "chi2", "our own"])
def test_a_model_for_positive_numbers_is_drawn_where_it_is_defined(kind, d):
    rows, given = POSITIVE[:, :d], {}
    if kind == "our own":
        model = svmviz.soft_margin(rows, y, 1, kernel=chi2_kernel)
    else:
        first = FunctionTransformer(getattr(np, kind, None))
        model = make_pipeline(first, SVC(kernel=chi2_kernel if kind == "chi2" else "rbf"))
        model, given = model.fit(rows, y), {"X": rows, "y": y}
    ax = draw(model, **given)
    curve = np.vstack(layer(ax, "boundary"))
    curve = curve[np.isfinite(curve[:, 0]), :d]
    assert len(curve) > 1
    assert_allclose(model.decision_function(curve), 0, atol=0.06)
    assert "end with the data" in words(ax)
    assert kind != "chi2" or ax.get_title() == "SVC(kernel=chi2_kernel)"


def test_a_column_that_never_varies_does_not_stop_the_picture():
    rows = np.c_[POSITIVE[:, 0], np.full(len(y), 0.1)]
    model = make_pipeline(FunctionTransformer(np.log), SVC()).fit(rows, y)
    ax = draw(model, X=rows, y=y)
    assert_allclose(model.decision_function(seen(ax, "boundary")), 0, atol=0.06)
    assert rings(ax) == places(rows[model[-1].support_])


def with_codes(unknown):
    return make_column_transformer(
        (OneHotEncoder(handle_unknown=unknown), ["b"]), (StandardScaler(), ["a"])
    )


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize(
    "first",
    [
        with_codes("error"),
        with_codes("ignore"),
        FunctionTransformer(lambda table: np.log(table[["a"]].sub(table["b"], axis=0))),
    ],
)
def test_a_model_with_no_scores_between_its_points_is_drawn_by_its_scores(first, frozen):
    codes = np.arange(len(y)) % 3
    table = pd.DataFrame({"a": POSITIVE[:, 0] + codes, "b": codes})
    model = make_pipeline(first, SVC()).fit(table, y)
    ax = made(FrozenEstimator(model) if frozen else model, X=table, y=y)
    assert ax.get_xlabel() == "score, f(x)"
    assert_allclose(layer(ax, "points")[1][:, 0], model.decision_function(table)[y > 0])
