"""Learns the verifier's calibration from simulated shelves, and scores it on unseen corpora.

python -m benchmarks.verification DATA [--write]

Each corpus is scored with weights learned from the others. `--write` saves the weights learned
from all of them as core/verification/calibration.json.
"""

import argparse
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from benchmarks.background import SOURCES, count_passages, fit_background
from benchmarks.calibration import fit_soft_minimum
from benchmarks.tasks import excerpts
from quillprint.core.background import Background, load_background
from quillprint.core.calibration import Calibration, soft_minimum
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.verification.ngrams import HashedNgrams, encode
from quillprint.core.verification.profiles import KnownProfiles
from quillprint.core.verification.verifier import calibrated, fit_verifier, is_same

CALIBRATION = Path(__file__).parents[1] / "core" / "verification" / "calibration.json"
IMPORTANCE = {"alone": 1, "few": 1, "many": 1, "distant": 1, "pan": 2}
RIDGE = 4
_BACKGROUND = ["background cosine", "own background cosine"]
FAN_FICTION = {"en": "01-en", "fr": "03-fr", "it": "05-it", "pl": "07-pl", "es": "09-sp"}
PAN_LANGUAGES = {"du": "nl", "en": "en", "gr": "el", "sp": "es"}
NOT_STRANGERS = ("Burroughs", "Dick", "Lovecraft", "Poe", "Shelley", "Verne")
KNOWN_WORDS, ASKED_WORDS = (300, 1000, 4000, 12_000), (100, 300, 1000, 1000, 4000, 15_000)


class Corpus(NamedTuple):
    """Texts with an `author`, a `work`, a `size` and their n-grams as a `document`."""

    language: str
    known: pd.DataFrame
    asked: pd.DataFrame
    """If it has a column `same`, each text is asked of its `author` only."""


class Trial(NamedTuple):
    kind: str
    shelf: list[list[HashedNgrams]]
    texts: list[HashedNgrams]
    claims: list[tuple[int, int, bool]]
    """A text, an author, and whether the one is by the other."""
    names: list[str]
    """Those of the shelf's first authors, about whom the claims are."""


def read_corpora(data: Path) -> dict[str, Corpus]:
    """The corpora, none of which holds a text that a scored task asks about, PAN 2014's apart."""
    tables = {}
    for folder in sorted((data / "pan14").glob("*/")):
        known, asked = (pd.read_csv(folder / f"{name}.csv") for name in ("known", "claims"))
        tables[folder.name] = PAN_LANGUAGES[folder.name[:2]], known.assign(size=0), asked
    for language, name in FAN_FICTION.items():
        known = pd.read_csv(data / "pan18" / f"{name}/known.csv").assign(size=1000)
        known["author"] = f"{name} " + known.author  # as the background calls them
        both = pd.concat([known, known.assign(size=200, text=known.text.str[:1100])])
        tables[f"fanfic-{language}"] = language, both, both
    english = [data / "classics-train", *(data / "others" / name for name in NOT_STRANGERS)]
    shelves = {"english": english, "federalist": ["federalist"]}
    shelves |= {name: [data / name] for name in ("german", "spanish")}
    for (name, sources), language in zip(shelves.items(), ("en", "en", "de", "es"), strict=True):
        works = [work for source in sources for work in open_shelf(source).undisputed]
        known, asked = (
            pd.DataFrame(
                {"author": w.author, "work": w.part_of or w.title, "size": size, "text": text}
                for w in works
                for place, size in enumerate(sizes)
                for text in excerpts(w, size, 2 + place)[-2:][:1]
            )
            for sizes in (KNOWN_WORDS, ASKED_WORDS)
        )
        tables[name] = language, known, asked
    return {
        name: Corpus(language, *(_encoded(table, language) for table in pair))
        for name, (language, *pair) in tables.items()
    }


def _encoded(table: pd.DataFrame, language: str) -> pd.DataFrame:
    documents = encode(table.text.tolist(), language)
    return table.assign(document=documents).drop(columns="text").reset_index(drop=True)


