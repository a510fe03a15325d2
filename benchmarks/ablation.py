"""What each of the default model's views and settings is worth, on the development tasks.

    python -m benchmarks.ablation DATA [PATTERN ...] [--only SETTING ...]

Each row changes one field of `Config`: it leaves out a view, flips a switch, or halves or doubles a
number. The figures are changes from the default, as means over the tasks and lengths.
"""

import argparse
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd

from benchmarks.accuracy import run
from benchmarks.tasks import development_tasks
from quillprint.core.attribution.config import Config

_MEASURES = ["balanced", "log loss", "calibration", "named", "named right", "others named"]


def variants(config: Config) -> Iterator[tuple[str, str, Config]]:
    """Each setting's name, what is done to it, and the config that results."""
    for name, value in asdict(config).items():
        if isinstance(value, tuple):
            optional = (v for v in value if v != "words")
            others = {f"without {v}": tuple(w for w in value if w != v) for v in optional}
        elif isinstance(value, bool):
            others = {str(not value): not value}
        else:  # a share must stay below 1
            higher = min(2 * value, (1 + value) / 2) if value < 1 else 2 * value
            others = {f"{new:g}": new for new in (type(value)(value / 2), higher)}
        for change, new in others.items():
            yield name, change, replace(config, **{name: new})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("patterns", nargs="*", default=["drawn"])
    parser.add_argument("--only", nargs="+", help="the settings to vary")
    options = parser.parse_args()
    suite = development_tasks(options.data)
    tasks = [read() for name, read in suite.items() if any(p in name for p in options.patterns)]

    def scores(config: Config) -> pd.DataFrame:
        tables = [run(options.data, task, config) for task in tasks]
        return pd.concat(tables, ignore_index=True)[_MEASURES]

    default = scores(Config())
    print(f"{len(tasks)} tasks".ljust(36), *(f"{name:>12}" for name in [*_MEASURES, "worst"]))
    print("default".ljust(36), *default.mean().map("{:12.3f}".format), flush=True)
    for name, change, config in variants(Config()):
        if name in (options.only or [name]):
            gains = scores(config) - default
            figures = (f"{gain:+12.3f}" for gain in [*gains.mean(), gains["balanced"].min()])
            print(f"{name}: {change}".ljust(36), *figures, flush=True)


if __name__ == "__main__":
    main()
