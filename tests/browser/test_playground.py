"""The book's playground, as a reader uses it. svmviz says what it should show."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pytest
from playwright.sync_api import expect

import svmviz
from svmviz import explorer
from svmviz.notation import number
from tests.browser.book import PHONE, Reader
from tests.browser.labs import (
    barriers,
    centre,
    drag,
    picture_faults,
    point,
    press,
    readout,
    settle,
)
from tests.browser.playground import Problem, clouds, follow, playground

CLOUDS = clouds(30)
SQUARE = np.array([[-1, -1], [1, 1], [-1, 1], [1, -1]])
XOR = SQUARE, np.array([-1, -1, 1, 1])
FITS = [
    Problem(*CLOUDS, C=5),
    Problem(*CLOUDS, C=0.00316),
    Problem(*clouds(20, gap=5.5), C=math.inf),
    Problem(*CLOUDS, C=1000, kernel="polynomial", degree=2),
    Problem(*CLOUDS, C=0.1, kernel="polynomial", degree=4),
    Problem(*CLOUDS, kernel="rbf", gamma=0.5),
    Problem(*clouds(8), C=math.inf, kernel="rbf", gamma=2),
]
# The corners of each piece of a layer's path, in pixels.
CORNERS = """path => path.getAttribute("d").split("M").slice(1).map(piece =>
    piece.split("m")[0].split("L").map(corner => {
        const place = new DOMPoint(...corner.split(" ").map(parseFloat));
        const { x, y } = place.matrixTransform(path.getScreenCTM());
        return [x, y];
    }))"""


@pytest.fixture
def reader(read):
    with read("playground") as reader:
        yield reader
        assert reader.problems() == []


def places(lab):
    return lab.locator("[data-point]").evaluate_all("all => all.map(each => each.ariaLabel)")


def words(lab):
    return lab.locator(".svmviz-notes").inner_text()


def control(lab, name):
    return lab.locator(f".svmviz-control-{name} :is(input, select)")


def drawn(lab, role):
    """A layer's pieces in the plane, measured against the ticks of the axes."""
    ticks = lab.locator("svg text", has_text="2").evaluate_all(
        """all => all.filter(text => /^−?2$/.test(text.textContent)).map(text =>
            new DOMPoint(text.getAttribute("x"), text.getAttribute("y") - 4)
                .matrixTransform(text.getScreenCTM())).map(({ x, y }) => [x, y])"""
    )
    low, high = np.array([[ticks[0][0], ticks[1][1]], [ticks[2][0], ticks[3][1]]])
    paths = lab.locator(f"[data-role='{role}'] path").all()
    pieces = [piece for path in paths for piece in path.evaluate(CORNERS)]
    return [4 * (np.array(piece) - low) / (high - low) - 2 for piece in pieces]


def in_view(pieces):
    """Places along these lines, between their corners too."""
    shares = np.linspace(0, 1, 21)[:, None, None]
    along = np.vstack([(p[:-1] + shares * np.diff(p, axis=0)).reshape(-1, 2) for p in pieces])
    return along[(abs(along) < [4.5, 3]).all(axis=1)]


def distance_to(level, fit, P):
    """How far these places are from those that have this score, to first order."""
    score = fit.decision_function
    slope = np.hypot(*((score(P + step) - score(P)) / 1e-5 for step in 1e-5 * np.eye(2)))
    return abs(score(P) - level) / slope


@pytest.mark.parametrize("problem", FITS)
def test_the_picture_the_readouts_and_the_table_are_those_of_svmviz(reader, problem):
    lab, fit = follow(reader, problem.fragment), problem.fit()
    assert distance_to(0, fit, in_view(drawn(lab, "boundary"))).max() < 0.02
    margins = in_view(drawn(lab, "margin"))
    assert len(margins) or fit.margin > 5
    assert (distance_to(np.sign(fit.decision_function(margins)), fit, margins) < 0.03).all()
    marked = {kind: fit.category == kind for kind in ("free", "bounded")}
    marked |= {"misclassified": fit.functional_margins < 0, "slack": fit.slack > 0}
    for role, rows in marked.items():
        starts = np.reshape([piece[0] for piece in drawn(lab, role)], (-1, 2))
        assert starts == pytest.approx(fit.X[rows], abs=0.01), role
    ends = np.reshape([piece[-1] for piece in drawn(lab, "slack")], (-1, 2))
    assert (distance_to(fit.y[fit.slack > 0], fit, ends) < 0.05).all()

    for name, value in explorer.readouts(fit).items():
        if np.any(abs(value) > 1e-9):
            assert readout(lab, name).inner_text() == number(value), name
    press(lab, "table")
    rows = [row.split("\t")[1:] for row in lab.locator("tr").all_inner_texts()]
    table = explorer.table(fit)
    assert rows[0] == list(table.columns)
    assert rows[1:] == [[*map(number, row[:3]), row[3]] for row in table.to_numpy()]

    ax = svmviz.plot(fit)
    plt.close(ax.figure)
    assert lab.locator("[data-role=title]").text_content() == ax.get_title()
    legend = [text.get_text() for text in ax.get_legend().get_texts()]
    assert lab.locator("[data-role=legend] text").all_text_contents() == legend


