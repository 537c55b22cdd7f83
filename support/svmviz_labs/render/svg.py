"""Artists as short fragments of SVG, for a page that holds many pictures and has a theme."""

import hashlib
import io
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, weight_dict
from matplotlib.path import Path
from matplotlib.transforms import Transform

# An artist's markup, and the definitions that it refers to.
Fragment = tuple[str, tuple[str, ...]]

# Every id is this and a digest of what it names. The page swaps it for a prefix of its own.
_ID = "svmviz-id-"
_COMMANDS = {1: "M%.2f %.2f", 2: "L%.2f %.2f", 3: "Q%.2f %.2f", 4: "C%.2f %.2f"}
_CURVE = re.compile(r"(Q[^Q]*)Q|(C[^C]*)C([^C]*)C")
# A pure grey inside a tag. Text cannot match, because its angle brackets are escaped.
_GREY = re.compile(r"(fill|stroke): #([0-9a-f]{2})\2\2(?=[^<>]*>)")
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class SvgRenderer(RendererBase):
    """A renderer in points, for a figure at 72 dots per inch.

    It writes lines, markers and text itself, several times as fast as matplotlib's SVG renderer,
    to which it hands images, hatching and the like.
    """

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = float(width), float(height)
        self._out: list[str] = []
        self._defs: dict[str, None] = {}

    def fragment(self, artist: Artist) -> Fragment:
        self._out, self._defs = [], {}
        artist.draw(self)
        return "".join(self._out).replace("<g></g>", ""), tuple(self._defs)

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return 2.0

    def option_scale_image(self) -> bool:
        return True

    def open_group(self, s: str, gid: str | None = None) -> None:
        # An id must be unique in the page, and a role need not be.
        self._out.append(f'<g data-role="{escape(str(gid))}">' if gid else "<g>")

    def close_group(self, s: str) -> None:
        self._out.append("</g>")

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if _needs_stock_renderer(gc):
            self._delegate("draw_path", gc, path, transform, rgbFace)
            return
        page = (0, 0, self.width, self.height) if rgbFace is None else None
        simplify = path.should_simplify and rgbFace is None
        path = path.cleaned(transform, remove_nans=True, clip=page, simplify=simplify, curves=True)
        data = _path_data(path, self.height)
        self._out.append(f'<path d="{data}"{self._clip(gc)}{_style(gc, rgbFace)}/>')

    def draw_markers(  # type: ignore[override]
        self, gc: Any, marker: Path, scale: Any, path: Path, trans: Any, face: Any = None
    ) -> None:
        if _needs_stock_renderer(gc):
            self._delegate("draw_markers", gc, marker, scale, path, trans, face)
            return
        places = trans.transform(path.vertices)
        places = places[(abs(places) < 1e5).all(axis=1)]
        places[:, 1] = self.height - places[:, 1]
        if len(places):
            shape = self._define(_marker(marker, scale.get_matrix().tobytes()))
            template = f'<use href="#{shape}" x="%.2f" y="%.2f"/>' * len(places)
            uses = template % tuple(places.ravel().tolist())
            self._out.append(f"<g{self._clip(gc)}{_style(gc, face)}>{uses}</g>")

    def draw_text(  # type: ignore[override]
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any, mtext: Any
    ) -> None:
        if ismath:  # as outlines
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        style = _text_style(prop, gc.get_rgb())
        if mtext and (angle == 0 or mtext.get_rotation_mode() == "anchor"):
            # The browser aligns the text, as its font may be wider than the one measured.
            # So (x, y) slides along the baseline, from the start of the text to its anchor.
            u, v = mtext.get_transform().transform(mtext.get_unitless_position())
            sin, cos = np.sin(np.radians(angle)), np.cos(np.radians(angle))
            rise = sin * (x - u) + cos * (y - self.height + v)
            x, y = u + rise * sin, self.height - v + rise * cos
            style += f"; text-anchor: {_ANCHORS[mtext.get_horizontalalignment()]}"
        rotation = f' transform="rotate({-angle:g} {x:.2f} {y:.2f})"' if angle else ""
        text = f'<text x="{x:.2f}" y="{y:.2f}"{rotation} style="{style}">{escape(s, False)}</text>'
        clip = self._clip(gc)
        self._out.append(f"<g{clip}>{text}</g>" if clip else text)

    def draw_image(self, *args: Any, **kwargs: Any) -> None:
        self._delegate("draw_image", *args, **kwargs)

    def draw_gouraud_triangles(self, *args: Any, **kwargs: Any) -> None:
        self._delegate("draw_gouraud_triangles", *args, **kwargs)

    def _delegate(self, method: str, *args: Any, **kwargs: Any) -> None:
        out = io.StringIO()
        stock = RendererSVG(self.width, self.height, out, image_dpi=144)
        stock.writer.flush()
        start = out.tell()  # skips the header, whose style sheet would apply to the whole page
        getattr(stock, method)(*args, **kwargs)
        stock.finalize()
        text = out.getvalue()[start:].rpartition("</svg>")[0]
        for number, name in enumerate(dict.fromkeys(re.findall(r' id="([^"]+)"', text))):
            text = re.sub(rf'(?<=["#]){re.escape(name)}(?=[")])', f"{_ID}{number}", text)
        text = _GREY.sub(lambda grey: f"{grey[1]}: {_colour('#' + grey[2] * 3)}", text)
        self._out.append(text.replace(_ID, _id_for(text)))

    def _define(self, element: str) -> str:
        """Keep an element whose id is still empty, and return the id that it is given."""
        name = _id_for(element)
        self._defs[element.replace('id=""', f'id="{name}"')] = None
        return name

    def _clip(self, gc: Any) -> str:
        path, transform = gc.get_clip_path()
        if path is not None:
            shape = f'<path d="{_path_data(path.cleaned(transform, curves=True), self.height)}"/>'
        elif (box := gc.get_clip_rectangle()) is not None:
            (left, bottom), (right, top) = box.get_points().tolist()
            shape = f'<path d="M{left:.2f} {self.height - top:.2f}H{right:.2f}'
            shape += f'V{self.height - bottom:.2f}H{left:.2f}z"/>'
        else:
            return ""
        name = self._define(f'<clipPath id="">{shape}</clipPath>')
        return f' clip-path="url(#{name})"'


