"""The classifier and the regressor: find the neighbors, and let them vote."""

from typing import TYPE_CHECKING, Any, Self

import numpy as np

from . import voting
from .guards import Array
from .inputs.estimator import Estimator
from .inputs.labels import as_classes, as_labels, as_targets, check_alike
from .inputs.settings import check_k, check_weights, class_weights
from .neighbors import NearestNeighbors, in_order
from .ruler import Metric, Ruler
from .search import Neighbors
from .tuning import scores

if TYPE_CHECKING:
    from .explanation import Explanation


class KNN(Estimator):
    """What both models share."""

    def __init__(
        self,
        k: int = 5,
        metric: Metric = "minkowski",
        p: float = 2,
        weights: voting.Weights = "uniform",
        scale: str | None = None,
    ) -> None:
        self.k = k
        self.metric = metric
        self.p = p
        self.weights = weights
        self.scale = scale

    def kneighbors(self, Q: Any = None, k: int | None = None) -> tuple[Array, Array]:
        """The distances and indices of the k nearest rows: see `NearestNeighbors.kneighbors`."""
        self._check_fitted()
        return self.finder_.kneighbors(Q, self.k if k is None else k)

    def explain(self, q: Any) -> "Explanation":
        """Show the vote for one query: who voted, from how far, and which features counted.

        q is one row: a flat list, a dict, a Series, or a table of one row.
        """
        from .explanation import Explanation

        self._check_fitted()
        near, facts = self.finder_.voters(q, self.k)
        prediction, votes, labels = self._account(near, facts["rows"])
        return Explanation.of(prediction.tolist()[0], near, facts, votes, labels)

    def _account(self, near: Neighbors, rows: Array) -> tuple[Array, Array, Array]:
        """The prediction, the neighbors' votes, and the labels of these training rows."""
        raise NotImplementedError

    def _read(self, X: Any, y: Any) -> tuple[Ruler, Array, Array]:
        ruler = Ruler(self.metric, self.p, self.scale)
        rows = ruler.read(X, type(self).__name__)
        labels = as_labels(y, rows.shape[0], X=X)
        check_k(self.k, len(labels))
        check_weights(self.weights)
        return ruler, rows, labels

    def _keep(self, ruler: Ruler, rows: Array, y: Array) -> Self:
        self.finder_ = NearestNeighbors(self.k).keep(ruler, rows, y)
        self._y = y
        self._labels = self.finder_.index_.points.pooled(y)  # identical rows are stored once
        return self._fitted_to(ruler.columns)

    def _batches(self, Q: Any) -> Any:
        self._check_fitted()
        check_weights(self.weights)
        if Q is None:
            raise ValueError("Expected rows to predict, but got None.")
        return self.finder_.batches(Q, self.k, room=len(getattr(self, "classes_", [0])))

    def _votes(self, near: Neighbors) -> Array:
        return voting.votes(near, int(self.k), self.weights)


