"""The vote of `plain.py`, for many queries at once. Its tie rule keeps row order out of it.

1. If t rows tie for the last r of the k places, each casts r/t of a vote.
2. A tied vote goes to the class with the nearest row, then to the class with more training
   rows, and only then to the first label in sorted order.
"""

from collections.abc import Callable

import numpy as np

from .guards import Array
from .inputs.settings import call_weights
from .plain import TIE, ties
from .search import Neighbors

Weights = str | Callable[[Array], Array]


def seats(near: Neighbors, k: int) -> Array:
    """Rule 1, times t: a whole vote is t and a shared one r, so that they add up exactly."""
    kth = near.kth(k)
    inside = near.counts * (near.keys < kth * (1 - TIE))
    tied = near.counts * ties(near.keys, kth)
    t = tied.sum(axis=1, keepdims=True, dtype=float)
    r = k - inside.sum(axis=1, keepdims=True, dtype=float)
    return t * inside + r * tied


def strengths(near: Neighbors, k: int, weights: Weights) -> Array | float:
    """How much more some neighbors count than others."""
    if weights == "uniform":
        return 1.0
    if callable(weights):  # as in scikit-learn, it sees the distances of exactly k rows
        places, distances = near.places(k)
        return np.take_along_axis(call_weights(weights, distances), places, axis=1)
    nearest = near.distances[:, :1]
    with np.errstate(invalid="ignore"):
        # nearest / d is in proportion to 1 / d, and lets an exact match take all the weight.
        return np.where(near.distances == nearest, 1, np.fmax(nearest / near.distances, 0))


def votes(near: Neighbors, k: int, weights: Weights) -> Array:
    """What each neighbor's vote is worth."""
    return seats(near, k) * strengths(near, k, weights)


def boxes(labels: Array) -> Array:
    """Number a ballot box for each class and query, and give each neighbor's."""
    return (labels * len(labels) + np.arange(len(labels))[:, None]).ravel()


def tally(cast: Array, labels: Array, classes: int) -> Array:
    """Add up each query's votes by class. `labels` holds each neighbor's class number."""
    return np.bincount(boxes(labels), cast.ravel(), classes * len(labels)).reshape(classes, -1).T


def favored(totals: Array, worth: Array) -> Array:
    """Weigh the classes. Dividing first makes equal shares equal to the last digit."""
    return totals if (worth == 1).all() else totals / totals.sum(axis=-1, keepdims=True) * worth


def nearest_of_each(near: Neighbors, labels: Array, classes: int) -> Array:
    """For each query, how far away each class's nearest neighbor is."""
    nearest = np.full(classes * len(labels), np.inf)
    np.fmin.at(nearest, boxes(labels), near.keys.ravel())
    return nearest.reshape(classes, -1).T


def leaders(totals: Array) -> Array:
    """Which classes have the most votes. Classes run along the last axis."""
    return totals >= totals.max(axis=-1, keepdims=True) * (1 - TIE)


def winners(totals: Array, nearest: Array, class_sizes: Array) -> Array:
    """Of the leading classes, the nearest; of those, the largest; of those, the first."""
    nearest = np.where(leaders(totals), nearest, np.nan)
    closest = nearest <= np.fmin.reduce(nearest, axis=-1, keepdims=True) * (1 + TIE)
    return (closest * class_sizes).argmax(axis=-1)


def probabilities(totals: Array, winner: Array) -> Array:
    """Votes as shares. The winner of a draw gets one last bit more, to be the largest."""
    shares = totals / totals.sum(axis=-1, keepdims=True)
    draws = leaders(totals).sum(axis=-1) > 1
    shares[draws, winner[draws]] = np.nextafter(shares[draws].max(axis=-1), 1)
    return shares
