"""Turn the results of a run into points and remarks."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from knnlib.datasets.assignment import SENSORS
from tools.answer_key import KS, answer_key, best_on_test_rows
from tools.checks.exercises import exercises
from tools.notebooks import book_notebooks, read_notebook, tags

ROUNDING = 0.00051  # The assignment asks for three decimals.
# For each answer: its task, its points, and a hint that does not give it away.
TASKS = {
    "widest": (1, 5, "Compare the standard deviations of the raw training columns."),
    "commonest_share": (1, 5, "Give the commonest alloy's share of y_train, as a fraction."),
    "nearest": (2, 10, "Use the raw readings, and give index numbers, not positions."),
    "unscaled": (3, 5, "Give choose_k's best score on all six sensors, with the given ks."),
    "scaled": (3, 5, 'Give choose_k\'s best score on all six sensors, with scale="standard".'),
    "sensors": (4, 10, "Keep the sensors whose removal clearly lowers the score, and no others."),
    "k": (5, 5, "Take the k with the best cross-validated score on the training rows."),
    "good_ks": (5, 5, "List each k whose mean is within one standard error of the best."),
    "accuracy": (6, 5, "Fit your sensors and k on the training rows, and score the test rows."),
    "standard_error": (6, 5, "For an accuracy a on t test rows, it is sqrt(a (1 - a) / t)."),
    "baseline": (6, 5, "Guess the commonest training alloy for every test row."),
}


@dataclass
class Mark:
    """One cell of the spreadsheet, and one line of feedback."""

    column: str
    points: int
    out_of: int
    remark: str


def coding_exercises() -> list[str]:
    """Return the numbers of the book's exercises that have a check."""
    return [
        number
        for path in book_notebooks()
        for number, cells in exercises(read_notebook(path))
        if any("starter" in tags(cell) and "check(" in cell.source for cell in cells)
    ]


def mark_exercises(numbers: list[str], code: str, verdicts: dict[str, str]) -> Iterator[Mark]:
    """Give a point or none for each exercise of the chapters whose checks are in the code."""
    chapters = set(re.findall(r"""check\(\s*["']?(\d+)\.\d""", code))
    for number in numbers:
        if number.partition(".")[0] in chapters:
            remark = verdicts.get(number, f'check("{number}", ...) was never reached.')
            yield Mark(f"Exercise {number}", int(remark == "Correct."), 1, remark)


def same(given: list, wanted: Any) -> bool:
    """Compare an answer with the key's: scores to three decimals, and lists in any order."""
    if isinstance(wanted, float):
        is_number = len(given) == 1 and isinstance(given[0], int | float)
        return is_number and abs(given[0] - wanted) <= ROUNDING
    wanted = wanted if isinstance(wanted, list) else [wanted]
    return len(given) == len(wanted) and all(item in given for item in wanted)


def seed_of(answers: dict[str, list]) -> int | None:
    """Return the student's seed, if it is one that the simulator takes."""
    match answers.get("seed"):
        case [int(seed)] if seed >= 0:
            return seed
    return None


def mark_assignment(answers: dict[str, list]) -> tuple[list[Mark], list[str]]:
    """Return the marks, and notes for the instructor. A wrong choice costs points only once."""
    seed = seed_of(answers)
    if seed is None:
        remark = "Not marked: the notebook must set SEED and fill in `answers`."
        return [Mark(column(name), 0, TASKS[name][1], remark) for name in TASKS], [remark]

    sensors = [name for name in SENSORS if name in answers.get("sensors", [])]
    k = next((k for k in range(1, max(KS) + 1) if answers.get("k") == [k]), None)
    key, notes = answer_key(seed, sensors, k), []
    if k in key["tied_ks"]:
        key["k"] = k
    elif k in best_on_test_rows(seed, sensors or key["sensors"]):
        notes.append(f"k = {k} wins on the test rows, not in cross-validation. Reread task 6.")

    marks = []
    for name, (_, points, hint) in TASKS.items():
        given = answers.get(name, [str(...)])
        if same(given, key[name]):
            marks.append(Mark(column(name), points, points, "Correct."))
        elif given == [str(...)]:
            marks.append(Mark(column(name), 0, points, "Not answered."))
        else:
            shown = json.dumps(given)[1:-1][:100]
            marks.append(Mark(column(name), 0, points, f"Your notebook gives {shown}. {hint}"))
    return marks, notes


def column(name: str) -> str:
    return f"Task {TASKS[name][0]}: {name}"
