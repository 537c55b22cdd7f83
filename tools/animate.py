"""Makes the README's moving picture from a built book: python -m tools.animate build/book"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.book import Reader
from tests.browser.driver import ROOT, chromium
from tests.browser.labs import centre, point

WAY = [(0, 0), (0, 60), (0, 80), (0, 110), (0, 0)]  # of the pointer, in pixels from the point


def main(book: Path) -> None:
    with chromium() as browser, Reader(browser, (book / "00_start_here.html").as_uri()) as reader:
        lab, mouse = reader.lab(), reader.page.mouse
        reader.page.add_style_tag(content=".book-dots { display: none }")
        start, frames = centre(point(lab, 18)), []
        mouse.move(*start)
        mouse.down()
        for time in np.linspace(0, len(WAY) - 1, 41):
            mouse.move(*start + [np.interp(time, range(len(WAY)), k) for k in np.transpose(WAY)])
            frames.append(Image.open(io.BytesIO(lab.locator(".svmviz-figure").screenshot())))
    first, *rest = (frame.convert("RGB") for frame in frames)
    first.save(ROOT / "docs/lab.gif", save_all=True, append_images=rest, duration=160, loop=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
