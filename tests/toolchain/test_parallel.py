import subprocess
import sys
from functools import partial

import pytest

from limbsmith import toolchain

SLEEPERS = """
import time
from limbsmith import toolchain

def job():
    print("started", flush=True)
    time.sleep(100)

list(toolchain.in_parallel([job, job]))
"""


def test_results_come_in_order():
    assert list(toolchain.in_parallel([partial(pow, 2, n) for n in range(5)])) == [1, 2, 4, 8, 16]


def test_a_jobs_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(toolchain.in_parallel([partial(pow, 2, 1), partial(pow, 0, -1)]))


def test_workers_die_with_their_parent():
    with subprocess.Popen([sys.executable, "-c", SLEEPERS], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().startswith(b"started")
        parent.kill()
        parent.communicate(timeout=60)  # the pipe closes only when every worker is gone
