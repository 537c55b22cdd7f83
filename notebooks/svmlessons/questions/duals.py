"""Questions on the multipliers: w and b from α, the categories, and the KKT conditions."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from svmlessons.questions.cases import OUTSIDE, VIOLATING, Random, in_box, require, stationary
from svmlessons.questions.costs import misclassified_part
from svmlessons.questions.exact import Number, Vector, dot, factor, minus, tex, tex_sum, times
from svmlessons.questions.question import (
    Case,
    Part,
    Question,
    Table,
    Written,
    as_text,
    margins_part,
    names,
    weighted_sum,
)

ALPHA = r"$\alpha_i$"
FITTED = ("boundary", "margin", "slack", "categories", "misclassified")


def _sum_text(case: Case) -> str:
    """Σ α y x, written out, and its value."""
    support = [point for point in case.points if point.alpha]
    terms = tex_sum([p.alpha * p.y for p in support], [tex(p.x) for p in support])
    return f"{terms} = {tex(weighted_sum(support))}"


def _sum_without_labels(case: Case) -> Vector:
    return weighted_sum(replace(point, y=1) for point in case.points)


def _sum_mistakes(case: Case) -> list[tuple[Vector, str]]:
    below_C = [point for point in case.points if point.alpha != case.C]
    return [
        (_sum_without_labels(case), "Each term has its label too: α y x."),
        (times(-1, weighted_sum(case.points)), "The signs are swapped: positive points are added."),
        (weighted_sum(below_C), "The points with α = C count too. They pull hardest."),
    ]


def weights(rng: Random) -> Question:
    case = stationary(rng, [VIOLATING], [OUTSIDE, OUTSIDE])
    free = [point for point in case.points if case.category(point) == "free"]
    hidden, anchor = rng.choice(free), rng.choice(free)
    require(_sum_without_labels(case) != case.w)
    known = [p.alpha * p.y for p in case.points if p.alpha and p != hidden]
    unknown = rf"\alpha_{hidden.name}"
    missing = Part(
        "multiplier",
        f"Find ${unknown}$.",
        hidden.alpha,
        [
            rf"$\sum_i \alpha_i y_i = 0$ gives ${tex_sum(known)} {'+' if hidden.y > 0 else '-'} "
            f"{unknown} = 0$, so ${unknown} = {tex(hidden.alpha)}$."
        ],
        ["the balance of the two classes"],
        "The multipliers of the two classes have the same total.",
        [
            (-hidden.alpha, "A multiplier is never negative. The label carries the sign."),
            (hidden.alpha - sum(p.alpha for p in case.points), "It is Σ α y that is 0, not Σ α."),
        ],
    )
    vector = Part(
        "weights",
        "Find $w$.",
        case.w,
        [rf"$w = \sum_i \alpha_i y_i x_i = {_sum_text(case)}$."],
        ["the sum, with its labels", "the value"],
        r"$w = \sum_i \alpha_i y_i x_i$. Points with $\alpha_i = 0$ drop out.",
        _sum_mistakes(case),
    )
    unfit = [(p, "C") for p in case.points if p.alpha == case.C]
    unfit += [(p, "0") for p in case.points if p.alpha == 0]
    why = "it may be off the margin line. Use a point with 0 < α < C."
    offset = Part(
        "offset",
        "Find $b$, and say why the point that you use will do.",
        case.b,
        [
            rf"Only $0 < \alpha_i < C$ guarantees that a point is on its margin line. That holds "
            f"for {as_text(names(free))}. With ${anchor.name}$, $b = y_{anchor.name} - w \\cdot "
            f"x_{anchor.name} = {anchor.y} - {factor(dot(case.w, anchor.x))} = {tex(case.b)}$."
        ],
        [Written("choosing a free support vector"), "the value"],
        r"A point with $0 < \alpha_i < C$ has $w \cdot x_i + b = y_i$.",
        [
            *(
                (p.y - dot(case.w, p.x), f"Did you use {p.name}? With α = {alpha}, {why}")
                for p, alpha in unfit
            ),
            (-case.b, "Check the sign: b = y − w·x at a free support vector."),
            (case.b + 2, "A negative point on its margin line has the score −1."),
        ],
    )
    alphas: list[Number | str] = ["?" if point == hidden else point.alpha for point in case.points]
    return Question(
        r"$w$ and $b$ from $\alpha$",
        case,
        [
            f"The soft margin with $C = {tex(case.C)}$ has these optimal multipliers. "
            "One is missing.",
            case.data_table((ALPHA, alphas)),
        ],
        "Set the derivatives of the Lagrangian in $b$ and in $w$ to zero.",
        [missing, vector, offset],
        layers=FITTED,
    )


def categories(rng: Random) -> Question:
    # In half of the cases a point touches a margin line without being free.
    free = rng.between(2, 3)
    case = stationary(
        rng,
        [VIOLATING] * 2,
        [OUTSIDE] * 2,
        accept=lambda alpha, C: in_box(alpha, C) and sum(0 < a < C for a in alpha) == free,
    )
    kinds = tuple(map(case.category, case.points))
    on = [point for point in case.points if case.yf(point) == 1]
    swap = {"free": "bounded", "bounded": "free"}
    off_margin = {p: "non-SV" if case.yf(p) > 1 else "bounded" for p in case.points if p not in on}
    by_place = tuple(off_margin.get(point, "free") for point in case.points)
    category = Part(
        "categories",
        "Call each point a non-SV, a free support vector or a bounded support vector.",
        kinds,
        [
            r"A non-SV has $\alpha_i = 0$, a free support vector has $0 < \alpha_i < C$, and a "
            r"bounded one has $\alpha_i = C$."
        ],
        ["the non-SVs", "telling free from bounded"],
        r"Compare each $\alpha_i$ with 0 and with $C$. You need nothing else.",
        [
            (tuple(swap.get(k, k) for k in kinds), "Bounded means that α is at its bound, C."),
            (by_place, "Go by α, not by position: a margin line can hold any category."),
        ],
        per_point=True,
    )
    odd = "".join(
        f" ${p.name}$ is on a margin line without being free: the rule does not run backwards."
        for p in on
        if case.category(p) != "free"
    )
    touching = Part(
        "on a margin line",
        "Which points lie exactly on their own margin line?",
        names(on),
        [
            "A free support vector must. For the others only $y_i f(x_i)$ can tell: a non-SV has "
            f"at least 1, and a bounded support vector at most 1.{odd}",
            case.score_table(),
        ],
        ["the free support vectors", "checking the others"],
        "Free support vectors do. Work out $y_i f(x_i)$ for the rest.",
        [
            (
                names(p for p in on if case.category(p) == "free"),
                "The free points do, but so can a point with α = 0 or α = C. Check y f(x).",
            ),
            (
                names(p for p in case.points if p.alpha),
                "These are the support vectors. A bounded one need not touch the margin line.",
            ),
        ],
    )
    bounded = names(p for p in case.points if p.alpha == case.C)
    wrong = misclassified_part(case, (bounded, "α = C allows an error, but does not force one."))
    return Question(
        r"Categories from $\alpha$",
        case,
        [
            f"The soft margin with $C = {tex(case.C)}$ has the optimum {case.line_text()}, "
            "with these multipliers.",
            case.data_table((ALPHA, [point.alpha for point in case.points])),
        ],
        r"$\alpha_i$ fixes the category, and $y_i f(x_i)$ fixes the position.",
        [category, touching, wrong],
        layers=FITTED,
    )


_NOT_NEGATIVE = "Nothing in that row is negative."
_ZERO_FACTOR = "At every point one of its two factors is 0, and one is enough."
# The left side of each condition, its relation to 0, and what shows that it holds.
CONDITIONS = {
    1: (r"y_i f(x_i) - 1 + \xi_i", r"\ge", "Every point has y f(x) ≥ 1 − ξ."),
    2: (r"\xi_i", r"\ge", _NOT_NEGATIVE),
    3: (r"\alpha_i", r"\ge", _NOT_NEGATIVE),
    4: (r"C - \alpha_i", r"\ge", "No α is above C."),
    5: (r"\alpha_i (y_i f(x_i) - 1 + \xi_i)", "=", _ZERO_FACTOR),
    6: (r"(C - \alpha_i) \xi_i", "=", _ZERO_FACTOR),
    7: (r"w - \sum_i \alpha_i y_i x_i", "=", "The sum Σ α y x comes to w."),
    8: (r"\sum_i \alpha_i y_i", "=", "The two classes have the same total α."),
}
GROUPS = ("primal feasibility", "dual feasibility", "complementary slackness", "stationarity")


def _candidate(rng: Random, broken: int) -> tuple[Case, list[Number]]:
    """A candidate and its slacks, which fail the condition `broken` and no other."""

    def accept(alpha: Sequence[Fraction], C: Number) -> bool:
        out = [a for a in alpha if not 0 <= a <= C]
        if broken == 3:
            return len(out) == 1 and -C <= out[0] < 0
        if broken == 4:
            return len(out) == 1 and C < out[0] <= 2 * C
        return in_box(alpha, C)

    bounded = [OUTSIDE if broken in (2, 5) else VIOLATING]
    non_sv = [VIOLATING if broken in (1, 6) else OUTSIDE]
    imbalance = Fraction(rng.sign(), rng.choice((2, 4))) if broken == 8 else 0
    case = stationary(rng, bounded, non_sv, accept=accept, imbalance=imbalance)
    if broken == 7:
        # Sliding a point along the boundary changes Σ α y x, and no score.
        moved = next(point for point in case.points if case.yf(point) < 1)
        along = (-case.w[1], case.w[0])
        shortest = min(abs(Fraction(entry)) for entry in along if entry)
        x = minus(moved.x, times(rng.sign() / shortest, along))
        require(x not in [point.x for point in case.points])
        points = tuple(replace(p, x=x) if p == moved else p for p in case.points)
        case = replace(case, points=points)
    slacks = [case.slack(point) for point in case.points]
    for i, point in enumerate(case.points):
        if broken == 1 and point.alpha == 0:
            slacks[i] = 0
        if broken == 2 and point.alpha:
            slacks[i] = 1 - case.yf(point)
    return case, slacks


def kkt(rng: Random) -> Question:
    broken = rng.between(1, 8)
    case, slacks = _candidate(rng, broken)
    C, alphas = case.C, [point.alpha for point in case.points]
    surplus = [case.yf(point) - 1 + xi for point, xi in zip(case.points, slacks, strict=True)]
    rows = {1: surplus, 2: slacks, 3: alphas, 4: [C - a for a in alphas]}
    rows[5] = [a * r for a, r in zip(alphas, surplus, strict=True)]
    rows[6] = [(C - a) * xi for a, xi in zip(alphas, slacks, strict=True)]
    failing = [
        point
        for point, value in zip(case.points, rows.get(broken, ()), strict=False)
        if (value < 0 if broken <= 4 else value != 0)
    ]
    summed = weighted_sum(case.points)
    signed = [point.alpha * point.y for point in case.points if point.alpha]
    vector = Part(
        "sum",
        r"Find $\sum_i \alpha_i y_i x_i$.",
        summed,
        [f"${_sum_text(case)}$."],
        ["the sum"],
        r"Multiply each point by $\alpha_i y_i$, and add. Do not assume that this gives $w$.",
        [*_sum_mistakes(case), (case.w, "That is w. Work the sum out: it need not be the same.")],
    )
    where = f", at {as_text(names(failing))}" if failing else ""
    condition = Part(
        "condition",
        "Check all eight conditions, and give the number of the one that fails.",
        broken,
        [
            "Conditions 2 and 3 can be read from the question. For the others:",
            case.table(*((f"({k}) ${CONDITIONS[k][0]}$", rows[k]) for k in (1, 4, 5, 6))),
            f"(7) ${CONDITIONS[7][0]} = {tex(minus(case.w, summed))}$, and (8) "
            f"${CONDITIONS[8][0]} = {tex_sum(signed)} = {tex(sum(signed))}$. "
            f"Only condition {broken} fails{where}.",
        ],
        [
            "the condition",
            Written("the numbers that break it"),
            Written("showing that the other seven hold"),
        ],
        "Check the signs first, then the two sums. A product is 0 when either factor is.",
        [(k, f"Condition {k} holds. {why}") for k, (_, _, why) in CONDITIONS.items()],
    )
    cells = [f"({k}) ${left} {relation} 0$" for k, (left, relation, _) in CONDITIONS.items()]
    return Question(
        "The broken KKT condition",
        case,
        [
            r"With $\mu_i = C - \alpha_i$ put in, the KKT conditions of the soft margin are:",
            Table([GROUPS, cells[::2], cells[1::2]]),
            f"For $C = {tex(C)}$, someone proposes {case.line_text()}, with the values below. "
            "Exactly one of the eight conditions fails.",
            case.data_table((ALPHA, alphas), (r"$\xi_i$", slacks)),
        ],
        r"Use the slacks as they are given, even if you would have chosen others.",
        [margins_part(case), vector, condition],
        layers=("boundary", "margin"),
        ringed=(f"breaks condition {broken}", failing),
    )
