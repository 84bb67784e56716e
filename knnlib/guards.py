"""Every guard against overflow and rounding, kept here so that the formulas stay plain."""

from collections.abc import Callable
from typing import Any

import numpy as np

Array = np.ndarray


def sum_of_squares(rows: Array) -> Array:
    """The same as (rows**2).sum(axis=-1), in one pass."""
    return np.einsum("...j,...j->...", rows, rows)


def divide(top: Array, bottom: Array) -> Array:
    """Divide, taking 0 / 0 as 0."""
    return top / np.where(bottom == 0, 1, bottom)


def unit(rows: Array) -> Array:
    """Stretch or shrink each row to length 1. A row of zeros stays as it is."""
    squares = sum_of_squares(rows)
    if not 1e-280 < squares.min() <= squares.max() < 1e280:  # they vanished or overflowed
        rows = divide(rows, np.abs(rows).max(axis=-1, keepdims=True))
        squares = np.maximum(sum_of_squares(rows), 1)
    return rows * (1 / np.sqrt(squares))[..., None]


def centered(rows: Array) -> Array:
    """Subtract from each row its own mean."""
    rows = rows - rows[..., :1]  # a large shared offset would cost the mean its last digits
    return rows - rows.mean(axis=-1, keepdims=True)


def sin(degrees: Array) -> Array:
    return np.sin(degrees * (np.pi / 180))


def cos(degrees: Array) -> Array:
    """Exactly 0 at 90 degrees, which the cosine of a rounded π / 2 is not."""
    return sin(90 - np.abs(degrees))


def extremes(rows: Any) -> tuple[Array, Array]:
    """Each column's smallest and largest value, ignoring blanks."""
    if not isinstance(rows, np.ndarray):  # sparse
        return rows.min(axis=0).toarray().ravel(), rows.max(axis=0).toarray().ravel()
    if rows.shape[1] < 12:  # NumPy is slow along short rows
        rows = np.asfortranarray(rows)
    return np.fmin.reduce(rows).astype(float), np.fmax.reduce(rows).astype(float)


def differ(low: Array, high: Array, kind: np.dtype | type = float) -> Array:
    """Whether values are further apart than 0.3 and 0.1 + 0.2. Whole numbers are never rounded."""
    noise = (4 * np.finfo(np.float32).eps if kind == np.float32 else 4e-15) * np.abs(high)
    return high - low > np.where((low % 1 == 0) & (high % 1 == 0), 0, noise)


def level(rows: Array) -> Array:
    """Which rows hold one value throughout, apart from rounding."""
    level = np.isclose(rows[:, 0], rows[:, -1], atol=0)  # a quick first look
    level[level] = ~differ(rows[level].min(axis=1) * 1.0, rows[level].max(axis=1))
    return level


def without_noise(rows: Array) -> Array:
    """Floats to learn spreads from: a column that varies only by rounding is made constant."""
    steady = np.array(rows, dtype=float, order="F")  # learning goes column by column
    low, high = extremes(steady)
    constant = ~differ(low, high, rows.dtype)
    steady[:, constant] = np.minimum(steady[:, constant], low[constant])
    return steady


def longest_safe(p: float) -> float:
    """Lengths between this and its inverse have p-th powers that a float can hold."""
    return 10 ** (280 / (max(p, 1) if p < np.inf else 1))


def in_safe_units(formula: Callable, coordinates: Callable, gaps: Array, p: float) -> Array:
    """The length of each gap. To a float 1e-200 squared is 0, so such gaps change units first."""
    safe = longest_safe(p)
    with np.errstate(over="ignore", invalid="ignore"):
        lengths = formula(gaps, 0)
        if (extreme := ~((lengths > 1 / safe) & (lengths < safe))).any():
            units = np.abs(coordinates(gaps[extreme])).max(axis=-1, initial=0)
            again = units * formula(divide(gaps[extreme], units[:, None]), 0)
            lengths[extreme] = np.where(units < np.inf, again, np.inf)
    return lengths


def sharpened(
    found: Array, direction: Callable, from_length: Callable, a: Array, b: Array
) -> Array:
    """1 - cos loses its digits at tiny angles. The gap between the two directions keeps them."""
    if (tiny := found < 1e-4).any():
        a, b = (rows[tiny] for rows in np.broadcast_arrays(a, b))
        gaps = np.sqrt(sum_of_squares(direction(a) - direction(b)))
        found[tiny] = from_length(np.where(gaps < 1.4e-14, 0, gaps))  # so small a gap is rounding
    return found


def unshared(gaps: Array, rest: Array, run: Array, far: float, p: float) -> Array:
    """The length of each row's gaps and `rest`, less each far gap that its whole run has at least.

    Subtracting column by column lets equal gaps cancel exactly. Each run has its own units.
    """
    firsts = np.flatnonzero(np.diff(run, prepend=-1))

    def least(values: Array) -> Array:
        return np.minimum.reduceat(values, firsts)[run]

    sides, gaps = np.sign(gaps), np.abs(gaps)
    units = least(np.maximum(gaps.max(axis=1, initial=0), rest))[:, None]
    if p == np.inf:  # only the largest gap counts, in whichever column it is
        gaps, sides = np.column_stack([rest, gaps]), np.column_stack([0 * rest, sides])
        at = gaps.argmax(axis=1, keepdims=True)
        sides = at * np.take_along_axis(sides, at, 1)
        gaps, rest, p = np.take_along_axis(gaps, at, 1), 0 * rest, 1
    shared = least(gaps)
    both_ways = least(sides) != -least(-sides)  # only then can equal gaps round differently
    gaps = np.where(both_ways & (gaps <= shared * (1 + 1e-9)), shared, gaps)
    shared *= shared > far
    left = (gaps > shared) * np.abs((gaps / units) ** p - (shared / units) ** p)
    return (left.sum(axis=1) + (rest / units[:, 0]) ** p) ** (1 / p)
