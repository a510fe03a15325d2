"""Checks on a shelf's works that keep its results honest."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from quillprint.core.corpus.formats.document import unaccented
from quillprint.core.corpus.shelf import Shelf, Work

FEWEST_WORDS = 2500
"""An author with less is pointed out."""

_NUMBER = r"(?:\d+|[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten|first|second|third)"
_VOLUME = re.compile(
    r"(?i)(?<![^\W_])(?:vol|volume|part|pt|book|tome|band|teil|chapter|chap|ch)"
    rf"(?:[\W_]+(?:the )?{_NUMBER}|\d+)\b.*"
)
_MOST_NAMED = 8


def guarded_shelf(name: str, works: Iterable[Work], notices: Iterable[str] = ()) -> Shelf:
    """A shelf of the works, with a notice of whatever would mislead.

    Names that differ only in case or spacing become one author, and volumes become one novel.
    """
    merged, spellings = _one_spelling(list(works))
    joined = _with_volumes_joined(merged)
    known = [work for work in joined if not work.disputed]
    warnings = [*spellings, *_namesakes(known), *_copies(joined), *_thin_authors(known)]
    return Shelf(name, tuple(joined), (*notices, *warnings))


def _one_spelling(works: list[Work]) -> tuple[list[Work], list[str]]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for work in works:
        spellings[_spaced(work.author).casefold()][work.author] += 1
    chosen: dict[str, str] = {}
    notices = []
    for found in spellings.values():
        usual = _spaced(min(found, key=lambda name: (not name[:1].isupper(), -found[name], name)))
        chosen |= dict.fromkeys(found, usual)
        if len(found) > 1:
            listed = " and ".join(f'"{name}"' for name in sorted(found))
            notices.append(f"{listed} differ only in case or spacing, so all count as {usual}.")
    return [replace(work, author=chosen[work.author]) for work in works], notices


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _with_volumes_joined(works: list[Work]) -> list[Work]:
    novels = [(work.author, _novel(work.title)) for work in works]
    volumes = Counter(novels)
    return [
        replace(work, part_of=novel[1])
        if novel[1] and volumes[novel] > 1 and not work.part_of
        else work
        for work, novel in zip(works, novels, strict=True)
    ]


def _novel(title: str) -> str | None:
    """What is left of a volume's title without its number."""
    volume = _VOLUME.search(title)
    return " ".join(_words(title[: volume.start()])) if volume else None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", unaccented(name).casefold())


def _namesakes(works: Sequence[Work]) -> Iterator[str]:
    """Such as "Brontë" and "Bronte", or "Austen" and "Jane Austen". They may be two people."""
    seen: dict[frozenset[str], str] = {}
    for author in sorted({work.author for work in works}, key=lambda a: (len(_words(a)), a)):
        words = _words(author)
        surname = _words(author.partition(",")[0])[-1:]
        if other := seen.get(frozenset(words)) or seen.get(frozenset(surname)):
            yield f'"{other}" and "{author}" count as two authors. If they are one, use one name.'
        seen.setdefault(frozenset(words), author)


def _copies(works: Sequence[Work]) -> Iterator[str]:
    """One text under two authors. Partial copies are found later, among the tokens."""
    alike: dict[tuple[int, str], Work] = {}
    for work in works:
        first = alike.setdefault((len(work.text), work.text[:200] + work.text[-200:]), work)
        if first.author != work.author and first.text == work.text:
            yield (
                f"The same text is filed under two authors: {first.title} ({first.author}) "
                f"and {work.title} ({work.author})."
            )


def _thin_authors(works: Sequence[Work]) -> Iterator[str]:
    words: Counter[str] = Counter()
    for work in works:
        if words[work.author] < FEWEST_WORDS:
            words[work.author] += replace(work, content=work.text[: 20 * FEWEST_WORDS]).words
    thin = [f"{author} ({count:,})" for author, count in words.items() if count < FEWEST_WORDS]
    if thin:
        more = f" and {len(thin) - _MOST_NAMED} more" if len(thin) > _MOST_NAMED else ""
        yield (
            f"Too little text for firm results, at under {FEWEST_WORDS:,} words: "
            f"{', '.join(thin[:_MOST_NAMED])}{more}."
        )
