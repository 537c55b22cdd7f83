"""A frame depends on its scene alone, and shows what matplotlib would draw."""

import random
import re

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import ticker

from svmviz import Lab
from svmviz.plots import style
from svmviz_labs.render.painter import Painter
from svmviz_labs.render.svg import SvgRenderer
from svmviz_labs.scene import Scene


def key(ax, **options):
    style.legend(ax, ["boundary", "margin"], **options)
    return ax.figure.legends[-1] if options else ax.get_legend()


CALLS = {
    "title": lambda ax: ax.set_title("a title, 12"),
    "other number": lambda ax: ax.set_title("a title, 0.375"),
    "left title": lambda ax: ax.set_title("two\nlines", loc="left", color="red", pad=20),
    "labels": lambda ax: ax.set(xlabel="p", ylabel="q"),
    "label colour": lambda ax: ax.set_xlabel("p", color="red"),
    "label place": lambda ax: (ax.set_ylabel("q"), ax.yaxis.set_label_coords(0.5, 0.5)),
    "limits": lambda ax: ax.set(xlim=(5, -5), ylim=(0, 1e5)),
    "near limits": lambda ax: ax.set(xlim=(5.1, -5), ylim=(0, 1.1e5)),
    "power of ten": lambda ax: ax.set_ylim(0, 1e9),
    "margins": lambda ax: ax.margins(0.4),
    "log": lambda ax: ax.set_yscale("log"),
    "ticks": lambda ax: ax.set_xticks([1, 2], ["one", "two"]),
    "returned ticks": lambda ax: ax.set_yticks([1, 2])[1].label1.set_color("red"),
    "one tick label": lambda ax: ax.get_xticklabels()[1].set_fontsize(20),
    "tick look": lambda ax: ax.tick_params(colors="red", rotation=45),
    "ticks on top": lambda ax: ax.xaxis.tick_top(),
    "minor ticks": lambda ax: ax.minorticks_on(),
    "fewer ticks": lambda ax: ax.locator_params(nbins=2),
    "locator": lambda ax: ax.xaxis.set_minor_locator(ticker.LinearLocator(7)),
    "formatter": lambda ax: ax.xaxis.set_major_formatter(lambda x, _: f"{x:g} m"),
    "format": lambda ax: ax.yaxis.set_major_formatter("{x:.3f}"),
    "spine": lambda ax: ax.spines["left"].set_position(("data", 1.5)),
    "spine bounds": lambda ax: ax.spines["bottom"].set_bounds(1.2, 1.4),
    "top spine": lambda ax: ax.spines["top"].set_visible(True),
    "grid": lambda ax: ax.grid(),
    "grid on top": lambda ax: (ax.grid(), ax.set_axisbelow(False)),
    "off": lambda ax: ax.set_axis_off(),
    "no frame": lambda ax: ax.set_frame_on(False),
    "hatch": lambda ax: ax.patch.set_hatch("/"),
    "equal": lambda ax: ax.set_aspect("equal"),
    "box": lambda ax: ax.set_box_aspect(1),
    "position": lambda ax: ax.set_position((0.2, 0.2, 0.2, 0.2)),
    "legend": lambda ax: ax.legend(),
    "placed legend": lambda ax: ax.legend(loc="upper left", bbox_to_anchor=(1, 1)),
    "kept legend": key,
    "edited legend": lambda ax: key(ax).get_texts()[0].set_text("a much longer entry than before"),
    "legend below": lambda ax: key(ax, below=True).set_title("key"),
    "scatter": lambda ax: ax.scatter([9, 10], [9, 10]),
    "bars": lambda ax: ax.bar([1, 2], [3, 4]),
    "names": lambda ax: ax.bar(["a", "b"], [3, 4]),
    "clabel": lambda ax: ax.clabel(ax.contour(np.eye(3), [0.5])),
    "image": lambda ax: ax.imshow(np.eye(3)),
    "note on a label": lambda ax: ax.annotate("!", (1, 1), xycoords=ax.set_xlabel("p")),
    "clear": lambda ax: ax.clear(),
    "cycle": lambda ax: (ax.set_prop_cycle(color=["red"]), ax.plot([2, 1])),
    "callback": lambda ax: ax.callbacks.connect("xlim_changed", lambda a: a.set_facecolor("red")),
    "colorbar": lambda ax: ax.figure.colorbar(ax.scatter([1], [1], c=[1])),
    "twin": lambda ax: ax.twinx().plot([1, 50]),
    "shared": lambda ax: ax.sharey(ax.figure.axes[1]),
    "inset": lambda ax: ax.inset_axes((0.5, 0.5, 0.3, 0.3)).plot([1, 2]),
    "suptitle": lambda ax: ax.figure.suptitle("above all"),
    "facecolor": lambda ax: ax.set_facecolor("pink"),
    "figure colour": lambda ax: ax.figure.set_facecolor("pink"),
    "figure size": lambda ax: ax.figure.set_size_inches(5, 5),
    "settings": lambda ax: (mpl.rc("lines", linewidth=5), ax.plot([2, 1])),
}


