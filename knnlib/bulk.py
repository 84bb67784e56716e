"""Measure many pairs at once: by the formula, or by a shortcut that suits one distance.

A table's `against(queries)` gives a function that measures a slice of its rows (down) against the
queries (across), and the most that rounding can move those distances. docs/search.md derives it.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import distances
from .guards import Array, divide, sum_of_squares
from .inputs.tables import is_sparse
from .ruler import Precomputed, Ruler
from .workers import blocks, product

PIECE = 2**16  # values that stay in the processor's cache
EPS = 2.0**-52

Against = tuple[Callable[[slice], Array], Array | float]


def measure_all(ruler: Ruler, A: Array, B: Array) -> Array:
    """The distance from every row of A to every row of B."""
    found = np.empty((len(A), len(B)))
    pairs = PIECE // (B.shape[1] + 1)
    for down in blocks(len(A), pairs // len(B)):
        for across in blocks(len(B), pairs):
            found[down, across] = ruler.measure(A[down, None], B[across])
    return found


def measure_pairs(ruler: Ruler, A: Any, a: Array, B: Any, b: Array) -> Array:
    """The distance from A[a[i]] to B[b[i]], for each i."""
    found, sparse = np.empty(len(a)), is_sparse(B)
    width = (np.diff(A.indptr).max() + np.diff(B.indptr).max()) // 16 if sparse else B.shape[1]
    for part in blocks(len(a), PIECE // (width + 1)):
        if sparse:
            found[part] = ruler.measure(*side_by_side(A[a[part]], B[b[part]]))
        else:
            found[part] = ruler.measure(A.take(a[part], axis=0), B.take(b[part], axis=0))
    return found


def side_by_side(A: Any, B: Any) -> tuple[Array, Array]:
    """Pairs of sparse rows as short dense ones, without the columns where both rows are 0."""
    both = A + 1j * B
    lengths = np.diff(both.indptr)
    dense = np.zeros((len(lengths), lengths.max() + 1), dtype=complex)
    dense[np.arange(dense.shape[1]) < lengths[:, None]] = both.data
    return dense.real, dense.imag


def cdist(A: Array, B: Array, metric: str, **options: Any) -> Array:
    from scipy.spatial.distance import cdist

    return cdist(A, B, metric, **options)  # type: ignore[call-overload]


class Table:
    """No shortcut: the formula on every pair."""

    cost = 4.0  # nanoseconds for one feature of one pair, roughly
    power = 1  # a distance d is off by a share (margin / d) ** power

    def __init__(self, ruler: Ruler, rows: Any) -> None:
        self.ruler, self.rows = ruler, rows
        if not ruler.distance.broadcasts:
            self.cost = 5000 / rows.shape[1]

    def against(self, queries: Array) -> Against:
        return lambda tile: measure_all(self.ruler, queries, self.rows[tile]).T, 0.0


class Given(Table):
    def against(self, queries: Array) -> Against:
        return lambda tile: np.abs(queries[:, tile].T, dtype=float), 0.0


class Mismatches(Table):
    """With a column for each category, a matrix product counts the features that match."""

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        self.rows, self.cost = rows, 0.02
        self.binary = rows.dtype == bool or ((rows == 0) | (rows == 1)).all()
        if not self.binary:
            columns = np.sort(rows.T)
            first = np.diff(columns, prepend=np.nan) != 0
            self.levels = np.nonzero(first)[0], columns[first]
            self.cost = 0.6 if first.sum() > 6 * rows.shape[1] else 0.1
        self.points = self.indicators(rows) if self.cost < 0.6 else None

    def indicators(self, rows: Array) -> Array:
        marks = rows == 1 if self.binary else rows[:, self.levels[0]] == self.levels[1]
        return marks.astype(np.float32)

    def against(self, queries: Array) -> Against:
        m, points = queries.shape[1], self.points
        if points is None:  # too many categories to give each a column
            return lambda tile: np.rint(m * cdist(self.rows[tile], queries, "hamming")), 0.0
        gains, start = self.indicators(queries), np.float32(m)
        if (
            self.binary
        ):  # one column will do: start from a row of zeros, and see what each 1 changes
            gains -= queries == 0
            start = (queries != 0).sum(axis=1, dtype=np.float32)
        return lambda tile: start - product(points[tile], gains), 0.0


class Overlaps(Table):
    """On zeros and ones, the product counts the items that two rows share."""

    cost = 0.02

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        self.points = rows.astype(np.float32)
        self.sizes = sum_of_squares(self.points)

    def against(self, queries: Array) -> Against:
        probes = queries.astype(np.float32)
        sizes = sum_of_squares(probes)
        return lambda tile: jaccard(
            product(self.points[tile], probes), self.sizes[tile, None], sizes
        ), 0.0


def jaccard(shared: Array, a: Array, b: Array) -> Array:
    either = a + b - shared
    return np.divide(either - shared, np.maximum(either, 1), dtype=float)


class SparseProducts(Table):
    """Euclidean, cosine and Jaccard distances all follow from a·b, a·a and b·b."""

    def __init__(self, ruler: Ruler, rows: Any) -> None:
        self.kind = type(ruler.distance)
        self.power = 2 if self.kind is distances.Minkowski else 1
        # A column that every row stores, such as a date, may have an offset that swamps the rest.
        self.stored = np.bincount(rows.indices, minlength=rows.shape[1])
        self.origin = rows[[0]].multiply((self.stored == rows.shape[0]) & (self.power == 2)).tocsr()
        self.origin.eliminate_zeros()
        self.points, self.squares = self.ready(rows)
        self.cost = (2 + 0.5 * rows.nnz / rows.shape[0]) / rows.shape[1]

    def ready(self, rows: Any) -> tuple[Any, Array]:
        if self.origin.nnz:
            rows = rows - self.origin[np.zeros(rows.shape[0], np.intp)]
        squares = rows.power(2).sum(axis=1)
        if self.kind is distances.Cosine:
            rows = rows.copy()
            rows.data /= np.repeat(np.sqrt(squares), np.diff(rows.indptr))
        return rows, squares

    def against(self, queries: Any) -> Against:
        queries, squares = self.ready(queries)
        # Dense probes are faster in the columns that many queries store, or if the rest are few.
        used, uses = np.unique(queries.indices, return_counts=True)
        rare = uses < len(squares) / 40
        rare &= self.stored[used[rare]].sum() > 8 * len(self.squares)
        dense, sparse = queries[:, used[~rare]].T.toarray("C"), queries[:, used[rare]].T.tocsr()
        in_common = self.points[:, used[~rare]]
        in_rare: Any = self.points[:, used[rare]] if sparse.nnz else None

        def measure(tile: slice) -> Array:
            products, theirs = in_common[tile] @ dense, self.squares[tile, None]
            if sparse.nnz:
                products += (in_rare[tile] @ sparse).toarray()
            if self.kind is distances.Cosine:
                return np.subtract(1, products, out=products)
            if self.kind is distances.Jaccard:
                return jaccard(products, theirs, squares)
            products *= -2
            products += theirs
            products += squares
            return np.sqrt(np.abs(products, out=products), out=products)

        error = EPS * (np.diff(queries.indptr) + np.diff(self.points.indptr).max() + 4)
        margins = {distances.Cosine: error, distances.Jaccard: 0.0}
        return measure, margins.get(self.kind, np.sqrt(3 * error * squares))


class GowerSums(Table):
    """Gower's distance is Manhattan on the numbers plus Hamming on the categories."""

    cost = 1.0

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        ranges, self.is_category = ruler.distance.ranges, ruler.columns.is_category  # type: ignore[attr-defined]
        self.is_number = ~self.is_category & ~np.isnan(ranges)
        self.low = np.fmin.reduce(rows[:, self.is_number], axis=0).astype(float)
        self.ranges = ranges[self.is_number]
        self.points = self.split(rows)

    def split(self, rows: Array) -> tuple[Array, Array, Array]:
        """The numbers as shares of their ranges, the categories, and a 1 for each known value."""
        numbers = (rows[:, self.is_number] - self.low) / self.ranges
        categories = np.ascontiguousarray(rows[:, self.is_category], dtype=float)
        known = ~np.isnan(np.hstack([numbers, categories]))
        return np.nan_to_num(np.ascontiguousarray(numbers)), categories, known.astype(float)

    def against(self, queries: Array) -> Against:
        numbers, categories, known = self.split(queries)
        count, m = numbers.shape[1], known.shape[1]

        def measure(tile: slice) -> Array:
            their_numbers, their_categories, their_known = (part[tile] for part in self.points)
            gaps = cdist(their_numbers, numbers, "cityblock")
            if categories.size:
                gaps += cdist(their_categories, categories, "hamming") * categories.shape[1]
            if known.all() and their_known.all() and m:
                return gaps / m
            # A blank counted as the number 0, or as a category that differs: take that back.
            both = their_known @ known.T
            gaps -= (1 - their_known[:, :count]) @ np.abs(numbers).T
            gaps -= their_numbers @ (1 - known[:, :count]).T
            gaps -= categories.shape[1] - their_known[:, count:] @ known[:, count:].T
            return np.where(both > 0, divide(gaps, both), np.inf)

        largest = self.points[0].max(initial=1)  # 1, unless the ranges come from other rows
        return measure, 2 * (m + 4) * EPS * (np.abs(numbers).sum(axis=1) + m * largest)


