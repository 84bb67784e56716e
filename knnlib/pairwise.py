"""Distances between given rows, without a model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import bulk
from .guards import Array
from .inputs.readers import is_table
from .inputs.tables import as_table, has_names, is_frame, one_row
from .plain import TIE
from .ruler import Metric, Ruler
from .workers import blocks, run


def distance(a: Any, b: Any, metric: Metric = "minkowski", p: float = 2, data: Any = None) -> float:
    """The distance between two rows.

    Parameters
    ----------
    a, b : list, array, Series, dict or str
        The rows. Each character of a string is one feature, except under ``"levenshtein"``.
    metric : str, function or Distance
        As for `KNNClassifier`: by default Euclidean distance, unless `p` is changed.
    p : float
        The power, for ``"minkowski"``.
    data : table, optional
        The rows from which ``"seuclidean"``, ``"mahalanobis"`` and ``"gower"`` learn how
        widely each feature varies. Those three require it.

    Examples
    --------
    >>> distance([0, 0], [3, 4])
    5.0
    >>> distance("1111", "1001", metric="hamming")
    2.0
    """
    ruler = Ruler(metric, p)
    if data is None and ruler.learns:
        raise ValueError(
            f"The {ruler.name} distance depends on how widely each feature varies, which two rows "
            "cannot show. Pass the whole table too: distance(a, b, metric, data=X)."
        )
    reads = ruler.distance.reads
    if reads in ("text", "objects") or (reads == "numbers or objects" and not is_table([a, b])):
        return float(pairwise_distances([a], [b], metric, p, data)[0, 0])
    a, b = one_row(a), one_row(b)
    if a.shape != b.shape and not (is_frame(a) and is_frame(b)):
        raise ValueError(f"a has {a.shape[1]} values and b has {b.shape[1]}. They must match.")
    return float(pairwise_distances(a, b, metric, p, data)[0, 0])


def pairwise_distances(
    A: Any, B: Any = None, metric: Metric = "minkowski", p: float = 2, data: Any = None
) -> Array:
    """The distance from every row of A to every row of B.

    Parameters
    ----------
    A, B : table
        Anything that a model can be fitted to. B defaults to A.
    metric, p
        As for `distance`.
    data : table, optional
        The rows from which ``"seuclidean"``, ``"mahalanobis"`` and ``"gower"`` learn. It
        defaults to B, which plays the part of the training rows.

    Returns
    -------
    array of shape (len(A), len(B))

    Examples
    --------
    >>> pairwise_distances([[0, 0]], [[3, 4], [6, 8]], metric="manhattan")
    array([[ 7., 14.]])
    """
    ruler = Ruler(metric, p)
    if ruler.distance.reads == "distances":
        raise ValueError("Precomputed rows are distances already. Name the metric to measure with.")
    B = A if B is None else B
    lists = isinstance(A, list) and isinstance(B, list)
    if ruler.distance.reads == "numbers or objects" and lists and not is_table(A + B):
        ruler.distance.reads = "objects"
    rows = ruler.read(B if data is None else data, "pairwise_distances")
    ruler.learn(rows)
    if data is not None:
        rows = ruler.columns.encode(B, learn=True)
    elif ruler.columns.names and has_names(A):
        extra = [name for name in as_table(A).columns if name not in ruler.columns.names]
        if extra:
            raise ValueError(f"Only the first has the columns {extra}. Both need the same ones.")
    A, B = ruler.prepare(ruler.columns.encode(A)), ruler.prepare(rows)
    tiny = ruler.dense and A.size * len(B) < 50_000
    if tiny or (ruler.p is None and bulk.quickest(ruler, B) is bulk.Table):
        return bulk.measure_all(ruler, A, B)
    # Shortcuts are symmetric, and work best along the longer side.
    return fill(ruler, A, B) if A.shape[0] >= B.shape[0] else fill(ruler, B, A).T


def fill(ruler: Ruler, A: Array, B: Array) -> Array:
    """Take a shortcut, and leave to the formula the entries that its rounding could spoil."""
    found = np.empty((A.shape[0], B.shape[0]))
    table = None if ruler.p else bulk.quickest(ruler, A)(ruler, A)
    for across in blocks(B.shape[0], B.shape[0] if ruler.dense else 512):
        measure, margin = table.against(B[across]) if table else by_coordinates(ruler, A, B)

        def fill_rows(down: slice) -> None:
            part = found[down, across] = measure(down)  # noqa: B023
            if not part.min() >= np.max(margin) / TIE:  # noqa: B023
                a, b = np.nonzero(~(part >= margin / TIE))  # noqa: B023
                a, b = a + down.start, b + across.start  # noqa: B023
                found[a, b] = bulk.measure_pairs(ruler, A, a, B, b)

        run(fill_rows, blocks(A.shape[0], 2 * bulk.PIECE // (across.stop - across.start)))
    return found


def by_coordinates(ruler: Ruler, A: Array, B: Array) -> tuple[Callable, Array | float]:
    """SciPy's compiled loops, in coordinates where the distance is Minkowski's."""
    p, from_length = ruler.distance.p, ruler.distance.from_length
    origin = 0 if ruler.unmapped else B[0]
    A, B = ruler.coordinates(A, origin), ruler.coordinates(B, origin)
    safe = 10 ** (280 / max(p if p < np.inf else 1, 1))
    least = 1 / safe if ruler.unmapped else np.maximum(1e-3 * np.abs(B).max(1, initial=0), 1 / safe)

    def measure(down: slice) -> Array:
        lengths = bulk.cdist(A[down], B, "minkowski", p=p)
        with np.errstate(all="ignore"):
            top = np.minimum(lengths.max(), safe)
            # Near opposite places, or histograms with no overlap, a length has too few digits.
            if top == safe or not from_length(top * (1 - 1e-14)) > from_length(top) * (1 - 1e-12):
                lengths[lengths >= 0.999 * top] = np.nan
            return from_length(lengths)

    with np.errstate(all="ignore"):
        return measure, TIE * from_length(np.asarray(least))
