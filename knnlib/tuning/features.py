"""How each column is read: as a place for the distance, and as terms for the trend.

Nothing here looks at the label. An unknown value gives NaN.
"""

import numpy as np

from ..guards import Array


class Number:
    """A column of numbers. Its values lie along a quarter of a circle."""

    def __init__(self, column: Array, ramps: int = 0) -> None:
        known = column[~np.isnan(column)]
        self.values, counts = np.unique(known, return_counts=True)
        trim = max(1, len(self.values) // 200) * (len(self.values) > 4)
        self.low, self.high = self.values[[trim, -1 - trim]]  # the range, without its rarest ends
        self.span = self.high - self.low or 1
        self.ends = self.near(np.quantile(self.tame(known), [0, 1]), 0.5)
        self.spread = self.span * ((known.clip(*self.ends) - self.low) / self.span).std() or 1
        self.median, ranks = np.median(known), counts.cumsum() - counts / 2
        self.ranks = ranks / (ranks.repeat(counts).std() or 1)
        self.first, self.last = self.blend(self.ends)
        self.radius = (self.last - self.first) / (np.pi / 2) or 1
        ramps = min(ramps, len(counts) - 1) if len(counts) > 2 else 0  # two values need no curve
        self.knots = np.linspace(self.first, self.last, ramps + 1)

    def near(self, column: Array, spans: float) -> Array:
        """The values, moved to within so many spans of the range."""
        return column.clip(self.low - spans * self.span, self.high + spans * self.span)

    def tame(self, column: Array) -> Array:
        """A value so wild that it is probably a typo reads as the nearer end of the range."""
        return np.where(column == self.near(column, 20), column, self.near(column, 0))

    def score(self, column: Array) -> Array:
        """The standard score."""
        return (self.near(self.tame(column), 3) - self.median) / self.spread

    def blend(self, column: Array) -> Array:
        """The mean of the standard score and the rank, so that a long tail cannot take over."""
        rank = np.interp(self.tame(column), self.values, self.ranks)
        return (self.score(column).clip(-4, 4) + rank) / 2

    def place(self, column: Array) -> Array:
        angle = (self.blend(column).clip(self.first, self.last) - self.first) / self.radius
        return abs(np.column_stack([np.cos(angle), np.sin(angle)]))

    def terms(self, column: Array) -> Array:
        """A line, and ramps to build a curve from. Past either end, the last stretch repeats."""
        column = self.tame(column)
        edge = column.clip(*self.ends)
        return 2 * self._inside(edge) - self._inside((2 * edge - column).clip(*self.ends))

    def _inside(self, column: Array) -> Array:
        ramps = (self.blend(column)[:, None] - self.knots[:-1]) / np.diff(self.knots)
        return np.column_stack([self.score(column), 1.5 * ramps.clip(0, 1)])


class Category:
    """A column of category codes. Each common one has its own axis, and the rest share one."""

    radius = 1

    def __init__(self, column: Array, most: int) -> None:
        codes, counts = np.unique(column[~np.isnan(column)], return_counts=True)
        self.common = codes[np.argsort(-counts, kind="stable")[: min(most, (counts > 1).sum())]]

    def place(self, column: Array) -> Array:
        found = column[:, None] == self.common
        axes = np.column_stack([found, ~found.any(axis=1)])
        return np.where(column[:, None] >= 0, axes, np.nan)  # one that training lacked is -1

    def terms(self, column: Array) -> Array:
        return 1.5 * self.place(column)[:, :-1]


class Blank:
    """Whether a column is blank, which often says something. Only the trend may ask."""

    def terms(self, column: Array) -> Array:
        return 1.5 * np.isnan(column)[:, None]


Feature = tuple[int, Number | Category | Blank]  # a column's position, and one way to read it


def read_columns(X: Array, is_category: Array, folds: list) -> list[Feature]:
    """The features of a table. The wider it is, the less detail each gets."""
    ramps = min(6, 600 // X.shape[1])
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
        if 10 <= blank.sum() < len(X):
            features.append((j, Blank()))
    return features


def names_the_groups(column: Array, groups: Array | None, Y: Array) -> bool:
    """Whether a column gives each group its own number, which says nothing of its labels."""
    if groups is None:
        return False
    own = column[np.unique(groups, return_index=True)[1]]
    if len(np.unique(own)) < len(own) or (own[groups] != column).any():
        return False
    means = np.array([np.bincount(groups, labels) / np.bincount(groups) for labels in Y.T])
    means = means[:, own.argsort()] - means.mean(axis=1, keepdims=True)
    with np.errstate(all="ignore"):  # evidence, in standard errors, of a line and of any curve
        line = np.corrcoef(np.sort(own), means)[0, 1:]
        line = abs(line) * np.sqrt((len(own) - 2) / abs(1 - line**2))
        curve = (means[:, 1:] * means[:, :-1]).mean(axis=1) / means.var(axis=1) * len(own) ** 0.5
    # Identifiers are mostly whole numbers, so those must prove more.
    return not (np.fmax(line, curve) > (2.5 if (own % 1).any() else 4)).any()
