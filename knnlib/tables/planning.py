"""Decide how to use a table for kNN: which columns are features, and what kind of label it has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from knnlib.tables.reading import read_table
from knnlib.tuning.folds import deal

FEWEST_ROWS = 20
MOST_NUMBERED_CLASSES = 10
IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[\W_])(id|key|no|nr|num|number|code|zip|rownames)\.?$)|[a-z](I[dD]|No|Number)$|#$"
)


@dataclass(frozen=True, repr=False, eq=False)
class Plan:
    """What `make_plan` decided about a `table`.

    Attributes
    ----------
    label : str
        The column to predict.
    task : {"classes", "numbers"}
        What kind of thing that is.
    decisions : DataFrame
        For each other column, its ``use`` (number, category, date or dropped) and ``why``.
    """

    label: str
    task: str
    decisions: pd.DataFrame
    table: pd.DataFrame

    def columns(self, *uses: str) -> list[str]:
        """Return the names of the columns that are used in one of these ways."""
        return list(self.decisions.index[self.decisions["use"].isin(uses)])

    def features(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the feature columns of any rows, old or new, with dates as days."""
        names = self.columns("number", "category", "date")
        if absent := [name for name in names if name not in table]:
            raise ValueError(
                f"The rows lack the columns {absent}. Add them, or drop them from the plan."
            )
        X = table[names].copy()
        for name in self.columns("date"):
            X[name] = as_days(X[name])
        return X

    def examples(self, table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
        """Return the features and labels, X and y, of the rows that have a label."""
        labeled = table.dropna(subset=[self.label])
        y = labeled[self.label]
        if self.task == "classes":  # 1, not the 1.0 that a column with blanks holds
            y = y.map("{:.15g}".format if holds_numbers(y) else str)
        return self.features(labeled), y

    def test_rows(self, y: pd.Series) -> np.ndarray:
        """Mark a random fifth of the rows, with a like share of each class, for testing."""
        classes = pd.factorize(y)[0] if self.task == "classes" else np.zeros(len(y), dtype=int)
        return deal(classes, None, folds=5, seed=0) == 0

    def read_new(self, path: str | Path, **options: Any) -> pd.DataFrame:
        """Read a second file, holding each column to the kind that it had in the first."""
        return read_table(path, like=self.table, **options)


def make_plan(
    table: pd.DataFrame,
    label: str,
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    task: str | None = None,
) -> Plan:
    """Choose the features of a table. The rules for that never look at the labels' values.

    Parameters
    ----------
    table : DataFrame
        As from `knnlib.read_table`. Rows with a blank label play no part.
    label : str
        The column to predict.
    drop, keep : str or list of str
        Columns to leave out, or to use, whatever the rules say.
    task : {"classes", "numbers"}, optional
        By default, text and up to ten distinct whole numbers are classes.

    Examples
    --------
    >>> table = pd.DataFrame({"id": range(20), "size": [1.5, 2.5] * 10, "kind": ["a", "b"] * 10})
    >>> plan = make_plan(table, "kind")
    >>> plan.task, plan.columns("dropped")
    ('classes', ['id'])
    """
    _, drop, keep = (find_columns(table, names) for names in ([label], drop, keep))
    if both := [name for name in keep if name in [label, *drop]]:
        raise ValueError(f"{both[0]!r} cannot be kept: it is the label, or is also to be dropped.")
    labeled = table.dropna(subset=[label])
    if len(labeled) < FEWEST_ROWS:
        raise ValueError(
            f"Only {len(labeled)} rows have a value for {label!r}. "
            f"Training and testing need at least {FEWEST_ROWS}."
        )
    task = _find_task(labeled[label], task)

    rows = {}
    for name in labeled.columns.drop(label):
        column = labeled[name]
        reason = "you asked" if name in drop else "" if name in keep else _reason_to_drop(column)
        rows[name] = ("dropped", reason) if reason else _describe(column)
    decisions = pd.DataFrame.from_dict(rows, orient="index", columns=["use", "why"])
    if (decisions["use"] == "dropped").all():
        reasons = decisions["why"].to_dict()
        raise ValueError(f"No column is left to use as a feature: {reasons}. Name some to keep.")
    return Plan(label, task, decisions, table)


def find_columns(table: pd.DataFrame, names: str | Sequence[str] | None) -> list[str]:
    """Return no name, one name or several as a list, if the table has them all."""
    names = [names] if isinstance(names, str) else [] if names is None else list(names)
    for name in names:
        if name not in table:
            close = get_close_matches(str(name), list(map(str, table)), n=1)
            hint = f"Did you mean {close[0]!r}?" if close else f"The columns are {list(table)}."
            raise ValueError(f"There is no column {name!r}. {hint}")
    return names


def as_days(dates: pd.Series) -> pd.Series:
    return (pd.to_datetime(dates) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)


def holds_numbers(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def is_whole(column: pd.Series) -> bool:
    return holds_numbers(column) and bool((column.dropna() % 1 == 0).all())


def _find_task(y: pd.Series, task: str | None) -> str:
    if task not in (None, "classes", "numbers"):
        raise ValueError(f'task must be "classes" or "numbers", not {task!r}.')
    if is_datetime64_any_dtype(y):
        raise ValueError(f"{y.name!r} holds dates. Predict a number instead, such as days to wait.")
    if y.nunique() == 1:
        raise ValueError(f"Every row has the same {y.name!r}, so there is nothing to predict.")
    if holds_numbers(y):
        few = is_whole(y) and y.nunique() <= MOST_NUMBERED_CLASSES
        return task or ("classes" if few else "numbers")
    if task == "numbers" or y.is_unique:
        raise ValueError(
            f"{y.name!r} holds text, such as {y.iloc[0]!r}, "
            + ("not numbers." if task == "numbers" else "and no two rows share a class.")
        )
    return "classes"


def _reason_to_drop(column: pd.Series) -> str:
    """Say why a column would not help, or return "" if it might."""
    filled, distinct = column.count(), column.nunique()
    is_text = not is_numeric_dtype(column) and not is_datetime64_any_dtype(column)
    if filled < len(column) / 2:
        return f"blank in {len(column) - filled} of {len(column)} rows"
    if distinct == 1:
        return "the same in every row that has it"
    if is_text and distinct > filled / 2:
        return f"an identifier or free text: {distinct} different values"
    if is_whole(column):
        if IDENTIFIER_NAME.search(str(column.name)) and distinct >= min(FEWEST_ROWS, filled):
            return "an identifier, going by its name"
        # Measurements this crowded would repeat by chance: some ten times, at the second limit.
        crowded = column.max() - column.min() < max(2 * filled, filled**2 / 20)
        is_time = re.search("(?i)year|week|day|time", str(column.name))
        if distinct == filled and crowded and not is_time:
            return "an identifier: it numbers the rows"
    return ""


def _describe(column: pd.Series) -> tuple[str, str]:
    blanks = f"; {column.isna().sum()} blank" if column.hasnans else ""
    if is_datetime64_any_dtype(column):
        return "date", f"counted in days{blanks}"
    if holds_numbers(column):
        return "number", f"from {column.min():.6g} to {column.max():.6g}{blanks}"
    return "category", f"{column.nunique()} values{blanks}"


def unused_name(name: str) -> Path:
    """Return the name, with a number added if that is needed to leave every file untouched."""
    path = Path(name)
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(other for other in numbered if not other.exists()) if path.exists() else path
