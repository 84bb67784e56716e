"""Each exercise's check accepts right answers and refuses wrong ones; solutions stay hidden."""

import ast
import re
import runpy
from collections.abc import Iterator

from nbformat import NotebookNode

from knnlib.exercises import FOLD, verdict
from tools.checks.cells import cells_of, printed, section, where
from tools.notebooks import ROOT, tags

HEADING = re.compile(r"^### Exercise (\d+\.\d+): \S", re.MULTILINE)
WRONG_ANSWERS = ROOT / "tests" / "wrong_answers"


def exercises(notebook: NotebookNode) -> list[tuple[str, list[NotebookNode]]]:
    """Return the number and the cells of each exercise."""
    found: list[tuple[str, list[NotebookNode]]] = []
    for _, cell in section(notebook, "Exercises"):
        if cell.cell_type == "markdown":
            found += [(number, []) for number in HEADING.findall(cell.source)]
        if found:
            found[-1][1].append(cell)
    return found


def checked_names(cell: NotebookNode, number: str) -> set[str] | None:
    """Return the names in the answer of a cell that ends in `check(number, answer)`."""
    statements = ast.parse(cell.source).body
    if statements and isinstance(statements[-1], ast.With):
        statements = statements[-1].body
    match statements:
        case [*_, ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(given), answer]))]:
            if given == number:
                return {node.id for node in ast.walk(answer) if isinstance(node, ast.Name)}
    return None


def assigned_names(cell: NotebookNode) -> set[str]:
    """Return the names that a cell's top-level statements define."""
    names = set()
    for statement in ast.parse(cell.source).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign):
            targets = [node for target in statement.targets for node in ast.walk(target)]
            names |= {node.id for node in targets if isinstance(node, ast.Name)}
    return names


def says(cell: NotebookNode, *openings: str) -> bool:
    """Tell whether a cell printed a line with one of these openings."""
    texts = [printed(cell), *(out.data["text/plain"] for out in cell.outputs if is_folded(out))]
    return any(line.startswith(openings) for text in texts for line in text.splitlines())


def is_folded(output: NotebookNode) -> bool:
    """Tell whether an output came from `with folded():`."""
    return output.get("data", {}).get("text/html", "").startswith(FOLD)


def solution_problems(cell: NotebookNode) -> Iterator[str]:
    """Yield the ways in which a solution would show before the reader asks for it."""
    if not cell.source.startswith("# Solution"):
        yield "must begin with '# Solution'"
    if cell.metadata.get("jupyter") != {"source_hidden": True} or "hide-cell" not in tags(cell):
        yield "is not folded; tools.record folds it"
    # JupyterLab unfolds the output of every cell that it runs.
    if not all(map(is_folded, cell.outputs)):
        yield "shows its output after Run All; print and check inside 'with folded():'"


def pair_problems(number: str, starter: NotebookNode, solution: NotebookNode) -> Iterator[str]:
    """Yield what is wrong with the starter and the solution of one exercise."""
    for role, cell in (("starter", starter), ("solution", solution)):
        if checked_names(cell, number) is None:
            yield f'its {role} must end in check("{number}", answer)'
    if says(starter, "Correct") or not says(starter, "Not started", "Not yet"):
        yield "its starter must print 'Not started' or 'Not yet'"
    if not says(solution, "Correct"):
        yield "its solution must print 'Correct'"
    readers = (checked_names(starter, number) or set()) & assigned_names(starter)
    for name in sorted(readers & assigned_names(solution)):
        yield f"its solution replaces the reader's {name}"


def answer_problems(number: str) -> Iterator[str]:
    """Try an exercise's check on the right and the wrong answers that are listed for it."""
    path = WRONG_ANSWERS / f"chapter{int(number.partition('.')[0]):02}.py"
    lists = runpy.run_path(str(path)) if path.exists() else {}
    for kind, opening in (("right", "Correct"), ("wrong", "Not yet")):
        answers = lists.get(kind.upper(), {}).get(number, [])
        if not answers:
            yield f"list a plausible {kind} answer in tests/wrong_answers/{path.name}"
        for place, answer in enumerate(answers, start=1):
            line = verdict(number, answer)
            if not line.startswith(opening):
                yield f"{kind} answer {place} should get {opening!r}, but gets {line!r}"


def exercise_problems(number: str, cells: list[NotebookNode]) -> Iterator[str]:
    """Yield what is wrong with one exercise."""
    starters = [cell for cell in cells if "starter" in tags(cell)]
    solutions = [cell for cell in cells if "solution" in tags(cell)]
    if not any(f'check("{number}"' in cell.source for cell in cells if cell.cell_type == "code"):
        if not any("<summary>One way to think about it</summary>" in c.source for c in cells):
            yield "it needs a check, or a discussion headed 'One way to think about it'"
    elif len(starters) != 1 or len(solutions) != 1:
        yield "it needs one cell tagged starter and one tagged solution"
    else:
        yield from pair_problems(number, starters[0], solutions[0])
        yield from answer_problems(number)


def check_exercises(notebook: NotebookNode, chapter: int) -> Iterator[str]:
    """The chapter has at least three exercises, numbered in order, whose checks work."""
    found = exercises(notebook)
    if len(found) < 3:
        yield f"needs three or more '### Exercise {chapter}.1: title' under '## Exercises'"
    for place, (number, cells) in enumerate(found, start=1):
        if number != f"{chapter}.{place}":
            yield f"exercise {number} should be numbered {chapter}.{place}"
        for problem in exercise_problems(number, cells):
            yield f"exercise {number}: {problem}"
    for position, cell in cells_of(notebook, "code"):
        if "solution" in tags(cell):
            for problem in solution_problems(cell):
                yield f"{where(position, cell)} {problem}"
