"""Learning a shelf, and attributing texts to its authors."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from quillprint.core.arrays import Floats
from quillprint.core.attribution.config import DEFAULT_CONFIG, FEWEST_TOKENS_OUTSIDER, Config
from quillprint.core.attribution.editions import fit_edition
from quillprint.core.attribution.models import DEFAULT, Model, parse_model
from quillprint.core.attribution.preprocessing import Preprocessor
from quillprint.core.attribution.results import Attribution, Evidence
from quillprint.core.attribution.sample import SentenceSet, whole_sample
from quillprint.core.attribution.stacked.model import StackedModel, fit_stacked
from quillprint.core.attribution.thresholds import nearest
from quillprint.core.cache import cached, entry_path
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.corpus.shelf_tokens import shelf_tokens
from quillprint.core.corpus.sources import Corpus, open_shelf
from quillprint.core.corpus.texts import QuestionedText, Texts, open_texts
from quillprint.core.errors import Refusal
from quillprint.core.memory import memory_lock
from quillprint.core.model_selection import spans_authors
from quillprint.core.parallel import parallel_map
from quillprint.core.progress import Progress, silent
from quillprint.core.text.tokeniser import batched

_CHARACTERS_AT_ONCE = 400_000
_BYTES_A_TOKEN = 180  # while learning
_PRELIMINARY_WORDS = 100_000
_ONE_WORK_EACH = (
    "Answers on this shelf are cautious. Most of its authors have only one work, so the model "
    "cannot tell their style from their subject: it gives no track record, and says “unsure” where "
    "it might say “none of these”. A second work by each would mend that."
)
_ONE_AUTHOR_EACH = (
    "Most of these groups have only one author, so the model cannot tell the groups from the "
    "authors, and gives no track record. A second author in each would mend that."
)


@dataclass(frozen=True, eq=False)
class Attributor:
    """A model that has learned a shelf. It keeps nothing that it is asked, and may be shared."""

    authors: tuple[str, ...]
    name: str
    """The model's, as given to `learn`."""
    preprocessor: Preprocessor = field(repr=False)
    model: Model = field(repr=False)
    columns: list[int] = field(repr=False)
    """Each author's column in the model, which orders them by their texts, not by their names."""
    refit: Callable[[], Attributor] | None = field(default=None, repr=False)
    """Fits the same model without punctuation, when a text of another edition first needs it."""

    @cached_property
    def _without_punctuation(self) -> Attributor | None:
        return self.refit() if self.refit and self.preprocessor.edition.marks_per_word else None

    @property
    def settings(self) -> dict[str, object]:
        """For the provenance: the model's name and, for the default one, all that was in effect."""
        settings: dict[str, object] = {"keep_names": self.preprocessor.keep_names}
        if isinstance(self.model, StackedModel):
            single = {"single_work_share": self.model.single_work_share}
            settings["config"] = asdict(self.model.config) | single
        return settings | {"model": self.name}

    def stored(self) -> Attributor:
        """A copy for the cache, which must not hold the training texts."""
        return replace(self, refit=None)

    def cautions(self, shelf: Shelf) -> list[str]:
        """What this model cannot say about the shelf that it learned, in a reader's words."""
        notes = []
        if not isinstance(self.model, StackedModel):
            notes.append(
                "This model cannot tell an outsider: it names someone on the shelf whoever wrote "
                "the text. Quillprint's own model can say “none of these”."
            )
        elif not self.model.thresholds[0].proven:
            notes.append(_ONE_AUTHOR_EACH if spans_authors(shelf.works) else _ONE_WORK_EACH)
        if scant := [author for author in shelf.authors if author not in self.authors]:
            notes.append(f"Left out, with too little text to learn from: {', '.join(scant)}.")
        return notes

    def attribute(self, texts: Texts, progress: Progress = silent) -> list[Attribution]:
        """A verdict for each text, in order. An empty one gets even odds and no author.

        `texts` is one or many of: a string, a `Path` and a `Work`.
        """
        strings = [work.text for work in open_texts(texts)]
        batches = list(batched(strings, _CHARACTERS_AT_ONCE))
        judged = parallel_map(self._attribute, batches, step="Judging", progress=progress)
        results = [result for batch in judged for result in batch]
        others = [t for t, result in enumerate(results) if result.other_edition]
        if others and (plain := self._without_punctuation):
            again = plain.attribute([strings[t] for t in others], progress)
            for t, result in zip(others, again, strict=True):
                results[t] = replace(result, other_edition=True)
        return results

    def attribute_entries(
        self, entries: Sequence[QuestionedText], progress: Progress = silent
    ) -> list[Attribution | None]:
        """A verdict for each entry, or None where its file could not be read."""
        results = self.attribute([entry.work for entry in entries], progress)
        return [None if e.error else r for e, r in zip(entries, results, strict=True)]

    def explain(self, text: str) -> Evidence:
        """Each token's contribution to each author's score."""
        reading = self.preprocessor.transform([work.text for work in open_texts(text)])
        if reading.other_edition[0] and (plain := self._without_punctuation):
            return plain.explain(text)
        tokens = reading.tokens
        contributions = _finite(self.model.contributions(reading.texts))[:, self.columns]
        return Evidence(
            text,
            self.authors,
            tokens.starts,
            tokens.ends(),
            tokens.is_word,
            reading.names,
            contributions,
        )

    def verify(self, texts: Texts) -> Floats:
        """Texts by authors: `Attribution.chance`. What a row lacks of 1 is for outsiders."""
        chances = [list(map(result.chance, self.authors)) for result in self.attribute(texts)]
        return np.reshape(chances, (-1, len(self.authors)))

    def _attribute(self, texts: Sequence[str]) -> list[Attribution]:
        reading = self.preprocessor.transform(texts)
        prediction = self.model.predict_proba(reading.texts)
        words, lengths = reading.tokens.word_counts.tolist(), reading.texts.lengths.tolist()
        probabilities = prediction.probabilities[:, self.columns]
        probabilities[reading.tokens.word_counts == 0] = 1 / len(self.authors)
        prose = reading.prose if prediction.jumbled is None else reading.prose & ~prediction.jumbled
        results = []
        for t, row in enumerate(_finite(probabilities).tolist()):
            shares, on_shelf = dict(zip(self.authors, row, strict=True)), None
            if prediction.on_shelf is not None and lengths[t] >= FEWEST_TOKENS_OUTSIDER:
                on_shelf = float(_finite(prediction.on_shelf[t]))
            isolation = 0 if prediction.isolation is None else prediction.isolation[t]
            thresholds = nearest(self.model.thresholds, lengths[t])
            results.append(
                thresholds.decide(words[t], shares, on_shelf, isolation)
                if prose[t]
                else Attribution(words[t], shares, "not-prose")
            )
            if reading.other_edition[t]:
                results[t] = replace(results[t], other_edition=True)
        return results


