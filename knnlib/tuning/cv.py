"""Models with no settings: they learn the distance, then choose k and the vote's weights."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np

from .. import voting
from ..guards import Array
from ..inputs.labels import as_classes, as_labels, as_targets, distinct
from ..models import KNN, KNNClassifier, KNNRegressor
from ..neighbors import NearestNeighbors, in_order
from ..ruler import Ruler
from ..search import Neighbors
from .adjusting import Adjuster
from .features import read_columns
from .folds import Split
from .intervals import Margins, find_clock
from .learned import LearnedDistance
from .sample import JUDGES, draw, take
from .scores import CLASS_SCORES, Score, find_score

if TYPE_CHECKING:
    from ..explanation import Explanation

KS = (1, 2, 4, 8, 16, 32, 64, 128, 256)
KERNELS = [(decay, power) for decay in (0, 0.35, 0.5, 0.7, 1, 1.4, 2, 3) for power in (0, 1)]


def kernel(distances: Array, decay: float, power: float) -> Array:
    """Shares of the vote, in proportion to exp(-decay * distance) / distance ** power."""
    votes = np.exp(decay * (distances[:, :1] - distances)) / (distances + 0.05) ** power
    return votes / votes.sum(axis=1, keepdims=True)


def held_out_neighbors(views: Iterator[Array], folds: list[Split]) -> tuple[Array, ...]:
    """Every held-out row, with the distances and positions of its fold's nearest training rows."""
    k, found = min(KS[-1], *(len(train) for train, _ in folds)), []
    for rows, (train, held) in zip(views, folds, strict=True):
        distances, nearest = NearestNeighbors(k).fit(rows[train]).kneighbors(rows[held])
        found.append((held, distances, train[nearest]))
    return tuple(map(np.concatenate, zip(*found, strict=True)))


class Tuned(KNN):
    """What both models share."""

    def __init__(self, scoring: str | Callable | None = None, seed: int = 0) -> None:
        self.scoring = scoring
        self.seed = seed

    k = property(lambda self: self.k_)  # type: ignore[assignment]

    def weights(self, distances: Array) -> Array:  # type: ignore[override]
        """The shares of the vote that rows at these distances get."""
        return kernel(distances, *self.kernel_)

    def fit(self, X: Any, y: Any, groups: Any = None, time: Any = None) -> Self:
        """Learn the distance, k and the vote's weights from a raw table.

        `groups` and `time` hold one value per row. While the model learns, a row is then never
        judged by rows of its own group, or by those of the same or a later time.
        """
        ruler = Ruler(LearnedDistance(self.seed))
        rows = ruler.read(X, type(self).__name__).astype(float)
        labels = as_labels(y, len(rows), X=X)
        if len(rows) < 2:
            raise ValueError("A distance cannot be learned from one row (n_samples=1). Add rows.")
        if groups is not None:
            groups = distinct(as_labels(groups, len(rows), "groups", X))[1]
        if time is not None:
            moments, time = distinct(as_labels(time, len(rows), "time", X))
            if isinstance(moments[0], str):
                raise ValueError("time holds text, which may sort wrongly. Give dates or numbers.")
        vars(self).pop("n_features_in_", None)  # a fit that fails leaves no half-changed model
        return self._learn(ruler, rows, labels, groups, time)

    def _learn(self, ruler: Ruler, rows: Array, labels: Array, groups: Any, time: Any) -> Self:
        raise NotImplementedError

    def _choose(self, distances: Array, loss: Callable[[Array], Any]) -> Array:
        """Choose k and the kernel in turn, by the loss of the vote shares. Give those shares."""
        cached = cache(lambda k, shape: loss(kernel(distances[:, :k], *shape)))
        ks = sorted({min(k, distances.shape[1]) for k in KS})
        self.k_ = min(64, ks[-1])
        for _ in range(2):
            self.kernel_ = min(KERNELS, key=lambda shape: cached(self.k_, shape))
            self.k_ = min(ks, key=lambda k: cached(k, self.kernel_))
        return kernel(distances[:, : self.k_], *self.kernel_)

    def _keep(self, ruler: Ruler, rows: Array, y: Array) -> Self:
        ruler.learns = False  # it has, with the folds that the groups and times call for
        self.distance_ = cast(LearnedDistance, ruler.distance)
        self.feature_weights_ = self.distance_.feature_weights
        return super()._keep(ruler, rows, y)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def as_loss(score: Score | None, truth: Array, predicted: Array, squares: Array, k: int) -> tuple:
    """Lower is better. Squared error settles draws, with a slight preference for fewer voters."""
    error = np.log(squares.mean() + 1e-12) + 0.001 * np.log(k)
    loss = 0 if score is None else np.nan_to_num(score(truth, predicted))
    loss *= 1 if score is None or score.lower_is_better else -1
    if score and score.name in CLASS_SCORES:  # these jump by luck, so squared error steadies them
        loss += error / 2
    return float(f"{loss:.9g}"), round(error, 9)


