"""Run notebooks and save their outputs: ``python -m tools.record [NOTEBOOK ...]``."""

import argparse
import hashlib
import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from tools.notebooks import (
    CELL_TIMEOUT,
    book_notebooks,
    figure_renderer,
    prepare_kernel,
    read_notebook,
    tags,
)
from tools.phone import KERNEL_ARGUMENTS

# Traces of an editor or a particular run, which would only add noise to diffs.
NOISE = ("collapsed", "execution", "jupyter", "lines_to_next_cell", "scrolled", "trusted", "vscode")


def kernel_manager() -> AsyncKernelManager:
    """Return a manager that starts this Python as the kernel."""
    # With no folders to search, it is the only kernel, whatever else is installed.
    return AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        transport_encryption="auto" if zmq.has("curve") else "disabled",
    )


def run(notebook: NotebookNode) -> None:
    """Run every cell in a fresh kernel, in an empty folder, replacing the outputs."""
    manager = kernel_manager()
    client = NotebookClient(
        notebook, km=manager, timeout=CELL_TIMEOUT, record_timing=False, store_widget_state=False
    )
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, variables = prepare_kernel(Path(scratch))
        client.extra_arguments = [*KERNEL_ARGUMENTS]
        client.execute(cwd=str(folder), env=os.environ | variables, cleanup_kc=True)


def join_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join printed text that arrived in pieces, since where it breaks depends on timing."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if joined and output.output_type == "stream" and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def tidy(notebook: NotebookNode) -> None:
    """Make the file depend on its content alone, and fold its solutions."""
    notebook.nbformat_minor = 5
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {
            "file_extension": ".py",
            "name": "python",
            "pygments_lexer": "ipython3",
        },
        "recorded_with": figure_renderer(),
    }
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        for key in NOISE:
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            cell.outputs = join_streams(cell.outputs)
        if "solution" in tags(cell):
            cell.metadata.tags = list(dict.fromkeys([*tags(cell), "hide-cell"]))
        if {"solution", "hide-input"} & set(tags(cell)):
            cell.metadata.jupyter = {"source_hidden": True}


def record(path: Path) -> None:
    """Refresh a notebook's outputs. If a cell fails, the file is left as it was."""
    notebook = read_notebook(path)
    run(notebook)
    tidy(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main(arguments: list[str] | None = None) -> int:
    """Record the notebooks named on the command line, and return an exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.record", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: the whole book")
    paths = parser.parse_args(arguments).notebooks or book_notebooks()
    for path in paths:
        if path.suffix != ".ipynb" or not path.is_file():
            parser.error(f"{path} is not a notebook. Give a path such as book/01-idea.ipynb.")
    status = 0
    for path in paths:
        try:
            record(path)
            print(f"Recorded {path}")
        except CellExecutionError as error:
            print(f"{path} is unchanged, because a cell failed.\n{error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
