"""The `disputed` command, and those that export the other tables of the Disputed text page."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from quillprint.cli.tables import Out, export
from quillprint.cli.terminal import (
    AsJson,
    Corpus,
    GroupBy,
    Only,
    load_shelf,
    notice,
    print_json,
    print_table,
    progress_bar,
)

app = typer.Typer()

Files = Annotated[
    list[Path] | None, Argument(help="Documents; by default, the shelf's disputed works.")
]


@app.command()
def disputed(
    corpus: Corpus,
    files: Files = None,
    as_json: AsJson = False,
    out: Out = None,
    by: GroupBy = "author",
    only: Only = None,
) -> None:
    """Say who wrote whole works, by three methods."""
    import pandas as pd

    from quillprint.core.stylometry.questions import asked_files, in_question
    from quillprint.core.stylometry.verdicts import METHODS, verdicts

    texts, shelf = asked_files(files or []), load_shelf(corpus, by, only)
    with progress_bar() as progress:
        results = verdicts(shelf, texts, progress)
    rows = [result.as_row() for result in results]
    if out:
        export(pd.DataFrame(rows), out, shelf, *in_question(shelf, texts))
    if as_json:
        print_json(rows)
    else:
        lines = [[r.title, *(vote or "-" for vote in r.votes.values()), r.summary] for r in results]
        print_table(["Title", *METHODS.values(), "Verdict"], lines)


@app.command()
def discriminant(
    corpus: Corpus,
    first: str,
    second: str,
    files: Files = None,
    feature: Annotated[
        list[str] | None,
        Option(help="As upon, work/works or '3 letters'. By default, Mosteller and Wallace's."),
    ] = None,
    forward: Annotated[bool, Option("--forward", help="List forward selection's steps.")] = False,
    out: Out = None,
    by: GroupBy = "author",
    only: Only = None,
) -> None:
    """Linear discriminant scores for two candidates, as CSV."""
    from quillprint.core.corpus.grouping import author_named
    from quillprint.core.stylometry.discriminant import MOSTELLER_WALLACE, select_forward, separate
    from quillprint.core.stylometry.questions import asked_files, in_question

    shelf, features = load_shelf(corpus, by, only), feature or []
    first, second = author_named(shelf, first), author_named(shelf, second)
    if forward:
        table = select_forward(shelf, first, second, features)
        export(table, out, shelf, first=first, second=second, features=features)
    else:
        features = features or list(MOSTELLER_WALLACE)
        texts = in_question(shelf, asked_files(files or []))
        result = separate(shelf, first, second, features, texts)
        notice(" ".join([f"Right on {result.accuracy:.1%} of held-out samples.", *result.doubts]))
        export(result.texts, out, shelf, *texts, first=first, second=second, features=features)


@app.command()
def rolling(
    corpus: Corpus,
    file: Path,
    windows: Annotated[bool, Option("--windows", help="Every stretch's probabilities.")] = False,
    out: Out = None,
    by: GroupBy = "author",
    only: Only = None,
) -> None:
    """Where the hand changes in a long document, as CSV."""
    from quillprint.core.stylometry.questions import asked_files
    from quillprint.core.stylometry.rolling import rolling

    (text,), shelf = asked_files([file]), load_shelf(corpus, by, only)
    with progress_bar() as progress:
        result = rolling(shelf, text, progress)
    export(result.window_table() if windows else result.hands, out, shelf, text, text=text.title)


@app.command()
def verify(
    corpus: Corpus,
    author: str,
    files: Files = None,
    out: Out = None,
    by: GroupBy = "author",
    only: Only = None,
) -> None:
    """Whether each work is by this author at all, as CSV."""
    import pandas as pd

    from quillprint.core.corpus.grouping import author_named
    from quillprint.core.stylometry.questions import asked_files, in_question
    from quillprint.core.stylometry.verification import verify

    shelf = load_shelf(corpus, by, only)
    author = author_named(shelf, author)
    texts = in_question(shelf, asked_files(files or []))
    with progress_bar() as progress:
        results = [(text.title, verify(shelf, text, progress)) for text in texts]
    rows = [(title, r.answer(author), r.probability(author), r.outsider) for title, r in results]
    table = pd.DataFrame(rows, columns=["title", "answer", "probability", "outsider"])
    export(table, out, shelf, *texts, author=author)


@app.command()
def odd_one_out(
    corpus: Corpus, author: str, out: Out = None, by: GroupBy = "author", only: Only = None
) -> None:
    """An author's works, least typical first, as CSV."""
    from quillprint.core.corpus.grouping import author_named
    from quillprint.core.stylometry.odd_one_out import odd_one_out

    shelf = load_shelf(corpus, by, only)
    author = author_named(shelf, author)
    with progress_bar() as progress:
        ranked = odd_one_out(shelf, author, progress)
    export(ranked, out, shelf, author=author)
