"""Choose k by cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .guards import Array
from .inputs.labels import as_classes, as_labels, as_targets, distinct
from .inputs.settings import check_k, check_weights
from .models import KNN, KNNClassifier
from .ruler import Ruler
from .search import Index
from .tuning.folds import Folds
from .tuning.scores import find_score
from .tuning.sweep import predict_every_k
from .workers import blocks

MOST_VALUES = 2**23  # predictions held at a time


@dataclass(frozen=True, repr=False, eq=False)
class KChoice:
    """What `choose_k` found.

    Attributes
    ----------
    ks : array
        The values of k that were tried, in rising order.
    scores : array
        One row per fold and one column per k. A fold that has no score, such as one without
        the rare class under ROC AUC, holds NaN and is left out of the means.
    folds : array
        The fold in which each row was (last) held out; -1 if it never was.
    scoring : str
        The name of the score.
    lower_is_better : bool
        True if the score is an error.
    """

    ks: Array
    scores: Array
    folds: Array
    scoring: str
    lower_is_better: bool

    @property
    def mean(self) -> Array:
        """The mean score for each k."""
        return np.nanmean(self.scores, axis=0)

    @property
    def standard_error(self) -> Array:
        """A rough guide to the noise in each mean; NaN if there is only one row of scores."""
        scored = self.scores[~np.isnan(self.scores).any(axis=1)]
        if len(scored) < 2:
            return np.full(len(self.ks), np.nan)
        return scored.std(axis=0, ddof=1) / np.sqrt(len(scored))

    @property
    def best_k(self) -> int:
        """The k with the best mean score; the larger k on a tie."""
        return int(self.ks[np.isclose(self.mean, self.best_score, rtol=1e-12, atol=0)].max())

    @property
    def best_score(self) -> float:
        """The best mean score. Being the best of many, it flatters a little."""
        return float(np.nanmin(self.mean) if self.lower_is_better else np.nanmax(self.mean))

    def plot(self, ax: Any = None, label: str | None = None) -> Any:
        """Draw the mean score and its standard error against k, and return the axes."""
        from .plots import k_curve

        return k_curve(self, ax=ax, label=label)

    def __repr__(self) -> str:
        return f"KChoice(best_k={self.best_k}, {self.scoring}={self.best_score:.4g})"


def choose_k(
    model: KNN,
    X: Any,
    y: Any,
    ks: Any = None,
    folds: Any = 5,
    groups: Any = None,
    scoring: str | Callable | None = None,
    seed: int = 0,
) -> KChoice:
    """Score many values of k by cross-validation, with one search per fold.

    The scores are those that refitting at each k would give. Scaling is learned anew in each
    fold, so nothing leaks. The exception is ``folds="loo"`` without groups, which learns it
    once, from the features of all rows. A distance that learns from labels never sees those of
    the held-out rows.

    Parameters
    ----------
    model : KNNClassifier or KNNRegressor
        Supplies every setting but k. It is not changed.
    X, y
        The training rows and their labels.
    ks : list of int, optional
        The values to try: by default 1 to 50, or as many as the data allows.
    folds : int, "loo", splitter or list
        How many folds; each gets a like share of every class. ``"loo"`` leaves out one row
        (or one group) at a time and pools the predictions into one row of scores. Any
        scikit-learn splitter will do too, and so will (training, held-out) pairs of positions.
    groups : list, optional
        One value per row. Rows with the same value always land in the same fold.
    scoring : str or function, optional
        For classes, ``"accuracy"`` (the default), ``"balanced_accuracy"``, ``"f1"``,
        ``"roc_auc"`` or ``"average_precision"``; the last three are for the rarer of two classes,
        and averaged over more.
        For numbers, ``"rmse"`` (the default), ``"mae"`` or ``"r2"``. A function is called as
        ``scoring(y_true, y_predicted)``; if it gives perfect predictions a lower value than
        wrong ones, it is taken to be an error, and the lowest wins.
    seed : int
        Decides the shuffle before the rows are dealt into folds.

    Returns
    -------
    KChoice

    Examples
    --------
    >>> X = [[0], [1], [2], [10], [11], [12]]
    >>> result = choose_k(KNNClassifier(), X, list("aaabbb"), folds="loo")
    >>> result.scores
    array([[1., 1., 1., 1., 0.]])
    >>> result.best_k
    4
    """
    if not isinstance(model, KNN) or not hasattr(model, "metric"):
        raise TypeError(f"choose_k needs a KNNClassifier() or a KNNRegressor(), not {model!r}.")
    check_weights(model.weights)
    ruler = Ruler(model.metric, model.p, model.scale)
    rows = ruler.read(X, "choose_k")
    labels = as_labels(y, rows.shape[0], X=X)
    is_classifier = isinstance(model, KNNClassifier)
    classes, y = as_classes(labels) if is_classifier else (np.empty(0), as_targets(labels))
    score = find_score(scoring, classes, y)
    if groups is not None:
        groups = distinct(as_labels(groups, len(y), "groups", X))[1]
    splits = Folds(folds, y, is_classifier, groups, seed)
    ks, loo = as_ks(ks, splits.fewest), splits.pooled
    one_search = isinstance(folds, str) and groups is None and not ruler.distance.uses_labels
    training, asking = hide_lone_categories(ruler, rows)

    def predict(train: Array, test: Array, ks: Array) -> Array:
        known, asked = training[train], asking[test]
        if ruler.distance.reads == "distances":
            known, asked = known[:, train], asked[:, train]
        ruler.learn(known, y[train])
        try:
            index, queries = Index(ruler, known, y[train]), ruler.prepare(asked)
        except ValueError:
            ruler.prepare(rows)  # all of them, so that the error names the right row
            raise
        how = {"leave_out": one_search, "shares": score.needs_shares}
        return predict_every_k(model, index, y[train], classes, queries, ks, **how)

    def scores_for(ks: Array) -> list[list[float]]:
        pairs = [(np.arange(len(y)),) * 2] if one_search else splits
        results: Any = ((y[test], predict(train, test, ks)) for train, test in pairs)
        if loo:
            results = [tuple(map(np.concatenate, zip(*results, strict=True)))]
        return [[score(truth, each[:, i]) for i in range(len(ks))] for truth, each in results]

    size = len(y) * (len(classes) if score.needs_shares else 1) // (1 if loo else 2)
    table = np.hstack([scores_for(ks[part]) for part in blocks(len(ks), MOST_VALUES // size)])
    if np.isnan(table).all():
        raise ValueError(
            f"No fold has a {score.name} score, which needs varied labels within a fold. "
            "Use fewer folds, folds='loo' or another scoring."
        )
    return KChoice(ks, table, splits.of_row, score.name, score.lower_is_better)


def as_ks(ks: Any, most: int) -> Array:
    """The values of k to try, given that the smallest training part has `most` rows."""
    values = []
    for k in range(1, min(50, most) + 1) if ks is None else ks if np.iterable(ks) else []:
        check_k(k, most)  # one by one, so that an endless range is refused at once
        values.append(k)
    if not values:
        raise ValueError(f"ks={ks!r} will not do. Give a list of values, such as range(1, 21).")
    return np.unique(values).astype(int)


def hide_lone_categories(ruler: Ruler, rows: Array) -> tuple[Array, Array]:
    """The rows as training rows and as queries, without the categories that only one row has.

    Those, such as IDs, never match another row's, but would keep rows from being stored once.
    """
    if ruler.distance.reads not in ("categories", "mixed") or not ruler.columns.is_category.any():
        return rows, rows
    lone = np.zeros(rows.shape, dtype=bool)
    for j in np.flatnonzero(ruler.columns.is_category):
        codes = np.nan_to_num(rows[:, j] + 1).astype(int)  # blanks become 0
        lone[:, j] = (np.bincount(codes)[codes] == 1) & (codes > 0)
    return np.where(lone, -2, rows), np.where(lone, -1, rows)
