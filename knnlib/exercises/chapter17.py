"""Checks for chapter 17, Words and meaning."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_numbers, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    """Edits from "form" to "from", and from "stable" to "tables"."""
    swap, shift = as_numbers(answer, 2, "two numbers of edits")
    expect(swap != 1, "a swap is not one of our edits. Only insert, delete and replace are.")
    expect_close(swap, 2, 'Find the fewest edits that turn "form" into "from".')
    expect(shift != 6, "replacing all six letters works, but an insertion and a deletion help.")
    expect_close(shift, 2, 'Look for the longest run of letters that "stable" and "tables" share.')


def exercise_2(answer: Callable) -> None:
    """The share of queries whose answer is among the first k of their results."""

    def draw(rng: np.random.Generator) -> tuple:
        queries = rng.integers(2, 9)
        results = np.array([rng.permutation(8)[:5] for _ in range(queries)])
        return results, rng.integers(8, size=queries), int(rng.integers(1, 5))

    def recall(results: np.ndarray, answers: np.ndarray, k: int) -> float:
        return (results[:, :k] == answers[:, None]).any(axis=1).mean()

    mistakes = {
        "look at only the first k results of each query.": lambda r, a, k: recall(r, a, 5),
        "you look at one result too many.": lambda r, a, k: recall(r, a, k + 1),
        "divide by the number of queries, not of results.": lambda r, a, k: recall(r, a, k) / k,
        "give a share of the queries, not a count.": lambda r, a, k: recall(r, a, k) * len(a),
        "look for each answer in its own row.": lambda r, a, k: np.isin(a, r[:, :k]).mean(),
    }
    hint = "Find the share of rows that hold their own answer anywhere in their first k columns."
    expect_matches(answer, recall, draw, hint, mistakes)


def exercise_3(answer: Callable) -> None:
    """The row of a shortlist that has the highest cosine similarity to the query."""

    def draw(rng: np.random.Generator) -> tuple:
        vectors = rng.normal(size=(12, 3)) * rng.uniform(0.2, 5, size=(12, 1))
        return vectors, rng.normal(size=3), rng.permutation(12)[:5]

    def cosines(vectors: np.ndarray, query: np.ndarray) -> np.ndarray:
        return vectors @ query / np.linalg.norm(vectors, axis=1)

    def best(vectors: np.ndarray, query: np.ndarray, shortlist: np.ndarray) -> int:
        return shortlist[cosines(vectors[shortlist], query).argmax()]

    mistakes = {
        "that is a place in the shortlist. Return the row number that stands there.": (
            lambda v, q, s: cosines(v[s], q).argmax()
        ),
        "the rows differ in length, so a dot product is not a cosine.": (
            lambda v, q, s: s[(v[s] @ q).argmax()]
        ),
        "you found the least similar row.": lambda v, q, s: best(v, -q, s),
        "look at only the rows in the shortlist.": lambda v, q, s: cosines(v, q).argmax(),
        "that is the nearest row by Euclidean distance. Use cosine similarity.": (
            lambda v, q, s: s[np.linalg.norm(v[s] - q, axis=1).argmin()]
        ),
    }
    hint = "Find the highest cosine with vectors[shortlist], and return that row's number."
    expect_matches(answer, best, draw, hint, mistakes)
