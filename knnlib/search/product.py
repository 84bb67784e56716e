"""Filter with one matrix product, since |q - x|² = |q|² - 2 q·x + |x|².

The shortcut rounds badly, all the more in float32. That does no harm here, because the most
it can be off is known, and the shortlist leaves that much room.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from ..guards import Array, sum_of_squares
from ..ruler import Ruler
from ..workers import product
from .coordinates import Coordinates
from .sieve import Pairs, Scores, Wanted, sift


class Product(Scores):
    """Scores are |x|² - 2 q·x: the squared distance, less the query's own |q|²."""

    cost = 0.01
    dtype: type = np.float32

    def __init__(self, ruler: Ruler, rows: Array) -> None:
        super().__init__(ruler, rows)
        self.coordinates = Coordinates(ruler, rows, self.dtype)
        self.points = self.coordinates.of_all(rows, squares=True)
        # A score is off by at most this share of |q|² + |x|².
        self.error = (1.5 * self.points.shape[1] + 16) * float(np.finfo(self.dtype).eps)

    def scorer(self, queries: Array, wanted: Wanted) -> tuple[Callable, Callable]:
        probes, squares = self.probes(queries)
        return lambda tile: product(self.points[tile], probes), self.reach(squares, wanted)

    def probes(self, queries: Array) -> tuple[Array, Array]:
        """Each query as (-2q, 1), ready to meet the points' (x, |x|²); and its |q|²."""
        placed = self.coordinates(queries)
        probes: Array = np.ones((len(queries), self.points.shape[1]), self.dtype)
        np.multiply(placed, -2, out=probes[:, :-1])
        return probes, sum_of_squares(placed)

    def reach(self, squares: Array, wanted: Wanted) -> Callable:
        """A function of the k-th score: the highest that a true neighbor can get."""
        longest = self.coordinates.reach(np.sqrt(squares), wanted)

        def reach(kth: Array, error: float = self.error) -> Array:
            # At distance d, |q|² + |x|² <= 3|q|² + 2d². So far outliers never widen the margin.
            most = (kth + (1 + 3 * self.error) * squares + 1e-30) / (1 - 2 * self.error)
            return (1 + 2 * error) * longest(np.sqrt(most)) ** 2 - (1 - 3 * error) * squares + 1e-30

        return reach

    def shortlists(self, queries: Array, wanted: Wanted) -> Iterator[Pairs]:
        if wanted.radius is not None or self.dtype is np.float64:
            yield from super().shortlists(queries, wanted)
            return
        most = self.most_pairs(len(queries), wanted.k)
        pairs = sift(*self.scorer(queries, wanted), len(queries), len(self.rows), wanted, most)
        yield from [(*pairs[:2], None)] if pairs else self.finer.shortlists(queries, wanted)

    def most_pairs(self, queries: int, k: int) -> int:
        """Longer shortlists can mean that float32 is too coarse, as in tight clusters far apart."""
        return queries * (20 * k + len(self.rows) // 200) + 5000

    @cached_property
    def finer(self) -> Scores:
        return FineProduct(self.ruler, self.rows)


class FineProduct(Product):
    dtype = np.float64
