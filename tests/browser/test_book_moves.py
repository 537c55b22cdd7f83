"""In every lab of the book, a reader does what the text asks, and no move undoes another."""

import random
import re
from importlib import import_module

import numpy as np
import pytest
from playwright.sync_api import expect

from svmlessons.kit.moves import Choose, Drag, Press, Set, Shows, Solved
from svmviz_course import course
from tests.browser.book import CHAPTERS, PHONE, SAMPLE
from tests.browser.labs import centre, drag, press

NUMBER = r"−?\d+(?:\.\d+)?"
# Each handle and control, as the page tells it to a screen reader.
STANDING = """lab => {
    const found = {};
    for (const { set, row, ariaLabel } of lab.querySelectorAll(".svmviz-handle"))
        found[`${set.name}:${row}`] = ariaLabel;
    for (const input of lab.querySelectorAll("label :is(input, select)")) {
        const name = input.closest("label").className.match(/svmviz-control-(\\S+)/)?.[1];
        const value = input.type === "checkbox" ? ["off", "on"][+input.checked] : input.value;
        found[name] = input.ariaValueText ?? value;
    }
    return found;
}"""
# Where the dots of a handle are, and a slider's stops.
PLACES = """({link: {recording, scene}}, [name, row]) => recording.sweep(scene.id, `${name}:${row}`)
    .map(id => recording.get(id, "handles").find(set => set.name === name))
    .map(set => [set.values[set.rows.indexOf(row)], set.places[set.rows.indexOf(row)]])"""
STOPS = """({link: {recording, scene}}, name) => recording.sweep(scene.id, name).map(id => [
    recording.get(id, "labels")[recording.setup.controls.findIndex(each => each.name === name)],
    recording.get(id, "at")[name][0]])"""


def listed(path):
    """For each lab of a notebook: its name, its moves, and the text of the cells round it."""
    cells = course.read(path).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    lesson = re.search(r"from (svmlessons\.\w+) import .*labs", code)[1]
    labs, moves = (import_module(f"{lesson}.{name}") for name in ("labs", "moves"))
    for k, cell in enumerate(cells):
        for name in re.findall(r"\blabs\.(\w+)\(\)", cell.source * (cell.cell_type == "code")):
            if hasattr(getattr(labs, name), "is_course_lab"):
                yield name, getattr(moves, name), cells[k - 2 :]


def quoted(cells):
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return set(re.findall(NUMBER, text.replace("-", "−")))


def do_drag(lab, move, chance):
    handle = lab.locator(f"[data-name='{move.keyword}'][data-point='{move.row}']").first
    handle.scroll_into_view_if_needed()
    places = lab.evaluate(PLACES, [move.keyword, move.row])
    taken = lab.evaluate("lab => lab.link.frame.handles.flatMap(set => set.values)")
    wanted = move.to or chance.choice([values for values, _ in places if values not in taken])
    [(x, y)] = [place for values, place in places if np.allclose(values, wanted)]
    box = lab.locator(".svmviz-figure").bounding_box()
    goal = [box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]]
    drag(handle, goal - centre(handle), steps=4)
    reached = handle.evaluate("({set, row}) => set.values[set.rows.indexOf(row)]")
    assert reached == pytest.approx(wanted)
    return f"{move.keyword}:{move.row}"


def do_set(lab, move, chance):
    control = lab.locator(f".svmviz-control-{move.name} :is(input, select)")
    if not control.is_visible():
        press(lab, "options")
    stops = dict(lab.evaluate(STOPS, move.name))
    wanted = move.to or chance.choice(list(stops))
    match control.get_attribute("type"):
        case "checkbox":
            control.set_checked(wanted == "on")
        case "range":
            control.fill(str(stops[wanted]).removesuffix(".0"))
        case _:
            control.select_option(label=wanted)
    assert lab.evaluate(STANDING)[move.name] == wanted
    return move.name


def shown(lab):
    readouts = lab.locator("[data-readout]").all_inner_texts()
    controls = [f"{name} = {value}" for name, value in lab.evaluate(STANDING).items()]
    return "; ".join([*readouts, *controls, lab.locator(".svmviz-notes").inner_text()])


def follow(lab, moves, cells, chance):
    for move in moves:
        before = lab.evaluate(STANDING)
        match move:
            case Drag() | Set():
                moved = (do_drag if isinstance(move, Drag) else do_set)(lab, move, chance)
                assert lab.evaluate(STANDING) | {moved: ""} == before | {moved: ""}, move
                assert lab.locator("..").locator(".book-gave-way").count() == 0, move
            case Choose(""):
                press(lab, "reset")
            case Choose(preset):
                lab.locator("[data-action=preset]").select_option(label=preset)
            case Press(name):
                button = lab.get_by_role("button", name=name, exact=True)
                assert button.is_enabled(), move
                button.click()
            case Shows():
                for words in move.words:
                    assert re.search(rf"{re.escape(words)}(?!\.?\d)", shown(lab)), shown(lab)
                    assert set(re.findall(NUMBER, words.rpartition("=")[2])) <= quoted(cells), words
            case Solved():
                file = lab.locator("..").get_attribute("data-wide").rpartition("/")[2]
                form = lab.page.locator(f"form[data-in-lab*='{file}']")
                form.get_by_role("button", name="Check").click()
                expect(form.get_by_role("status")).to_contain_text("Right.")


@pytest.mark.parametrize(
    ("path", "options"),
    [pytest.param(path, {}, id=path.stem) for path in CHAPTERS]
    + [pytest.param(path, PHONE, id=f"{path.stem}-phone") for path in SAMPLE],
)
def test_each_lab_follows_its_text(read, path, options):
    with read(path.stem, **options) as reader:
        assert reader.bytes_loaded() < 1e6
        for lab, (name, moves, cells) in zip(reader.labs(), listed(path), strict=True):
            follow(lab, moves, cells, random.Random(f"{name} {len(options)}"))
        assert reader.problems() == []
