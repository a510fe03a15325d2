import csv
import json

import pytest
from typer.testing import CliRunner

from quillprint.cli.main import app
from tests.invented import invented_shelf, write_folder


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def diary(tmp_path):
    path = tmp_path / "diary.txt"
    path.write_text("We went to the sea.\n\n" * 9 + "We went to the fair.\n\n" * 4)
    return path


def test_next_prints_three_words_from_a_single_text(diary):
    words = run("next", diary, "went to the").stdout.splitlines()
    assert (words[:2], len(words)) == (["sea", "fair"], 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_next_scores_a_files_lines(diary, tmp_path, encoding):
    (tmp_path / "new.txt").write_text("We went to the fair\r\n", encoding=encoding)
    result = run("next", diary, "--score", tmp_path / "new.txt", "--json")
    assert json.loads(result.stdout) == {"top1": 0.8, "top3": 1.0, "words": 5}


def test_a_generated_sentence_is_marked_as_such(diary):
    result = run("next", diary, "We", "--go-on")
    assert result.stdout.startswith("We went to the")
    assert "generated" in result.stderr


def test_phrases_exports_its_tables(tmp_path):
    run("phrases", write_folder(invented_shelf(), tmp_path / "books"), "--out", tmp_path / "out")
    rows = csv.DictReader((tmp_path / "out" / "phrases.csv").read_text().splitlines())
    first = next(row for row in rows if row["author"] == "Birch")
    assert first["phrase"] in {"very", "quite", "parlour", "sister", "ribbon", "amiable"}
    assert (first["kind"], first["works"], first["others"]) == ("distinctive", "3", "0.0")
    assert len(list((tmp_path / "out").iterdir())) == 4
