import itertools
import os
import subprocess
import sys
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from knnlib import workers


@pytest.mark.parametrize(("setting", "shown"), [("0", False), ("1", True)])
def test_long_work_shows_a_bar_unless_switched_off(monkeypatch, capsys, setting, shown):
    monkeypatch.setenv("KNNLIB_PROGRESS", setting)
    assert list(workers.progress(range(3))) == [0, 1, 2] and not capsys.readouterr().err
    monkeypatch.setattr(workers, "PATIENCE", -1)
    assert list(workers.progress(range(3))) == [0, 1, 2]
    assert ("Searching" in capsys.readouterr().err) == shown


def test_an_interruption_drops_the_waiting_blocks_and_restores_blas():
    before, started = workers.blas().info(), []

    def task(part):
        started.append(part)
        if part.start == 0:
            raise KeyboardInterrupt
        threading.Event().wait(0.05)

    with pytest.raises(KeyboardInterrupt):
        workers.run(task, workers.blocks(500, 1))
    assert len(started) < 500 and workers.blas().info() == before


@pytest.mark.parametrize("cores", [1, 2, 3, 64])
@pytest.mark.parametrize(("total", "size"), [(1000, 1024), (3000, 1024), (10_000, 128), (48, 0)])
def test_every_worker_gets_as_many_blocks(monkeypatch, cores, total, size):
    monkeypatch.setattr(workers, "cores", lambda: cores)
    fair = workers.fair_size(total, size)
    assert 1 <= fair <= max(size, 1)
    assert len(workers.blocks(total, fair)) % min(cores, workers.MOST_WORKERS) == 0


FORK = """
import multiprocessing
from knnlib import workers

def count():
    done = []
    workers.run(done.append, workers.blocks(8, 1))
    return len(done)

workers.cores = lambda: 2
count()
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(count).get(timeout=30))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="This system cannot fork.")
def test_a_forked_process_starts_threads_of_its_own():
    assert subprocess.check_output([sys.executable, "-c", FORK], text=True) == "8\n"


def test_without_a_visible_blas_the_environment_limits_the_threads(monkeypatch):
    monkeypatch.setattr(workers, "blas", lambda: SimpleNamespace(info=list))
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    for setting, expected in ("3", 3), ("2,1", 2), ("", 8), ("0", 8):
        monkeypatch.setenv("OMP_NUM_THREADS", setting)
        assert workers.cores() == expected


def test_each_task_limits_blas_on_its_own_thread(monkeypatch):
    local, seen = threading.local(), []

    def limit(limits):
        local.threads = limits
        return nullcontext()

    monkeypatch.setattr(workers, "cores", lambda: 4)
    monkeypatch.setattr(workers, "blas", lambda: SimpleNamespace(limit=limit))
    workers.run(lambda _: seen.append(getattr(local, "threads", 4)), workers.blocks(8, 1))
    assert seen == [1] * 8


def test_a_stream_that_is_dropped_frees_the_threads(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    assert sorted(workers.stream([iter([1, 2]), iter([]), iter([3])])) == [1, 2, 3]
    assert next(workers.stream([itertools.count(), itertools.count()])) == 0
    assert not workers.one_pool.locked()
