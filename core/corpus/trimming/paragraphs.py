"""Paragraphs, and what their shape says about them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_BREAK = re.compile(r"\n[^\S\n]*\n(?:[^\S\n]*\n)*")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_DIVISION = r"(?:chap(?:ter|itre|\.)|book|part|stave|letter|act|canto|vol(?:ume|\.)|kapitel|livre)"
_FIRST = r"(?:the )?(?:1|i|one|first|premi[eè]re?)"
_OPENING = re.compile(
    rf"(?i)\W*(?:(?:{_DIVISION}|adventure|phase) ?{_FIRST}\b|[1i](?:\W*$|\.| ?[-—])"
    r"|(?:first|erste[rs]|premi[eè]re) (?:part|book|kapitel|teil|buch)|prolog|prelude)"
)
_NUMBERED = re.compile(rf"\W*(?:(?i:{_DIVISION})\W|\d+\b|[IVXLC]+(?:\.|$| +[A-Z\"“'‘]|\s\s))")
_SENTENCE_END = re.compile(r"[.!?:;,—…-] ?[\"'”’»«“)\]]*(?: ?[\[{]\w{1,3}[\]}])?$")
_SPEECH = re.compile(r"[\"“‘'«»„].*[.!?,—…-]\W*$")


class Cut(NamedTuple):
    """Characters that are not the author's."""

    start: int
    stop: int
    reason: str


@dataclass(frozen=True)
class Paragraph:
    start: int
    stop: int
    """Where the next paragraph starts."""
    written: str

    @cached_property
    def text(self) -> str:
        """On one line, without the marks for italics and bold."""
        return " ".join(self.written.replace("_", "").replace("*", "").split())

    @cached_property
    def is_prose(self) -> bool:
        """Most of its words have no capital and it ends as a sentence does, or it runs on for a
        good while with hardly any."""
        words = _WORD.findall(self.text[:400])
        lower = sum(word.islower() for word in words)
        running = 8 * lower > 7 * len(words) > 7 * 40
        return running or (2 * lower > len(words) and bool(_SENTENCE_END.search(self.text[-12:])))

    @property
    def is_speech(self) -> bool:
        """It opens with a quotation mark, and ends as a sentence does, however many capitals."""
        return not self.text[:12].isupper() and bool(_SPEECH.match(self.text))

    @cached_property
    def is_heading(self) -> bool:
        """Or a signature, which looks the same."""
        if len(self.written) > 200 or not self.text[:1].isalnum() or len(self.text) > 90:
            return False
        return self.text.isupper() or not (self.is_prose or self.text.endswith((",", "?", "!")))

    @property
    def is_numbered(self) -> bool:
        return bool(_NUMBERED.match(self.text))

    @property
    def opens_book(self) -> bool:
        """It heads a first chapter or part."""
        return len(self.written) < 250 and bool(_OPENING.match(self.text))

    @property
    def opens_story(self) -> bool:
        """The same, but for "Volume I", which may stand on the title page."""
        return self.opens_book and not self.text.lower().startswith(("vol", "first"))


def paragraphs(text: str, start: int, stop: int) -> list[Paragraph]:
    """Those between two places in the text."""
    found = []
    for gap in _BREAK.finditer(text, start, stop):
        found.append(Paragraph(start, gap.end(), text[start : gap.start()]))
        start = gap.end()
    found.append(Paragraph(start, stop, text[start:stop]))
    return [paragraph for paragraph in found if paragraph.written.strip()]


def cut(run: list[Paragraph], reason: str) -> list[Cut]:
    """The cut that takes out consecutive paragraphs, if there are any."""
    return [Cut(run[0].start, run[-1].stop, reason)] if run else []


def uncut(run: list[Paragraph], cuts: list[Cut]) -> list[Paragraph]:
    """The paragraphs that do not lie wholly within a cut."""
    left, reach = [], 0
    waiting = sorted(cuts, reverse=True)
    for paragraph in run:
        first = paragraph.start + len(paragraph.written) - len(paragraph.written.lstrip())
        while waiting and waiting[-1].start <= first:
            reach = max(reach, waiting.pop().stop)
        if reach < paragraph.start + len(paragraph.written.rstrip()):
            left.append(paragraph)
    return left
