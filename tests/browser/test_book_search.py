"""What the web book's search finds and quotes, and what its handout says of controls."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def search(read):
    with read("live") as reader:

        def results(words):
            """Each result's title and extract."""
            page = reader.page
            page.locator(".sidebar-search").fill(words)
            with page.expect_navigation():
                page.keyboard.press("Enter")
            expect(page.locator(".search-summary")).to_contain_text(re.compile("finished|did not"))
            expect(page.locator(".search li:not(:has(.context))")).to_have_count(0)
            assert reader.problems() == []
            return [
                tuple(text.split("\n\n")) for text in page.locator(".search li").all_inner_texts()
            ]

        yield results


def test_an_extract_has_the_word_and_formulas_as_text(search):
    extract = dict(search("weakening"))["04 · Slack"]
    assert "ξᵢ ≥ 0 (the Greek letter xi), and weaken its constraint to yᵢf(xᵢ) ≥ 1 − ξᵢ." in extract


@pytest.mark.parametrize("words", ["margin", "lambda", "penguins", "lab", "wide margin is a short"])
def test_no_result_shows_tex_or_the_pages_controls(search, words):
    text = " ".join(part for result in search(words) for part in result)
    assert len(text) > 100
    assert re.findall(r"[\\$¶]|<span|_\{|Loading the|Hint \d|click here|is a recording", text) == []


@pytest.mark.parametrize(("letter", "chapter"), [("ξ", "04"), ("xi", "04"), ("α", "07")])
def test_a_greek_letter_is_found_in_formulas(search, letter, chapter):
    assert chapter in [title[:2] for title, *_ in search(letter)]


def test_what_only_a_control_says_is_not_found(search, book):
    assert "iframe" in (book / "04_slack.html").read_text()
    assert search("iframe") == []


def test_a_handout_gives_each_labs_address_in_place_of_its_buttons(read):
    with read("04_slack") as reader:
        article, address = reader.page.locator("article"), "/labs/04-outlier.html"
        sentence = reader.page.locator(".screen-only").first.inner_text()
        assert address not in article.inner_text()
        reader.page.emulate_media(media="print")
        text = article.inner_text()
        assert reader.page.url.replace("/04_slack.html", address) in text
        assert sentence not in text
        assert "Link to this lab" not in text
