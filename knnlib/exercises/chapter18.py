"""Checks for chapter 18, How sure is it?"""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_number, as_numbers, close, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    """The 75% interval around 40, from eleven residuals."""
    low, high = sorted(as_numbers(answer, 2, "two numbers: the low end and the high end"))
    expect(close(low + high, 80), "the interval should reach equally far on each side of 40.")
    expect(not close(high, 45), "sort the residuals by size, without their signs.")
    expect(not close(high, 52), "positions count from 1, where Python counts from 0.")
    expect_close([low, high], [31, 49], "The cutoff is the size at position 0.75 × (11 + 1).")


def exercise_2(answer: Any) -> None:
    """The fewest calibration rows that can promise 499 in 500."""
    rows = as_number(answer, "one number of rows")
    expect(rows != 500, "that is enough, but not the fewest. The new patient takes a place too.")
    expect_close(rows, 499, "With n scores, how often is a new one the largest of all n + 1?")


def exercise_3(answer: Callable) -> None:
    """A row with its blanks filled by the mean of its k nearest complete rows."""

    def draw(rng: np.random.Generator) -> tuple:
        row = rng.normal(10, 3, size=5)
        row[rng.permutation(5)[: rng.integers(1, 4)]] = np.nan
        return rng.normal(10, 3, size=(15, 5)), row, int(rng.integers(1, 6))

    def nearest(complete: np.ndarray, row: np.ndarray, k: int) -> np.ndarray:
        return complete[np.nansum((complete - row) ** 2, axis=1).argsort()[:k]]

    def filled(row: np.ndarray, donors: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(row), donors.mean(axis=0), row)

    mistakes = {
        "keep the values that the row already has.": lambda c, r, k: nearest(c, r, k).mean(axis=0),
        "average the k nearest rows, not all of them.": lambda c, r, k: filled(r, c),
        "a blank makes every distance nan. Leave its column out.": lambda c, r, k: filled(r, c[:k]),
        "the blanks are still there. Find them with np.isnan: nan == nan is False.": (
            lambda c, r, k: r
        ),
        "leave the blank columns out of the distance, instead of reading them as zero.": (
            lambda c, r, k: filled(r, nearest(c, np.nan_to_num(r), k))
        ),
    }
    hint = (
        "Take the unscaled Euclidean distance on the columns that are not blank. Return the whole "
        "row, with each blank set to the k neighbors' mean in that column."
    )
    expect_matches(answer, lambda c, r, k: filled(r, nearest(c, r, k)), draw, hint, mistakes)
    complete, row, k = draw(np.random.default_rng(0))
    answer(complete, row, k)
    expect(np.isnan(row).any(), "the values are right, but you changed `row`. Fill in a copy.")