def trials(name: str, corpora: dict[str, Corpus]) -> Iterator[Trial]:
    """Random shelves from a corpus. On a `distant` one, the rivals are from another genre."""
    corpus, rng = corpora[name], np.random.default_rng(0)
    others = [c for n, c in corpora.items() if c.language == corpus.language and _apart(n, name)]
    if "same" in corpus.asked:
        yield _trial("pan", corpus.known, corpus.asked, [], rng)
    for turn in range(200):
        distant = bool(others) and turn % 4 == 0
        size = 1 if distant else rng.choice([1, 1, 1, 2, 2, 2, 3, 4, 6, 10, 20, 40])
        rivals = []
        if distant:
            drawn = _draw(others[rng.integers(len(others))], rng.choice([1, 2, 5, 15]), rng)
            rivals = [list(own.document) for _, own in drawn.groupby("author")]
        kind = "distant" if distant else "alone" if size == 1 else "few" if size < 5 else "many"
        yield _trial(kind, _draw(corpus, size, rng), corpus.asked, rivals, rng)


def _apart(first: str, second: str) -> bool:
    """Whether two corpora have no writer in common. Lovecraft is in both sets of English novels."""
    return first != second and {first, second} != {"english", "en_novels"}


def _draw(corpus: Corpus, authors: int, rng: np.random.Generator) -> pd.DataFrame:
    """The known texts of random authors. Unless there are claims, a work of each is kept back."""
    known = corpus.known[corpus.known["size"] == rng.choice(corpus.known["size"].unique())]
    known = known[known.author.isin(rng.permutation(list(known.author.unique()))[:authors])]
    if "same" in corpus.asked:
        return known
    known = known.sample(frac=1, random_state=rng).drop_duplicates(["author", "work"])
    by_author = known.groupby("author")
    most = np.clip(by_author.work.transform("size") - 1, 1, rng.choice([1, 2, 3, 5]))
    return known[by_author.cumcount() < most]


def _trial(
    kind: str,
    known: pd.DataFrame,
    asked: pd.DataFrame,
    rivals: list[list[HashedNgrams]],
    rng: np.random.Generator,
) -> Trial:
    shelf, texts, claims = [], [], []
    if "same" not in asked:
        asked = asked[~(asked.author + asked.work).isin(known.author + known.work)]
    for place, (author, own) in enumerate(known.groupby("author")):
        shelf.append(list(own.document))
        theirs = asked.author == author
        if "same" in asked:
            chosen = asked[theirs].assign(same=asked.same == "Y")
        elif place < 4:
            sides = asked[theirs].assign(same=True), asked[~theirs].assign(same=False)
            chosen = pd.concat(side.sample(min(len(side), 4), random_state=rng) for side in sides)
        else:
            continue
        claims += [(len(texts) + t, place, same) for t, same in enumerate(chosen.same)]
        texts += list(chosen.document)
    return Trial(kind, shelf + rivals, texts, claims, sorted(set(known.author)))


def unseen_background(data: Path, language: str, writer: str) -> Background:
    """The language's background, less a third of its writers if this one is among them."""
    writers = sorted(set(count_passages(data, language).authors)) if language in SOURCES else []
    if writer not in writers:
        return load_background(language)
    return _background_without(data, language, tuple(writers[writers.index(writer) % 3 :: 3]))


@cache
def _background_without(data: Path, language: str, writers: tuple[str, ...]) -> Background:
    return fit_background(count_passages(data, language).without(writers))


