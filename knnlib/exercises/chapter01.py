"""Checks for chapter 1, "The idea"."""

from typing import Any

import numpy as np

from . import Mistake, as_items, as_number, expect, expect_close, expect_matches, run


def exercise_1(answer: Any) -> None:
    """The distance across gaps of 6 and 8."""
    number = as_number(answer)
    expect(number != 100, "that is the sum of the squares. Now take its square root.")
    expect(number != 14, "that is the sum of the gaps. Square each one before you add.")
    hint = "Find the gap in fights and the gap in kisses, square both, add, and take the root."
    expect_close(number, 10, hint)


def exercise_2(answer: Any) -> None:
    """The predictions for two queries."""
    expect(not hasattr(answer, "fit"), "that is the model. Call its predict method on the queries.")
    labels = as_items(answer, 2, "two labels, one for each query")
    expect(
        labels != ["A", "A"],
        "A won both votes. Did you set k=3? Left alone, k is 5, and all five points vote.",
    )
    expect(labels == ["A", "B"], "fit on points and letters, then predict the queries.")


def exercise_3(answer: Any) -> None:
    """One label's share of the vote."""

    def draw(rng: np.random.Generator) -> tuple:
        n, m = rng.integers(4, 12), rng.integers(2, 4)
        query, *rows = rng.uniform(0, 10, (n + 1, m)).round(2)
        labels = rng.permutation(np.resize(["cat", "dog", "cat"], n))
        return query, np.array(rows), labels, int(rng.integers(1, n)), str(rng.choice(labels))

    def votes(query: Any, rows: Any, labels: Any, k: int, wanted: str) -> int:
        return np.sum(labels[np.linalg.norm(rows - query, axis=1).argsort()[:k]] == wanted)

    def on_arrays_or_lists(*arguments: Any) -> Any:
        """The chapter classifies both, so a function may be written for either."""
        try:
            return run(answer, *arguments)
        except Mistake as first:
            try:
                return run(answer, *(np.asarray(argument).tolist() for argument in arguments))
            except Mistake:
                raise first from None

    expect_matches(
        on_arrays_or_lists,
        lambda *case: votes(*case) / case[3],
        draw,
        "Sort by Euclidean distance, keep k, count `wanted`, and divide by k.",
        mistakes={
            "that is the number of votes. Divide it by k to get a share.": votes,
            "divide by k, the number of voters, not by the number of rows.": (
                lambda *case: votes(*case) / len(case[1])
            ),
        },
    )