class KNNClassifierCV(Tuned, KNNClassifier):
    """A classifier for a raw table, which learns its distance and chooses its own k.

    Numbers, categories, dates, blanks, outliers and useless columns can go in as they are.

    Parameters
    ----------
    scoring : str or function, optional
        What k and the vote's weights are tuned for: by default the Brier score, or any `scoring`
        of `choose_k`. Balanced accuracy, F1 and a function also tune the classes' weights.
    seed : int
        Decides the folds. For one seed, the order of the rows does not matter.

    Attributes
    ----------
    k_ : int
        How many neighbors vote.
    feature_weights_ : array
        How much each column counts: its share of the distance or, for numbers, of what the
        adjustments and the distance explain together. They add up to 1.
    class_weight_ : dict
        What each class's votes are multiplied by.
    distance_ : LearnedDistance

    Examples
    --------
    >>> from knnlib.datasets import load_penguins
    >>> X, y = load_penguins(mixed=True)
    >>> model = KNNClassifierCV().fit(X[::3], y[::3])
    >>> print(model.score(X[1::3], y[1::3]) > 0.95)
    True
    """

    def _learn(self, ruler: Any, rows: Array, labels: Array, groups: Any, time: Any) -> Self:
        self.classes_, codes = as_classes(labels)
        self._sizes = sizes = np.bincount(codes)
        score = None if self.scoring is None else find_score(self.scoring, self.classes_, codes)
        sample = draw(rows, codes, groups, time, self.seed)
        found = held_out_neighbors(ruler.distance.study(sample), sample.folds)
        held, distances, nearest = (part[:JUDGES] for part in found)
        truth, voters = sample.y[held], sample.y[nearest]

        def loss(shares: Array, favor: float) -> tuple:
            k = shares.shape[1]
            totals = voting.tally(shares, voters[:, :k], len(sizes))
            squares = (totals - (truth[:, None] == np.arange(len(sizes)))) ** 2
            won = totals if score and score.needs_shares else (totals / sizes**favor).argmax(axis=1)
            return *as_loss(score, truth, won, squares, k), favor

        # Votes are divided by a power of their class's size: 0 leaves them, and 1 balances them.
        favors = [0.0]
        if self.scoring == "balanced_accuracy":
            favors = [1.0]
        elif self.scoring == "f1" or callable(self.scoring):
            favors = np.linspace(0, 1.2, 13).tolist()
        shares = self._choose(distances, lambda shares: min(loss(shares, f) for f in favors[::4]))
        self._worth = (sizes.max() / sizes) ** min(loss(shares, favor) for favor in favors)[-1]
        self.class_weight_ = dict(zip(self.classes_.tolist(), self._worth.tolist(), strict=True))
        return self._keep(ruler, rows, codes)


