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
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from knnlib.tables.columns import spelling_key
from knnlib.tables.reading import read_table
from knnlib.tuning.folds import deal

FEWEST_ROWS = 20
MOST_NUMBERED_CLASSES = 10
IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[\W_])(id|key|no|nr|num|number|code|zip|rownames)\.?$)|[a-z]I[dD]$"
)


@dataclass(frozen=True, repr=False, eq=False)
class Plan:
    """What `make_plan` decided.

    Attributes
    ----------
    label : str
        The column to predict.
    task : {"classes", "numbers"}
        What kind of thing that is.
    decisions : DataFrame
        For each other column, its ``use`` (number, category, date or dropped) and ``why``.
    spellings : dict
        For each column of categories, how the labeled rows spell them.
    """

    label: str
    task: str
    decisions: pd.DataFrame
    spellings: dict[str, dict[str, str]]

    def columns(self, *uses: str) -> list[str]:
        """Return the names of the columns that are used in one of these ways."""
        return list(self.decisions.index[self.decisions["use"].isin(uses)])

    def features(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the feature columns of any rows, old or new, ready for the Gower distance."""
        names = self.columns("number", "category", "date")
        if absent := [name for name in names if name not in table]:
            raise ValueError(
                f"The rows lack the columns {absent}. Add them, or drop them from the plan."
            )
        X = table[names].copy()
        for name in self.columns("date"):
            X[name] = (pd.to_datetime(X[name]) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
        for name, known in self.spellings.items():
            typed = X[name].dropna().unique()
            X[name] = X[name].map(
                {cell: known.get(spelling_key(str(cell)), cell) for cell in typed}
            )
        return X

    def examples(self, table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
        """Return the features and labels, X and y, of the rows that have a label."""
        labeled = table.dropna(subset=[self.label])
        y = labeled[self.label]
        if self.task == "classes" and is_numeric_dtype(y):
            y = y.map("{:.15g}".format)  # 1, not the 1.0 that a column with blanks holds
        return self.features(labeled), y

    def test_rows(self, y: pd.Series) -> np.ndarray:
        """Mark a random fifth of the rows, with a like share of each class, for testing."""
        classes = pd.factorize(y)[0] if self.task == "classes" else np.zeros(len(y), dtype=int)
        return deal(classes, None, folds=5, seed=0) == 0

    def read_new(self, path: str | Path, **options: Any) -> pd.DataFrame:
        """Read a second file, holding each column to the kind that it had in the first."""
        options.update(text=self.columns("category"), numbers=self.columns("number"))
        return read_table(path, **options)


def make_plan(
    table: pd.DataFrame,
    label: str,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    task: str | None = None,
) -> Plan:
    """Choose the features of a table. The rules for that never look at the labels' values.

    Parameters
    ----------
    table : DataFrame
        As from `knnlib.read_table`. Rows with a blank label play no part.
    label : str
        The column to predict.
    drop, keep : list of str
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
    names = list(table.columns)
    for name in [label, *drop, *keep]:
        if name not in names:
            close = get_close_matches(str(name), list(map(str, names)), n=1)
            hint = f"Did you mean {close[0]!r}?" if close else f"The columns are {names}."
            raise ValueError(f"There is no column {name!r}. {hint}")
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
    spellings = {
        name: {spelling_key(str(cell)): cell for cell in labeled[name].dropna().unique()}
        for name in decisions.index[decisions["use"] == "category"]
    }
    for name, known in spellings.items():  # Capitals that were kept apart must stay apart.
        if len(known) < labeled[name].nunique():
            known.clear()
    return Plan(label, task, decisions, spellings)


def _is_whole(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and bool((column.dropna() % 1 == 0).all())


def _find_task(y: pd.Series, task: str | None) -> str:
    if task not in (None, "classes", "numbers"):
        raise ValueError(f'task must be "classes" or "numbers", not {task!r}.')
    if is_datetime64_any_dtype(y):
        raise ValueError(f"{y.name!r} holds dates. Predict a number instead, such as days to wait.")
    if y.nunique() == 1:
        raise ValueError(f"Every row has the same {y.name!r}, so there is nothing to predict.")
    if is_numeric_dtype(y):
        few = _is_whole(y) and y.nunique() <= MOST_NUMBERED_CLASSES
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
    if _is_whole(column):
        if IDENTIFIER_NAME.search(str(column.name)) and distinct >= min(FEWEST_ROWS, filled):
            return "an identifier, going by its name"
        in_order = column.is_monotonic_increasing
        # Measurements this crowded would repeat by chance: some ten times, at the second limit.
        crowded = column.max() - column.min() < max(2 * filled, filled**2 / 20)
        if distinct == filled and (in_order or crowded):
            return "an identifier: it numbers the rows"
    return ""


def _describe(column: pd.Series) -> tuple[str, str]:
    blanks = f"; {column.isna().sum()} blank" if column.hasnans else ""
    if is_datetime64_any_dtype(column):
        return "date", f"counted in days{blanks}"
    if is_numeric_dtype(column):
        return "number", f"from {column.min():.6g} to {column.max():.6g}{blanks}"
    return "category", f"{column.nunique()} values{blanks}"


def unused_name(name: str) -> Path:
    """Return the name, with a number added if that is needed to leave every file untouched."""
    path = Path(name)
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(other for other in numbered if not other.exists()) if path.exists() else path
