"""A chapter's random numbers come from one SEED, and its conclusions are stated as claims."""

import ast
import re
from collections.abc import Iterator

from nbformat import NotebookNode

from tools.checks.cells import cells_of, section, where

SEED_LINE = re.compile(r"^SEED = \d+", re.MULTILINE)
OWN_SEED = re.compile(r"\b(?:random_state=|seed=|default_rng\()\d+")


def claims_of(cell: NotebookNode) -> dict[str, str]:
    """Return a cell's claims: for each conclusion in words, a Python condition."""
    return cell.metadata.get("claims", {})


def as_test(condition: str) -> str:
    """An expression that is True only if the condition is: a number or a list proves nothing."""
    return f"repr(({condition})) in ('True', 'np.True_')"


def check_claims(notebook: NotebookNode) -> Iterator[str]:
    """There is at most one SEED, no cell has a seed of its own, and claims are well formed."""
    exercises = dict(section(notebook, "Exercises"))
    seeds = 0
    for position, cell in cells_of(notebook, "code"):
        seeds += len(SEED_LINE.findall(cell.source))
        if (own := OWN_SEED.search(cell.source)) and position not in exercises:
            yield f"{where(position, cell)} has {own[0]}, which should derive from SEED"
        if claims_of(cell):
            yield f"{where(position, cell)} has claims, which belong to the Markdown that says them"
    if seeds > 1:
        yield "sets SEED more than once"
    if seeds and not any(map(claims_of, notebook.cells)):
        yield "has a SEED, but states no claims"
    for position, cell in cells_of(notebook, "markdown"):
        for name, condition in claims_of(cell).items():
            try:
                nodes = ast.walk(ast.parse(condition, mode="eval"))
            except (SyntaxError, TypeError):
                yield f"{where(position, cell)} claims {name!r}, which is not a Python expression"
            else:
                if not any(isinstance(node, ast.Name) for node in nodes):
                    yield f"{where(position, cell)} claims {name!r}, which uses no result"
