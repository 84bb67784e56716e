"""Checks for the exercises of chapter 8, the digit project."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from . import as_number, expect, expect_close, expect_matches


def exercise_1(answer: Any) -> None:
    """The Euclidean distance between two bitmaps that differ in 81 pixels."""
    got = as_number(answer)
    expect(got != 81, "that is the Hamming distance. Euclidean distance takes a square root.")
    expect_close(got, 9, "Each pixel that differs adds 1 to the sum of squares.")


def exercise_2(answer: Callable) -> None:
    """The commonest mistake, as (true digit, predicted digit)."""

    def draw(rng: np.random.Generator) -> tuple:
        # Every digit occurs, as in a real test set. One mistake leads, but only just.
        wrong = rng.permutation([(t, p) for t in range(10) for p in range(10) if t != p])[:30]
        right = [(digit, digit) for digit in range(10)]
        counts = [4, *rng.integers(1, 4, 29), *rng.integers(5, 9, 10)]
        return tuple(rng.permutation(np.repeat([*wrong, *right], counts, axis=0)).T)

    def ranked(truth: Any, predicted: Any) -> list:
        return Counter(zip(truth.tolist(), predicted.tolist(), strict=True)).most_common()

    def leader(truth: Any, predicted: Any) -> tuple:
        return ranked(truth[truth != predicted], predicted[truth != predicted])[0]

    mistakes: dict[str, Callable] = {
        "that pair is a right answer. Count only the mistakes.": lambda t, p: ranked(t, p)[0][0],
        "put the true digit first and the predicted digit second.": lambda t, p: leader(p, t)[0],
        "return only the pair, without its count. From most_common(1), take [0][0].": leader,
        "that is the first mistake, not the commonest.": lambda t, p: (t[t != p][0], p[t != p][0]),
    }
    hint = "Count whole pairs (true, predicted), among the mistakes alone."
    expect_matches(answer, lambda t, p: leader(t, p)[0], draw, hint, mistakes)


def exercise_3(answer: Callable) -> None:
    """Add copies of each image, moved one pixel left and one pixel right, in any order."""
    rng = np.random.default_rng(0)
    for n in (2, 5, 7):
        squares = np.pad(rng.integers(256, size=(n, 20, 20)), [(0, 0), (4, 4), (4, 4)])
        X, y = squares.reshape(n, 784).astype(float), rng.permutation(10)[:n]
        got = answer(X.copy(), y.copy())
        expect(
            isinstance(got, tuple | list) and len(got) == 2, "return two things: rows and labels."
        )
        rows, labels = np.asarray(got[0]), np.ravel(got[1])
        shape = (3 * n, 784)
        expect(rows.shape == shape, f"{n} rows should become shape {shape}, not {rows.shape}.")
        expect(len(labels) == len(rows), "every new row needs a label too.")
        label_of = {
            tuple(np.roll(row, step)): label
            for row, label in zip(X, y, strict=True)
            for step in (-1, 0, 1)
        }
        pictures = [tuple(row) for row in rows.astype(float).round(6)]
        expect(
            set(pictures) == set(label_of),
            "keep each image, and move one copy left and one right, by a pixel.",
        )
        expect(
            np.array_equal(labels, [label_of[picture] for picture in pictures]),
            "the labels are not in the same order as the rows. Compare np.tile with np.repeat.",
        )
