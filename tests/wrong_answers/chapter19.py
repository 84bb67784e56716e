"""Right and plausible wrong answers to chapter 19's exercises."""

from collections import Counter

import numpy as np
import pandas as pd


def flipped(rows, column):
    return np.where(np.arange(rows.shape[1]) == column, 1 - rows, rows)


def without_a_copy(decide, rows, column):
    others = rows
    others[:, column] = 1 - others[:, column]
    return np.sum(decide(rows) != decide(others))


RIGHT = {
    "19.1": [
        [0.8, 0.4],
        np.array([240 / 300, 60 / 150]),
        {"A": 0.8, "B": 0.4},
        {"B": 0.4, "A": 0.8},
        pd.Series({"group B": 0.4, "group A": 0.8}),
    ],
    "19.2": [
        lambda d, r, c: np.count_nonzero(d(r) ^ d(flipped(r, c))),
        lambda d, r, c: len(r) - sum(d(r) == d(flipped(r, c))),
    ],
    "19.3": [
        lambda rows: min(Counter(map(tuple, rows)).values()),
        lambda rows: pd.DataFrame(rows).value_counts().min(),
        lambda rows: (rows[:, None] == rows).all(axis=2).sum(axis=1).min(),
    ],
}
WRONG = {
    "19.1": [(0.4, 0.8), (0.6, 0.6), (80, 40), (0.3, 0.15), (0.2, 0.6), 0.8, {"B": 0.8, "A": 0.4}],
    "19.2": [
        without_a_copy,
        lambda d, r, c: np.mean(d(r) != d(flipped(r, c))),
        lambda d, r, c: abs(d(r).sum() - d(flipped(r, c)).sum()),
        lambda d, r, c: np.sum(d(r) != d(1 - r)),
        lambda d, r, c: np.sum(d(r) & ~d(flipped(r, c))),
        lambda d, r, c: np.sum(d(r) == d(flipped(r, c))),
        lambda d, r, c: np.sum(d(r) != d(flipped(r, 0))),
    ],
    "19.3": [
        lambda rows: np.unique(rows, return_counts=True)[1].min(),
        lambda rows: pd.DataFrame(rows).value_counts().max(),
        lambda rows: pd.DataFrame(rows).value_counts().min() - 1,
        lambda rows: len(np.unique(rows, axis=0)),
        lambda rows: 1,
        lambda rows: np.unique(rows, axis=0, return_counts=True)[1][0],
    ],
}
