"""The little words of each language, and which language a shelf is in."""

import functools
from collections.abc import Mapping

import stop_words as published

# The published English list runs to 1,300 words and takes "home" and "strongly" with it.
_ENGLISH = """a about above across after again against all along already also although always am
among amongst an and another any anybody anyone anything are around as at away back be because been
before behind being below beneath beside besides between beyond both but by can cannot could did do
does doing done down during each either else enough even ever every everybody everyone everything
few for from had has have having he hence her here hers herself him himself his how however i if in
into is it its itself just least less many may me might mine more most much must my myself neither
never no nobody none nor not nothing now of off often on once one only onto or other others ought
our ours ourselves out over own per same shall she should since so some somebody someone something
such than that the their theirs them themselves then there therefore these they this those though
through thus till to too toward towards under unless until up upon us very was we well were what
whatever when whence where whether which while whilst who whom whose why will with within without
would yes yet you your yours yourself yourselves"""
_SHARE_OF_PROSE = 0.15


@functools.cache
def stop_words(language: str) -> frozenset[str]:
    """The words that say little about a text's matter. `language` is a name such as "french"."""
    words = _ENGLISH.split() if language == "english" else published.get_stop_words(language)
    return frozenset(word.lower() for word in words)


def language_of(counts: Mapping[str, int]) -> str | None:
    """The language whose stop words make up most of these words, or None if none comes near."""
    covered = {
        language: sum(counts.get(word, 0) for word in stop_words(language))
        for language in sorted(published.AVAILABLE_LANGUAGES)
    }
    best = max(covered, key=covered.__getitem__)
    return best if covered[best] > _SHARE_OF_PROSE * sum(counts.values()) else None
