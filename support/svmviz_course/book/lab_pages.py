"""A page for each lab, to link to or to put in an iframe, and the chapters' links to them."""

import copy
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from svmviz_course.book.templates import TEMPLATES

_NUMBERING = re.compile(r"^\d+\. ")
_ADDRESSES = ("href", "src", "data-wide", "data-narrow")


@dataclass(frozen=True)
class LabPage:
    address: str  # from the top of the book, without ".html"
    heading: Markup  # that of the lab's section
    title: str  # the same, as plain text
    chapter: str  # its title
    place: str  # the link to the lab in its chapter
    html: Markup


def linked(pages: Mapping[str, str]) -> tuple[dict[str, str], list[LabPage]]:
    """The pages, in which each lab now offers its link, and the labs' own pages."""
    result, labs = dict(pages), []
    prefixes: set[str] = set()
    for name, page in pages.items():
        soup = BeautifulSoup(page, "html.parser")
        number = re.match(r"\d\d(?=_)", name)
        prefix = number[0] if number and number[0] not in prefixes else name
        prefixes.add(prefix)
        for lab in soup.select(".book-lab[id]"):
            own = _lab_page(lab, name, prefix)
            offer = TEMPLATES.get_template("lab_link.html.jinja").render(lab=own)
            lab.append(BeautifulSoup(offer, "html.parser"))
            labs.append(own)
        result[name] = str(soup)
    return result, labs


def _lab_page(lab: Tag, chapter: str, prefix: str) -> LabPage:
    name = str(lab["id"]).removeprefix("lab-")
    headings = lab.find_all_previous(["h1", "h2", "h3"])
    sections = (each for each in headings if not each.get_text().startswith("Exercise"))
    heading = Markup(_NUMBERING.sub("", next(sections, headings[-1]).decode_contents()))
    return LabPage(
        address=f"labs/{prefix}-{name}",
        heading=heading,
        title=heading.striptags().replace("\\", ""),
        chapter=headings[-1].get_text(),
        place=f"../{quote(chapter)}.html#{quote(str(lab['id']))}",
        html=Markup(_one_folder_down(lab)),
    )


def _one_folder_down(lab: Tag) -> str:
    lab = copy.copy(lab)
    for node in [lab, *lab.select("*")]:
        for attribute in node.attrs.keys() & _ADDRESSES:
            if not urlsplit(str(node[attribute])).scheme:
                node[attribute] = f"../{node[attribute]}"
    return lab.decode()
