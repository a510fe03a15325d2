"""What counts as a token, and how it is spelled once an edition's habits are left out.

Every kind of quotation mark becomes `"`, every dash `—` and every ellipsis `…`. Apostrophes are
straightened, accents composed, and `_italics_` and line wrapping ignored.
"""

import unicodedata

import regex

LOWER, CAPITAL, UPPER = range(3)
"""A token's case. Punctuation and caseless scripts count as lower case."""
JOINED, SPACE, LINE, PARAGRAPH = range(4)
"""What stands before a token."""

_SKIPPED = r"\s_*\p{Cf}\p{Cc}"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"  # written without spaces between words
_LETTER = rf"[\p{{L}}\p{{M}}\xad--{_UNSPACED}ʼ]"
_TOKEN = rf"""
    (?i:[cdjlmnst]|(?:jus|lors|puis)?qu)['’ʼ](?=(?i:[aeiouhàâéèêîôœ]))  # l'homme is two words
  | {_LETTER}+ (?:['’ʼ]{_LETTER}+)*
  | \d+ (?:[.,]\d+)*
  | [-‐–—―]{{2,}} | \.(?:[ \n\r\xa0]{{0,2}}\.){{2,}}
  | [^{_SKIPPED}]
"""
_PIECE = regex.compile(rf"([{_SKIPPED}]*+)({_TOKEN}|\Z)", regex.VERBOSE | regex.V1)
_LINE_END = regex.compile(r"\r\n|[\n\r\u2028]")
_PLAIN = str.maketrans({"’": "'", "ʼ": "'", "\xad": None})
_USUAL_GAPS = {"": JOINED, " ": SPACE, "\n": LINE}


Piece = tuple[str, int, int, int, int]
"""A token's spelling, case, gap and length, and its width with the space before it. Pieces tile a
text, so their widths give every offset. Space at the very end is a piece with no spelling."""


def read_pieces(text: str) -> list[Piece]:
    word = text[1:]
    if word.isalpha() and word.isascii() and text[0] in " \n":  # most words, and quickly
        return [(word.lower(), _case(word), _USUAL_GAPS[text[0]], len(word), len(text))]
    return [_piece(lead, written) for lead, written in _PIECE.findall(text) if lead or written]


def _piece(lead: str, written: str) -> Piece:
    gap = _USUAL_GAPS[lead] if lead in _USUAL_GAPS else _gap(lead)
    return _spelling(written, gap), _case(written), gap, len(written), len(lead) + len(written)


def _case(written: str) -> int:
    return LOWER if not written[:1].isupper() else UPPER if written[1:].isupper() else CAPITAL


def _gap(lead: str) -> int:
    spaced = any(map(str.isspace, lead))
    return min(SPACE + len(_LINE_END.findall(lead)), PARAGRAPH) if spaced else JOINED


def _spelling(written: str, gap: int) -> str:
    if written.isascii() and written.isalnum():
        return written.lower()
    if not written:
        return ""
    if written in "\"'`‘’‚‛“”„‟«»‹›ʼ":
        return '"'
    if written in "-‐‑" and gap == JOINED:
        return "-"
    if written[0] in "-‐‑–—―":
        return "—"
    if written[0] == "…" or (written[0] == "." and len(written) > 1):
        return "…"
    plain = unicodedata.normalize("NFKC", written.translate(_PLAIN)).lower().strip()
    return plain or written
