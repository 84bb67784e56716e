"""Filters for the distances that no matrix product gives: score every pair, but quickly."""

from collections.abc import Callable, Iterator

import numpy as np

from ..bulk import PIECE, Table, cdist, measure_pairs, quickest
from ..guards import Array
from ..ruler import Ruler
from ..workers import blocks
from .coordinates import Coordinates
from .sieve import SLACK, Pairs, Scores, Wanted, sift


class Formula(Scores):
    """The scores are distances, from a table of `bulk.py`. Only rough ones are measured again."""

    def __init__(self, ruler: Ruler, rows: Array, table: type[Table] = Table) -> None:
        super().__init__(ruler, rows)
        self.table = table(ruler, rows)
        self.cost, self.threads = self.table.cost, self.threads or table is not Table

    def shortlists(self, queries: Array, wanted: Wanted) -> Iterator[Pairs]:
        count, (measure, margin) = queries.shape[0], self.table.against(queries)
        margin = margin + np.zeros(count)

        def reach(kth: Array) -> Array:
            longest = kth + margin if wanted.radius is None else wanted.radius
            return longest * (1 + SLACK) + margin

        if not (pairs := sift(measure, reach, count, self.rows.shape[0], wanted, passes=4)):
            yield from self.in_halves(queries, wanted)
            return
        query, point, found = *pairs[:2], pairs[2].astype(float)
        if (rough := margin[query] > 1e-12 ** (1 / self.table.power) * found).any():
            found[rough] = measure_pairs(self.ruler, queries, query[rough], self.rows, point[rough])
        yield query, point, found


class Shortcut(Formula):
    def __init__(self, ruler: Ruler, rows: Array) -> None:
        super().__init__(ruler, rows, quickest(ruler, rows))


class Scan(Scores):
    """Manhattan and Chebyshev distances, by SciPy's compiled loops."""

    cost = 0.4
    dtype: type = np.float64

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        super().__init__(ruler, rows)
        self.coordinates = Coordinates(ruler, rows, self.dtype, exact=self.dtype is np.float64)
        self.points = self.coordinates.of_all(rows)

    def probes(self, queries: Array, wanted: Wanted) -> tuple[Array, Array, Callable]:
        """The queries' coordinates; their sizes, which bound the rounding; and their reach."""
        placed = self.coordinates(queries)
        sizes = np.abs(placed).sum(axis=1)
        return placed.astype(self.dtype), sizes, self.coordinates.reach(sizes, wanted)

    def scorer(self, queries: Array, wanted: Wanted) -> tuple[Callable, Callable]:
        probes, _, reach = self.probes(queries, wanted)
        return lambda tile: cdist(self.points[tile], probes, "minkowski", p=self.ruler.p), reach


class Minima(Scan):
    """Manhattan distance on wide rows, in float32: |a - b| is a + b - 2 min(a, b)."""

    dtype = np.float32

    def scorer(self, queries: Array, wanted: Wanted) -> tuple[Callable, Callable]:
        probes, sizes, longest = self.probes(queries, wanted)
        error = 1e-6 * (probes.shape[1] + 4)  # as a share of the query's size plus the distance

        def score(tile: slice) -> Array:
            points = self.points[tile]
            totals = points.sum(axis=1, keepdims=True) + probes.sum(axis=1)
            return totals - 2 * summed(np.minimum, points, probes, 16 * PIECE)

        def widen(length: Array) -> Array:
            return (length + error * sizes + 1e-30) / (1 - error)

        return score, lambda kth: widen(longest(widen(kth)))


class Powers(Scan):
    """Minkowski's sum of powers, by exp and log in float32: far faster than an exact power."""

    cost = 2.0
    dtype = np.float32
    LARGEST_P = 10  # higher powers overflow a float32 too soon

    def scorer(self, queries: Array, wanted: Wanted) -> tuple[Callable, Callable]:
        probes, sizes, longest = self.probes(queries, wanted)
        p, m = self.ruler.distance.p, probes.shape[1]
        least = 1e-30 ** (1 / p)  # added to every gap, so that no power underflows

        def powers(a: Array, b: Array) -> Array:
            return np.exp(p * np.log(np.abs(a - b) + least))

        def widen(length: Array) -> Array:  # by all that rounding and `least` can do to it
            return length * (1 + 1e-4 + 1e-7 * m) + 3e-7 * sizes + least * m ** (1 / p)

        def reach(kth: Array) -> Array:
            limit = widen(longest(widen(kth ** (1 / p)))) ** p
            return np.where(limit < 1e37, limit, np.inf)

        return lambda tile: summed(powers, self.points[tile], probes, 2 * PIECE), reach


def summed(term: Callable, points: Array, probes: Array, piece: int) -> Array:
    """For every pair, the sum over the features of term(point, probe), `piece` terms at a time."""
    sums = np.empty((len(points), len(probes)), np.float32)
    ones = np.ones(probes.shape[1], np.float32)
    with np.errstate(over="ignore", invalid="ignore"):
        if len(ones) >= 600:  # NumPy copies rows that fit in its buffer: a waste for long ones
            np.setbufsize(256)  # leaving errstate restores it
        for part in blocks(len(points), piece // probes.size):
            terms = term(points[part, None], probes).reshape(-1, len(ones))
            sums[part] = (terms @ ones).reshape(-1, len(probes))
    return sums
