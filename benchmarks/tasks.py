"""The accuracy suite's tasks: shelves of many shapes and languages, each with labelled questions.

`scored_tasks` are only reported. `development_tasks` choose settings, and hold no text that a
scored task asks about, `pan19` apart: it is the one cross-topic corpus that can be spared.
docs/benchmarks.md describes the data.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, product, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from quillprint.core.corpus.builtin import sample_corpora
from quillprint.core.corpus.formats.plain import decode
from quillprint.core.corpus.shelf import COLLECTED, Shelf, Work
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.text.sentences import sentence_bounds
from quillprint.core.text.tokeniser import tokenise

OUTSIDER = "<UNK>"
"""The author of a question by nobody on the shelf."""
LENGTHS = {"sentence": 5, "50": 50, "200": 200, "1000": 1000}

Books = list[list[Work]]
"""Each author's books."""


class Task(NamedTuple):
    shelf: Shelf
    questions: pd.DataFrame
    """`text`, `author`, the `length` under which the question is reported and, for a novel's, the
    `writer`'s name even if that is an outsider."""
    keep_names: bool = False


Suite = dict[str, Callable[[], Task]]
"""Tasks by `corpus/shelf`, each read only when it is called."""


def scored_tasks(data: Path) -> Suite:
    tasks: Suite = {f"{name}/all": partial(_novels, data, name) for name in _NOVELS}
    tasks |= {f"{name}/all": partial(_sentences, data, name) for name in ("spooky", "scifi")}
    tasks |= _each_folder(data / "pan18", _fan_fiction) | _each_folder(data / "pan19", _fan_fiction)
    for language in ("french", "german"):
        folder = data / "formats" / language
        tasks[f"pairs/{language}"] = partial(_last_held_out, partial(_books, folder))
    english = partial(_books, data / "classics-train", data / "others")
    for shape in product((2, 5, 20), (1, 3, 10), (300, 3000, 30_000)):
        tasks["drawn/{}x{}x{}".format(*shape)] = partial(_drawn, english, *shape)
    return tasks


def development_tasks(data: Path) -> Suite:
    def english() -> Books:
        authors, scored = _books(data / "classics-train", data / "others"), strangers(data)
        return [books[:-1] for books in authors if books[0].author not in scored]

    novels = {name: partial(_books, data / folder) for name, folder in _NOVELS.items()}
    tasks: Suite = {f"{name}/all": partial(_last_held_out, novels[name]) for name in novels}
    tasks["classics/all"] = partial(_last_held_out, novels["classics"], english)
    for name in ("spooky", "scifi"):
        tasks[f"{name}/all"] = partial(_held_out_rows, data / "tasks" / f"{name}-train.csv")
    tasks |= _each_folder(data / "pan19", _fan_fiction) | _each_folder(data / "pan14", _claims)
    sources = {"english": english, "german": novels["german"], "spanish": novels["spanish"]}
    for name, shape in (*product(sources, _DEVELOPMENT_SHAPES), *product(["english"], _MANY_BOOKS)):
        tasks["drawn-{}/{}x{}x{}".format(name, *shape)] = partial(_drawn, sources[name], *shape)
    for folder in sorted((data / "pan19").glob("*/"))[::2]:
        tasks[f"pan19-pairs/{folder.name}"] = partial(_fan_fiction_pair, folder)
    for problem, authors in _JUOLA:
        tasks[f"juola/{problem}{authors}"] = partial(_juola, problem, authors)
    # Shelves on which one author has no rival in their genre, and the outsiders are all of it.
    fans = [partial(_fan_fiction, folder) for folder in sorted((data / "pan19").glob("*-en"))]
    genres = [*product([*fans, *(partial(_juola, p, 1) for p in "abdf")], [english])]
    for folder in sorted((data / "pan19").glob("*-sp")):
        genres.append((partial(_fan_fiction, folder), novels["spanish"]))
    for n, (genre, source) in enumerate(genres):
        novelists = partial(_drawn, source, n % 5 + 2, 3, 8000)
        tasks[f"among-novelists/{n}"] = partial(_alone_in_genre, genre, novelists)
    rivals = [*fans[:2], partial(_juola, "a", 4), partial(_juola, "d", 3)]
    for n, (shape, genre) in enumerate(product(_LONE_NOVELISTS, rivals)):
        novelist = partial(_drawn, english, 1, shape[0], shape[1] + n)
        tasks[f"lone-novelist/{n}"] = partial(_alone_in_genre, novelist, genre)
    return tasks


