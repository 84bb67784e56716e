"""Queries that are far from every row in some column, such as a date that no row has.

Most of their distance is shared by all rows, and would make them all tie. See docs/search.md.
"""

import numpy as np

from ..bulk import PIECE
from ..guards import Array, extremes, unshared
from ..ruler import Ruler
from ..workers import blocks

FAR = 100  # widths of the narrowest column; from there, a shared gap starts to blur ties


class Outskirts:
    """Where a query is far: beyond a column's values, or in a wide hole between them."""

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        self.ruler, self.rows = ruler, rows
        self.low, self.high = extremes(rows)
        widths = ruler.gaps(self.high, self.low)
        far = FAR * widths.min(where=widths > 0, initial=np.inf)
        self.far = far * (ruler.spread if ruler.scale else np.ones(len(widths)))
        self.bounds = self.low - self.far, self.high + self.far
        self.steps = {}
        for j in np.flatnonzero(widths > 2 * far):
            # Sorting a whole column pays only if a sample of it has holes.
            sample = np.sort([self.low[j], self.high[j], *rows[:: len(rows) // 64 + 1, j]])
            if np.diff(sample).max() > 2 * self.far[j]:
                self.steps[j] = np.unique(rows[:, j]).astype(float)

    def drawn_in(self, queries: Array) -> Array | None:
        """Far queries moved to the nearest values that the columns have; None if none is far."""
        far, nearest = (queries < self.bounds[0]) | (queries > self.bounds[1]), {}
        for j, values in self.steps.items():
            nearest[j] = values[np.searchsorted(values[:-1] / 2 + values[1:] / 2, queries[:, j])]
            far[:, j] = abs(queries[:, j] - nearest[j]) > self.far[j]
        if not far.any():
            return None
        edge = queries.clip(self.low, self.high)
        for j, values in nearest.items():
            edge[far[:, j], j] = values[far[:, j]]
        return np.where(far.any(axis=1, keepdims=True), edge, queries)

    def keys(self, queries: Array, edge: Array, query: Array, point: Array, found: Array) -> Array:
        """The distances `found` for these pairs, without the part that all rows share."""
        keys, far = found.copy(), np.flatnonzero((edge != queries).any(axis=1)[query])
        for part in blocks(len(far), PIECE // self.rows.shape[1]):
            pairs, gaps = far[part], self.ruler.gaps
            q, e, x = queries[query[pairs]], edge[query[pairs]], self.rows[point[pairs]]
            keys[pairs] = unshared(gaps(e, x), gaps(q, e), found[pairs], self.ruler.distance.p)
        return keys
