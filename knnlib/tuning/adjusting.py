"""Adjust a neighbor's label for its gaps to the query, as an appraiser does with a past sale."""

import numpy as np

from ..guards import Array
from .features import Number
from .folds import Split
from .trend import Trend, ridge

# The scales on which effects may add up: each with its inverse, and the labels that it can take.
SCALES = {
    "plain": (np.positive, np.positive, -np.inf),
    "root": (np.sqrt, np.square, 0),
    "log": (np.log, np.exp, 1e-300),
}


class Adjuster:
    """Moves labels along a trend, and beyond the training rows' range along a straight line."""

    def __init__(self, trend: Trend, X: Array, y: Array, folds: list[Split], timed: bool) -> None:
        self.trend, self.label, terms = trend, Number(y), trend.terms(X)
        y = self.label.tame(y)
        # A label that piles up at an end, such as a balance of 0, is taken to stop there.
        piled = [np.sum(y == end) > max(2, len(y) / 20) for end in self.label.ends]
        self.stops = np.where(piled, self.label.ends, [-np.inf, np.inf])

        def error_on(scale: str) -> float:
            self.scale, total = scale, 0.0
            g = SCALES[scale][0](y)
            column = Number(g)
            for train, held in folds[-2:]:
                fitted = terms @ trend.fit(terms[train], column.score(g[train])[:, None])[:, 0]
                shift = column.spread * (fitted - fitted[train].mean())
                guess = self.moved(SCALES[scale][1](g[train].mean()), shift)
                guess = guess + (y[train] - guess[train]).mean()
                total += (((guess - y)[held] / self.label.spread) ** 2).sum()
            return total

        self.scale = min((name for name in SCALES if y.min() >= SCALES[name][2]), key=error_on)
        self.stops[0] = max(self.stops[0], SCALES[self.scale][2])
        self.lines = [(j, feature) for j, feature in trend.features if isinstance(feature, Number)]
        scores = np.column_stack([X[:, :0], *(line.score(X[:, j]) for j, line in self.lines)])
        Y, each = self.label.score(y)[:, None], np.arange(len(self.lines))
        self.onward = self.label.spread * ridge(scores, Y, each, 0 * each)[:, 0]
        if timed:  # go on only if that would have helped in the past
            gain = 0.0
            for train, held in folds:
                slopes = ridge(scores[train], Y[train], each, 0 * each)
                level = scores[held].clip(scores[train].min(axis=0), scores[train].max(axis=0))
                for sign, rows in ((1, level), (-1, scores[held])):
                    guess = Y[train].mean() + (rows - scores[train].mean(axis=0)) @ slopes
                    gain += sign * ((guess - Y[held]) ** 2).sum()
            self.onward *= gain > 0

    def fit(self, X: Array, y: Array, neighbors: Array, shares: Array) -> None:
        """Fit the trend mostly to how rows differ from their neighbors, which is its job."""
        scaled = self.scaled(y)
        column = Number(scaled)
        table = np.column_stack([self.trend.terms(X), column.score(scaled)])
        gaps = table.copy()
        for rows, share in zip(neighbors.T, shares.T, strict=True):
            gaps -= 0.8 * share[:, None] * table[rows]
        self.slopes = column.spread * self.trend.fit(gaps[:, :-1], gaps[:, -1:])

    def level(self, X: Array) -> Array:
        return self.trend.at(X, self.slopes)[:, 0]

    def scaled(self, y: Array) -> Array:
        return SCALES[self.scale][0](self.label.tame(y))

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
