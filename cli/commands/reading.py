"""Commands that show what was read."""

import sys
from pathlib import Path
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
)

app = typer.Typer()


@app.command()
def works(
    corpus: Corpus, as_json: AsJson = False, by: GroupBy = "author", only: Only = None
) -> None:
    """List the works that were read, and point out any text that is there twice."""
    shelf = load_shelf(corpus, by, only)
    rows = [(work.author, work.title, work.words) for work in shelf.works]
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
    from quillprint.core.corpus.files import read_bytes

    document = read_document(
        file, sys.stdin.buffer.read() if file == "-" else read_bytes(Path(file))
    )
    cut = (f"[{trim.reason}]\n{trim.text.strip()}" for trim in document.trims)
    shown = "\n\n".join(cut) if trims else document.text.strip("\n")
    print(printable(shown) if sys.stdout.isatty() else shown)
