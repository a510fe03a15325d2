"""Which tokens are names of people and places.

A capital in the middle of a sentence marks a name. Where any word might have one, at the start of
a sentence or in capitals throughout, the word's other uses in the same text decide. So "Baker
Street" is masked while "the baker" is not, and no text's masks depend on another text.

German gives every noun a capital, so there a name is a word that hardly ever follows an article.
"""

from functools import partial

import numpy as np

from quillprint.core.arrays import Bools, Ints, shifted
from quillprint.core.text.sentences import ABBREVIATIONS
from quillprint.core.text.spelling import CAPITAL, JOINED, LOWER, PARAGRAPH
from quillprint.core.text.tokens import Tokens

_NOT_NAMES = ABBREVIATIONS | frozenset(
    # Words with a capital that name no person or place: pronouns, titles, peoples and days.
    """i i'm i'll i've i'd o oh ah l' d' sie ihnen ihr ihre ihren ihrem ihrer
    m miss sir madam ma'am master mistress lady lord lordship ladyship squire sire honour monsieur
    madame mademoiselle monseigneur herr herrn frau fräulein majesty highness excellency emperor
    empress king queen prince princess duke duchess duc duchesse marquis marquise count countess
    comte comtesse vicomte baron baroness chevalier captain colonel major general lieutenant
    sergeant inspector doctor professor governor president judge pope cardinal bishop abbé uncle
    aunt father mother papa mamma brother sister cousin grandfather grandmother
    god god's dieu gott heaven providence almighty bible christians catholic protestant jewish
    english englishman british irish scotch scottish french frenchman german russian american
    italian spanish dutch swiss polish austrian prussian turkish indian european greek latin
    monday tuesday wednesday thursday friday saturday sunday january february september october
    november december christmas easter""".split()  # noqa: SIM905
)
_ARTICLES = frozenset(
    {"der", "die", "das", "den", "dem", "des", "im", "am", "zum", "zur", "vom", "ins", "beim"}
    | {"viel", "viele", "alle", "allen", "etwas", "zwei", "drei", "voll", "voller"}
    | {
        stem + ending
        for stem in ("ein", "kein", "mein", "dein", "sein", "ihr", "unser", "dies", "jed", "solch")
        for ending in ("", "e", "en", "em", "er", "es")
    }
)
_BARE_USES_PER_ARTICLE = 8
_FEWEST_BARE_USES = 3


def capitalises_nouns(tokens: Tokens) -> bool:
    """Whether the texts are German, the one living language in wide use that does."""
    telltale = tokens.among({"der", "und", "nicht", "ich", "ist", "zu", "sich"})
    return bool(telltale.sum() > 0.03 * len(telltale))


def find_names(
    tokens: Tokens, sentences: Ints, german: bool, familiar: Bools | None = None
) -> Bools:
    """Mark the names.

    A pasted text is too short to settle its own doubtful words. For one, `familiar` says which
    tokens a shelf knows as ordinary words, and any other with a capital is taken for a name.
    """
    opens = np.zeros(len(tokens.ids), dtype=bool)
    opens[sentences[:-1]] = True
    strange = np.zeros_like(opens) if familiar is None else ~familiar
    return tokens.by_block(partial(_names, german), opens, strange)


def _names(german: bool, tokens: Tokens, opens: Bools, strange: Bools) -> Bools:
    capital = (tokens.cases != LOWER) & ~tokens.among(_NOT_NAMES)
    telling = capital & (tokens.cases == CAPITAL) & ~_may_open(tokens, opens)
    firsts = np.arange(len(tokens.bounds)) * len(tokens.vocabulary)
    keys = firsts[:-1].astype(np.min_scalar_type(-firsts[-1] - 1)).repeat(np.diff(tokens.bounds))
    keys += tokens.ids

    def uses(which: Bools) -> Ints:
        """For each capitalised token, how many of `which` are the same word in the same text."""
        found = np.sort(keys[which])
        return (found.searchsorted(asked, "right") - found.searchsorted(asked))[back]

    asked, back = np.unique(keys[capital], return_inverse=True)
    lead = uses(telling) - uses(tokens.cases == LOWER)
    names = np.zeros(len(capital), dtype=bool)
    if german:
        article = tokens.among(_ARTICLES)
        inflected = tokens.among({t for t in tokens.vocabulary if t.endswith(("e", "en"))})
        noun = shifted(article) | (shifted(article, 2) & shifted(inflected & ~capital))
        noun &= tokens.gaps != PARAGRAPH
        lead -= (1 + _BARE_USES_PER_ARTICLE) * uses(capital & noun)
        names[capital] = lead >= _FEWEST_BARE_USES
        capital &= ~noun
    else:
        names[capital] = lead > 0
        names |= telling
    return names | (capital & strange)


def familiar_words(ids: Ints, names: Bools, size: int) -> Bools:
    """For each of `size` vocabulary entries, whether it is an ordinary word at least as often as
    it is a name."""
    ordinary = np.bincount(ids[~names], minlength=size)
    return (ordinary > 0) & (ordinary >= np.bincount(ids[names], minlength=size))


def _may_open(tokens: Tokens, opens: Bools) -> Bools:
    """Where any word may have a capital: after a stop, a colon, a dash or an opening quote."""
    quote = tokens.among({'"'})
    opening_quote = quote & shifted(tokens.gaps == JOINED, -1)
    marks = tokens.among({":", "—", "(", "[", "!", "?", "…", "¿", "¡"})
    opens = opens | shifted(opening_quote | marks)
    return opens | shifted(opens & ~tokens.is_word)
