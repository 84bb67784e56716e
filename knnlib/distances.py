"""The distances: each formula, and the class that tells the search how to use it.

Features run along the last axis, so a formula measures one pair of rows or, by broadcasting,
many pairs at once. They expect floats and check nothing; `knnlib.distance` is the one that does.
"""

from typing import Any

import numpy as np

from . import scaling
from .guards import Array, centered, cos, divide, level, sin, sum_of_squares, unit

EARTH_RADIUS = 6371  # kilometers


class Distance:
    """A distance of your own: write ``__call__``, and pass ``metric=YourDistance()``.

    All else is optional. A model learns with its own copy, and leaves yours unchanged.

    Attributes
    ----------
    reads : str
        What the rows hold: ``"numbers"``; ``"categories"`` too, as codes in the columns that
        ``self.columns.is_category`` marks; those and blanks (``"mixed"``); those and dates, as days
        (``"anything"``); or, with no columns, ``"text"`` or ``"objects"``. Like a function, the
        default also takes a list of objects, unless it broadcasts.
    broadcasts : bool
        True if ``__call__`` can take many pairs at once, with the features on the last axis.
    uses_labels : bool
        True to have ``learn(X, y)`` called with the labels, as class numbers or as floats.

    Examples
    --------
    >>> class Crane(Distance):  # it moves along both rails at once
    ...     def __call__(self, a, b):
    ...         return abs(a - b).max()
    >>> from knnlib import distance
    >>> distance([0, 0], [3, 4], Crane())
    4.0
    """

    reads, broadcasts, uses_labels = "numbers", False, False
    columns: Any = None  # the training table's, set before `learn`
    scale = "applies"  # or is "ignored", or "refused"
    depends_on = "rows"  # or only on their "gaps", or their "directions": see guards.py
    p: float = 2

    def __call__(self, a: Any, b: Any) -> Any:
        """How far the query a is from the training row b: 0 or more."""
        raise NotImplementedError("A Distance needs a __call__(self, a, b) method.")

    def learn(self, X: Array) -> None:
        """Learn from the training rows, anew in every fold of a cross-validation."""

    def prepare(self, rows: Array) -> Array:
        """Convert rows once, before the methods below or ``__call__`` see them."""
        return rows

    def as_query(self, rows: Array) -> Array:
        """Convert prepared rows further when they are the queries, if the two sides differ."""
        return rows

    def refuses(self, rows: Array) -> dict[str, Any]:
        """Which rows cannot be measured, and why: ``{"is all zeros": ~rows.any(axis=1)}``."""
        return {}

    def parts(self, a: Array, b: Array) -> Array | None:
        """What each feature adds to the distance from a to each row of b, for `explain`."""
        return None

    def coordinates(self, rows: Array) -> Array | None:
        """Coordinates in which this is Minkowski's distance with power ``p``, for a fast search."""
        return None

    def from_length(self, length: Array) -> Array:
        """The distance between rows whose coordinates are this far apart. It must keep rising."""
        return length

    def __init_subclass__(cls) -> None:
        # The shortcuts of one formula would be wrong for another that replaces it.
        if sum("__call__" in vars(base) for base in cls.__mro__) > 2 and "__call__" in vars(cls):
            for name in {"broadcasts", "depends_on", "parts", "coordinates"} - set(vars(cls)):
                setattr(cls, name, getattr(Distance, name))


# Distances in space


def euclidean(a: Array, b: Array) -> Array:
    """The length of the straight line from a to b."""
    return np.sqrt(sum_of_squares(a - b))


def manhattan(a: Array, b: Array) -> Array:
    """The length of a walk from a to b along the grid."""
    return np.abs(a - b).sum(axis=-1)


def chebyshev(a: Array, b: Array) -> Array:
    """The largest gap in any one feature."""
    return np.abs(a - b).max(axis=-1)


def minkowski(a: Array, b: Array, p: float) -> Array:
    """Manhattan at p=1, Euclidean at p=2, and ever closer to Chebyshev as p grows."""
    return (np.abs(a - b) ** p).sum(axis=-1) ** (1 / p)


