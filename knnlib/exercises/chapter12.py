"""Checks for chapter 12, Churn and fraud."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import pairwise_distances
from . import as_named, expect_close, expect_matches, expect_order


def exercise_1(answer: Any) -> None:
    """Precision and recall, when 30 of 120 alarms are right and there are 40 frauds."""
    precision, recall = as_named(answer, "precision", "recall")
    expect_order([precision, recall], [0.25, 0.75])
    expect_close(precision, 0.25, "Precision is the share of the alarms that were right.")
    expect_close(recall, 0.75, "Recall is the share of all the frauds that were caught.")


def exercise_2(answer: Callable) -> None:
    """The threshold at which flagging and not flagging cost the same."""
    expect_matches(
        answer,
        lambda false_alarm, miss: false_alarm / (false_alarm + miss),
        lambda rng: tuple(rng.integers(1, 500, 2).tolist()),
        "Solve (1 - p) * false_alarm = p * miss for p.",
        {
            "when a miss costs more, the threshold should go down.": lambda a, b: b / (a + b),
            "equal costs should give one half, the majority vote.": lambda a, b: a / b,
        },
    )


def exercise_3(answer: Callable) -> None:
    """Each row's distance to its k-th nearest other row."""

    def draw(rng: np.random.Generator) -> tuple:
        X = rng.integers(20, size=(rng.integers(7, 13), rng.integers(1, 4))).astype(float)
        X[-1] = X[0]
        return X, int(rng.integers(1, 4))

    def in_order(X: Any) -> Any:
        return np.sort(pairwise_distances(X, X), axis=1)

    mistakes: dict[str, Callable] = {
        "each row found itself first. Skip that one.": lambda X, k: in_order(X)[:, k - 1],
        "use the k-th distance alone, not a mean.": lambda X, k: in_order(X)[:, 1 : k + 1].mean(1),
        "a row skips itself, but its twin still counts.": (
            lambda X, k: [row[row > 0][k - 1] for row in in_order(X)]
        ),
    }
    hint = "Sort each row's Euclidean distances to the others, and take the k-th."
    expect_matches(answer, lambda X, k: in_order(X)[:, k], draw, hint, mistakes)
