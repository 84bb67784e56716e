"""A distance that learns from the labels how much each feature should count."""

from collections.abc import Callable, Iterator

import numpy as np

from ..distances import Distance, euclidean
from ..guards import Array, divide
from .features import Blank, Number, read_columns
from .sample import Sample, draw
from .trend import trend_for

STEPS = 30


def soft_vote(queries: Array, truth: Array, rows: Array, labels: Array) -> tuple[float, Array]:
    """The squared error of a vote in which every row counts, in proportion to exp(-distance).

    With it comes its gradient: how fast it grows with the logarithm of each column's weight.
    """
    distances = -2 * queries @ rows.T
    distances += (queries**2).sum(axis=1, keepdims=True) + 0.01  # at 0, the root has no slope
    distances += (rows**2).sum(axis=1)
    distances **= 0.5
    shares = distances.min(axis=1, keepdims=True) - distances
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=1, keepdims=True)
    predicted = shares @ labels
    misses = predicted - truth
    # How much worse each query would do if each row were farther from it.
    blame = np.dot(-misses, labels.T)
    blame += (misses * predicted).sum(axis=1, keepdims=True)
    blame *= shares
    blame /= distances
    gradient = blame.sum(axis=1) @ queries**2 + blame.sum(axis=0) @ rows**2
    gradient -= 2 * (blame @ rows * queries).sum(axis=0)
    return (misses**2).sum() / len(truth), gradient / len(truth)


