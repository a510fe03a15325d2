"""Many texts at once: in from tables or documents, and out as a table of probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from quillprint.core.attribution.results import Attribution
from quillprint.core.corpus.documents import ARCHIVE_SUFFIXES, read_text, suffix_of
from quillprint.core.corpus.files import File, files_at, files_in
from quillprint.core.corpus.tables import TABLE_SUFFIXES, read_texts
from quillprint.core.errors import Refusal

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class Batch:
    """Texts to judge: one for each document, and one for each row of a table."""

    column: str | None = None
    """The heading of the tables' texts, if the user has chosen it."""
    ids: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    skipped: list[Refusal] = field(default_factory=list)
    """Why each file that was in a folder or an archive could not be read."""

    def add(self, name: str, data: bytes) -> None:
        """Add a document, a table, or an archive of them."""
        if suffix_of(name) in ARCHIVE_SUFFIXES:
            self._add_all(name, *files_in(PurePath(name).name, data))
        else:
            self._add_one(name, data, PurePath(name).name)

    def add_folder(self, folder: Path) -> None:
        self._add_all(str(folder), *files_at(folder))

    def _add_one(self, name: str, data: bytes, its_id: str) -> None:
        if suffix_of(name) in TABLE_SUFFIXES:
            ids, texts = read_texts(name, data, self.column)
        else:
            ids, texts = [its_id], [read_text(name, data) if data.strip() else ""]
        self.ids += ids
        self.texts += texts

    def _add_all(self, name: str, files: list[File], unopened: list[str]) -> None:
        if not files:
            raise Refusal(" ".join([f"{name} has no texts to read.", *unopened[:1]]))
        self.skipped += map(Refusal, unopened)
        for path, data in files:
            try:
                self._add_one(path, data, path)
            except Refusal as refusal:
                self.skipped.append(refusal)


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
