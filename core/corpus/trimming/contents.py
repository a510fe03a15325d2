"""Tables of contents and lists of illustrations."""

import re

from quillprint.core.corpus.trimming.paragraphs import Cut, Paragraph, cut
from quillprint.core.corpus.trimming.prefaces import PREFACE_HEADING

_HEADING = re.compile(
    r"(?i)\W*(?:(?:table of |detailed )?contents(?: of vol[\w. ]+)?|(?:list of )?illustrations"
    r"|inhalt(?:sverzeichnis)?|table des mati[eè]res)\W*(?:$|page\b|chapter\b)"
)
_PAGE_NUMBER = re.compile(r"\s(?:\d{1,4}|[ivxl]{2,6})$")
_DASH = re.compile(r"--|—")
_LINE_OF_STORY = tuple(""".!?"'”’«»""")
_LONGEST_ENTRY = 700
_LINES_BEFORE_PROSE = 30


def contents_cuts(front: list[Paragraph]) -> list[Cut]:
    """Each list runs from its heading to the headings of the prose that follows it."""
    cuts: list[Cut] = []
    stop = 0
    for i, paragraph in enumerate(front):
        if i >= stop and (_HEADING.match(paragraph.text) or _lists_chapters(front, i)):
            prose = next((j for j in range(i + 1, len(front)) if not _is_entry(front, j)), None)
            if prose is None:
                break
            stop = i + 1 + _entries_among(front[i + 1 : prose])
            cuts += cut(front[i:stop], "contents")
        elif paragraph.opens_book and i >= stop:
            break
    return cuts


def _lists_chapters(front: list[Paragraph], i: int) -> bool:
    """A numbered list with no heading. After prose, it is more likely to be the author's."""
    lines = _lines(front[i])
    listed = len(lines) > 4 and all(line.is_numbered for line in lines)
    return listed and not any(p.is_prose and len(p.text) > 200 for p in front[max(i - 3, 0) : i])


def _lines(paragraph: Paragraph) -> list[Paragraph]:
    return [Paragraph(0, 0, line) for line in paragraph.written.split("\n") if line.strip()]


def _is_entry(front: list[Paragraph], i: int) -> bool:
    paragraph, lines = front[i], _lines(front[i])
    starts = [line for line in lines if not line.text[:1].islower()]  # not "part of the way"
    listed = sum(line.is_numbered or bool(_PAGE_NUMBER.search(line.text)) for line in starts)
    if 3 * listed >= len(lines) and (len(lines) > 2 or len(paragraph.text) < 120):
        return True
    if len(lines) > 2 and _HEADING.match(front[i - 1].text):
        return not paragraph.is_prose or not any(line.text[:1].islower() for line in lines)
    if len(paragraph.text) > _LONGEST_ENTRY:
        return False
    numbered = paragraph.is_numbered or front[i - 1].is_numbered
    followed = any(later.is_numbered or later.is_heading for later in front[i + 1 : i + 2])
    summary = numbered and followed and len(_DASH.findall(paragraph.text)) > 1
    around = front[max(i - 4, 0) : i] + front[i + 1 : i + 4]
    caption = len(paragraph.text) < 80 and not any(p.is_prose or p.opens_book for p in around)
    return summary or caption or not paragraph.is_prose


def _entries_among(run: list[Paragraph]) -> int:
    """How many of the paragraphs between a list's heading and the next prose belong to the list."""
    first = None
    for i in range(len(run) - 1, max(len(run) - _LINES_BEFORE_PROSE, -1), -1):
        paragraph = run[i]
        if first is None and _opens_section(paragraph):
            first = i
        elif first is not None and paragraph.opens_book and _opens_section(paragraph):
            first = i if run[first].opens_book and first - i <= 2 else first  # Part I, Chapter I
        elif paragraph.is_numbered and not paragraph.is_prose:
            break
    if first is not None:
        return first
    kept = len(run)
    while kept and run[kept - 1].text.endswith(_LINE_OF_STORY) and len(run) - kept < 4:
        kept -= 1  # they may be short first lines
    titled = kept > 1 and run[kept - 1].is_heading and not _PAGE_NUMBER.search(run[kept - 1].text)
    return kept - titled


def _opens_section(paragraph: Paragraph) -> bool:
    single = not any(line.is_numbered for line in _lines(paragraph)[1:])
    return single and (paragraph.opens_book or bool(PREFACE_HEADING.match(paragraph.text)))
