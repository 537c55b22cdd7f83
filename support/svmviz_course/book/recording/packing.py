"""A recording as a file. It is a script, because a page in a folder may not `fetch` its data."""

import base64
import gzip
from itertools import chain, zip_longest
from typing import Any

from svmviz_labs.page import as_json

_BETWEEN_ARTISTS = "<!---->"


def packed(recording: dict[str, Any]) -> str:
    """Each distinct part of a frame is stored once, in a pool, and the frames hold its index.

    The versions of one part lie side by side there, within the reach of gzip's short memory.
    """
    pool: dict[str, int] = {}

    def index(value: object) -> int:
        return pool.setdefault(as_json(value), len(pool))

    frames = recording["frames"]
    fields = [name for name in frames[0] if name != "layers"]
    columns: dict[str, Any] = {name: [index(frame[name]) for frame in frames] for name in fields}
    layers = []
    for versions in zip(*(frame["layers"] for frame in frames), strict=True):
        parts = [markup.split(_BETWEEN_ARTISTS) for markup in versions]
        for part in chain.from_iterable(zip_longest(*parts)):
            if part is not None:
                index(part)
        layers.append([list(map(index, each)) for each in parts])
    rest = as_json(recording | {"frames": columns, "layers": layers})
    return as_script(f"[[{','.join(pool)}],{rest}]")


def as_script(json_text: str) -> str:
    data = gzip.compress(json_text.encode(), mtime=0)
    return f'document.currentScript.recording="{base64.b64encode(data).decode()}";\n'
