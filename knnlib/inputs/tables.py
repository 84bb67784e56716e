"""Bring every kind of table to one of two: a pandas DataFrame or a two-dimensional array."""

import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..guards import Array


def as_table(X: Any) -> Any:
    """X as a DataFrame if its columns have names, else as an array; in neither case empty."""
    table: Any = X.toarray() if is_sparse(X) else as_frame(X) if has_names(X) else as_array(X)
    if table.ndim == 1 and len(table):
        row = reprlib.repr(table[:7].tolist())
        raise ValueError(
            f"Expected a table of rows, but got the flat list {row}. For one row, write [{row}]. "
            "Reshape your data with np.reshape(X, (-1, 1)) if it is one feature of many rows."
        )
    check_shape(table.shape, type(X).__name__)
    if is_frame(table) and not table.columns.is_unique:
        name = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"More than one column is named {name!r}. Rename or drop one.")
    return table


def check_shape(shape: tuple, kind: str) -> None:
    if shape[:1] == (0,):
        raise ValueError("The table is empty: it has 0 rows. Pass at least one row.")
    if len(shape) != 2:
        raise ValueError(
            f"Expected a table of rows and columns, but got a {kind} of shape {shape}. Pass a list "
            "of rows, a 2-D array or a DataFrame; flatten images with X.reshape(len(X), -1)."
        )
    if shape[1] == 0:
        raise ValueError(
            f"The table has no columns: 0 feature(s) (shape={shape}) while a minimum of 1 is "
            "required."
        )


def has_names(X: Any) -> bool:
    if isinstance(X, list | tuple):
        return bool(X) and is_record(X[0])
    if isinstance(X, np.ndarray):
        return bool(X.dtype.names)
    return isinstance(X, Mapping) or hasattr(type(X), "columns")


def is_record(row: Any) -> bool:
    """A dict, a Series or a named tuple, unless pandas had to make up its fields' names."""
    named = isinstance(row, tuple) and all(name[0] != "_" for name in getattr(row, "_fields", "_"))
    return named or isinstance(row, Mapping) or hasattr(row, "iloc")


def as_frame(X: Any) -> Any:
    """A DataFrame from a dict of columns, one or more rows as dicts, or a Polars or Arrow table."""
    if is_frame(X):
        return X
    import pandas as pd

    if isinstance(X, Mapping):
        return pd.DataFrame(dict(X) if any(map(np.ndim, X.values())) else [dict(X)])
    if isinstance(X, np.ndarray):
        return pd.DataFrame(X)
    if isinstance(X, list | tuple):
        return pd.DataFrame([row._asdict() if hasattr(row, "_asdict") else row for row in X])
    if type(X).__module__.startswith("pyarrow"):  # it may hold a pandas index among its columns
        return X.to_pandas(integer_object_nulls=True)
    import narwhals as nw

    def values(column: Any) -> Any:
        if column.dtype in (nw.Enum, nw.Categorical):
            levels = getattr(column.dtype, "categories", None)
            return pd.Categorical(column.to_list(), levels, ordered=levels is not None)
        if column.dtype.is_numeric() and not (column.dtype.is_integer() and column.null_count()):
            return column.to_numpy()
        return np.array(column.to_list(), dtype=object)

    frame: Any = nw.from_native(X)
    columns = (frame.collect() if isinstance(frame, nw.LazyFrame) else frame).iter_columns()
    return pd.DataFrame({column.name: values(column) for column in columns})


def one_row(row: Any) -> Any:
    """A table of one row, from a flat list, a string, a dict, a Series or such a table."""
    if is_record(row) and not is_frame(row):
        row = [row] if isinstance(row, tuple) else dict(row)
    if not has_names(row) and not is_sparse(row):
        row = np.atleast_2d(as_array(list(row) if isinstance(row, str) else row))
    table = row.reshape(-1, row.shape[-1]) if is_sparse(row) else as_table(row)
    if table.shape[0] != 1:
        raise ValueError(f"Expected one row, but got {table.shape[0]}. Pass them one at a time.")
    return table


def as_array(values: Any) -> Array:
    """Like np.asarray, but numbers keep their type and digits, and masked ones become blank."""
    if hasattr(values, "mask") and isinstance(values, np.ndarray):
        values = values.tolist()
    try:
        array = np.asarray(values)
    except ValueError as error:
        lengths = [np.asarray(row, dtype=object).size for row in values]
        odd = next((i for i, length in enumerate(lengths) if length != lengths[0]), None)
        if odd is None:
            raise ValueError("Each cell must hold one value, not a list of them.") from error
        raise ValueError(
            f"Rows must be equally long, but row 0 has {lengths[0]} values and row {odd} has "
            f"{lengths[odd]}."
        ) from error
    if array.dtype.kind == "c":
        raise ValueError("Values must be real numbers. Complex data not supported.")
    rounded = isinstance(values, list) and array.dtype == float and (abs(array) >= 2**53).any()
    if rounded or (array.dtype.kind == "U" and not isinstance(values, np.ndarray)):
        return np.asarray(values, dtype=object)
    return array


def is_frame(X: Any) -> bool:
    return hasattr(X, "iloc") and X.ndim == 2


def is_sparse(X: Any) -> bool:
    return hasattr(type(X), "tocsr")
