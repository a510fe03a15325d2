"""The functions that most scripts need, in one place. docs/api.md shows them at work."""

from quillprint.core.attribution.attributor import learn
from quillprint.core.attribution.batch import probability_table
from quillprint.core.attribution.classifier import AuthorClassifier
from quillprint.core.attribution.evaluation import evaluate
from quillprint.core.corpus.documents import read_text
from quillprint.core.corpus.grouping import regroup
from quillprint.core.corpus.mirror.classics import fetch_classics
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.errors import Refusal
from quillprint.core.export import provenance
from quillprint.core.signature.clouds import cloud_files
from quillprint.core.signature.recipe import Recipe
from quillprint.core.signature.signatures import signatures
from quillprint.core.stylometry.concordance import concordance
from quillprint.core.stylometry.contrast import contrast
from quillprint.core.stylometry.likeness import likeness
from quillprint.core.stylometry.odd_one_out import odd_one_out
from quillprint.core.stylometry.phrases.learning import predictor
from quillprint.core.stylometry.phrases.tables import phrase_tables
from quillprint.core.stylometry.phrases.writing import suggest
from quillprint.core.stylometry.profiles import profiles
from quillprint.core.stylometry.rolling import rolling
from quillprint.core.stylometry.tree import tree
from quillprint.core.stylometry.verdicts import verdicts
from quillprint.core.stylometry.verification import verify

__all__ = [
    "AuthorClassifier",
    "Recipe",
    "Refusal",
    "Shelf",
    "Work",
    "cloud_files",
    "concordance",
    "contrast",
    "evaluate",
    "fetch_classics",
    "learn",
    "likeness",
    "odd_one_out",
    "open_shelf",
    "phrase_tables",
    "predictor",
    "probability_table",
    "profiles",
    "provenance",
    "read_text",
    "regroup",
    "rolling",
    "signatures",
    "suggest",
    "tree",
    "verdicts",
    "verify",
]
