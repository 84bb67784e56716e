"""Checks for chapter 14, Making it fast."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import pairwise_distances
from . import as_number, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    """How many queries' distances to 250,000 rows fit in 100 million bytes."""
    got = as_number(answer)
    expect(got != 400, "that would be right at one byte per distance. Each takes eight.")
    expect_close(got, 50, "Work out the bytes for one query first. Features do not matter.")


def exercise_2(answer: Callable) -> None:
    """All cosine distances from one matrix product."""

    def draw(rng: np.random.Generator) -> tuple:
        m = rng.integers(2, 5)
        return rng.normal(size=(rng.integers(2, 4), m)), rng.normal(size=(rng.integers(4, 7), m))

    def cosine(Q: Any, X: Any) -> Any:
        return pairwise_distances(Q, X, "cosine")

    mistakes: dict[str, Callable] = {
        "those are the cosines. Subtract them from 1.": lambda Q, X: 1 - cosine(Q, X),
        "give one row per query and one column per training row.": lambda Q, X: cosine(X, Q),
    }
    expect_matches(answer, cosine, draw, "Divide each row of Q and X by its own length.", mistakes)


def exercise_3(answer: Callable) -> None:
    """The distance from a query to the nearest point of a box."""

    def draw(rng: np.random.Generator) -> tuple:
        q, low, sides = rng.integers([[-9], [-5], [1]], [[10], [0], [9]], (3, rng.integers(2, 5)))
        return q.astype(float), low.astype(float), (low + sides).astype(float)

    def gap(q: Any, low: Any, high: Any) -> Any:
        return np.linalg.norm(q - q.clip(low, high))

    def gap_above(q: Any, low: Any, high: Any) -> Any:
        return gap(q, -np.inf, high)

    mistakes: dict[str, Callable] = {
        "that is the squared distance. Take the square root.": lambda *box: gap(*box) ** 2,
        "the query may be below the box as well as above it.": gap_above,
    }
    hint = "Each feature's gap is 0 between low and high, and otherwise reaches to the nearer one."
    expect_matches(answer, gap, draw, hint, mistakes)
