"""Most distances are Euclidean, or another of Minkowski's, after a change of coordinates."""

from bisect import bisect_right
from collections.abc import Callable

import numpy as np

from ..bulk import EPS
from ..guards import Array, sum_of_squares
from ..ruler import Ruler
from ..workers import blocks, run
from .sieve import SLACK, Wanted

MAPPED_ROUNDING = 1e-9  # of a row's size, after a map that may magnify rounding a million times


class Coordinates:
    """The distance's coordinates, moved and resized so that typical values lie near ±1.

    With `exact`, rows that are their own coordinates are not moved, so their gaps stay exact.
    """

    def __init__(self, ruler: Ruler, rows: Array, dtype: type, exact: bool = False) -> None:
        self.ruler, self.dtype = ruler, dtype
        self.edge = 1e15 if dtype is np.float32 else 1e29  # clip here, so that powers fit
        # Medians of a sample: an outlier must not drag the center away from all other rows.
        sample = rows[:: max(len(rows) // 32, 1)]
        self.origin = middle(sample) if ruler.by_gaps else 0
        sample = ruler.coordinates(sample, self.origin)
        self.center = 0 if ruler.by_gaps else middle(sample)
        self.width = sample.shape[1]
        sizes = np.abs(sample - self.center).max(axis=1, initial=0)
        typical = min(max(middle(sizes) or sizes.max() or 1, 1e-300), 1e300)
        self.factor = 2.0 ** -np.rint(np.log2(typical))  # a power of 2 rounds nothing
        self.rounding = 1e-14 if ruler.unmapped else MAPPED_ROUNDING
        if exact and ruler.unmapped and not ruler.scale:
            self.origin, self.rounding = 0, 0
        self.floor = 1e-28 + self.rounding * np.abs(self.center).sum() * self.factor

    @np.errstate(over="ignore")
    def __call__(self, rows: Array) -> Array:
        placed = self.ruler.coordinates(rows, self.origin)
        if not self.ruler.by_gaps:
            placed -= self.center
        placed *= self.factor
        return placed.clip(-self.edge, self.edge, out=placed)

    def of_all(self, rows: Array, squares: bool = False) -> Array:
        """The coordinates of many rows and, if wanted, a last column of their squared lengths."""
        placed: Array = np.empty((len(rows), self.width + squares), self.dtype)

        def place(part: slice) -> None:
            placed[part, : self.width] = self(rows[part])
            if squares:
                placed[part, -1] = sum_of_squares(placed[part, :-1])

        run(place, blocks(len(rows), 2**18 // (self.width + 1)), threads=placed.size > 2**20)
        return placed

    def reach(self, sizes: Array, wanted: Wanted) -> Callable:
        """A function of each query's k-th length: how long that of a true neighbor can be."""
        margin = self.rounding * sizes + self.floor
        if wanted.shared is not None:
            margin -= SLACK * self.factor * wanted.shared

        def reach(kth: Array) -> Array:
            longest = kth * (1 + SLACK + (self.width + 16) * EPS) + margin
            return np.where(kth + sizes < self.edge / 1000, longest, np.inf)

        if wanted.radius is None:
            return reach
        with np.errstate(all="ignore"):
            fixed = reach(length_at(self.ruler.distance.from_length, wanted.radius) * self.factor)
        return lambda _: fixed


def middle(sample: Array) -> Array:
    return np.sort(sample, axis=0)[len(sample) // 2].astype(float)


def length_at(from_length: Callable, radius: float) -> Array:
    """A length whose distance is just beyond the radius and its ties."""
    steps = range(-(2**29), 2**29 + 1)  # from 2 ** -1024 to infinity
    at = bisect_right(steps, radius * (1 + SLACK), key=lambda i: from_length(np.exp2(i / 2**19)))
    return np.exp2((steps.start + at) / 2**19)
