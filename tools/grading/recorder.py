"""Runs inside a student's kernel, and notes the results in files. What is printed never counts."""

import json
import sys
from pathlib import Path
from typing import Any

from knnlib import exercises

MEMORY = 4 * 2**30  # bytes


def start(shell: Any, folder: str) -> None:
    """Save each verdict as `check` reaches it, and the assignment's answers after each cell."""
    verdicts = {}

    def check(number: str, answer: Any) -> None:
        verdicts[str(number)] = exercises.verdict(number, answer)
        Path(folder, "verdicts.json").write_text(json.dumps(verdicts))

    def save_answers(result: Any) -> None:
        answers = shell.user_ns.get("answers")
        if isinstance(answers, dict):
            given = answers | {"seed": shell.user_ns.get("SEED")}
            plain = {str(name): exercises.flatten(value) for name, value in given.items()}
            Path(folder, "answers.json").write_text(json.dumps(plain, default=str))

    exercises.check = check
    shell.events.register("post_run_cell", save_answers)
    shell.ask_exit = lambda: None  # after exit(), the kernel would die during some later cell
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
