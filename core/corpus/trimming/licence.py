"""Project Gutenberg's header and licence, in the forms they have had since 1993."""

import re
from dataclasses import dataclass

from quillprint.core.corpus.trimming.paragraphs import Cut

_LONGEST_HEADER = 30_000
_LONGEST_TRAILER = 200
"""Small print that no more than this follows comes after the book, and not before it."""
_MARKER = re.compile(
    r"""(?ix) \n [ \t]* (?=[*e]|start:) (?:
        (?P<book> \*+ [ ]* start [ ] of (?:[ ]the|[ ]this)? (?:[ ]copyrighted)?
                  \s project \s gutenberg (?: [^*\n]* \n? [^*\n]* \*+ | .* )
                | \* [ ]? end [ *] the [ ] small [ ] print .* )
      | (?P<print> \*+ start \*+ the [ ] small [ ] print )
      | (?: \*+ [ ]* e | (?-i:E) ) nd [ ] of [ ] (?:the[ ]|this[ ])? (?:copyrighted[ ])?
        project \s gutenberg
      | \** [ ]* start: [ ] full [ ] license
    )"""
)
_FIELD = re.compile(r"(?m)^ *(Title|Author|Translator|Editor)s?: *(\S.*(?:\n {4,}\S.*)*)")
_OLD_TITLE = re.compile(
    r"(?i)project gutenberg(?:'s)? etext of (.+?),? by ([^\n*]+(?:\n\w+(?=\n))?)"
)


@dataclass(frozen=True)
class Header:
    """What the header says about the book."""

    title: str | None = None
    author: str | None = None
    translator: str | None = None
    editor: str | None = None


def licence_cuts(text: str) -> list[Cut]:
    """Everything outside the markers. A file may hold several books, or lack either marker."""
    cuts: list[Cut] = []
    ended = small_print = None
    for marker in _MARKER.finditer(f"\n{text}"):
        small_print = marker.start() if marker["print"] else small_print
        if marker["book"]:
            if ended is None:
                ended = marker.start() if small_print is None or cuts else small_print
                follows = len(text) - marker.end() > _LONGEST_TRAILER or small_print is None
                ended = 0 if marker.start() < _LONGEST_HEADER and follows else ended
            cuts.append(Cut(ended, marker.end() - 1, "licence"))
            ended = None
        elif ended is None and (cuts or not marker["print"]):
            ended = marker.start()
    return cuts if ended is None else [*cuts, Cut(ended, len(text), "licence")]


def read_header(header: str) -> Header:
    fields = {name.lower(): " ".join(value.split()) for name, value in _FIELD.findall(header)}
    if "title" not in fields and (old := _OLD_TITLE.search(header)):
        return Header(old[1].strip(), " ".join(old[2].split()))
    return Header(**fields)
