"""Run one submission in a kernel of its own, and go on past the cells that fail."""

import json
import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from tools.notebooks import ROOT, prepare_kernel
from tools.record import kernel_manager

ATTEMPTS = 4
CELLS_PER_ATTEMPT = 5  # an attempt may take as long as this many of the slowest cells allowed


@dataclass
class Run:
    """The verdict of each check, the assignment's answers, and what went wrong."""

    verdicts: dict[str, str] = field(default_factory=dict)
    answers: dict[str, list] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class QuietClient(NotebookClient):
    """Keeps no outputs, so that a loop that prints cannot fill our memory."""

    def output(self, *message: Any) -> None:
        return None


def name_cell(source: str) -> str:
    return f"The cell that begins {source.strip().splitlines()[0][:50]!r}"


def attempt(sources: list[str], seconds: int) -> tuple[Run, int | None]:
    """Run cells in order. Also return the place of the one that hung or crashed, if any did."""
    run, place, fatal = Run(), 0, None
    notebook = new_notebook(cells=[new_code_cell()])
    client = QuietClient(notebook, km=kernel_manager(), shutdown_kernel="immediate")
    deadline = time.monotonic() + CELLS_PER_ATTEMPT * seconds + client.startup_timeout

    def note_error(execute_reply: dict, **details: Any) -> None:
        error = "{ename}: {evalue}".format(**execute_reply["content"])
        run.problems.append(f"{name_cell(sources[place])} raised {error[:200]}")

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, variables = prepare_kernel(Path(scratch))
        variables |= {"PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
        start = f"from tools.grading.recorder import start; start(get_ipython(), {scratch!r})"
        with client.setup_kernel(cwd=str(folder), env=os.environ | variables, cleanup_kc=True):
            client.execute_cell(new_code_cell(start), 0)
            client.allow_errors, client.on_cell_error = True, note_error
            try:
                for place in range(len(sources)):
                    client.timeout = max(1, min(seconds, int(deadline - time.monotonic())))
                    client.execute_cell(new_code_cell(sources[place]), 0)
            except (CellTimeoutError, DeadKernelError):
                fatal = place
        for name in ("verdicts", "answers"):
            if (record := Path(scratch, f"{name}.json")).exists():
                setattr(run, name, json.loads(record.read_text()))
    return run, fatal


def run_cells(sources: list[str], seconds: int) -> Run:
    """Run a submission. After a cell hangs or kills the kernel, start again without that cell."""
    sources, dropped = list(sources), []
    for _ in range(ATTEMPTS):
        run, fatal = attempt(sources, seconds)
        if fatal is None:
            break
        dropped.append(f"{name_cell(sources.pop(fatal))} ran out of time or crashed Python.")
    else:
        dropped.append("The cells after that one were not run.")
    run.problems[:0] = dropped
    return run
