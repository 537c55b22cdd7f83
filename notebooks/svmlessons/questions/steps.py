"""Questions on training: steps of Pegasos, and a step of SMO."""

from fractions import Fraction

from svmlessons.questions.cases import Random, named, require
from svmlessons.questions.exact import Number, Vector, dot, factor, minus, tex, times
from svmlessons.questions.question import Case, Part, Point, Question, weighted_sum


def _pegasos_step(key: str, w: Vector, point: Point, lam: Fraction, t: int) -> tuple[Vector, Part]:
    """The new w, and the part that asks for it."""
    eta = 1 / (lam * t)
    m = point.y * dot(w, point.x)
    require(m != 1 and any(point.x) and any(w))
    shrunk = times(1 - eta * lam, w)
    loss_step = times(-eta * point.y, point.x)  # η times the gradient of the loss, while m < 1
    written_out = f"{tex(1 - eta * lam)} {tex(w)}"
    if m < 1:
        new = minus(shrunk, loss_step)
        written_out += f" {'+' if point.y > 0 else '-'} {tex(eta)} {tex(point.x)}"
        mistakes = [
            (shrunk, "This point has m < 1, so it pulls, even if it is on the correct side."),
            (minus(shrunk, times(-1, loss_step)), "Check the sign of the pull: add η y x."),
            (minus(w, loss_step), "Shrink w too, by the factor 1 − ηλ."),
        ]
    else:
        new = shrunk
        mistakes = [
            (w, "The point does not pull, but the penalty still shrinks w."),
            (minus(shrunk, loss_step), "This point has m > 1, so it does not pull."),
        ]
    return new, Part(
        key,
        f"Step {t} takes ${point.name}$. Find $w$ after it.",
        new,
        [
            rf"$\eta = {tex(eta)}$, and $m = y\, w \cdot x = {tex(m)}$. So the point "
            f"{'pulls' if m < 1 else 'does not pull'}, and the new $w$ is ${written_out}$."
        ],
        ["the test of the margin", "the update"],
        r"Multiply $w$ by $1 - \eta\lambda$. Add $\eta y x$ if $m$ was below 1 before that.",
        mistakes,
    )


def pegasos(rng: Random) -> Question:
    lam = Fraction(rng.choice(["1/4", "1/2", "1", "2"]))
    t = rng.between(2, 4)
    w = rng.point(-3, 3)
    p, q = (Point(name, rng.point(-3, 3), rng.sign()) for name in "PQ")
    next_w, first = _pegasos_step("first step", w, p, lam, t)
    _, second = _pegasos_step("second step", next_w, q, lam, t + 1)
    require((p.y * dot(w, p.x) < 1) != (q.y * dot(next_w, q.x) < 1))  # just one of them pulls
    case = Case((p, q), w, 0)
    setup = (
        r"Pegasos minimises $\frac{\lambda}{2} \|w\|^2$ plus the mean hinge loss, with no offset. "
        rf"Step $t$ has the size $\eta = 1/(\lambda t)$. Let $\lambda = {tex(lam)}$. Before step "
        f"{t}, $w = {tex(w)}$."
    )
    hint = "Each step goes against a subgradient of the penalty plus one point's loss."
    return Question("Pegasos", case, [setup, case.data_table()], hint, [first, second])


def smo(rng: Random) -> Question:
    C = rng.between(1, 2)
    labels = rng.shuffled([-1, -1, 1, 1])
    alphas = [Fraction(rng.between(0, 2 * C), 2) for _ in labels]
    points = named([Point("", rng.point(-2, 2), labels[k], alphas[k]) for k in range(4)])
    require(sum(p.alpha * p.y for p in points) == 0 and len({p.x for p in points}) == 4)
    i, j = points[:2]
    w = weighted_sum(points)
    case = Case(points, w, 0, C)
    E = (case.score(i) - i.y, case.score(j) - j.y)
    kappa = dot(minus(i.x, j.x), minus(i.x, j.x))
    both, lead = i.alpha + j.alpha, j.alpha - i.alpha
    equal, different = (max(0, both - C), min(C, both)), (max(0, lead), min(C, C + lead))
    if i.y == j.y:
        (low, high), other = equal, different
        constant = rf"The labels are equal, so $\alpha_P + \alpha_Q = {tex(both)}$"
    else:
        (low, high), other = different, equal
        constant = rf"The labels differ, so $\alpha_Q - \alpha_P = {tex(lead)}$"
    move = Fraction(j.y * (E[0] - E[1]), kappa)

    def pair(new_j: Number) -> Vector:
        return i.alpha - i.y * j.y * (new_j - j.alpha), new_j

    new = pair(min(max(j.alpha + move, low), high))
    require(new[1] != j.alpha and move.denominator <= 10 and any(w))
    residuals = Part(
        "residuals",
        r"Find the residuals $(E_P, E_Q)$, where $E_i = w \cdot x_i - y_i$.",
        E,
        [
            rf"$w = \sum_i \alpha_i y_i x_i = {tex(w)}$, so the two dot products are "
            f"${tex(case.score(i))}$ and ${tex(case.score(j))}$."
        ],
        ["the weights", "both residuals"],
        r"First find $w = \sum_i \alpha_i y_i x_i$, from all four points.",
        [
            ((case.score(i), case.score(j)), "Those are the scores. Subtract each label."),
            (times(-1, E), "The residual is the score minus the label."),
        ],
    )
    limits = Part(
        "limits",
        r"Find the least and the greatest value, low and high, that the new $\alpha_Q$ may have.",
        (low, high),
        [f"{constant} stays the same. Both multipliers must stay between $0$ and ${C}$."],
        ["both limits"],
        r"$\sum_i \alpha_i y_i$ must stay 0, and $\alpha_P$ has a box too.",
        [
            ((0, C), "The multiplier of P moves too, and must also stay between 0 and C."),
            (other, "Those are the limits for the other case. Compare the two labels."),
        ],
    )
    step = Part(
        "multipliers",
        r"Find the new $(\alpha_P, \alpha_Q)$.",
        new,
        [
            rf"$\kappa = \|x_P - x_Q\|^2 = {kappa}$. The peak is at $\alpha_Q + y_Q (E_P - E_Q)/"
            rf"\kappa = {tex(j.alpha)} + {factor(move)} = {tex(j.alpha + move)}$. Clipping it "
            rf"between low and high gives ${tex(new[1])}$. Then $\alpha_P$ changes by $-y_P y_Q$ "
            r"times the change in $\alpha_Q$."
        ],
        ["the peak", "the clipping", "the second multiplier"],
        r"The peak is at $\alpha_Q + y_Q (E_P - E_Q)/\|x_P - x_Q\|^2$. Clip it, then adjust "
        r"$\alpha_P$.",
        [
            (pair(j.alpha + move), "That is the peak, but it is outside the box. Clip it."),
            (new[::-1], "Give the multiplier of P first."),
            ((i.alpha, new[1]), "The multiplier of P changes too, to keep Σ α y = 0."),
            ((2 * i.alpha - new[0], new[1]), "The multiplier of P moves the other way."),
        ],
    )
    setup = (
        f"SMO trains a linear SVM with $C = {C}$, and has reached these multipliers. Its next step "
        "takes the pair $P$ and $Q$."
    )
    table = case.data_table((r"$\alpha_i$", alphas))
    hint = "The step finds the best two multipliers, while all the others stay the same."
    return Question("A step of SMO", case, [setup, table], hint, [residuals, limits, step])
