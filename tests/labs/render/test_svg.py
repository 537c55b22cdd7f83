"""A frame in Chromium has the pixels of matplotlib's own picture of the same figure."""

import base64
import io
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.patches import Circle, PathPatch, Rectangle
from matplotlib.patheffects import withSimplePatchShadow
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

import svmviz_labs
from svmviz_labs.bundle import bundle
from svmviz_labs.conventions import Conventions
from svmviz_labs.render.painter import Painter
from svmviz_labs.scene import Scene

PACKAGE = Path(svmviz_labs.__file__).parent
WIDTH, HEIGHT = 216, 144  # points
SCALE = 2  # pixels to a point
FONTS = {
    "DejaVuSans": "",
    "DejaVuSans-Bold": "font-weight: bold",
    "DejaVuSans-Oblique": "font-style: italic",
}


def markers(ax):
    for x, marker in enumerate(["^", "<", "1", r"$F$", [(0, 0), (2, 0), (0, 1), (0, 0)]]):
        ax.plot([1 + 2 * x] * 2, [2, 5], ls="", marker=marker, ms=20, mew=2, mec="red")
    ax.scatter([2, 5, 8], [8, 7, 8], s=[200, 400, 600], c=["red", "green", "blue"], marker="v")


def dashes(ax):
    for y, style in enumerate(["--", ":", "-.", (3, (5, 2))]):
        ax.plot([1, 9], [1 + 2 * y, 2 + 2 * y], ls=style, lw=3)


def widths_caps_and_joins(ax):
    for x, (cap, join) in enumerate([("butt", "miter"), ("round",) * 2, ("projecting", "bevel")]):
        corner = np.array([0.8, 1.6, 2.4]) + 3.3 * x
        ax.plot(corner, [3.5, 7, 3.5], lw=12, solid_capstyle=cap, solid_joinstyle=join)
    ax.plot([1, 9], [1, 1], lw=4)


def fills_and_alpha(ax):
    ax.fill([1, 6, 3], [1, 2, 9], color="#404040")
    ax.add_patch(Rectangle((3, 3), 4, 4, fc="red", ec="blue", lw=8, alpha=0.5))
    ax.add_patch(Rectangle((6, 1), 3, 3, fc=(0, 0.5, 0, 0.3), ec="none"))
    shadow = withSimplePatchShadow((8, -8), "green", alpha=0.4)  # whose alpha is not in its colour
    ax.fill([8, 9, 9], [6, 6, 9], color="black", path_effects=[shadow])
    ax.plot([1, 9], [9, 5], lw=6, alpha=0.3)


def clipping(ax):
    ax.plot([-5, 15], [0, 9], lw=6)
    ax.plot(10, 2, "o", ms=30)
    ax.text(8, 8.5, "cut off", size=20, clip_on=True)
    square = ax.add_patch(Rectangle((1, 1), 4, 4, color="red"))
    square.set_clip_path(Circle((2, 2), 2, transform=ax.transData))


def curves_and_gaps(ax):
    ax.add_patch(Circle((3, 7), 2, fill=False, lw=3))
    parabola = mpl.path.Path([(5, 5), (7, 13), (9, 5)], [1, 3, 3])
    ax.add_patch(PathPatch(parabola, fill=False, lw=3))
    ax.plot([1, 3, 5, 7, 9], [1, 3, np.nan, 1, 3], lw=3)


def text(ax):
    ax.text(5, 9, "Left", ha="left", va="top", size=16, color="red")
    ax.text(5, 6, "Centre", ha="center", va="center", size=16, weight="bold")
    ax.text(5, 3, "Right", ha="right", va="bottom", size=20, style="italic")
    ax.text(1, 6, "Up", rotation=90, size=16)
    ax.text(9, 4, "Slope", rotation=30, rotation_mode="anchor", ha="right", size=16)
    ax.text(1, 0.5, r"$\sqrt{x}$", size=16)


def images_and_hatching(ax):
    ax.imshow(np.arange(6).reshape(2, 3), extent=(1, 6, 2, 9), aspect="auto")
    ax.add_patch(Rectangle((7, 1), 2, 6, fill=False, hatch="/", hatch_linewidth=3))


def axes_and_legend(ax):
    ax.set_axis_on()
    ax.set(xticks=[0, 10], yticks=[0, 5], title="Title", ylabel="y", facecolor="pink")
    ax.plot([1, 9], [1, 3], lw=3, label="line")
    ax.legend(loc="upper left")


VIEWS = [
    markers,
    dashes,
    widths_caps_and_joins,
    fills_and_alpha,
    clipping,
    curves_and_gaps,
    text,
    images_and_hatching,
    axes_and_legend,
]


def paint(draw):
    """The frame, and the figure that it was made from."""

    def view(ax):
        ax.set_axis_off()
        ax.set(xlim=(0, 10), ylim=(0, 10))
        ax.set_title(" ")  # which leaves a margin, for what is not clipped to show in
        draw(ax)

    painter = Painter(view, {}, 1, (WIDTH / 72, HEIGHT / 72), Conventions())
    frame, result = painter.picture(Scene({}))
    assert result.error is None
    return frame, painter.live.figure


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def by_agg(figure):
    out = io.BytesIO()
    figure.savefig(out, format="png", dpi=72 * SCALE)
    return pixels(out.getvalue())


def by_chromium(page, frame):
    page.evaluate("frame => picture.show(frame)", frame)
    return pixels(page.screenshot())


def wrong_pixels(one, other):
    """How many pixels of each picture have a colour that the other has nowhere within a point."""
    near = (2 * SCALE + 1, 2 * SCALE + 1, 1)
    count = 0
    for a, b in ((one, other), (other, one)):
        excess = np.maximum(minimum_filter(b, near) - a, a - maximum_filter(b, near))
        count += (excess.max(axis=2) > 40).sum()
    return count


def open_page(browser):
    """A lab's picture alone, with the package's own script and style, in matplotlib's font."""
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE)
    style = (PACKAGE / "lab.css").read_text(encoding="utf-8")
    for name, face in FONTS.items():
        font = base64.b64encode(Path(mpl.get_data_path(), f"fonts/ttf/{name}.ttf").read_bytes())
        style += f"@font-face {{ font-family: 'DejaVu Sans'; {face};"
        style += f" src: url(data:font/ttf;base64,{font.decode()}) }}"
    page.set_content(f"""<style>{style}</style>
        <body style="margin: 0; overflow: hidden; text-rendering: geometricPrecision">
        <div class="svmviz" style="padding: 0">
        <div class="svmviz-figure" style="width: {WIDTH}px; height: {HEIGHT}px"></div></div>
        <script>{bundle(PACKAGE / "js/picture.js")}
        window.picture = new Picture(document.querySelector(".svmviz-figure"));</script>""")
    page.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
    return page


@pytest.fixture(scope="module")
def page(browser):
    return open_page(browser)


@pytest.mark.parametrize("draw", VIEWS)
def test_the_page_shows_what_agg_draws(page, draw):
    with mpl.rc_context({"path.snap": False, "text.hinting": "none"}):
        frame, figure = paint(draw)
        expected = by_agg(figure)
    assert (expected < 255).any(axis=2).mean() > 0.02
    assert wrong_pixels(by_chromium(page, frame), expected) < 25  # the edges of small text differ
