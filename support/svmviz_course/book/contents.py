"""Which pages the book has, and in what order."""

from pathlib import Path

import nbformat

from svmviz_course.book import exercises, prose, site
from svmviz_course.book.chapter import Chapter
from svmviz_course.book.practice.page import practice_html
from svmviz_course.book.practice.sets import PracticeSets
from svmviz_course.book.templates import TEMPLATES


def files(
    chapters: list[Chapter], sets: PracticeSets | None, address: str | None
) -> dict[str, bytes]:
    """All but the recordings. `address` is that of the repository."""
    pages = {
        "index": _own_page("index", has_practice=sets is not None),
        **{chapter.name: chapter.html() for chapter in chapters},
        "playground": _own_page("playground"),
    }
    names = {chapter.run.notebook.name: chapter.name for chapter in chapters}
    if sets:
        pages["practice"] = practice_html(sets, chapters)
        names.setdefault("practice.ipynb", "practice")
    pages["live"] = _own_page("live", address=address and address.strip())
    pages["index"] += exercises.catalogue(pages)
    made = site.build({name: prose.tidied(page, names) for name, page in pages.items()})
    for chapter in chapters:
        made[chapter.download] = nbformat.writes(chapter.notebook).encode()
    made[".nojekyll"] = b""  # or GitHub hides the folders that begin with _
    return made


def _own_page(name: str, **facts: object) -> str:
    return prose.markdown(TEMPLATES.get_template(f"{name}.md.jinja").render(facts), Path())
