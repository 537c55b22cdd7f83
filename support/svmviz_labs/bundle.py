"""Our JavaScript modules as one file: anywidget loads only one, and a page in a folder none."""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import .* from "(.+)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default )", re.MULTILINE)


def bundle(entry: Path) -> str:
    """A module after all that it imports. They share one scope, so their names must differ."""
    texts: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path in texts:
            return
        text = path.read_text(encoding="utf-8")
        for imported in _IMPORT.findall(text):
            add((path.parent / imported).resolve())
        texts[path] = _NAMED_EXPORT.sub("", _IMPORT.sub("", text))

    add(entry.resolve())
    return "".join(texts.values())