class KNNRegressorCV(Tuned, KNNRegressor):
    """A regressor for a raw table, which also adjusts each neighbor's label toward the query.

    It has the settings and attributes of `KNNClassifierCV`, except those about classes. The
    default `scoring` is the RMSE.

    Examples
    --------
    >>> model = KNNRegressorCV().fit([[x] for x in range(20)], [3 * x for x in range(20)])
    >>> model.predict([[25]]).round()
    array([75.])
    """

    def _learn(self, ruler: Any, rows: Array, labels: Array, groups: Any, time: Any) -> Self:
        targets = as_targets(labels)
        score = None if self.scoring is None else find_score(self.scoring, np.empty(0), targets)
        sample = draw(rows, targets, groups, time, self.seed)
        features = read_columns(sample.X, ruler.columns.is_category, sample.folds)
        self._adjuster = adjuster = Adjuster(features, sample)
        views = ruler.distance.study(sample._replace(y=adjuster.scaled(sample.y)), adjusted=True)
        held, distances, nearest = held_out_neighbors(views, sample.folds)
        adjuster.fit(sample, held, nearest[:, :32], kernel(distances[:, :32], 1, 0))
        held, distances, nearest = held[:JUDGES], distances[:JUDGES], nearest[:JUDGES]
        y, levels = adjuster.label.tame(sample.y), adjuster.level(sample.X)
        adjusted = adjuster.moved(y[nearest], levels[held, None] - levels[nearest])
        adjusted = adjusted.clip(*adjuster.stops)

        def loss(shares: Array) -> tuple:
            predicted = (shares * adjusted[:, : shares.shape[1]]).sum(axis=1)
            squares = ((predicted - y[held]) / adjuster.label.spread) ** 2
            return as_loss(score, y[held], predicted, squares, shares.shape[1])

        shares = self._choose(distances, loss)
        self._usual_miss = abs((shares * adjusted[:, : self.k_]).sum(axis=1) - y[held]).mean()
        self._keep(ruler, rows, targets)
        pooled = self.finder_.index_.points.pooled
        self._labels = pooled(adjuster.label.tame(targets))
        self._levels = pooled(adjuster.level(rows))
        clock = find_clock(sample, ruler.columns.is_date, ruler.columns.is_category)
        self._margins = Margins(sample, clock)
        return self

    def predict(self, Q: Any) -> Array:
        """The weighted average of the neighbors' adjusted labels, for each row of Q."""
        return self._estimate(self._encode(Q))[:, 0]

    def predict_interval(self, Q: Any, coverage: float = 0.9) -> tuple[Array, Array]:
        """Low and high ends that hold the true label for this share of rows like the training rows.

        They are wider where the neighbors disagree or are far, and infinite if there are too few
        rows to promise that much. The first call refits the model on five folds, to see how
        wrong it tends to be (conformal prediction). For rows later than the training rows, by
        `time` or by a column of dates, they widen with the time ahead, enough for the worst of
        five trial forecasts. A change that has no precedent can still escape them.
        """
        if not (isinstance(coverage, float | np.floating) and 0 < coverage < 1):
            raise ValueError(f"coverage={coverage!r} will not do. Give a share, such as 0.9.")
        queries = self._encode(Q)
        predicted, doubts = self._estimate(queries).T
        margin = self._margins.around(queries, doubts, coverage, self._trial)
        return predicted - margin, predicted + margin

    def explain(self, q: Any) -> "Explanation":
        """Show each neighbor's label, its adjustment and the adjusted label that is averaged."""
        shown = super().explain(q)
        query = self._encode(self.distance_.columns.one(q))
        points = self.finder_.index_.points.of_row[shown.rows]
        labels, adjuster = shown.voters["label"], self._adjuster
        moves = self._adjusted(adjuster.level(query), adjuster.beyond(query), points[None])[0]
        adjusted = adjuster.label.tame(labels.to_numpy()) + moves - self._labels[points]
        shown.voters.insert(1, "adjustment", adjusted - labels.to_numpy())
        shown.voters.insert(2, "adjusted label", adjusted)
        return replace(shown, prediction=self._estimate(query)[0, 0].item())

    def _encode(self, Q: Any) -> Array:
        self._check_fitted()
        return self.distance_.columns.encode(Q).astype(float)

    def _adjusted(self, levels: Array, beyond: Array, points: Array) -> Array:
        moved = self._adjuster.moved(self._labels[points], levels[:, None] - self._levels[points])
        return (moved + beyond[:, None]).clip(*self._adjuster.stops)

    def _estimate(self, queries: Array) -> Array:
        """Two columns: the prediction, and the doubt about it."""
        levels, beyond = self._adjuster.level(queries), self._adjuster.beyond(queries)
        unit, guesswork = self._adjuster.label.spread, self._guesswork(queries)

        def estimate(which: Array, near: Neighbors) -> Array:
            votes = self._votes(near)
            shares = votes / votes.sum(axis=1, keepdims=True)
            adjusted = self._adjusted(levels[which], beyond[which], near.points)
            mean = (shares * adjusted).sum(axis=1)
            spread = (shares * abs(adjusted - mean[:, None])).sum(axis=1)
            far = np.nansum(shares * near.distances, axis=1)
            doubt = (spread + self._usual_miss / 2 + 1e-9 * unit) * np.sqrt(1 + far)
            return np.column_stack([mean, doubt + guesswork[which]])

        found = self.finder_.index_.search(self.distance_.prepare(queries), self.k_)
        return in_order((which, estimate(which, near)) for which, near in found)

    def _guesswork(self, queries: Array) -> Array:
        """The doubt that comes from values of a kind that no training row has."""
        X, adjuster = self._margins.sample.X, self._adjuster
        strange = np.isnan(queries) & ~np.isnan(X).any(axis=0)
        strange |= self.distance_.columns.is_category & (queries < 0)  # an unseen category
        unknown = np.linalg.norm(strange * self.distance_.effects, axis=1)
        return 1.5 * adjuster.label.spread * unknown + adjuster.overreach(queries) / 2

    def _trial(self, train: Array, held: Array) -> tuple[Array, Array]:
        """The errors and doubts of a model that learned nothing from the held-out rows."""
        X, y, groups, time, *_ = self._margins.sample
        ruler = Ruler(self.distance_)
        ruler.columns, ruler.dense = self.distance_.columns, True
        model = KNNRegressorCV(self.scoring, self.seed)
        related = take(groups, train), take(time, train)  # of no use if one value is left
        model._learn(ruler, X[train], y[train], *(c if np.any(c) else None for c in related))
        predicted, doubts = model._estimate(X[held]).T
        return predicted - y[held], doubts
