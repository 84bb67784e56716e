"""Choose how to read rows, and read those that are no ordinary table."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..guards import Array
from .cells import is_number
from .columns import EXACT, Columns
from .tables import as_table, check_shape, has_names, is_frame, is_sparse

READS = ("numbers", "categories", "mixed", "anything", "text", "objects", "distances")
LONGEST_TEXT = 10_000  # letters; edit distance takes time in proportion to both lengths


def reader_for(X: Any, reads: str, owner: str) -> tuple[Any, Array]:
    """A reader that has noted the form of the training rows X, and those rows."""
    reader: Any
    if is_sparse(X):
        check_shape(X.shape, "sparse array")
        reader = SparseColumns(X, reads, owner)
    elif reads in ("text", "objects") or (reads == "numbers or objects" and not is_table(X)):
        reader = Objects(X, text=reads == "text")
    else:
        X = as_table(X)
        reader = (Matrix if reads == "distances" else Columns)(X, reads, owner)
    return reader, reader.encode(X)


def is_table(X: Any) -> bool:
    """Whether a user's function should get rows of numbers, rather than the items as they are."""
    if not isinstance(X, list | tuple):
        return has_names(X) or is_sparse(X) or np.ndim(X) in (0, 2)
    if X and all(type(row) is dict and row.keys() == X[0].keys() for row in X):
        return bool(X[0]) and all(map(is_number, X[0].values()))
    rows = all(isinstance(row, list | tuple) or getattr(row, "ndim", 0) == 1 for row in X)
    return rows and len(set(map(len, X))) == 1 and all(map(is_number, X[0]))


class SparseColumns(Columns):
    """Rows that are mostly zeros, kept in SciPy's compressed form."""

    dense = False

    def encode(self, X: Any, learn: bool = False) -> Any:
        from scipy.sparse import csr_array

        X = self._line_up(X) if is_sparse(X) and X.ndim == 2 else super().encode(X)
        check_shape(X.shape, "sparse array")
        if X.dtype.kind in "iu" and abs(csr_array(X).data).max(initial=0) > EXACT:
            raise ValueError(f"Sparse whole numbers above {EXACT} have too many digits to measure.")
        rows: Any = csr_array(X, dtype=float, copy=True)
        rows.sum_duplicates()
        rows.eliminate_zeros()
        if (bad := ~((abs(rows.data) > 1e-100) & (abs(rows.data) < 1e100))).any():
            row, value = rows.tocoo().row[bad.argmax()], rows.data[bad.argmax()]
            raise ValueError(
                f"Row {row} (counting from 0) holds {value}. Sparse values must not be NaN, and "
                "their size must lie between 1e-100 and 1e100."
            )
        return rows


class Matrix(Columns):
    """Distances measured beforehand, with one column for each training row."""

    dense = False

    def __init__(self, X: Any, reads: str, owner: str) -> None:
        super().__init__(X, reads, owner)
        if X.shape[0] != X.shape[1]:
            raise ValueError(f"Precomputed training distances must be square, not {X.shape}.")
        if is_frame(X) and set(X.index) == set(X.columns) and list(X.index) != self.names:
            self.names = list(X.index)  # column j must be the distance to row j
        rows = self.encode(X.iloc[:100] if is_frame(X) else X[:100])
        own = rows.diagonal()
        if ((own >= rows.max(axis=1)) & (own > rows.min(axis=1)) & (own < np.inf)).all():
            raise ValueError(
                "Each row is farthest from itself, so these look like similarities. Turn them "
                "into distances, such as 1 - similarity."
            )

    def encode(self, X: Any, learn: bool = False) -> Array:
        rows = super().encode(X)
        if rows.min() < -1e-12:
            raise ValueError(f"Negative values in data: a distance cannot be {rows.min()}.")
        return rows


class Objects:
    """Strings or any other objects, each in a row of its own."""

    dense, names, count = False, None, 1

    def __init__(self, X: Any, text: bool) -> None:
        self.text = text
        self.row_names = X.index if hasattr(X, "iloc") else None
        if self.row_names is None and all(isinstance(item, str) for item in self.encode(X)[:, 0]):
            self.row_names = np.array(list(X), dtype=object)

    def one(self, item: Any) -> list:
        return [item]

    def encode(self, X: Any, learn: bool = False) -> Array:
        if isinstance(X, str | Mapping | set) or hasattr(type(X), "columns") or not np.iterable(X):
            raise ValueError(f"Expected a flat list of items, but got one {type(X).__name__}.")
        items = X.to_pylist() if hasattr(X, "to_pylist") else list(X)
        check_shape((len(items), 1), "list")
        for i, item in enumerate(items if self.text else []):
            if not isinstance(item, str) or len(item) > LONGEST_TEXT:
                raise ValueError(
                    f"Item {i} (counting from 0) is {item!r:.40}. This distance takes a flat list "
                    f"of strings, each of at most {LONGEST_TEXT:,} letters."
                )
        return np.fromiter(items, object, len(items))[:, None]
