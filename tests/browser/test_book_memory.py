"""What the web book remembers of its reader."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.book import PHONE, Reader, served
from tests.browser.labs import barriers

START = "00_start_here"
REFUSED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Refused here", "SecurityError"); } })"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, k = 0; size >= 1; ) {
        try { localStorage.setItem(k++, "x".repeat(size)); } catch { size /= 2; }
    } }"""
LAB_JUDGE = """async function judgeInLab(form, earlier) {
    const answer = earlier ?? window.labState;
    if (answer === undefined) return ["unfinished", "Not attempted.", { message: "Move it." }];
    if (localStorage.labHasChanged) return null;
    const [kind, heading] = answer.errors === 3 ? ["right", "Right."] : ["wrong", "Not yet."];
    return [kind, heading, { message: `${answer.errors} errors.` }, answer];
}"""


def exercise(page, name):
    return page.locator(f'.book-exercise[data-name="exercises.{name}"]')


def box(page, name):
    return exercise(page, name).locator("[data-part]").first


def verdict(page, name):
    return exercise(page, name).get_by_role("status")


def check(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")


def listed(page, label):
    return page.locator(f'.book-tally p:text-is("{label}:") + ul a')


def counts(page, chapter=START):
    return page.locator(f'article li:has(> a[href="{chapter}.html"]) .book-counts')


def go(page, name):
    page.goto(f"{page.url.split('#')[0].rpartition('/')[0]}/{name}.html")


def store(page, name, text):
    page.evaluate(
        "([name, text]) => localStorage.setItem("
        "`svmviz-book ${new URL('.', location).pathname} 1 ${name}`, text)",
        [name, text],
    )


def rewrite(reader, address, change):
    """From now on, the server gives this file changed, as after another build."""
    reader.context.route(
        address,
        lambda route: route.fulfill(response=(old := route.fetch()), body=change(old.text())),
    )


def errors(reader):
    """Leaving a page cuts short the loading of its labs. The theme needs storage, and throws."""
    return [each for each in reader.problems() if not re.search("_recorded/|Refused here", each)]


def clear(page, *, agree):
    page.once("dialog", lambda dialog: dialog.accept() if agree else dialog.dismiss())
    page.get_by_role("button", name="Clear all my work").press("Enter")


@pytest.mark.parametrize("where", ["server", "folder"])
def test_work_is_there_on_the_next_visit_and_counted(browser, book, read, where):
    address = (book / "04_slack.html").as_uri()
    with read("04_slack") if where == "server" else Reader(browser, address, **PHONE) as reader:
        page = reader.page
        check(page, "objective", "4/2")
        box(page, "derivation").select_option("1")
        exercise(page, "derivation").get_by_role("button").click()
        box(page, "slacks").fill("0,6")
        check(page, "most_errors", "")
        exercise(page, "cost_function").get_by_label("Mark as done").check()
        exercise(page, "slacks").get_by_text("Hint 2").click()
        reader.wait("Object.values(localStorage).join().includes('hint 2')")
        said = verdict(page, "derivation").inner_text()
        page.reload()

        expect(box(page, "objective")).to_have_value("4/2")
        expect(verdict(page, "objective")).to_contain_text("Right.")
        expect(verdict(page, "derivation")).to_have_text(said)
        expect(box(page, "slacks")).to_have_value("0,6")
        expect(verdict(page, "slacks")).to_be_empty()
        expect(page.locator(".book-help[open] > summary")).to_have_text(["Hint 2 of 2"])
        expect(listed(page, "Right")).to_have_text(["Exercise 3 · The cost of a line"])
        expect(listed(page, "To try again")).to_have_text(["Exercise 5 · Find the wrong step"])
        expect(listed(page, "Marked as done")).to_have_text(["Exercise 4 · The cost of any line"])
        listed(page, "Not attempted").last.click()
        expect(box(page, "most_errors")).to_be_in_viewport()
        tally = " ".join(page.locator(".book-tally b").all_inner_texts())
        assert re.fullmatch(
            r"1 right, 1 to try again, \d not attempted\. .*1 marked as done\.", tally
        )
        go(page, "index")
        expect(counts(page, "04_slack")).to_have_text(tally)
        expect(counts(page)).to_have_text("4 exercises")
        assert errors(reader) == []


def test_right_stands_only_beside_the_answer_that_earned_it(read):
    with read(START) as reader:
        page = reader.page
        check(page, "norm", "5")
        box(page, "norm").fill("55")
        expect(verdict(page, "norm")).to_contain_text("not checked yet")
        page.reload()
        expect(box(page, "norm")).to_have_value("55")
        expect(verdict(page, "norm")).to_contain_text("not checked yet")
        expect(listed(page, "Right")).to_have_count(1)
        box(page, "norm").press("Enter")
        expect(listed(page, "Right")).to_have_count(0)


def test_a_rebuilt_book_keeps_the_work_and_judges_it_again(read):
    with read(START) as reader:
        page = reader.page
        check(page, "norm", "5")
        check(page, "dot", "1")
        old = exercise(page, "norm").get_attribute("data-judge")
        added = exercise(page, "dot").evaluate("node => node.outerHTML").replace(".dot", ".new")

        def rebuilt(text):
            text = text.replace(old, "another").replace('"right": [5.0]', '"right": [13.0]')
            return text.replace(
                '<div class="book-exercise"', f'{added}<div class="book-exercise"', 1
            )

        rewrite(reader, "**/*.html", rebuilt)
        go(page, "index")
        expect(counts(page)).to_contain_text("This chapter has changed")
        go(page, START)
        expect(verdict(page, "dot")).to_contain_text("Right.")
        expect(box(page, "new")).to_have_value("")
        expect(box(page, "norm")).to_have_value("5")
        expect(verdict(page, "norm")).to_contain_text("Not yet.")
        go(page, "index")
        expect(counts(page)).to_contain_text("1 right, 1 to try again")


def test_version_1_is_read_and_what_a_later_release_adds_is_kept(read):
    with read(START) as reader:
        page = reader.page
        work = {"typed": ["25"], "checked": ["25"], "status": "right", "opened": ["solution"]}
        store(page, f"exercise {START} exercises.norm", json.dumps(work | {"later": "kept"}))
        store(page, f"exercise {START} exercises.recode", '{"done": true}')
        page.reload()
        expect(verdict(page, "norm")).to_contain_text("Not yet.")
        expect(page.locator(".book-help[open] > summary")).to_have_text(["Solution"])
        expect(exercise(page, "recode").get_by_role("checkbox")).to_be_checked()
        check(page, "norm", "5")
        assert '"later":"kept"' in page.evaluate("Object.values(localStorage).join()")


def test_an_answer_in_a_lab_is_kept_until_the_lab_changes(read):
    with read("live") as reader:
        page = reader.page
        rewrite(
            reader, "**/book.js*", lambda text: text.removesuffix("})();\n") + LAB_JUDGE + "})()"
        )
        go(page, START)
        button = exercise(page, "three_errors").get_by_role("button", name="Check the lab")
        for wrong, label in [(2, "To try again"), (3, "Right")]:
            page.evaluate("errors => window.labState = { errors }", wrong)
            button.click()
            expect(listed(page, label)).to_have_text(["Exercise 1 · Three errors"])
        page.reload()
        expect(verdict(page, "three_errors")).to_contain_text("Right. 3 errors.")
        button.click()
        expect(verdict(page, "three_errors")).to_contain_text("Move it.")
        expect(listed(page, "Right")).to_have_count(1)
        page.evaluate("localStorage.labHasChanged = true")
        page.reload()
        expect(listed(page, "Not attempted").first).to_have_text("Exercise 1 · Three errors")
        expect(verdict(page, "three_errors")).to_be_empty()
        go(page, "index")
        expect(counts(page)).to_have_text("4 exercises")


def test_the_front_page_leads_to_where_the_reader_stopped(read):
    with read("index") as reader:
        page, link = reader.page, reader.page.locator(".book-carry-on a")
        expect(counts(page)).to_be_visible()
        expect(link).to_have_count(0)
        go(page, "04_slack")
        heading = page.get_by_role("heading", name="Exercise 7 · How many errors?")
        heading.evaluate("node => node.scrollIntoView({ behavior: 'instant' })")
        reader.wait("Object.values(localStorage).join().includes('How many errors')")
        for name in ("live", "04_slack", "index"):
            go(page, name)
        expect(link).to_have_text("04 · Slack, Exercise 7 · How many errors?")
        assert barriers(page.locator(".book-carry-on")) == []
        link.click()
        expect(heading).to_be_in_viewport()


def test_two_tabs_share_their_work_and_clear_it_together(read):
    with read(START) as reader:
        one, other = reader.page, reader.context.new_page()
        other.goto(one.url)
        check(one, "norm", "5")
        check(other, "dot", "1")
        expect(verdict(other, "norm")).to_contain_text("Right.")
        exercise(other, "norm").get_by_text("Hint 1").click()
        expect(one.locator(".book-help[open]")).to_have_count(1)
        one.reload()
        expect(listed(one, "Right")).to_have_count(2)
        clear(one, agree=False)
        expect(listed(one, "Right")).to_have_count(2)
        clear(one, agree=True)
        for page in (one, other):
            expect(box(page, "norm")).to_have_value("")
            expect(page.locator(".book-verdict, .book-help[open]")).to_have_count(0)
            expect(listed(page, "Right")).to_have_count(0)
        one.evaluate("dispatchEvent(new Event('scroll'))")
        assert "svmviz-book" not in one.evaluate("Object.keys(localStorage).join()")


def test_books_on_one_site_neither_mix_nor_clear_each_other(browser, book, tmp_path):
    for folder in ("a", "a/b", "ab"):
        (tmp_path / folder).mkdir()
        for path in book.iterdir():
            (tmp_path / folder / path.name).symlink_to(path)
    with served(tmp_path / "a") as address, Reader(browser, f"{address}/live.html") as reader:
        page = reader.page
        page.evaluate("localStorage.setItem('of another site', 'x')")
        for ending in ("/b", "b", ""):
            page.goto(f"{address}{ending}/{START}.html")
            expect(listed(page, "Not attempted").last).to_contain_text("A dot product")
            check(page, "dot", "1")
        store(page, "practice", "{}")
        go(page, "index")
        clear(page, agree=True)
        expect(counts(page)).to_have_text("4 exercises")
        expect(page.locator(".book-carry-on")).to_be_hidden()
        keys = page.evaluate("Object.keys(localStorage)")
        assert {key.split()[1] for key in keys} == {"another", "/a/b/", "/ab/"}


@pytest.mark.parametrize("trouble", ["refused", "full"])
def test_without_storage_it_works_and_says_so_once(read, trouble):
    with read("live") as reader:
        page, notice = reader.page, reader.page.get_by_text("is not being kept")
        if trouble == "refused":
            reader.context.add_init_script(REFUSED)
        else:
            page.evaluate(FILL_STORAGE)
        go(page, START)
        expect(listed(page, "Not attempted").first).to_be_visible()
        expect(notice).to_have_count(0)
        check(page, "norm", "5")
        expect(notice).to_have_count(1)
        expect(page.get_by_text("Your work is kept")).to_be_hidden()
        for part in (".book-unkept", ".book-tally"):
            assert barriers(page.locator(part)) == []
        page.get_by_role("button", name="OK").click()
        check(page, "dot", "1")
        expect(listed(page, "Right")).to_have_count(2)
        expect(notice).to_have_count(0)
        go(page, "index")
        expect(notice).to_have_count(1)
        page.locator(".sidebar-search").fill("outlier")
        page.keyboard.press("Enter")
        expect(page.locator(".search a[href^='04_slack']").first).to_be_visible()
        assert errors(reader) == []


def test_damaged_data_breaks_nothing_and_stays_text(read):
    markup = '<img src="x" onerror="throw 1">'
    fields = ("typed", "checked", "status", "judge", "opened", "done", "section", "heading")
    damaged = ["{", "null", '"text"', "[[]]", '{"constructor": 1, "chapter": "javascript:1"}']
    for value in ({"toString": 1}, [None], [markup], markup):
        damaged.append(json.dumps(dict.fromkeys(fields, value) | {"chapter": START}))
    with read(START) as reader:
        page, front = reader.page, reader.context.new_page()
        front.on("pageerror", lambda error: reader.page_errors.append(str(error)))
        front.goto(page.url.replace(START, "index"))
        names = page.locator(".book-exercise").evaluate_all("all => all.map(e => e.dataset.name)")
        for text in damaged:  # each page hears what the other stores
            store(page, "place", text)
            for name in names:
                store(front, f"exercise {START} {name}", text)
            expect(listed(page, "Right")).to_have_count(0)
            expect(page.locator(".book-right, img[src=x]")).to_have_count(0)
            if text == damaged[-2]:
                page.reload()
                expect(verdict(page, "norm")).to_contain_text(f"“{markup}” is not one number")
            check(page, "dot", "1")
            expect(counts(front)).to_contain_text(re.compile("1 right|has changed"))
            expect(listed(page, "Right")).to_have_count(1)
        store(page, "place", damaged[-1])
        expect(front.locator(".book-carry-on")).to_contain_text(markup)
        assert errors(reader) == []
