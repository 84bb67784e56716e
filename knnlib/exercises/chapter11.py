"""Checks for the exercises on regression."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_named, expect_close, expect_matches, expect_order


def exercise_1(answer: Any) -> None:
    """The plain and the weighted mean of three labels."""
    uniform, distance = as_named(answer, "uniform", "distance")
    expect_order([uniform, distance], [28, 22])
    expect_close(uniform, 28, "With equal weights, take the plain mean of the labels.")
    hint = "Multiply each label by 1 / distance, add them up, and divide by the sum of the weights."
    expect_close(distance, 22, hint)


def exercise_2(answer: Callable) -> None:
    """The median label of the k nearest rows."""

    def draw(rng: np.random.Generator) -> tuple:
        rows = rng.normal(size=(31, rng.integers(2, 5)))
        return rows[1:], rng.uniform(10, 60, 30), rows[0], int(rng.integers(1, 10))

    def labels(X: Any, y: Any, query: Any, k: int) -> Any:
        return y[np.linalg.norm(X - query, axis=1).argsort()[:k]]

    mistakes: dict[str, Callable] = {
        "that is the mean. Use np.median.": lambda *case: labels(*case).mean(),
        "the median of an even number of labels is halfway between the middle two.": (
            lambda *case: np.sort(labels(*case))[case[-1] // 2]
        ),
    }
    hint = "Sort the rows by Euclidean distance, and take the median of the first k labels."
    expect_matches(answer, lambda *case: np.median(labels(*case)), draw, hint, mistakes)
