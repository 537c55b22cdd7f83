"""A still figure, rearranged for a phone."""

from itertools import pairwise

import matplotlib.pyplot as plt
import pytest
from matplotlib.figure import Figure

from svmviz_course.book.recording.narrow_figure import narrowed
from svmviz_labs.render.painter import figure_bytes


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_panels_are_stacked_with_their_labels_and_the_wide_figure_stays_as_it_was(layout):
    wide, axes = plt.subplots(2, 2, figsize=(9, 5), sharex=True, sharey=True, layout=layout)
    for name, ax in zip("abcd", axes.flat, strict=True):
        ax.plot([0, 1], label=f"line {name}")
        ax.set(title=f"{name} " + "long " * 12, ylabel="height")
        ax.label_outer()
    axes[0, 0].legend(loc="center")
    axes[0, 1].legend(loc="upper left", bbox_to_anchor=(1, 1))
    wide.legend(axes[1, 1].lines, ["line d"])
    for _ in range(2):  # the layout settles
        before, shown = figure_bytes(wide, "png", 30), plt.get_fignums()
    narrow = narrowed(wide)
    assert (figure_bytes(wide, "png", 30), plt.get_fignums()) == (before, shown)
    plt.close(wide)

    narrow.draw_without_rendering()
    assert narrow.get_tightbbox().width < 4.2
    [legend] = narrow.legends
    assert [text.get_text() for text in legend.get_texts()] == ["line d", "line b"]
    assert [bool(ax.get_legend()) for ax in narrow.axes] == [True, False, False, False]
    boxes = [part.get_tightbbox() for part in [*narrow.axes, legend]]
    assert all(upper.y0 >= lower.y1 for upper, lower in pairwise(boxes))
    assert all(ax.get_yticklabels() and ax.get_ylabel() == "height" for ax in narrow.axes)


@pytest.mark.parametrize(
    "change",
    [
        lambda figure, ax: figure.set_size_inches(4, 3),
        lambda figure, ax: figure.colorbar(ax.imshow([[1]])),
        lambda figure, ax: figure.add_axes((0.5, 0.5, 0.2, 0.2)),
        lambda figure, ax: figure.clear(),
        lambda figure, ax: figure.clear() or figure.subplots(2, 5),
        lambda figure, ax: ax.twinx(),
        lambda figure, ax: setattr(ax, "numbers", (k for k in range(3))),
    ],
    ids=["narrow", "colour bar", "placed by hand", "empty", "gallery", "twins", "cannot be copied"],
)
def test_what_needs_no_stacking_or_would_be_spoilt_by_it_is_left(change):
    figure = Figure((8, 3))
    change(figure, figure.subplots())
    assert narrowed(figure) is None
