"""A distance that learns from the labels how much each feature should count."""

from collections.abc import Callable

import numpy as np

from ..distances import Distance, euclidean
from ..guards import Array, divide
from .features import Blank, Category, Number, names_the_groups, read_columns
from .sample import Sample, draw
from .trend import Trend

STEPS = 30


def soft_vote(queries: Array, truth: Array, rows: Array, labels: Array) -> tuple[float, Array]:
    """The squared error of a vote in which every row counts, in proportion to exp(-distance).

    With it comes its gradient: how fast it grows with the logarithm of each axis's weight.
    """
    # All rows are equally long, so this is the distance over the cells that a query has.
    lengths = (queries**2).sum(axis=1, keepdims=True)
    distances = np.sqrt(2 * lengths + 0.01 - 2 * queries @ rows.T)  # at 0, a root has no slope
    shares = np.exp(distances.min(axis=1, keepdims=True) - distances)
    shares /= shares.sum(axis=1, keepdims=True)
    predicted = shares @ labels
    misses = predicted - truth
    # How much worse each query would do if each row's squared distance grew.
    blame = (misses * predicted).sum(axis=1, keepdims=True) - np.dot(misses, labels.T)
    blame *= shares / distances
    gradient = blame.sum(axis=1) @ queries**2 - (blame @ rows * queries).sum(axis=0)
    return (misses**2).sum() / len(truth), 2 * gradient / len(truth)


