"""The rows that a distance learns from, and the folds that keep it honest."""

from typing import NamedTuple

import numpy as np

from ..guards import Array, divide, without_noise
from ..inputs.labels import distinct
from .features import Number
from .folds import Split, deal

FOLDS, MOST_ROWS, MOST_COLUMNS = 5, 20_000, 2000
JUDGES = 5000  # held-out rows enough to choose by


class Sample(NamedTuple):
    X: Array
    y: Array  # class numbers, or floats
    groups: Array | None
    time: Array | None
    folds: list[Split]
    units: int  # how many groups or times there are; 0 if the rows are unrelated

    def targets(self) -> Array:
        """The labels as columns of numbers, whose variances add up to 1."""
        y = self.y
        Y = y[:, None] == np.unique(y) if y.dtype.kind == "i" else Number(y).score(y)[:, None]
        Y = Y[:, 1:] if Y.shape[1] == 2 else Y  # the second of two classes says it all
        return divide(Y - Y.mean(axis=0), np.sqrt(Y.var(axis=0).sum()))

    def suspects(self) -> Array:
        """Which columns give each group a whole number of its own, as an identifier would."""
        if self.groups is None:
            return np.zeros(self.X.shape[1], dtype=bool)
        firsts = self.X[np.unique(self.groups, return_index=True)[1]].round()
        different = np.diff(np.sort(firsts, axis=0), axis=0).all(axis=0)
        return different & (firsts[self.groups] == self.X).all(axis=0)


def take(codes: Array | None, rows: Array) -> Array | None:
    return None if codes is None else distinct(codes[rows])[1]


def draw(X: Array, y: Array, groups: Array | None, time: Array | None, seed: int) -> Sample:
    """Draw rows at random. They are sorted first, so that the order they came in is forgotten."""
    if X.shape[1] > MOST_COLUMNS:
        raise ValueError(
            f"A distance can be learned for {MOST_COLUMNS} columns, but X has {X.shape[1]}. "
            "Reduce them first, with PCA for example, or use KNNClassifier or KNNRegressor."
        )
    related = [codes for codes in (groups, time) if codes is not None]
    rows = np.random.default_rng(seed).permutation(np.lexsort([*related, y, *X.T]))[:MOST_ROWS]
    units = min((len(np.unique(codes[rows])) for codes in related), default=0)
    groups, time = take(groups, rows), take(time, rows)
    together = copies(X[rows], y[rows]) if groups is None and time is None else groups
    folds = make_folds(y[rows], together, time, seed)
    return Sample(without_noise(X[rows]), y[rows], groups, time, folds, units)


def copies(X: Array, y: Array) -> Array | None:
    """A number for each distinct row, if rows seem to have been copied, as by a join.

    A copy would vouch for its original. Rows that agree by chance often differ in their labels.
    """
    seen: dict[bytes, int] = {}
    same = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in X])
    different = len(seen)
    repeats, conflicts = len(X) - different, len(set(zip(same, y, strict=True))) - different
    return same if different >= 20 and repeats > 0.02 * len(X) + 50 * conflicts else None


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
            folds.append((np.flatnonzero(train), np.flatnonzero(held)))
    if not folds:
        raise ValueError("No row has earlier rows to learn from. Check time, or leave it out.")
    return folds
