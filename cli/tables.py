"""Writing a command's results, with what is needed to cite them."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quillprint.cli.terminal import notice, printable
from quillprint.core.errors import Refusal

if TYPE_CHECKING:
    import pandas as pd

    from quillprint.core.corpus.shelf import Shelf, Work


def writable_file(out: Path | None) -> Path | None:
    """Refuse a place that cannot be written before the work starts, and not after it."""
    if out and out.is_dir():
        raise Refusal(f"{out} is a folder. Give the name of a file to write.")
    if out and (out.is_file() or not out.exists()):
        writable_folder(out.resolve().parent)
    return out


def writable_folder(out: Path) -> Path:
    nearest = next(folder for folder in (out, *out.parents) if folder.exists())
    if not nearest.is_dir():
        raise Refusal(f"{nearest} is a file, so nothing can be written inside it.")
    if not os.access(nearest, os.W_OK):
        raise Refusal(f"{nearest}: you may not write in this folder.")
    return out


Out = Annotated[
    Path | None,
    typer.Option(callback=writable_file, help="Write the CSV here, and its provenance beside it."),
]
OutFolder = Annotated[Path, typer.Option(callback=writable_folder, help="The folder to write in.")]


def spare(out: Path | None, *inputs: str | Path) -> None:
    """Refuse to write a result over a file that it is made from."""
    if out and out.is_file() and any(Path(p).exists() and out.samefile(p) for p in inputs):
        raise Refusal(f"{out} is one of the inputs. Give another name to --out.")


def export(
    table: "pd.DataFrame", out: Path | None, shelf: "Shelf", *asked: "Work", **settings: object
) -> None:
    """Save the table, or else print it. The provenance goes beside it, or to standard error."""
    from quillprint.core.export import to_csv

    csv, about = to_csv(table), citation(shelf, *asked, **settings)
    if out is None:
        print(printable(csv), end="")
        notice(about)
    elif out.exists() and not out.is_file():  # a pipe, which has no place beside it
        out.write_text(csv, encoding="utf-8")
        notice(about)
    else:
        out = out.resolve()
        save(out.parent, {out.name: csv.encode(), f"{out.name}.about.json": about.encode()})


def citation(shelf: "Shelf", *asked: "Work", **settings: object) -> str:
    from quillprint.core.export import provenance

    return json.dumps(provenance(shelf, *asked, **settings), ensure_ascii=False)


def save(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write each file, whole or not at all."""
    from quillprint.core.atomic import atomic_write

    for name, data in files.items():
        try:
            with atomic_write(folder / name) as file:
                file.write(data)
        except OSError as error:  # it names the draft, which the user has never heard of
            raise Refusal(f"{folder / name}: {error.strerror}.") from error
