"""Checks for the exercises on why kNN works."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_named, expect_close, expect_matches, expect_order


def exercise_1(answer: Any) -> None:
    """The three errors of a world with two spots."""
    bayes, one_neighbor, bound = as_named(answer, "bayes", "one neighbor", "bound")
    expect_order([bayes, one_neighbor, bound], [0.2, 0.24, 0.32])
    expect_close(bayes, 0.2, "The Bayes error is the average of min(p, 1 - p) over the two spots.")
    expect_close(one_neighbor, 0.24, "For one neighbor, find 2r(1 - r) at each spot, then average.")
    expect_close(bound, 0.32, "The bound is 2R*(1 - R*), where R* is the overall Bayes error.")


def exercise_2(answer: Callable) -> None:
    """The chance that three neighbors outvote the query's own label."""

    def says_b(p: float) -> float:
        return p**3 + 3 * p**2 * (1 - p)

    expect_matches(
        answer,
        lambda p: says_b(p) * (1 - p) + (1 - says_b(p)) * p,
        lambda rng: (round(rng.uniform(0.01, 0.99), 2),),
        "Add two cases: the vote says B and the query is A, or the reverse. "
        "Two Bs and an A can come in three orders.",
        {
            "that is the error of one neighbor.": lambda p: 2 * p * (1 - p),
            "that is the chance that the vote says B. When does it differ from the query?": says_b,
        },
    )


def exercise_3(answer: Callable) -> None:
    """The share of a cube that lies near its surface."""

    def draw(rng: np.random.Generator) -> tuple:
        return int(rng.integers(1, 20)), round(rng.uniform(0.01, 0.15), 2)

    def inner(m: int, depth: float) -> float:
        return (1 - 2 * depth) ** m

    mistakes: dict[str, Callable] = {
        "that is the inner cube's share. The skin is the rest.": inner,
        "each side has skin at both of its ends.": lambda m, depth: 1 - inner(m, depth / 2),
    }
    hint = "Find the volume of the inner cube first."
    expect_matches(answer, lambda m, depth: 1 - inner(m, depth), draw, hint, mistakes)
