"""Stand in for the browser: send a lab actions, and read its frames."""

import itertools
import json
import re

TAB = "test"
NUMBERS = itertools.count(1)  # a lab does each numbered action once


def canvas(lab):
    return lab.widget.children[0]


def frame(lab):
    shown, (backdrop, legend) = json.loads(canvas(lab).frame), canvas(lab).backdrop_and_legends
    return {**shown, "layers": [backdrop, canvas(lab).marks_svg, legend]}


def act(lab, do, **details):
    canvas(lab)  # puts the lab on a page
    lab.page.handle_message({"tab": TAB, "actions": [{"do": do, "n": next(NUMBERS), **details}]})
    return frame(lab)


def edit(lab, do, row, name="X", panel=0, **details):
    return act(lab, do, name=name, panel=panel, row=row, **details)


def sent(lab):
    """A list that collects the lab's messages, each with its buffers."""
    messages = []
    canvas(lab).send = lambda content, buffers=None: messages.append(
        {**content, "buffers": buffers}
    )
    return messages


def copied(lab):
    """What Copy as Python gives."""
    messages = sent(lab)
    act(lab, "copy")
    return messages[0]["source"]


def picture(frame):
    """A frame's SVG without the ids, which are random."""
    return re.sub(r'(id="|#)[a-zA-Z][0-9a-f]{10}\w*', "", "".join(frame["layers"]))


def texts(frame):
    return re.findall(r"<text[^>]*>([^<]*)</text>", "".join(frame["layers"]))
