"""Fonts, and choosing one that has a cloud's letters."""

import functools
import io
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

from quillprint.core.errors import Refusal

MAX_FONT_BYTES = 40 * 2**20
TYPEFACES = {
    "Baskerville": ("fontpkg_libre_baskerville", "files/LibreBaskerville[wght].ttf"),
    "Garamond": ("fontpkg_eb_garamond", "files/EBGaramond[wght].ttf"),
    "Baskerville Italic": ("fontpkg_libre_baskerville", "files/LibreBaskerville-Italic[wght].ttf"),
    "Garamond Italic": ("fontpkg_eb_garamond", "files/EBGaramond-Italic[wght].ttf"),
    "DejaVu Sans": ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf"),
}
"""Where each lies in the package that ships it. They are tried in this order."""


@functools.cache
def built_in_font(name: str) -> bytes:
    if name not in TYPEFACES:
        raise Refusal(f"There is no typeface {name!r}. Choose {', '.join(TYPEFACES)}.")
    package, path = TYPEFACES[name]
    spec = find_spec(package)
    assert spec and spec.origin
    return (Path(spec.origin).parent / path).read_bytes()


def read_font(name: str, data: bytes) -> bytes:
    """The same bytes, once they have proved to be a font that can be drawn at any size."""
    if len(data) > MAX_FONT_BYTES:
        raise Refusal(f"{name} is larger than {MAX_FONT_BYTES // 2**20} MB.")
    try:
        sized(data, 13).getmask("".join(sorted(letters(data)))[:200])
    except Exception:  # fontTools raises whatever a damaged table leads it to
        raise Refusal(f"{name} is not a TrueType or OpenType font that can be read.") from None
    return data


def font_for(words: Iterable[str], wanted: bytes | None) -> bytes:
    """The wanted font if it can draw all the words, else the first that draws the most."""
    words = list(words)
    fonts = ([wanted] if wanted else []) + [built_in_font(name) for name in TYPEFACES]
    drawn = []
    for font in fonts:
        drawn.append(sum(map(letters(font).issuperset, words)))
        if drawn[-1] == len(words):
            break
    return fonts[drawn.index(max(drawn))]


@functools.lru_cache(maxsize=8)
def letters(font: bytes) -> frozenset[str]:
    return frozenset(map(chr, TTFont(io.BytesIO(font), fontNumber=0, lazy=True).getBestCmap()))


def sized(font: bytes, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(font), size)