def layer(fragments: Iterable[Fragment]) -> str:
    """What goes inside an <svg>. The page splits it at <!---->, and redraws the changed parts."""
    parts = []
    definitions: list[str] = []
    for markup, needed in fragments:
        if markup:
            parts.append(markup)
            definitions.extend(needed)
    return "<!---->".join([f"<defs>{''.join(dict.fromkeys(definitions))}</defs>", *parts])


def _needs_stock_renderer(gc: GraphicsContextBase) -> bool:
    return bool(gc.get_hatch() or gc.get_sketch_params() or gc.get_url())


def _id_for(content: str) -> str:
    return _ID + hashlib.blake2s(content.encode(), digest_size=5).hexdigest()


def _path_data(path: Any, height: float) -> str:
    """A cleaned path in SVG's notation, where y runs downwards."""
    commands = [
        "z" if code == Path.CLOSEPOLY else _COMMANDS[code] % (x, height - y)
        for code, (x, y) in zip(path.codes.tolist(), path.vertices.tolist(), strict=True)
        if code != Path.STOP
    ]
    # matplotlib names a curve at each of its points, and SVG only at the first.
    return _CURVE.sub(lambda curve: " ".join(filter(None, curve.groups())) + " ", "".join(commands))


def _marker(marker: Any, scale: bytes) -> str:
    codes = None if marker.codes is None else marker.codes.tobytes()
    return _marker_from(marker.vertices.tobytes(), codes, scale)


@lru_cache(maxsize=256)
def _marker_from(vertices: bytes, codes: bytes | None, scale: bytes) -> str:
    matrix = np.frombuffer(scale).reshape(3, 3)
    places = np.frombuffer(vertices).reshape(-1, 2) @ matrix[:2, :2].T + matrix[:2, 2]
    path = Path(places, np.frombuffer(codes, Path.code_type) if codes else None)
    return f'<path id="" d="{_path_data(path.cleaned(curves=True), 0)}"/>'


def _colour(code: str) -> str:
    """Greys follow the page's theme."""
    if code[1:3] * 3 != code[1:]:
        return code
    paper = round(int(code[1:3], 16) / 2.55)
    return f"color-mix(in srgb, var(--svmviz-paper) {paper}%, var(--svmviz-ink))"


@lru_cache(maxsize=1024)
def _paint(kind: str, rgba: tuple[float, ...]) -> str:
    is_inherited = kind == "fill" and not any(rgba[:3])  # black, from the page's own style
    style = "" if is_inherited else f"; {kind}: {_colour(to_hex(rgba[:3]))}"  # type: ignore[arg-type]
    if len(rgba) == 4 and rgba[3] != 1:
        style += f"; {kind}-opacity: {rgba[3]:.3g}"
    return style


def _text_style(font: FontProperties, rgba: tuple[float, ...]) -> str:
    style = f"font-size: {font.get_size():g}px{_paint('fill', rgba)}"
    weight = weight_dict.get(str(font.get_weight()), font.get_weight())
    if weight != 400:
        style += f"; font-weight: {weight}"
    if font.get_style() != "normal":
        style += f"; font-style: {font.get_style()}"
    return style


def _style(gc: Any, face: Any) -> str:
    if face is not None and gc.get_forced_alpha():
        face = (*face[:3], gc.get_alpha())
    style = "; fill: none" if face is None else _paint("fill", tuple(face))
    if width := gc.get_linewidth():
        style += f"{_paint('stroke', tuple(gc.get_rgb()))}; stroke-width: {width:.3g}"
        offset, dashes = gc.get_dashes()
        if dashes is not None:
            style += f"; stroke-dasharray: {','.join(f'{dash:.4g}' for dash in dashes)}"
            style += f"; stroke-dashoffset: {offset:.4g}"
        if (join := gc.get_joinstyle()) != "round":
            style += f"; stroke-linejoin: {join}"
        if (cap := gc.get_capstyle()) != "butt":
            style += f"; stroke-linecap: {'square' if cap == 'projecting' else cap}"
    return f' style="{style[2:]}"'
