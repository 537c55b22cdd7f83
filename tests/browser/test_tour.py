"""A tour in real JupyterLab, by mouse and by keyboard."""

from playwright.sync_api import expect

from tests.browser.labs import barriers, drag, point, press, readout, settle

expect.set_options(timeout=60_000)
LAB = """
import ipywidgets, svmviz

def view(ax, X, k):
    ax.set(xlim=(0, 10), ylim=(0, 10))
    ax.plot(*X.T, "o")
    return {"x": X[0, 0]}, "The view's own sentence."

tour = svmviz.Tour(("At {x}.", {"X": [[9, 5]]}), ("<b>k</b> is {k}.", {"k": 80}))
svmviz.Lab(view, X=[[1, 5]], k=ipywidgets.IntSlider(), tour=tour)
"""
WATCH = """lab => {
    window.seen = new Set();
    lab.link.addEventListener("frame", () => seen.add(lab.link.frame.readouts[0][1]));
}"""


def test_show_me_animates_gives_way_to_the_reader_and_is_undone(jupyter):
    with jupyter.new([LAB]) as notebook:
        notebook.run_all()
        lab, page = notebook.lab(), notebook.page
        button, sentence = lab.locator("[data-action=tour]"), lab.get_by_role("status")
        drag(point(lab, 0), (70, 0))
        settle(lab)
        own = readout(lab, "x").inner_text()

        lab.evaluate(WATCH)
        button.press("Enter")
        expect(sentence).to_have_text("At 9.")
        assert page.evaluate("seen.size") > 2
        page.keyboard.press("Space")
        expect(sentence).to_have_text("<b>k</b> is 80.")
        expect(lab.locator(".svmviz-control-k .widget-readout")).to_have_text("80")
        expect(button).to_have_text("2/2 Again")
        assert barriers(lab) == []
        press(lab, "tour-back")
        expect(sentence).to_have_text("At 9.")
        press(lab, "undo")
        expect(readout(lab, "x")).to_have_text(own)
        expect(button).to_have_text("Show me")

        # A press on the picture, in the same instant as the animation begins.
        lab.evaluate("""lab => {
            lab.querySelector("[data-action=tour]").click();
            lab.querySelector("svg").dispatchEvent(new PointerEvent("pointerdown"));
        }""")
        settle(lab)
        expect(sentence).to_have_text("The view's own sentence.")
        assert not lab.evaluate("lab => lab.tour.underWay")
        assert float(readout(lab, "x").inner_text()) < 9
        button.click()  # the step whose sentence was never shown comes again
        expect(sentence).to_have_text("At 9.")

        page.keyboard.press("a")
        expect(lab).to_contain_text("points cannot be added")

        press(lab, "reset")
        settle(lab)
        page.emulate_media(reduced_motion="reduce")
        page.evaluate("seen.clear()")
        button.click()
        expect(sentence).to_have_text("At 9.")
        assert page.evaluate("[...seen]") == ["9"]
        assert notebook.problems() == []
