"""A build hook: the wheel carries the notebooks inside svmviz_course, which copies them."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LEFT_OUT = (".", "__pycache__", "svmlessons")


class Notebooks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it reads the notebooks where they are
            return
        for path in Path(self.root, "notebooks").rglob("*"):
            relative = path.relative_to(self.root)
            if path.is_file() and not any(part.startswith(LEFT_OUT) for part in relative.parts):
                build_data["force_include"][str(path)] = f"svmviz_course/{relative.as_posix()}"
