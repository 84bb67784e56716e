"""Simulated factory parts: a different table for each student, and all equally hard."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

SENSORS = ["a", "b", "c", "d", "e", "f"]
ALLOYS = np.array(["brass", "bronze", "steel"])
ROWS = 1200
MISLABELED = 120


def simulate_assignment(seed: int) -> tuple[pd.DataFrame, pd.Series]:
    """Make up one student's data for the book's assignment.

    Six sensors have measured each of 1,200 metal parts, and the label is the part's alloy. The
    seed changes the answers, but not the difficulty.

    Parameters
    ----------
    seed : int
        A whole number, 0 or more. The same seed gives the same parts.

    Returns
    -------
    X : DataFrame of shape (1200, 6)
        The readings of sensors ``a`` to ``f``.
    y : Series
        ``"brass"``, ``"bronze"`` or ``"steel"``.

    Examples
    --------
    >>> X, y = simulate_assignment(seed=7)
    >>> X.shape, sorted(set(y))
    ((1200, 6), ['brass', 'bronze', 'steel'])
    """
    import pandas as pd

    # NumPy would take None and give new data on every run, which no answer key could match.
    if not isinstance(seed, Integral) or seed < 0:
        raise ValueError(f"seed={seed!r} will not do. Give your seed: a whole number, 0 or more.")
    rng = np.random.default_rng(seed)

    # Six clumps on a ring, with each alloy in two opposite ones. Turning the ring changes the
    # picture and leaves the overlap between the clumps as it is.
    clump = rng.permutation(ROWS) % 6
    angle = 2 * np.pi * (clump / 6 + rng.random())
    useful = np.column_stack([np.cos(angle), np.sin(angle)]) + rng.normal(0, 0.25, (ROWS, 2))
    useless = rng.normal(0, useful.std(), (ROWS, len(SENSORS) - 2))

    alloy = clump % 3
    wrong = rng.choice(ROWS, MISLABELED, replace=False)
    alloy[wrong] = (alloy[wrong] + rng.integers(1, 3, MISLABELED)) % 3

    # The widest unit always goes to a useless sensor, so not scaling costs everyone the same.
    units = np.append(rng.permutation([0.01, 0.1, 1, 10, 100]), 50_000) * rng.uniform(1, 3)
    readings = (np.hstack([useful, useless]) + rng.uniform(5, 9, len(SENSORS))) * units
    X = pd.DataFrame(rng.permutation(readings, axis=1).round(5), columns=SENSORS)
    return X, pd.Series(ALLOYS[alloy], name="alloy")
