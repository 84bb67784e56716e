"""The rows that a distance learns from, and the folds that keep it honest."""

from typing import NamedTuple

import numpy as np

from ..guards import Array, divide, without_noise
from ..inputs.labels import distinct
from .features import Number
from .folds import Split, deal
from .related import number_copies

FOLDS, MOST_ROWS, MOST_COLUMNS = 5, 20_000, 2000
JUDGES = 2000  # held-out rows enough for one fold


class Sample(NamedTuple):
    X: Array
    y: Array  # class numbers, or floats
    Y: Array  # the labels as a column for each class, or just one; the variances add up to 1
    is_category: Array
    groups: Array | None
    time: Array | None
    folds: list[Split]


def draw(X: Array, y: Array, is_category: Array, related: tuple, seed: int) -> Sample:
    """Draw rows at random. They are sorted first, so that the order they came in is forgotten.

    `related` holds the rows' groups and their times. Either may be None.
    """
    if X.shape[1] > MOST_COLUMNS:
        raise ValueError(
            f"A distance can be learned for {MOST_COLUMNS} columns, but X has {X.shape[1]}. "
            "Reduce them first, with PCA for example, or use KNNClassifier or KNNRegressor."
        )
    given = [codes for codes in related if codes is not None]
    rows = np.random.default_rng(seed).permutation(np.lexsort([*given, y, *X.T]))[:MOST_ROWS]
    classes, X, y = np.unique(y), without_noise(X[rows]), y[rows]
    Y = y[:, None] == classes if y.dtype.kind == "i" else Number(y).score(y[:, None])
    Y = divide(Y - Y.mean(axis=0), np.sqrt(Y.var(axis=0).sum()))
    groups, time = (None if codes is None else distinct(codes[rows])[1] for codes in related)
    together = groups if given else number_copies(list(X.T), y)
    return Sample(X, y, Y, is_category, groups, time, make_folds(y, together, time, seed))


def make_folds(y: Array, groups: Array | None, time: Array | None, seed: int) -> list[Split]:
    """Training and held-out rows, such that no row is judged by its own group or its future."""
    count = min(FOLDS, len(y) if groups is None else groups.max() + 1)
    fold_of = deal(y if y.dtype.kind == "i" else np.zeros(len(y), int), groups, count, seed)
    folds = []
    for fold in range(count):
        train, held = fold_of != fold, fold_of == fold
        if time is not None:
            start, end = np.quantile(time, 0.4 + 0.6 * np.array([fold, fold + 1]) / count)
            if groups is None:
                train, held = time <= start, time <= end
            train, held = train & (time <= start), held & (time > start)
        if train.any() and held.any():
            folds.append((np.flatnonzero(train), np.flatnonzero(held)[:JUDGES]))
    if not folds:
        raise ValueError("No row has earlier rows to learn from. Check time, or leave it out.")
    return folds
