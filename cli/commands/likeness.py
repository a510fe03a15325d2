"""Commands that compare a shelf's works by Delta: tables, a map, trees and a network.

They share a dozen options, so each is a dataclass that inherits them, with a `run` method.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from quillprint.cli.features import Counting, Culling, Distance, WordList, Words, read_features
from quillprint.cli.outputs import require_suffix
from quillprint.cli.tables import Out, Plot, citation, export, save_cited, save_plot
from quillprint.cli.terminal import Corpus, GroupBy, Only, load_shelf, notice, progress_bar
from quillprint.core.errors import Refusal

if TYPE_CHECKING:
    import pandas as pd

    from quillprint.core.stylometry.likeness import Likeness

app = typer.Typer()

_NEWICK, _GEXF = (".nwk", ".newick", ".tre"), (".gexf",)


def _command(name: str) -> Callable[[Any], Any]:
    """Register a dataclass as a command, whose parameters are its fields."""

    def register(options: Any) -> Any:
        app.command(name)(wraps(options, updated=())(lambda **given: options(**given).run()))
        return options

    return register


def _table_or(suffixes: tuple[str, ...], form: str) -> Any:
    advice = (
        f"end the name in .csv for a table, or {suffixes[0]} for {form}. For a figure, use --plot."
    )

    def check(out: Path | None) -> Path | None:
        return require_suffix(out, (".csv", ".tsv", *suffixes), advice)

    return Option(
        callback=check, help=f"Write the CSV here, or {form} if it ends in {suffixes[0]}."
    )


Step = Annotated[
    int | None,
    Option(min=1, help="Take the consensus over every so many words. By default a tenth."),
]
Start = Annotated[int | None, Option(min=1, help="The fewest words in it. By default one step.")]


@dataclass
class _Counted:
    """The options that say which texts to take and what to count in them."""

    corpus: Corpus
    files: Annotated[list[Path] | None, Argument(help="Documents to place among the works.")] = None
    authors: Annotated[bool, Option("--authors", help="Take each author's works as one.")] = False
    words: Words = 500
    culling: Culling = 0
    counting: Counting = "words"
    word_list: WordList = None
    sample_words: Annotated[int | None, Option(help="Cut texts into samples this long.")] = None
    random_samples: Annotated[int, Option(help="Draw this many of those at random instead.")] = 0
    seed: Annotated[int, Option(min=0, help="For whatever is drawn at random.")] = 0
    by: GroupBy = "author"
    only: Only = None
    out: Out = None

    def count(self, **more: Any) -> Likeness:
        """Run `likeness`, and keep the inputs and settings that a result has to cite."""
        from quillprint.core.corpus.texts import open_texts
        from quillprint.core.stylometry.likeness import likeness
        from quillprint.core.stylometry.questions import disputed_works

        features = read_features(self.counting, self.word_list)
        self.shelf = load_shelf(self.corpus, self.by, self.only)
        self.placed = (*disputed_works(self.shelf), *open_texts(self.files or [], notice))
        settings: dict[str, Any] = more | {
            "words": self.words,
            "culling": self.culling / 100,
            "sample_words": self.sample_words,
            "random_samples": self.random_samples,
            "seed": self.seed,
        }
        self.settings = settings | features.settings | {"authors": self.authors}
        with progress_bar() as progress:
            settings |= {"whole_authors": self.authors, "features": features}
            works = likeness(self.shelf, self.placed, progress=progress, **settings)
        for message in works.notices:
            notice(message)
        return works

    def save(self, result: pd.DataFrame | str, **settings: Any) -> None:
        """Write a table, or a file's finished text, with its provenance."""
        settings |= self.settings
        if isinstance(result, str):
            save_cited(result, self.out, citation(self.shelf, *self.placed, **settings))
        else:
            export(result, self.out, self.shelf, *self.placed, **settings)


@dataclass
class _Compared(_Counted):
    """The further options of the commands that measure distances and draw them."""

    delta: Distance = "cosine"
    colour: Annotated[str | None, Option(help="Colour by decade, tag or any other column.")] = None
    plot: Plot = None

    def compare(self) -> Likeness:
        works = self.count(delta=self.delta)
        self.settings["colour"] = self.colour
        return works.coloured(self.colour) if self.colour else works