def descend(gradient_at: Callable[[Array, int], Array], weights: Array) -> Array:
    """Walk downhill by Adam's rule, on a logarithmic scale, and average the last steps."""
    path, speed, size = [np.log(weights)], 0 * weights, 0 * weights
    for step in range(1, STEPS + 1):
        gradient = gradient_at(np.exp(path[-1]), step)
        speed, size = 0.7 * speed + 0.3 * gradient, 0.9 * size + 0.1 * gradient**2
        usual = (np.sqrt(size) + 0.2 * np.sqrt(size.mean())) / np.sqrt(1 - 0.9**step) + 1e-9
        path.append(path[-1] - 0.3 * speed / (1 - 0.7**step) / usual)
    return np.exp(np.mean(path[-STEPS // 3 :], axis=0).round(3))


def place(feature: Number | Category, column: Array) -> Array:
    """Cells as points on a sphere. No coordinate is negative, except the last one of a blank.

    A blank is thus at a right angle to every value, and no two values are farther apart than that.
    """
    axes = feature.place(column)
    return feature.radius * np.column_stack([np.nan_to_num(axes), -1.0 * np.isnan(axes[:, 0])])


def as_shares(parts: Array) -> Array:
    return divide(parts, parts.sum(axis=-1, keepdims=True))


class WeightedCells(Distance):
    """Euclidean distance between placed cells, with a weight for each column and for the trend."""

    reads, broadcasts, scale = "anything", True, "ignored"

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def __call__(self, a: Array, b: Array) -> Array:
        return euclidean(a, b)

    def coordinates(self, rows: Array) -> Array:
        return rows

    def prepare(self, rows: Array) -> Array:
        return self.placed(rows.astype(float, copy=False), self.trend)

    def as_query(self, rows: Array) -> Array:
        """A query's blank moves to the center of its sphere, equally far from every row."""
        return rows.clip(min=0)

    def parts(self, a: Array, b: Array) -> Array:
        """The trend's part goes to the columns that differ, by how much they sway it."""
        squares = (a - b) ** 2 @ (self.owners[:, None] == np.arange(len(self.weights)))
        gaps = squares[:, :-1] / self.weights[:-1] + 1e-12
        return squares[:, :-1] + squares[:, -1:] * as_shares(gaps * self.effects)

    def placed(self, X: Array, trend: Trend) -> Array:
        cells = np.hstack([*self._cells(X), *self._trend_cells(X, trend.at(X))])
        cells *= np.sqrt(self.weights)[self.owners]
        return cells

    def unknown(self, X: Array) -> Array:
        """Which cells are blank, or hold a category that training lacked."""
        return np.isnan(X) | (self.is_category & (X < 0))

    def _cells(self, X: Array) -> list[Array]:
        return [place(feature, X[:, j]) for j, feature in self.features]

    def _trend_cells(self, X: Array, levels: Array) -> list[Array]:
        """The trend counts as blank if any of the cells that it adds up is."""
        blank = self.unknown(X)[:, [j for j, _ in self.trend.features]].any(axis=1)
        return list(map(place, self.scales, np.where(blank, np.nan, levels.T)))

    def study(self, sample: Sample, adjusted: bool = False) -> list[Trend]:
        """Learn the trend and the weights. Give the trend of each fold's training rows too.

        With `adjusted`, the neighbors are to predict only what the trend leaves over.
        """
        X, Y, self.is_category = sample.X, sample.Y, sample.is_category
        features = read_columns(X, self.is_category, sample.folds)
        features = [(j, f) for j, f in features if not names_the_groups(X[:, j], sample.groups, Y)]
        self.features = [(j, f) for j, f in features if not isinstance(f, Blank)]
        trend = Trend(features, X)
        terms = trend.terms(X)
        self.trend = trend.fitted(terms, Y)
        trends = [trend.fitted(terms[train], Y[train]) for train, _ in sample.folds]
        self.scales = [Number(column) for column in self.trend.at(X).T]
        owners = [*(j for j, _ in self.features), X.shape[1]]  # of the axes; the trend comes last
        self.owners = np.repeat(owners, [*(c.size for c in self._cells(X[:1])), 3 * Y.shape[1]])
        gain = self._learn_weights(sample, [terms @ each.slopes for each in trends], adjusted)

        self.effects = np.full(X.shape[1], 1e-6)  # the variance that each column gives the trend
        for i, (j, _) in enumerate(features):
            self.effects[j] += self.trend.effect(i, X).var(axis=0).sum()
        spreads = np.bincount(self.owners, self.prepare(X).var(axis=0))
        shares = as_shares(spreads[:-1] + spreads[-1] * as_shares(self.effects))
        shares = gain * shares + self.effects if adjusted else shares
        self.feature_weights = as_shares(shares.round(6) + 1e-12)
        return trends

    def _learn_weights(self, sample: Sample, levels: list[Array], adjusted: bool) -> float:
        """Descend on the soft vote of each fold in turn. Give the variance that it explains."""
        X, Y, folds, rng = sample.X, sample.Y, sample.folds, np.random.default_rng(self.seed)
        cells, errors, gains = np.hstack([X[:, :0], *self._cells(X)]), [], []

        def gradient_at(weights: Array, step: int) -> Array:
            (train, held), level = folds[step % len(folds)], levels[step % len(folds)]
            queries, rows, left = rng.permutation(held)[:256], train[:4000], Y - adjusted * level
            a, b = (
                np.hstack([cells[i], *self._trend_cells(X[i], level[i])])
                * weights[self.owners] ** 0.5
                for i in (queries, rows)
            )
            # Any blank costs a query its trend, so the columns must learn to do without it too.
            a[::4, self.owners == X.shape[1]] = 0
            error, gradient = soft_vote(self.as_query(a), left[queries], b, left[rows])
            errors.append(error)
            gains.append((left[queries] ** 2).mean() - error)
            gradient = np.bincount(self.owners, gradient) / (np.mean(errors[-5:]) + 0.005)
            # Small tables cannot be trusted far: pull toward zero, and toward the start.
            return gradient + (np.sqrt(weights) + 2 * np.log(weights / start)) / len(X)

        start = 15 * np.append(np.full(X.shape[1], 1 / X.shape[1]), 1.5 / Y.shape[1])
        self.weights = descend(gradient_at, start)
        return max(float(np.mean(gains[-10:])), 0)


class LearnedDistance(WeightedCells):
    """A distance with a learned weight for each feature, and one for the labels' trend.

    It takes numbers, categories, dates and blanks. `KNNClassifierCV` and `KNNRegressorCV` learn it
    too, and so can any model: ``KNNClassifier(metric=LearnedDistance())``.

    A blank in a training row is at least as far from a query as any value would be. A blank in a
    query is equally far from every row.

    Attributes
    ----------
    feature_weights : array
        Each column's share of the squared distance between two random rows.
    """

    uses_labels = True

    def learn(self, X: Array, *labels: Array) -> None:
        self.study(draw(X, labels[0], self.columns.is_category, (None, None), self.seed))
