"""One contender on one workload, in a process of its own: `measure WORKLOAD CONTENDER FOLDER`."""

import pickle
import resource
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_info

from knnlib import KNNClassifier

from . import contenders
from .workloads import Workload, workloads

BUDGET = 1.0  # seconds to spend repeating each setting; the best run counts


def prepare(work: Workload, folder: Path) -> None:
    """Save the data, and mark the queries on whose answer every exact library must agree."""
    X, y, Q = data = work.data()
    (folder / "data").write_bytes(pickle.dumps(data, protocol=5))
    clear = None
    if work.task in ("predict", "single") and not work.ordinary:
        model = KNNClassifier(**work.settings).fit(X, y)
        last, next_ = model.kneighbors(Q, model.k + 1)[0][:, -2:].T
        second, first = np.sort(model.predict_proba(Q))[:, -2:].T
        # Peers work in float32, so a near tie counts as a tie. No tie can undo a unanimous vote.
        clear = ((next_ > last * (1 + 1e-4)) & (first > second + 1e-4)) | (
            (next_ == last) & (first == 1)
        )
    (folder / "prepare").write_bytes(pickle.dumps(clear))


def peak_megabytes() -> float:
    if sys.platform == "linux":  # there, getrusage starts from the parent's peak
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(work: Workload, contender: str, folder: Path) -> None:
    with (folder / "data").open("rb") as file:
        data = pickle.load(file)
    best: dict[str, Any] = {"seconds": np.inf}
    for setting, job in getattr(contenders, contender)(work, *data):
        before, times = peak_megabytes(), [0.0]
        # Three runs at least, unless they are long; a warm-up then never decides the result.
        while sum(times) < BUDGET or (len(times) <= 3 and sum(times) < 6 * BUDGET):
            start = time.perf_counter()
            answer = job()
            times.append(time.perf_counter() - start)
            best.setdefault("megabytes", peak_megabytes() - before)
        if min(times[1:]) < best["seconds"]:
            best |= {"seconds": min(times[1:]), "setting": setting, "answer": answer}
    libraries = [library for library in threadpool_info() if library["user_api"] == "blas"]
    best["blas"] = {f"{lib.get('architecture')} x {lib['num_threads']}" for lib in libraries}
    (folder / contender).write_bytes(pickle.dumps(best))


if __name__ == "__main__":
    name, contender, folder = sys.argv[1:]
    if contender == "prepare":
        prepare(workloads()[name], Path(folder))
    else:
        measure(workloads()[name], contender, Path(folder))
