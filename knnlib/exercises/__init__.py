"""Checks for the book's exercises. Exercise 4.2 is checked by `chapter04.exercise_2`."""

import functools
import html
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from .comparing import close, expect_close, expect_matches, expect_order, run
from .forms import Mistake, NotStarted, as_items, as_named, as_number, as_numbers, expect, flatten

# Readers need `check` and `folded`. The rest are for the chapters' checks.
__all__ = [
    "Mistake",
    "as_items",
    "as_named",
    "as_number",
    "as_numbers",
    "check",
    "close",
    "expect",
    "expect_close",
    "expect_matches",
    "expect_order",
    "flatten",
    "folded",
    "run",
    "verdict",
]

FOLD = '<details class="solution-output"><summary>Show what the solution prints</summary>'


def check(number: str, answer: Any) -> None:
    """Say whether an answer to one of the book's exercises is right, and if not, why not.

    Examples
    --------
    >>> check("1.1", ...)
    Not started: replace the ... with your answer.
    """
    print(verdict(number, answer))


def verdict(number: str, answer: Any) -> str:
    """The line that `check` prints. It begins "Correct", "Not yet" or "Not started"."""
    test = find_check(number)
    try:
        test(watched(answer))
    except NotStarted:
        advice = "your code, and return the result" if callable(answer) else "your answer"
        return f"Not started: replace the ... with {advice}."
    except Mistake as mistake:
        return f"Not yet: {mistake}"
    except Exception:  # the check tripped on the answer's form; its own error would not help
        subject = "what your code returns" if callable(answer) else "your answer"
        return f"Not yet: {subject} is not in the form that the exercise asks for."
    return "Correct."


@contextmanager
def folded() -> Iterator[None]:
    """In a notebook, keep what a block prints out of sight until the reader clicks on it."""
    with redirect_stdout(io.StringIO()) as stream:
        yield
    text = stream.getvalue()
    if "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        from IPython.display import display

        box = f"{FOLD}<pre>{html.escape(text)}</pre></details>"
        display({"text/html": box, "text/plain": text}, raw=True)
    else:
        print(text, end="")


def find_check(number: str) -> Callable[[Any], None]:
    if match := re.fullmatch(r"(\d+)\.(\d+)", str(number)):
        module = f"{__name__}.chapter{int(match[1]):02}"
        if find_spec(module) and hasattr(import_module(module), f"exercise_{match[2]}"):
            return getattr(import_module(module), f"exercise_{match[2]}")
    raise ValueError(f"There is no check for exercise {number!r}. Give its number, such as '1.2'.")


def watched(answer: Any) -> Any:
    """The answer, made to raise NotStarted where it, or what it returns, is still blank."""
    if isinstance(answer, Iterator):  # such as map(...), which can be read only once
        answer = run(list, answer)
    if answer is None or any(part is ... for part in flatten(answer)):
        raise NotStarted
    if not callable(answer) or isinstance(answer, type):
        return answer
    return functools.wraps(answer)(lambda *args, **options: watched(run(answer, *args, **options)))
