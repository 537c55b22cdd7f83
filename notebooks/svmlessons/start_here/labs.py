"""The labs of notebook 00."""

import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, fit_of, mistakes, number, panels, style
from svmlessons.kit.fits import perpendicular
from svmlessons.kit.labs import Notes, Plan, course_lab
from svmlessons.start_here import tours
from svmviz import Points, datasets

FIRST_C = 10.0  # as measured, the band is empty; a penguin may still be dragged anywhere

_SHADOW = style.swatch(style.PINK, linewidth=6, alpha=0.6)
_DROP: style.Look = {"color": style.GREY, "linewidth": 1.2, "linestyle": ":"}


def _penguins_view(ax: Axes, X: np.ndarray, y: np.ndarray) -> Notes:
    about = "The bills of two species of penguin, and the line and the band between them"
    names = {"x": "bill length (mm)", "y": "bill depth (mm)"}
    panels.chart(ax, (31, 61), (11.5, 23), about, aspect="equal", **names)
    fit = fit_of(X, y, FIRST_C)
    draw.dots(ax, X, fit.y)
    draw.band(ax, fit.line, alpha=0.3)
    draw.boundary(ax, fit.line)
    draw.single_out(ax, X, fit.alpha > 0, "free")
    wrong = mistakes(fit, X, y)
    draw.single_out(ax, X, wrong, "misclassified")
    species: list[style.Entry] = [("negative", "Adelie"), ("positive", "Gentoo")]
    marks: list[style.Entry] = [("boundary", "line"), ("hull", "band"), ("free", "holds the line")]
    draw.legend(ax, [*species, *marks], below=True)
    sentence = "A cross marks an error: a penguin on the wrong side of the line."
    values = {"rings": len(fit.support), "errors": wrong.sum()}
    return values, sentence if wrong.any() else "Drag a penguin, and watch the rings."


@course_lab
def penguins() -> Plan:
    """The first picture: penguins, a line, a band and rings."""
    bills, species = datasets.penguins()
    X, y = np.asarray(bills), np.asarray(species, str)
    return Plan(_penguins_view, X=Points(X, name="penguin"), y=y, tour=tours.penguins(X))


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _dot_view(ax: Axes, u: np.ndarray, v: np.ndarray) -> Notes:
    panels.plane(ax, (-5, 5), (-3.5, 3.5), "Two arrows from the origin, u and v")
    ax.grid(alpha=0.3)
    # The dotted line leaves v on one side or the other, and v's name takes the free side.
    turn = 1 if (u[0] * v[1] - u[1] * v[0]) * (u @ v) >= 0 else -1
    for name, tip in (("u", u), ("v", v)):
        draw.mark(ax, tip, "grip", zorder=5)
        if tip.any():
            draw.arrow(ax, (0, 0), tip, gid=f"given-{name}")
        # Inwards and to one side, so that the name stays in the window and off the arrow.
        along = tip / np.hypot(*tip) if tip.any() else np.array([1.0, 0.0])
        side = perpendicular(along) * (-1 if name == "u" else turn)
        draw.letter(ax, tip + 0.45 * side - 0.25 * along, name)
    keys: list[style.Entry] = ["grip", (_SHADOW, "shadow of v on u"), (_DROP, "v to its shadow")]
    draw.legend(ax, keys, handle="tip of an arrow")

    dot = round(float(u @ v), 9)
    terms = " + ".join(f"{_factor(u[k])} × {_factor(v[k])}" for k in range(2))
    readouts = {"u·v": f"{terms} = {number(dot)}", "‖u‖": np.hypot(*u), "‖v‖": np.hypot(*v)}
    if not (u.any() and v.any()):
        return readouts, "An arrow of length 0 has no direction, and its dot products are all 0."
    foot = u * dot / (u @ u)
    draw.segments(ax, v, foot, gid="drop", **_DROP)
    draw.segments(ax, (0, 0), foot, gid="shadow", **_SHADOW)
    readouts["shadow"] = dot / np.hypot(*u)
    if dot == 0:
        return readouts, "The arrows are perpendicular: v casts no shadow on u."
    if dot > 0:
        return readouts, "The shadow points along u."
    return readouts, "The arrows are more than 90° apart: the shadow points against u."


@course_lab
def dot_product() -> Plan:
    """Two arrows to drag, with their dot product and the shadow of one on the other."""
    return Plan(
        _dot_view,
        u=Points([4.0, 1.0], name="tip of u", snap=0.5),
        v=Points([2.0, 3.0], name="tip of v", snap=0.5),
        tour=tours.DOT_PRODUCT,
    )
