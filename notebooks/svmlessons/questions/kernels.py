"""Questions on kernels: a feature map, a prediction from α, and whether a function is a kernel."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from svmlessons.questions.cases import Random, named, require
from svmlessons.questions.exact import Number, Root, Vector, coefficient, dot, factor, tex, tex_sum
from svmlessons.questions.question import Case, Part, Point, Question, Written

_NO_DATA = Case((), (0, 0), 0)


def feature_map(rng: Random) -> Question:
    a, c = rng.between(1, 3), rng.between(1, 5)
    p, q = rng.point(-2, 2), rng.point(-2, 2)
    require(p != q and dot(p, q))
    require(a * max(dot(p, p), dot(q, q)) + c <= 13)
    pq, pp, qq = ((a * dot(u, v) + c) ** 2 for u, v in ((p, q), (p, p), (q, q)))
    value = Part(
        "kernel value",
        "Find $k(x_P, x_Q)$.",
        pq,
        [rf"$x_P \cdot x_Q = {dot(p, q)}$, so $k = ({tex_sum([a * dot(p, q), c])})^2 = {pq}$."],
        ["the value"],
        "Calculate the dot product first.",
        [
            (a * dot(p, q) + c, "Square it."),
            ((a * dot(p, q)) ** 2 + c, "Add the constant before you square."),
        ],
    )
    squares = (c**2, 2 * a * c, a**2, 2 * a**2)
    terms = ["", "(x_1 z_1 + x_2 z_2)", "(x_1^2 z_1^2 + x_2^2 z_2^2)", r"\, x_1 x_2 z_1 z_2"]
    factors = Part(
        "factors",
        r"Find the positive numbers $(r, s, t, u)$ for which $\varphi(x) = (r,\ s x_1,\ s x_2,\ "
        r"t x_1^2,\ t x_2^2,\ u x_1 x_2)$ is a feature map for $k$.",
        tuple(map(Root, squares)),
        [
            f"$$k(x, z) = {tex_sum(squares, terms)}$$",
            "Each feature appears twice in the dot product, so it gets the root of its factor.",
        ],
        ["multiplying out", "the square roots", "the values"],
        r"Multiply out $k$, and compare it with $\varphi(x) \cdot \varphi(z)$, term by term.",
        [
            (squares, "These are the factors in k. Both φ(x) and φ(z) bring one: take the roots."),
            ((c, Root(2 * a * c), a, a), "The mixed term x₁x₂z₁z₂ appears twice in the square."),
            ((c, Root(a * c), a, Root(2 * a**2)), "A square has twice the product of its terms."),
        ],
    )
    before_lift = dot(p, p) - 2 * dot(p, q) + dot(q, q)
    distance = Part(
        "squared distance",
        r"Find $\|\varphi(x_P) - \varphi(x_Q)\|^2$, using only $k$.",
        pp - 2 * pq + qq,
        [rf"$k(x_P, x_P) - 2k(x_P, x_Q) + k(x_Q, x_Q) = {pp} - 2 \cdot {pq} + {qq}$."],
        ["the formula", "the value"],
        "Write the squared length as a dot product, and multiply out.",
        [
            (pp - pq + qq, "The mixed term appears twice."),
            (before_lift, "That is the squared distance before the lift."),
        ],
    )
    setup = (
        rf"Let $k(x, z) = ({coefficient(a)}\,x \cdot z + {c})^2$ for points in the plane. "
        f"Two points are $x_P = {tex(p)}$ and $x_Q = {tex(q)}$."
    )
    hint = r"A kernel is a dot product of features: $k(x, z) = \varphi(x) \cdot \varphi(z)$."
    return Question("The features of a kernel", _NO_DATA, [setup], hint, [value, factors, distance])


def _three_free(rng: Random, k: Callable[[Vector, Vector], Number]) -> list[Point]:
    """One point against two, with the hard margin's multipliers. All three must be positive."""
    sign = rng.sign()
    lone, p, q = (rng.point(-2, 2) for _ in range(3))

    def from_lone(u: Vector, v: Vector) -> Number:
        """The dot product of φ(u) − φ(lone) and φ(v) − φ(lone)."""
        return k(u, v) - k(u, lone) - k(lone, v) + k(lone, lone)

    g, h, m = from_lone(p, p), from_lone(p, q), from_lone(q, q)
    require(g * m != h * h)
    # Each of the pair must score 2 more than the lone point: two equations in their α.
    alpha_p, alpha_q = (Fraction(2 * (other - h), g * m - h * h) for other in (m, g))
    require(all(alpha > 0 and alpha.denominator <= 40 for alpha in (alpha_p, alpha_q)))
    pair = [Point("", p, sign, alpha_p), Point("", q, sign, alpha_q)]
    return [Point("", lone, -sign, alpha_p + alpha_q), *pair]


