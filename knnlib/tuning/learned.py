"""A distance that learns from the labels how much each feature should count."""

from collections.abc import Callable, Iterator

import numpy as np

from ..distances import Distance, euclidean
from ..guards import Array, divide
from .features import Blank, Number, read_columns
from .folds import Split, deal
from .trend import Trend

FOLDS, STEPS = 5, 30
MOST_ROWS, MOST_COLUMNS = 20_000, 2000  # of more rows, it learns from a sample


def soft_vote(queries: Array, truth: Array, rows: Array, labels: Array) -> tuple[float, Array]:
    """The squared error of a vote in which every row counts, in proportion to exp(-distance).

    With it comes its gradient: how fast it grows with the logarithm of each column's weight.
    """
    squares = (queries**2).sum(axis=1)[:, None] - 2 * queries @ rows.T + (rows**2).sum(axis=1)
    distances = np.sqrt(squares + 0.01)
    shares = np.exp(distances.min(axis=1, keepdims=True) - distances)
    shares /= shares.sum(axis=1, keepdims=True)
    predicted = shares @ labels
    misses = predicted - truth
    # How much worse each query would do if each row were farther from it.
    blame = ((misses * predicted).sum(axis=1)[:, None] - misses @ labels.T) * shares / distances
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


def shuffled(X: Array, *others: Array | None, seed: int) -> Array:
    """The rows' positions in a random order that depends on their contents alone."""
    order = np.lexsort([*(other for other in others if other is not None), *X.T])
    return order[np.random.default_rng(seed).permutation(len(X))]


