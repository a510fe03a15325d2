"""The commands that find and download Project Gutenberg's books."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from quillprint.cli.terminal import AsJson, notice, print_json, print_table, printable, progress_bar
from quillprint.core.errors import Refusal

app = typer.Typer()

Mirror = Annotated[
    list[str] | None,
    typer.Option(metavar="URL", help="Use this mirror. May be repeated. Or set QUILLPRINT_MIRROR."),
]


@app.command()
def fetch(
    shelf: Annotated[str, typer.Argument(help="classics, or the shelf to put the books on.")],
    numbers: Annotated[
        list[int] | None, typer.Argument(help="The books' numbers, as `search` prints them.")
    ] = None,
    mirror: Mirror = None,
    folder: Annotated[
        Path | None, typer.Option("--from", help="Take the classics from copies in this folder.")
    ] = None,
    author: Annotated[str | None, typer.Option(help="File the books under this name.")] = None,
) -> None:
    """Download the classics, or any books by number. Run it again to resume."""
    from quillprint.core.corpus.library.shelves import CLASSICS
    from quillprint.core.corpus.mirror.catalogue import open_catalogue
    from quillprint.core.corpus.mirror.classics import fetch_classics
    from quillprint.core.corpus.mirror.downloads import download_books

    mirrors = mirror or ()
    if not numbers and shelf != CLASSICS:
        raise Refusal(f"Give the numbers of the books to put on {shelf}, or fetch {CLASSICS}.")
    if folder and (numbers or mirrors):
        raise Refusal("--from goes with neither book numbers nor --mirror.")
    if author and not numbers:
        raise Refusal("--author goes with book numbers.")
    with progress_bar() as progress:
        if numbers:
            books = open_catalogue(mirrors, progress).numbered(numbers)
            fetched = download_books(shelf, books, mirrors, author, progress)
        else:
            fetched = fetch_classics(mirrors, folder, progress)
    for failure in fetched.failures:
        notice(failure)
    if not fetched.complete:
        raise Refusal(str(fetched))
    print(printable(fetched))


@app.command()
def search(
    author: Annotated[str, typer.Argument(help="All or part of the writer's name.")] = "",
    title: Annotated[str, typer.Option(help="Words of the title.")] = "",
    language: Annotated[str, typer.Option(help="A code, such as en or fr.")] = "",
    mirror: Mirror = None,
    as_json: AsJson = False,
) -> None:
    """Search Project Gutenberg's catalogue."""
    from quillprint.core.corpus.mirror.catalogue import open_catalogue

    if not (author or title or language):
        raise Refusal("Give an author, --title or --language to search for.")
    with progress_bar() as progress:
        books = open_catalogue(mirror or (), progress).search(author, title, language)
    if as_json:
        print_json([asdict(book) for book in books])
    elif books:
        rows = [
            (b.number, b.author, " ".join(b.languages), b.translator or "", b.title) for b in books
        ]
        print_table(("number", "author", "language", "translator", "title"), rows)
    else:
        notice("No book matches.")