@_command("frequencies")
@dataclass
class Frequencies(_Counted):
    """Each work's rates of the commonest words, as CSV."""

    def run(self) -> None:
        self.save(self.count().frequency_table())


@_command("distances")
@dataclass
class Distances(_Compared):
    """Delta between every two works, as CSV. The figure is their tree."""

    def run(self) -> None:
        from quillprint.core.stylometry.tree import tree

        works = self.compare()
        self.save(works.distance_table())
        save_plot(self.plot, lambda: tree(works, seed=self.seed).plot())


@_command("map")
@dataclass
class Map(_Compared):
    """The works' places on a PCA or MDS map, as CSV."""

    projection: Annotated[str, Option(help="pca or mds.")] = "pca"
    loadings: Annotated[bool, Option("--loadings", help="Give the words' weights instead.")] = False

    def run(self) -> None:
        placed = self.compare().map(self.projection)
        table = placed.loadings if self.loadings else placed.points
        if table is None:
            raise Refusal("Only principal components have loadings.")
        self.save(table, map=self.projection, explained=placed.explained)
        save_plot(self.plot, placed.plot_loadings if self.loadings else placed.plot)


@_command("tree")
@dataclass
class Tree(_Compared):
    """A dendrogram or a consensus tree, as CSV or Newick."""

    linkage: Annotated[str, Option(help="ward.D, ward.D2, average, complete or single.")] = "ward.D"
    rounds: Annotated[int, Option(help="Bootstrap draws of the words, for support.")] = 100
    consensus: Annotated[bool, Option("--consensus", help="Keep what most trees share.")] = False
    start: Start = None
    step: Step = None
    strength: Annotated[float, Option(help="The share of them that must agree.")] = 0.5
    out: Annotated[Path | None, _table_or(_NEWICK, "Newick")] = None

    def run(self) -> None:
        from quillprint.core.stylometry.tree import consensus_tree, tree

        works = self.compare()
        settings: dict[str, Any] = {"linkage": self.linkage}
        with progress_bar() as progress:
            if self.consensus or self.start or self.step or self.strength != 0.5:
                counts = _word_counts(works, self.start, self.step)
                settings |= {"counts": counts, "strength": self.strength}
                grown = consensus_tree(works, progress=progress, **settings)
            else:
                settings["rounds"] = self.rounds
                grown = tree(works, seed=self.seed, progress=progress, **settings)
        as_newick = self.out and self.out.suffix.lower() in _NEWICK
        self.save(grown.to_newick() if as_newick else grown.to_frame(), **settings)
        save_plot(self.plot, grown.plot)


@_command("network")
@dataclass
class Network(_Compared):
    """A bootstrap consensus network, as CSV or as GEXF for Gephi."""

    start: Start = None
    step: Step = None
    neighbours: Annotated[int, Option(help="How many each work is tied to.")] = 3
    out: Annotated[Path | None, _table_or(_GEXF, "GEXF")] = None

    def run(self) -> None:
        from quillprint.core.stylometry.network import consensus_network

        works = self.compare()
        counts = _word_counts(works, self.start, self.step)
        with progress_bar() as progress:
            graph = consensus_network(works, counts, self.neighbours, progress)
        as_gexf = self.out and self.out.suffix.lower() in _GEXF
        result = graph.to_gexf() if as_gexf else graph.to_frame()
        self.save(result, counts=counts, neighbours=self.neighbours)
        save_plot(self.plot, graph.plot)


def _word_counts(works: Likeness, start: int | None, step: int | None) -> list[int]:
    """The numbers of words that `--start` and `--step` ask a consensus to be taken over."""
    from quillprint.core.stylometry.tree import word_counts

    if not (start or step):
        return word_counts(works)
    step = step or word_counts(works)[0]
    first = start or step
    return word_counts(works, range(first, max(first, len(works.words)) + 1, step))