_NOVELS = {"classics": "classics-train", "german": "german", "spanish": "spanish"}
_DEVELOPMENT_SHAPES = (
    *((2, 1, 400), (2, 3, 1000), (2, 1, 20_000), (2, 8, 5000), (3, 2, 10_000), (4, 10, 300)),
    *((5, 1, 3000), (6, 3, 300), (6, 3, 3000), (8, 1, 15_000), (12, 3, 500), (12, 2, 5000)),
    *((2, 2, 60_000), (2, 3, 25_000), (4, 3, 40_000), (7, 2, 90_000)),
    *((2, 1, 250), (2, 1, 700), (2, 2, 350), (3, 1, 350), (2, 1, 2000)),
    *((2, 1, 5000), (2, 1, 50_000), (2, 1, 80_000), (4, 1, 70_000)),
)
_MANY_BOOKS = (
    *((2, 4, 70_000), (3, 4, 90_000), (6, 4, 60_000), (10, 4, 40_000), (2, 5, 20_000)),
    *((2, 6, 15_000), (2, 4, 30_000), (3, 2, 40_000), (5, 2, 30_000), (9, 2, 60_000)),
)
"""Authors, works and words. Only the English authors have enough books for these."""
_LONE_NOVELISTS = ((3, 1000), (5, 2000), (3, 20_000))
"""Works and words."""
_JUOLA = (("a", 9), ("a", 3), ("b", 9), ("d", 2), ("f", 2), ("i", 2), ("j", 2), ("m", 6), ("m", 2))
"""Student essays, plays, medieval letters, French novels and Dutch essays; and how many authors."""


def strangers(data: Path) -> set[str]:
    """The authors of `others` who are the scored outsiders."""
    return set(pd.read_csv(data / "tasks/strangers-1000.csv").author)


def excerpts(work: Work, words: int, count: int) -> list[str]:
    """Up to `count` separate runs of whole sentences with at least `words` words, evenly spaced."""
    before, starts = _sentence_starts(work)
    firsts = [0]
    while (following := int(before.searchsorted(before[firsts[-1]] + words))) < len(before):
        firsts.append(following)
    edges = starts[firsts] if len(firsts) > 1 else starts[[0, -1]]
    chosen = np.unique(((np.arange(count) + 0.5) * (len(edges) - 1) / count).astype(int))
    return [work.content[edges[run] : edges[run + 1]].strip() for run in chosen]


@cache
def _sentence_starts(work: Work) -> tuple[np.ndarray, np.ndarray]:
    """The words and the characters before each sentence, and before the work's end."""
    tokens = tokenise([work.content])
    sentences = sentence_bounds(tokens)
    words = np.hstack([0, np.cumsum(tokens.is_word)])
    return words[sentences], np.hstack([tokens.starts, len(work.text)])[sentences]


@cache
def _books(*folders: Path) -> Books:
    works = [work for folder in folders for work in open_shelf(folder).works]
    return [[w for w in works if w.author == name] for name in sorted({w.author for w in works})]


def _questions(works: Sequence[Work], counts: dict[str, int]) -> pd.DataFrame:
    """So many passages of each length from each work, on one line as the task files have them."""
    return pd.DataFrame(
        {"text": " ".join(text.split()), "length": length}
        | dict.fromkeys(("author", "writer"), work.author)
        for work, (length, count) in product(works, counts.items())
        for text in excerpts(work, LENGTHS[length], count)
    )


