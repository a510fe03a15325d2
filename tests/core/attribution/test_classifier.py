from sklearn.model_selection import cross_val_score

from quillprint.core.attribution.classifier import AuthorClassifier
from tests.invented import prose


def test_works_in_cross_validation():
    authors = ["Birch", "Alder"] * 6
    texts = [prose(author, 200, seed) for seed, author in enumerate(authors)]
    assert cross_val_score(AuthorClassifier(), texts, authors, cv=2).tolist() == [1, 1]
