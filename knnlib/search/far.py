"""Queries that are far from every row in some column, such as a date that no row has.

Most of their distance is shared by all rows, and would make them all tie. See docs/search.md.
"""

from typing import Any

import numpy as np

from ..bulk import lots, side_by_side
from ..guards import Array, extremes, unshared
from ..ruler import Ruler

FAR = 100  # widths of the narrowest column; from there, a shared gap starts to blur ties


class Outskirts:
    """Where a query is far: beyond a column's values, or in a wide hole between them."""

    def __init__(self, ruler: Ruler, rows: Any) -> None:
        self.ruler, self.rows = ruler, rows
        self.low, self.high = extremes(rows)
        self.units = ruler.spread if ruler.scale else np.ones(len(self.low))
        self.widths = (self.high - self.low) / self.units
        self.far = FAR * self.widths.min(where=self.widths > 0, initial=np.inf) * self.units
        self.bounds = self.low - self.far, self.high + self.far
        self.filled = ruler.dense or (self.low > 0) | (self.high < 0)  # stored in every row
        self.steps = {}  # for each column with holes: its values, and how many rows have each
        for j in np.flatnonzero((self.high - self.low > 2 * self.far) & self.filled):
            column = rows[:, j] if ruler.dense else rows[:, [j]].data
            # Sorting a whole column pays only if a sample of it has holes.
            sample = np.sort(
                [self.low[j], self.high[j], *column[:: len(column) // 64 + 1].tolist()]
            )
            if (sample[1:] - sample[:-1]).max() > 2 * self.far[j]:
                self.steps[j] = np.unique(column.astype(float), return_counts=True)

    def drawn_in(self, queries: Any, k: int) -> tuple[Any, Any]:
        """Two copies of the queries, with far values moved to the nearest that the rows have.

        In the edge all have moved, or it is None. In the probes, those that change no neighbor.
        """
        if self.ruler.dense:
            return self._moved(queries, slice(None), k) or (None, queries)
        from scipy.sparse import csr_array, eye_array

        low, high = (bound[queries.indices] for bound in self.bounds)
        beyond = queries.indices[(queries.data < low) | (queries.data > high)]
        used = np.union1d(beyond, np.flatnonzero(self.filled))
        if not (moved := self._moved(queries[:, used].toarray(), used, k)):
            return None, queries
        back = eye_array(queries.shape[1], format="csr")[used]
        rest = queries - queries[:, used] @ back
        return rest + csr_array(moved[0]) @ back, rest + csr_array(moved[1]) @ back

    def _moved(self, queries: Array, used: Any, k: int) -> tuple[Array, Array] | None:
        far = (queries < self.bounds[0][used]) | (queries > self.bounds[1][used])
        if not (self.steps or far.any()):
            return None
        nearest = queries.clip(self.low[used], self.high[used])
        settled = far & (self.widths[used] == 0)
        for j, (values, counts) in self.steps.items():
            i = j if self.ruler.dense else used.searchsorted(j)
            middles = np.concatenate([[-np.inf], values[:-1] / 2 + values[1:] / 2, [np.inf]])
            step = middles.searchsorted(queries[:, i]) - 1
            nearest[:, i] = values[step]
            far[:, i] = abs(queries[:, i] - nearest[:, i]) > self.far[j]
            if self.ruler.dense and far[:, j].any():
                # If the other columns cannot make up its lead, the nearest value has all k.
                ends = np.sort([queries[:, j], nearest[:, j]], axis=0)
                lead = np.minimum(ends[0] - middles[step], middles[step + 1] - ends[1])
                others = np.delete(self.widths + abs(queries - nearest) / self.units, j, axis=1)
                settled[:, j] = (counts[step] >= k) & (lead / self.units[j] > others.sum(axis=1))
        settled &= far & (self.ruler.distance.p < np.inf)  # Chebyshev's far rows truly tie
        if not far.any():
            return None
        return np.where(far, nearest, queries), np.where(settled, nearest, queries)

    def keys(self, queries: Any, edge: Any, query: Array, point: Array) -> Array:
        """The distances of these pairs, without the part that all rows share."""
        keys, ruler = np.empty(len(query)), self.ruler
        for part in lots(len(query), queries, self.rows):
            q, e, x = queries[query[part]], edge[query[part]], self.rows[point[part]]
            gaps = (
                (ruler.gaps(e, x), ruler.gaps(q, e)) if ruler.dense else side_by_side(e - x, q - e)
            )
            keys[part] = ruler.length(unshared(*gaps, p=ruler.distance.p))
        return keys
