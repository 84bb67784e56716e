"""Plausible right and wrong answers to the exercises of chapter 2."""

import numpy as np
import pandas as pd

RIGHT = {
    "2.1": [
        [11, 7, 6],
        (11.0, 7.0, 6.0),
        pd.Series({"chebyshev": 6, "euclidean": 7, "manhattan": 11}),
        {"Euclidean distance": 7, "Manhattan distance": 11, "Chebyshev distance": 6},
    ],
    "2.2": [
        lambda a, b, p: np.linalg.norm(a - b, p),
        lambda a, b, p: round(
            sum(abs(x - y) ** p for x, y in zip(a, b, strict=True)) ** (1 / p), 2
        ),
    ],
    "2.3": [
        [(0, 0), (1, 1), (2, 2)],
        np.array([[0, 0], [0.5, 0.1], [1, 0]]),
        {"a": [0, 0], "b": [2, 1], "c": [5, 0]},
    ],
}
WRONG = {
    "2.1": [[1, 7, 6], [11, 49, 6], [11, 7, 3], [7, 11, 6], 7],
    "2.2": [
        lambda a, b, p: np.sqrt((np.abs(a - b) ** p).sum()),
        lambda a, b, p: np.linalg.norm(a - b, max(1, int(p))),
        lambda a, b, p: (np.abs(a - b) ** p).mean() ** (1 / p),
        lambda a, b, p: (np.abs(a - b) ^ p).sum(),
        lambda a, b, p: (np.abs(a - b) ** p).sum(),
        lambda a, b, p: ((a - b) ** p).sum() ** (1 / p),
        lambda a, b, p: (np.abs(a - b) ** p).sum() ** 1 / p,
        lambda a, b, p: np.abs(a - b),
        lambda a, b, p: np.sqrt(np.sum(abs(a - b) ** p)),
    ],
    "2.3": [
        [[0, 0], [0, 0], [1, 1]],
        [[0, 0], [1, 0], [1, 1]],
        [[0, 0], [2, 0], [1, 0]],
        [0, 1, 2],
    ],
}
