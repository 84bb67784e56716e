"""Checks for the exercises on learning the distance."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_number, close, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    distance = as_number(answer)
    expect(not close(distance, 49), "that is the sum. The distance is its square root.")
    expect(not close(distance, 409**0.5), "square each gap, but not its weight.")
    expect_close(distance, 7, "Multiply each squared gap by its weight, add, and take the root.")


def exercise_2(answer: Callable) -> None:
    def vote(votes: Callable) -> Callable:
        return lambda distances, labels: np.average(labels, weights=votes(distances))

    def draw(rng: np.random.Generator) -> tuple:
        count = rng.integers(3, 9)
        return rng.uniform(0.1, 4, count), rng.permutation(np.arange(count) % 2)

    mistakes = {
        "the far rows count most. The exponent needs its minus sign.": vote(np.exp),
        "those are the weights 1 / d. Use exp(-d).": vote(np.reciprocal),
        "divide by the sum of all the votes.": lambda d, labels: np.exp(-d) @ labels,
    }
    hint = "Give each row exp(-distance) votes, and find the share cast by the rows labeled 1."
    expect_matches(answer, vote(lambda d: np.exp(-d)), draw, hint, mistakes)


def exercise_3(answer: Any) -> None:
    price = as_number(answer)
    expect(not close(price, 320), "that is the plain mean. Adjust each price first.")
    expect(not close(price, 280), "the query is the larger, so the prices should go up.")
    expect(not close(price, 360_000), "that is the price. Give it in thousands.")
    expect_close(price, 360, "Add 2 for each square meter that a neighbor lacks, then average.")
