"""Checks for chapter 19, When the rows are people."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_named, expect, expect_close, expect_matches, expect_order


def exercise_1(answer: Any) -> None:
    """Each group's precision, when both have the same two error rates."""
    shares = as_named(answer, "A", "B")
    wanted = [240 / 300, 60 / 150]
    expect_order(shares, wanted)
    expect(shares[0] != shares[1], "the rates are equal, but the counts behind them are not.")
    hint = "Count the flagged who default and the flagged who repay. What share is the first?"
    expect_close(shares, wanted, hint)


def exercise_2(answer: Callable) -> None:
    """The number of decisions that change when a column of zeros and ones is flipped."""

    def draw(rng: np.random.Generator) -> tuple:
        rows, weights = rng.integers(2, size=(20, 4)), rng.normal(size=4)
        return (lambda table: np.asarray(table) @ weights > 0), rows, int(rng.integers(4))

    def changed(decide: Callable, rows: np.ndarray, column: int, to: Any = None) -> int:
        others = rows.copy()
        others[:, column] = 1 - rows[:, column] if to is None else to
        return np.sum(decide(rows) != decide(others))

    mistakes = {
        "nothing ever changes. Flip a copy, and compare with the original.": lambda d, r, c: 0,
        "turn zeros into ones too.": lambda d, r, c: changed(d, r, c, to=0),
        "turn ones into zeros too.": lambda d, r, c: changed(d, r, c, to=1),
        "give a count, not a share.": lambda d, r, c: changed(d, r, c) / len(r),
        "those are the decisions that stay the same.": lambda d, r, c: len(r) - changed(d, r, c),
    }
    hint = "Flip just that column, in a copy. Compare row by row, and count every changed decision."
    expect_matches(answer, changed, draw, hint, mistakes)


def exercise_3(answer: Callable) -> None:
    """The size of the smallest crowd of identical rows."""

    def draw(rng: np.random.Generator) -> tuple:
        return (rng.integers(2, size=(rng.integers(6, 40), rng.integers(2, 4))),)

    def crowds(rows: np.ndarray) -> np.ndarray:
        return np.unique(rows, axis=0, return_counts=True)[1]

    mistakes = {
        "a row belongs to its own crowd, so the least is 1.": lambda r: crowds(r).min() - 1,
        "that is the largest crowd. Privacy fails in the smallest.": lambda r: crowds(r).max(),
        "that is the number of crowds, not the size of one.": lambda r: len(crowds(r)),
    }
    hint = "Count how often each distinct row occurs, as a whole, and return the least count."
    expect_matches(answer, lambda rows: crowds(rows).min(), draw, hint, mistakes)
