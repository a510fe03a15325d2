from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.utils.class_weight import compute_sample_weight

from quillprint.core.attribution import evaluation
from quillprint.core.attribution.attributor import fit, learn
from quillprint.core.attribution.config import Config
from quillprint.core.attribution.evaluation import evaluate, examples
from quillprint.core.attribution.scorecard import Scorecard
from quillprint.core.corpus.grouping import regroup
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.shelf_tokens import shelf_tokens
from quillprint.core.errors import Refusal
from tests.invented import FAVOURITES, invented_shelf, prose


def card_of(truth, probabilities, named=None):
    truth = np.array(truth)
    named = np.ones(len(truth), dtype=bool) if named is None else np.array(named)
    return Scorecard(tuple("ABC"), truth, truth, truth, truth, np.array(probabilities), named)


PLOTS = {"ash": ["quiz", "jinx", "fop"], "elm": ["buck", "myth", "wedge"]}


def shelf_of_plots():
    """Authors who write alike, but every work is full of its own title."""
    works = [
        Work(author, title, prose("Alder", 1500, title).replace("anchor", title))
        for author, titles in PLOTS.items()
        for title in titles
    ]
    return Shelf("plots", tuple(works))


@given(st.integers(0, 1000))
def test_the_measures_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth = np.hstack([[0, 1, 2], rng.choice(3, 60, p=[0.6, 0.3, 0.1])])
    card = card_of(truth, rng.dirichlet([1, 1, 1], 63))
    weights = compute_sample_weight("balanced", truth)
    assert card.accuracy == pytest.approx(metrics.balanced_accuracy_score(truth, card.predicted))
    assert card.log_loss == pytest.approx(
        metrics.log_loss(truth, card.probabilities, sample_weight=weights)
    )
    assert np.array_equal(card.confusion, metrics.confusion_matrix(truth, card.predicted))
    precision, recall, _, _ = metrics.precision_recall_fscore_support(
        truth, card.predicted, average=None
    )
    assert np.allclose(card.to_frame()[["precision", "recall"]].T, [precision, recall])


def test_calibration_and_outcomes_worked_by_hand():
    sure, shaky = [0.9, 0.1, 0], [0.35, 0.65, 0]
    card = card_of([0, 1, 0, 1], [sure, sure, shaky, shaky], [True, True, True, False])
    assert card.calibration_error == pytest.approx((0.4 + 0.15) / 2)
    assert np.allclose(card.reliability(), [[6, 2, 0.65, 0.5], [9, 2, 0.9, 0.5]])
    assert card.outcomes().tolist() == [[1, 1], [2, 0]]


def test_accuracy_grows_with_length_and_passages_are_real():
    shelf = invented_shelf()
    result = evaluate(shelf)
    assert list(result.by_length) == ["sentence", "50", "200", "1000"]
    card = result.by_length["sentence"]
    assert 0.7 < card.accuracy < result.by_length["200"].accuracy == pytest.approx(1)
    assert not result.caveat
    for passage, leader, _ in card.passages(shelf_tokens(shelf), ~card.right):
        assert leader != passage.author
        assert passage.text in next(w.text for w in shelf.works if w.title == passage.title)


def test_nothing_is_scored_on_what_was_learned():
    card = evaluate(shelf_of_plots()).by_length["50"]
    assert card.accuracy == pytest.approx(0.5, abs=0.12)
    assert card.named.mean() < 0.1


def test_one_work_an_author_is_called_optimistic():
    result = evaluate(invented_shelf(works=1, words=600))
    assert "optimistic" in result.caveat
    assert "1000" not in result.by_length


def test_examples_come_with_a_model_that_did_not_read_their_works():
    passages, attributor = examples(shelf_of_plots())
    assert {passage.author for passage in passages} == {"ash", "elm"}
    unread = {title for titles in PLOTS.values() for title in titles} - set(
        attributor.preprocessor.bands
    )
    assert unread == {passage.title for passage in passages}


def by_decade(years, authors=tuple(FAVOURITES)):
    works = invented_shelf(authors, works=4, words=700).works
    dated = (replace(work, year=year) for work, year in zip(works, years, strict=True))
    return regroup(Shelf("dated", tuple(dated)), "decade")


def test_arbitrary_years_are_not_learned_through_their_authors():
    card = evaluate(by_decade([1850] * 8 + [1890] * 8)).by_length["200"]
    assert card.accuracy < 0.75


def test_a_group_with_one_author_cannot_be_told_from_that_author():
    shelf = by_decade([1850] * 4 + [1890] * 4, ["Alder", "Birch"])
    with pytest.raises(Refusal, match="cannot tell these groups from their authors: 1850s, 1890s"):
        evaluate(shelf)
    assert "cannot tell the groups from the authors" in learn(shelf).cautions(shelf)[0]


def test_one_authors_periods_are_tested_on_whole_works():
    assert not evaluate(by_decade([1850, 1850, 1890, 1890], ["Alder"])).caveat


def test_the_folds_use_the_model_that_is_served(monkeypatch):
    shelf, fitted = invented_shelf(words=900), []
    config = Config(medium_shelf=len(shelf_tokens(shelf).tokens.ids) - 1)  # its folds are smaller
    monkeypatch.setattr(
        evaluation, "fit", lambda *a, **k: fitted.append(fit(*a, **k)) or fitted[-1]
    )
    monkeypatch.setattr(evaluation, "_FORKED_TOKENS", 0)  # or the folds' models stay in their forks
    result, served = evaluate(shelf, config=config), learn(shelf, config=config)
    views = [[m.encoder.view for m in each.model.base_models[:-1]] for each in (*fitted, served)]
    assert views == [views[-1]] * 4
    assert result.settings == served.settings
    assert "characters" in config.for_size(config.medium_shelf).views
    assert "characters" not in served.settings["config"]["views"]


@pytest.mark.parametrize("paragraphs", [False, True])
def test_unpunctuated_text_is_tested_at_the_lengths_reported(paragraphs):
    def unpunctuated(text):
        words = text.replace(".", "").split()
        lines = (" ".join(words[start : start + 150]) for start in range(0, 2250, 150))
        return ("\n\n" if paragraphs else " ").join(lines)

    works = [replace(work, content=unpunctuated(work.text)) for work in invented_shelf().works]
    shelf = Shelf("transcripts", tuple(works))
    cards = evaluate(shelf).by_length
    assert list(cards) == ["50", "200", "1000"]
    for length, card in cards.items():
        for passage, _, _ in card.passages(shelf_tokens(shelf), card.truth >= 0, 50):
            assert 0.8 * int(length) <= len(passage.text.split()) <= 1.5 * int(length)


def test_an_evaluation_is_a_table_and_a_figure():
    result = evaluate(invented_shelf())
    accuracies = [card.accuracy for card in result.by_length.values()]
    assert result.to_frame()["accuracy"].tolist() == list(result.plot().data[0].y) == accuracies
    assert "calibration_error" in repr(result)
