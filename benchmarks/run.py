"""Time the workloads and print a Markdown table: `python -m benchmarks.run [NAME ...]`."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from .workloads import Workload, workloads

HEADER = """\
| Workload | knnlib | Rival | Speed-up (target) | Fastest peer | Speed-up (target) | \
Peak MB, knnlib / rival |
|---|--:|--:|--:|---|--:|--:|"""

KERNEL = """import numpy, threadpoolctl
print(threadpoolctl.threadpool_info()[0].get("architecture", ""))"""

IMPORT = """import numpy, time
start = time.perf_counter()
import knnlib
print(time.perf_counter() - start)"""


def python(*arguments: str) -> str:
    return subprocess.run(
        [sys.executable, *arguments], check=True, text=True, stdout=subprocess.PIPE
    ).stdout.strip()


def level_the_field() -> None:
    """Give every copy of OpenBLAS the kernel that NumPy's up-to-date one picks for itself."""
    for name in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
        os.environ.pop(name, None)
    os.environ.update(KNNLIB_PROGRESS="0", MPLBACKEND="agg")
    if sys.platform == "linux":
        os.environ["OPENBLAS_CORETYPE"] = python("-c", KERNEL)


def agrees(work: Workload, ours: Any, theirs: Any, clear: Any) -> bool:
    if work.task == "regions" or work.ordinary:
        return True  # a picture, or other data; the tests check these answers
    if work.task == "radius":
        ours, theirs = np.concatenate(ours), np.concatenate(theirs)
    if work.task in ("choose_k", "loo"):  # tied votes are broken differently, most at small k
        return bool(np.allclose(ours[4::2], theirs[4::2], atol=0.01))
    if clear is None:
        return bool(ours.shape == theirs.shape and np.allclose(ours, theirs))
    return bool(clear.any() and (ours[clear] == theirs[clear]).all())


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def speed_up(theirs: dict, ours: dict, target: float | None) -> str:
    ratio = theirs["seconds"] / ours["seconds"]
    if not target:
        return f"{ratio:.2f}"
    return f"{ratio:.2f} ({target})" + " **missed**" * (ratio < target)


def compare(name: str, work: Workload) -> bool:
    """Print a workload's line of the table, and say whether all the answers agreed."""
    results = {}
    with TemporaryDirectory() as folder:
        for contender in "prepare", "knnlib", work.rival, *work.peers:
            python("-m", "benchmarks.measure", name, contender, folder)
            results[contender] = pickle.loads((Path(folder) / contender).read_bytes())
    clear, ours, rival = results.pop("prepare"), results["knnlib"], results[work.rival]
    cells = [work.title, duration(ours["seconds"]), duration(rival["seconds"])]
    cells += [speed_up(rival, ours, work.targets[0]), "", ""]
    if work.peers:
        peer = min(work.peers, key=lambda peer: results[peer]["seconds"])
        cells[4] = f"{peer}, {duration(results[peer]['seconds'])}"
        cells[5] = speed_up(results[peer], ours, work.targets[1])
    print(
        "|",
        " | ".join(cells),
        f"| {ours['megabytes']:.0f} / {rival['megabytes']:.0f} |",
        flush=True,
    )
    all_agree = True
    for contender, result in results.items():
        same = agrees(work, ours["answer"], result["answer"], clear)
        all_agree &= same
        details = (
            f"{duration(result['seconds'])}; {result['setting']}; BLAS {sorted(result['blas'])}"
        )
        print(f"    {contender}: {details}{'' if same else '; ANSWERS DIFFER'}", file=sys.stderr)
    return all_agree


def main(names: list[str]) -> None:
    known = workloads()
    if unknown := [name for name in names if name not in known]:
        raise SystemExit(f"No workload is called {unknown[0]}. Choose from: {', '.join(known)}.")
    level_the_field()
    print(HEADER)
    differing = [name for name in names or known if not compare(name, known[name])]
    seconds = min(float(python("-c", IMPORT)) for _ in range(5))
    print(f"\n`import knnlib` adds {duration(seconds)} to NumPy's import.")
    if differing:
        raise SystemExit(f"The answers differ on: {', '.join(differing)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
