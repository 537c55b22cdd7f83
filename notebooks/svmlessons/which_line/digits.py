"""The SVM against logistic regression on handwritten digits, as `rivals.py` stored the result."""

import json
from pathlib import Path

import numpy as np

from svmlessons.kit import panels, style

STORED = Path(__file__).with_name("contest.json")


def errors() -> dict[str, int]:
    """Each method's errors over five folds of scikit-learn's handwritten digits."""
    rivals = json.loads(STORED.read_text(encoding="utf-8"))["rivals"]
    return {name: len(record["wrong"]) for name, record in rivals.items()}


def contest() -> None:
    """Some of the digits, and how many of them each method gets wrong."""
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    counts = errors()
    samples, bars = panels.still(2, (8, 2.6), layout="constrained", width_ratios=(1.1, 1))
    images = np.reshape(stored["samples"], (-1, 8, 8))
    tiles = np.pad(images, [(0, 0), (1, 1), (1, 1)]).reshape(3, 5, 10, 10)
    samples.imshow(np.block([list(row) for row in tiles]), cmap="gray_r")
    samples.set_axis_off()
    panels.title(samples, "Handwritten digits, 8 × 8 pixels")
    colours = [style.GREEN if name.endswith("curved") else style.GREY for name in counts]
    drawn = bars.barh(list(counts), list(counts.values()), height=0.6, color=colours)
    bars.bar_label(drawn, padding=3, fontsize=style.FONT_SIZE)
    bars.tick_params(labelsize=style.FONT_SIZE)
    bars.invert_yaxis()
    panels.title(bars, f"Errors in {stored['images']:,} digits")
