"""Placing an author's words in a silhouette. The result can be drawn at any size."""

import io
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from quillprint.core.arrays import Bools, Floats
from quillprint.core.cache import cached
from quillprint.core.errors import Refusal
from quillprint.core.signature.look import FITTING, Look
from quillprint.core.signature.signatures import Signature
from quillprint.core.signature.silhouettes import room_in
from quillprint.core.signature.typefaces import font_for, letters, sized

MOST_WORDS = 210
_LARGEST, _SMALLEST = 50.0, 5.5  # type sizes, in cells of the grid
_MARGIN, _WORD_SPACE = 1, 0.08  # in cells, and in ems
_FILL = 0.58
_MEASURED_AT = 128


class Placed(NamedTuple):
    """A word, with the left end of its baseline at `x`, `y`."""

    word: str
    x: float
    y: float
    size: float
    width: float
    colour: str


@dataclass(frozen=True)
class Cloud:
    author: str
    avoided: bool
    words: tuple[Placed, ...]
    width: int
    height: int
    tint: str
    silhouette: bytes = field(repr=False)
    font: bytes = field(repr=False)

    @property
    def caption(self) -> str:
        return f"Words that {self.author} {'avoids' if self.avoided else 'favours'}"

    @property
    def description(self) -> str:
        """For those who cannot see the picture."""
        return f"{self.caption}: {', '.join(placed.word for placed in self.words[:10]) or 'none'}."


def lay_out(signature: Signature, avoided: bool = False, look: Look = FITTING) -> Cloud:
    """The cloud of the words that an author favours, or of those avoided. Cached."""
    omitted = {word.lower() for word in look.omit}
    marks = signature.marks(avoided)
    weights = {m.word: abs(m.weight) for m in marks if omitted.isdisjoint(m.forms)}
    weights = dict(list(weights.items())[:MOST_WORDS])
    silhouette, palette = look.silhouette_for(signature.author), look.colours_for(signature.author)

    def build() -> Cloud:
        font = font_for(weights, look.font)
        drawable = {word: w for word, w in weights.items() if letters(font).issuperset(word)}
        if len(drawable) < len(weights) / 2:
            raise Refusal(f"No typeface here has the letters of {signature.author}. Supply a font.")
        room = room_in(Image.open(io.BytesIO(silhouette)))
        words = _place(drawable, room, font, palette, look.seed) if drawable else ()
        height, width = room.shape
        return Cloud(signature.author, avoided, words, width, height, palette[0], silhouette, font)

    return cached("cloud", (weights, avoided, look.fingerprint_for(signature.author)), build)


def _place(
    weights: dict[str, float], room: Bools, font: bytes, palette: tuple[str, ...], seed: int
) -> tuple[Placed, ...]:
    """Put each word somewhere at random, shrinking it until it fits. None outgrows a heavier."""
    ruler = sized(font, _MEASURED_AT)
    sheet, rng = _Sheet(room, ruler), Random(seed)
    boxes = np.array([ruler.getbbox(word, anchor="ls") for word in weights]) / _MEASURED_AT
    boxes += (-_WORD_SPACE, 0, _WORD_SPACE, 0)
    _, _, largest = sheet.find_room(boxes[0], _LARGEST, rng) or (0, 0, _SMALLEST)
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    sizes = _sizes(np.array(list(weights.values())), areas, largest, room.sum())
    placed: list[Placed] = []
    for word, box, wanted in zip(weights, boxes, sizes.tolist(), strict=True):
        if found := sheet.find_room(box, min(wanted, placed[-1].size if placed else wanted), rng):
            x, y, size = found
            colour = rng.choices(palette, (5, 3, 2, 2))[0] if placed else palette[0]
            placed.append(Placed(word, x, y, size, float(box[2] * size), colour))
            sheet.write(placed[-1], box)
    return tuple(placed)


def _sizes(weights: Floats, areas: Floats, largest: float, room: int) -> Floats:
    """Type sizes that fall with weight just steeply enough for the words to fill the room."""
    powers = np.linspace(0.2, 1.5, 66)[:, None]
    sizes = np.maximum(largest * (weights / weights[0]) ** powers, _SMALLEST)
    return sizes[np.abs(sizes**2 @ areas - _FILL * room).argmin()]


class _Sheet:
    """The room that is left, kept by wordcloud's occupancy map.

    Its `WordCloud` is passed over because that snaps type to whole sizes, which collide when
    enlarged for print, and shrinks every later word for each one that did not fit.
    """

    def __init__(self, room: Bools, ruler: ImageFont.FreeTypeFont) -> None:
        from wordcloud.wordcloud import IntegralOccupancyMap  # slow to import

        self._ruler = ruler
        self._taken = Image.fromarray(~room).convert("L")
        self._map = IntegralOccupancyMap(*room.shape, ~room)

    def find_room(self, box: Floats, size: float, rng: Random) -> tuple[float, float, float] | None:
        """Where a word's baseline can begin, and at what size. `box` bounds it at size 1."""
        while size >= _SMALLEST:
            left, top, right, bottom = (box * size).tolist()
            height, width = round(bottom - top + 2 * _MARGIN), round(right - left + 2 * _MARGIN)
            if corner := self._map.sample_position(height, width, rng):
                return corner[1] + 1 + _MARGIN - left, corner[0] + 1 + _MARGIN - top, size
            size = max(size * 0.93, _SMALLEST) if size > _SMALLEST else 0
        return None

    def write(self, placed: Placed, box: Floats) -> None:
        """Large letters leave room between their stems. A small word takes its whole box."""
        left, top, right, bottom = np.rint(box * placed.size + (placed.x, placed.y) * 2).astype(int)
        ink = None
        if placed.size > 3 * _SMALLEST:
            large = Image.new("L", tuple(((box[2:] - box[:2]) * _MEASURED_AT).astype(int)))
            origin = tuple(-box[:2] * _MEASURED_AT)
            ImageDraw.Draw(large).text(origin, placed.word, 255, self._ruler, "ls", stroke_width=4)
            ink = large.resize((right - left, bottom - top), Image.Resampling.BOX)
        self._taken.paste(255, (left, top, right, bottom), ink)
        self._map.update(np.asarray(self._taken), top, left)
