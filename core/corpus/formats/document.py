"""What reading a file gives."""

from collections.abc import Collection
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Trim:
    """Words that were taken out because they are not the author's."""

    reason: str
    text: str = field(repr=False)
    at: int
    """Where in the kept text they stood."""


@dataclass(frozen=True)
class Document:
    """A text, with whatever its file says about it. Blank lines part paragraphs."""

    text: str = field(repr=False)
    title: str | None = None
    author: str | None = None
    year: int | None = None
    translator: str | None = None
    trims: tuple[Trim, ...] = ()

    def restored(self, reasons: Collection[str]) -> str:
        """The text, with the trims that were made for any of these reasons put back."""
        pieces, done = [], 0
        for trim in self.trims:
            if trim.reason in reasons:
                pieces += [self.text[done : trim.at], trim.text]
                done = trim.at
        return "".join([*pieces, self.text[done:]])
