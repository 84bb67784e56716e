"""Spread blocks of work over the processor's cores, and show progress when it takes a while."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

MOST_WORKERS = 4  # each holds its own block of scores, so this bounds memory
PATIENCE = 2.0  # seconds of work before a progress bar appears

# OpenBLAS has one thread setting for the whole process, so only one pool may change it at a time.
one_pool = threading.Lock()
scratch = threading.local()


def blocks(total: int, size: int) -> list[slice]:
    """Cut range(total) into slices of equal length, none longer than `size`."""
    if 0 < total <= size:
        return [slice(0, total)]
    count = -(-total // max(size, 1))
    return [slice(total * i // count, total * (i + 1) // count) for i in range(count)]


def fair_size(total: int, size: int) -> int:
    """A block size of at most `size` that gives every worker as many blocks as the others."""
    workers = min(cores(), MOST_WORKERS)
    rounds = -(-total // (max(size, 1) * workers))
    return -(-total // (rounds * workers))


def cores() -> int:
    """Following BLAS's setting honors OMP_NUM_THREADS, and joblib's limits on its jobs."""
    if sys.platform == "emscripten":  # a browser cannot start threads
        return 1
    if counts := [library["num_threads"] for library in blas().info()]:
        return min(counts)
    asked = os.environ.get("OMP_NUM_THREADS", "").split(",")[0]  # Apple's BLAS is not listed
    return (int(asked) if asked.isdecimal() else 0) or os.cpu_count() or 1


def run(task: Callable[[slice], None], parts: list[slice], threads: bool = True) -> None:
    """Call `task` on each part."""
    for _ in stream([map(task, [part]) for part in parts], threads):
        pass


def stream(jobs: Sequence[Iterator], threads: bool = True) -> Iterator:
    """Yield all that the jobs yield. NumPy and SciPy let threads compute side by side."""
    if not (len(jobs) > 1 and threads and cores() > 1 and one_pool.acquire(False)):
        for job in progress(jobs):
            yield from job
        return
    try:
        workers = min(cores(), MOST_WORKERS)
        share = cores() // min(workers, len(jobs))
        with blas().limit(limits=share):
            yield from on_threads(progress(jobs), workers, share)
    finally:
        one_pool.release()


def on_threads(jobs: Iterator[Iterator], workers: int, share: int) -> Iterator:
    """Advance a few jobs by one item each at a time, so that their items cannot pile up."""
    from concurrent.futures import FIRST_COMPLETED, wait

    def step(job: Iterator) -> Any:
        blas().limit(limits=share)  # MKL keeps this setting for each thread apart
        return next(job, None)

    running: dict = {}
    try:
        while True:
            while len(running) < 2 * workers and (job := next(jobs, None)):
                running[pool(workers).submit(step, job)] = job
            if not running:
                return
            done = wait(running, return_when=FIRST_COMPLETED).done.pop()
            job = running.pop(done)
            if (item := done.result()) is not None:
                running[pool(workers).submit(step, job)] = job
                yield item
    finally:  # after Ctrl-C, finish only the steps in hand
        wait([future for future in running if not future.cancel()])


def product(A: Any, B: Any) -> Any:
    """A @ B.T, valid until this thread's next product: fresh memory would cost as much again."""
    size = len(A) * len(B) * A.itemsize
    if len(getattr(scratch, "memory", "")) < size:
        scratch.memory = np.empty(size, np.uint8)
    return np.matmul(A, B.T, out=scratch.memory[:size].view(A.dtype).reshape(len(A), len(B)))


@cache
def pool(workers: int) -> Any:
    """The threads are kept for the next search: starting them takes a tenth of a small one."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(workers)


if hasattr(os, "register_at_fork"):  # a forked process inherits the pool, but not its threads
    os.register_at_fork(after_in_child=pool.cache_clear)


@cache
def blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def progress(steps: Sequence, label: str = "Searching") -> Iterator:
    """Yield the steps, with a bar once they have taken a while. KNNLIB_PROGRESS=0 hides it."""
    start = time.monotonic()
    for done, step in enumerate(steps):
        if time.monotonic() - start > PATIENCE and os.environ.get("KNNLIB_PROGRESS") != "0":
            yield from bar(steps[done:], desc=label, initial=done, total=len(steps))
            return
        yield step


def bar(steps: Sequence, **options: Any) -> Iterable:
    from tqdm import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # its monitor is a thread, which a browser cannot start
    return tqdm(steps, leave=False, unit="block", **options)
