"""The slides, for tests that must know whether they are still loading."""

from tests.browser.driver import Slides

LOADED = """() => document.querySelector(".slide.current") && !document.body.matches(".loading")
    && [...document.querySelectorAll(".output")].every(output => output.offsetHeight)
    && [...document.querySelectorAll(".lab")].every(lab => lab.querySelector("[data-shown]"))"""
STILL = """() => [...document.querySelectorAll(".current .svmviz")].every(
    lab => lab.link.settled && "shown" in lab.dataset && !lab.tour.underWay)"""


class Deck(Slides):
    def wait_until_ready(self):
        self.wait(LOADED)
        self.count = self.page.locator(".slide").count()

    def at_rest(self):
        """A lab that has been fitted to its page asks the kernel for a picture of that size."""
        page = super().at_rest()
        while not self.page.evaluate(STILL):
            self.wait(STILL)
            page = super().at_rest()
        return page
