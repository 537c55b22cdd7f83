"""The KKT lab: an optimum, the means to spoil it, and every condition checked."""

from collections.abc import Callable, Mapping
from functools import cache

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, number, panels, style, symbols
from svmlessons.kit.fits import conditions
from svmlessons.kit.labs import Notes, Plan, State, course_lab
from svmlessons.kit.rows import row_numbers, towards
from svmlessons.the_dual.drawing import chain
from svmviz import Line, Points, Solution, Tour, plot, soft_margin

X = np.array([(1, -1), (2, 3), (-1, 0.5), (0, 3), (-2, 1), (-2, 4)])
y = np.array([-1, -1, -1, 1, 1, 1])
C = 1.0
GROUPS = {
    "Stationarity": ["w = Σ α y x", "Σ α y = 0", "α + μ = C"],
    "Primal feasibility": ["y·f − 1 + ξ ≥ 0", "ξ ≥ 0"],
    "Dual feasibility": ["α ≥ 0", "μ ≥ 0"],
    "Complementary slackness": ["α (y·f − 1 + ξ) = 0", "μ ξ = 0"],
}
_MISS = style.look("slack", linestyle=":")
_NUDGES = {"nudge_b": "b", "nudge_slack": "its ξ", "nudge_alpha": "its α", "nudge_mu": "its μ"}


@cache
def optimum() -> Solution:
    return soft_margin(X, y, C)


def _arrows(ax: Axes, w: np.ndarray, alpha: np.ndarray) -> None:
    panels.window(ax, (-1.5, 1.2), (-1.8, 2.45))
    ax.set_aspect("equal")
    ax.set_axis_off()
    total = chain(ax, X, y, alpha)
    draw.arrow(ax, (0, 0), w, gid="grip-arrow")
    draw.mark(ax, w, "grip", markersize=7, zorder=5)
    draw.mark(ax, (0, 0), gid="given-origin", marker="o", markersize=4, color=style.INK)
    draw.mark(ax, [total, w], gid="miss", **_MISS)
    draw.write(ax, w + 0.15, "w", "grip-name")
    draw.write(ax, (-0.15, 2.45), "Arrows α y x", "given-title", ha="center", va="top")
    ax.set_label(f"The arrows α y x add up to {number(total)}, and w is {number(w)}.")


def _bars(ax: Axes, alpha: np.ndarray, mu: float, row: int) -> None:
    panels.window(ax, (-0.6, 1.9), (-0.6, 2.5))
    ax.set_yticks([2, 1, 0], ["Σα, −1", "Σα, +1", "α + μ"])
    ax.set_xticks([0, C], ["0", "C"])
    for height, sign in ((2, -1), (1, 1)):
        look: style.Look = {"facecolor": style.CLASS_COLOURS[sign], "alpha": 1, "gid": "total"}
        draw.box(ax, (0, alpha[y == sign].sum()), (height - 0.3, height + 0.3), **look)
    own = alpha[row]
    draw.box(ax, (0, own), (-0.4, 0.1), facecolor=style.CLASS_COLOURS[y[row]], alpha=1, gid="alpha")
    draw.box(ax, (own, own + mu), (-0.1, 0.4), alpha=0.6, gid="mu")
    draw.mark(ax, [(C, -0.6), (C, 0.55)], "boundary", linewidth=1.2, gid="given-cap")
    ax.set_label(f"Each class's total α, and α + μ of row {row} against C.")


def _checklist(ax: Axes, residuals: Mapping[str, float]) -> None:
    ax.set_axis_off()
    panels.window(ax, (0, 1), (12.5, -0.5))
    line = 0
    held, broken = [], []
    for heading, names in GROUPS.items():
        draw.write(ax, (0, line), heading, "given-heading", fontweight="bold")
        for name in names:
            line += 1
            miss = residuals[symbols(name)]
            # The name is part of the question, and stays when the verdict is hidden.
            draw.write(ax, (0.09, line), name, "given-condition")
            if not miss:
                held.append((0.02, line))
                continue
            broken.append((0.02, line))
            band = (line - 0.47, line + 0.47)
            draw.box(ax, (0, 1), band, facecolor=style.PINK, alpha=0.15, gid="failure")
            draw.write(ax, (0.99, line), number(miss, 2), "residual", color=style.PINK, ha="right")
        line += 1
    draw.mark(ax, held, gid="held", **style.tag("✓", (-1, -4)))
    cross = style.tag("✗", (-1, -4)) | {"color": style.PINK}
    draw.mark(ax, broken, gid="broken", **cross)
    ax.set_label("The nine conditions, each ticked, or crossed with the size of its failure.")


