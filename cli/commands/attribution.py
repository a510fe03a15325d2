"""`attribute` and `evaluate`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quillprint.cli.terminal import (
    AsJson,
    Corpus,
    GroupBy,
    KeepNames,
    Only,
    load_shelf,
    notice,
    print_json,
    print_table,
    printable,
    progress_bar,
    save_table,
)

if TYPE_CHECKING:
    from quillprint.core.attribution.results import Attribution
    from quillprint.core.attribution.scorecard import Scorecard

app = typer.Typer()

ModelName = Annotated[
    str, typer.Option("--model", help="Another model, such as forests, bayes, cosine or network.")
]


@app.command()
def attribute(
    corpus: Corpus,
    inputs: Annotated[
        list[str], typer.Argument(help="Documents, a table with a text column, or - for stdin.")
    ],
    keep_names: KeepNames = False,
    model: ModelName = "quillprint",
    as_json: AsJson = False,
    out: Annotated[Path | None, typer.Option(help="Write the probabilities to this CSV.")] = None,
    column: Annotated[str | None, typer.Option(help="The table's column of texts.")] = None,
    by: GroupBy = "author",
    only: Only = None,
) -> None:
    """Say who wrote each text."""
    from quillprint.core.attribution.attributor import learn
    from quillprint.core.attribution.batch import probability_table, read_batch
    from quillprint.core.corpus.files import read_bytes

    files = [
        (name, sys.stdin.buffer.read() if name == "-" else read_bytes(Path(name)))
        for name in inputs
    ]
    ids, texts = read_batch(files, column)
    shelf = load_shelf(corpus, by, only)
    with progress_bar() as progress:
        attributor = learn(shelf, keep_names, model, progress)
        results = attributor.attribute(texts, progress)
    if left_out := sorted(set(shelf.authors) - set(attributor.authors)):
        notice(f"Left out for having too little text of their own: {', '.join(left_out)}.")
    if out:
        save_table(probability_table(ids, results), out)
    if as_json:
        fields = ("words", "probabilities", "verdict", "reason")
        pairs = zip(ids, results, strict=True)
        print_json([{"id": i} | {f: getattr(result, f) for f in fields} for i, result in pairs])
    elif not out:
        _print_verdicts(ids, results)


@app.command()
def evaluate(
    corpus: Corpus,
    keep_names: KeepNames = False,
    model: ModelName = "quillprint",
    as_json: AsJson = False,
    by: GroupBy = "author",
    only: Only = None,
) -> None:
    """Measure accuracy on works that the model has not read."""
    from quillprint.core.attribution import evaluation
    from quillprint.core.export import provenance

    shelf = load_shelf(corpus, by, only)
    with progress_bar() as progress:
        result = evaluation.evaluate(shelf, keep_names, model, progress)
    if result.caveat:
        notice(result.caveat)
    if as_json:
        lengths = [_as_json(length, card) for length, card in result.by_length.items()]
        summary = {"fit_seconds": result.fit_seconds, "optimistic": bool(result.caveat)}
        source = provenance(shelf, keep_names=keep_names, model=model)
        print_json({"lengths": lengths, **summary, "provenance": source})
        return
    print_table(
        ["length", "passages", "accuracy", "log loss", "calibration error"],
        [
            [
                n,
                len(c.truth),
                f"{c.accuracy:.1%}",
                f"{c.log_loss:.3f}",
                f"{c.calibration_error:.3f}",
            ]
            for n, c in result.by_length.items()
        ],
    )
    for length, card in result.by_length.items():
        print(f"\nLength {length}: true author down the side, the model's choice along the top")
        rows = zip(card.authors, card.confusion.tolist(), strict=True)
        print_table(["", *card.authors], [[author, *counts] for author, counts in rows])


def _print_verdicts(ids: list[str], results: list["Attribution"]) -> None:
    if len(results) != 1:
        rows = [
            [i, r.words, r.headline, f"{r.probabilities[r.leader]:.1%}"]
            for i, r in zip(ids, results, strict=True)
        ]
        print_table(["id", "words", "verdict", "leader's probability"], rows)
        return
    (result,) = results
    print(printable(f"{result.headline}. {result.track_record}".strip()), end="\n\n")
    ranked = sorted(result.probabilities.items(), key=lambda pair: -pair[1])
    print_table(["author", "probability"], [[author, f"{p:.1%}"] for author, p in ranked])


def _as_json(length: str, card: "Scorecard") -> dict[str, object]:
    return {
        "length": length,
        "passages": len(card.truth),
        "accuracy": card.accuracy,
        "log_loss": card.log_loss,
        "calibration_error": card.calibration_error,
        "authors": card.authors,
        "confusion": card.confusion.tolist(),
    }
