"""Adjust a neighbor's label for its gaps to the query, as an appraiser does with a past sale."""

import numpy as np

from ..guards import Array
from .features import Feature, Number
from .sample import Sample
from .trend import trend_for

# The scales on which effects may add up: each with its inverse, and the least label it can take.
SCALES = {
    "plain": (np.positive, np.positive, -np.inf),
    "root": (np.sqrt, np.square, 0),
    "log": (np.log, np.exp, 1e-300),
}


def straight(X: Array, y: Array) -> Array:
    """A straight line's slopes. Correlations are damped, or twin columns would get wild ones."""
    X = X - X.mean(axis=0)
    products = X.T @ X
    damped = 0.8 * products + np.diag(0.2 * products.diagonal() + 1e-6)
    return np.linalg.solve(damped, X.T @ y).round(6)


def pays_to_extrapolate(X: Array, y: Array, folds: list) -> bool:
    """Whether a line does better on held-out rows if it goes on than if it levels off."""
    errors = np.zeros(2)
    for train, held in folds:
        known, slopes = X[train], straight(X[train], y[train])
        both = np.array([X[held], X[held].clip(known.min(axis=0), known.max(axis=0))])
        guesses = y[train].mean() + (both - known.mean(axis=0)) @ slopes
        errors += ((guesses - y[held]) ** 2).sum(axis=1)
    return errors[0] < errors[1]


class Adjuster:
    """Moves labels along a trend, and beyond the training rows' range along a straight line."""

    def __init__(self, features: list[Feature], sample: Sample) -> None:
        self.trend, self.label = trend_for(features, sample), Number(sample.y)
        X, y = sample.X, self.label.tame(sample.y)
        terms = self.trend.terms(X)

        def error_on(scale: str) -> float:
            self.scale, total = scale, 0.0
            scaled = Number(self.scaled(y))
            for train, held in sample.folds[-2:]:
                slopes = self.trend.fit(terms[train], scaled.score(self.scaled(y[train]))[:, None])
                shifts = scaled.spread * (terms - terms[train].mean(axis=0)) @ slopes[:, 0]
                misses = self.moved(SCALES[scale][1](self.scaled(y[train]).mean()), shifts) - y
                total += (((misses[held] - misses[train].mean()) / self.label.spread) ** 2).sum()
            return total

        self.scale = min((name for name in SCALES if y.min() >= SCALES[name][2]), key=error_on)
        # A label that piles up at an end, such as a balance of 0, is taken to stop there.
        piled = [np.sum(y == end) > max(2, len(y) / 20) for end in self.label.ends]
        self.stops = np.where(piled, self.label.ends, [SCALES[self.scale][2], np.inf])
        self.lines = [(j, line) for j, line in self.trend.features if isinstance(line, Number)]
        scores = np.column_stack([X[:, :0], *(line.score(X[:, j]) for j, line in self.lines)])
        self.onward = self.label.spread * straight(scores, self.label.score(y))
        if sample.time is not None:
            self.onward *= pays_to_extrapolate(scores, self.label.score(y), sample.folds)

    def fit(self, sample: Sample, held: Array, neighbors: Array, shares: Array) -> None:
        """Fit the trend mostly to how the held-out rows differ from their neighbors."""
        y = self.scaled(sample.y)
        table = np.column_stack([self.trend.terms(sample.X), Number(y).score(y)])
        if sample.time is None:  # with a time, the earliest rows have no neighbors
            pairs = zip(neighbors.T, shares.T, strict=True)
            table = table[held] - 0.8 * sum(share[:, None] * table[rows] for rows, share in pairs)
        self.slopes = Number(y).spread * self.trend.fit(table[:, :-1], table[:, -1:])

    def scaled(self, y: Array) -> Array:
        return SCALES[self.scale][0](self.label.tame(y))

    def level(self, X: Array) -> Array:
        return self.trend.at(X, self.slopes)[:, 0]

    def moved(self, labels: Array, shift: Array) -> Array:
        """Labels, shifted on the chosen scale. A curved scale is not trusted beyond the labels."""
        forward, back, _ = SCALES[self.scale]
        moved = forward(labels) + shift
        return moved if self.scale == "plain" else back(moved.clip(*forward(self.label.ends)))

    def beyond(self, X: Array) -> Array:
        """What is added for the features that lie outside the range of the training rows."""
        total = np.zeros(len(X))
        for (j, line), slope in zip(self.lines, self.onward, strict=True):
            total += slope * (line.score(X[:, j]) - line.score(line.tame(X[:, j]).clip(*line.ends)))
        return total

    def overreach(self, X: Array) -> Array:
        """How much would be added or taken away out there, if every value were believed."""
        total = np.zeros(len(X))
        for (j, line), slope in zip(self.lines, self.onward, strict=True):
            total += abs(slope * np.nan_to_num(X[:, j] - X[:, j].clip(*line.ends))) / line.spread
        return total
