"""Rows that are all far from a query in some column, such as a date that is a week earlier.

Most of their distance is shared, and would make them all tie. See docs/search.md.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..bulk import PIECE, side_by_side
from ..guards import Array, extremes, in_safe_units, unshared
from ..inputs.tables import is_sparse
from ..plain import TIE
from ..ruler import Ruler
from .batch import Neighbors

# Widths of the narrowest column, from which a shared gap starts to blur ties. Real gaps can be
# exactly 100, and then rounding would decide.
FAR = 99.9937


class Outskirts:
    """What counts as far from these rows. It tells tied rows apart, and keeps shortlists short."""

    def __init__(self, ruler: Ruler, rows: Any) -> None:
        self.ruler, self.rows, self.p = ruler, rows, ruler.distance.p
        self.low, self.high = extremes(rows)
        self.widths = self.gaps(self.high, self.low)
        self.far = FAR * self.widths.min(where=self.widths > 0, initial=np.inf)
        self.steps = {}  # for each column with wide holes: its values, and how many rows have each
        for j in np.flatnonzero(self.widths > 2 * self.far) if ruler.dense else []:
            # Sorting a whole column pays only if a sample of it has holes.
            sample = np.sort([self.low[j], self.high[j], *rows[:: len(rows) // 64 + 1, j]])
            if np.diff(sample).max() / np.ptp(sample) > 2 * self.far / self.widths[j]:
                self.steps[j] = np.unique(rows[:, j].astype(float), return_counts=True)

    def gaps(self, a: Any, b: Any) -> Any:
        return a - b if is_sparse(a) else self.ruler.distance.coordinates(self.ruler.gaps(a, b))

    def untied(self, queries: Any, near: Neighbors) -> Neighbors:
        """Split each run of tied rows by what is left without the far gaps that they share."""
        order, width = np.arange(near.keys.size), near.keys.shape[1]
        before = (near.farther() | (near.counts == 0)).ravel()
        starts, keys = before.copy(), near.keys.flat[np.maximum.accumulate(before * order)]
        pending = (keys > self.far) & (keys < np.inf)
        while len(cells := np.flatnonzero(pending & ~(starts & np.append(starts[1:], True)))):
            run, points = starts[cells].cumsum() - 1, near.points.flat[order[cells]]
            left = np.concatenate([*self._left(queries, cells // width, points, run)])
            by = np.lexsort((left, run))
            order[cells], left = order[cells[by]], left[by]
            splits = (left[1:] > left[:-1] * (1 + 2 * TIE)) & (run[1:] == run[:-1])
            starts[cells[1:][splits]] = True
            pending[cells] = np.isin(run, run[1:][splits])  # its parts may share yet more
        split = (starts != before).reshape(-1, width).any(axis=1, keepdims=True)
        distances, points, counts = (table.flat[order].reshape(-1, width) for table in near[:3])
        ranks = np.where(counts > 0, starts.reshape(-1, width).cumsum(axis=1), np.nan)
        tables = zip((distances, points, counts, ranks), near, strict=True)
        return Neighbors(*(np.where(split, new, old) for new, old in tables))

    def _left(self, queries: Any, query: Array, point: Array, run: Array) -> Iterator[Array]:
        """What is left of these pairs' distances, a few whole runs at a time."""
        size = PIECE // self.rows.shape[1] + 1 if self.ruler.dense else 256
        for part in np.split(np.arange(len(run)), np.unique(run.searchsorted(run[::size]))[1:]):
            gaps = self.gaps(queries[query[part]], self.rows[point[part]])
            firsts = np.flatnonzero(np.diff(run[part], prepend=-1))
            is_far = (abs(gaps[firsts]) > self.far).sum(axis=0) > 0  # no other can be shared
            apart, rest = gaps[:, is_far], gaps * ~is_far
            if not self.ruler.dense:
                apart, rest = apart.toarray(), side_by_side(rest.tocsr(), 0 * gaps)[0]
            rest = in_safe_units(self._length, abs, rest, self.p)
            yield unshared(apart, rest, run[part] - run[part[0]], self.far, self.p)

    def _length(self, gaps: Array, _: int) -> Array:
        return np.linalg.norm(gaps, self.p, axis=-1)

    def drawn_in(self, queries: Any, k: int) -> tuple[Any, Array | None]:
        """The queries, moved nearer where that changes no neighbor; and how far off they stay."""
        if not self.ruler.dense:  # only in constant columns
            gaps = queries - self.rows[np.zeros(queries.shape[0], np.intp)]
            gaps.data *= (self.widths[gaps.indices] == 0) & (abs(gaps.data) > self.far)
            return queries - gaps if gaps.data.any() else queries, None
        nearest, leads = queries.clip(self.low, self.high), np.zeros(queries.shape)
        for j, (values, counts) in self.steps.items():
            middles = np.concatenate([[-np.inf], values[:-1] / 2 + values[1:] / 2, [np.inf]])
            step = middles.searchsorted(queries[:, j]) - 1
            nearest[:, j] = values[step]
            ends = np.sort([queries[:, j], nearest[:, j]], axis=0)
            lead = np.minimum(ends[0] - middles[step], middles[step + 1] - ends[1])
            leads[:, j] = lead * (counts[step] >= k)
        gaps = abs(self.gaps(queries, nearest))
        if not (far := gaps > self.far).any():
            return queries, None
        # A value has all the neighbors if k rows have it, and no other column can undo its lead.
        settled, leads = far & (self.widths == 0), self.gaps(leads, 0)
        for j in np.flatnonzero((far & (leads > 0)).any(axis=0)):
            others = np.delete(self.widths + gaps, j, axis=1).sum(axis=1)
            settled[:, j] = far[:, j] & (leads[:, j] > others)
        probes = np.where(settled & (self.p < np.inf), nearest, queries)  # Chebyshev's truly tie
        return probes, self.ruler.measure(probes, np.where(far, nearest, queries))
