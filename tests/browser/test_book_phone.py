"""The web book on a phone: formulas, figures and sliders."""

import re
from pathlib import Path
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.browser.book import PHONE, Reader
from tests.browser.labs import barriers

SMALL_PHONE = PHONE | {"size": (320, 700)}
UNFOLD = """async () => {
    document.querySelectorAll("details").forEach(fold => fold.open = true);
    document.body.offsetWidth; // which asks for the font
    await document.fonts.ready;
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""
# The theme cuts off what is wider than the page, so the page's own width would tell nothing.
STICKS_OUT = "document.querySelector('.content').scrollWidth > innerWidth"
SCROLLING = """() => [...document.querySelectorAll("article .book-maths")]
    .filter(node => node.scrollWidth > node.clientWidth + 1 && node.clientWidth)
    .map(node => node.querySelector("annotation").textContent)"""
# The signs of each broken formula: as a screen reader gets it, and as it is seen.
SIGNS = """() => [...document.querySelectorAll(".book-broken")].map(node =>
    ["semantics > :first-child", ".book-pieces"].map(
        part => node.querySelector(part).textContent.replace(/\\s/g, "")))"""
LINES = """node => {
    const lines = [];
    let right = Infinity;
    for (const piece of node.querySelectorAll(".book-pieces math")) {
        const box = piece.getBoundingClientRect();
        if (box.left < right - 1) lines.push("");
        lines[lines.length - 1] += piece.textContent.replace(/\\s/g, "");
        right = box.right;
    }
    return lines;
}"""


def smallest_text(picture):
    """In CSS pixels. matplotlib draws its letters 100 points high, and scales them."""
    picture.scroll_into_view_if_needed()
    address, width = picture.evaluate(
        "async img => { await img.decode(); return [img.currentSrc, img.clientWidth]; }"
    )
    svg = Path(url2pathname(address.removeprefix("file://"))).read_text()
    points = [100 * float(scale) for scale in re.findall(r"scale\(([\d.]+) -[\d.]+\)", svg)]
    return min(points, default=100) * width / float(re.search(r'viewBox="0 0 (\S+)', svg)[1])


def test_on_a_small_phone_formulas_break_and_figures_are_legible(browser, book):
    broken = 0
    with Reader(browser, "about:blank", **SMALL_PHONE) as reader:
        page = reader.page
        for path in [*sorted(book.glob("[0-9]*.html")), *book.glob("formula_card.html")]:
            page.goto(path.as_uri())
            page.add_style_tag(content=".book-lab { display: none; }")
            page.evaluate(UNFOLD)
            assert not page.evaluate(STICKS_OUT), path.name
            assert [tex for tex in page.evaluate(SCROLLING) if "{array}{lll}" not in tex] == []
            for heard, seen in page.evaluate(SIGNS):
                assert heard == seen
                broken += 1
            for picture in page.locator(".book-picture:visible").all():
                assert smallest_text(picture) >= 9.5, picture.get_attribute("alt")
        assert reader.problems() == []
    assert broken > 0


def test_a_formula_breaks_at_its_commas_is_heard_once_and_joins_up_on_a_wide_page(read):
    with read("04_slack", size=(320, 700)) as reader:
        page = reader.page
        page.evaluate(UNFOLD)
        formula = page.locator(".book-display", has_text="2w_1 - w_2 + b")
        assert formula.evaluate(LINES) == ["2w1+w2+b≥1,2w1−w2+b≥1,", "2w1+b≤−1."]
        assert formula.get_by_role("math").count() == 1
        assert barriers(page.locator("article")) == []
        page.set_viewport_size({"width": 1280, "height": 720})
        expect(formula.locator(".book-pieces")).to_be_hidden()
        assert formula.locator(".katex").bounding_box()["width"] > 320


def test_what_cannot_break_scrolls_by_keyboard_too(read):
    row = " & ".join(["1000"] * 12)
    added = f'<p><span class="book-maths">A = \\begin{{pmatrix}}{row}\\end{{pmatrix}}</span></p>'
    with read("live", **SMALL_PHONE) as reader:
        page = reader.page
        html = page.request.get(page.url).text().replace("</h1>", f"</h1>{added}")
        page.route(page.url, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.reload()
        formula = page.locator("article .book-maths")
        expect(formula).to_have_attribute("tabindex", "0")
        assert not page.evaluate(STICKS_OUT)
        formula.press("ArrowRight")
        reader.wait("node => node.scrollLeft > 0", formula.element_handle())


@pytest.mark.parametrize(
    ("way", "moves", "scrolls"),
    [
        ([(0, -12 * k) for k in range(1, 9)], False, True),
        ([(3, -1), *((3 + 2 * k, -12 * k) for k in range(1, 9))], False, True),
        ([(-8 * k, k) for k in range(1, 9)], True, False),
        ([], True, False),
    ],
    ids=["scroll", "scroll that starts sideways", "drag", "tap"],
)
def test_a_finger_on_a_slider(read, way, moves, scrolls):
    with read("04_slack", **PHONE) as reader:
        page, lab = reader.page, reader.lab(2)
        slider, touch = lab.locator(".svmviz-control-C input"), reader.context.new_cdp_session(page)
        slider.evaluate("input => input.scrollIntoView({ block: 'center', behavior: 'instant' })")
        box, before, top = slider.bounding_box(), slider.input_value(), page.evaluate("scrollY")
        x, y = box["x"] + 0.95 * box["width"], box["y"] + box["height"] / 2
        for k, (dx, dy) in enumerate([(0, 0), *way]):
            kind, points = "touchMove" if k else "touchStart", [{"x": x + dx, "y": y + dy}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.evaluate("new Promise(requestAnimationFrame)")
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert (page.evaluate("scrollY") > top) == scrolls
        assert lab.evaluate("lab => lab.link.past.length") == moves
        if moves:
            end = (x + (way[-1][0] if way else 0) - box["x"]) / box["width"]
            assert float(slider.input_value()) == pytest.approx(end, abs=0.1)
        else:
            assert slider.input_value() == before
        slider.press("Home")
        expect(slider).to_have_value("0")
