"""The trend: a ridge regression that adds up one smooth effect for each feature."""

from collections.abc import Callable
from copy import copy
from typing import Self

import numpy as np

from ..guards import Array
from .features import Feature, Number


def ridge(terms: Array, Y: Array, blocks: Array) -> Array:
    """The slopes that predict Y from the terms. `blocks` numbers the terms that belong together.

    Each block earns its own penalty by MacKay's evidence rule, so one that explains little is
    shrunk to nothing. The penalties lean a little toward the usual one.
    """
    terms, Y = terms - terms.mean(axis=0), Y - Y.mean(axis=0)
    products, pulls = terms.T @ terms, terms.T @ Y
    penalties, lean = np.full(len(blocks), 1.0 + blocks.max(initial=0)), 0.4 / Y.shape[1] ** 0.5
    for _ in range(7):
        inverse = np.linalg.inv(products + np.diag(penalties))
        slopes = inverse @ pulls
        # For each block: how many of its slopes the data pins down, and how large they are.
        used = np.bincount(blocks, 1 - penalties * inverse.diagonal(), 1) + 1e-9
        size = np.bincount(blocks, (slopes**2).mean(axis=1), 1) + 1e-10
        usual = np.exp(np.log(size / used).mean())
        noise = ((Y - terms @ slopes) ** 2).mean(axis=1).sum() / max(len(Y) - used.sum() - 1, 1)
        penalties = 1e-3 + (noise * (used + lean) / (size + lean * usual))[blocks]
    return slopes.round(6)  # the last digits vary with the processor and its threads


class Trend:
    """A sum of effects, each of which averages 0 over the rows X. An unknown value has none."""

    slopes: Array

    def __init__(self, features: list[Feature], X: Array) -> None:
        self.features = features
        self.means = [np.nanmean(feature.terms(X[:, j]), axis=0) for j, feature in features]
        self.owners = np.repeat(np.arange(len(features)), [len(mean) for mean in self.means])
        # A feature's terms make one block, except that a number's line has its own.
        numbers = np.array([isinstance(feature, Number) for _, feature in features], dtype=bool)
        lines = numbers[self.owners] & (np.diff(self.owners, prepend=-1) > 0)
        self.blocks = np.unique(2 * self.owners + lines, return_inverse=True)[1]

    def terms(self, X: Array) -> Array:
        return np.hstack([X[:, :0], *(self._terms(i, X) for i in range(len(self.features)))])

    def _terms(self, i: int, X: Array) -> Array:
        j, feature = self.features[i]
        return np.nan_to_num(feature.terms(X[:, j]) - self.means[i], copy=False)

    def fitted(self, terms: Array, Y: Array) -> Self:
        """A copy, with the slopes that predict Y from these terms."""
        trend = copy(self)
        trend.slopes = ridge(terms, Y, self.blocks)
        return trend

    def effect(self, i: int, X: Array) -> Array:
        """What feature i adds. Unlike @, einsum gives a row the same digits in any batch."""
        return np.einsum("rt,tc->rc", self._terms(i, X), self.slopes[self.owners == i])

    def at(self, X: Array) -> Array:
        effects = (self.effect(i, X) for i in range(len(self.features)))
        return sum(effects, np.zeros((len(X), self.slopes.shape[1])))


class Adjuster:
    """Compares queries with the training rows X along a trend. `pool` merges identical rows."""

    def __init__(self, trend: Trend, X: Array, y: Array, pool: Callable = np.asarray) -> None:
        own = y if y.dtype.kind == "i" else np.zeros(len(y), int)  # each row's column of the trend
        self.trend, self.own, rows = trend, pool(own), np.arange(len(y))
        self.effects = [pool(trend.effect(i, X)[rows, own]) for i in range(len(trend.features))]
        self.levels = sum(self.effects, np.zeros(len(self.own)))

    def gaps(self, queries: Array, neighbors: Array) -> Array:
        """How much higher the trend is at each query than at each neighbor, for the latter's class.

        Where a query's value is unknown, there is no gap to adjust for.
        """
        gaps = np.take_along_axis(self.trend.at(queries), self.own[neighbors], axis=1)
        for (j, feature), effect in zip(self.trend.features, self.effects, strict=True):
            unknown = np.isnan(feature.terms(queries[:, j])).any(axis=1)
            gaps[unknown] += effect[neighbors[unknown]]
        return gaps - self.levels[neighbors]