def test_copied_python_makes_the_same_fit(reader):
    for problem in FITS:
        lab = follow(reader, problem.fragment)
        drag(point(lab, 1), (-20, 15), steps=2)
        settle(lab)
        press(lab, "copy")
        names = {}
        exec(lab.get_by_label("This lab as Python").input_value(), names)
        plt.close()
        lab.get_by_label("This lab as Python").press("Escape")
        fit = names["fit"]
        assert (fit.X != problem.X).any(axis=1).sum() == 1
        assert readout(lab, "margin").inner_text() == number(fit.margin)
        kinds = lab.evaluate("lab => lab.link.frame.table.slice(1).map(row => row[4])")
        assert kinds == list(fit.category)


def test_with_no_answer_it_says_why_and_draws_no_boundary(reader):
    clash = np.vstack([SQUARE, SQUARE[0]]), np.r_[XOR[1], 1]
    for problem, reason in [
        (Problem(SQUARE, np.ones(4)), "needs two classes"),
        (Problem(*clouds(60), C=math.inf, kernel="rbf", gamma=0.01), "(KKT) conditions"),
        (Problem(*clash, C=math.inf, kernel="rbf"), "cannot separate the starred points"),
        (Problem(*XOR), "no line is worth its cost"),
        (Problem(np.add(SQUARE, [1, 0.5]), XOR[1], C=math.inf), "No line separates"),
    ]:
        assert drawn(follow(reader, FITS[0].fragment), "boundary")
        lab = follow(reader, problem.fragment)
        assert reason in words(lab)
        assert drawn(lab, "boundary") == drawn(lab, "margin") == []
    assert drawn(lab, "witness")[0][0] == pytest.approx([1, 0.5], abs=0.01)


def test_a_slow_solver_never_puts_a_boundary_with_other_points(reader):
    """The clock leaps, so that each slice of the solver has time for one step."""
    lab = follow(reader, FITS[0].fragment)
    frames = lab.evaluate("""async lab => {
        const { link } = lab, frames = [];
        let now = 0;
        performance.now = () => (now += 1000);
        const path = role => [...lab.querySelectorAll(`[data-role=${role}] path`)]
            .map(each => each.getAttribute("d")).join();
        link.addEventListener("frame", () =>
            frames.push([path("points"), path("boundary"), link.settled]));
        const moves = [0.2, 0.4, 0.6].map(x => ({ do: "move", row: 0, to: [x, 0.8], gesture: 1 }));
        for (const actions of [[{ do: "relabel", row: 3 }], moves, [{ do: "delete", row: 5 }]]) {
            for (const action of actions) link.act(action);
            while (!link.settled) await new Promise(done => setTimeout(done));
        }
        return frames;
    }""")
    assert sum(not settled for _, _, settled in frames) >= 5
    pairs = {(points, boundary) for points, boundary, _ in frames if boundary}
    assert len(pairs) == len(dict(pairs)) == len({boundary for _, boundary in pairs}) == 4
    assert frames[0][1] == ""


def test_points_are_added_dragged_relabelled_and_deleted_and_all_is_undone(reader):
    lab, page = playground(reader), reader.page
    steps = [(places(lab), words(lab))]

    def done():
        settle(lab)
        steps.append((places(lab), words(lab)))
        assert steps[-1] != steps[-2]

    expect(lab.locator("[data-role=invitation]")).to_be_visible()
    drag(point(lab, 0), (30, 0))
    done()
    assert steps[1][1] != steps[0][1]
    expect(lab.locator("[data-role=invitation]")).to_have_count(0)
    page.mouse.dblclick(*np.add(centre(point(lab, 0)), (-60, -80)))
    done()
    count = len(steps[0][0])
    expect(point(lab, count)).to_be_focused()
    for keys in (["r"], ["ArrowUp", "Shift+ArrowRight"], ["Delete"]):
        for key in keys:
            page.keyboard.press(key)
        done()
    assert [step[0][-1][-2:] for step in steps[2:4]] == ["−1", "+1"]
    assert steps[-1] == steps[1]
    control(lab, "kernel").select_option(label="RBF")
    done()
    expect(control(lab, "degree")).to_be_hidden()
    control(lab, "gamma").press("ArrowRight")
    done()
    expect(lab.locator("[data-role=title]")).to_contain_text("γ = 1.26")
    control(lab, "hard").check()
    done()
    expect(control(lab, "C")).to_be_disabled()
    lab.locator("[data-action=preset]").select_option(label="A ring")
    done()
    press(lab, "reset")
    done()
    assert steps[-1] == steps[0]
    for action, order in (("undo", steps[-2::-1]), ("redo", steps[1:3])):
        for step in order:
            press(lab, action)
            settle(lab)
            assert (places(lab), words(lab)) == step


