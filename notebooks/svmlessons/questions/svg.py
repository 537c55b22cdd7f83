"""A question's picture as SVG, to put inside a web page. It has no ids and needs no styles."""

import re
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup, escape

from svmlessons.kit import in_notation
from svmlessons.questions.drawing import BOX, CLASS_LABELS, Drawing, drawing_of
from svmlessons.questions.exact import Number
from svmlessons.questions.question import Question

# In pixels. The whole picture fits a phone at its natural size.
_PLOT = 40 * BOX
_LEFT, _TOP, _WIDTH = 28, 6, 356
_LEGEND_TOP, _LEGEND_ROW, _KEY_WIDTH, _LETTER_WIDTH = 232, 22, 38, 7.5
# Each look differs from the others in shape, dash or weight, and so needs no colour.
_LOOKS = {
    "negative": 'fill="#1f78c1"',
    "positive": 'fill="#f0a020" stroke="#754a00"',
    "boundary": 'stroke="#000" stroke-width="1.6"',
    "margin": 'stroke="#555" stroke-dasharray="5 4"',
    "slack": 'stroke="#d6408b" stroke-width="3"',
    "free": 'fill="none" stroke="#000"',
    "bounded": 'fill="none" stroke="#000" stroke-dasharray="3 2"',
    "ringed": 'fill="none" stroke="#0f9d74" stroke-width="2"',
    "error": 'fill="none" stroke="#d6408b" stroke-width="2"',
}
_Place = np.ndarray | Sequence[Number | float]


def picture_if_any(question: Question, notation: str, *, solved: bool) -> Markup:
    has_figure = question.has_figure(solved=solved)
    return picture(question, notation, solved=solved) if has_figure else Markup()


def picture(question: Question, notation: str, *, solved: bool) -> Markup:
    """Unless `solved`, only the points are drawn. The legend is below them."""
    drawing = drawing_of(question, solved=solved)
    labels = CLASS_LABELS | {layer.look: layer.label for layer in drawing.layers}
    legend, height = _legend({look: in_notation(text, notation) for look, text in labels.items()})
    width, depth = map(_short, _PLOT)
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="{_description(question, solved)}" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" style="max-width:100%;height:auto" '
        f'font-family="sans-serif" font-size="13">'
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>'
        f'<g transform="translate({_LEFT} {_TOP})">{_axes(drawing)}'
        f'<svg width="{width}" height="{depth}">{_marks(question, drawing)}</svg>'  # it clips
        f"</g>{legend}</svg>"
    )


def _description(question: Question, solved: bool) -> str:
    names = ", ".join(point.name for point in question.case.points)
    return escape(f"The solution, drawn: {names}" if solved else f"The points on a grid: {names}")


def _pixels(drawing: Drawing, place: _Place) -> tuple[float, float]:
    (left, bottom), (right, top) = drawing.low, drawing.high
    across, up = (float(place[0]) - left) / (right - left), (top - float(place[1])) / (top - bottom)
    return across * _PLOT[0], up * _PLOT[1]


def _short(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _axes(drawing: Drawing) -> str:
    width, depth = map(_short, _PLOT)
    firsts, lasts = np.ceil(drawing.low).astype(int), np.floor(drawing.high).astype(int)
    xs = {k: _short(_pixels(drawing, (k, 0))[0]) for k in range(firsts[0], lasts[0] + 1)}
    ys = {k: _short(_pixels(drawing, (0, k))[1]) for k in range(firsts[1], lasts[1] + 1)}
    grid = [f"M{x} 0V{depth}" for x in xs.values()] + [f"M0 {y}H{width}" for y in ys.values()]
    across = [f'<text x="{xs[k]}">{_plain(str(k))}</text>' for k in drawing.numbered(0)]
    up = [f'<text y="{ys[k]}">{_plain(str(k))}</text>' for k in drawing.numbered(1)]
    return (
        f'<path d="{"".join(grid)}" stroke="#d4d4d4"/>'
        f'<rect width="{width}" height="{depth}" fill="none" stroke="#555"/>'
        f'<g text-anchor="middle" transform="translate(0 {_PLOT[1] + 15:g})">{"".join(across)}</g>'
        f'<g text-anchor="end" transform="translate(-4 4)">{"".join(up)}</g>'
    )


def _marks(question: Question, drawing: Drawing) -> str:
    marks = []
    for look, _, strokes, rings in drawing.layers:
        shapes = [_stroke(*_pixels(drawing, a), *_pixels(drawing, b)) for a, b in strokes]
        shapes += [_shape(look, *_pixels(drawing, centre)) for centre in rings]
        marks.append(_styled(look, "".join(shapes)))
    names = []
    for point in question.case.points:
        look = "positive" if point.y > 0 else "negative"
        x, y = _pixels(drawing, point.x)
        marks.append(_styled(look, _shape(look, x, y)))
        names.append(f'<text x="{x + 7:.0f}" y="{max(y - 7, 12):.0f}">{escape(point.name)}</text>')
    halo = 'stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke"'
    return f'{"".join(marks)}<g font-style="italic" font-size="14" {halo}>{"".join(names)}</g>'


def _styled(look: str, shapes: str) -> str:
    return f'<g class="{look}" {_LOOKS[look]}>{shapes}</g>'


def _stroke(*ends: float) -> str:
    return '<path d="M{} {}L{} {}"/>'.format(*map(_short, ends))


def _shape(look: str, x: float, y: float) -> str:
    """The mark of a look, centred on a place."""
    if look in ("boundary", "margin", "slack"):
        return _stroke(x - 11, y, x + 11, y)
    if look == "positive":
        return f'<path d="M{_short(x)} {_short(y)}m0-5.4 4.7 8.1h-9.4z"/>'
    if look == "error":
        return f'<path d="M{_short(x)} {_short(y)}m-9.5-9.5h19v19h-19z"/>'
    return f'<circle cx="{_short(x)}" cy="{_short(y)}" r="{4 if look == "negative" else 8}"/>'


def _legend(labels: dict[str, str]) -> tuple[str, int]:
    """Its entries in as many rows as they need, and where the last row ends."""
    entries = []
    x, y = 0.0, _LEGEND_TOP
    for look, label in labels.items():
        text = _plain(label)
        width = _KEY_WIDTH + _LETTER_WIDTH * len(text)
        if x + width > _WIDTH:
            x, y = 0.0, y + _LEGEND_ROW
        entries.append(_styled(look, _shape(look, x + 15, y)))
        entries.append(f'<text x="{x + 30:.0f}" y="{y + 4}">{text}</text>')
        x += width
    return "".join(entries), y + _LEGEND_ROW // 2 + 1


def _plain(label: str) -> str:
    return escape(re.sub(r"-(?=\d)", "−", label.replace("$", "").replace(r"\pm ", "±")))