class Spatial(Distance):
    """The length of the gap a - b."""

    broadcasts, depends_on = True, "gaps"

    def coordinates(self, rows: Array) -> Array:
        return rows

    def parts(self, a: Array, b: Array) -> Array:
        gaps = np.abs(self.coordinates(a - b))
        return divide(gaps, gaps.max(axis=1, keepdims=True)).round(12) ** self.p


class Minkowski(Spatial):
    def __init__(self, p: float = 2) -> None:
        self.p = p

    def __call__(self, a: Array, b: Array) -> Array:
        named = {1: manhattan, 2: euclidean, np.inf: chebyshev}
        return named[self.p](a, b) if self.p in named else minkowski(a, b, self.p)


class SEuclidean(Spatial):
    """Standardized Euclidean: each gap is counted in its feature's standard deviations."""

    scale = "ignored"

    def learn(self, X: Array) -> None:
        self.spread = scaling.sample_deviation(X)

    def __call__(self, a: Array, b: Array) -> Array:
        return np.sqrt(sum_of_squares((a - b) / self.spread))

    def coordinates(self, rows: Array) -> Array:
        return rows / self.spread


class Mahalanobis(Spatial):
    """Euclidean distance, once the matrix `whitening` has made the cloud of rows round."""

    scale = "ignored"

    def learn(self, X: Array) -> None:
        self.whitening = scaling.whitening(X)

    def __call__(self, a: Array, b: Array) -> Array:
        return np.sqrt(sum_of_squares((a - b) @ self.whitening))

    def coordinates(self, rows: Array) -> Array:
        return rows @ self.whitening

    def parts(self, a: Array, b: Array) -> Array:
        return (a - b) * ((a - b) @ self.whitening @ self.whitening.T)


def haversine(a: Array, b: Array) -> Array:
    """Kilometers along the globe between places given as latitude and longitude, in degrees."""
    north, east = a[..., 0] - b[..., 0], a[..., 1] - b[..., 1]
    east = east - 360 * np.round(east / 360)  # the short way around
    narrowing = cos(a[..., 0]) * cos(b[..., 0])  # meridians draw together toward the poles
    h = sin(north / 2) ** 2 + narrowing * sin(east / 2) ** 2
    rest = sin((a[..., 0] + b[..., 0]) / 2) ** 2 + narrowing * cos(east / 2) ** 2  # 1 - h
    return 2 * EARTH_RADIUS * np.arctan2(np.sqrt(h), np.sqrt(rest))


class Haversine(Distance):
    __call__ = staticmethod(haversine)
    broadcasts, scale = True, "refused"

    def refuses(self, rows: Array) -> dict[str, Any]:
        if rows.shape[1] != 2:
            return {"is not just a latitude and a longitude": True}
        swapped = str((self.columns.names or [""])[0]).lower().startswith(("lon", "lng"))
        return {
            "has its longitude first, by the columns' names": swapped,
            "has a latitude beyond 90 degrees (is its longitude first?)": abs(rows[:, 0]) > 90,
            "has a longitude beyond 360 degrees": abs(rows[:, 1]) > 360,
        }

    def coordinates(self, rows: Array) -> Array:
        north, east = np.radians(rows.T)  # nearer through the globe is nearer along it too
        across = np.cos(north)
        return np.column_stack([across * np.cos(east), across * np.sin(east), np.sin(north)])

    def from_length(self, length: Array) -> Array:
        return 2 * EARTH_RADIUS * np.arcsin(np.minimum(length / 2, 1))


# Distances between patterns


def cosine(a: Array, b: Array) -> Array:
    """One minus the cosine of the angle between a and b."""
    return 1 - (unit(a) * unit(b)).sum(axis=-1)


def correlation(a: Array, b: Array) -> Array:
    """One minus Pearson's correlation: cosine distance once each row has lost its own mean."""
    return cosine(centered(a), centered(b))


