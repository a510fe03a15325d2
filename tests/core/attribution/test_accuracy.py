"""Floors on real books that the model has never read. docs/attribution.md has the figures."""

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import log_loss
from sklearn.naive_bayes import MultinomialNB

from benchmarks.accuracy import measure
from quillprint.core.attribution.attributor import learn
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.corpus.sources import open_shelf


@pytest.fixture(scope="module")
def classics(shared_data):
    return learn(open_shelf(shared_data / "classics-train"))


@pytest.mark.parametrize(
    ("length", "floor"), [("sentence", 0.515), (50, 0.79), (200, 0.94), (1000, 0.99)]
)
def test_unread_classics(shared_data, classics, length, floor):
    task = pd.read_csv(shared_data / "tasks" / f"classics-{length}.csv")
    found = measure(classics, task.text, task.author)
    assert found["balanced"] >= floor
    assert found["calibration"] <= 0.04
    assert found["named"] >= (0.9 if length in (200, 1000) else 0.1)


def test_strangers_are_called_outsiders(shared_data, classics):
    texts = list(pd.read_csv(shared_data / "tasks" / "strangers-1000.csv").text)
    assert np.mean([result.reason == "outsider" for result in classics.attribute(texts)]) >= 0.9


def test_a_table_of_sentences(shared_data):
    attributor = learn(open_shelf(shared_data / "tasks" / "spooky-train.csv"), keep_names=True)
    task = pd.read_csv(shared_data / "tasks" / "spooky-test.csv")
    assert measure(attributor, task.text, task.author)["log loss"] <= 0.27


def test_the_spooky_split_gives_naive_bayes_its_published_log_loss(shared_data):
    train, test = (pd.read_csv(shared_data / f"tasks/spooky-{n}.csv") for n in ("train", "test"))
    counter = CountVectorizer(token_pattern=r"\w+", ngram_range=(1, 3), stop_words="english")
    counter.fit([*train.text, *test.text])
    bayes = MultinomialNB().fit(counter.transform(train.text), train.author)
    odds = bayes.predict_proba(counter.transform(test.text))
    assert log_loss(test.author, odds) == pytest.approx(0.467, abs=0.002)


def test_two_authors_name_few_outsiders(shared_data):
    works = [w for w in open_shelf("storytellers").works if w.author in ("Crane", "Twain")]
    texts = list(pd.read_csv(shared_data / "tasks" / "strangers-1000.csv").text)
    verdicts = [result.verdict for result in learn(Shelf("two", tuple(works))).attribute(texts)]
    assert np.mean([verdict is not None for verdict in verdicts]) <= 0.1


def test_an_author_with_no_rival_in_their_genre_is_not_given_all_of_it():
    papers = open_shelf("federalist").undisputed
    jay, hamilton = ([w for w in papers if w.author == name] for name in ("Jay", "Hamilton"))
    attributor = learn(Shelf("mixed", (*open_shelf("storytellers").works, *jay)))
    assert sum(result.verdict == "Jay" for result in attributor.attribute(hamilton)) <= 15
    assert [result.verdict for result in attributor.attribute(jay)] == ["Jay"] * 5