def _candidate(
    w: np.ndarray, row: int, **nudges: float
) -> tuple[Line, np.ndarray, np.ndarray, np.ndarray, dict[str, float]]:
    """The line, ξ, α and μ after the nudges, and by how much each condition fails."""
    best = optimum()
    picked = np.eye(len(y))[row]
    line = Line(w, round(best.b + nudges["nudge_b"], 9))
    slack = (best.slack + nudges["nudge_slack"] * picked).round(9)
    alpha = (best.alpha + nudges["nudge_alpha"] * picked).round(9)
    mu = (best.mu + nudges["nudge_mu"] * picked).round(9)
    residuals = conditions(X, y, C, line.w, line.b, slack, alpha, mu)["residual"].to_dict()
    return line, slack, alpha, mu, residuals


def _view(axes: list[Axes], w: np.ndarray, row: int, **nudges: float) -> Notes:
    line, slack, alpha, mu, residuals = _candidate(w, row, **nudges)
    data = axes[0]
    panels.window(data, (-3, 3), (-2, 5))
    plot(line, data, X=X, y=y, layers=["boundary", "margin"], legend=False)
    # Without labels on these axes, all panels are as high as the list of conditions needs.
    data.set(xlabel="", ylabel="")
    draw.mark(data, X[row], "spotlight", gid="grip-disc")
    row_numbers(data, X, towards(np.outer(y, optimum().w)))
    _arrows(axes[1], w, alpha)
    _bars(axes[2], alpha, mu[row], row)
    _checklist(axes[3], residuals)
    keys: list[style.Entry] = [(style.DISC_KEY, "this row"), ("grip", "tip of w")]
    draw.legend(data, [*style.CLASSES, *style.LINES, *keys, (_MISS, "w − Σ α y x")], below=True)

    margin = line.functional_margins(X[row], y[row])
    readouts = {"w": line.w, "b": line.b, f"row {row}: y·f": float(margin), "ξ": slack[row]}
    readouts |= {"α": alpha[row], "μ": mu[row]}
    failed = [name for name, miss in residuals.items() if miss]
    if not failed:
        return readouts, "All nine conditions hold."
    return readouts, f"Failing: {';  '.join(failed)}."


def _b_from_row(state: State) -> State:
    row = state["row"]
    best = optimum()
    nudge = float(y[row] - X[row] @ best.w - best.b)
    # Every other nudge is taken back, so that a failure is this b's own.
    return {"w": best.w, **dict.fromkeys(_NUDGES, 0.0), "nudge_b": nudge}


def _with_verdict(opening: str) -> Callable[[State], str]:
    """A tour's sentence, followed by the names of the groups of conditions that fail."""

    def sentence(state: State) -> str:
        line, _, alpha, _, residuals = _candidate(**state)
        failed = [
            group.lower()
            for group, names in GROUPS.items()
            if any(residuals[symbols(name)] for name in names)
        ]
        verdict = f"This breaks {' and '.join(failed)}." if failed else "All nine conditions hold."
        own = {"offset": number(line.b), "alpha": number(alpha[state["row"]])}
        return f"{opening.format(**state, **own)} {verdict}"

    return sentence


def _tour(take_b: str) -> Tour:
    return Tour(
        (_with_verdict("This is the optimum for six points."),),
        (
            _with_verdict("Start at the optimum, and add {nudge_alpha} to the α of row {row}."),
            {"nudge_alpha": 0.2},
        ),
        (_with_verdict("Instead, add {nudge_b} to b."), {"nudge_alpha": 0, "nudge_b": 0.5}),
        (
            _with_verdict("Instead, give row {row} more slack than it needs."),
            {"nudge_b": 0, "nudge_slack": 0.2},
        ),
        (_with_verdict("Take b = {offset} from row {row}, whose α equals C."), {"row": 2}, take_b),
        (
            _with_verdict(
                "Take b = {offset} from row {row}, whose α = {alpha} is between 0 and C."
            ),
            {"row": 3},
            take_b,
        ),
        key=1,
    )


@course_lab
def kkt() -> Plan:
    """Change any part of the optimum, and see which conditions fail."""
    take_b = symbols("Take b from this row")
    sliders = {}
    for key, name in _NUDGES.items():
        reach = 3 if key == "nudge_b" else 0.2  # b must reach any row's own value
        sliders[key] = widgets.FloatSlider(
            0, min=-reach, max=reach, step=0.05, description=f"add to {name}"
        )
    return Plan(
        _view,
        w=Points(optimum().w, panel=1, name="tip of the weight vector", snap=0.1),
        row=widgets.IntSlider(3, min=0, max=len(y) - 1, description="row"),
        panels="AAAABBBDDDD;AAAABBBDDDD;AAAABBBDDDD;AAAACCCDDDD",
        buttons={take_b: _b_from_row},
        tucked=["row", "nudge_mu"],
        tour=_tour(take_b),
        **sliders,
    )
