"""Whose each text is, and what it is called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from quillprint.core.corpus.contents import File, read_files
from quillprint.core.corpus.documents import suffix_of
from quillprint.core.corpus.formats.document import Document
from quillprint.core.corpus.formats.mail import is_mail
from quillprint.core.corpus.shelf import Work
from quillprint.core.corpus.tables import TABLE_SUFFIXES, Columns
from quillprint.core.corpus.trimming.prefaces import mentions_of
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent

MOST_SENDERS = 20

_AUTHOR_AND_TITLE = re.compile(r"([^\W\d_][^_]{0,80}?)(?: - |_+)(\S.*)")
_ABOUT_THE_CORPUS = re.compile(r"(?i)readme|licen[cs]e|copying")
_CHAPTER = re.compile(r"(?i)(?:(?:ch|chap|chapter|part|vol|volume|book)[\W_]*)\d+")


@dataclass(frozen=True)
class Find:
    """A work, and where it was found. Its author is empty if nothing tells who that is."""

    work: Work
    file: File
    part: int
    """Its place among the file's documents: a table or a mailbox holds several."""
    document: Document


def find_works(
    files: Sequence[File], columns: Columns | None = None, progress: Progress = silent
) -> tuple[list[Find], list[str]]:
    """The works in the files, and a notice for each file that was skipped.

    A table's rows and a mailbox's messages name their own authors. Any other file's author is the
    folder that it is in, or else the start of its name, or else whoever the file itself names.
    """
    singles, rows, mail, notices = [], [], [], []
    for file, contents in zip(files, read_files(files, columns, progress), strict=True):
        if isinstance(contents, Refusal):
            notices.append(f"Skipped {contents}")
            continue
        finds = [Find(_work(document), file, i, document) for i, document in enumerate(contents)]
        if suffix_of(file.path) in TABLE_SUFFIXES:
            rows += finds
        elif is_mail(suffix_of(file.path), file.data):
            mail += finds
        elif len(files) > 1 and _ABOUT_THE_CORPUS.fullmatch(_steps(file)[-1]):
            notices.append(f"Skipped {file.path}: by its name, it is about the texts.")
        else:
            singles += finds
    active, quiet = _most_active(mail)
    if quiet:
        notices.append(f"Kept the {MOST_SENDERS} most active senders, and left out {quiet} more.")
    return _filed(singles) + rows + active, notices


def _work(document: Document) -> Work:
    author, title = document.author or "", document.title or ""
    return Work(author, title, document.text, document.year, document.translator)


def _steps(file: File) -> list[str]:
    """Its folders, then its name without the suffix."""
    return file.path[: len(file.path) - len(suffix_of(file.path))].split("/")


def _filed(finds: list[Find]) -> list[Find]:
    """Folders that hold all of the files say nothing of who wrote which."""
    paths = [_steps(find.file) for find in finds]
    levels = zip(*(path[:-1] for path in paths), strict=False)
    wrapping = len(list(takewhile(lambda level: len(level) == 1, map(set, levels))))
    loose = [path[-1] for path in paths if len(path) == wrapping + 1]
    # Beside authors' folders, a file_list.txt is by nobody.
    named = [name for name in loose if len(loose) == len(paths) or not name.islower()]
    by_name = 2 * sum(bool(_AUTHOR_AND_TITLE.match(name)) for name in named) > len(loose)
    stated = Counter((*path[:-1], find.work.title) for path, find in zip(paths, finds, strict=True))
    filed = []
    for find, path in zip(finds, paths, strict=True):
        *folders, name = path[wrapping:]
        author, title = folders[0] if folders else find.work.author, find.work.title
        if not title or stated[*path[:-1], title] > 1:  # a title that many share tells none apart
            title = name.replace("_", " ")
        if not folders and by_name and (parts := _AUTHOR_AND_TITLE.match(name)):
            author, title = parts[1], parts[2].replace("_", " ")
        elif len(folders) > 1 and _CHAPTER.fullmatch(name):
            title = f"{folders[-1]}, {name}"
        elif not folders and wrapping and len(loose) == len(paths):
            author = path[-2] if not author or mentions_of(path[-2].title(), author) else author
        filed.append(replace(find, work=replace(find.work, author=author, title=title)))
    return filed


def _most_active(mail: list[Find]) -> tuple[list[Find], int]:
    """The works of those who wrote most, and how many others there were."""
    written: Counter[str] = Counter()
    for find in mail:
        written[find.work.author] += len(find.work.text)
    active = dict(written.most_common(MOST_SENDERS))
    return [find for find in mail if find.work.author in active], len(written) - len(active)
