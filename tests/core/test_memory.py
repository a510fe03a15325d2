import threading
from concurrent.futures import ThreadPoolExecutor, wait

from quillprint.core.memory import taking_turns


def work(tokens):
    with taking_turns(tokens):
        return threading.get_ident()


def test_heavy_work_waits_for_heavy_work_and_light_work_for_nothing():
    with ThreadPoolExecutor(2) as pool:
        with taking_turns(10**8):
            heavy, light = pool.submit(work, 10**8), pool.submit(work, 1000)
            assert light.result(30)
            assert not wait([heavy], 0.2).done
        assert heavy.result(30)