def view(axes, calls):
    axes[0].plot([1, 2], [1, 3], label="line")
    axes[1].set(xticks=[], yticks=[])
    for name in calls:
        CALLS[name](axes[0])


def painter():
    return Painter(view, {}, 2, (8, 3.7), Lab.conventions)


def frame(painter, *calls):
    return painter.picture(Scene({"calls": calls}))[0]


def elements(markup):
    return re.findall(r"<(?:path d|use|text|image)[^>]*>[^<]*", markup)


@pytest.fixture(scope="module")
def used():
    return painter()


@pytest.mark.parametrize("call", CALLS)
def test_a_call_shows_as_matplotlib_draws_it_and_leaves_no_trace(used, call):
    plain = frame(used)
    shown = frame(used, call)
    assert not shown["failed"]
    assert shown != plain or call == "callback"
    figure = used.live.figure
    whole = SvgRenderer(*figure.bbox.size).fragment(figure)[0]
    live = re.sub("<defs>.*?</defs>", "", "".join(shown["layers"]), flags=re.S)
    whole = re.sub("<defs>.*?</defs>", "", whole, flags=re.S)
    assert set(elements(live)) - set(elements(whole)) == set()
    assert len(elements(whole)) - len(elements(live)) in (0, 1)  # the page is the figure's paper
    assert frame(used, call) == shown
    assert frame(used) == plain


@pytest.mark.filterwarnings("ignore::UserWarning")  # some of the calls do not go together
@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_frames_ends_with_the_frame_of_a_new_painter(seed):
    dice, live, calls = random.Random(seed), painter(), []
    for _ in range(8):
        calls = [*dice.sample(calls, len(calls) // 2), *dice.sample(list(CALLS), 2)]
        frame(live, *calls[:-1])
        assert frame(live, *calls) == frame(painter(), *calls), calls


@pytest.mark.parametrize("pair", [("title", "other number"), ("limits", "near limits")])
def test_a_kept_layout_is_the_one_that_would_be_made(used, pair):
    frame(used, pair[0])
    assert frame(used, pair[1]) == frame(painter(), pair[1])


def test_a_grid_lies_over_bars_and_under_lines(used):
    picture = "".join(frame(used, "grid", "bars")["layers"])
    bar, line = picture.index("fill: #1f77b4"), picture.index("stroke: #1f77b4")
    assert bar < picture.index("var(--svmviz-paper) 69%") < line


def test_new_settings_reach_a_lab_that_is_running(used):
    plain = frame(used)
    with mpl.rc_context({"axes.facecolor": "pink"}):
        assert frame(used) == frame(painter()) != plain


def test_axes_and_legend_are_drawn_once(monkeypatch):
    live, calls = painter(), ("ticks", "grid", "labels", "kept legend", "equal")
    frame(live, "title", *calls)
    for kind in (mpl.axis.Axis, mpl.legend.Legend):
        monkeypatch.delattr(kind, "draw")
        monkeypatch.delattr(kind, "get_tightbbox")
    monkeypatch.setattr(mpl.figure.Figure, "__init__", None)
    shown = frame(live, "other number", *calls)
    assert all(text in "".join(shown["layers"]) for text in (">two<", "0.375", ">boundary"))


def test_a_view_that_fails_leaves_no_trace_and_costs_no_new_figure(used):
    plain, figure = frame(used), used.live.figure
    assert frame(used, "spine", "kept legend", "no such call")["failed"]
    assert frame(used) == plain
    assert used.live.figure is figure
