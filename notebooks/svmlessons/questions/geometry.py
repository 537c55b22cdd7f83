"""Questions on distance, scale and the hard margin."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import isqrt, sqrt

from svmlessons.questions.cases import ON_MARGIN, OUTSIDE, Random, band, require
from svmlessons.questions.exact import Root, dot, factor, minus, tex, tex_sum, times
from svmlessons.questions.question import (
    Case,
    Part,
    Point,
    Question,
    Written,
    as_text,
    margins_part,
    names,
)

WHOLE_NORMS = ((3, 4), (3, 4), (6, 8), (5, 12), (9, 12))
BANDS = (
    *(((1, 0), gap) for gap in (3, 4)),
    *(((1, 1), gap) for gap in (2, 3, 4, 6)),
    *(((2, 1), gap) for gap in (4, 5, 6)),
    ((3, 1), 10),
)


def distance(rng: Random) -> Question:
    w = rng.reflected(rng.choice(WHOLE_NORMS))
    x = rng.point(-5, 6)
    square = int(dot(w, w))
    norm = isqrt(square)
    side = rng.sign()
    d = Fraction(rng.between(3, 8), 2) if norm == 10 else Fraction(rng.between(2, 4))
    f = side * d * norm
    b = f - dot(w, x)
    step = f / square
    l1_norm = sum(abs(Fraction(entry)) for entry in w)
    require(0 < abs(b) <= 30 and all(x))
    foot = minus(x, times(step, w))
    case = Case((Point("P", x, side),), w, b)
    score = Part(
        "score",
        "Find the score $f(x_P)$.",
        f,
        [f"$f(x_P) = {tex_sum([w[0] * x[0], w[1] * x[1], b])} = {tex(f)}$."],
        ["the score, with its sign"],
        "Multiply $w$ and $x_P$ entry by entry, add the products, then add $b$.",
        [
            (f - b, "That is w·x. The score includes b."),
            (f - 2 * b, "b is added, with its own sign."),
            (-f, "Check the sign: it says which side the point is on."),
        ],
    )
    length = Part(
        "distance",
        "Find the distance from $P$ to the boundary.",
        d,
        [
            rf"$\lVert w \rVert = \sqrt{{{tex_sum([w[0] ** 2, w[1] ** 2])}}} = {norm}$, so the "
            rf"distance is $\lvert f(x_P) \rvert / \lVert w \rVert = {tex(abs(f))} / {norm} "
            f"= {tex(d)}$."
        ],
        ["the norm of $w$", "dividing the size of the score by it"],
        r"Each unit of length along $w$ changes the score by $\lVert w \rVert$.",
        [
            (-d, "A distance is never negative."),
            *((s * f, "That is in score units. Divide by ‖w‖.") for s in (-1, 1)),
            (abs(step), "Divide by ‖w‖, not by its square."),
            (Fraction(abs(f - b), norm), "The score includes b."),
            (abs(f) / l1_norm, "‖w‖ is the root of the sum of the squares."),
            (abs(f / w[1]), "That is the vertical gap. The shortest way runs along w."),
            (Root(f * f / (square + b * b)), "b is no part of the norm."),
        ],
    )
    projection = Part(
        "projection",
        "Find the projection of $P$ on the boundary: the point of the boundary nearest to $P$.",
        foot,
        [
            rf"Move along $w$ until the score is 0: $f(x_P - t w) = f(x_P) - t \lVert w \rVert^2$, "
            rf"so $t = {tex(f)} / {square} = {tex(step)}$. The projection is "
            f"${tex(x)} {'-' if step > 0 else '+'} {tex(abs(step))} {tex(w)} = {tex(foot)}$."
        ],
        ["a step along $w$, towards the boundary", "the point"],
        r"It is $x_P - t w$ for some $t$. Set its score to 0, and solve for $t$.",
        [
            (minus(x, times(-step, w)), "You stepped away from the boundary. Go the other way."),
            (minus(x, times(side * d, w)), "w is not of unit length. Step along w/‖w‖."),
            *((times(s * step, w), "That is the step. Take it from P.") for s in (-1, 1)),
            ((x[0], x[1] - f / w[1]), "That is on the boundary, but the nearest way is along w."),
        ],
    )
    return Question(
        "Distance and projection",
        case,
        [f"A classifier has {case.line_text()}. The point $P$ is at $x_P = {tex(x)}$."],
        "Sketch the line and the point. The vector $w$ stands at right angles to the line.",
        [score, length, projection],
        layers=("boundary",),
        foot=foot,
    )


def _margin_part(case: Case, ask: str, *more: tuple[Root, str]) -> Part:
    """The margin of a line that is in canonical scale."""
    square = case.squared_norm
    return Part(
        "margin",
        ask,
        Root(1 / square),
        [
            rf"In this scale $\lVert w \rVert^2 = {tex_sum(part**2 for part in case.w)} = "
            rf"{tex(square)}$, so the margin is $1 / \lVert w \rVert = {tex(Root(1 / square))}$."
        ],
        ["the margin, in any exact form"],
        r"Once the nearest point has $y f(x) = 1$, its distance is $1 / \lVert w \rVert$.",
        [
            (Root(4 / square), "That is the band width, 2/‖w‖. The margin is half of it."),
            (1 / square, "That is 1/‖w‖². Take the root."),
            (Root(square), "That is ‖w‖. The margin is its reciprocal."),
            *more,
            (1, "1 is the nearest point's functional margin. A distance needs ‖w‖ too."),
        ],
    )


def canonical(rng: Random) -> Question:
    chosen, side = band(rng, BANDS), rng.sign()
    wanted = [(side, ON_MARGIN), (side, OUTSIDE), (-side, OUTSIDE), (-side, (1.0, 3.0))]
    case = chosen.case(rng, chosen.scatter(rng, wanted))
    least = Fraction(chosen.gap * rng.between(1, 4), 2)
    given = replace(case, w=times(least, case.w), b=least * case.b)
    require(least != 1 and least <= 10 and given.b.denominator == 1)
    nearest = [point for point in case.points if case.yf(point) == 1]
    most = max(map(given.yf, given.points))
    norm = sqrt(given.squared_norm)
    weights = Part(
        "weights",
        "Rescale the classifier so that its smallest functional margin is 1. Find the new $w$.",
        case.w,
        [
            "Multiplying $w$ and $b$ by $k > 0$ keeps the boundary, and multiplies every score "
            f"by $k$. The smallest functional margin is ${tex(least)}$, at "
            f"{as_text(names(nearest))}, so $k = {tex(1 / least)}$ and the new $w$ is "
            f"${tex(case.w)}$."
        ],
        ["the factor", "the new $w$"],
        "Divide by the smallest functional margin.",
        [
            ((given.w[0] / norm, given.w[1] / norm), "That makes ‖w‖ = 1, another convention."),
            (times(least, given.w), "Divide by the smallest functional margin; you multiplied."),
            (times(1 / Fraction(most), given.w), "Use the smallest y f(x), not the largest."),
        ],
    )
    offset = Part(
        "offset",
        "Find the new $b$.",
        case.b,
        [rf"The same factor gives ${tex(1 / least)} \cdot {factor(given.b)} = {tex(case.b)}$."],
        ["scaling $b$ by the same factor"],
        "The boundary stays where it is only if $b$ is scaled like $w$.",
        [(given.b, "Scale b too, or the boundary moves.")],
    )
    margin = _margin_part(
        case,
        "Find the margin of this classifier: the distance from its boundary to the nearest point.",
        (Root(1 / given.squared_norm), "1/‖w‖ is the margin only after rescaling."),
    )
    return Question(
        "Canonical scale",
        case,
        [f"The classifier with {given.line_text()} separates these points.", given.data_table()],
        "Many pairs $(w, b)$ describe one line. Look for the point nearest to it.",
        [margins_part(given), weights, offset, margin],
        layers=("boundary", "margin"),
        ringed=("nearest point", nearest),
    )


def hard_margin(rng: Random) -> Question:
    chosen, side = band(rng, BANDS), rng.sign()
    size = rng.choice((2, 3, 3))  # the number of support vectors
    n, along = chosen.n, (-chosen.n[1], chosen.n[0])
    wanted = [(side, ON_MARGIN), *[(-side, ON_MARGIN)] * (size - 1)]
    wanted += [(y, OUTSIDE) for y in (-1, 1, side, rng.sign())[: 6 - size]]
    for _ in range(20):
        points = chosen.scatter(rng, wanted)
        # The band is the widest if the lone point faces the other, or the gap between the two.
        sideways = [dot(along, minus(p.x, points[0].x)) for p in points[1:size]]
        faces = sideways == [0] if size == 2 else sideways[0] * sideways[1] < 0
        if faces:
            break
    require(faces)
    case = chosen.case(rng, points)
    support = [point for point in case.points if case.yf(point) == 1]
    lone = next(point for point in support if point.y == side)
    others = [point for point in support if point.y != side]
    low, high = sorted([lone, others[0]], key=lambda point: point.y)
    k = Fraction(2, chosen.gap)
    opposite = minus(lone.x, times(Fraction(side * chosen.gap, dot(n, n)), n))
    if size == 2:
        facing = f"${others[0].name}$"
        direction = f"$w$ is parallel to $x_{high.name} - x_{low.name} = "
        direction += f"{tex(minus(high.x, low.x))}$"
    else:
        first, second = others
        facing = f"the point ${tex(opposite)}$ of the segment ${first.name}{second.name}$"
        direction = f"$w$ is at right angles to $x_{second.name} - x_{first.name} = "
        direction += f"{tex(minus(second.x, first.x))}$"
    gaps = {(p, q): minus(q.x, p.x) for p, q in product(case.points, repeat=2) if p.y < q.y}
    closest, across = min(gaps.items(), key=lambda entry: dot(entry[1], entry[1]))
    pair_decides = "The closest pair does not decide here: its band holds another point."

    vectors = Part(
        "support vectors",
        "Which points are the support vectors? Say why no band is wider than theirs.",
        names(support),
        [
            f"The convex hulls of the classes come closest between ${lone.name}$ and {facing}. "
            "Every separating band passes between these two, so none is wider than the one at "
            f"right angles to the gap. That band touches {as_text(names(support))}."
        ],
        ["the points", Written("a reason why no band is wider")],
        "Find where the hulls come closest: corner to corner, or corner to edge.",
        [(names(closest), pair_decides)],
    )
    weights = Part(
        "weights",
        "Find $w$.",
        case.w,
        [
            f"{direction}, so $w = k {tex(n)}$. Subtracting $f(x_{low.name}) = -1$ from "
            rf"$f(x_{high.name}) = 1$ gives $k {tex(n)} \cdot {tex(minus(high.x, low.x))} = 2$. "
            f"So $k = {tex(k)}$ and $w = {tex(case.w)}$."
        ],
        ["the direction", "the scale"],
        "$w$ points across the band, towards the positive class, and the score rises by 2 from "
        "one margin line to the other.",
        [
            (times(-1, case.w), "The classes are swapped: w points towards the positive class."),
            (times(Fraction(1, 2), case.w), "The score rises by 2 across the band, not by 1."),
            (times(Fraction(2, dot(across, across)), across), pair_decides),
            *(
                (v, "The direction is right. Scale it so that the support vectors have y f = 1.")
                for v in (n, times(2, case.w), minus(high.x, low.x) if size == 2 else n)
            ),
            *((times(s * k, along), "w is at right angles to the boundary.") for s in (-1, 1)),
        ],
    )
    offset = Part(
        "offset",
        "Find $b$, and check every constraint.",
        case.b,
        [
            f"$f(x_{high.name}) = 1$ gives $b = 1 - {factor(dot(case.w, high.x))} = "
            f"{tex(case.b)}$. No functional margin is below 1:",
            case.score_table(),
        ],
        ["$b$", Written("the check")],
        r"A support vector has $w \cdot x_i + b = y_i$.",
        [
            (-case.b, "Check the sign: b = y − w·x at a support vector."),
            *((case.b + s, "A support vector's score is y, not 0.") for s in (-1, 1)),
            *((case.b + s, "A support vector's score is its own label.") for s in (-2, 2)),
        ],
    )
    return Question(
        "A hard margin by hand",
        case,
        [
            r"For these points, minimise $\frac{1}{2} \lVert w \rVert^2$ subject to "
            r"$y_i f(x_i) \ge 1$ for every $i$.",
            case.data_table(),
        ],
        "Draw the convex hull of each class, and the widest band that fits between them.",
        [vectors, weights, offset, _margin_part(case, r"Find the margin, $1 / \lVert w \rVert$.")],
        layers=("boundary", "margin"),
        ringed=("support vector", support),
        shows_points=True,
    )
