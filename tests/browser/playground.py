"""Problems for the book's playground, and links that open them."""

import math
from dataclasses import dataclass

import numpy as np

import svmviz
from tests.browser.labs import settle


@dataclass
class Problem:
    X: np.ndarray
    y: np.ndarray
    C: float = 1  # infinite for the hard margin
    kernel: str = "linear"
    gamma: float = 1
    degree: int = 3

    @property
    def fragment(self):
        hard = math.isinf(self.C)
        points = "_".join(f"{a:g},{b:g},{c:g}" for a, b, c in np.c_[self.X, self.y])
        settings = f"C={1 if hard else self.C}&gamma={self.gamma}&degree={self.degree}"
        return f"#points={points}&{settings}&hard={hard:d}&kernel={self.kernel}"

    @property
    def function(self):
        """The kernel, as svmviz takes it."""
        return {
            "linear": None,
            "polynomial": svmviz.kernels.polynomial(self.degree),
            "rbf": svmviz.kernels.rbf(self.gamma),
        }[self.kernel]

    def fit(self):
        if math.isinf(self.C):
            return svmviz.hard_margin(self.X, self.y, kernel=self.function)
        return svmviz.soft_margin(self.X, self.y, self.C, kernel=self.function)


def clouds(n, gap=2.5, seed=0):
    """Points that fit into the playground's picture, and their labels."""
    X, y = svmviz.datasets.blobs(n, gap=gap, seed=seed)
    return X.clip(-3, 3), y


def seeded_problem(seed):
    """Points on a grid or on a line make ties. Copies may have opposite labels."""
    random = np.random.default_rng(seed)
    n = 200 if seed % 100 == 99 else random.choice([2, 3, 4, 6, 6, 10, 10, 20, 20, 40, 60])
    y = np.r_[-1, 1, random.choice([-1, 1], n - 2)]
    X = 0.8 * random.normal(size=(n, 2)) + random.choice([0, 0.5, 1, 1.5]) * y[:, None]
    match random.choice(["clouds", "grid", "copies", "ring", "line"]):
        case "grid":
            X = X.round()
        case "copies":
            X[n // 2 :] = X[random.integers(0, n // 2, n - n // 2)]
        case "ring":
            angle, radius = random.uniform(0, 2 * np.pi, n), random.normal(1.5 + 0.7 * y, 0.2)
            X = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)]
        case "line":
            X = (2 * X[:, [0, 0]]).round() / 2
    return Problem(
        X.clip(-3, 3).round(2),
        y,
        C=float(random.choice([math.inf, math.inf, 0.01, 0.1, 0.5, 1, 10, 100, 1000])),
        kernel=str(random.choice(["linear", "polynomial", "rbf"])),
        gamma=float(random.choice([0.1, 0.3, 1, 3, 10])),
        degree=int(random.choice([2, 3, 4])),
    )


def playground(reader):
    lab = reader.page.locator(".book-playground .svmviz")
    settle(lab)
    return lab


def follow(reader, fragment):
    """Open a link in the same tab."""
    reader.page.evaluate(
        """fragment => new Promise(done => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = fragment;
        })""",
        fragment,
    )
    return playground(reader)
