"""Most distances are Euclidean, or another of Minkowski's, after a change of coordinates."""

from collections.abc import Callable

import numpy as np

from ..bulk import EPS
from ..guards import Array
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
        sizes = np.abs(sample - self.center).max(axis=1)
        typical = np.clip(middle(sizes) or sizes.max() or 1, 1e-300, 1e300)
        self.factor = 2.0 ** -np.round(np.log2(typical))  # a power of 2 rounds nothing
        self.rounding = 1e-14 if ruler.unmapped else MAPPED_ROUNDING
        if exact and ruler.unmapped and not ruler.scale:
            self.origin, self.rounding = 0, 0
        self.floor = 1e-28 + self.rounding * np.abs(self.center).sum() * self.factor

    def __call__(self, rows: Array) -> Array:
        with np.errstate(over="ignore"):
            placed = self.ruler.coordinates(rows, self.origin)
            if not self.ruler.by_gaps:
                placed -= self.center
            placed *= self.factor
        return placed.clip(-self.edge, self.edge, out=placed)

    def of_all(self, rows: Array, spare: int = 0, order: Array | None = None) -> Array:
        """The coordinates of many rows, optionally reordered, then `spare` unfilled columns."""
        placed: Array = np.empty((len(rows), self.width + spare), self.dtype)

        def place(block: slice) -> None:
            some = rows[block] if order is None else rows.take(order[block], axis=0)
            for part in blocks(len(some), 2**16 // (self.width + 1)):
                placed[block][part, : self.width] = self(some[part])

        run(place, blocks(len(rows), 2**20 // (self.width + 1)))
        return placed

    def reach(self, sizes: Array, wanted: Wanted) -> Callable:
        """A function of each query's k-th length: how long that of a true neighbor can be."""
        radius, shared = wanted.radius, 0 if wanted.shared is None else wanted.shared * self.factor
        fixed = None if radius is None else length_at(self.ruler.distance.from_length, radius)

        def reach(kth: Array) -> Array:
            kth = kth if fixed is None else np.full(len(sizes), fixed * self.factor)
            rounding = (self.width + 16) * EPS * kth + self.rounding * sizes + self.floor
            longest = kth + SLACK * np.maximum(kth - shared, 0) + rounding
            return np.where(np.maximum(kth, sizes) < self.edge / 1000, longest, np.inf)

        return reach


def middle(sample: Array) -> Array:
    return np.sort(sample, axis=0)[len(sample) // 2].astype(float)


def length_at(from_length: Callable, radius: float) -> float:
    """The least length whose distance is beyond the radius and its ties, by halving."""
    low, high = 0, int(np.float64(np.inf).view(np.int64))  # floats keep their order as integers
    with np.errstate(all="ignore"):
        while low < high:
            half = (low + high) // 2
            beyond = from_length(np.int64(half).view(float)) > radius * (1 + SLACK)
            low, high = (low, half) if beyond else (half + 1, high)
    return float(np.int64(low).view(float))
