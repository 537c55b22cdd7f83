"""A question bank in Moodle XML: a category for each kind, with its variants."""

import base64
import html
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice
from math import lcm
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup, escape
from PIL import Image

from svmlessons.kit import in_notation
from svmlessons.questions import figures, folders, markup, seeds
from svmlessons.questions.boxes import boxes, point_names
from svmlessons.questions.cloze import box_count, cloze_boxes
from svmlessons.questions.kinds import make_question
from svmlessons.questions.question import CONVENTIONS, Question, without_repeats
from svmlessons.questions.templating import Templates
from svmlessons.questions.web import PAGES

MOST_VARIANTS = 500  # every kind has more different questions than this
_LONGEST_NAME = 255  # of a category, in Moodle's database
_SMALL_UPLOAD = 2 * 2**20  # PHP's limit, unless a site raises it
_REQUESTS_FOR_REASONS = (
    " Say why no band is wider than theirs.",
    ", and check every constraint",
    ", and say why the point that you use will do",
    ", and prove it",
)
_FORMULA = re.compile(r"\$\$(?P<display>.+?)\$\$|\$(?P<inline>.+?)\$", re.S)


def write_bank(
    path: str | Path,
    variants: int,
    *,
    seed: object,
    kinds: Sequence[str],
    notation: str,
    heading: str,
) -> None:
    """Write the bank, and beside it the seed if nobody could type that again."""
    path = Path(path).expanduser()
    if path.suffix.lower() != ".xml":
        raise ValueError(f'Moodle needs a file name that ends in .xml, such as "bank.xml": {path}')
    if variants > MOST_VARIANTS:
        raise ValueError(f"A bank has at most {MOST_VARIANTS} variants of a kind, not {variants}.")
    seeds.require_secret(seed)
    parent = _category_path(heading)
    kept = {path.with_name(f"{path.stem}-{name}"): text for name, text in seeds.files(seed).items()}
    for file in (path, *kept):
        if file.exists():
            raise ValueError(
                f"{file} exists, so nothing was written. Name a new file, or move that one away."
            )

    quiz = Element("quiz")
    for kind in dict.fromkeys(kinds):
        category = SubElement(quiz, "question", type="category")
        _add_text(category, "category", f"{parent}/{kind}")
        print(f"{kind}: ", end="", flush=True)
        for variant, question in enumerate(islice(questions(kind, seed), variants), 1):
            quiz.append(_question_element(f"{kind} {variant:03}", question, notation))
            print(".", end="", flush=True)
        print(f" {markup.marks(question.marks)} each.", flush=True)
    ElementTree.indent(quiz)
    bank = ElementTree.tostring(quiz, encoding="UTF-8", xml_declaration=True)

    for file, content in (kept | {path: bank}).items():
        folders.create(file, content)
    print(f"Wrote {path} ({len(bank) / 1e6:.1f} MB). Import it into Moodle's question bank.")
    if len(bank) > _SMALL_UPLOAD:
        print("If that is too large for your Moodle, write a file for each kind, with kinds=.")
    for file in kept:
        print(f"Keep {file} secret. It holds the seed, and Moodle does not need it.")


def questions(kind: str, seed: object) -> Iterator[Question]:
    """The variants, without repeats. They are not the sheets', because a quiz shows solutions."""
    drawn = (make_question(kind, seed, "moodle", draw) for draw in count(1))
    return map(_without_reasons, without_repeats(drawn))


def _without_reasons(question: Question) -> Question:
    """Less the marks that only a person can give, and any part that has no others."""
    parts = []
    for part in question.parts:
        ask = part.ask
        for request in _REQUESTS_FOR_REASONS:
            ask = ask.replace(request, "")
        scheme = [entry for entry in part.scheme if entry not in part.written]
        if scheme:
            parts.append(replace(part, ask=ask, scheme=scheme))
    return replace(question, parts=parts)


def _category_path(heading: str) -> str:
    """Moodle strips tags from a name, reads // as one slash, and trims the spaces round it."""
    name = html.escape(heading, quote=False)
    if len(name) > _LONGEST_NAME:
        raise ValueError(
            f"The course and the title name a category, where Moodle allows {_LONGEST_NAME} "
            f"characters. They take {len(name)}. Shorten them."
        )
    return f"top/ {name.replace('/', '//')} " if name else "top"


def _question_element(name: str, question: Question, notation: str) -> Element:
    element = Element("question", type="cloze")
    _add_text(element, "name", name)
    with figures.notation_set_to(notation):
        forms = _forms(question)
    for tag, figure, solved in (
        ("questiontext", "points.png", False),
        ("generalfeedback", "solution.png", True),
    ):
        has_figure = question.has_figure(solved=solved)
        text = PAGES.get_template("moodle.html.jinja").render(
            question=Templates(notation).fields(question, figure if has_figure else ""),
            solved=solved,
            forms=forms,
            conventions=in_notation(CONVENTIONS, notation) if "boundary" in question.layers else "",
            maths=_for_mathjax,
        )
        field = _add_text(element, tag, text.strip(), format="html")
        if has_figure:
            file = SubElement(field, "file", name=figure, path="/", encoding="base64")
            file.text = base64.b64encode(_small_png(question, notation, solved)).decode()
    return element


def _forms(question: Question) -> list[dict[str, object]]:
    """The boxes of each part. Weights must be whole, so the marks are multiplied until they are."""
    names = point_names(question)
    shares = [Fraction(len(part.scheme), box_count(part, names)) for part in question.parts]
    scale = lcm(*(share.denominator for share in shares))
    return [
        {
            "sort": boxes(part, names).sort,
            "names": names,
            "boxes": [Markup(box) for box in cloze_boxes(part, names, int(share * scale))],
            "percent": round(100 * len(part.scheme) / question.marks),
        }
        for part, share in zip(question.parts, shares, strict=True)
    ]


def _for_mathjax(text: str) -> Markup:
    """As HTML. Moodle's filter does not take single dollar signs."""

    def delimited(found: re.Match[str]) -> str:
        return rf"\[{found['display']}\]" if found["display"] else rf"\({found['inline']}\)"

    return escape(_FORMULA.sub(delimited, text))


def _small_png(question: Question, notation: str, solved: bool) -> bytes:
    """With a palette. The figures are most of a bank, and Moodle limits the size of an upload."""
    (png,) = figures.pictures(question, notation, solved=solved)
    out = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(
        out, "png"
    )
    return out.getvalue()


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
