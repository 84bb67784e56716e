"""Deal rows into the folds of a cross-validation."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np

from ..guards import Array
from ..workers import progress

Split = tuple[Array, Array]  # the training rows and the held-out rows of one fold


class Folds:
    """The splits that `choose_k`'s `folds` stands for. `fewest` rows train in the smallest."""

    def __init__(self, folds: Any, y: Array, by_class: bool, groups: Any, seed: int) -> None:
        self.given, self.pooled = None, isinstance(folds, str)
        if not isinstance(folds, str) and (hasattr(folds, "split") or np.iterable(folds)):
            self.given, self.of_row = given_splits(folds, y, groups), np.full(len(y), -1)
            for fold, (_, test) in enumerate(self.given):
                self.of_row[test] = fold
            self.fewest = min(len(train) for train, _ in self.given)
            self.pooled = all(len(test) == 1 for _, test in self.given)  # one row has no F1 or RMSE
        else:
            self.of_row = deal(y if by_class else np.zeros(len(y), dtype=int), groups, folds, seed)
            self.fewest = len(y) - np.bincount(self.of_row).max()

    def __iter__(self) -> Iterator[Split]:
        if self.given:
            yield from progress(self.given, "Folds")
            return
        for fold in progress(range(self.of_row.max() + 1), "Folds"):
            yield np.flatnonzero(self.of_row != fold), np.flatnonzero(self.of_row == fold)


def given_splits(folds: Any, y: Array, groups: Array | None) -> list[Split]:
    """The folds of a scikit-learn splitter, or of pairs of index arrays, checked for leaks."""
    pairs = folds.split(np.empty((len(y), 1)), y, groups) if hasattr(folds, "split") else folds
    rows = np.arange(len(y))
    try:
        splits = [(rows[np.asarray(train)], rows[np.asarray(test)]) for train, test in pairs]
    except (TypeError, ValueError, IndexError) as error:
        if hasattr(folds, "split"):
            raise
        raise ValueError(f"folds must hold pairs of row positions below {len(y)}.") from error
    units, what = (rows, "row") if groups is None else (groups, "group")
    if not splits or not all(
        train.ndim and train.size and test.ndim and test.size for train, test in splits
    ):
        raise ValueError("Every fold needs some training rows and some held-out rows.")
    if any(np.isin(units[test], units[train]).any() for train, test in splits):
        raise ValueError(
            f"A fold has the same {what} on both sides, which would flatter its score."
        )
    return splits


def deal(classes: Array, groups: Array | None, folds: Any, seed: int) -> Array:
    """Each row's fold number. Each fold gets a like share of every class, and groups stay whole."""
    most, what = (len(classes), "rows") if groups is None else (groups.max() + 1, "groups")
    if most < 2:
        raise ValueError(f"Cross-validation needs at least two {what}, but there is only one.")
    if isinstance(folds, str) and folds == "loo":
        return np.arange(most) if groups is None else groups
    if not isinstance(folds, Integral) or not 2 <= int(folds) <= most:
        raise ValueError(
            f"folds={folds!r} will not do for {most} {what}. "
            f"Use a whole number from 2 to {most}, or 'loo' to leave out one at a time."
        )
    shuffled = np.random.default_rng(seed).permutation(most)
    if groups is not None:
        return deal_groups(classes, groups, int(folds), shuffled)
    # Like cards: sort the shuffled rows by class, then hand them out in turn.
    fold_of = np.empty(most, dtype=int)
    fold_of[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(most) % int(folds)
    return fold_of


def deal_groups(classes: Array, groups: Array, folds: int, shuffled: Array) -> Array:
    """Give each group, largest first, to the fold that so far has least of the group's classes."""
    sizes, class_sizes = np.bincount(groups), np.bincount(classes)
    members = np.split(classes[np.argsort(groups, kind="stable")], sizes.cumsum()[:-1])
    filled = np.zeros((folds, len(class_sizes)))  # the share of each class that each fold holds
    fold_sizes, fold_of = np.zeros(folds), np.empty(len(sizes), dtype=int)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        crowding = filled[:, members[group]].sum(axis=1).round(9)
        fold = fold_of[group] = np.lexsort((fold_sizes, crowding))[0]
        filled[fold] += np.bincount(members[group], minlength=len(class_sizes)) / class_sizes
        fold_sizes[fold] += sizes[group]
    return fold_of[groups]
