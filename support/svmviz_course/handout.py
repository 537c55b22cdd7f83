"""For `svmviz present`: sharp figures, and for each lab the picture that Print uses."""

import base64
from typing import Any

from IPython import get_ipython
from matplotlib_inline.backend_inline import set_matplotlib_formats

from svmviz import Lab
from svmviz_labs import outputs, scheduling
from svmviz_labs.render.painter import figure_bytes


def prepare() -> None:
    """Runs in the kernel, before the notebook's own cells."""
    set_matplotlib_formats("retina")
    get_ipython().display_formatter.mimebundle_formatter.for_type(Lab, _bundle)


def _bundle(lab: Lab) -> tuple[dict[str, Any], dict[str, Any]]:
    """Print cannot wait for a kernel, so the picture is drawn now."""
    with scheduling.drawing_lock():
        # The widget comes first, so that the tour is rehearsed on a figure that is laid out.
        data, metadata = outputs.bundle(lab, lab.widget, b"", "Lab")
        scene, said = lab.lab_state.handout_scene()
        figure, notes = lab.lab_state.painter.figure(scene, sentence=said)
        picture = base64.b64encode(figure_bytes(figure, "svg")).decode()
    del data["image/png"]
    return data, metadata | {"handout": {"svg": picture, "sentence": notes.sentence}}
