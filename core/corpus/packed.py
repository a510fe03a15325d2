"""Long texts as UTF-8, which the cache can leave on disk until some of it is quoted."""

import numpy as np

from quillprint.core.arrays import bounds_of

_PAGE = 4096  # characters


class Packed:
    """Stands in for a string that is measured, sliced or encoded. A slice decodes only its pages.

    >>> Packed("Brontë's")[5:7]
    "ë'"
    """

    def __init__(self, text: str) -> None:
        starts = range(0, len(text), _PAGE)
        pages = [text[start : start + _PAGE].encode(errors="replace") for start in starts]
        self._utf8 = np.frombuffer(b"".join(pages), np.uint8)
        self._pages = bounds_of([len(page) for page in pages])
        self._length = len(text)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, characters: slice) -> str:
        start, stop, _ = characters.indices(self._length)
        first, last = start // _PAGE, -(-stop // _PAGE)
        pages = str(self._utf8[self._pages[first] : self._pages[last]].data, "utf-8")
        return pages[start - first * _PAGE :][: max(stop - start, 0)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Packed) and self[:] == other[:]

    def encode(self, errors: str) -> bytes:
        return self._utf8.tobytes()


Text = str | Packed
