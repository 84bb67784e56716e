"""Models with no settings: they learn the distance, then choose k and how fast the votes fade."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np

from .. import voting
from ..guards import Array
from ..inputs.labels import as_classes, as_labels, as_targets, distinct
from ..models import KNN, KNNClassifier, KNNRegressor
from ..neighbors import NearestNeighbors, in_order
from ..ruler import Ruler
from ..search import Neighbors
from .features import Blank, Number
from .intervals import Margins
from .learned import WeightedCells, as_shares
from .related import as_times
from .sample import Sample, draw
from .scores import CLASS_SCORES, Score, find_score
from .trend import Adjuster, Trend

if TYPE_CHECKING:
    from ..explanation import Explanation

KS = (1, 2, 4, 8, 16, 32, 64, 128, 256)
DECAYS = (0.1, 0.35, 0.5, 0.7, 1, 1.4, 2, 3)
MOST_VOTERS = 1024  # for a query that tells next to nothing


def fading(distances: Array, decay: float) -> Array:
    """Shares in proportion to exp(-decay * distance). The padding of a short list gets none."""
    return as_shares(np.nan_to_num(np.exp(decay * (distances[:, :1] - distances))))


def over_known_cells(distances: Array, placed: Array) -> Array:
    """The distances, without the part that the queries' blanks add to all of them alike."""
    blanks = (placed.clip(max=0) ** 2).sum(axis=1, keepdims=True)
    return np.sqrt((distances**2 - blanks).clip(min=0).round(9))


def held_out_neighbors(distance: WeightedCells, sample: Sample, adjusted: bool = False) -> tuple:
    """Learn the distance. Give every held-out row, and its neighbors' distances, rows and gaps."""
    X, k, found = sample.X, min(KS[-1], *(len(train) for train, _ in sample.folds)), []
    for trend, (train, held) in zip(distance.study(sample, adjusted), sample.folds, strict=True):
        rows = distance.placed(X, trend)
        finder = NearestNeighbors(k).fit(rows[train])
        distances, nearest = finder.kneighbors(distance.as_query(rows[held]))
        gaps = Adjuster(trend, X[train], sample.y[train]).gaps(X[held], nearest)
        found.append((held, over_known_cells(distances, rows[held]), train[nearest], gaps))
    return tuple(map(np.concatenate, zip(*found, strict=True)))


def as_loss(score: Score | None, truth: Array, predicted: Array, squares: Array) -> tuple:
    """Lower is better. Squared error settles draws, and a gain of under 0.1% does not count."""
    error = np.log(squares.mean() + 1e-12)
    loss = 0 if score is None else np.nan_to_num(score(truth, predicted))
    loss *= 1 if score is None or score.lower_is_better else -1
    if score and score.name in CLASS_SCORES:  # these jump by luck, so squared error steadies them
        loss += error / 2
    return float(f"{loss:.9g}"), round(error, 3)


