"""What transcribers put among an author's words: credits, notes, tags and note marks."""

import re
from itertools import takewhile

from quillprint.core.corpus.trimming.paragraphs import Cut, Paragraph, cut

NOTE = "transcriber's note"
NOTE_HEADING = re.compile(
    r"(?i)\W*(?:(?:original |e-?text |project gutenberg )?(?:transcriber|redactor|preparer)"
    r"['’s]* (?:notes?|comments?|corrections|changes)|anmerkungen zur transkription"
    r"|notes? (?:de transcription|du transcripteur|sur la transcription))\b"
)
TRADE_WORDS = re.compile(
    r"(?i)\b(?:project gutenberg|e-?texts?|e-?books?|proofreading team|html version"
    r"|distributed proofread\w+|electronic edition|typos)\b|https?://|www[.:]|\w@\w+\.\w"
)
"""Words that no book of Gutenberg's age has."""

EMENDING = re.compile(
    r"(?i)\b(?:spellings?|typos?|typographical|misprints?|moderni[sz]ed|punctuation|italics?"
    r"|hyphenat\w+|footnotes?|transcri\w+|original (?:text|book|edition|publication))\b"
)

_LONGEST_NOTE = 2500
_PROSE_BEFORE_CREDITS = 1500
_CREDIT = re.compile(
    r"(?i)\W*(?:(?:produced|prepared|digitized|scanned|text prepared) by|transcribed (?:by|f..m)"
    r"|special thanks|(?:title|author|language|encoding|remark):|jtable\b|an anonymous volunteer)"
)
_INSIDE = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,5000}+"
_BRACKETED = re.compile(
    rf"""(?x) \[ (?: (?P<picture> (?i:illustration|frontispiece|colophon|decoration
                                    |picture(?!\ \w))\b
                                 {_INSIDE} \] )
                   | (?P<note> (?i:[\s_*]*(?:transcriber|redactor|project\ gut|anmerkungen\ z))
                               {_INSIDE} \] )
                   | (?P<label> (?:Footnote|Sidenote) (?:\ \w{{1,4}})? : ) {_INSIDE} \]
                   | (?: \d{{1,3}} | \* | [A-Z] (?! \] \w )  # not the [T] of [T]he
                       | (?i:pg|page)\ \w{{1,6}} | Endnote:\ \d+ ) \] )"""
)
_BRACED = re.compile(r"\{(?:pg )?\d{1,3}\}")


def tag_cuts(text: str) -> list[Cut]:
    """Illustrations, bracketed notes and note marks. A footnote's own words stay."""
    cuts = [Cut(*mark.span(), "note marks") for mark in _BRACED.finditer(text)]
    for tag in _BRACKETED.finditer(text):
        start, stop = tag.span()
        if tag["label"]:
            cuts += [Cut(start, tag.end("label"), "note marks"), Cut(stop - 1, stop, "note marks")]
        else:
            reason = "illustration" if tag["picture"] else NOTE if tag["note"] else "note marks"
            cuts.append(Cut(start, stop, reason))
    return cuts


def aside_cuts(text: str, start: int, stop: int) -> list[Cut]:
    """Paragraphs anywhere in the book that speak of Project Gutenberg."""
    cuts = []
    for mention in re.compile(r"Gutenberg(?<=Project\sGutenberg)").finditer(text, start, stop):
        first = text.rfind("\n\n", max(0, mention.start() - _LONGEST_NOTE), mention.start())
        last = text.find("\n\n", mention.end(), mention.end() + _LONGEST_NOTE)
        if first >= 0 and last >= 0:
            cuts.append(Cut(first + 2, last + 2, NOTE))
    return cuts


def credit_cuts(front: list[Paragraph]) -> list[Cut]:
    """Credits and remarks on the transcription, until the author is well under way."""
    cuts, prose = [], 0
    for paragraph in front:
        text = paragraph.text
        credit = _CREDIT.match(text) and not (paragraph.is_prose and len(text) > 300)
        if len(text) < _LONGEST_NOTE and (credit or TRADE_WORDS.search(text)):
            cuts += cut([paragraph], "credits")
        elif (prose := prose + paragraph.is_prose * len(text)) > _PROSE_BEFORE_CREDITS:
            break
    return cuts


def opening_note_cuts(front: list[Paragraph]) -> list[Cut]:
    """A transcriber's note runs for as long as it speaks of the transcription."""
    cuts = []
    for i, paragraph in enumerate(front):
        if NOTE_HEADING.match(paragraph.text):
            first = i + 1 + (len(paragraph.text) < 30)  # a bare heading has the note under it
            cuts += cut([*front[i:first], *takewhile(_is_of_the_text, front[first:])], NOTE)
    return cuts


def _is_of_the_text(paragraph: Paragraph) -> bool:
    about = EMENDING.search(paragraph.text) or TRADE_WORDS.search(paragraph.text)
    return bool(about) and len(paragraph.text) < _LONGEST_NOTE
