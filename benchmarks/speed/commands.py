"""Whole processes: each command with a warm cache, and the comparisons of cold runs."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.meter import Cost, environment, report, run

QUILLPRINT = Path(sys.executable).with_name("quillprint")
_PRELIMINARY = """
import sys, quillprint
from quillprint.core.attribution.attributor import learn_preliminary
learn_preliminary(quillprint.open_shelf(sys.argv[1])).attribute("It was a long time ago.")
"""


@dataclass(frozen=True)
class Asked:
    """What the features are asked about."""

    book: Path
    sentences: Path


def api(corpus: object, asked: Asked, home: Path) -> None:
    module = [sys.executable, "-m", "benchmarks.speed.api"]
    run([*module, corpus, asked.book, asked.sentences], home, quiet=False)


def warm(corpus: object, asked: Asked, home: Path) -> None:
    """Each is run twice, and the second run is the one reported."""
    sentence = _question(home)
    listing = subprocess.check_output(
        [QUILLPRINT, "works", str(corpus), "--json"],
        env=environment(home),
        stderr=subprocess.DEVNULL,
    )
    author, rival, *_ = sorted({work["author"] for work in json.loads(listing)})
    commands: dict[str, list[object]] = {
        "--help": ["--help"],
        "works": ["works", corpus],
        "text": ["text", asked.book],
        "attribute, one sentence": ["attribute", corpus, sentence],
        "attribute, a table": ["attribute", corpus, asked.sentences, "--out", home / "out.csv"],
        "evaluate": ["evaluate", corpus],
        "clouds": ["clouds", corpus, "--out", home / "clouds"],
        "disputed": ["disputed", corpus, asked.book],
        "rolling": ["rolling", corpus, asked.book],
        "verify": ["verify", corpus, author, asked.book],
        "discriminant": ["discriminant", corpus, author, rival, asked.book],
        "odd-one-out": ["odd-one-out", corpus, author],
        "contrast": ["contrast", corpus, author],
        "phrases": ["phrases", corpus, "--out", home / "phrases"],
        "profiles": ["profiles", corpus],
        "distances": ["distances", corpus],
        "concordance": ["concordance", corpus, "by and by"],
        "next": ["next", corpus, "It was a", "--author", author],
    }
    for what, arguments in commands.items():
        first = run([QUILLPRINT, *arguments], home)
        report(what, run([QUILLPRINT, *arguments], home), f"first {first.seconds:.1f} s")


def attribute(corpus: object, asked: Asked, scratch: Path) -> None:
    """Learning a folder and labelling a table, against the word SVM."""
    peer = _cold(sys.executable, "-m", "benchmarks.peers", corpus, asked.sentences)
    report("TF-IDF SVM: fit, and label the table", peer)
    ours = _cold(QUILLPRINT, "attribute", corpus, asked.sentences, "--out", scratch / "out.csv")
    report("quillprint attribute", ours, f"{peer.seconds / ours.seconds:.2f}x faster")


def clouds(corpus: object, asked: Asked, scratch: Path) -> None:
    """A folder's clouds, against the plain recipe, which is slow enough to be run only once."""
    ours = _cold(QUILLPRINT, "clouds", corpus, "--out", scratch / "ours")
    recipe = sys.executable, "-m", "benchmarks.obvious_clouds", corpus, scratch / "theirs"
    peer = report("clouds the obvious way", _cold(*recipe, runs=1))
    report("quillprint clouds", ours, f"{peer.seconds / ours.seconds:.2f}x faster")


def importing(corpus: object, asked: Asked, scratch: Path) -> None:
    archive = shutil.make_archive(str(scratch / "books"), "zip", str(corpus))
    report("quillprint shelf import, as one zip", _cold(QUILLPRINT, "shelf", "import", archive))


def fit(corpus: object, asked: Asked, scratch: Path) -> None:
    """The time and the peak memory of a first answer."""
    answer = QUILLPRINT, "attribute", corpus, _question(scratch)
    report("a cold fit and an answer", _cold(*answer, runs=1))


def evaluate(corpus: object, asked: Asked, scratch: Path) -> None:
    """An evaluation, against one fit."""
    one = _cold(QUILLPRINT, "attribute", corpus, _question(scratch))
    report("a cold fit and an answer", one)
    whole = _cold(QUILLPRINT, "evaluate", corpus)
    report("quillprint evaluate", whole, f"{whole.seconds / one.seconds:.1f} fits")


def authors(corpus: object, asked: Asked, scratch: Path) -> None:
    """Ten times the authors, each with three 300-word texts cut from a folder's books."""
    paths = sorted(Path(str(corpus)).glob("*/*.txt"))
    books, costs = [path.read_text(errors="replace").split() for path in paths], []
    for count in (30, 300):
        shelf = scratch / f"{count} authors"
        for author, text in product(range(count), range(3)):
            start = 2000 + 1000 * (3 * (author // len(books)) + text)
            path = shelf / f"Writer {author}" / f"{'ABC'[text]}.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(" ".join(books[author % len(books)][start : start + 300]))
        costs.append(_cold(QUILLPRINT, "attribute", shelf, _question(scratch), runs=1))
        report(f"{count} authors", costs[-1], f"{costs[-1].seconds / costs[0].seconds:.1f} times")


def one_more_book(corpus: object, asked: Asked, scratch: Path) -> None:
    """The next answer after a book is added to a folder, against the first. The home page's comes
    from the preliminary model, which is timed after one more."""
    shelf, home = shutil.copytree(str(corpus), scratch / "growing"), scratch / "growing home"
    answer = [QUILLPRINT, "attribute", shelf, _question(scratch)]
    cold = report("a cold fit and an answer", run(answer, home))
    shutil.copy(asked.book, shelf / asked.book.parent.name)
    again = run(answer, home)
    report("the same with one more book", again, f"{again.seconds / cold.seconds:.2f} of it")
    shutil.copy(max(asked.book.parent.iterdir()), shelf / asked.book.parent.name)
    early = run([sys.executable, "-c", _PRELIMINARY, shelf], home)
    report("a preliminary answer", early, f"{early.seconds / cold.seconds:.2f} of it")


def _cold(*command: object, runs: int = 3) -> Cost:
    """The median of some runs that each start with nothing cached."""
    costs = []
    for _ in range(runs):
        with TemporaryDirectory() as home:
            costs.append(run(command, Path(home)))
    return sorted(costs, key=lambda cost: cost.seconds)[runs // 2]


def _question(folder: Path) -> Path:
    path = folder / "question.txt"
    path.write_text("It was a long time before anybody thought of going home.")
    return path