class Edits(Table):
    """Levenshtein's table of costs, filled in for all the words of like length at once."""

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        lengths = np.array([len(word) for word in rows[:, 0]])
        self.count, self.cost, self.groups = len(rows), 1 + lengths.mean() ** 2, []
        sizes = np.ceil(2 * np.log2(lengths + 1))
        for size in np.unique(sizes):
            alike = np.flatnonzero(sizes == size)
            for part in blocks(len(alike), 2 * PIECE // (lengths[alike].max() + 1)):
                words = alike[part]
                letters = rows[words, 0].astype(f"U{lengths[words].max() + 1}").view(np.uint32)
                self.groups.append(
                    (words, lengths[words], letters.reshape(len(words), -1).T.copy())
                )

    def against(self, queries: Array) -> Against:
        found = np.empty((len(queries), self.count), np.float32)
        for words, lengths, letters in self.groups:
            for i, query in enumerate(queries[:, 0]):
                found[i, words] = edits(query, letters)[lengths, np.arange(len(words))] + lengths
        return lambda tile: found[:, tile].T, 0.0


def edits(query: str, letters: Array) -> Array:
    """The cost of turning the query into the first j letters of each word (a column), less j."""
    costs = np.zeros(letters.shape, np.int16)
    for letter in query:
        replaced = costs[:-1] - (letters[:-1] == ord(letter))
        costs += 1  # deleted
        np.minimum(costs[1:], replaced, out=costs[1:])
        for step in 2 ** np.arange((len(costs) - 1).bit_length()):  # inserted: a running minimum
            costs[step:] = np.minimum(costs[step:], costs[:-step])
    return costs


# By exact class: a subclass may have another formula.
SHORTCUTS: dict[type, type[Table]] = {
    Precomputed: Given,
    distances.Hamming: Mismatches,
    distances.Jaccard: Overlaps,
    distances.Gower: GowerSums,
    distances.Levenshtein: Edits,
}


def quickest(ruler: Ruler, rows: Any) -> type[Table]:
    return SparseProducts if is_sparse(rows) else SHORTCUTS.get(type(ruler.distance), Table)
