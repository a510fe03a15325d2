import csv
import json

import pytest
from PIL import Image

from tests.invented import prose


def test_a_picture_for_each_author_and_signed_weights(run, corpus, tmp_path):
    out = tmp_path / "out"
    result = run(
        "clouds", corpus, "--out", out, "--seed", 4, "--mask", "heart", "--size", 300, "--svg"
    )
    assert "harbour" in result.out
    assert sorted(path.stem for path in out.glob("*.svg")) == ["Alder", "Birch", "Cedar"]
    assert max(Image.open(out / "Birch.png").size) == 300
    header, *rows = csv.reader((out / "words.csv").read_text().splitlines())
    signs = {author: float(weight) > 0 for author, word, weight in rows if word == "harbour"}
    assert header == ["author", "word", "weight"]
    assert signs == {"Alder": True, "Birch": False, "Cedar": False}
    assert json.loads((out / "about.json").read_text())["settings"]["seed"] == 4


def test_the_provenance_says_which_words_were_drawn(run, corpus, tmp_path):
    choices = "--method", "kbest", "--avoided", "--omit", "anchor", "--size", 100
    run("clouds", corpus, "--out", tmp_path / "out", *choices)
    settings = json.loads((tmp_path / "out" / "about.json").read_text())["settings"]
    assert (settings["avoided"], settings["omit"]) == (True, "anchor")


def test_a_name_steers_no_path_and_is_no_formula(run, tmp_path):
    rows = [("../up", prose("Alder", 900)), ("=1+1", prose("Birch", 900))]
    with (tmp_path / "texts.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("author", "text"), *rows])
    run(
        "clouds",
        tmp_path / "texts.csv",
        "--out",
        tmp_path / "out",
        "--method",
        "kbest",
        "--size",
        100,
    )
    assert [path.parent.name for path in tmp_path.rglob("*.png")] == ["out", "out"]
    assert "\n'=1+1," in (tmp_path / "out" / "words.csv").read_text()


@pytest.mark.parametrize("option", ["--mask", "--font", "--palette", "--method"])
def test_an_unknown_choice_is_refused_with_the_known_ones(run, tmp_path, option):
    printed = run("clouds", "storytellers", "--out", tmp_path, option, "nonesuch", fails=True)
    assert "'nonesuch'. Choose" in printed.err