def make_folds(y: Array, groups: Array | None, time: Array | None, seed: int) -> list[Split]:
    """Training and held-out rows, such that no row is judged by its own group or its future."""
    count = min(FOLDS, len(y) if groups is None else groups.max() + 1)
    fold_of = deal(y if y.dtype.kind == "i" else np.zeros(len(y), int), groups, count, seed)
    masks = [(fold_of != fold, fold_of == fold) for fold in range(count)]
    if time is not None:
        starts = np.quantile(time, np.linspace(0.4, 1, count + 1)[:-1], method="higher")
        later = [(time < start, time >= start) for start in starts]
        if groups is None:  # each stretch is judged once
            masks = [(np.True_, time < end) for end in [*starts[1:], np.inf]]
        masks = [
            (a & past, b & future) for (a, b), (past, future) in zip(masks, later, strict=True)
        ]
    if not (folds := [(a.nonzero()[0], b.nonzero()[0]) for a, b in masks if a.any() and b.any()]):
        raise ValueError("No row has earlier rows to learn from. Check time, or leave it out.")
    return folds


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
        squares = (a - b) ** 2
        gaps = squares @ (self.owners[:, None] == np.arange(len(self.weights)))
        # The trend's part goes to the features, by their effect on it and the size of their gaps.
        causes = (gaps[:, :-1] / self.weights[:-1] + 1e-12) * self.effects**2
        return gaps[:, :-1] + gaps[:, -1:] * divide(causes, causes.sum(axis=1, keepdims=True))

    def learn(self, X: Array, *labels: Array) -> None:
        sample = shuffled(X, *labels, seed=self.seed)[:MOST_ROWS]
        y = labels[0][sample]
        self.study(X[sample], y, make_folds(y, None, None, self.seed))

    def study(
        self, X: Array, y: Array, folds: list[Split], units: int = 0, adjusted: bool = False
    ) -> Iterator[Array]:
        """Learn, and give each fold's view of the rows: placed by a trend of its training rows.

        `units` counts the groups or times, if rows are related. With `adjusted`, the neighbors
        are to predict only what the trend leaves over.
        """
        if X.shape[1] > MOST_COLUMNS:
            raise ValueError(
                f"A distance can be learned for {MOST_COLUMNS} columns, but X has {X.shape[1]}. "
                "Reduce them first, with PCA for example, or use KNNClassifier or KNNRegressor."
            )
        Y = y[:, None] == np.unique(y) if y.dtype.kind == "i" else Number(y).score(y)[:, None]
        Y = Y[:, 1:] if Y.shape[1] == 2 else Y  # the second of two classes says it all
        Y = divide(Y - Y.mean(axis=0), np.sqrt(Y.var(axis=0).sum()))
        self.features = read_columns(X, self.columns.is_category, folds)
        trends = self._learn_trend(X, Y, folds, units)
        plain = self._place(X, trends[0][:, :0])
        rng = np.random.default_rng(self.seed)

        def vote(fold: int, stretch: Array, queries: Array) -> tuple[float, Array]:
            left = Y - (trends[fold] - trends[fold].mean(axis=0)) * adjusted
            rows = folds[fold][0][:4000]
            a, b = (np.hstack([plain[i], trends[fold][i]]) * stretch for i in (queries, rows))
            return soft_vote(a, left[queries], b, left[rows])

        def gradient_at(weights: Array, step: int) -> Array:
            queries = rng.permutation(folds[step % len(folds)][1])[:256]
            error, gradient = vote(step % len(folds), self._stretch(weights), queries)
            errors.append(error)
            gradient = np.bincount(self.owners, gradient, len(weights))
            # Small tables cannot be trusted far: pull toward zero, and toward the first guess.
            pull = 2 * np.sqrt(weights) + 0.5 * np.log(weights / guess)
            return gradient / (np.mean(errors[-FOLDS:]) + 0.005) + pull / (units or len(X))

        def error_with(stretch: Array) -> float:
            return sum(vote(fold, stretch, held[:256])[0] for fold, (_, held) in enumerate(folds))

        errors: list[float] = []
        guess = 36 * np.append(0.9 * self.effects / self.effects.sum() + 0.1 / X.shape[1], 0.5)
        self.weights = descend(gradient_at, guess)
        self.stretch = self._stretch(self.weights)
        shares = np.bincount(self.owners, (self.prepare(X)).var(axis=0), len(guess))
        shares = shares[:-1] + shares[-1] * self.effects**2 / (self.effects**2).sum()
        self.feature_weights = divide(shares, shares.sum()).round(9)
        if (incomplete := np.isnan(X).any(axis=1).mean()) > 0:
            wary = self._wary_of_blanks()
            if incomplete <= 0.1 or error_with(wary) <= 1.02 * error_with(self.stretch):
                self.stretch = wary
        return (np.hstack([plain, trend]) * self.stretch for trend in trends)

    def _learn_trend(self, X: Array, Y: Array, folds: list[Split], units: int) -> list[Array]:
        """Fit the trend to all rows. Give its values when fitted to each fold's training rows."""
        self.trend = Trend(self.features, X)
        if units:  # related rows make chance look like evidence
            self.trend = self.trend.proven(X, Y, folds)
        terms = self.trend.terms(X)
        self.slopes = self.trend.fit(terms, Y)
        self.reach = np.quantile(self.trend.at(X, self.slopes), [0, 1], axis=0)
        self.trend_spread = round(np.sqrt((terms @ self.slopes).var(axis=0).sum()) + 0.3, 6)
        sizes = [
            (np.sqrt(effect.var(axis=0).sum()), np.linalg.norm(np.ptp(effect, axis=0)))
            for effect in self.trend.effects(terms, self.slopes)
        ]
        self.effects, self.swings = np.round(sizes, 6).T + 1e-3
        self.widths = [feature.coordinates(X[:1, j]).shape[1] for j, feature in self.features]
        owners = [*(j for j, _ in self.features), X.shape[1]]  # the trend comes last
        self.owners = np.repeat(owners, [*self.widths, Y.shape[1]])
        return [terms @ self.trend.fit(terms[train], Y[train]) for train, _ in folds]

    def _place(self, X: Array, trend: Array) -> Array:
        return np.hstack([*(feature.coordinates(X[:, j]) for j, feature in self.features), trend])

    def _stretch(self, weights: Array) -> Array:
        return np.sqrt(np.append(weights[:-1], weights[-1] / self.trend_spread**2))[self.owners]

    def _wary_of_blanks(self) -> Array:
        """The stretch at which a blank is at least as far as any value that it could hide."""
        stretch, widest = self.stretch.copy(), np.zeros(len(self.effects))
        reach = np.linalg.norm(np.ptp(self.reach, axis=0)) * stretch[-1]
        for (j, feature), end in zip(self.features, np.cumsum(self.widths), strict=True):
            if isinstance(feature, Number):
                widest[j] = np.ptp(feature.coordinates(feature.ends)) * stretch[end - 1]
            elif isinstance(feature, Blank):
                through_trend = 2 * reach * self.swings[j] * stretch[-1]
                stretch[end - 1] = np.sqrt(
                    self.weights[j] + (widest[j] ** 2 + through_trend) / 1.5**2
                )
        return stretch
