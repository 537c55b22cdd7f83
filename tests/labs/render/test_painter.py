"""What the painter adds to a view's picture, and the markup that it sends."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest

from svmviz import Lab, Points
from svmviz.plots import style
from svmviz_labs.render.painter import Painter
from svmviz_labs.scene import Scene

SIZE = (8, 3.7)


def picture(view, **scene):
    return "".join(
        Painter(view, {}, 1, SIZE, Lab.conventions).picture(Scene({}, **scene))[0]["layers"]
    )


def fit(ax):
    ax.plot([0, 1], gid="boundary")
    style.legend(ax, ["boundary", "margin"])


def test_greys_follow_the_theme_but_text_about_them_does_not():
    marks = picture(
        lambda ax: (ax.plot([0, 1], color="#333333"), ax.set_title("fill: #333333 <b>"))
    )
    assert "var(--svmviz-paper) 20%" in marks
    assert ">fill: #333333 &lt;b&gt;<" in marks


def test_every_id_has_the_prefix_that_the_page_swaps_and_is_defined():
    marks = picture(lambda ax: (ax.imshow(np.eye(2)), ax.bar(0, 1, hatch="/"), ax.plot(1, "o")))
    ids = set(re.findall(r' id="([^"]*)"', marks))
    assert all(name.startswith("svmviz-id-") for name in ids)
    assert set() < set(re.findall(r'(?:href="|url\()#([^")]*)', marks)) <= ids


def test_the_stored_picture_says_at_its_top_how_to_make_it_live():
    painter = Painter(fit, {}, 1, SIZE, Lab.conventions)
    top = max(painter.figure(Scene({}), caption=True)[0].texts, key=lambda t: t.get_position()[1])
    assert "still picture" in top.get_text()
    assert "Run ▸ Run All Cells" in top.get_text()
    assert not painter.figure(Scene({}))[0].texts


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("view", [fit, lambda ax: None])
def test_a_pinned_fit_has_one_legend_entry(view, table):
    assert picture(view, pinned=((0, "boundary", np.eye(2)),), table=table).count("pinned fit") == 1


@pytest.mark.parametrize("open_figures", [0, 1])
def test_a_view_that_uses_pyplot_is_told_to_use_ax(open_figures):
    plt.close("all")
    for _ in range(open_figures):
        plt.figure()
    shown, _ = Painter(lambda ax: plt.plot([1, 2]), {}, 1, SIZE, Lab.conventions).picture(Scene({}))
    assert "ax.plot" in shown["sentence"]
    assert len(plt.get_fignums()) == open_figures
    plt.close("all")


def test_handles_on_log_axes_keep_their_places_after_other_frames():
    def view(ax, P, scale):
        ax.set(xscale=scale, yscale=scale, xlim=(0.01, 100), ylim=(0.01, 100))

    P = np.array([[0.01, 0.01], [1, 1], [100, 100]])
    painter = Painter(view, {"P": Points(P)}, 1, SIZE, Lab.conventions)
    shown, result = painter.picture(Scene({"P": P, "scale": "log"}))
    painter.picture(Scene({"P": P, "scale": "linear"}))
    low, middle, high = places = np.array(shown["handles"][0]["places"])
    assert middle == pytest.approx((low + high) / 2, abs=1e-4)
    assert result.to_page[0].inverted().transform(places) == pytest.approx(P, rel=1e-3)


def test_a_narrow_page_gets_stacked_panels_with_the_legend_below():
    painter = Painter(lambda axes: fit(axes[0]), {}, (2, 1), SIZE, Lab.conventions)
    width, height = painter.picture(Scene({}, narrow=True))[0]["size"]
    first, second = (ax.bbox for ax in painter.live.axes)
    assert width < 430 < height
    assert first.y0 > second.y1
    assert second.y0 > painter.live.figure.legends[0].get_window_extent().y1


@pytest.mark.parametrize("mosaic", ["AA;BC;BC;BC", "AB;AC", "AAB;.CC"])
def test_each_panel_of_a_mosaic_gets_the_whole_width_of_a_narrow_page(mosaic):
    painter = Painter(lambda axes: None, {}, mosaic, SIZE, Lab.conventions)
    width, _ = painter.picture(Scene({}, narrow=True))[0]["size"]
    first, second, third = (ax.bbox for ax in painter.live.axes)
    assert min(first.width, second.width, third.width) > 0.8 * width
    assert first.y0 > second.y1 > second.y0 > third.y1
