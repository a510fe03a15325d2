"""Times every feature on a small shelf, a real one, and one ten times that.

python -m benchmarks.speed DATA [--shelves storytellers classics large] [--ways races api ...]
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import browser, commands
from benchmarks.speed.meter import run

SHELVES = ["storytellers", "classics", "large"]
WAYS = ["races", "api", "commands", "browser"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/benchmarks.md describes")
    parser.add_argument("--shelves", nargs="+", default=SHELVES, help="these, or any folders")
    parser.add_argument("--ways", nargs="+", default=WAYS, choices=WAYS)
    options = parser.parse_args()
    data = options.data
    book = min((data / "classics-test").glob("*/*.txt"))
    asked = commands.Asked(book, data / "tasks" / "classics-sentence.csv")
    for name in options.shelves:
        with TemporaryDirectory() as folder:
            scratch = Path(folder)
            corpus = {"classics": data / "classics-train", "large": scratch / "large"}.get(
                name, name
            )
            if name == "large":
                sources = data / "classics-train", data / "others"
                run([sys.executable, "-m", "benchmarks.large_shelf", corpus, *sources], scratch)
            if "races" in options.ways and name not in ("storytellers", "large"):
                print(f"{name}: against the peers, cache empty", flush=True)
                commands.races(Path(corpus), asked)
            _time_features(name, corpus, asked, options.ways, scratch)


def _time_features(
    name: str, corpus: object, asked: commands.Asked, ways: list[str], scratch: Path
) -> None:
    home = scratch / "home"
    home.mkdir()
    if "api" in ways:
        print(f"{name}: the API, cache empty", flush=True)
        module = [sys.executable, "-m", "benchmarks.speed.api"]
        run([*module, corpus, asked.book, asked.sentences], home, quiet=False)
    if "commands" in ways:
        print(f"{name}: the command line, cache warm", flush=True)
        commands.warm(corpus, asked, home)
    if "browser" in ways:
        print(f"{name}: the browser", flush=True)
        browser.first_visit(corpus, scratch / "visited")
        browser.second_visit(corpus, scratch / "visited")


if __name__ == "__main__":
    main()
