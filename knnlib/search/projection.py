"""Filter wide, structured data, such as images, by its shadows on a few principal axes.

A row is its shadow plus a leftover at right angles to it. Pretending that all leftovers point
the same way can only shorten distances, so a much narrower product gives a lower bound. Similar
queries are taken together: a coarse shadow rules out most points for all of them, a fine one
rules out most of the rest, and only what survives meets the full product.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ..guards import Array, sum_of_squares
from ..ruler import Ruler
from ..workers import blocks, run
from .product import Product
from .sieve import Pairs, Wanted, round_up, sift

COARSE, FINE = 30, 190  # axes; the leftover and |x|² make round numbers of them
SAMPLE = 2000  # rows from which the axes are estimated; poor axes cost time, never correctness
MOST_SURVIVORS = 0.02  # the share of the points left per query beyond which shadows do not pay
BLOCK = 128  # queries that share the products of shadows
TOGETHER = 32  # queries that share one full product
NEARBY = 5000  # points around a block of queries that give its limit


class Projection(Product):
    """The product, taken only over the points that two shadows cannot rule out."""

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        super().__init__(ruler, rows)
        self.axes = principal_axes(self.points[:: len(rows) // SAMPLE + 1, :-1])
        # A dot product's rounding is a third of `error`. A shadow has one for each axis, at right
        # angles, and a bound multiplies two shadows.
        self.shadow_error = self.error * (1.5 + 0.7 * FINE**0.5)
        self.coarse = np.empty((len(rows), COARSE + 2), np.float32)
        self.fine = np.empty((len(rows), FINE + 2), np.float32)

        def cast(part: slice) -> None:
            points = self.points[part]
            self.coarse[part], self.fine[part] = self.shadows(points, points[:, -1], sign=1)

        run(cast, blocks(len(rows), 2048))
        # Data without structure, such as noise, casts shadows that rule out too little to pay.
        trials = [self.survivors(*self.probes(q), Wanted(5)) for q in rows[:: len(rows) // 7, None]]
        left = np.mean([len(next(trial)[1]) for trial in trials])
        self.pays = left < 50 + MOST_SURVIVORS * len(rows)

    def shadows(self, rows: Array, squares: Array, sign: int) -> Iterator[Array]:
        """Rows on the axes, then the leftover's length (rounded up), then their last column."""
        flat = rows[:, :-1] @ self.axes
        for kept in flat[:, :COARSE], flat:
            leftover = np.sqrt(squares * (1 + self.shadow_error) - sum_of_squares(kept) + 1e-30)
            yield np.column_stack([kept, sign * leftover.astype(np.float32), rows[:, -1]])

    def shortlists(self, queries: Array, wanted: Wanted) -> Iterator[Pairs]:
        if not self.pays or wanted.radius is not None:
            yield from super().shortlists(queries, wanted)
            return
        probes, squares = self.probes(queries)
        lots = []
        for few, rows in self.survivors(probes, squares, wanted):
            pairs = self.among(
                rows, probes[few], self.reach(squares[few], wanted.of(few)), wanted.k
            )
            if pairs:
                lots.append((pairs[0] + few.start, rows[pairs[1]]))
                continue
            for query, point, _ in self.finer.shortlists(queries[few], wanted.of(few)):
                yield query + few.start, point, None
        if lots:
            yield np.hstack([lot[0] for lot in lots]), np.hstack([lot[1] for lot in lots]), None

    def survivors(self, probes: Array, squares: Array, wanted: Wanted) -> Iterator[tuple]:
        """For a few queries at a time, the points that the shadows cannot rule out."""
        k = wanted.k
        coarse, fine = self.shadows(probes, 4 * squares, sign=-1)  # a probe is -2q
        # A limit from the points around the block lets the shadows rule out the others.
        size = min(max(NEARBY, 8 * k), len(self.rows))
        nearby = np.sort((self.coarse @ coarse.mean(axis=0)).argpartition(size - 1)[:size])
        bounds = gathered_product(fine, self.fine, nearby)
        # The true k-th score is no worse than the k-th among some promising points.
        promising = nearby[low_columns(bounds, 4 * k)]
        scores = [self.points.take(promising[i], axis=0) @ q for i, q in enumerate(probes)]
        limit = self.reach(squares, wanted)(
            np.sort(scores)[:, k - 1].astype(float), self.shadow_error
        )
        limit = round_up(limit[:, None], bounds.dtype)

        tiles = blocks(len(self.rows), 2**18 // len(probes))
        alive = np.hstack([(coarse @ self.coarse[tile].T <= limit).any(axis=0) for tile in tiles])
        alive[nearby] = False
        others = np.flatnonzero(alive)
        within = np.hstack([bounds <= limit, gathered_product(fine, self.fine, others) <= limit])
        rows = np.concatenate([nearby, others])
        for few in blocks(len(probes), TOGETHER):
            yield few, rows[within[few].any(axis=0)]

    def among(self, rows: Array, probes: Array, reach: Callable, k: int) -> tuple | None:
        """The full product's shortlists, over the given points only."""

        def score(tile: slice) -> Array:
            return gathered_product(probes, self.points, rows[tile]).T

        return sift(
            score, reach, len(probes), len(rows), Wanted(k), self.most_pairs(len(probes), k)
        )

    def block_size(self, queries: int, k: int) -> int:
        size = super().block_size(queries, k)
        return min(size, BLOCK, 2**24 // len(self.rows)) if self.pays else size

    def visiting_order(self, queries: Array) -> Array:
        """Similar queries together, so that the same points survive for all of a block."""
        if not self.pays:
            return super().visiting_order(queries)
        shadows = np.empty((len(queries), COARSE + 1))

        def cast(part: slice) -> None:
            probes, squares = self.probes(queries[part])
            shadows[part] = next(self.shadows(probes, 4 * squares, sign=1))[:, :-1]

        run(cast, blocks(len(queries), 2**17 // queries.shape[1]))
        shadows[:, -1] *= 2  # a long leftover rules out little: keep such queries to themselves
        return by_likeness(shadows)


def by_likeness(rows: Array) -> Array:
    """An order of the rows from halving them along their widest direction, again and again."""
    if len(rows) <= TOGETHER:
        return np.arange(len(rows))
    centered = rows - rows.mean(axis=0)
    order = np.argsort(centered @ np.linalg.eigh(centered.T @ centered)[1][:, -1])
    parts = -(-len(rows) // (BLOCK if len(rows) > BLOCK else TOGETHER))
    halves = np.split(order, [len(rows) * (parts // 2) // parts])  # between two blocks
    return np.concatenate([half[by_likeness(rows[half])] for half in halves])


def principal_axes(sample: Array) -> Array:
    """Directions at right angles that hold most of the variation, the widest first."""
    sample = sample / np.sqrt(sum_of_squares(sample) + 1e-20)[:, None]  # outliers count only once
    axes = np.random.default_rng(0).standard_normal((sample.shape[1], FINE), np.float32)
    for _ in range(3):  # power iteration
        axes = np.linalg.qr((sample.T @ (sample @ axes)).astype(float))[0].astype(np.float32)
    return axes


def gathered_product(probes: Array, points: Array, rows: Array) -> Array:
    """probes @ points[rows].T, copying no more rows at a time than fit in the cache."""
    product = np.empty((len(probes), len(rows)), np.float32)
    for part in blocks(len(rows), 2**17 // points.shape[1]):
        np.matmul(probes, points.take(rows[part], axis=0).T, out=product[:, part])
    return product


def low_columns(scores: Array, count: int) -> Array:
    """In each row, `count` columns with low scores: the lowest from each of the best piles."""
    piles = min(max(8 * count, 256), scores.shape[1])
    dealt = scores[:, : scores.shape[1] // piles * piles].reshape(len(scores), -1, piles)
    best = dealt.min(axis=1).argpartition(count - 1)[:, :count]
    return best + piles * dealt[np.arange(len(scores))[:, None], :, best].argmin(axis=2)
