"""What every filter does, and how a table of rough scores becomes a shortlist."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..guards import Array
from ..ruler import Ruler
from ..workers import blocks, fair_size

# Query numbers in rising order, a point for each, and their distance if the filter knows it.
Pairs = tuple[Array, Array, Array | None]

MOST_PAIRS = 2**19  # in one shortlist; beyond it the queries are taken a few at a time
TILE = 2**20  # scores that fit in the cache
SLACK = 5e-8  # relative room for the tie rule's tolerance


class Wanted(NamedTuple):
    """The k nearest points and all that tie with them or, given a radius, all within it."""

    k: int
    radius: float | None = None
    shared: Array | None = None  # for far queries, a distance that every point has at least

    def of(self, some: slice) -> "Wanted":
        return self if self.shared is None else self._replace(shared=self.shared[some])


class Filter:
    """The simplest filter: it lets every point through."""

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        self.ruler, self.rows = ruler, rows
        self.threads = ruler.distance.broadcasts  # a user's function need not be safe on threads

    def shortlists(self, queries: Array, wanted: Wanted) -> Iterator[Pairs]:
        """Pair each query with points that include the wanted ones, in one lot or in several."""
        yield *np.divmod(np.arange(len(queries) * len(self.rows)), len(self.rows)), None

    def block_size(self, queries: int, k: int) -> int:
        """How many queries to take at a time."""
        return 2**14 // len(self.rows)

    def visiting_order(self, queries: Array) -> Array:
        return np.arange(queries.shape[0])


class Scores(Filter):
    """A filter that gives every point a rough score, and keeps those near the k-th lowest."""

    cost = 1.0  # nanoseconds for one feature of one pair, roughly

    def scorer(self, queries: Array, wanted: Wanted) -> tuple[Callable, Callable]:
        """Two functions. One scores a slice of the points (down) against the queries (across).
        One turns each query's k-th lowest score into the highest that a true neighbor could have.
        """
        raise NotImplementedError

    def shortlists(self, queries: Array, wanted: Wanted) -> Iterator[Pairs]:
        pairs = sift(*self.scorer(queries, wanted), len(queries), len(self.rows), wanted)
        yield from [(*pairs[:2], None)] if pairs else self.in_halves(queries, wanted)

    def in_halves(self, queries: Array, wanted: Wanted) -> Iterator[Pairs]:
        for half in blocks(queries.shape[0], (queries.shape[0] + 1) // 2):
            for query, point, found in self.shortlists(queries[half], wanted.of(half)):
                yield query + half.start, point, found

    def block_size(self, queries: int, k: int) -> int:
        n, m = self.rows.shape
        work = self.cost * n * m + 2 * n + 200 * k  # for one query
        m = min(m, self.rows.size // n * 100 + 1)  # sparse rows store few of their columns
        size = min(
            max(1024, TILE // max(n, m, 256)),
            max(2 * TILE // max(m, min(n, 100 * k)), 64),  # wide rows and a large k take room
            MOST_PAIRS // (8 * k),
            int(3e8 / work),  # short, so that Ctrl-C is prompt
        )
        return fair_size(queries, size) if queries * work > 2e6 else size


def sift(
    score: Callable,
    reach: Callable,
    queries: int,
    points: int,
    wanted: Wanted,
    most: int = MOST_PAIRS,
    passes: int = 1,
) -> tuple[Array, Array, Array] | None:
    """The pairs within reach of the k-th lowest score, and their scores; None if over `most` are.

    The points fall into small bundles, and the bundles into groups. The k-th lowest of the groups'
    minima is no lower than the true k-th score, seldom higher, and far cheaper to find. Only the
    few bundles whose minima are within its reach need a second look.
    """
    k = wanted.k
    if queries == 1:  # its shortlist is never too long, and it needs no tiles
        scores = score(slice(0, points))
        minima = fold(scores, min(max(4 * k, 256), points))
        kept = np.flatnonzero(
            scores <= reach(np.partition(minima.T, k - 1)[:, k - 1].astype(float))
        )
        return 0 * kept, kept, scores.take(kept)
    tiles = blocks(points, tile_length(points, TILE // (queries * passes), k))
    groups = min(max(4 * k, 64, 512 // queries), tiles[0].stop)
    depth = min(16, tiles[0].stop // groups, points // (25 * k), points * queries // 2**14)
    if depth < 6:  # a large k or a small table leaves bundles too thin to pay
        depth = 1
    minima = limit = np.array(np.inf)
    found: list[tuple[Array, Array, Array]] = []
    for tile in tiles:
        scores = np.ascontiguousarray(score(tile))
        bundles = fold(scores, -(-len(scores) // depth))
        minima = np.minimum(minima, fold(bundles, groups), dtype=scores.dtype)
        # Tighten the limit at the end, and whenever it lets much through, as on sorted rows.
        if (
            not found
            or wanted.radius is None
            and (tile.stop == points or np.count_nonzero(bundles <= limit) > k * queries // 3)
        ):
            kth = np.partition(minima.T, k - 1)[:, k - 1]
            limit = round_up(reach(kth.astype(float)), scores.dtype)
        hits = within(limit, scores, bundles)
        down = hits // queries
        found.append((hits - down * queries, down + tile.start, scores.take(hits)))
        if sum(len(lot[0]) for lot in found) > min(most, MOST_PAIRS):
            return None
    query, point, values = map(np.concatenate, zip(*found, strict=True))
    kept = np.flatnonzero(values <= limit[query])  # the limit has tightened
    kept = kept[query[kept].astype(np.uint16).argsort(kind="stable")]  # 16 bits sort fastest
    return query[kept], point[kept], values[kept]


def fold(scores: Array, count: int) -> Array:
    """Deal the rows into `count` piles, like cards, and give each pile's minima."""
    if count == len(scores):
        return scores
    whole, rest = divmod(len(scores), count)
    minima = scores[: whole * count].reshape(whole, count, -1).min(axis=0)
    if rest:
        np.minimum(minima[:rest], scores[-rest:], out=minima[:rest])
    return minima


def within(limit: Array, scores: Array, bundles: Array) -> Array:
    """The cells of `scores` up to their column's limit, found through the folded `bundles`."""
    hits = np.flatnonzero(bundles <= limit)
    if bundles is scores:
        return hits
    cells = hits + np.arange(0, scores.size, bundles.size)[:, None]
    cells = cells[scores.take(cells, mode="clip") <= limit.take(hits % len(limit))]
    return cells[cells < scores.size]  # the last round of the deal may be short


def tile_length(points: int, cached: int, k: int) -> int:
    """Tiles that stay in the cache pay only if there are several, and a large k needs long ones."""
    wanted = points if points <= 2 * cached else max(cached, 100 * k)
    return max(min(wanted, 2 * cached), 4 * k)


def round_up(values: Array, dtype: np.dtype) -> Array:
    """Change the type of some limits, without letting any of them fall."""
    return np.nextafter(values.astype(dtype), np.inf)
