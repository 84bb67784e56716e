"""Checks for chapter 9, Ties and traps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_number, close, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    """The cats' share of a vote in which six rows tie for three places."""
    got = as_number(answer)
    expect(got != 2.5, "that is the cats' number of votes. Divide it by k to get a share.")
    expect(not close(got, 3 / 8), "you gave eight rows a whole vote, but there are only 5 places.")
    hint = "Two places are taken. How much of a vote does each of six rows get from the rest?"
    expect_close(got, 0.5, hint)


def exercise_2(answer: Callable) -> None:
    """Euclidean distance between arrays of bytes."""

    def draw(rng: np.random.Generator) -> tuple:
        return tuple(rng.integers(256, size=(2, rng.choice([2, 5, 784])), dtype=np.uint8))

    def gaps(a: Any, b: Any) -> Any:
        return a.astype(float) - b

    mistakes: dict[str, Callable] = {
        "that is the squared distance. Take the square root.": lambda a, b: sum(gaps(a, b) ** 2),
        "the gaps wrapped around before you converted them.": lambda a, b: np.linalg.norm(a - b),
    }
    hint = "Convert to float before you subtract, so that neither a gap nor its square can wrap."
    expect_matches(
        answer,
        lambda a, b: np.linalg.norm(gaps(a, b)),
        draw,
        hint,
        mistakes,
        also=[lambda a, b: np.linalg.norm(gaps(a, b).astype(np.float32))],
    )


def exercise_3(answer: Callable) -> None:
    """A vote whose ties go to the class with the nearest row."""

    def draw(rng: np.random.Generator) -> tuple:
        return (rng.choice(["ant", "cat", "dog", "zebra"], rng.integers(2, 9)).tolist(),)

    def first_leader(labels: list) -> str:
        return max(labels, key=labels.count)

    mistakes: dict[str, Callable] = {
        "most votes wins; nearness only settles a tie.": lambda x: x[0],
        "a tie goes to the nearest, whatever the spelling.": lambda x: first_leader(sorted(x)),
    }
    hint = "Of the labels with the most votes, which comes first in the list?"
    expect_matches(answer, first_leader, draw, hint, mistakes)
