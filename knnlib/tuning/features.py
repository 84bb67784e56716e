"""How the learned distance reads each column. Nothing here compares a column with the label."""

import numpy as np

from ..guards import Array

LINE, CURVE, LEVELS = range(3)  # the kinds of term that a trend adds up


class Number:
    """A column of numbers. A blank reads as the median, and a wild value as the nearer edge."""

    def __init__(self, column: Array, ramps: int = 1) -> None:
        known = column[~np.isnan(column)]
        self.values, counts = np.unique(known, return_counts=True)
        self.ranks = (counts.cumsum() - counts / 2) / len(known)
        trim = max(1, len(self.values) // 200) * (len(self.values) > 4)
        self.low, self.high = self.values[[trim, -1 - trim]]
        self.span, self.median = self.high - self.low or 1, np.median(known)
        self.ends = np.quantile(self.tame(known), [0, 1])
        self.limits = self.within(self.ends, 0.5)
        self.spread = self.span * ((known.clip(*self.limits) - self.low) / self.span).std() or 1
        self.rank_spread = np.interp(known, self.values, self.ranks).std() or 1
        first, last = self.coordinates(self.limits)[:, 0]
        self.knots = np.linspace(first, last, min(ramps + 1, len(counts)))

    def within(self, column: Array, spans: float) -> Array:
        return column.clip(self.low - spans * self.span, self.high + spans * self.span)

    def tame(self, column: Array) -> Array:
        """The column without blanks, and without values so wild that they are probably typos."""
        usual = np.where(column == self.within(column, 20), column, self.within(column, 0))
        return np.where(np.isnan(column), self.median, usual)

    def score(self, column: Array) -> Array:
        """The standard score."""
        return (self.within(self.tame(column), 3) - self.median) / self.spread

    def coordinates(self, column: Array) -> Array:
        """The mean of the standard score and the rank, so that a long tail cannot take over."""
        rank = np.interp(self.tame(column), self.values, self.ranks)
        return (self.score(column).clip(-4, 4) + rank / self.rank_spread)[:, None] / 2

    def terms(self, column: Array) -> list[tuple[int, Array]]:
        """A straight line, and ramps to build a curve from. Both level off at the limits."""
        inside = self.tame(column).clip(*self.limits)
        ramps = ((self.coordinates(inside) - self.knots[:-1]) / np.diff(self.knots)).clip(0, 1)
        return [(LINE, self.score(inside)[:, None]), (CURVE, 1.5 * ramps)][: len(self.knots) - 1]


class Category:
    """A column of category codes, as indicators. Rare and unseen ones are lumped together."""

    def __init__(self, column: Array, most: int) -> None:
        codes, counts = np.unique(column[~np.isnan(column)], return_counts=True)
        self.common = codes[np.argsort(-counts, kind="stable")[: min(most, (counts > 1).sum())]]

    def coordinates(self, column: Array) -> Array:
        found = column[:, None] == self.common[:32]
        return np.column_stack([found, ~found.any(axis=1)]).astype(float)

    def terms(self, column: Array) -> list[tuple[int, Array]]:
        return [(LEVELS, 1.5 * (column[:, None] == self.common))]


class Blank:
    """Whether a column is blank, which often says something about the label."""

    def coordinates(self, column: Array) -> Array:
        return 1.5 * np.isnan(column)[:, None]

    def terms(self, column: Array) -> list[tuple[int, Array]]:
        return [(LEVELS, self.coordinates(column))]


Feature = tuple[int, Number | Category | Blank]  # a column's position, and one way to read it


def read_columns(X: Array, is_category: Array, folds: list) -> list[Feature]:
    """The features of a table. The wider it is, the less detail each gets."""
    ramps = np.clip(600 // X.shape[1], 1, 6)
    levels = np.clip(1000 // max(1, is_category.sum()), 4, 200)
    features: list[Feature] = []
    for j, column in enumerate(X.T):
        blank = np.isnan(column)
        if len(np.unique(column[~blank])) > 1:
            if not is_category[j]:
                features.append((j, Number(column, ramps)))
            # A category that never recurs across folds names a row or a group, and is no use.
            elif any(np.isin(column[held], column[train]).any() for train, held in folds):
                features.append((j, Category(column, levels)))
        if blank.any():
            features.append((j, Blank()))
    return features