def prediction(rng: Random) -> Question:
    c = rng.between(1, 2)

    def k(u: Vector, v: Vector) -> Number:
        return (dot(u, v) + c) ** 2

    vectors = _three_free(rng, k)

    def kernel_sum(at: Vector) -> Number:
        return sum(p.alpha * p.y * k(p.x, at) for p in vectors)

    b = vectors[0].y - kernel_sum(vectors[0].x)
    outside, z = rng.point(-2, 2), rng.point(-2, 2)
    beyond, score = kernel_sum(outside) + b, kernel_sum(z) + b
    require(beyond**2 > 1 and b and score and z not in [outside, *(p.x for p in vectors)])
    require(max(b.denominator, score.denominator, *(p.alpha.denominator for p in vectors)) <= 40)
    points = rng.shuffled([*vectors, Point("", outside, 1 if beyond > 0 else -1)])
    case = Case(named(points), (0, 0), b)
    vectors = [p for p in case.points if p.alpha]
    anchor = vectors[0]
    non_sv = next(p for p in case.points if not p.alpha)

    def written_out(at: Vector) -> str:
        return tex_sum([p.alpha * p.y for p in vectors], [rf" \cdot {k(p.x, at)}" for p in vectors])

    offset = Part(
        "offset",
        "Find $b$.",
        b,
        [
            f"${anchor.name}$ is a support vector, so its score is ${anchor.y}$. There "
            rf"$\sum_i \alpha_i y_i k(x_i, x_{anchor.name}) = {written_out(anchor.x)} = "
            f"{tex(kernel_sum(anchor.x))}$, and $b = {anchor.y} - {factor(kernel_sum(anchor.x))}$."
        ],
        ["using a support vector", "the value"],
        r"At a support vector, $\sum_i \alpha_i y_i k(x_i, x) + b$ equals the label.",
        [
            (-b, "Check the sign: b is the label minus the sum."),
            (non_sv.y - kernel_sum(non_sv.x), f"{non_sv.name} has α = 0, and is off its margin."),
        ],
    )
    products = [dot(p.x, z) for p in case.points]
    at_z = tuple(k(p.x, z) for p in case.points)
    values = Part(
        "kernel values",
        f"A new point is $z = {tex(z)}$. Find $k(x_i, z)$ for each point.",
        at_z,
        [case.table((r"$x_i \cdot z$", products), ("$k(x_i, z)$", at_z))],
        ["every value"],
        "Take the dot product, add the constant, and square.",
        [(tuple(product + c for product in products), "Square each of them.")],
        per_point=True,
    )
    new = Part(
        "score",
        "Find the score $f(z)$.",
        score,
        [
            f"$f(z) = {written_out(z)} + {factor(b)} = {tex(score)}$, so the prediction is "
            f"${1 if score > 0 else -1:+d}$."
        ],
        ["the sum, with its labels", "the value"],
        r"$f(z) = \sum_i \alpha_i y_i k(x_i, z) + b$.",
        [
            (score - b, "Add b."),
            (sum(p.alpha * k(p.x, z) for p in vectors) + b, "Each term has its label: α y k."),
        ],
    )
    setup = rf"The hard margin with $k(x, z) = (x \cdot z + {c})^2$ has these optimal multipliers."
    return Question(
        r"Prediction from $\alpha$",
        case,
        [setup, case.data_table((r"$\alpha_i$", [p.alpha for p in case.points]))],
        "With a kernel, the score is a sum over the support vectors.",
        [offset, values, new],
    )