def learn(
    shelf: Corpus,
    keep_names: bool = False,
    model: str = DEFAULT,
    progress: Progress = silent,
    config: Config = DEFAULT_CONFIG,
) -> Attributor:
    """Fit an attribution model to a shelf's undisputed works. The result is cached.

    Parameters
    ----------
    shelf
        A shelf, or anything that `open_shelf` takes.
    keep_names
        Whether the names of people and places count as evidence.
    model
        The default, which docs/attribution.md describes, or another of `models.MODELS`.
    config
        The default model's settings, and for any model `ignore_punctuation` and `spellings`.

    Examples
    --------
    >>> model = learn("federalist")
    >>> paper = next(work for work in open_shelf("federalist").works if work.disputed)
    >>> model.attribute(paper)[0].verdict
    'Madison'
    """
    shelf, plain = open_shelf(shelf), replace(config, ignore_punctuation=True)
    stored = cached_fit(
        "attributor", lambda *args: fit(*args).stored(), shelf, keep_names, model, progress, config
    )
    return replace(stored, refit=partial(learn, shelf, keep_names, model, config=plain))


def learn_preliminary(
    shelf: Shelf,
    keep_names: bool = False,
    model: str = DEFAULT,
    progress: Progress = silent,
    config: Config = DEFAULT_CONFIG,
) -> Attributor | None:
    """A quick model of a sample's words, to answer with until `learn` has finished.

    None if `learn` will not be long, because the shelf is small or its model is cached.
    """
    if (
        model != DEFAULT
        or entry_path("attributor", _cache_key(shelf, keep_names, model, config)).exists()
        or shelf_tokens(shelf, progress).tokens.word_counts.sum() < 4 * _PRELIMINARY_WORDS
    ):
        return None
    quick = replace(config, most_words=_PRELIMINARY_WORDS, views=("words",), folds=2)
    return learn(shelf, keep_names, model, progress, quick)


def cached_fit[Made](
    kind: str,
    make: Callable[[SentenceSet, bool, str, Progress, Config], Made],
    corpus: Corpus,
    keep_names: bool,
    model: str,
    progress: Progress,
    config: Config = DEFAULT_CONFIG,
) -> Made:
    """Check the request, and cache `make`'s result for the shelf's whole sample."""
    shelf = open_shelf(corpus)
    shelf.require_rivals()
    parse_model(model)

    def build() -> Made:
        sample = whole_sample(shelf_tokens(shelf, progress), config.most_words)
        return make(sample, keep_names, model, progress, config)

    return cached(kind, _cache_key(shelf, keep_names, model, config), build)


def _cache_key(shelf: Shelf, keep_names: bool, model: str, config: Config) -> object:
    return shelf.fingerprint, keep_names, model, config


def fit(
    sample: SentenceSet,
    keep_names: bool,
    model: str,
    progress: Progress = silent,
    config: Config = DEFAULT_CONFIG,
) -> Attributor:
    """An attributor that knows these sentences and nothing else of their shelf."""
    plain = replace(config, ignore_punctuation=True)
    refit = partial(fit, sample, keep_names, model, config=plain)
    fitted: Model
    with memory_lock(_BYTES_A_TOKEN * sample.size, progress):
        edition, sample = fit_edition(sample, config)
        if parse_model(model)[0] == DEFAULT:
            fitted = fit_stacked(sample, keep_names, config, progress)
        else:  # imported here, since it brings in scikit-learn
            from quillprint.core.attribution.baselines.pipelines import fit_baseline

            fitted = fit_baseline(sample, keep_names, model, progress)
        authors = tuple(sorted(sample.authors))
        columns = [sample.authors.index(author) for author in authors]
        preprocessor = Preprocessor.fit(sample, keep_names, edition)
        return Attributor(authors, model, preprocessor, fitted, columns, refit)


def _finite(values: Floats) -> Floats:
    """NaN passes every threshold, so it must never reach a verdict."""
    if not np.isfinite(values).all():
        raise Refusal("The stored model is damaged. Delete Quillprint's cache and ask again.")
    return values
