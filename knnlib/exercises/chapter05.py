"""Checks for chapter 5, "Choosing k"."""

from typing import Any

import numpy as np

from .. import KNNClassifier, choose_k
from . import as_number, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    """The cat's share of a weighted vote."""
    share = as_number(answer)
    expect(share != 1 / 4, "that is the plain vote. Give each neighbor 1 / distance votes.")
    expect(share != 1, "the cat casts 1 vote. Divide that by the total of all four neighbors.")
    hint = "Each neighbor casts 1 / distance votes. Divide the cat's votes by the total."
    expect_close(share, 1 / (1 + 1 / 2 + 1 / 4 + 1 / 4), hint)


def exercise_2(answer: Any) -> None:
    """Leave-one-out accuracy."""

    def draw(rng: np.random.Generator) -> tuple:
        y = rng.permutation(np.resize(["A", "B"], rng.integers(12, 20)))
        return rng.normal(size=(len(y), 2)) + (y == "A")[:, None], y, int(rng.choice([1, 3, 5]))

    def accuracy(X: np.ndarray, y: np.ndarray, k: int) -> float:
        return choose_k(KNNClassifier(), X, y, ks=[k], folds="loo").best_score

    expect_matches(
        answer,
        accuracy,
        draw,
        "Fit on all rows but one, predict that one, and return the share right.",
        mistakes={
            "row i is still voting for itself. Leave it out of the fit.": (
                lambda X, y, k: KNNClassifier(k=k).fit(X, y).score(X, y)
            ),
            "that is the error rate. Return the share of right answers.": (
                lambda X, y, k: 1 - accuracy(X, y, k)
            ),
            "that is the number of right answers. Divide it by the number of rows.": (
                lambda X, y, k: len(y) * accuracy(X, y, k)
            ),
        },
        trials=12,  # each is a fit for every row
    )


def exercise_3(answer: Any) -> None:
    """The one-standard-error rule."""

    def draw(rng: np.random.Generator) -> tuple:
        # In 64ths, so that a mean can land exactly on the cutoff with no rounding.
        mean = rng.choice(np.arange(50, 60), 6, replace=False) / 64
        return np.array([1, 3, 9, 15, 25, 45]), mean, rng.integers(1, 6, 6) / 64

    def largest(ks: np.ndarray, mean: np.ndarray, margin: Any) -> int:
        return ks[mean >= mean.max() - margin].max()

    own = "subtract the best mean's own standard error"
    expect_matches(
        answer,
        lambda ks, mean, error: largest(ks, mean, error[mean.argmax()]),
        draw,
        "Return the largest of ks (not its position) whose mean is at least the best mean "
        "minus the best mean's own standard error.",
        mistakes={
            "that k has the best mean, but a larger one may be close enough.": (
                lambda ks, mean, _: largest(ks, mean, 0)
            ),
            "that is the smallest k that is good enough. Take the largest.": (
                lambda ks, mean, error: -largest(-ks, mean, error[mean.argmax()])
            ),
            "a mean that equals the cutoff is good enough: use >=.": (
                lambda ks, mean, error: largest(ks, mean, error[mean.argmax()] - 1e-9)
            ),
            f"{own}, not a different one for each k.": largest,
            f"{own}, not the average of them all.": (
                lambda ks, mean, error: largest(ks, mean, error.mean())
            ),
        },
    )
