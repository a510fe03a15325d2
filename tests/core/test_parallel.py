import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from quillprint.core.parallel import parallel_map

ALONE = """
import math, os, pathlib, pyarrow  # whose allocator starts a native thread
from quillprint.core.parallel import fork_map, parallel_map, prefetch

with prefetch(pathlib.Path("begun").touch), prefetch(lambda: 1 / 0):
    pass
print(parallel_map(math.isqrt, [9, 4, 1], using="processes"))
here = os.getpid()
for together in (True, False):  # a lambda cannot be pickled
    print(fork_map(lambda n: (n, os.getpid() == here), [1, 2], together, "", lambda *_: None))
"""


@pytest.mark.parametrize("using", ["threads", "processes"])
def test_results_keep_their_order_and_progress_is_told(using):
    told = []
    with ThreadPoolExecutor(1) as caller:  # as in the dashboard
        job = caller.submit(
            parallel_map, abs, [-3, 2], using=using, progress=lambda _, n: told.append(n)
        )
    assert (job.result(), told) == ([3, 2], [0, 0.5, 1])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_caller_without_threads_forks_and_prints_no_traceback(tmp_path):
    ran = subprocess.run(
        [sys.executable, "-Walways", "-c", ALONE], cwd=tmp_path, capture_output=True, text=True
    )
    printed = ["[3, 2, 1]", "[(1, False), (2, False)]", "[(1, True), (2, True)]"]
    assert (ran.stdout.splitlines(), ran.stderr) == (printed, "")
    assert (tmp_path / "begun").exists()
