"""Writing a command's table as CSV, with what is needed to cite it."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quillprint.cli.terminal import notice, printable, save_table

if TYPE_CHECKING:
    import pandas as pd

    from quillprint.core.corpus.shelf import Shelf

Out = Annotated[
    Path | None, typer.Option("--out", help="Write the CSV here, and its provenance beside it.")
]


def export(table: "pd.DataFrame", out: Path | None, shelf: "Shelf", **settings: object) -> None:
    """Save the table, or else print it. The provenance goes beside it, or to standard error."""
    from quillprint.core.atomic import atomic_write
    from quillprint.core.export import provenance, to_csv

    about = json.dumps(provenance(shelf, **settings), ensure_ascii=False)
    if out is None:
        print(printable(to_csv(table)), end="")
        notice(about)
        return
    save_table(table, out)
    with atomic_write(Path(f"{out}.about.json")) as file:
        file.write(about.encode())
