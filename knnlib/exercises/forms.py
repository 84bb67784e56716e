"""Read an answer in any reasonable form: a Series for a dict, a one-item array for a number."""

import inspect
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np


class Mistake(Exception):
    """What is wrong with an answer, in words for the reader."""


class NotStarted(Exception):
    """The answer is still the starter's `...`."""


def expect(condition: Any, problem: str) -> None:
    """Stop with `problem` unless the condition holds."""
    if not condition:
        raise Mistake(problem)


def brief(value: Any) -> str:
    """A value on one short line, for a message."""
    if inspect.isroutine(value):
        return "a function"
    floats = isinstance(value, list | tuple) and all(isinstance(part, float) for part in value)
    if floats or isinstance(value, float) or hasattr(value, "__array__"):
        plain: Any = {"float": "{:.6g}".format}
        text = np.array2string(np.asarray(value), threshold=24, separator=", ", formatter=plain)
    else:
        with np.printoptions(legacy="1.25"):  # 9, not np.int64(9)
            text = repr(value)
    text = " ".join(text.split())
    return text if len(text) <= 100 else f"{text[:100]}..."


def flatten(answer: Any) -> list:
    """All the plain values in an answer, in order, however they are nested."""
    if isinstance(answer, Mapping):
        answer = answer.values()
    elif hasattr(answer, "toarray"):  # sparse
        answer = answer.toarray().tolist()
    elif hasattr(answer, "__array__"):
        answer = np.asarray(answer).tolist()
    if isinstance(answer, str | bytes | type) or not isinstance(answer, Iterable):
        return [answer]
    return [value for part in answer for value in flatten(part)]


def as_items(answer: Any, count: int, what: str) -> list:
    """Exactly `count` plain values. `what` finishes the sentence "give ..."."""
    values = flatten(answer)
    expect(len(values) == count, f"give {what}, not {brief(answer)}.")
    return values


def as_numbers(answer: Any, count: int, what: str) -> list[float]:
    """Exactly `count` numbers. `what` finishes the sentence "give ..."."""
    values = as_items(answer, count, what)
    try:
        return [float(value) for value in values]
    except (TypeError, ValueError):
        raise Mistake(f"give {what}, not {brief(answer)}.") from None


def as_number(answer: Any, what: str = "one number") -> float:
    """A single number, also when it comes inside a list, an array or a Series."""
    return as_numbers(answer, 1, what)[0]


def as_named(answer: Any, *names: str) -> list[float]:
    """The number for each name: by name from a dict or a Series, or else in the order given."""
    what = f"one number for each of {', '.join(map(repr, names))}"
    if hasattr(answer, "squeeze"):  # a table of one row or one column
        answer = answer.squeeze()
    if hasattr(answer, "_asdict"):
        answer = answer._asdict()
    if hasattr(answer, "items") and all(isinstance(key, str) for key, _ in answer.items()):
        found = [[value for key, value in answer.items() if means(key, name)] for name in names]
        if any(found):  # keys of the reader's own invention leave only the order to go by
            for name, values in zip(names, found, strict=True):
                expect(values, f"{name!r} is missing. Give {what}.")
            answer = found
    return as_numbers(answer, len(names), what)


def means(key: str, name: str) -> bool:
    """Whether a key is the name, or has it as a word, as "Manhattan distance" does."""
    return letters(name) in map(letters, [key, *re.split(r"[\s_]", key)])


def letters(name: str) -> str:
    """A name without its case or punctuation, so that "Min-max" is "minmax"."""
    return re.sub(r"[\W_]", "", name.lower())
