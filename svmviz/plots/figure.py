"""`plot`: the standard picture of a fit, put together from the layers."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmviz.notation import number
from svmviz.plots import crowd, note, style, surface, window
from svmviz.plots import layers as draw
from svmviz.plots.classifier import Classifier
from svmviz.plots.fitted import draw_fit
from svmviz.plots.picture import Picture
from svmviz.svm import Line, NotSeparableError, Solution
from svmviz.svm.kernel_solution import KernelSolution
from svmviz_labs.text import plain
from svmviz_tables.inputs import dataset

LAYERS = ("boundary", "margin", "w", "slack", "categories", "misclassified")


def plot(
    fit: Any,
    ax: Axes | None = None,
    *,
    X: Any = None,
    y: Any = None,
    layers: Collection[str] = LAYERS,
    legend: bool | str = True,
    title: str | None = None,
) -> Axes:
    """Draw a fit, and return the Axes.

    `fit` is a Solution, on its own data or on `X=` and `y=`; a NotSeparableError, for the two
    hulls and a point in both; a Line, or a fitted scikit-learn classifier or pipeline, with `X=`
    and `y=`; or None, for `X=` and `y=` alone.
    `layers` chooses among "boundary", "margin", "w", "slack", "categories" and "misclassified".
    `legend` is True, False or "below". With more than two features the picture shows scores.
    """
    is_one_name = isinstance(layers, str) or not isinstance(layers, Iterable)
    on = {str(layers)} if is_one_name else set(layers)
    if unknown := on - set(LAYERS):
        raise ValueError(
            f"Unknown layers {sorted(unknown, key=str)}. Choose from {', '.join(LAYERS)}."
        )
    if isinstance(legend, str) and legend != "below":
        raise ValueError(f'There is no legend={legend!r}. Choose True, False or "below".')
    if ax is not None:
        window.check(ax)
    if hasattr(fit, "get_params"):
        fit = Classifier(fit, X, y)
    data = fit.data if isinstance(fit, Classifier) else _data_of(fit, X, y)
    in_plane = _has_plane(fit, data.X)
    if ax is None:
        ax = _new_axes(data.X, in_plane)
    earlier = len(ax.lines)

    picture = Picture(ax, data, np.arange(len(data.y)), style.shrink(ax), in_plane)
    if isinstance(fit, NotSeparableError | None):
        P = _unfitted(picture, fit)
    else:
        P = draw_fit(picture, fit, on)
    note.write(ax, picture.notes, avoid=P)
    entries = _label(ax, [*style.class_entries(data.classes), *picture.entries], earlier)
    if legend:
        style.legend(ax, entries, below=legend == "below")
    heading = _heading(fit, data) if title is None else title
    if heading:
        plain(ax.set_title(heading, fontsize=style.FONT_SIZE + 1))
    if isinstance(fit, NotSeparableError) and title is None:
        ax.title.set_gid("verdict")  # named, so that a lab can hide it with the solution
    # A lab reads this label out as the description of its picture.
    first, second = data.classes
    summary = f"{heading or 'Data'}: {len(data.y)} points, {first} against {second}."
    ax.set_label(" ".join([summary, *picture.notes]))
    return ax


def _data_of(fit: Any, X: Any, y: Any) -> Any:
    """The rows to draw. This is `fit` itself when they are its own."""
    if not isinstance(fit, Solution | Line | NotSeparableError | None):
        raise ValueError(
            "plot draws a Solution, a Line or a scikit-learn classifier, "
            f"not a {type(fit).__name__}."
        )
    if isinstance(fit, Solution | NotSeparableError) and X is None and y is None:
        return fit
    if isinstance(fit, NotSeparableError):
        raise ValueError("A NotSeparableError has no line for other rows. Leave out X= and y=.")
    if X is None or y is None:
        raise ValueError("The points need both places and labels: pass X= and y=.")
    data = dataset(X, y) if fit is None else fit.read(X, y)
    if isinstance(fit, Solution) and np.array_equal(data.X, fit.X) and (data.y == fit.y).all():
        return fit
    return data


def _has_plane(fit: object, X: np.ndarray) -> bool:
    """Whether the boundary can be drawn among the points. If not, the picture shows scores."""
    if X.shape[1] > 2 or (isinstance(fit, Classifier) and fit.has_categories):
        return False
    if isinstance(fit, Classifier | KernelSolution):
        return surface.is_defined_between(fit.decision_function, X)
    return True


def _heading(fit: object, data: object) -> str:
    if isinstance(fit, Solution):
        kind = "Hard margin" if np.isinf(fit.C) else f"Soft margin, C = {number(fit.C)}"
        if isinstance(fit, KernelSolution):
            kind += f", {fit.kernel_name}"
        return kind if data is fit else f"{kind}, on other rows"
    if isinstance(fit, NotSeparableError):
        if fit.witness is None:
            return "No hard margin with this kernel"
        return "No hard margin: the hulls meet"
    return fit.name if isinstance(fit, Classifier) else ""


def _new_axes(X: np.ndarray, in_plane: bool) -> Axes:
    import matplotlib.pyplot as plt  # only here, as labs never need pyplot's global state

    _, ax = plt.subplots(figsize=(7.6, 4.2), layout="compressed")
    ax.spines[["top", "right"]].set_visible(False)
    ax.xaxis.label.set_fontsize(style.FONT_SIZE)
    ax.yaxis.label.set_fontsize(style.FONT_SIZE)
    if in_plane and X.shape[1] == 2:
        window.surround(ax, X, None)
        if ax.get_aspect() == 1:  # a square would leave half the page empty
            centre, half = window.extent(ax)
            half[0] = max(half[0], 1.5 * min(half[1], 1.2 * half[0]))
            window.include(ax, np.array([centre - half, centre + half]))
    return ax


def _label(ax: Axes, entries: list[style.Entry], earlier: int) -> list[style.Entry]:
    """Label a line for each entry, so that `ax.legend()` finds it.

    The first `earlier` lines were there before. What they add to the entries is returned with them.
    """
    lines = list(ax.lines)
    before = {}
    for line in lines[:earlier]:
        label = str(line.get_label())
        if label and not label.startswith("_"):
            before[label] = str(line.get_gid()).removeprefix("key-")
    fresh = {line.get_gid(): line for line in lines[earlier:]}
    fresh["negative"], fresh["positive"] = lines[earlier : earlier + 2]
    pairs: dict[Any, str] = dict(map(style.spelt_out, entries))
    for name, label in pairs.items():
        label = label.replace("$", r"\$")
        if label not in before:
            line = fresh.get(name) or draw.mark(ax, [], name, gid=f"key-{name}")
            line.set_label(label)
    kept = [(name, label) for label, name in before.items() if name in style.MARKS.keys() - pairs]
    return [*entries, *kept]


def _unfitted(picture: Picture, failure: NotSeparableError | None) -> np.ndarray:
    ax, data = picture.ax, picture.data
    P, names = data.X, data.features
    picture.thin_out(("", np.zeros(len(P), bool) if failure is None else failure.weights > 0))
    witness = getattr(failure, "witness", None)
    if P.shape[1] > 2:
        # A point in both hulls is in both of their shadows too, so this picture stays true.
        centre = P.mean(axis=0)
        _, sizes, directions = np.linalg.svd(P[picture.rows] - centre, full_matrices=False)
        axes = directions[:2].T * (sizes[:2] > 1e-12 * sizes[0])  # rounding is no direction
        picture.notes.append(f"A flat shadow of {P.shape[1]} features.")
        P = (P - centre) @ axes
        if witness is not None:
            witness = (witness - centre) @ axes
        names = ["first principal component", "second principal component"]
    window.surround(ax, P, names)
    if P.shape[1] == 2 and ax.get_aspect() != 1:
        picture.notes.append("Axis scales differ.")
    shown = window.plane(P[picture.rows])
    picture.points(shown)
    if failure is not None and witness is None:
        draw.mark(ax, shown[failure.weights[picture.rows] > 0], "witness")
        picture.entries.append(("witness", "cannot be separated"))
    elif witness is not None:
        draw.hulls(ax, P, data.y)
        on_top = {"zorder": 5, "markeredgewidth": 1.2} if len(shown) > crowd.CROWD else {}
        draw.mark(ax, window.plane([witness]), "witness", **on_top)
        picture.entries += ["hull", "witness"]
    return shown