def test_there_are_between_2_and_200_points(reader):
    lab = follow(reader, Problem(*clouds(199)).fragment)
    for _ in range(2):
        press(lab, "add")
    expect(lab).to_contain_text("takes up to 200 points")
    assert len(places(lab)) == 200
    follow(reader, Problem(*clouds(2)).fragment)
    point(lab, 0).press("Delete")
    expect(lab).to_contain_text("Two points must stay")


def test_the_address_shares_the_work_and_keeps_it_from_a_folder(browser, book):
    with Reader(browser, (book / "index.html").as_uri()) as reader:
        lab, page = playground(reader), reader.page
        entries = page.evaluate("history.length")
        drag(point(lab, 0), (40, 30))
        control(lab, "kernel").select_option(label="polynomial")
        control(lab, "C").press("ArrowLeft")
        settle(lab)
        work = places(lab), words(lab)
        press(lab, "copy-link")
        link = lab.get_by_label("A link to this picture").input_value()
        expect(page).to_have_url(link)
        assert page.evaluate("history.length") == entries
        with Reader(browser, link) as other:
            assert (places(playground(other)), words(playground(other))) == work

        for fragment in (None, "#Contents"):
            if fragment:
                follow(reader, fragment)
            page.reload()
            assert (places(playground(reader)), words(lab)) == work
            expect(lab.locator(".svmviz-memory")).to_be_hidden()
        assert page.url.endswith("#Contents")
        press(lab, "reset")
        expect(page).to_have_url((book / "index.html").as_uri())
        assert reader.problems() == []


def test_a_damaged_or_oversized_link_opens_the_first_picture_and_says_so(reader):
    lab, good = playground(reader), Problem(*XOR, kernel="rbf").fragment
    opening, message = places(lab), lab.locator(".svmviz-memory")
    markup = "<img src=x onerror=alert(1)>"
    changes = [("=rbf", f"={markup}"), ("=rbf", "=constructor"), ("=-1,", f"={markup},")]
    changes += [("=-1,", "=9,"), ("=-1,", "=NaN,"), ("-1_", "2_"), ("C=1", "C=0"), ("C=1", "C=")]
    changes += [("gamma=1", "gamma=1e999"), ("degree=3", "degree=2.5"), ("hard=0", "hard=%")]
    damaged = [good[:-1], good[:30], *(good.replace(*change) for change in changes)]
    large = [Problem(*clouds(201)).fragment, "#" + "x" * 100_000]
    for fragments, reason in ((damaged, "damaged"), (large, "too large")):
        for fragment in fragments:
            assert len(places(follow(reader, good))) == 4
            assert not message.is_visible()
            assert places(follow(reader, fragment)) == opening, fragment
            assert message.is_visible()
            assert reason in message.inner_text()
    assert lab.locator("img").count() == 0
    reader.page.reload()
    expect(message).to_contain_text("too large")


@pytest.mark.parametrize("options", [{"size": (1280, 720)}, PHONE | {"dark": True}])
def test_the_front_page_shows_it_whole_with_every_preset(read, options):
    with read("index", **options) as reader:
        lab = playground(reader)
        expect(lab.locator(".svmviz-figure")).to_be_in_viewport(ratio=1)
        expect(control(lab, "C")).to_be_in_viewport(ratio=1)
        presets = lab.locator("[data-action=preset]")
        for index in range(1, presets.locator("option").count()):
            presets.select_option(index=index)
            settle(lab)
            assert drawn(lab, "boundary")
            assert picture_faults(lab) == []
        press(lab, "table")
        assert picture_faults(lab) == []
        assert barriers(lab) == []
        assert reader.problems() == []


def test_a_finger_drags_a_point_and_the_page_stays(read):
    with read("index", **PHONE) as reader:
        lab, touch = playground(reader), reader.context.new_cdp_session(reader.page)
        before, (x, y) = words(lab), centre(point(lab, 0))
        for k, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": x + 5 * k, "y": y - 10 * k}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        settle(lab)
        assert centre(point(lab, 0)) == pytest.approx([x + 30, y - 60], abs=1)
        assert words(lab) != before
        assert reader.page.evaluate("scrollY") == 0
