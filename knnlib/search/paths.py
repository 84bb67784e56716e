"""Choose the filter that suits a search. The thresholds come from timing, and change no answer."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..guards import Array
from ..ruler import Ruler
from .product import Product
from .projection import Projection
from .scan import Formula, Minima, Powers, Scan, Shortcut
from .sieve import Filter, Wanted
from .tree import Tree

SMALL = 500_000  # values to compare: such a job is not worth importing SciPy for


def choose_filter(index: Any, wanted: Wanted) -> Callable[..., Filter]:
    """`asked` counts this search's queries and all earlier ones: set-up pays only for many."""
    ruler, rows, asked, k = index.ruler, index.points.rows, index.asked, wanted.k
    if not ruler.dense:
        return Shortcut
    n, p = len(rows), ruler.p
    small = asked * rows.size < SMALL
    if asked * rows.size < 5000 or n == k:
        return Filter
    if (asked < 3 and ruler.distance.broadcasts) or rows.shape[1] > 1_000_000:
        return Formula  # float32 sums that long round too much to rule anything out
    if p is None:
        return Formula if small and ruler.distance.reads != "numbers" else Shortcut
    if small:
        return Product if p == 2 else Formula
    m, lopsided = index.layout
    if not m or p < 1 or Powers.LARGEST_P < p < np.inf:
        return Formula
    # Each extra column about triples a tree's work. Its rival, where p is 2, is a fast one.
    few_columns = m <= 16 and n > (6 if p == 2 else 0.5) * 3**m
    if (few_columns or lopsided) and n > 10 * k and asked > 200:
        return Tree
    if p == 1 and 300 <= m <= 100_000:
        return Minima
    if p != 2:
        return Scan if p in (1, np.inf) else Powers
    many = 2000 if ruler.by_gaps else 4000  # rows of length 1 cast weaker shadows
    wide = m >= 400 and n >= max(5000, 200 * k) and asked >= many and wanted.radius is None
    return Projection if wide else Product


def survey(ruler: Ruler, rows: Array) -> tuple[int, bool]:
    """The number of coordinates, and whether a few dwarf the rest, as dates in nanoseconds do.

    A product then rounds the rest away, while a tree soon has the large ones behind it.
    """
    sample = np.sort(ruler.coordinates(rows[:: len(rows) // 16 + 1], rows[0]), axis=0)
    widths = sample[-1 - len(sample) // 8] - sample[len(sample) // 8]
    varied = np.sort(widths[widths > 0])
    return len(widths), len(varied) > 1 and varied[-1] / 1e5 > varied[(len(varied) - 1) // 2]
