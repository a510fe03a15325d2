"""The default model's settings."""

from dataclasses import dataclass, replace

from quillprint.core.errors import Refusal

VIEWS = ("words", "characters", "subwords", "suffixes", "function words", "punctuation", "typing")
"""The name of each view in `stacked/views.py`."""
WINDOW = 1500
"""A longer text is scored in chunks of about this many tokens, and is no surer for its length."""
FEWEST_TOKENS_OUTSIDER = 120
"""In a shorter text, an odd passage and an outsider's look alike."""


@dataclass(frozen=True)
class Config:
    """Every tuned setting of the stacked model, besides the weights in `stacked/prior.json`.

    The defaults were chosen on the development tasks of `benchmarks/tasks.py`, and
    `benchmarks/ablation.py` measures what each is worth.

    Examples
    --------
    >>> Config().for_size(5_000_000).views
    ('words', 'subwords', 'suffixes')
    """

    ignore_punctuation: bool = False
    """Whether only the words count, for texts whose punctuation is an editor's."""
    spellings: tuple[tuple[str, str], ...] = ()
    """Pairs of a variant and the word to read in its place, on the shelf and in the texts."""
    most_words: int = 16_000_000
    """A larger shelf is thinned to this, the most prolific authors first, which bounds memory."""

    # Views: see `stacked/views.py`.
    views: tuple[str, ...] = VIEWS
    """The ways in which tokens are read, in any order. Words are always needed."""
    function_words: int = 300
    """How many of the commonest tokens that view keeps. The suffixes keep half as many whole."""
    longest_typed_work: int = 3000
    """In words. Where the median work is longer, typing habits are taken for an edition's."""
    typing_gain: float = 0.1
    """The share of punctuation's held-out errors that typing habits must save, to count."""
    medium_shelf: int = 1_000_000
    """Past this many tokens, subwords stand in for characters, typing is left out, and there are
    fewer epochs."""
    large_shelf: int = 3_000_000
    """Past this many, so are function words and punctuation, and there are fewer features."""

    # Base models.
    discount: float = 0.75
    """Kneser-Ney's absolute discount."""
    learning_rate: float = 0.25
    """AdaGrad's, in the linear models."""
    idf_power: float = 1
    """A linear model's feature is multiplied by its inverse document frequency to this power."""
    dispersion_power: float = 0.25
    """And it is divided by its dispersion between works, to this power."""

    # Stacker.
    folds: int = 5
    """At most. There are three past `medium_shelf`."""
    passage_weight: float = 0.3
    """What a held-out passage counts for. Those of different lengths share their sentences."""
    row_weight: float = 3
    """The same on a shelf of a table's rows, which are just like the texts that will be asked."""
    prior_strength: float = 3
    """The precision that holds each standardised weight to the prior's."""
    scale_strength: float = 1
    """The same for a factor that can shrink all the weights together."""

    # Verdicts.
    sure: float = 0.75
    """The least probability at which an author is named. About nine such in ten are right."""
    min_outsider_probability: float = 0.65
    """The least probability of an outsider at which the verdict is "none of these"."""
    short_text_odds: float = 4
    """A paragraph is taken to be this much likelier by someone on the shelf than not, since an odd
    passage is easily mistaken for an outsider's. From about 500 words the odds are even."""

    def __post_init__(self) -> None:
        if unknown := [view for view in self.views if view not in VIEWS]:
            raise Refusal(f"There is no view “{unknown[0]}”. The views are: {', '.join(VIEWS)}.")
        if "words" not in self.views:
            raise Refusal("The views must include “words”, by which prose is recognised.")

    def for_size(self, tokens: int) -> Config:
        """The settings that are in effect on a shelf of that many tokens."""
        limits = dict.fromkeys(("characters", "typing"), self.medium_shelf)
        limits |= dict.fromkeys(("function words", "punctuation"), self.large_shelf)
        if tokens <= self.medium_shelf and "characters" in self.views:
            limits |= {"subwords": 0}
        if self.ignore_punctuation:
            limits |= {"punctuation": 0, "typing": 0}
        views = tuple(view for view in self.views if tokens <= limits.get(view, tokens))
        folds = self.folds if tokens <= self.medium_shelf else min(self.folds, 3)
        return replace(self, views=views, folds=folds)


DEFAULT_CONFIG = Config()