def _last_held_out(source: Callable[[], Books], others: Callable[[], Books] = list) -> Task:
    """Questions from each author's last book, and from any of the `others` who is an outsider."""
    authors = source()
    shelf = Shelf("Novels", tuple(book for books in authors for book in books[:-1]))
    totals = dict(zip(LENGTHS, (4000, 1500, 600, 200), strict=True))
    counts = {length: total // max(len(authors), 4) for length, total in totals.items()}
    outsiders = [books for books in others() if books[0].author not in shelf.authors]
    return Task(shelf, _with_outsiders(_questions([b[-1] for b in authors], counts), outsiders, 20))


def _with_outsiders(asked: pd.DataFrame, outsiders: Books, count: int) -> pd.DataFrame:
    others = _questions([books[-1] for books in outsiders], {"200": count, "1000": count})
    return pd.concat([asked, others.assign(author=OUTSIDER)], ignore_index=True)


def _drawn(source: Callable[[], Books], authors: int, works: int, words: int) -> Task:
    """Random authors, each known from `works` excerpts of `words` words, taken from their books in
    turn as far as those go. The questions come from their last books, and from four outsiders'."""
    pool = [books for books in source() if len(books) > 1]
    order = np.random.default_rng([authors, works, words]).permutation(len(pool))
    insiders, outsiders = ([pool[a] for a in part] for part in np.split(order, [authors]))
    known = []
    for books in insiders:
        each = -(-works // len(books[:-1]))
        turns = zip_longest(*(excerpts(book, words, each) for book in books[:-1]))
        texts = list(filter(None, chain.from_iterable(turns)))[:works]
        known += [Work(books[0].author, f"Text {chr(65 + n)}", t) for n, t in enumerate(texts)]
    totals = dict(zip(LENGTHS, (200, 160, 100, 60), strict=True))
    counts = {length: total // len(insiders) for length, total in totals.items()}
    asked = _questions([books[-1] for books in insiders], counts)
    return Task(Shelf("Drawn", tuple(known)), _with_outsiders(asked, outsiders[:4], 5))


def _novels(data: Path, name: str) -> Task:
    tables = [pd.read_csv(data / f"tasks/{name}-{n}.csv").assign(length=n) for n in LENGTHS]
    if name == "classics":
        strangers = pd.read_csv(data / "tasks/strangers-1000.csv")
        tables.append(strangers.assign(author=OUTSIDER, length="1000"))
    return Task(open_shelf(data / _NOVELS[name]), pd.concat(tables, ignore_index=True))


def _sentences(data: Path, name: str) -> Task:
    questions = pd.read_csv(data / f"tasks/{name}-test.csv").assign(length="sentence")
    return Task(open_shelf(data / f"tasks/{name}-train.csv"), questions, keep_names=True)


def _held_out_rows(path: Path) -> Task:
    rows = pd.read_csv(path)
    asked = rows.sample(3000, random_state=0)
    texts = rows.drop(asked.index).groupby("author").text.agg("\n\n".join)
    works = tuple(Work(str(author), COLLECTED, text) for author, text in texts.items())
    return Task(Shelf(path.stem, works), asked.assign(length="sentence"), keep_names=True)


def _each_folder(corpus: Path, read: Callable[[Path], Task]) -> Suite:
    return {
        f"{corpus.name}/{folder.name}": partial(read, folder)
        for folder in sorted(corpus.glob("*/"))
    }


def _fan_fiction(folder: Path) -> Task:
    questions = pd.read_csv(folder / "questions.csv").assign(length="whole")
    return Task(open_shelf(folder / "known.csv"), questions)


def _fan_fiction_pair(folder: Path) -> Task:
    """The two writers who are most asked about, with all the others as outsiders."""
    shelf, asked, _ = _fan_fiction(folder)
    pair = asked.author[asked.author != OUTSIDER].value_counts().index[:2]
    works = tuple(work for work in shelf.works if work.author in pair)
    authors = asked.author.where(asked.author.isin(pair), OUTSIDER)
    return Task(Shelf(shelf.name, works), asked.assign(author=authors))


def _juola(problem: str, authors: int) -> Task:
    """A problem of Juola's 2004 competition, with only its first few authors on the shelf."""
    folder = sample_corpora()
    corpora = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    (corpus,) = (corpus for corpus in corpora if corpus["id"] == f"aaac_problem_{problem}")
    known, asked = (
        [Work(r[label], r["file"], decode((folder / r["file"]).read_bytes())) for r in corpus[side]]
        for side, label in (("known", "author"), ("unknown", "true_author"))
    )
    names = sorted({work.author for work in known})[:authors]
    asked = [work if work.author in names else replace(work, author=OUTSIDER) for work in asked]
    shelf = Shelf("Juola", tuple(work for work in known if work.author in names))
    return Task(shelf, _questions(asked, {"50": 20, "200": 10, "1000": 10}))


def _alone_in_genre(genre: Callable[[], Task], rivals: Callable[[], Task]) -> Task:
    """One task's most asked-about writer on another's shelf, with the rest of the first as
    outsiders. They are nearer to that writer than to any rival, which must not be enough."""
    shelf, asked, _ = genre()
    writer = asked.author[asked.author != OUTSIDER].mode()[0]
    works = [replace(work, author="Alone") for work in shelf.works if work.author == writer]
    asked = asked.assign(author=np.where(asked.author == writer, "Alone", OUTSIDER))
    asked = asked.sample(frac=1, random_state=0).groupby(["author", "length"]).head(30)
    return Task(Shelf("Mixed", (*rivals().shelf.works, *works)), asked)


def _claims(folder: Path, authors: int = 20) -> Task:
    """Verification problems as one of attribution: the true claims of the first few authors."""
    claims = pd.read_csv(folder / "claims.csv").query("same == 'Y'").head(authors)
    shelf = open_shelf(folder / "known.csv")
    works = tuple(work for work in shelf.works if work.author in set(claims.author))
    claims = claims[claims.author.isin({work.author for work in works})]
    return Task(Shelf(shelf.name, works), claims.assign(length="whole"))
