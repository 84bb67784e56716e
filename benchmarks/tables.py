"""CPU time and peak memory of read_table beside pandas: python -m benchmarks.tables [SHAPE...]."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from knnlib.tables.reading import MAX_BYTES, read_table

SHAPES = ["mixed", "quoted", "pixels", "floats", "identifiers", "digits", "money", "times"]


def make_rows(shape: str, start: int, n: int = 20_000) -> pd.DataFrame:
    rng = np.random.default_rng(start)
    ids, cents = np.arange(start, start + n), rng.integers(0, 10**7, n) / 100
    if shape in ("mixed", "quoted"):
        days = pd.Timestamp("2020") + pd.to_timedelta(rng.integers(0, 1500, n), "D")
        table = pd.DataFrame({"id": [f"C{i}" for i in ids], "day": days, "price": cents})
        table[["a", "b"]] = rng.normal(size=(n, 2)).round(4)
        table[["c", "d"]] = rng.integers(0, 1000, (n, 2))
        table[["x", "y", "z"]] = rng.choice(["red", "green", "blue"], (n, 3))
        return table
    makers: dict[str, Any] = {
        "pixels": lambda: rng.integers(0, 2, (n // 20, 784)),
        "floats": lambda: rng.normal(size=(n, 10)),
        "identifiers": lambda: [f"x{i:x}" for i in ids],
        "digits": lambda: rng.integers(0, 10, n * 10),
        "money": lambda: {"id": ids, "price": [f"${c:,.2f}" for c in cents]},
        "times": lambda: {"time": pd.to_datetime(ids * 61, unit="s"), "price": cents},
    }
    return pd.DataFrame(makers[shape]()).add_prefix("c")


def fill(path: Path, shape: str) -> None:
    """Write a file just under the size limit."""
    size = rows = 0
    with open(path, "w") as file:
        while True:
            table = make_rows(shape, rows)
            text = table.to_csv(index=False, header=not rows, quoting=2 if shape == "quoted" else 0)
            size, rows = size + len(text), rows + len(table)
            if size > MAX_BYTES:
                return
            file.write(text)


def measure(reader: str, path: str) -> None:
    """Print the least CPU time of three reads, and the first one's peak memory. It needs Linux."""
    seconds, peaks = [], []
    for _ in range(3):
        start = time.process_time()
        (pd.read_csv if reader == "pandas" else read_table)(path)
        seconds.append(time.process_time() - start)
        peaks += re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    print(f"{reader} {min(seconds):5.2f} s {int(peaks[0]) * 1024 / 1e6:5.0f} MB", end="   ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for shape in sys.argv[1:] or SHAPES:
            fill(path := Path(folder, "table.csv"), shape)
            print(f"\n{shape:12}", end="", flush=True)
            for reader in "pandas", "knnlib":
                code = f"from benchmarks.tables import measure; measure({reader!r}, {str(path)!r})"
                subprocess.run([sys.executable, "-c", code], check=True)