def descend(gradient_at: Callable[[Array, int], Array], weights: Array) -> Array:
    """Walk downhill by Adam's rule, on a logarithmic scale, and average the last steps."""
    path, speed, size = [np.log(weights)], 0 * weights, 0 * weights
    for step in range(1, STEPS + 1):
        gradient = gradient_at(np.exp(path[-1]), step)
        speed, size = 0.7 * speed + 0.3 * gradient, 0.9 * size + 0.1 * gradient**2
        usual = (np.sqrt(size) + 0.2 * np.sqrt(size.mean())) / np.sqrt(1 - 0.9**step) + 1e-9
        path.append(path[-1] - 0.3 * speed / (1 - 0.7**step) / usual)
    return np.exp(np.mean(path[-STEPS // 3 :], axis=0).round(3))


def as_shares(parts: Array) -> Array:
    return divide(parts, parts.sum())


class LearnedDistance(Distance):
    """Euclidean distance with a learned weight for each feature, and one for the labels' trend.

    It takes numbers, categories, dates and blanks. `KNNClassifierCV` and `KNNRegressorCV` use it,
    and so can any model: ``KNNClassifier(metric=LearnedDistance())``.

    Attributes
    ----------
    feature_weights : array
        Each column's share of the squared distance between two random rows.
    """

    reads, broadcasts, uses_labels, scale = "anything", True, True, "ignored"

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def __call__(self, a: Array, b: Array) -> Array:
        return euclidean(a, b)

    def coordinates(self, rows: Array) -> Array:
        return rows

    def prepare(self, rows: Array) -> Array:
        rows = rows.astype(float, copy=False)
        return self._place(rows, self.trend.at(rows, self.slopes).clip(*self.reach)) * self.stretch

    def parts(self, a: Array, b: Array) -> Array:
        parts = []
        for squares in (a - b) ** 2:
            gaps = np.bincount(self.owners, squares)[:-1] / self.weights[:-1] + 1e-12
            parts.append(self._by_column(squares, gaps * self.effects**2))
        return np.array(parts)

    def learn(self, X: Array, *labels: Array) -> None:
        self.study(draw(X, labels[0], None, None, self.seed))

    def study(self, sample: Sample, adjusted: bool = False) -> Iterator[Array]:
        """Learn, and give the rows as each fold sees them: placed by its training rows' trend.

        With `adjusted`, the neighbors are to predict only what the trend leaves over.
        """
        X, Y, folds = sample.X, sample.targets(), sample.folds
        trends = self._learn_trend(sample, Y)
        plain, rng = self._place(X, Y[:, :0]), np.random.default_rng(self.seed)
        lefts = [Y - adjusted * (trend - trend.mean(axis=0)) for trend in trends]

        def vote(fold: int, stretch: Array, queries: Array) -> tuple[float, Array]:
            rows = folds[fold][0][:4000]
            a, b = (np.hstack([plain[i], trends[fold][i]]) * stretch for i in (queries, rows))
            return soft_vote(a, lefts[fold][queries], b, lefts[fold][rows])

        def gradient_at(weights: Array, step: int) -> Array:
            fold = step % len(folds)
            queries = rng.permutation(folds[fold][1])[:256]
            error, gradient = vote(fold, self._stretch(weights), queries)
            errors.append(error)
            gains.append((lefts[fold][queries] ** 2).mean() - error)
            gradient = np.bincount(self.owners, gradient) / (np.mean(errors[-5:]) + 0.005)
            # Small tables cannot be trusted far: pull toward zero, and toward the first guess.
            gradient += 2 * np.sqrt(weights) / (sample.units or len(X))
            return gradient + 0.5 * np.log(weights / guess) / len(X)

        def error_with(stretch: Array) -> float:
            return sum(vote(fold, stretch, held[:256])[0] for fold, (_, held) in enumerate(folds))

        errors: list[float] = []
        gains: list[float] = []  # how much better the neighbors do than no neighbors
        guess = 36 * np.append(0.9 * self.effects / self.effects.sum() + 0.1 / X.shape[1], 0.5)
        self.weights = descend(gradient_at, guess)
        self.stretch = self._stretch(self.weights)
        shares = self._by_column(self.prepare(X).var(axis=0), self.effects**2)
        if adjusted:
            shares = max(np.mean(gains[-10:]), 0) * as_shares(shares) + self.effects**2
        self.feature_weights = as_shares(shares).round(6)
        if incomplete := np.isnan(X).any(axis=1).mean():
            # With blanks in most rows, this would leave each row hardly anyone to ask.
            wary = self._wary_of_blanks()
            if incomplete <= 0.1 or error_with(wary) <= 1.02 * error_with(self.stretch):
                self.stretch = wary
        return (np.hstack([plain, trend]) * self.stretch for trend in trends)

    def _learn_trend(self, sample: Sample, Y: Array) -> list[Array]:
        """Fit the trend to all rows. Give its values when fitted to each fold's training rows."""
        X, suspects = sample.X, sample.suspects()
        features = read_columns(X, self.columns.is_category, sample.folds)
        self.trend = trend_for(features, sample)
        self.features = [f for f in features if f in self.trend.features or not suspects[f[0]]]
        terms = self.trend.terms(X)
        self.slopes = self.trend.fit(terms, Y)
        self.reach = np.quantile(self.trend.at(X, self.slopes), [0, 1], axis=0)
        self.trend_spread = round(np.sqrt((terms @ self.slopes).var(axis=0).sum()) + 0.3, 6)
        sizes = [  # each column's usual effect on the trend, and its largest
            np.linalg.norm([effect.std(axis=0), np.ptp(effect, axis=0)], axis=1)
            for effect in self.trend.effects(terms, self.slopes)
        ]
        self.effects, self.swings = np.round(sizes, 6).T + 1e-3
        self.widths = [feature.coordinates(X[:1, j]).shape[1] for j, feature in self.features]
        owners = [*(j for j, _ in self.features), X.shape[1]]  # the trend comes last
        self.owners = np.repeat(owners, [*self.widths, Y.shape[1]])
        return [terms @ self.trend.fit(terms[train], Y[train]) for train, _ in sample.folds]

    def _place(self, X: Array, trend: Array) -> Array:
        return np.hstack([*(feature.coordinates(X[:, j]) for j, feature in self.features), trend])

    def _stretch(self, weights: Array) -> Array:
        return np.sqrt(np.append(weights[:-1], weights[-1] / self.trend_spread**2))[self.owners]

    def _by_column(self, squares: Array, causes: Array) -> Array:
        """Add up each column's squared gaps, and share out the trend's among its causes."""
        totals = np.bincount(self.owners, squares)
        return totals[:-1] + totals[-1] * as_shares(causes)

    def _wary_of_blanks(self) -> Array:
        """The stretch at which a blank is at least as far as any value that it could hide."""
        stretch, widest = self.stretch.copy(), np.zeros(len(self.effects))
        reach = np.linalg.norm(np.ptp(self.reach, axis=0)) * stretch[-1]
        for (j, feature), end in zip(self.features, np.cumsum(self.widths), strict=True):
            if isinstance(feature, Number):
                values = feature.coordinates(np.array([np.nan, *feature.ends]))
                queries = feature.coordinates(feature.within(np.array([-np.inf, np.inf]), 3))
                squares = (values - queries.T) ** 2  # the first row is for a blank
                widest[j] = (squares - squares[0]).max() * stretch[end - 1] ** 2
            elif isinstance(feature, Blank):
                through_trend = 2 * reach * self.swings[j] * stretch[-1]
                stretch[end - 1] = np.sqrt(self.weights[j] + (widest[j] + through_trend) / 1.5**2)
        return stretch
