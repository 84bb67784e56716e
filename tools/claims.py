"""Try the chapters' claims on ten other seeds: ``python -m tools.claims [NOTEBOOK ...]``."""

import argparse
import ast
import io
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from nbformat import NotebookNode

from tools.checks.cells import pictures, where
from tools.checks.claims import SEED_LINE, as_test, claims_of
from tools.notebooks import book_notebooks, read_notebook

# Far apart, so that runs which count up from SEED share no split.
SEEDS = range(1000, 11000, 1000)
NEEDED = 9


@dataclass
class Tally:
    """How one claim fared: the seeds on which it held, and the values of its quantities."""

    name: str
    condition: str
    held: int = 0
    values: dict[str, list[float]] = field(default_factory=dict)

    def add(self, names: dict[str, Any]) -> None:
        """Evaluate the claim among the names of one run."""
        self.held += eval(as_test(self.condition), names)
        for quantity in dict.fromkeys(quantities(ast.parse(self.condition, mode="eval").body)):
            with suppress(TypeError, ValueError):  # not a single number
                value = float(eval(quantity, names))
                self.values.setdefault(quantity, []).append(value)

    def __str__(self) -> str:
        lines = [f"{'ok' if self.held >= NEEDED else 'FAILED':6} {self.held:2}/10  {self.name}"]
        for quantity, values in self.values.items():
            lines.append(f"{'':14}{quantity}: {' '.join(f'{value:.3g}' for value in values)}")
        return "\n".join(lines)


def quantities(node: ast.AST) -> Iterator[str]:
    """Yield what a condition compares: `a` and `b.mean()` for `abs(a - b.mean()) < 0.1`."""
    match node:
        case ast.Call(ast.Name("abs"), [inner]):
            yield from quantities(inner)
        case ast.BoolOp() | ast.Compare() | ast.BinOp() | ast.UnaryOp():
            for child in ast.iter_child_nodes(node):
                yield from quantities(child)
        case ast.Name() | ast.Attribute() | ast.Subscript() | ast.Call():
            yield ast.unparse(node)


def only_draws(cell: NotebookNode) -> bool:
    """Tell whether a cell shows a picture and leaves nothing for later cells to use."""
    calls = all(isinstance(statement, ast.Expr) for statement in ast.parse(cell.source).body)
    return bool(pictures(cell)) and calls and ".fit(" not in cell.source


def try_claims(path: Path) -> tuple[list[Tally], list[str]]:
    """Run a notebook as far as its last claim with each seed. Return the tallies and errors."""
    matplotlib.use("agg")  # figures are built if a cell must run, but never rendered
    os.environ["KNNLIB_PROGRESS"] = "0"
    cells = read_notebook(path).cells
    if not any(SEED_LINE.search(cell.source) for cell in cells if cell.cell_type == "code"):
        return [], []  # nothing is random, so nbval's run has said it all
    tallies = {
        position: [Tally(*claim) for claim in claims_of(cell).items()]
        for position, cell in enumerate(cells)
        if claims_of(cell)
    }
    errors = []
    for seed in SEEDS:
        names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_, **__: None}
        with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(io.StringIO()):
            for position, cell in enumerate(cells[: max(tallies, default=-1) + 1]):
                try:
                    if cell.cell_type == "code" and not only_draws(cell):
                        exec(SEED_LINE.sub(f"SEED = {seed}", cell.source), names)
                    for tally in tallies.get(position, []):
                        tally.add(names)
                except Exception as error:
                    errors.append(f"SEED = {seed}: {where(position, cell)} raised {error!r}")
                    break
                finally:
                    plt.close("all")
    return [tally for group in tallies.values() for tally in group], errors


def main(arguments: list[str] | None = None) -> int:
    """Try the notebooks named on the command line, and return an exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.claims", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: the whole book")
    parser.add_argument("--jobs", type=int, default=1, help="notebooks to run at once")
    options = parser.parse_args(arguments)
    paths = options.notebooks or book_notebooks()
    for path in paths:
        if path.suffix != ".ipynb" or not path.is_file():
            parser.error(f"{path} is not a notebook. Give a path such as book/01-idea.ipynb.")
    problems = 0
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        for path, (tallies, errors) in zip(paths, pool.map(try_claims, paths), strict=True):
            lines = [*tallies, *errors] or ["No claim depends on a SEED."]
            print(f"\n{path.name}", *lines, sep="\n", flush=True)
            problems += len(errors) + sum(tally.held < NEEDED for tally in tallies)
    print(f"\nNotebooks tried: {len(paths)}. Problems: {problems}.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
