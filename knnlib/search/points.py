"""Store identical training rows once, with a count. Otherwise tied data costs quadratic time."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..guards import Array
from ..workers import blocks
from .batch import BATCH, Neighbors


class Points:
    """The training rows as points: `rows[i]` stands for `counts[i]` of them."""

    def __init__(self, rows: Array, kinds: Array | None, may_merge: bool) -> None:
        self.merged = may_merge and has_many_twins(rows)
        if self.merged:
            self.first, self.of_row = group_twins(rows, kinds)
            self.rows, self.counts = rows.take(self.first, axis=0), np.bincount(self.of_row)
        else:  # a copy, so that later changes to the user's array cannot reach it
            self.rows, self.counts = rows.copy(), np.broadcast_to(np.intp(1), rows.shape[0])

    @cached_property
    def of_row(self) -> Array:
        """The point that stands for each training row."""
        return np.arange(len(self.counts))

    @cached_property
    def members(self) -> tuple[Array, Array]:
        """The training rows in order of their points, and where each point's rows start."""
        return np.argsort(self.of_row, kind="stable"), self.counts.cumsum() - self.counts

    def pooled(self, values: Array) -> Array:
        """One value per point from one per row: the mean of floats, or the kind that they share."""
        if not self.merged:
            return values
        if values.dtype.kind == "f":
            return np.bincount(self.of_row, values) / self.counts
        return values[self.first]

    def unfold(self, points: Array, most: int) -> tuple[Array, Array]:
        """Up to `most` rows of each of these points: the point's position, and the row."""
        members, starts = self.members
        counts = np.minimum(self.counts[points], most)
        which = np.repeat(np.arange(len(points)), counts)
        return which, members[
            (starts[points] + counts - counts.cumsum())[which] + np.arange(len(which))
        ]

    def share(self, points: Array, near: Neighbors, room: int) -> Iterator[tuple[Array, Neighbors]]:
        """Where the points are queries, pass their neighbors on to all of their rows."""
        which, rows = self.unfold(points, len(self.of_row))
        for part in blocks(len(rows), BATCH // (room + near.keys.shape[1])):
            yield rows[part], Neighbors(*(table.T.take(which[part], axis=1).T for table in near))

    def rows_in_order(self, near: Neighbors, most: int, own: Array | None = None) -> tuple:
        """Unfold neighbors into training rows, at least `most` a point, with tied rows by index.

        Gives three flat arrays: each row's query, its place in the flattened `near`, and itself.
        """
        slots = np.flatnonzero(near.counts)
        rows, width = near.points.ravel()[slots], near.counts.shape[1]
        if self.merged:
            which, rows = self.unfold(rows, most + 1)
            slots = slots[which]
            if own is not None:
                others = rows != own[slots // width]
                slots, rows = slots[others], rows[others]
        farther = near.farther().ravel()
        if not farther[slots].all():
            rank = farther.cumsum(dtype=np.int64)[slots]
            order = np.argsort(rank * len(self.of_row) + rows, kind="stable")
            slots, rows = slots[order], rows[order]
        return slots // width, slots, rows


def has_many_twins(rows: Array) -> bool:
    """Judge from a sample whether merging would pay. Either way, the answers are the same."""
    if len(rows) < 256:
        return False
    # In 4√n rows we expect 8 pairs of twins for each twin that the average row has.
    scattered = np.arange(4 * len(rows) ** 0.5) ** 2 * 2**0.5 % 1 * len(rows)  # as if at random
    sample = rows[list(set(scattered.astype(int).tolist()))]
    return len(sample) - len(set(map(np.ndarray.tobytes, sample))) > 8


def group_twins(rows: Array, kinds: Array | None) -> tuple[Array, Array]:
    """One row from each set of identical rows, and the number of each row's set."""
    bits = np.ascontiguousarray(rows, dtype=rows.dtype if rows.itemsize <= 8 else float)
    bits = bits.view(f"u{bits.itemsize}")
    mixers = np.random.default_rng(0).integers(2**63, size=bits.shape[1], dtype=np.uint64) * 2 + 1
    # Sorting by a hash brings twins together. A float's low bits are often 0, so fold it first.
    keys = np.einsum("ij,j->i", bits ^ (bits >> (4 * bits.itemsize)), mixers)
    order = np.argsort(keys if kinds is None else keys + kinds.astype(np.uint64))
    bits = bits.take(order, axis=0)
    new = np.ones(len(rows), dtype=bool)
    new[1:] = (bits[1:] != bits[:-1]).any(axis=1)
    if kinds is not None:
        new[1:] |= np.diff(kinds[order]) != 0
    group = np.empty(len(rows), dtype=np.intp)
    group[order] = new.cumsum() - 1
    return order[new], group
