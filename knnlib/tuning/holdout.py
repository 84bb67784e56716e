"""Choose test rows that differ from the training rows as new rows will."""

from typing import Any

import numpy as np
import pandas as pd

from ..guards import Array
from .folds import Split, deal
from .related import number_copies

PARTS = 4  # a quarter of the rows is held out


def at_random(strata: Array, groups: Array | None, rounds: int, seed: int) -> list[Split]:
    """Hold out one quarter in each round, with a like share of each stratum, and groups whole."""
    parts = min(PARTS, len(strata) if groups is None else groups.max() + 1)
    part_of = deal(np.unique(strata, return_inverse=True)[1], groups, parts, seed)
    nearest_a_quarter = np.argsort(abs(np.bincount(part_of) - len(strata) / PARTS), kind="stable")
    tests = [part_of == part for part in nearest_a_quarter[:rounds]]
    return [(np.flatnonzero(~test), np.flatnonzero(test)) for test in tests]


def forward(time: Array, groups: Array | None, rounds: int, seed: int) -> list[Split]:
    """Forecast the latest quarter of the rows in steps, each from all that came before it."""
    ordered = np.sort(time)
    if ordered[0] == ordered[-1]:
        raise ValueError("Every row has the same time, so there are no later rows to test on.")
    places = np.linspace(len(time) * (PARTS - 1) // PARTS, len(time), rounds, endpoint=False)
    starts = np.unique(ordered[places.astype(int)].clip(min=ordered[ordered > ordered[0]][0]))
    splits = []
    for start, end in zip(starts, [*starts[1:], np.inf], strict=True):
        train, test = time < start, (start <= time) & (time < end)
        if groups is not None:
            train, test = part_groups(train, test, groups, seed)
        splits.append((np.flatnonzero(train), np.flatnonzero(test)))
    return splits


def part_groups(train: Array, test: Array, groups: Array, seed: int) -> Split:
    """Take the tested groups out of training. If that is most of it, test on a quarter of them."""
    tested = np.unique(groups[test])
    if np.isin(groups[train], tested).mean() > 0.5:
        tested = np.random.default_rng(seed).permutation(tested)[::PARTS]
    held = np.isin(groups, tested)
    if held[train].all():
        raise ValueError(
            "No earlier rows are left once the tested groups are taken out. "
            "To forecast for groups that you already know, give the time alone."
        )
    return train & ~held, test & held


def find_copies(features: pd.DataFrame, y: Any) -> Array | None:
    """Number the rows of a table so that copies share a number. None if there are no copies."""
    codes = [pd.factorize(column)[0] for _, column in features.items()]
    return number_copies(codes, pd.factorize(pd.Series(np.asarray(y)))[0])


def find_near_copies(features: pd.DataFrame, y: Any) -> Array | None:
    """The same for copies that differ in one cell, such as who entered them, or by a typo."""
    if features.shape[1] < 4:
        return None
    # Each value gets a random mark. Rows are equal if the sums of their marks are.
    rng, n = np.random.default_rng(0), len(features)
    codes = [pd.factorize(column, use_na_sentinel=False)[0] for _, column in features.items()]
    marks = np.array([rng.integers(2**63, size=n, dtype=np.uint64)[code] for code in codes])
    shuffled = rng.permuted(marks, axis=1)
    whole, whole_shuffled = marks.sum(axis=0), shuffled.sum(axis=0)
    labels, distinct, copies = pd.factorize(pd.Series(y))[0], len(pd.unique(whole)), None
    for column, shuffled_column in zip(marks, shuffled, strict=True):
        records = pd.factorize(whole - column)[0]
        matches = distinct - records.max() - 1
        by_chance = n - len(pd.unique(whole_shuffled - shuffled_column))
        if matches > 2 * by_chance + max(10, n / 100):
            disagree = len(pd.unique(records.astype(np.int64) * n + labels)) - records.max() - 1
            copies = join(copies, records) if disagree < matches / 5 else copies
    return None if copies is None or copies.max() < n / 6 else copies


def join(groups: Array | None, others: Array | None) -> Array | None:
    """Merge two numberings of the rows: rows that share a number in either end up together."""
    if groups is None or others is None:
        return others if groups is None else groups
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    n = len(groups)
    links = coo_array((np.ones(n), (groups, n + others)), shape=(2 * n, 2 * n))
    return pd.factorize(connected_components(links, directed=False)[1][groups])[0]
