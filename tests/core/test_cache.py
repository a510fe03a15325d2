import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from quillprint.core import cache
from quillprint.core.cache import cached, digest
from quillprint.core.memory import memory_lock

SLOW_BUILD = """
import os, sys, time
from quillprint.core import cache

def build():
    print("built")
    time.sleep(0.5)
    return list(range(1000))

if sys.argv[1] == "crash":
    os.replace = lambda draft, path: os._exit(1)
assert cache.cached("slow", 1, build) == list(range(1000))
"""


@pytest.fixture(autouse=True)
def results(tmp_path, monkeypatch):
    monkeypatch.setenv("QUILLPRINT_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_IN_MEMORY", 0)
    return tmp_path / "cache" / "results"


def start(mode):
    return subprocess.Popen(
        [sys.executable, "-c", SLOW_BUILD, mode], stdout=subprocess.PIPE, text=True
    )


def test_a_result_comes_back_whole_without_being_built_again():
    cached("kind", 1, lambda: {"numbers": np.arange(5), "none": np.empty(0)})
    assert cached("kind", 1, pytest.fail)["numbers"].tolist() == [0, 1, 2, 3, 4]
    assert cached("kind", 2, lambda: "other") == "other"


def test_two_processes_at_once_build_it_once():
    processes = [start("whole"), start("whole")]
    assert sorted(process.communicate()[0] for process in processes) == ["", "built\n"]
    assert [process.returncode for process in processes] == [0, 0]


def test_a_crash_while_writing_leaves_nothing_to_trip_over():
    with start("crash") as crashed:
        assert crashed.wait() == 1
    assert start("whole").communicate()[0] == "built\n"


@pytest.mark.parametrize("kept", [0, 10, -3])
def test_a_damaged_entry_is_built_again(results, kept):
    cached("kind", 1, lambda: np.arange(1000))
    (entry,) = results.iterdir()
    entry.write_bytes(entry.read_bytes()[:kept])
    assert cached("kind", 1, lambda: "anew") == "anew"


def test_a_cache_that_cannot_be_written_still_gives_the_result(results):
    results.parent.write_text("in the way")
    assert cached("kind", 1, lambda: 42) == 42


def test_the_entries_used_longest_ago_make_room(results, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 25_000)
    for n in range(6):
        cached("kind", n, lambda: bytes(10_000))
    assert len(list(results.iterdir())) == 2


def test_parts_cannot_run_together():
    assert digest(b"ab", b"c") != digest(b"a", b"bc")


def test_a_change_anywhere_in_the_core_retires_every_entry(tmp_path, monkeypatch):
    source = tmp_path / "core" / "far" / "away.py"
    source.parent.mkdir(parents=True)
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "core" / "cache.py"))
    monkeypatch.setattr(cache, "_code_version", cache._code_version.__wrapped__)
    found = []
    for turn, code in enumerate(["old", "old", "new"]):
        source.write_text(code)
        found.append(cached("kind", 1, partial(int, turn)))
    assert found == [0, 0, 2]


@pytest.mark.parametrize("length", [10, 10**6])
def test_nobody_can_change_a_shared_array_and_it_outlasts_heavy_work(length):
    numbers = cached("kind", 1, lambda: np.arange(length))
    with pytest.raises(ValueError, match="read-only"):
        numbers[0] = 1
    with memory_lock(2**40):
        assert np.array_equal(numbers, np.arange(length))


@pytest.mark.parametrize("start", [0, 2**16, 3_000_001, 8 * 10**6 - 2**16])
def test_an_entry_with_a_block_zeroed_is_built_again(results, start):
    cached("kind", 1, lambda: np.ones(10**6))
    (entry,) = results.iterdir()
    with entry.open("r+b") as file:
        file.seek(start)
        file.write(bytes(2**16))
    assert cached("kind", 1, lambda: np.ones(10**6)).sum() == 10**6


def test_clearing_leaves_nothing_on_disk_or_in_memory(results, monkeypatch):
    monkeypatch.setattr(cache, "MAX_IN_MEMORY", 6)
    cached("kind", 1, lambda: "a secret")
    cache.clear()
    assert not list(results.glob("*"))
    assert cached("kind", 1, lambda: "anew") == "anew"


def test_a_result_under_way_when_the_cache_is_cleared_is_not_stored(results):
    assert cached("kind", 1, lambda: cache.clear() or "a secret") == "a secret"
    assert not list(results.glob("*"))
