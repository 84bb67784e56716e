"""Rows that must not vouch for one another: copies of a record, and rows of a later time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..guards import Array
from ..inputs.labels import as_labels, distinct


def as_times(time: Any, n: int, X: Any) -> Array:
    """Each of the n rows' place among the different times, counted from 0."""
    moments, places = distinct(as_labels(time, n, "time", X))
    if isinstance(moments[0], str):
        raise ValueError(
            f"time holds text, such as '{moments[0]}', whose order is unclear. "
            "Give dates or numbers, as from pandas.to_datetime."
        )
    return places


def number_copies(columns: Sequence[Array], y: Array) -> Array | None:
    """Number the rows so that copies of a record share a number. None if there are no copies.

    Rows also repeat when there are few values to go round, as in a table of sex and ticket class.
    New rows will repeat them too, so those are no copies.
    """
    records = number_rows(columns)
    repeated = np.bincount(records)[records] > 1
    if not repeated.any():
        return None
    rng = np.random.default_rng(0)
    by_chance = number_rows([rng.permutation(column) for column in columns])
    few_values = by_chance.max() < len(y) / 3 or records.max() < len(y) / 6
    with_label = number_rows([records, y])
    disagree = np.bincount(with_label)[with_label] < np.bincount(records)[records]
    return None if few_values or disagree[repeated].mean() > 0.5 else records


def number_rows(columns: Sequence[Array]) -> Array:
    """The same number, counted from 0, for rows that are equal in every column."""
    numbers = np.zeros(len(columns[0]), dtype=np.int64)
    for column in columns:
        codes = np.unique(column, return_inverse=True)[1]
        numbers = np.unique(numbers * len(codes) + codes, return_inverse=True)[1].astype(np.int64)
        if numbers.max() == len(numbers) - 1:  # every row already differs
            break
    return numbers.astype(np.intp)
