"""Turn a table into a checked array of numbers, column by column."""

import reprlib
from typing import Any

import numpy as np

from ..guards import Array
from .cells import as_days, as_numbers, category_codes, is_blank, kind_of
from .tables import as_table, is_frame, one_row

EXACT = 2**53  # a float holds every whole number up to this one
LARGEST = 1e300  # beyond this, a gap between two values may not fit in a float
ANY_TABLE = "KNNClassifierCV or KNNRegressorCV"


class Columns:
    """The training table's columns: their names, and the categories of those that hold text.

    Categories become their numbers in sorted order (0, 1, 2, ...), or their ranks if they have an
    order. `reads` is that of the Distance: it says whether categories, blanks and dates may occur.
    """

    dense = True
    one = staticmethod(one_row)

    def __init__(self, X: Any, reads: str, owner: str) -> None:
        self.reads, self.owner = reads, owner
        self.count: int = X.shape[1]
        self.names: list | None = list(X.columns) if is_frame(X) else None
        self.row_names = X.index if is_frame(X) else None
        self.categories: dict[int, dict] = {}
        self.is_category, self.is_date = np.zeros((2, self.count), dtype=bool)
        if reads in ("categories", "mixed", "anything") and not all_numeric(X):
            for j in range(self.count):
                self._note(j, column(X, j))

    def _note(self, j: int, values: Any) -> None:
        kind = kind_of(values, self.name(j), few=10 if self.reads == "anything" else 0)
        self.is_date[j] = kind == "dates"
        if kind != "categories":
            return
        if getattr(values.dtype, "ordered", False) and self.reads != "categories":
            self.categories[j] = {level: i for i, level in enumerate(values.dtype.categories)}
        else:
            self.categories[j], self.is_category[j] = {}, True
            self._add_categories(j, values)

    def _add_categories(self, j: int, values: Any) -> None:
        known = self.categories[j]
        for value in sorted((v for v in set(values.tolist()) if not is_blank(v)), key=str):
            known.setdefault(value, len(known))

    def encode(self, X: Any, learn: bool = False) -> Array:
        """Check a table against these columns and give its numbers; `learn` adds categories."""
        X = self._line_up(as_table(X))
        if all_numeric(X) and not self.categories and not self.is_date.any():
            rows = np.asarray(X)
            if rows.dtype == object:  # pandas gives this for a mix of booleans and numbers
                rows = rows.astype(float)
        else:
            rows = np.column_stack([self._numbers(X, j, learn) for j in range(self.count)])
        if not -EXACT < float(rows.min()) <= float(rows.max()) < EXACT:  # NaN fails this too
            self._check_finite(rows)
            self._check_exact(X, rows)
        return rows

    def name(self, j: int) -> str:
        """Column j, as an error message calls it."""
        return f"column {self.names[j]!r}" if self.names else f"column {j}"

    def _line_up(self, X: Any) -> Any:
        if self.names and is_frame(X) and list(X.columns) != self.names:
            if missing := [name for name in self.names if name not in X.columns]:
                raise ValueError(
                    f"These columns of the training rows are missing: {reprlib.repr(missing)}. "
                    f"The columns given are {reprlib.repr(list(X.columns))}."
                )
            return X[self.names]
        if X.shape[1] != self.count:
            hint = " For items of unequal length, fit to a pandas Series of them."
            raise ValueError(
                f"Every row needs {self.count} values, one for each feature: X has {X.shape[1]} "
                f"features, but {self.owner} is expecting {self.count} features as input."
                + hint
                * self.reads.endswith("objects")
            )
        return X

    def _numbers(self, X: Any, j: int, learn: bool) -> Array:
        values, where = column(X, j), self.name(j)
        if j in self.categories:
            ordered = not self.is_category[j]
            codes = category_codes(values.tolist(), self.categories[j], where, ordered)
            if learn and (codes < 0).any():
                self._add_categories(j, values)
                return self._numbers(X, j, learn)
            return codes
        if self.is_date[j] and self.reads == "anything":
            return as_days(values, where)
        if self.is_date[j] or values.dtype.kind in "mM":
            raise ValueError(
                f"There are dates or times in {where}. Turn them into numbers, such as days since "
                f"the first date, leave the column out, or fit a {ANY_TABLE} to them."
            )
        if np.asarray(values).dtype.kind in "biuf":
            return np.asarray(values, dtype=float)
        advice = "Correct the value or leave the column out."
        if self.reads.startswith("numbers"):
            advice += f" {ANY_TABLE} take dates and categories, and metric='gower' categories."
        return as_numbers(values.tolist(), where, advice)

    def _check_finite(self, rows: Array) -> None:
        bad = np.abs(rows) > np.float64(np.inf if self.reads == "distances" else LARGEST)
        if self.reads not in ("mixed", "anything"):
            bad |= np.isnan(rows)
        if bad.any():
            i, j = np.unravel_index(bad.argmax(), bad.shape)
            where = f"The value in row {i}, {self.name(int(j))} (counting from 0)"
            if np.isnan(rows[i, j]):
                raise ValueError(
                    f"{where} is blank (NaN). Fill it in, drop the row, or use {ANY_TABLE}, which "
                    "take blanks."
                )
            raise ValueError(f"{where} is {rows[i, j]}. Values must lie within ±{LARGEST}.")

    def _check_exact(self, X: Any, rows: Array) -> None:
        for j in np.flatnonzero((np.abs(rows) >= np.float64(EXACT)).any(axis=0)).tolist():
            values = column(X, j)
            for i, value in enumerate([] if values.dtype.kind == "f" else values.tolist()):
                if isinstance(value, int) and float(value) != value:
                    raise ValueError(
                        f"The value in row {i}, {self.name(j)} (counting from 0) is {value}, which "
                        "has too many digits to measure exactly. Subtract a common starting value, "
                        "or convert the column to float if its last digits do not matter."
                    )


def column(X: Any, j: int) -> Any:
    return X.iloc[:, j] if is_frame(X) else X[:, j]


def all_numeric(X: Any) -> bool:
    dtypes = set(X.dtypes.tolist()) if is_frame(X) else [X.dtype]
    return all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes)