def bhattacharyya(a: Array, b: Array) -> Array:
    """Minus the logarithm of how much two histograms overlap."""
    return -np.log((np.sqrt(shares(a)) * np.sqrt(shares(b))).sum(axis=-1))


def shares(counts: Array) -> Array:
    return counts / counts.sum(axis=-1, keepdims=True)


class Angular(Distance):
    """It grows with the gap between the rows' directions, which have length 1."""

    broadcasts, depends_on = True, "directions"

    def coordinates(self, rows: Array) -> Array:
        return unit(rows)

    def from_length(self, length: Array) -> Array:
        return length**2 / 2

    def parts(self, a: Array, b: Array) -> Array:
        return (self.coordinates(a) - self.coordinates(b)) ** 2


class Cosine(Angular):
    __call__ = staticmethod(cosine)

    def refuses(self, rows: Array) -> dict[str, Any]:
        return {"is all zeros": (rows == 0).all(axis=1)}


class Correlation(Angular):
    __call__ = staticmethod(correlation)

    def refuses(self, rows: Array) -> dict[str, Any]:
        return {"has the same value in every column": level(rows)}

    def coordinates(self, rows: Array) -> Array:
        return unit(centered(rows))


class Bhattacharyya(Angular):
    __call__ = staticmethod(bhattacharyya)
    scale = "refused"  # it could make counts negative

    def refuses(self, rows: Array) -> dict[str, Any]:
        return {"has a negative value": (rows < 0).any(axis=1), "is all zeros": ~rows.any(axis=1)}

    def coordinates(self, rows: Array) -> Array:
        return np.sqrt(shares(rows))

    def from_length(self, length: Array) -> Array:
        return -np.log1p(-np.minimum(length**2 / 2, 1))


def hamming(a: Array, b: Array) -> Array:
    """The number of features in which a and b differ."""
    return (a != b).sum(axis=-1)


class Hamming(Distance):
    __call__ = staticmethod(hamming)
    reads, broadcasts, scale = "categories", True, "ignored"

    def parts(self, a: Array, b: Array) -> Array:
        return a != b


def jaccard(a: Array, b: Array) -> Array:
    """Of the items that either row has, the share that only one of them has."""
    return divide(hamming(a, b), np.logical_or(a, b).sum(axis=-1))


class Jaccard(Distance):
    __call__ = staticmethod(jaccard)
    broadcasts, scale, parts = True, "ignored", Hamming.parts

    def refuses(self, rows: Array) -> dict[str, Any]:
        return {"has values other than 0 and 1": (rows != rows.astype(bool)).any(axis=1)}


class Gower(Distance):
    """The mean gap over the features that both rows have."""

    reads, broadcasts, scale = "mixed", True, "ignored"

    def learn(self, X: Array) -> None:
        self.ranges = scaling.gower_ranges(X)

    def __call__(self, a: Array, b: Array) -> Array:
        gaps = self.gaps(a, b)
        known = (~np.isnan(gaps)).sum(axis=-1)
        return np.where(known > 0, divide(np.nansum(gaps, axis=-1), known), np.inf)

    def gaps(self, a: Array, b: Array) -> Array:
        """Numbers differ by a share of their range, categories by 0 or 1, and blanks by NaN."""
        gaps = np.abs(a - b)
        return np.where(self.columns.is_category, np.sign(gaps), gaps / self.ranges)

    def parts(self, a: Array, b: Array) -> Array:
        return np.nan_to_num(self.gaps(a, b))


def levenshtein(a: str, b: str) -> int:
    """The fewest letters to insert, delete or replace to turn a into b."""
    costs = list(range(len(b) + 1))  # of turning what we have read of a into each start of b
    for i, letter in enumerate(a, 1):
        before, costs = costs, [i]
        for j, other in enumerate(b):
            costs.append(min(costs[j] + 1, before[j + 1] + 1, before[j] + (letter != other)))
    return costs[-1]


class Levenshtein(Distance):
    __call__ = staticmethod(levenshtein)
    reads = "text"
