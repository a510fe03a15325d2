"""Commands that show what was read."""

import sys
from typing import Annotated

import typer

from quillprint.cli.terminal import (
    AsJson,
    Corpus,
    GroupBy,
    Only,
    load_shelf,
    print_json,
    print_table,
    printable,
    read_input,
)

app = typer.Typer()


@app.command()
def works(
    corpus: Corpus, as_json: AsJson = False, by: GroupBy = "author", only: Only = None
) -> None:
    """List the works that were read."""
    shelf = load_shelf(corpus, by, only)
    rows = [(w.author, w.title, n) for w, n in zip(shelf.works, shelf.word_counts, strict=True)]
    if as_json:
        print_json([dict(zip(("author", "title", "words"), row, strict=True)) for row in rows])
    else:
        print_table(("Author", "Title", "Words"), [(a, t, f"{n:,}") for a, t, n in rows])


@app.command()
def text(
    file: Annotated[str, typer.Argument(help="A document, or - for standard input.")],
    trims: Annotated[bool, typer.Option("--trims", help="Print what was trimmed instead.")] = False,
) -> None:
    """Print a document's text as the analyses get it."""
    from quillprint.core.corpus.documents import read_document

    document = read_document(file, read_input(file))
    cut = (f"[{trim.reason}]\n{trim.text.strip()}" for trim in document.trims)
    shown = "\n\n".join(cut) if trims else document.text.strip("\n")
    print(printable(shown) if sys.stdout.isatty() else shown)
