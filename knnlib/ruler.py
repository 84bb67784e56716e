"""A ruler is a distance, a scaling and the training table's columns: all it takes to measure."""

from collections.abc import Callable
from copy import deepcopy
from numbers import Real
from typing import Any

import numpy as np

from . import distances, guards, scaling
from .distances import Distance, Minkowski
from .guards import Array
from .inputs.columns import Columns
from .inputs.readers import READS, reader_for
from .inputs.tables import is_sparse

Metric = str | Distance | Callable[[Any, Any], float]


class Function(Distance):
    """A user's function: of two rows of numbers if it is given a table, else of two objects."""

    def __init__(self, function: Callable) -> None:
        self.function = function

    def __call__(self, a: Any, b: Any) -> Any:
        return self.function(a, b)


class Precomputed(Distance):
    """Each row already holds its distance to every training row."""

    reads, broadcasts = "distances", True


POWERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
METRICS: dict[str, type] = dict.fromkeys(POWERS, Minkowski)
for name, kind in vars(distances).items():  # each class that has a formula goes by its own name
    if isinstance(kind, type) and Distance in kind.__mro__[1:] and "__call__" in vars(kind):
        METRICS[name.lower()] = kind
METRICS["precomputed"] = Precomputed


def as_distance(metric: Any, p: Any = 2) -> Distance:
    """A fresh Distance from a name, a function or another Distance."""
    if isinstance(metric, type) and issubclass(metric, Distance):
        raise TypeError(f"Pass metric={metric.__name__}(), with the parentheses.")
    if callable(metric):
        return deepcopy(metric) if isinstance(metric, Distance) else Function(metric)
    if not isinstance(metric, str) or metric not in METRICS:
        names = ", ".join(METRICS)
        raise ValueError(f"Unknown metric {metric!r}. Use {names}, a function or a Distance.")
    if METRICS[metric] is not Minkowski:
        return METRICS[metric]()
    if not (isinstance(p := POWERS.get(metric, p), Real) and float(p) >= 0.1):
        raise ValueError(f"p={p!r} will not do. Use a number of at least 0.1, such as 1, 2 or 3.")
    return Minkowski(float(p))


