"""Checks for chapter 7, "Dating"."""

from typing import Any

import numpy as np
import pandas as pd

from . import as_number, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    """The test rows that bring the standard error of a 96% accuracy down to half a point."""
    rows = as_number(answer, "one number, the count of test rows")
    expect(not 380 <= rows <= 400, "four times the rows only halve the error: t is under a root.")
    expect(rows >= 1, "write half a percentage point as 0.005, and the accuracy as 0.96.")
    # Working from the rounded 2 points gives 1,600, which is as good an answer.
    hint = "Set the formula equal to 0.005, square both sides, and solve for t."
    expect_close(rows, 0.96 * 0.04 / 0.005**2, hint, tolerance=65)


def exercise_2(answer: Any) -> None:
    """Count the promising people who would be screened out."""
    large, disliked = "largeDoses", "didntLike"
    misspelled = f'no row matched. The labels are spelled "{large}" and "{disliked}".'

    def missed(truth: np.ndarray, predicted: np.ndarray) -> int:
        return np.sum((truth == large) & (predicted == disliked))

    expect_matches(
        answer,
        missed,
        lambda rng: tuple(rng.choice([large, "smallDoses", disliked], (2, rng.integers(13, 40)))),
        "Count the rows in which both conditions hold: join them with &, and take the sum.",
        mistakes={
            misspelled: lambda truth, predicted: 0,
            "truth and prediction are swapped: those are the wasted evenings.": (
                lambda truth, predicted: missed(predicted, truth)
            ),
            "give a count, not a share.": (
                lambda truth, predicted: missed(truth, predicted) / len(truth)
            ),
            "that counts every kind of mistake. Count just the one kind.": (
                lambda truth, predicted: np.sum(truth != predicted)
            ),
            f"count only rows whose true label is {large}.": (
                lambda _, predicted: np.sum(predicted == disliked)
            ),
            f"count only rows that were predicted to be {disliked}.": (
                lambda truth, predicted: np.sum((truth == large) & (predicted != large))
            ),
        },
    )


def exercise_3(answer: Any) -> None:
    """The accuracy of the best possible answer for each set of twins."""

    def draw(rng: np.random.Generator) -> tuple:
        n = rng.integers(15, 40)
        people = pd.Index(np.arange(n) // 4, name="person")
        columns = ["attractive", "intelligent", "likely_yes"]
        X = pd.DataFrame(rng.integers(6, 8, (n, 3)).astype(float), people, columns)
        return X, pd.Series(rng.choice(["yes", "no"], n), people, name="decision")

    def counts(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
        return X.assign(label=y).value_counts().unstack(fill_value=0).to_numpy()

    expect_matches(
        answer,
        lambda X, y: counts(X, y).max(axis=1).sum() / len(y),
        draw,
        "Add up each group's commonest count, and divide by len(y).",
        mistakes={
            "that is the number of right answers. Divide by the number of rows.": (
                lambda X, y: counts(X, y).max(axis=1).sum()
            ),
            "that counts each group once. Big groups should count more.": (
                lambda X, y: np.mean([group.max() / group.sum() for group in counts(X, y)])
            ),
            "a row with no twin is a group of one, and counts as right.": (
                lambda X, y: sum(group.max() for group in counts(X, y) if group.sum() > 1) / len(y)
            ),
            "each group of twins, alike in every column, needs its own answer.": (
                lambda _, y: y.value_counts().max() / len(y)
            ),
        },
        trials=20,
    )
