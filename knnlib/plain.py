"""The whole method, with nothing added for speed or to check the input.

The rest of knnlib gives these answers faster, and its tests hold it to them.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .distances import Array, euclidean

TIE = 1e-9  # values this close, relative to their size, differ only by rounding


def ties(values: Any, value: Any) -> Array:
    """Which of the values are equal to this one, apart from rounding."""
    return (values >= value * (1 - TIE)) & (values <= value * (1 + TIE))


def votes(distances: Array, k: int) -> Array:
    """Each row's vote. If t rows tie for the last r of the k places, each casts r/t."""
    kth = np.sort(distances)[k - 1]
    tied = ties(distances, kth)
    inside = (distances < kth) & ~tied
    return inside + tied * (k - inside.sum()) / tied.sum()


def predict(X: Sequence, y: Sequence, query: Any, k: int, distance: Callable = euclidean) -> Any:
    """The class with the most votes; on a draw the nearest, then the largest, then the first."""
    distances = np.array([distance(query, row) for row in X])
    cast, sizes = votes(distances, k), Counter(y)
    classes = np.array(sorted(sizes))
    members = np.asarray(y) == classes[:, None]  # one row for each class

    totals = members @ cast
    leading = ties(totals, totals.max())
    nearest = np.array([distances[rows].min() for rows in members])
    leading &= ties(nearest, nearest[leading].min())
    return max(classes[leading].tolist(), key=lambda label: sizes[label])
