"""Find the nearest training rows. The models in `models.py` only add a vote."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .guards import Array
from .inputs.estimator import Estimator
from .inputs.settings import check_k, check_radius
from .ruler import Metric, Ruler
from .search import Index, Neighbors

if TYPE_CHECKING:
    from .explanation import Explanation


class NearestNeighbors(Estimator):
    """Search without labels: for look-alikes, recommendations or outliers.

    `k`, `metric`, `p` and `scale` are as in `KNNClassifier`.

    Examples
    --------
    >>> finder = NearestNeighbors(k=2, metric="levenshtein").fit(["sitting", "mitten", "kitchen"])
    >>> finder.kneighbors(["kitten"])
    (array([[1., 2.]]), array([[1, 2]]))
    """

    def __init__(
        self, k: int = 5, metric: Metric = "minkowski", p: float = 2, scale: str | None = None
    ) -> None:
        self.k = k
        self.metric = metric
        self.p = p
        self.scale = scale

    def fit(self, X: Any, y: Any = None) -> Self:
        """Keep a copy of the rows X, and learn any scaling. y, for pipelines, is unused."""
        check_k(self.k)
        ruler = Ruler(self.metric, self.p, self.scale)
        return self.keep(ruler, ruler.read(X, type(self).__name__))

    def keep(self, ruler: Ruler, rows: Array, labels: Array | None = None) -> Self:
        """Fit to rows that the ruler has read. Some distances learn from the labels too."""
        ruler.learn(rows, labels)
        self.index_ = Index(ruler, rows, labels)
        return self._fitted_to(ruler.columns)

    def batches(self, Q: Any, k: int, room: int = 1) -> Iterator[tuple[Array, Neighbors]]:
        """Some queries' numbers and their neighbors, ties included, until all are answered.

        Batches are smaller for a caller that needs `room` for many values per query.
        """
        self._check_fitted()
        check_k(k, self.index_.size - (Q is None))
        return self.index_.search(self._queries(Q), int(k), room=room)

    def kneighbors(self, Q: Any = None, k: int | None = None) -> tuple[Array, Array]:
        """The k nearest training rows to each query; without Q, to each row among the others.

        Returns
        -------
        distances, indices : arrays of shape (len(Q), k)
            Nearest first, and tied rows by index. Indices are positions, counted from 0.
            Rows that tie for the last place but do not fit still vote: `explain` lists them.
        """
        k = self.k if k is None else k
        found = [
            (which, self.index_.first_rows(near, int(k), which if Q is None else None))
            for which, near in self.batches(Q, k)
        ]
        distances = in_order((which, pair[0]) for which, pair in found)
        return distances, in_order((which, pair[1]) for which, pair in found)

    def radius_neighbors(self, Q: Any = None, radius: Any = None) -> tuple[Array, Array]:
        """The training rows within `radius` of each query, or of each row among the others.

        Returns
        -------
        distances, indices : arrays of arrays
            One array for each query, nearest first. A row that ties with the radius is inside.
        """
        self._check_fitted()
        return self.index_.within(self._queries(Q), check_radius(radius))

    def explain(self, q: Any) -> "Explanation":
        """Show one query's neighbors by their row names, and which features set them apart."""
        from .explanation import Explanation

        return Explanation.of(None, *self.voters(q, self.k))

    def voters(self, q: Any, k: int) -> tuple[Neighbors, dict[str, Any]]:
        """One query's neighbors, and the plain facts about them that `explain` lays out."""
        self._check_fitted()
        check_k(k, self.index_.size)
        query = self._queries(self.index_.ruler.columns.one(q))
        [(_, near)] = self.index_.search(query, int(k))
        return near, self.index_.describe(query, near)

    def _queries(self, Q: Any) -> Any:
        ruler = self.index_.ruler
        return None if Q is None else ruler.prepare(ruler.columns.encode(Q))


def in_order(answers: Iterable[tuple[Array, Array]]) -> Array:
    """Join the answers to numbered batches of queries into one array, in the queries' order."""
    numbers, values = (np.concatenate(part) for part in zip(*answers, strict=True))
    ordered = np.empty_like(values)
    ordered[numbers] = values
    return ordered