class Tuned(KNN):
    """What both models share. Each has its own way to read labels, and to tune its vote."""

    k_: int
    decay_: float  # how fast votes fade with distance
    trust_: float  # how far the trend may correct them
    _read_labels: Callable[..., Array]
    _tune: Callable[..., Trend]  # it gives the trend that corrects the neighbors

    def __init__(self, scoring: str | Callable | None = None, seed: int = 0) -> None:
        self.scoring = scoring
        self.seed = seed

    k = property(lambda self: self.k_)  # type: ignore[assignment]

    def weights(self, distances: Array) -> Array:  # type: ignore[override]
        """The shares of the vote that rows at these distances get."""
        return fading(distances, self.decay_)

    def fit(self, X: Any, y: Any, groups: Any = None, time: Any = None) -> Self:
        """Learn the distance, k and the vote's weights from a raw table.

        `groups` and `time` hold one value per row. While the model learns, a row is then never
        judged by rows of its own group, or by those of the same or a later time.
        """
        return self._fit(X, y, groups, time)

    def _fit(self, X: Any, y: Any, groups: Any, time: Any, is_category: Any = None) -> Self:
        ruler = Ruler(WeightedCells(self.seed))
        rows = ruler.read(X, type(self).__name__).astype(float)
        labels = as_labels(y, len(rows), X=X)
        if len(rows) < 2:
            raise ValueError("A distance cannot be learned from one row (n_samples=1). Add rows.")
        groups = None if groups is None else distinct(as_labels(groups, len(rows), "groups", X))[1]
        time = None if time is None else as_times(time, len(rows), X)
        vars(self).pop("n_features_in_", None)  # a fit that fails leaves no half-changed model
        self.distance_, y = cast(WeightedCells, ruler.distance), self._read_labels(labels)
        is_category = self.distance_.columns.is_category if is_category is None else is_category
        trend = self._tune(draw(rows, y, is_category, (groups, time), self.seed))
        self.feature_weights_ = self.distance_.feature_weights
        self._keep(ruler, rows, y)
        self._adjuster = Adjuster(trend, rows, y, self.finder_.index_.points.pooled)
        return self

    def _choose(self, loss: Callable[[], tuple], most: int, trusts: tuple, **options: Any) -> None:
        """Choose any other `options`, then the decay, k and the trust, each in turn and twice."""
        options |= {"decay_": DECAYS, "k_": sorted({min(k, most) for k in KS}), "trust_": trusts}
        vars(self).update({name: values[0] for name, values in options.items()}, k_=min(64, most))
        for name in 2 * list(options):
            losses = []
            for value in options[name]:
                setattr(self, name, value)
                losses.append(loss())
            setattr(self, name, options[name][losses.index(min(losses))])

    def _queries(self, Q: Any) -> Array:
        self._check_fitted()
        return self.distance_.columns.encode(Q).astype(float)

    def _told(self, queries: Array, besides: Any = ()) -> Array:
        """The share of the feature weights that each query has values for, or that is `besides`."""
        unknown = self.distance_.unknown(queries) & ~np.isin(range(queries.shape[1]), besides)
        return 1 - (unknown * self.feature_weights_).sum(axis=1)

    def _how_many(self, queries: Array) -> Array:
        """The less a query tells, the more rows it asks: four times as many for half."""
        ks = self.k_ * 2 ** np.round(-2 * np.log2(self._told(queries).clip(min=0.01)))
        return ks.clip(max=min(MOST_VOTERS, len(self._y))).astype(int)

    def _polls(self, queries: Array) -> Iterator[tuple[Array, Neighbors, Array, Array]]:
        """Some queries' numbers, their neighbors, and those neighbors' shares and trend gaps."""
        ks, placed = self._how_many(queries), self.distance_.prepare(queries)
        for k in np.unique(ks).tolist():
            asking = np.flatnonzero(ks == k)
            for batch, near in self.finder_.index_.search(placed[asking], k):
                which = asking[batch]
                votes = self.weights(over_known_cells(near.distances, placed[which]))
                gaps = self._adjuster.gaps(queries[which], near.points)
                votes *= voting.seats(near, k) * self._worth_of(queries[which], near, gaps)
                yield which, near, as_shares(votes), gaps

    def _worth_of(self, queries: Array, near: Neighbors, gaps: Array) -> Array | float:
        return 1.0

    def explain(self, q: Any) -> "Explanation":
        """Show the vote for one query: who voted, from how far, and which features counted."""
        from ..explanation import Explanation

        self._check_fitted()
        row = self.distance_.columns.one(q)
        [(_, near, shares, _)] = self._polls(query := self._queries(row))
        facts = self.finder_.voters(q, self._how_many(query).item())[1]
        labels = self._y[facts["rows"]]
        labels = self.classes_[labels] if isinstance(self, KNNClassifier) else labels
        prediction = cast(Any, self).predict(row).tolist()[0]
        return Explanation.of(prediction, near, facts, shares, labels)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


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
        How many neighbors vote. A query with blanks asks more, the less it tells.
    feature_weights_ : array
        How much each column counts: its share of the distance or, for numbers, of what the
        adjustments and the distance explain together. They add up to 1.
    class_weight_ : dict
        What each class's votes are multiplied by.

    Examples
    --------
    >>> from knnlib.datasets import load_penguins
    >>> X, y = load_penguins(mixed=True)
    >>> model = KNNClassifierCV().fit(X[::3], y[::3])
    >>> print(model.score(X[1::3], y[1::3]) > 0.95)
    True
    """

    def _read_labels(self, labels: Array) -> Array:
        self.classes_, codes = as_classes(labels)
        self._sizes = np.bincount(codes)
        return codes

    def _tune(self, sample: Sample) -> Trend:
        y, scoring, classes = sample.y, self.scoring, len(self.classes_)
        score = None if scoring is None else find_score(scoring, self.classes_, y)
        held, distances, nearest, gaps = held_out_neighbors(self.distance_, sample)

        def loss() -> tuple:
            first = np.s_[:, : self.k_]
            votes = self.weights(distances[first]) * self._tilts(gaps[first])
            totals = voting.tally(as_shares(votes), y[nearest[first]], classes)
            squares = (totals - (y[held, None] == np.arange(classes))) ** 2
            won = totals if score and score.needs_shares else (totals * self._worth).argmax(axis=1)
            return as_loss(score, y[held], won, squares)

        # Votes are divided by a power of their class's size: 0 leaves them, and 1 balances them.
        powers = [float(scoring == "balanced_accuracy")]
        if scoring == "f1" or callable(scoring):
            powers = np.linspace(0, 1.2, 13).tolist()
        worths = [(self._sizes.max() / self._sizes) ** power for power in powers]
        self._choose(loss, nearest.shape[1], (0, 0.125, 0.25, 0.5, 1, 2, 4, 8), _worth=worths)
        self.class_weight_ = dict(zip(self.classes_.tolist(), self._worth.tolist(), strict=True))
        return self.distance_.trend

    def _tilts(self, gaps: Array) -> Array:
        """A neighbor counts more if the trend finds its class likelier at the query than at it."""
        return np.exp((self.trust_ * gaps).clip(-20, 20))

    def _worth_of(self, queries: Array, near: Neighbors, gaps: Array) -> Array:
        # Each effect assumes that the other columns are known, or were often blank in training.
        often = [j for j, each in self.distance_.trend.features if isinstance(each, Blank)]
        sure = self._told(queries, often)[:, None]
        return self._worth[self._labels[near.points]] * self._tilts(sure * gaps)

    def predict(self, Q: Any) -> Array:
        """The winning class for each row of Q."""
        won = self.predict_proba(Q).argmax(axis=1)
        return self.classes_[won]

    def predict_proba(self, Q: Any) -> Array:
        """Each class's share of the vote: one row per query, one column per class."""

        totals = in_order(
            (which, voting.tally(shares, self._labels[near.points], len(self.classes_)))
            for which, near, shares, _ in self._polls(self._queries(Q))
        )
        # Votes fade, so only classes that are equally near can draw. The larger one wins.
        return voting.probabilities(totals, voting.winners(totals, 0 * totals, self._sizes))


