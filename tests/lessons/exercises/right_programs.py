"""For each exercise that takes code, right answers that are not written as its solution is."""

from collections import defaultdict

import cvxpy as cp
import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC, SVR

from svmviz import Line, hard_margin, soft_margin

RIGHT = defaultdict(list)


def answers(name):
    return RIGHT[name].append


def sorted_by_select(alpha, C):
    return np.select([alpha / C < 1e-6, 1 - alpha / C < 1e-6], ["non-SV", "bounded"], "free")


def sorted_by_isclose(alpha, C):
    ends = [np.isclose(alpha, end, rtol=0, atol=1e-6 * C) for end in (0, C)]
    return ["non-SV" if low else "bounded" if high else "free" for low, high in np.transpose(ends)]


RIGHT |= {
    "start_here.recode": [
        lambda labels: np.where(labels == 0, -1, 1),
        lambda labels: [1 if label else -1 for label in labels],
    ],
    "which_line.predict": [
        lambda X, w, b: [-1 if sum(x * w) < -b else 1 for x in X],
        lambda X, w, b: 2 * (X.dot(w) + b >= 0) - 1,
    ],
    "distance_and_margin.margin": [
        lambda X, y, w, b: min(y * (X @ (w / np.sqrt(w @ w)) + b / np.sqrt(w @ w))),
        lambda X, y, w, b: Line(w, b).margin(X, y),
    ],
    "hard_margin.program": [lambda X, y: (hard_margin(X, y).w, hard_margin(X, y).b)],
    "slack.cost_function": [
        lambda X, y, w, b, C: sum(w**2) / 2 + sum(C * max(0, 1 - m) for m in y * (X @ w + b)),
        lambda X, y, w, b, C: Line(w, b).objective(X, y, C),
    ],
    "loss_plus_penalty.write_hinge": [
        lambda y, f: np.clip(1 - y * f, 0, None),
        lambda y, f: [0 if m >= 1 else 1 - m for m in y * f],
    ],
    "the_dual.signed_matrix": [
        lambda X, y: np.outer(y, y) * (X @ X.T),
        lambda X, y: [[a @ c for a in y[:, None] * X] for c in y[:, None] * X],
    ],
    "the_dual.dual": [lambda X, y, C: soft_margin(X, y, C).alpha],
    "three_kinds_of_point.sorter": [sorted_by_select, sorted_by_isclose],
    "your_own_data.standardise": [
        lambda train, test: list(map(StandardScaler().fit(train).transform, (train, test))),
        lambda *both: [(X - both[0].mean(0)) / pd.DataFrame(both[0]).std().values for X in both],
    ],
    "your_own_data.recover_alpha": [
        lambda coef, support, n: np.bincount(support, abs(coef[0]), n),
        lambda coef, support, n: [abs(coef[0, support == row]).sum() for row in range(n)],
    ],
    "where_next.feature": [lambda x1, x2: (x1 - x2) ** 2, max],
    "kernels.feature_map": [
        lambda a, c: np.outer([a, c, 3**0.5], [a, c, 3**0.5]).ravel(),
        lambda a, c: (c * c, a * a, -1.414 * a * c, 2.449 * c, 2.449 * a, 3),
    ],
    "training.pegasos_step": [
        lambda w, x, y, lam, t: w - (lam * w - (y * np.dot(w, x) < 1) * y * x) / (lam * t),
        lambda w, x, y, lam, t: w * (t - 1) / t + (0 if sum(y * w * x) >= 1 else y * x / lam / t),
    ],
}


@answers("hard_margin.program")
def one_constraint_for_each_point(X, y):
    w, b = cp.Variable(X.shape[1]), cp.Variable(1)
    rules = [label * (x @ w + b) >= 1 for x, label in zip(X, y, strict=True)]
    cp.Problem(cp.Minimize(cp.norm(w)), rules).solve()
    return w.value, b.value


@answers("hard_margin.program")
def widest_margin_then_rescaled(X, y):
    w, b, margin = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable()
    rules = [cp.multiply(y, X @ w + b) >= margin, cp.norm(w) <= 1]
    cp.Problem(cp.Maximize(margin), rules).solve()
    return w.value / margin.value, b.value / margin.value


@answers("loss_plus_penalty.hinge_program")
def slack_form(X, y, lam):
    w, b, slack = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y), nonneg=True)
    cost = cp.sum_squares(w) / 2 + cp.sum(slack) / (2 * lam)
    cp.Problem(cp.Minimize(cost), [cp.multiply(y, X @ w + b) >= 1 - slack]).solve()
    return w.value, b.value


@answers("loss_plus_penalty.hinge_program")
def one_loss_for_each_point(X, y, lam):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    loss = sum(cp.maximum(0, 1 - label * (x @ w + b)) for x, label in zip(X, y, strict=True))
    cp.Problem(cp.Minimize(loss + lam * cp.norm(w) ** 2)).solve()
    return w.value, b.value