class KNNClassifier(KNN):
    """Predict a class by a vote among the k nearest training rows.

    Rows that tie for the last place share it, and a tied vote goes to the class with the
    nearest row, so the order of the training rows never matters.

    Parameters
    ----------
    k : int
        How many neighbors vote.
    metric : str, function or Distance
        ``"minkowski"``, ``"euclidean"``, ``"manhattan"``, ``"chebyshev"``, ``"seuclidean"``,
        ``"mahalanobis"``, ``"cosine"``, ``"correlation"``, ``"hamming"``, ``"jaccard"``,
        ``"bhattacharyya"``, ``"gower"``, ``"haversine"``, ``"levenshtein"``, ``"precomputed"``,
        a function of two rows, or a `Distance`. The default is Euclidean unless `p` is changed.
    p : float
        The power, for ``"minkowski"``. The other metrics ignore it.
    weights : "uniform", "distance" or function
        Equal votes; votes in proportion to 1 / distance, where exact matches take all; or a
        function from an array of distances, k to a row, to an array of weights.
    scale : None, "minmax", "standard" or "robust"
        How to even out the features' sizes, learned in `fit`. Columns that are constant in
        training are then ignored.
    class_weight : None, "balanced" or dict
        Divide each class's votes by its size, or multiply them by a number of your choice.

    Attributes
    ----------
    classes_ : array
        The classes in sorted order, which is the order of `predict_proba`'s columns.

    Examples
    --------
    >>> X = [[1, 101], [5, 89], [108, 5], [115, 8]]
    >>> y = ["romance", "romance", "action", "action"]
    >>> model = KNNClassifier(k=3).fit(X, y)
    >>> model.predict([[101, 20]]).tolist()
    ['action']
    >>> model.predict_proba([[101, 20]]).round(2)
    array([[0.67, 0.33]])
    """

    _estimator_type = "classifier"

    def __init__(
        self,
        k: int = 5,
        metric: Metric = "minkowski",
        p: float = 2,
        weights: voting.Weights = "uniform",
        scale: str | None = None,
        class_weight: str | dict | None = None,
    ) -> None:
        super().__init__(k, metric, p, weights, scale)
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any) -> Self:
        """Keep a copy of the training rows X and their classes y, and learn any scaling."""
        ruler, rows, labels = self._read(X, y)
        classes, codes = as_classes(labels)
        sizes = np.bincount(codes)
        worth = class_weights(self.class_weight, classes, sizes)
        self._keep(ruler, rows, codes)
        self.classes_, self._sizes, self._worth = classes, sizes, worth
        return self

    def predict(self, Q: Any) -> Array:
        """The winning class for each row of Q."""
        won = in_order((which, self._count(near)[1]) for which, near in self._batches(Q))
        return self.classes_[won]

    def predict_proba(self, Q: Any) -> Array:
        """Each class's share of the vote: one row per query, one column per class."""
        return in_order(
            (which, voting.probabilities(*self._count(near))) for which, near in self._batches(Q)
        )

    def score(self, X: Any, y: Any) -> float:
        """Accuracy: the share of the rows of X whose predicted class is the one in y."""
        predicted = self.predict(X)
        truth = as_labels(y, len(predicted), X=X)
        check_alike(truth, predicted)
        return scores.accuracy(truth, predicted)

    def _account(self, near: Neighbors, rows: Array) -> tuple[Array, Array, Array]:
        votes = self._votes(near) * self._worth[self._labels[near.points]]
        return self.classes_[self._count(near)[1]], votes, self.classes_[self._y[rows]]

    def _count(self, near: Neighbors) -> tuple[Array, Array]:
        """Each class's votes, and the winner."""
        labels, classes = self._labels[near.points], len(self.classes_)
        totals = voting.favored(voting.tally(self._votes(near), labels, classes), self._worth)
        nearest = voting.nearest_of_each(near, labels, classes)
        return totals, voting.winners(totals, nearest, self._sizes)


class KNNRegressor(KNN):
    """Predict a number as the average label of the k nearest training rows.

    It takes the settings of `KNNClassifier`, except `class_weight`, and rows that tie for the
    last place share it in the same way.

    Examples
    --------
    >>> model = KNNRegressor(k=2).fit([[1], [2], [10]], [10, 20, 99])
    >>> model.predict([[0]])
    array([15.])
    """

    _estimator_type = "regressor"

    def fit(self, X: Any, y: Any) -> Self:
        """Keep a copy of the training rows X and their numbers y, and learn any scaling."""
        ruler, rows, labels = self._read(X, y)
        return self._keep(ruler, rows, as_targets(labels))

    def predict(self, Q: Any) -> Array:
        """The average of the neighbors' labels, for each row of Q."""
        return in_order((which, self._average(near)) for which, near in self._batches(Q))

    def score(self, X: Any, y: Any) -> float:
        """R²: 1 for perfect predictions, and 0 for doing no better than the mean of y."""
        predicted = self.predict(X)
        return scores.r2(as_targets(as_labels(y, len(predicted), X=X)), predicted)

    def _account(self, near: Neighbors, rows: Array) -> tuple[Array, Array, Array]:
        return self._average(near), self._votes(near), self._y[rows]

    def _average(self, near: Neighbors) -> Array:
        cast = self._votes(near)
        return (cast * self._labels[near.points]).sum(axis=1) / cast.sum(axis=1)
