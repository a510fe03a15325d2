"""A cloud as a PNG, a poster or an SVG."""

import base64
import io
import json
import re
from collections.abc import Mapping
from html import escape

from PIL import Image, ImageDraw, ImageOps, PngImagePlugin

from quillprint.core.errors import Refusal
from quillprint.core.signature.layout import Cloud
from quillprint.core.signature.typefaces import font_for, sized

SIZES = {"Screen": 1600, "A4": 3508, "A3": 4961, "A2": 7016}
"""The longer side in pixels. Paper sizes are at 300 to the inch."""
_TINT = 0.13
_PAPER, _INK = "#fbf7ee", "#33302b"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

About = Mapping[str, object] | None
"""Where the picture came from, to be kept inside the file."""


def to_png(cloud: Cloud, side: int = SIZES["Screen"], about: About = None) -> bytes:
    """The cloud on a transparent ground, `side` pixels along its longer side."""
    _check(side)
    return _encode(_draw(cloud, side / max(cloud.width, cloud.height)), cloud, about)


def to_poster(cloud: Cloud, side: int = SIZES["A3"], about: About = None) -> bytes:
    """A PNG in the proportions of A paper: the cloud on cream, with the author's name beneath."""
    _check(side)
    short = round(side / 2**0.5)
    width, height = (side, short) if cloud.width > 1.25 * cloud.height else (short, side)
    paper = Image.new("RGB", (width, height), _PAPER)
    picture = _draw(cloud, min(0.82 * width / cloud.width, 0.66 * height / cloud.height))
    corner = ((width - picture.width) // 2, round(0.42 * height - picture.height / 2))
    paper.paste(picture, corner, picture)
    name = " ".join(cloud.author.split())
    lines = [
        (name, 0.075, 0.87),
        (f"{'avoided' if cloud.avoided else 'favoured'} words", 0.024, 0.92),
    ]
    for line, size, baseline in lines:
        font = font_for([line], cloud.font)
        fitted = min(size * short, 0.82 * width * 100 / max(sized(font, 100).getlength(line), 1))
        place = (width / 2, baseline * height)
        ImageDraw.Draw(paper).text(place, line, _INK, sized(font, max(fitted, 1)), anchor="ms")
    return _encode(paper, cloud, about)


def to_svg(cloud: Cloud, about: About = None) -> str:
    """The cloud as real text, with the letters that it needs of its font."""
    shape = io.BytesIO()
    _ground(cloud, SIZES["Screen"] / max(cloud.width, cloud.height)).save(shape, "PNG")
    size = f'width="{cloud.width}" height="{cloud.height}"'
    words = [
        f'<text x="{w.x:.2f}" y="{w.y:.2f}" font-size="{w.size:.2f}" fill="{w.colour}">'
        f"{escape(w.word)}</text>"
        for w in cloud.words
    ]
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {cloud.width} {cloud.height}">',
        f"<title>{escape(cloud.caption)}</title>",
        f"<metadata>{escape(json.dumps(about or {}))}</metadata>",
        f"<style>@font-face{{font-family:cloud;src:url({_url('font/woff', _subset(cloud))})}}",
        "text{font-family:cloud,serif;text-rendering:geometricPrecision}</style>",
        f'<image {size} preserveAspectRatio="none" href="{_url("image/png", shape)}"/>',
        *words,
        "</svg>",
    ]
    return _NOT_IN_XML.sub(" ", "\n".join(lines))


def _check(side: int) -> None:
    if not 64 <= side <= max(SIZES.values()):
        raise Refusal(f"A picture's size must be from 64 to {max(SIZES.values())} pixels: {side}.")


def _ground(cloud: Cloud, scale: float) -> Image.Image:
    """The silhouette as a faint wash, which keeps its outline where no word fits."""
    size = (round(cloud.width * scale), round(cloud.height * scale))
    shape = ImageOps.invert(Image.open(io.BytesIO(cloud.silhouette)))
    ground = Image.new("RGBA", size, cloud.tint)
    ground.putalpha(shape.resize(size, Image.Resampling.BILINEAR).point(lambda v: v * _TINT))
    return ground


def _draw(cloud: Cloud, scale: float) -> Image.Image:
    picture = _ground(cloud, scale)
    pen = ImageDraw.Draw(picture)
    for placed in cloud.words:
        font = sized(cloud.font, max(placed.size * scale, 1))
        pen.text((placed.x * scale, placed.y * scale), placed.word, placed.colour, font, "ls")
    return picture


def _encode(picture: Image.Image, cloud: Cloud, about: About) -> bytes:
    notes, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_itxt("Description", cloud.description)
    notes.add_itxt("Comment", json.dumps(about or {}))
    picture.save(buffer, "PNG", pnginfo=notes, dpi=(300, 300), compress_level=2)
    return buffer.getvalue()


def _subset(cloud: Cloud) -> io.BytesIO:
    from fontTools import subset, ttLib  # slow to import

    font = ttLib.TTFont(io.BytesIO(cloud.font), fontNumber=0, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False))
    subsetter.populate(text="".join(placed.word for placed in cloud.words))
    subsetter.subset(font)
    font.flavor, buffer = "woff", io.BytesIO()
    font.save(buffer)
    return buffer


def _url(kind: str, data: io.BytesIO) -> str:
    return f"data:{kind};base64,{base64.b64encode(data.getvalue()).decode()}"
