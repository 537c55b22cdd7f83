"""Handle a lab on the page as a user would, and read what it shows."""

import numpy as np
from axe_playwright_python.sync_playwright import Axe


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def point(lab, row):
    return lab.locator(f"[data-point='{row}']").first


def slider(lab, name="C"):
    return lab.locator(f".svmviz-control-{name} .noUi-handle")


def readout(lab, name):
    return lab.locator(f"[data-readout='{name}'] b")


def press(lab, action):
    """Click a button of the toolbar, or of its More menu."""
    button = lab.locator(f"[data-action='{action}']")
    if not button.is_visible():
        lab.locator("[data-action='more']").click()
    button.click()


def settle(lab):
    """Wait until the kernel has answered everything that was done in this lab."""
    lab.page.wait_for_function("lab => lab.link.settled", arg=lab.element_handle(), polling=50)


def drag(handle, by, steps=10):
    mouse, start = handle.page.mouse, centre(handle)
    mouse.move(*start)
    mouse.down()
    mouse.move(*(start + by), steps=steps)
    mouse.up()


def type_value(lab, name, text):
    box = lab.locator(f".svmviz-control-{name} .widget-readout")
    box.fill(text)
    box.press("Enter")


def drawn_line(lab, role, X):
    """The ends of a drawn line in data coordinates, found from where the handles of X sit."""
    pixels = np.array([centre(point(lab, row)) for row in range(len(X))])
    to_data = np.linalg.lstsq(np.c_[pixels, np.ones(len(X))], X, rcond=None)[0]
    ends = lab.locator(f"[data-role='{role}'] path").first.evaluate("""path =>
        [0, path.getTotalLength()].map(length => {
            const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
            return [x, y, 1];
        })""")
    return np.array(ends) @ to_data


def type_sizes(lab):
    """The size on the screen, in pixels, of each text in the picture."""
    return lab.locator("svg text").evaluate_all("""all => all.map(text =>
        parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a)""")


def barriers(lab):
    """What axe-core finds serious or critical inside a lab."""
    if not lab.page.evaluate("'axe' in window"):
        lab.page.evaluate(Axe().axe_script)
    found = lab.evaluate(
        "async lab => (await axe.run(lab, { resultTypes: ['violations'] })).violations"
    )
    return [
        f"{each['id']}: {node['html'][:150]}"
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def layout_faults(lab):
    """What is clipped, overlapping, too small or in need of scrolling in a lab as it stands."""
    return lab.evaluate("""lab => {
        const faults = [], sheet = lab.querySelector("svg").getBoundingClientRect();
        const notes = lab.querySelector(".svmviz-notes");
        if (notes.scrollHeight > notes.clientHeight + 2)
            faults.push(`long notes: ${notes.innerText}`);
        const usual = lab.dataset.narrow !== "true" && !document.fullscreenElement;
        if (usual && lab.offsetHeight > 560) faults.push("too tall");
        if (lab.offsetWidth > 800 && parseFloat(lab.style.getPropertyValue("--more")) > 2)
            faults.push(`more than three lines of notes: ${notes.innerText}`);
        if (sheet.height < 260) faults.push(`the picture is only ${sheet.height} px high`);
        return faults;
    }""") + picture_faults(lab)


def picture_faults(lab):
    """The texts in a lab's picture that overlap, or are cut off."""
    return lab.evaluate("""lab => {
        const faults = [], sheet = lab.querySelector("svg").getBoundingClientRect();
        const texts = [...lab.querySelectorAll("svg text")];
        for (const [k, text] of texts.entries()) {
            const box = text.getBoundingClientRect();
            for (const other of texts.slice(0, k)) {
                const { left, right, top, bottom } = other.getBoundingClientRect();
                if (Math.min(box.right, right) - Math.max(box.left, left) > 2
                    && Math.min(box.bottom, bottom) - Math.max(box.top, top) > 5)
                    faults.push(`overlap: ${text.textContent} | ${other.textContent}`);
            }
            const out = Math.max(sheet.left - box.left, box.right - sheet.right,
                                 sheet.top - box.top, box.bottom - sheet.bottom);
            if (box.width && out > 4) faults.push(`clipped: ${text.textContent}`);
        }
        return faults;
    }""")
