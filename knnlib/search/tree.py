"""Filter rows of few features with SciPy's KD-tree."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..guards import Array
from ..ruler import Ruler
from ..workers import blocks, fair_size, run
from .coordinates import Coordinates
from .sieve import MOST_PAIRS, SLACK, Filter, Pairs, Wanted


class Tree(Filter):
    """The tree finds each query's nearest points, and whatever rounding could put among them."""

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        from scipy.spatial import cKDTree

        super().__init__(ruler, rows)
        self.coordinates = Coordinates(ruler, rows, np.float64, exact=True)
        self.order = self.visiting_order(rows)
        points = self.coordinates.of_all(rows.take(self.order, axis=0))
        # Cutting each box in the middle builds much faster than cutting it at the median.
        self.tree: Any = cKDTree(points, leafsize=32, balanced_tree=False, compact_nodes=False)

    def shortlists(self, queries: Array, wanted: Wanted) -> Iterator[Pairs]:
        probes = self.coordinates(queries)
        reach = self.coordinates.reach(np.einsum("ij->i", np.abs(probes)), wanted)
        # Ask for one more than k. If even that one is within reach, there are ties: ask again.
        waiting, count, limits = np.arange(len(probes)), wanted.k + 1, None
        if wanted.radius is not None:
            count, limits = 64, reach(0)
        while len(waiting):
            count, unfinished = min(count, len(self.rows)), []
            for part in blocks(len(waiting), MOST_PAIRS // count):
                which = waiting[part]
                bound = np.inf if limits is None else limits[which].max() * (1 + SLACK)
                found, points = self.tree.query(
                    probes[which], range(1, count + 1), 0, self.ruler.p, bound
                )
                if limits is None:  # a block is small enough for the first round to take it whole
                    limits = reach(found[:, wanted.k - 1])
                within = found <= limits[which, None]
                if count < len(self.rows):
                    unfinished.append(which[within[:, -1]])
                    within[within[:, -1]] = False
                hits = np.flatnonzero(within)
                yield which[hits // count], self.order.take(points.take(hits)), None
            waiting, count = np.concatenate([waiting[:0], *unfinished]), count * 4

    def block_size(self, queries: int, k: int) -> int:
        size = min(2**17 // (k + 1), 2**14) // min(max(self.coordinates.width - 2, 1), 6) ** 2
        return fair_size(queries, size) if queries * k > 5000 else size

    def visiting_order(self, queries: Array) -> Array:
        """By the cells of a grid: nearby rows meet the same branches, which saves memory trips."""
        if len(queries) < 2000 or len(self.rows) < 50_000:
            return super().visiting_order(queries)
        sample = self.coordinates(queries[:: len(queries) // 500])[:, :4]
        lows, highs = np.quantile(sample, [0.01, 0.99], axis=0)
        side = int(2 ** (16 / len(lows)))
        cells = np.zeros(len(queries), dtype=np.uint16)  # 16 bits sort fastest

        def locate(part: slice) -> None:
            columns = self.coordinates(queries[part]).T[:4]
            for values, low, high in zip(columns, lows, highs, strict=True):
                steps = (values - low) * (side / max(high - low, 1e-15))
                cells[part] = cells[part] * side + steps.clip(0, side - 1).astype(np.uint16)

        run(locate, blocks(len(queries), 2**16))
        return cells.argsort(kind="stable")
