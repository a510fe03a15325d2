import json
import subprocess
import sys

from tests.documents import STORY, gutenberg, write_files


def quillprint(*arguments, **options):
    command = [sys.executable, "-c", "from quillprint.cli.main import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def test_works_lists_results_and_notices_apart(tmp_path):
    files = {
        "Lee/A.txt": "One two.",
        "Lee/B.txt": "One two.",
        "Poe/C.txt": "É--a b.",
        "Poe/D.txt": "",
    }
    result = quillprint("works", write_files(tmp_path, files), "--json")
    assert json.loads(result.stdout) == [
        {"author": "Lee", "title": "A", "words": 2},
        {"author": "Lee", "title": "B", "words": 2},
        {"author": "Poe", "title": "C", "words": 3},
    ]
    assert "Poe/D.txt: it is empty" in result.stderr
    assert result.stderr.count("B (Lee) repeats the text in A (Lee)") == 1


def test_text_prints_what_is_kept_or_what_was_trimmed(tmp_path):
    path = write_files(tmp_path, {"a.txt": gutenberg(STORY)}) / "a.txt"
    assert quillprint("text", path).stdout == f"{STORY}\n"
    trims = quillprint("text", "-", "--trims", input=gutenberg(STORY)).stdout
    assert trims.count("[licence]") == 2 and STORY not in trims


def test_a_missing_file_is_one_line(tmp_path):
    result = quillprint("text", tmp_path / "a.txt")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"{tmp_path}/a.txt: no such file or directory.\n"


def test_a_warm_open_imports_nothing_heavy(tmp_path):
    write_files(tmp_path, {"Lee/A.html": "<p>One.", "B.csv": "text,author\nTwo.,Poe"})
    script = f"""import sys
from quillprint.core.corpus.sources import open_shelf
open_shelf({str(tmp_path)!r})
print(sorted({{"chardet", "joblib", "lxml", "numpy", "pandas"}} & set(sys.modules)))"""
    cold, warm = (subprocess.check_output([sys.executable, "-c", script], text=True) for _ in "12")
    assert "lxml" in cold
    assert warm == "[]\n"