class KNNRegressorCV(Tuned, KNNRegressor):
    """A regressor for a raw table, which also adjusts each neighbor's label toward the query.

    It has the settings and attributes of `KNNClassifierCV`, except those about classes. The
    default `scoring` is the RMSE. Past a column's range the trend goes on for one more range; a
    value over 20 ranges away is taken for a typo, and read as the nearer edge.

    Examples
    --------
    >>> model = KNNRegressorCV().fit([[x] for x in range(20)], [3 * x for x in range(20)])
    >>> model.predict([[25]]).round()
    array([75.])
    """

    _read_labels = staticmethod(as_targets)

    def _tune(self, sample: Sample) -> Trend:
        self._label = label = Number(sample.y)
        y, self._unit = label.tame(sample.y), label.spread * label.score(sample.y).std()
        score = None if self.scoring is None else find_score(self.scoring, np.empty(0), y)
        # A label that piles up at an end, such as a balance of 0, is taken to stop there.
        ends = np.array([y.min(), y.max()])
        piled = (y[:, None] == ends).sum(axis=0) > max(2, len(y) / 20)
        self._stops = np.where(piled, ends, [0 if ends[0] >= 0 else -np.inf, np.inf])
        held, distances, nearest, gaps = held_out_neighbors(self.distance_, sample, adjusted=True)
        trend = self.distance_.trend
        if sample.time is None and sample.groups is None:
            # The trend is to correct neighbors, so refit it mostly to how rows differ from theirs.
            table = np.hstack([trend.terms(sample.X), sample.Y])
            pairs = zip(nearest.T[:32], fading(distances[:, :32], 1).T, strict=True)
            table = table[held] - 0.8 * sum(share[:, None] * table[rows] for rows, share in pairs)
            trend = trend.fitted(table[:, :-1], table[:, -1:])
            gaps = Adjuster(trend, sample.X, y).gaps(sample.X[held], nearest)

        def guesses() -> Array:
            first = np.s_[:, : self.k_]
            adjusted = self._adjusted(y[nearest[first]], gaps[first])
            return (self.weights(distances[first]) * adjusted).sum(axis=1)

        def loss() -> tuple:
            truth, predicted = y[held], guesses()
            return as_loss(score, truth, predicted, ((predicted - truth) / label.spread) ** 2)

        self._choose(loss, nearest.shape[1], (1, 0.75, 0.5, 0.25, 0))
        self._usual_miss = abs(guesses() - y[held]).mean() + 1e-9 * label.spread
        self._margins = Margins(sample, self.distance_.columns.is_date, self._trial)
        return trend

    def _keep(self, ruler: Ruler, rows: Array, y: Array) -> Self:
        super()._keep(ruler, rows, y)
        self._labels = self.finder_.index_.points.pooled(self._label.tame(y))
        return self

    def _adjusted(self, labels: Array, gaps: Array) -> Array:
        return (labels + self.trust_ * self._unit * gaps).clip(*self._stops)

    def predict(self, Q: Any) -> Array:
        """The weighted average of the neighbors' adjusted labels, for each row of Q."""
        return self._estimate(self._queries(Q))[:, 0]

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
        queries = self._queries(Q)
        predicted, doubts = self._estimate(queries).T
        margin = self._margins.around(queries, doubts, coverage)
        return predicted - margin, predicted + margin

    def _estimate(self, queries: Array) -> Array:
        """Two columns: the prediction, and the doubt about it."""
        found = np.empty((len(queries), 2))
        for which, near, shares, gaps in self._polls(queries):
            adjusted = self._adjusted(self._labels[near.points], gaps)
            mean = (shares * adjusted).sum(axis=1)
            spread = (shares * abs(adjusted - mean[:, None])).sum(axis=1)
            far = np.nansum(shares * near.distances, axis=1)
            found[which] = np.transpose([mean, (spread + self._usual_miss / 2) * np.sqrt(1 + far)])
        for j, feature in self.distance_.features:  # beyond a column's range, all is guesswork
            if isinstance(feature, Number):
                beyond = np.nan_to_num(queries[:, j] - queries[:, j].clip(*feature.ends))
                slope = np.sqrt(self.feature_weights_[j]) * self._label.spread
                found[:, 1] += slope * abs(beyond / feature.spread) / 2
        return found

    def _trial(self, train: Array, held: Array) -> tuple[Array, Array]:
        """The errors and doubts of a model that learned nothing from the held-out rows."""
        X, y, _, is_category, *related, _ = self._margins.sample
        # Groups or times are of no use if only one is left.
        groups, time = (c[train] if c is not None and np.ptp(c[train]) else None for c in related)
        model = KNNRegressorCV(self.scoring, self.seed)
        model._fit(X[train], y[train], groups, time, is_category)
        predicted, doubts = model._estimate(X[held]).T
        return predicted - y[held], doubts

    def explain(self, q: Any) -> "Explanation":
        """Show each neighbor's label, its adjustment and the adjusted label that is averaged."""
        shown, query = super().explain(q), self._queries(self.distance_.columns.one(q))
        labels, points = self._y[shown.rows], self.finder_.index_.points.of_row[shown.rows]
        pooled = self._labels[points]  # identical rows are adjusted together
        moves = self._adjusted(pooled, self._adjuster.gaps(query, points[None])[0]) - pooled
        shown.voters.insert(1, "adjusted label", self._label.tame(labels) + moves)
        shown.voters.insert(1, "adjustment", shown.voters["adjusted label"] - labels)
        return shown
