"""What colours a figure has on the screen."""

import io

import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image

from svmviz.plots.style import BLUE, ORANGE


def assert_sits_on_a_dark_page(figure):
    """Its paper is dark, its ink is light, and the classes have the colours that labs use."""
    figure.evaluate("image => { image.loading = 'eager'; return image.decode(); }")
    pixels = np.asarray(Image.open(io.BytesIO(figure.screenshot())).convert("RGB")) / 255
    assert np.median(pixels) < 0.15
    assert pixels.min(axis=2).max() > 0.8
    for colour in (BLUE, ORANGE):
        assert abs(pixels - to_rgb(colour)).max(axis=2).min() < 0.02
