"""The trend: a ridge regression that adds up one smooth effect for each feature."""

from collections.abc import Iterator

import numpy as np

from ..guards import Array, divide
from .features import Feature
from .sample import Sample


def ridge(terms: Array, Y: Array, blocks: Array, kinds: Array) -> Array:
    """The slopes that predict Y from the terms. `blocks` numbers the terms that belong together.

    Each block earns its own penalty by MacKay's evidence rule, so one that explains little is
    shrunk to nothing. Blocks of the same kind lean toward a common penalty.
    """
    terms, Y = terms - terms.mean(axis=0), Y - Y.mean(axis=0)
    products, pulls = terms.T @ terms, terms.T @ Y
    penalties, lean = np.full(len(blocks), float(len(kinds))), 0.4 / Y.shape[1] ** 0.5
    many = np.bincount(kinds)
    for _ in range(7):
        inverse = np.linalg.inv(products + np.diag(penalties))
        slopes = inverse @ pulls
        # For each block: how many of its slopes the data pins down, and how large they are.
        used = np.bincount(blocks, 1 - penalties * inverse.diagonal(), len(kinds)) + 1e-9
        size = np.bincount(blocks, (slopes**2).mean(axis=1), len(kinds))
        usual = np.exp(divide(np.bincount(kinds, np.log(size / used + 1e-10)), many))[kinds]
        noise = ((Y - terms @ slopes) ** 2).mean(axis=1).sum() / max(len(Y) - used.sum() - 1, 1)
        penalties = 1e-3 + (noise * (used + lean) / (size + lean * usual + 1e-10))[blocks]
    return slopes.round(6)  # the last digits vary with the processor and its threads


class Trend:
    """The terms that a table's features give, and what a set of slopes makes of them."""

    def __init__(self, features: list[Feature], X: Array) -> None:
        self.features, self.count = features, X.shape[1]
        about = [(j, kind, block.shape[1]) for j, kind, block in self._blocks(X[:1])]
        owners, self.kinds, widths = np.array(about, dtype=np.intp).reshape(-1, 3).T
        self.blocks = np.repeat(np.arange(len(widths)), widths)
        self.owners = owners[self.blocks]

    def _blocks(self, X: Array) -> Iterator[tuple[int, int, Array]]:
        return ((j, *term) for j, feature in self.features for term in feature.terms(X[:, j]))

    def terms(self, X: Array) -> Array:
        return np.hstack([X[:, :0], *(block for _, _, block in self._blocks(X))])

    def fit(self, terms: Array, Y: Array) -> Array:
        return ridge(terms, Y, self.blocks, self.kinds)

    def effects(self, terms: Array, slopes: Array) -> Iterator[Array]:
        """What each column adds to the trend."""
        return (terms[:, self.owners == j] @ slopes[self.owners == j] for j in range(self.count))

    def at(self, X: Array, slopes: Array) -> Array:
        """The trend at each row. Unlike @, einsum gives a row the same digits in any batch."""
        total = np.zeros((len(X), slopes.shape[1]))
        for number, (_, _, block) in enumerate(self._blocks(X)):
            total += np.einsum("it,tc->ic", block, slopes[self.blocks == number])
        return total


def trend_for(features: list[Feature], sample: Sample) -> Trend:
    """Related rows make chance look like evidence. So there a column must help on held-out rows."""
    trend = Trend(features, sample.X)
    if not sample.units:
        return trend
    terms, Y, gains = trend.terms(sample.X), sample.targets(), []
    for train, held in sample.folds:
        slopes, gaps = trend.fit(terms[train], Y[train]), terms[held] - terms[train].mean(axis=0)
        misses = Y[held] - Y[train].mean(axis=0) - gaps @ slopes
        without = (misses + effect for effect in trend.effects(gaps, slopes))
        gains.append([(worse**2 - misses**2).sum() for worse in without])
    bar = np.where(sample.suspects(), 4, 1) * np.std(gains, axis=0) / len(gains) ** 0.5
    helps = np.mean(gains, axis=0) > bar
    return Trend([(j, feature) for j, feature in features if helps[j]], sample.X)
