"""What a search yields: the neighbors of a batch of queries, as a table."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..guards import Array
from ..plain import TIE
from ..workers import blocks

BATCH = 2**17  # values in one table


class Neighbors(NamedTuple):
    """One row per query, nearest first. A point stands for `counts` identical training rows.

    Ties give some queries more neighbors than others; the shorter rows are padded with NaN and a
    count of 0. Order and ties go by `keys`, which are the distances themselves, or ranks
    where those cannot tell far rows apart (see `far.py`).
    """

    distances: Array
    points: Array
    counts: Array
    keys: Array

    def kth(self, k: int) -> Array:
        """The key of the k-th nearest training row, as a column."""
        if (self.counts[:, :k] == 1).all():
            return self.keys[:, k - 1 : k]
        position = (self.counts.cumsum(axis=1) < k).sum(axis=1)
        return self.keys[np.arange(len(position)), position, None]

    def first(self, k: int) -> "Neighbors":
        """The k nearest training rows, and all that tie with the last."""
        just_k = self.keys.shape[1] == k and (self.counts == 1).all()
        return self if just_k else self.up_to(self.kth(k))

    def up_to(self, key: Array | float) -> "Neighbors":
        keep = self.keys <= key * (1 + TIE)
        used = np.s_[:, : np.count_nonzero(keep.any(axis=0))]
        keys = distances = np.where(keep, self.keys, np.nan)[used]
        if self.distances is not self.keys:
            distances = np.where(keep, self.distances, np.nan)[used]
        return Neighbors(distances, self.points[used], (self.counts * keep)[used], keys)

    def farther(self) -> Array:
        """Whether each neighbor lies beyond the one before it, rather than tying with it."""
        farther = np.ones(self.keys.shape, dtype=bool)
        farther[:, 1:] = self.keys[:, 1:] > self.keys[:, :-1] * (1 + TIE)
        return farther

    def places(self, k: int) -> tuple[Array, Array]:
        """Each neighbor's place among k, tied ones sharing the first; and each place's distance."""
        before = self.counts.cumsum(axis=1) - self.counts
        taken = np.minimum(self.counts, np.maximum(k - before, 0))
        places = np.maximum.accumulate(before * self.farther(), axis=1).clip(max=k - 1)
        return places, np.repeat(self.distances.ravel(), taken.ravel()).reshape(-1, k)


def tables(query: Array, room: int) -> Iterator[tuple[Array, Array]]:
    """Lay out pairs that are sorted by query: some queries, and their pairs' positions, or -1."""
    if query[0] == query[-1]:  # a single query is a table as it stands
        yield query[:1], np.arange(len(query))[None]
        return
    lengths = np.bincount(query)
    ends = lengths.cumsum()
    starts = ends - lengths
    left = np.flatnonzero(lengths)
    while len(left):
        # Shortlists of like length go together, or one with many ties would widen them all.
        alike = lengths[left] <= 2 * lengths[left].min() + 8
        group, left = left[alike], left[~alike]
        width = int(lengths[group].max())
        for part in blocks(len(group), BATCH // (room + width)):
            which = group[part]
            # NumPy is slow along short rows, so narrow tables are stored column by column.
            slots = np.add(starts[which, None], np.arange(width), order="F" if width < 16 else "C")
            slots[slots >= ends[which, None]] = -1
            yield which, slots
