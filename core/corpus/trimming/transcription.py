"""What transcribers put among an author's words: credits, notes, tags and note marks."""

import re

from quillprint.core.corpus.trimming.paragraphs import Cut, Paragraph, cut

NOTE = "transcriber's note"
NOTE_HEADING = re.compile(
    r"(?i)\W*(?:(?:original |e-?text |project gutenberg )?(?:transcriber|redactor|preparer)"
    r"['’s]* (?:notes?|comments?|corrections|changes)|editorial note|anmerkungen zur transkription"
    r"|notes? (?:de transcription|du transcripteur|sur la transcription))\b"
)
TRADE_WORDS = re.compile(
    r"(?i)\b(?:project gutenberg|e-?texts?|e-?books?|transcribers?|proofread\w+|html version"
    r"|electronic edition|scanned by|typos)\b|https?://|www[.:]|\w@\w+\.\w"
)
"""Words that no book of Gutenberg's age has."""

_LONGEST_NOTE = 2500
_CREDIT = re.compile(
    r"(?i)\W*(?:(?:produced|prepared|digitized|scanned|text prepared) by|transcribed (?:by|f..m)"
    r"|special thanks|(?:title|author|language|encoding|remark):|jtable\b|an anonymous volunteer)"
)
_INSIDE = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,5000}+"
_BRACKETED = re.compile(
    rf"""(?x) \[ (?: (?P<picture> (?i:illustration|picture|frontispiece|colophon|decoration)\b
                                 {_INSIDE} \] )
                   | (?P<note> (?i:[\s_*]*(?:transcriber|redactor|project\ gut|anmerkungen\ z))
                               {_INSIDE} \] )
                   | (?P<label> (?:Footnote|Sidenote) (?:\ \w{{1,4}})? : ) {_INSIDE} \]
                   | (?: \d{{1,3}} | [A-Z*] | (?i:pg|page)\ \w{{1,6}} | Endnote:\ \d+ ) \] )"""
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
    """Credits and remarks on the transcription, among the paragraphs before the first chapter."""
    return [
        Cut(paragraph.start, paragraph.stop, "credits")
        for paragraph in front
        if len(paragraph.text) < _LONGEST_NOTE
        and (_CREDIT.match(paragraph.text) or TRADE_WORDS.search(paragraph.text))
    ]


def opening_note_cuts(front: list[Paragraph]) -> list[Cut]:
    """A transcriber's note runs to the next heading. If none follows, only its start is sure."""
    cuts = []
    for i, paragraph in enumerate(front):
        if NOTE_HEADING.match(paragraph.text):
            following = range(i + 1, min(i + 20, len(front)))
            stop = next((j for j in following if front[j].is_heading), i + 1)
            run = front[i:stop]
            sure = len(paragraph.text) < 30 or run[-1].stop - paragraph.stop < 1000
            cuts += cut(run if sure else run[:1], NOTE)
    return cuts
