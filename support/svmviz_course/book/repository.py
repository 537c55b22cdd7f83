"""From a repository's address to the link that opens one of its notebooks on Binder."""

import re
from pathlib import Path
from urllib.parse import quote

from svmviz_course import course

_ADDRESS = re.compile(
    r"https://(?:www\.)?(?P<host>[\w.-]+(?::\d+)?)/(?P<name>[\w.~-]+?(?:/[\w.~-]+?)*?)(?:\.git)?"
    r"(?:(?:/-)?/tree/(?P<ref>[\w.-]+))?/?"
)


def binder_spec(address: str) -> str:
    """The repository as Binder names it."""
    found = _ADDRESS.fullmatch(address.strip())
    if not found or (found["host"].lower() == "github.com" and found["name"].count("/") != 1):
        raise ValueError(
            "--repository needs the public address of your copy of the course, with no "
            "password in it, such as https://github.com/OWNER/NAME"
        )
    host, name, ref = found["host"].lower(), found["name"], found["ref"] or "HEAD"
    if host == "github.com":
        return f"gh/{name}/{ref}"
    if host == "gitlab.com":
        return f"gl/{quote(name, safe='')}/{ref}"
    return f"git/{quote(f'https://{host}/{name}', safe='')}/{ref}"


def binder_link(spec: str, notebook: Path) -> str:
    page = quote(f"lab/tree/{quote(_place_in_repository(notebook))}")
    return f"https://mybinder.org/v2/{spec}?urlpath={page}"


def _place_in_repository(notebook: Path) -> str:
    """A student's copy of the course is no part of the repository, even if it lies in a clone."""
    for folder in notebook.parents:
        if (folder / ".git").exists():
            return notebook.relative_to(folder).as_posix()
        if (folder / course.RECORD).exists():
            break
    return f"notebooks/{notebook.name}"