@answers("what_c_does.write_search")
def highest_accuracy(X_train, y_train, X_valid, y_valid, candidates):
    def accuracy(C):
        return SVC(kernel="linear", C=C).fit(X_train, y_train).score(X_valid, y_valid)

    return max(candidates, key=accuracy)


@answers("what_c_does.write_search")
def last_of_a_tie(X_train, y_train, X_valid, y_valid, candidates):
    fits = {C: soft_margin(X_train, y_train, C) for C in reversed(candidates)}
    return min(fits, key=lambda C: np.mean(y_valid * (X_valid @ fits[C].w + fits[C].b) < 0))


@answers("the_dual.dual")
def with_the_matrix(X, y, C):
    return minimised(X @ X.T, y, C)


def minimised(K, y, C):
    alpha, Q = cp.Variable(len(y), nonneg=True), np.diag(y) @ K @ np.diag(y)
    cost = 0.5 * cp.quad_form(alpha, cp.psd_wrap(Q)) - cp.sum(alpha)
    cp.Problem(cp.Minimize(cost), [alpha <= C, cp.sum(cp.multiply(alpha, y)) == 0]).solve()
    return alpha.value


RIGHT["kernels.dual"].append(minimised)


@answers("kernels.dual")
def with_signed_multipliers(K, y, C):
    beta = cp.Variable(len(y))
    rules = [cp.multiply(y, beta) >= 0, cp.multiply(y, beta) <= C, cp.sum(beta) == 0]
    cp.Problem(cp.Maximize(y @ beta - cp.quad_form(beta, cp.psd_wrap(K)) / 2), rules).solve()
    return y * beta.value


@answers("training.smo_step")
def along_a_direction(alpha, i, j, K, y, C):
    direction = np.zeros(len(y))
    direction[[i, j]] = y[i], -y[j]
    Q = np.outer(y, y) * K
    length = (1 - Q @ alpha) @ direction / (direction @ Q @ direction)
    for k in (i, j):
        length = np.clip(length, *sorted(np.array([-alpha[k], C - alpha[k]]) / direction[k]))
    return (alpha + length * direction)[[i, j]]


@answers("training.smo_step")
def from_the_balance(alpha, i, j, K, y, C):
    residuals = (alpha * y) @ K + 0.3 - y  # any b cancels
    peak = alpha[j] + y[j] * (residuals[i] - residuals[j]) / (K[i, i] - 2 * K[j, i] + K[j, j])
    ends = [alpha[j] + y[i] * y[j] * (alpha[i] - end) for end in (0, C)]
    alpha[j], alpha[i] = min(max(peak, 0, min(ends)), C, max(ends)), 0
    return [-y[i] * (alpha @ y), alpha[j]]


@answers("handwritten_digits.train")
def another_scaler(X, y):
    settings = {"svc__C": [3, 10], "svc__gamma": ["scale", 0.1]}
    return GridSearchCV(make_pipeline(MinMaxScaler(), SVC()), settings, cv=2).fit(X, y)


@answers("handwritten_digits.train")
def named_steps(X, y):
    model = Pipeline([("scale", StandardScaler()), ("svm", SVC(kernel="rbf"))])
    settings = [{"svm__C": [C], "svm__gamma": [1 / 128, 1 / 64]} for C in (2, 20)]
    return GridSearchCV(model, settings, cv=2).fit(X, y)


@answers("regression.program")
def with_no_slack(X, y, C, eps):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    loss = cp.sum(cp.pos(cp.abs(X @ w + b - y) - eps))
    cp.Problem(cp.Minimize(0.5 * cp.norm(w) ** 2 + C * loss)).solve()
    return w.value, b.value


@answers("regression.program")
def by_scikit_learn(X, y, C, eps):
    model = SVR(kernel="linear", C=C, epsilon=eps, tol=1e-5).fit(X, y)
    return model.coef_[0], model.intercept_


@answers("regression.dual")
def two_multipliers_for_each_point(K, y, C, eps):
    up, down = cp.Variable(len(y), nonneg=True), cp.Variable(len(y), nonneg=True)
    D = y @ (up - down) - eps * cp.sum(up + down) - cp.quad_form(up - down, cp.psd_wrap(K)) / 2
    cp.Problem(cp.Maximize(D), [up <= C, down <= C, cp.sum(up) == cp.sum(down)]).solve()
    return up.value - down.value


@answers("regression.dual")
def with_two_bounds(K, y, C, eps):
    beta = cp.Variable(len(y))
    cost = cp.quad_form(beta, cp.psd_wrap(K)) + 2 * eps * cp.sum(cp.abs(beta)) - 2 * y @ beta
    cp.Problem(cp.Minimize(cost), [beta >= -C, beta <= C, cp.sum(beta) == 0]).solve()
    return beta.value