class Ruler:
    """Reads the training rows, learns from them, then measures between rows that it prepared."""

    def __init__(self, metric: Metric = "euclidean", p: float = 2, scale: Any = None) -> None:
        self.distance = as_distance(metric, p)
        kind = type(self.distance)
        self.name = metric if isinstance(metric, str) else kind.__name__
        if scale not in (None, *scaling.SCALINGS):
            raise ValueError(f"Unknown scale {scale!r}. Use None or one of {[*scaling.SCALINGS]}.")
        if (reads := self.distance.reads) not in READS:
            raise ValueError(f"{self.name} has reads={reads!r}. Use one of {READS[:-1]}.")
        either = reads == "numbers" and not self.distance.broadcasts
        self.reads = "numbers or objects" if either else reads
        self.scale = None if kind.scale == "ignored" else scale
        self.learns = kind.learn is not Distance.learn
        self.by_gaps = self.distance.depends_on == "gaps"
        self.unmapped = kind is Minkowski  # rows are their own coordinates
        self.by_columns = kind in (Minkowski, distances.SEuclidean) and self.distance.p >= 1
        self.ours = kind.__module__ in (__name__, distances.__name__)
        self.kept: Any = slice(None)  # the columns that the distance sees

    def read(self, X: Any, owner: str) -> Array:
        """Note the columns of a training table, and give its rows as the distance wants them."""
        kind, straight = type(self.distance), self.unmapped and self.distance.p == 2
        if is_sparse(X) and not (straight or kind in (distances.Cosine, distances.Jaccard)):
            raise TypeError(
                "Only the euclidean, cosine and jaccard distances take sparse rows. Choose one of "
                "those, or pass X.toarray()."
            )
        self.columns, rows = reader_for(X, self.reads, owner)
        if self.distance.columns is None or isinstance(self.distance.columns, Columns):
            object.__setattr__(self.distance, "columns", self.columns)  # it may be frozen
        self.dense = self.columns.dense  # an array of features, which a formula can take
        if self.scale and (kind.scale == "refused" or not self.dense):
            raise ValueError(
                f"scale={self.scale!r} would change the meaning of these rows under the "
                f"{self.name} distance. Use scale=None."
            )
        return rows

    def learn(self, rows: Array, labels: Array | None = None) -> None:
        """Learn the scaling, and whatever else the distance needs."""
        if self.distance.uses_labels and labels is None:
            raise ValueError(f"{self.name} learns from labels: use KNNClassifier or KNNRegressor.")
        steady = guards.without_noise(rows) if self.dense and (self.scale or self.learns) else rows
        if self.scale:
            self.center, spread = scaling.SCALINGS[self.scale](steady)
            self.spread = scaling.mute_constants(spread)
            # As zeros, constants would move a row's mean. A user's Distance counts on its columns.
            self.kept = spread > 0 if self.ours and not self.by_gaps else slice(None)
        if self.learns:
            taught = [labels] if self.distance.uses_labels else []
            self.distance.learn(flat(self.scaled(steady)), *taught)
        mapped = self.dense and type(self.distance).coordinates is not Distance.coordinates
        self.p = self.distance.p if mapped else None  # None: it is not one of Minkowski's
        if mapped and not self.ours:
            self._check_coordinates(self.prepare(rows[:: len(rows) // 8 + 1]).astype(float))

    def scaled(self, rows: Array) -> Array:
        """Spatial distances scale the gap instead: this rounds away that of large, close values."""
        if not self.scale or self.by_gaps:
            return rows
        return ((rows - self.center) / self.spread)[:, self.kept]

    def prepare(self, rows: Any) -> Array:
        """Make rows ready to measure, refusing any that this distance has no meaning for."""
        rows = self.scaled(rows)
        if type(self.distance).prepare is not Distance.prepare:
            ready = self.distance.prepare(rows.astype(float) if self.dense else flat(rows))
            rows = np.asarray(ready) if self.dense else np.fromiter(ready, object)[:, None]
        # Of sparse rows only the stored values are judged: a text may well have no known word.
        sparse = is_sparse(rows)
        values = rows.data[:, None] if sparse else flat(rows)
        for problem, bad in self.distance.refuses(values).items():
            if np.any(bad):
                row = rows.tocoo().row[bad.argmax()] if sparse else np.argmax(bad)
                raise ValueError(
                    f"Row {row} (counting from 0) {problem}{' once scaled' * bool(self.scale)}, "
                    f"so its {self.name} distance is not defined. Correct or drop the row, or "
                    "choose another metric."
                )
        return rows

    def measure(self, a: Array, b: Array) -> Array:
        """The distances between prepared rows, which broadcast against each other."""
        distance = self.distance
        if not distance.broadcasts:
            return checked(one_by_one(distance, a, b, self.dense))
        if self.by_gaps:
            return guards.in_safe_units(distance, distance.coordinates, self.gaps(a, b), distance.p)
        a, b = a.astype(float, copy=False), b.astype(float, copy=False)
        with np.errstate(divide="ignore"):  # histograms with no overlap are infinitely far apart
            found = np.asarray(distance(a, b), dtype=float)
        if found.shape != np.broadcast_shapes(a.shape, b.shape)[:-1]:
            raise ValueError(f"{self.name} gave no distance per pair of rows: sum with axis=-1.")
        if distance.depends_on == "directions":
            return guards.sharpened(found, distance.coordinates, distance.from_length, a, b)
        return checked(found)

    def gaps(self, a: Array, b: Array) -> Array:
        gaps = np.subtract(a, b, dtype=float)
        return gaps / self.spread if self.scale else gaps

    def coordinates(self, rows: Array, origin: Any = 0) -> Any:
        """Where rows lie in the space in which this distance is Minkowski's with power `p`.

        A spatial distance measures from a row, `origin`, so that a large offset costs no digits.
        """
        rows = self.gaps(rows, origin) if self.by_gaps else rows.astype(float)
        return self.distance.coordinates(rows)

    def parts(self, query: Any, rows: Any) -> tuple[Array, Any]:
        """What each feature adds to the distance from one query to each row, and their names."""
        used = np.arange(self.columns.count if self.dense else 0)
        if is_sparse(rows):
            used = np.union1d(query.indices, rows.indices)
            query, rows = query[:, used].toarray(), rows[:, used].toarray()
        if not len(used):
            return np.empty((len(rows), 0)), []
        a, b = query.astype(float), rows.astype(float)
        parts = self.distance.parts(*((self.gaps(a, b), 0 * a) if self.by_gaps else (a, b)))
        if parts is None:  # no formula to look inside: see what each gap would do on its own
            alone = np.eye(a.shape[1], dtype=bool)
            parts = np.transpose([self.measure(a, np.where(one, b, a)) for one in alone])
        parts = np.where(self.measure(a, b)[:, None] > 0, parts, 0.0)
        if parts.shape[1] != len(used[self.kept]):  # `prepare` made features of its own
            return parts, [f"feature {j}" for j in range(parts.shape[1])]
        every = np.zeros((len(b), len(used)))
        every[:, self.kept] = parts
        return every, self.columns.names or [f"feature {j}" for j in used]

    def _check_coordinates(self, rows: Array) -> None:
        placed = np.vstack([self.coordinates(row[None]) for row in rows])  # each must stand alone
        lengths = np.linalg.norm(placed[:, None] - placed, self.p, axis=-1)
        found, given = self.measure(rows[:, None], rows), self.distance.from_length(lengths)
        rises = (self.distance.from_length(0.99 * lengths) < given) | (given < 1e-12)
        if not (np.allclose(given, found, 1e-5, 1e-6 * found.max()) and rises.all()):
            raise ValueError(
                f"The coordinates of {self.name} do not give its distances at p={self.p}. Correct "
                "coordinates, p or from_length, which must keep rising, or leave them out."
            )


def flat(rows: Array) -> Array:
    """Objects are stored in a column, but a Distance gets them flat, in a copy."""
    return rows[:, 0].copy() if rows.dtype == object else rows


def checked(found: Array) -> Array:
    if not found.min() >= -1e-12:  # a 0 can come out as -1e-16
        raise ValueError(f"The metric gave {found.min()}, not one number, 0 or more.")
    return np.abs(np.maximum(found, 0))


def one_by_one(distance: Distance, a: Array, b: Array, dense: bool) -> Array:
    """Call a distance on each pair of rows or, unless they are `dense`, of objects."""
    a, b = np.broadcast_arrays(a, b)
    found = np.empty(a.shape[:-1])
    for i in np.ndindex(found.shape):
        # Rows of numbers go as copies, since a function may change its arguments.
        pair = (a[i].astype(float), b[i].astype(float)) if dense else (a[i][0], b[i][0])
        if not isinstance(value := distance(*pair), Real | np.bool_):
            raise ValueError(f"The metric gave {value!r} for {pair}, not one number, 0 or more.")
        found[i] = value
    return found