def simulate(data: Path, corpora: dict[str, Corpus]) -> pd.DataFrame:
    """A row for each claim, with the verifier's terms. Each corpus weighs the same in each kind of
    trial, and so do true and false claims."""
    tables = []
    for name, corpus in corpora.items():
        for trial in trials(name, corpora):
            texts, authors, same = map(np.array, zip(*trial.claims, strict=True))
            terms = fit_verifier(trial.shelf, corpus.language).terms(trial.texts)
            table = pd.DataFrame(
                {k: term[texts, authors] for k, term in terms.items()}, dtype=float
            )
            for author in np.unique(authors):
                background = unseen_background(data, corpus.language, trial.names[author])
                profile = KnownProfiles.fit(background, [trial.shelf[author]])
                asked = [trial.texts[text] for text in texts[authors == author]]
                for term, values in profile.terms(asked).items():
                    table.loc[authors == author, term] = np.resize(values, len(asked))
            tables.append(table.assign(corpus=name, kind=trial.kind, same=same))
    claims = pd.concat(tables, ignore_index=True)
    alike = claims.groupby(["corpus", "kind", "same"]).same.transform("size")
    weight = claims.kind.map(IMPORTANCE) / alike
    return claims.assign(weight=weight / weight.mean())


def fit_calibration(claims: pd.DataFrame) -> Calibration:
    """The weights with the least log loss. The first function does not get the cosine.

    The third is fitted after the others, so that the background can only lower the odds: all the
    writers of another century or genre depart from it alike, and would pass for one. It has no say
    without a background, and next to none among dozens of rivals, who are a better one.
    """
    terms = claims.columns.drop(["corpus", "kind", "same", "weight", "no background", *_BACKGROUND])
    tables = claims[[term for term in terms if "cosine" not in term]], claims[terms]
    two = fit_soft_minimum(tables, claims.same.to_numpy(), claims.weight.to_numpy(), RIDGE)
    some = claims[claims["no background"] == 0]
    table = some[["intercept", "size", "tested", "cohort", *_BACKGROUND]]
    fixed = soft_minimum(some, two)
    (third,) = fit_soft_minimum([table], some.same.to_numpy(), some.weight.to_numpy(), RIDGE, fixed)
    return [*two, {**third, "no background": 30, "crowd": 6}]


def scorecard(claims: pd.DataFrame) -> pd.Series:
    """Cllr is the log loss in bits, which is 1 for knowing nothing. For c@1, "can't tell" is
    unanswered or, split at 0.5 as PAN does, only a probability of exactly 0.5 is."""
    answers, same, weight = expit(claims.odds).map(is_same), claims.same, claims.weight
    auc = roc_auc_score(same, claims.odds, sample_weight=weight)
    bits = np.logaddexp(0, np.where(same, -claims.odds, claims.odds)) / np.log(2)
    card = {"claims": len(claims), "AUC": auc}
    card["AUC x c@1"] = auc * _c_at_1(answers == same, answers.isna(), weight)
    card["split at 0.5"] = auc * _c_at_1((claims.odds > 0) == same, claims.odds == 0, weight)
    card["Cllr"] = np.average(bits, weights=weight)
    for truth, answer in ((True, True), (True, False), (False, True), (False, False)):
        own = same == truth
        label = f"{'true' if truth else 'false'}: {'yes' if answer else 'no'}"
        card[label] = np.average(answers[own] == answer, weights=weight[own])
    return pd.Series(card)


def _c_at_1(right: pd.Series, unanswered: pd.Series, weight: pd.Series) -> float:
    """Accuracy that credits each unanswered claim with itself (Peñas and Rodrigo 2011)."""
    accuracy = np.average(right & ~unanswered, weights=weight)
    return accuracy * (1 + np.average(unanswered, weights=weight))


def report(claims: pd.DataFrame) -> None:
    odds = pd.Series(0.0, claims.index)
    for name, own in claims.groupby("corpus"):
        odds[own.index] = calibrated(own, fit_calibration(claims[claims.corpus != name]))
    claims = claims.assign(odds=odds)
    pan = claims[claims.kind == "pan"].assign(weight=1)
    print("PAN 2014, all claims together", scorecard(pan).round(3).to_string(), sep="\n")
    for groups in (pan.groupby("corpus"), claims.groupby("kind"), claims.groupby("corpus")):
        print(groups.apply(scorecard).round(3).to_string())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    claims = simulate(arguments.data, read_corpora(arguments.data))
    report(claims)
    if arguments.write:
        CALIBRATION.write_text(json.dumps(fit_calibration(claims), indent=2) + "\n")


if __name__ == "__main__":
    main()