class _Function(NamedTuple):
    formula: str
    value: Callable[[int, int], int]
    proof: str = ""  # that it is a kernel, if it is one


def _function(rng: Random) -> _Function:
    a, c = rng.between(1, 3), rng.between(1, 4)
    A = coefficient(a)
    rules = "$xz$ and a positive constant are kernels, and so are"
    return rng.choice(
        [
            _Function(f"{A}xz + {c}", lambda x, z: a * x * z + c, f"{rules} multiples and sums."),
            _Function(
                f"(xz + {c})^2", lambda x, z: (x * z + c) ** 2, f"{rules} sums and products."
            ),
            _Function(
                f"{A}x^2 z^2 + {coefficient(c)}xz",
                lambda x, z: a * (x * z) ** 2 + c * x * z,
                "$xz$ is a kernel, and so are products, positive multiples and sums.",
            ),
            _Function(
                f"(x - {c})(z - {c}) + {a}",
                lambda x, z: (x - c) * (z - c) + a,
                rf"It has the features $\varphi(x) = (x - {c},\ {tex(Root(a))})$.",
            ),
            _Function(f"{A}xz - {c}", lambda x, z: a * x * z - c),
            _Function(f"(xz - {c})^2", lambda x, z: (x * z - c) ** 2),
            _Function(f"{A}(x + z)^2 + {c}", lambda x, z: a * (x + z) ** 2 + c),
            _Function(f"{A}x^2 + {A}z^2 + {c}", lambda x, z: a * (x * x + z * z) + c),
        ]
    )


def validity(rng: Random) -> Question:
    k = _function(rng)
    for _ in range(30):  # keep the function while the numbers are redrawn, so each is as likely
        x, z = sorted(rng.shuffled(range(-3, 4))[:2])
        c = (rng.between(1, 3), -rng.between(1, 3))
        K = k.value(x, x), k.value(x, z), k.value(z, z)
        terms = c[0] ** 2 * K[0], 2 * c[0] * c[1] * K[1], c[1] ** 2 * K[2]
        shows_verdict = k.proof or sum(terms) < 0
        fair = K[1] != 0 and K[0] >= 0 and K[2] >= 0 and max(K) < 50 and shows_verdict
        if fair:
            break
    require(fair)
    entries = Part(
        "entries",
        f"Let $K$ be its matrix for the points $x_1 = {x}$ and $x_2 = {z}$. "
        "Find $(K_{11}, K_{12}, K_{22})$.",
        K,
        [f"They are $k({x}, {x})$, $k({x}, {z})$ and $k({z}, {z})$."],
        ["all three entries"],
        "$K_{ij} = k(x_i, x_j)$.",
        [((x * x, x * z, z * z), "Those are the plain products. Put each pair into k.")],
    )
    form = Part(
        "quadratic form",
        rf"Find $c^\top K c$ for $c = {tex(c)}$.",
        sum(terms),
        [f"$c_1^2 K_{{11}} + 2 c_1 c_2 K_{{12}} + c_2^2 K_{{22}} = {tex_sum(terms)}$."],
        ["the value"],
        "The sum has four terms, and two of them are equal.",
        [(sum(terms) - terms[1] // 2, "K₁₂ appears twice: once more as K₂₁.")],
    )
    if k.proof:
        why = f"One example proves nothing, so we need a reason for all points. {k.proof}"
        mistake = (0, "cᵀKc is not negative here. Try to build k from simpler kernels.")
    else:
        why = r"For a kernel, $c^\top K c$ is a squared length. Here it is negative."
        mistake = (1, "Look at the sign in part (ii). Can a squared length have it?")
    verdict = Part(
        "verdict",
        "Is $k$ a kernel? Answer 1 for yes or 0 for no, and prove it.",
        1 if k.proof else 0,
        [why],
        ["the verdict", Written("the proof")],
        "One negative value disproves it. To prove it, give features, or build it by the rules.",
        [mistake],
    )
    setup = f"For numbers $x$ and $z$, let $k(x, z) = {k.formula}$."
    hint = r"A kernel's matrix is symmetric, and has $c^\top K c \ge 0$ for every $c$."
    return Question("A valid kernel", _NO_DATA, [setup], hint, [entries, form, verdict])
