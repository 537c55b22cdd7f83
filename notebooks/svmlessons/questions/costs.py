"""Questions on slack, the objective, and λ against C."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import sqrt

from svmlessons.questions import cases
from svmlessons.questions.cases import INSIDE, ON_MARGIN, OUTSIDE, VIOLATING, WRONG, Random, require
from svmlessons.questions.exact import Number, tex, times
from svmlessons.questions.question import Case, Part, Question, Written, names

OBJECTIVE = r"\frac{1}{2} \lVert w \rVert^2 + C \sum_i \xi_i"
CONSTRAINTS = r"$y_i f(x_i) \ge 1 - \xi_i$ and $\xi_i \ge 0$"
HINGE = r"\max(0, 1 - y_i f(x_i))"


def _total_slack(case: Case) -> Number:
    return sum(map(case.slack, case.points))


def _objective(case: Case) -> Fraction:
    return case.squared_norm / 2 + case.C * _total_slack(case)


def _objective_sum(case: Case) -> str:
    norm_term = rf"\frac{{1}}{{2}} \cdot {tex(case.squared_norm)}"
    slack_term = rf"{tex(case.C)} \cdot {tex(_total_slack(case))}"
    return f"${norm_term} + {slack_term} = {tex(_objective(case))}$"


def _objective_mistakes(case: Case) -> list[tuple[Number | float, str]]:
    square, slack, C = case.squared_norm, _total_slack(case), case.C
    slacks = [case.slack(point) for point in case.points]
    return [
        (square + C * slack, "The norm term is half of ‖w‖²."),
        (square / 2 + slack, "Multiply the total slack by C."),
        (C * slack, "Add the norm term, ½‖w‖²."),
        (square / 2 + C * sum(s > 0 for s in slacks), "Add up the slacks; do not count them."),
        (square / 2 + C * sum(s * s for s in slacks), "The slacks are not squared."),
        ((square + case.b**2) / 2 + C * slack, "b is not penalised."),
        (sqrt(square) / 2 + C * slack, "The norm is squared."),
    ]


def slack(rng: Random) -> Question:
    chosen, side = cases.band(rng), rng.sign()
    wanted = [(side, OUTSIDE), (-side, rng.choice((OUTSIDE, ON_MARGIN)))]
    wanted += [(side, rng.choice((INSIDE, ON_MARGIN))), (-side, (0.0, 0.9))]
    wanted += [(rng.sign(), WRONG), (rng.sign(), (-1.0, 2.0))]
    case = chosen.case(rng, chosen.scatter(rng, wanted), rng.choice(cases.C_VALUES))
    k = rng.choice((Fraction(2), Fraction(1, 2))) if chosen.gap == 2 else Fraction(2)
    rival = replace(case, w=times(k, case.w), b=k * case.b)
    require(_objective(rival) != _objective(case))
    slacks, yf = tuple(map(case.slack, case.points)), list(map(case.yf, case.points))
    norm = sqrt(case.squared_norm)
    table = Part(
        "slacks",
        r"Find the smallest slack $\xi_i$ that each point can have.",
        slacks,
        [rf"It is $\xi_i = {HINGE}$.", case.score_table((r"$\xi_i$", slacks))],
        ["the functional margins", "the slacks of the violators", "zero for every other point"],
        "The slack is how far $y_i f(x_i)$ falls short of 1, if it falls short at all.",
        [
            (tuple(1 - m for m in yf), "Slack is never negative. Beyond the margin it is 0."),
            (tuple(max(0, -m) for m in yf), "Measure from the margin line, not the boundary."),
            (tuple(yf), "These are the functional margins. How far does each fall short of 1?"),
            (tuple(max(0, 1 - case.score(p)) for p in case.points), "Multiply each score by y."),
            (tuple(s / norm for s in slacks), "These are lengths. Slack is in score units."),
        ],
        per_point=True,
    )
    objective = Part(
        "objective",
        "Find the value of the objective with these slacks.",
        _objective(case),
        [
            rf"$\lVert w \rVert^2 = {tex(case.squared_norm)}$ and $\sum_i \xi_i = "
            f"{tex(sum(slacks))}$, so the objective is {_objective_sum(case)}."
        ],
        ["both terms", "the value"],
        "Add up the slacks, multiply by $C$, and add half of the squared norm of $w$.",
        _objective_mistakes(case),
    )
    lower = _objective(rival) < _objective(case)
    verdict = "lower, so the rescaled" if lower else "higher, so the first"
    rescaled = Part(
        "rescaled objective",
        f"Both $w$ and $b$ are now {'doubled' if k == 2 else 'halved'}. Find the "
        "objective, again with the smallest slacks.",
        _objective(rival),
        [
            f"The boundary stays, but every functional margin is multiplied by ${tex(k)}$.",
            rival.table(
                ("$y_i f(x_i)$", map(rival.yf, rival.points)),
                (r"$\xi_i$", map(rival.slack, rival.points)),
            ),
            f"The objective is {_objective_sum(rival)}. That is "
            f"{verdict} classifier is the better of the two.",
        ],
        ["the new slacks", "the value"],
        "Rescale the functional margins, and work out each slack afresh.",
        [
            (_objective(case), "The boundary stays, but the band does not. Both terms change."),
            *(
                (rival.squared_norm / 2 + case.C * s * sum(slacks), "Work out each slack afresh.")
                for s in (1, k)
            ),
            *_objective_mistakes(rival),
        ],
    )
    return Question(
        "Slack and the objective",
        case,
        [
            f"The soft margin minimises ${OBJECTIVE}$ subject to {CONSTRAINTS}. Take "
            f"$C = {tex(case.C)}$, and try the classifier with {case.line_text()} on these points.",
            case.data_table(),
        ],
        "Make a table with a column to a point: first $f(x_i)$, then $y_i f(x_i)$.",
        [table, misclassified_part(case), objective, rescaled],
        layers=("boundary", "margin", "slack", "misclassified"),
    )


def misclassified_part(case: Case, *more: tuple[frozenset[str], str]) -> Part:
    wrong = names(filter(case.is_wrong, case.points))
    tied = [p for p in case.points if case.score(p) == 0]
    ties = "".join(
        f" ${p.name}$ is on the boundary, where the prediction is $+1$: that is "
        f"{'right' if p.y > 0 else 'wrong'}."
        for p in tied
    )
    violators = names(p for p in case.points if case.yf(p) < 1)
    has_slack = "These points have slack, but one with slack below 1 is still on its own side."
    slips = dict(more)
    slips[violators] = f"{slips.get(violators, '')} {has_slack}".strip()
    # An answer that differs only in points on the boundary has no other mistake.
    for size in range(1, len(tied) + 1):
        for doubted in combinations(sorted(names(tied)), size):
            slips[wrong.symmetric_difference(doubted)] = (
                f"{doubted[0]} is on the boundary. By the tie rule, a score of 0 predicts +1. "
                "Is that its label?"
            )
    return Part(
        "misclassified",
        "Which points, if any, are misclassified? A score of 0 predicts $+1$.",
        wrong,
        [f"A point is misclassified if $y_i f(x_i) < 0$, and right if $y_i f(x_i) > 0$.{ties}"],
        ["exactly these points"],
        "Compare the sign of each score with the label.",
        list(slips.items()),
    )


def penalty(rng: Random) -> Question:
    case = cases.stationary(rng, [VIOLATING] * rng.between(1, 2), [OUTSIDE])
    n, C = len(case.points), Fraction(case.C)
    mean, halved, to_C = (rng.choice((True, False)) for _ in range(3))
    # The loss form is A Σ hinge + B λ ‖w‖², so λ C = A / 2B.
    A, B = Fraction(1, n if mean else 1), Fraction(1, 2 if halved else 1)
    lam = A / (2 * B * C)
    require(lam != C and lam * C != 1)  # or a lazy guess would be right
    loss = (r"\frac{1}{n} " if mean else "") + rf"\sum_{{i=1}}^{{n}} {HINGE}"
    loss += r" + \frac{\lambda}{2}" if halved else r" + \lambda"
    two = "" if halved else "2 "
    divisor = rf"{two}\lambda"
    known, wanted = (r"\lambda", "C") if to_C else ("C", r"\lambda")
    given, answer = (lam, C) if to_C else (C, lam)
    formula = f"${wanted} = 1 / ({two}{'n ' if mean else ''}{known})$"
    if mean:
        mistaken_n = (answer * n, "G has the mean loss, and J the total. Where did n go?")
    else:
        mistaken_n = (answer / n, "G has the total loss, as J does, so n plays no part.")
    convert = Part(
        "match",
        f"Which ${wanted}$ gives the two forms the same minimisers on every set of {n} points?",
        answer,
        [
            f"At a minimum each slack equals its hinge loss. Dividing $G$ by ${divisor}$ moves no "
            rf"minimiser, and makes its penalty $\frac{{1}}{{2}} \lVert w \rVert^2$. The factor "
            f"left on the total loss is $C$, so {formula}, which is ${tex(answer)}$."
        ],
        ["dividing by a constant to match the penalties", "the value"],
        r"Divide $G$ by whatever turns its penalty into $\frac{1}{2} \lVert w \rVert^2$.",
        [
            (given, "λ weighs the norm, and C weighs the loss. They are not the same number."),
            (1 / answer, "That is upside down: a larger λ means a smaller C."),
            (answer * 2, "Look at the ½ in front of ‖w‖² in each form."),
            (answer / 2, "Look at the ½ in front of ‖w‖² in each form."),
            mistaken_n,
            (1 / given, "λ and C are reciprocal only up to a constant. Match the two penalties."),
        ],
    )
    square, hinge = case.squared_norm, _total_slack(case)
    J = _objective(case)
    G = A * hinge + B * lam * square
    values = Part(
        "values",
        "With that choice, find the minimum values of $G$ and of $J$, in that order.",
        (G, J),
        [
            case.score_table(("hinge loss", map(case.slack, case.points))),
            rf"The total loss is ${tex(hinge)}$ and $\lVert w \rVert^2 = {tex(square)}$. So "
            f"$G = {tex(A * hinge)} + {tex(B * lam * square)} = {tex(G)}$, and $J$ is "
            f"{_objective_sum(case)}. As a check, $G = {divisor} J$.",
        ],
        ["the total hinge loss", "$G$", "$J$"],
        "Both forms need only the total hinge loss and the squared norm of $w$.",
        [
            ((J, G), "Give G first, then J."),
            *(((v, v), "The minimisers agree, but the values differ by a factor.") for v in (G, J)),
            ((hinge + B * lam * square, J), "J is right. G takes the mean of the losses."),
            *(((G, v), f"G is right. In J: {why}") for v, why in _objective_mistakes(case)),
        ],
    )
    copies = rng.between(2, 5)
    again = answer / copies if mean else answer
    if mean:
        reason = (
            f"with $n = {n * copies}$ is ${tex(again)}$. Copies leave a mean loss as it was, but "
            "multiply the total in $J$."
        )
    else:
        reason = (
            f"does not involve $n$, so it is still ${tex(again)}$. Both forms add up the losses, "
            "so the copies change them alike."
        )
    repeated = Part(
        "repeated",
        f"The data is now replaced by {copies} copies of itself, so that $n = {n * copies}$, "
        f"and ${known}$ is unchanged. Which ${wanted}$ matches it now, and why?",
        again,
        [f"{formula} {reason}"],
        [Written("the value, with a reason")],
        "Does your formula for the first part contain $n$?",
        [
            (answer, "Copies leave the mean in G as it was, but not the total in J."),
            (answer / copies, "Both forms add up the losses, so copies change them alike."),
            (answer * copies, "Go back to the formula that links λ and C. Where is n in it?"),
        ],
    )
    return Question(
        r"$\lambda$ against $C$",
        case,
        [
            "One book fits a classifier to $n$ points by minimising",
            rf"$$G = {loss} \lVert w \rVert^2.$$",
            f"Another minimises $J = {OBJECTIVE}$ subject to {CONSTRAINTS}. On these points, with "
            f"${known} = {tex(given)}$, ${'G' if to_C else 'J'}$ is least at {case.line_text()}.",
            case.data_table(),
        ],
        "Multiplying an objective by a positive constant does not move its minimum.",
        [convert, values, repeated],
        layers=("boundary", "margin", "slack", "misclassified"),
    )
