"""Many texts at once: in from tables or documents, and out as a table of probabilities."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from quillprint.core.attribution.results import Attribution
from quillprint.core.corpus.documents import read_text
from quillprint.core.corpus.tables import TABLE_SUFFIXES, read_texts

if TYPE_CHECKING:
    import pandas as pd


def read_batch(
    files: Iterable[tuple[str, bytes]], column: str | None = None
) -> tuple[list[str], list[str]]:
    """The ids and texts of named files: a text for each row of a table, or for a whole document."""
    ids: list[str] = []
    texts: list[str] = []
    for name, data in files:
        if name.lower().endswith(TABLE_SUFFIXES):
            row_ids, row_texts = read_texts(name, data, column)
            ids += row_ids
            texts += row_texts
        else:
            ids.append(PurePath(name).name)
            texts.append(read_text(name, data) if data.strip() else "")
    return ids, texts


def probability_table(
    ids: Sequence[str], results: Sequence[Attribution], verdicts: bool = False
) -> "pd.DataFrame":
    """A row for each text: `id` and a column for each author, which is Kaggle's form."""
    import pandas as pd  # slow to import, and one text's answer needs no table

    table = pd.DataFrame([result.probabilities for result in results])
    if verdicts:
        for heading in ("reason", "verdict", "words"):
            table.insert(0, heading, [getattr(r, heading) for r in results], allow_duplicates=True)
    table.insert(0, "id", list(ids), allow_duplicates=True)
    return table
