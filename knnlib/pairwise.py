"""Distances between given rows, without a model."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from . import bulk
from .distances import Correlation, Cosine
from .guards import Array, longest_safe, sum_of_squares
from .inputs.readers import is_table
from .inputs.tables import as_table, has_names, is_frame, one_row
from .plain import TIE
from .ruler import Metric, Ruler
from .workers import blocks, product, run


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
    reads = ruler.reads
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
    alone, B = B is None or B is A, A if B is None else B
    lists = isinstance(A, list) and isinstance(B, list)
    if ruler.reads == "numbers or objects" and lists and not is_table(A + B):
        ruler.reads = "objects"
    rows = ruler.read(B if data is None else data, "pairwise_distances")
    ruler.learn(rows)
    if data is not None:
        if ruler.dense and not ruler.columns.names and has_names(B):
            ruler.columns.names = list(as_table(B).columns)  # so that A is matched to B by name
        rows = ruler.columns.encode(B, learn=True)
    elif ruler.columns.names and has_names(A):
        extra = [name for name in as_table(A).columns if name not in ruler.columns.names]
        if extra:
            raise ValueError(f"Only the first has the columns {extra}. Both need the same ones.")
    ready, B = ruler.prepare(ruler.columns.encode(A)), ruler.prepare(rows)
    A = ruler.distance.as_query(ready)
    alone = alone and A is ready
    tiny = ruler.dense and A.size * len(B) < 50_000
    if tiny or (ruler.p is None and bulk.quickest(ruler, B) is bulk.Table):
        return bulk.measure_all(ruler, A, B)
    # Shortcuts are symmetric, and work best along the longer side.
    found = fill(ruler, A, B) if A.shape[0] >= B.shape[0] else fill(ruler, B, A).T
    for down in blocks(len(found), 64) if alone else []:  # to the last digit, as SciPy demands
        found[down, down] = np.minimum(found[down, down], found[down, down].T)
        found[down.stop :, down] = found[down, down.stop :].T
    return found


def fill(ruler: Ruler, A: Array, B: Array) -> Array:
    """Take a shortcut, and leave to the formula the entries that its rounding could spoil."""
    found = np.empty((A.shape[0], B.shape[0]))
    table = None if ruler.p else bulk.quickest(ruler, A)(ruler, A)

    def fill_rows(across: slice, measure: Callable, least: Any, down: slice) -> None:
        part = found[down, across] = measure(down)
        if (most := np.max(least)) and not part.min() >= most:
            a, b = np.divmod(np.flatnonzero(~(part >= least)), part.shape[1])
            a, b = a + down.start, b + across.start
            found[a, b] = bulk.measure_pairs(ruler, A, a, B, b)

    for across in blocks(B.shape[0], B.shape[0] if ruler.dense else 512):
        measure, least = table.against(B[across]) if table else by_coordinates(ruler, A, B)
        least = least / TIE ** (1 / table.power) if table else least
        parts = blocks(A.shape[0], 2 * bulk.PIECE // max(across.stop - across.start, 32))
        run(partial(fill_rows, across, measure, least), parts)
    return found


@np.errstate(all="ignore")
def by_coordinates(ruler: Ruler, A: Array, B: Array) -> tuple[Callable, Array | float]:
    """Measure where the distance is Minkowski's. With it comes the least distance to be trusted."""
    p, from_length = ruler.distance.p, ruler.distance.from_length
    if ruler.unmapped and p in (1, np.inf):  # no power to round or overflow
        return lambda down: bulk.cdist(A[down].astype(float), B, "minkowski", p=p), 0.0
    one_minus_cosine = type(ruler.distance) in (Cosine, Correlation)
    by_product = one_minus_cosine or (p == 2 and A.shape[1] >= 8 and len(B) > 32)
    exact = ruler.unmapped and not by_product
    origin = 0 if exact else B[0]
    B, safe = ruler.coordinates(B, origin), longest_safe(p)
    if one_minus_cosine:  # directions may lie close together, so measure them from the first
        center, B = B[0], B - B[0]
    squares = sum_of_squares(B)
    if by_product:
        probes = np.column_stack([-2 * B, np.ones(len(B)), squares]) / (1 + one_minus_cosine)

    @np.errstate(all="ignore")
    def measure(down: slice) -> Array:
        points = A[down].astype(float, copy=False) if exact else ruler.coordinates(A[down], origin)
        if one_minus_cosine:
            points -= center
        if by_product:  # |a|² - 2 a·b + |b|², which is twice 1 - cos
            points = np.column_stack([points, sum_of_squares(points), np.ones(len(points))])
            lengths = product(points, probes)
            if one_minus_cosine:
                return lengths
            np.sqrt(lengths, out=lengths)
        else:
            lengths = bulk.cdist(points, B, "minkowski", p=p)
        top = np.fmin(np.fmax.reduce(lengths, axis=None), safe)
        # Near opposite places, or histograms with no overlap, a length has too few digits.
        if top == safe or not from_length(top * (1 - 1e-14)) > from_length(top) * (1 - 1e-12):
            lengths[lengths >= 0.999 * top] = np.nan
        return from_length(lengths)

    rounding = 0 if exact else (2e-3 if by_product else 1e-4) * np.sqrt(squares * B.shape[1])
    return measure, from_length(np.maximum(rounding, 1e-6 if one_minus_cosine else 1 / safe))
