"""Find how the new rows differ from the labeled ones: are they later, or other people?"""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype
from scipy.special import bdtrc

from ..tables.planning import IDENTIFIER_NAME, as_days, holds_numbers, is_whole

TIME_NAME = re.compile(
    r"(?i:(^|[\W_])(year|yr|date|time|timestamp|quarter|month|week|day|period|season|visit|wave|occasion)s?"
    r"($|[\W_]))"
)
PERSON_NAME = re.compile(
    r"(?i:(^|[\W_])(id|subject|patient|person|participant|customer|user|name)[\W_]*(id|no|number|#)?\.?$)"
    r"|[a-z]I[dD]$"
)
PERIOD = r"^((?:19|20)\d\d)(?:[- ]?Q([1-4])|[-/. ]?M?(0?[1-9]|1[0-2]))$"
MONTH_AND_YEAR = r"^([A-Za-z]{3,9}\.?|\d\d?|Q[1-4])[-/ ]((?:19|20)\d\d)$"
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
PARTS_OF_A_YEAR = {"month": 12, "week": 54, "quarter": 4}
CODE_NAME = re.compile(r"(?i)(zip|code)$")
FEWEST_GROUPS = 5
MOSTLY = 0.8


@dataclass(frozen=True)
class Finding:
    """A column that bears on the test, and the reason in words."""

    column: str | None
    why: str
    known: bool = False  # whether the new rows come from the same groups
    is_name: bool = True  # False for a measurement that merely tells people apart


def as_time(column: pd.Series) -> pd.Series:
    """Dates, numbers, or text such as 2024-03, Mar 2024 and 2024 Q1, as numbers; else blank."""
    if is_datetime64_any_dtype(column):
        return as_days(column)
    if holds_numbers(column):
        return column.astype(float)
    text = number_months(column.astype(str).str.replace(MONTH_AND_YEAR, r"\2 \1", regex=True))
    year, quarter, month = text.str.extract(PERIOD).astype(float).to_numpy().T
    return pd.Series(year + np.fmax((quarter - 1) / 4, (month - 1) / 12), column.index)


def number_months(text: pd.Series) -> pd.Series:
    names = rf"(?i)\b({'|'.join(MONTHS)})[a-z]*\.?"
    return text.str.replace(names, lambda name: str(MONTHS.index(name[1].lower()) + 1), regex=True)


def moments(rows: pd.DataFrame, name: str) -> pd.Series:
    """Each row's time. Years are made finer by a column of months and days, weeks or quarters."""
    time = as_time(rows[name])
    if not (is_whole(rows[name]) and time.dropna().between(1900, 2100).all()):
        return time
    columns = {str(other).lower(): column for other, column in rows.items()}

    def elapsed(unit: str, count: int) -> pd.Series:
        text = number_months(columns[unit].astype(str)).str.lstrip("QW")
        number = pd.to_numeric(text, errors="coerce")
        return (number.where(number.between(1, count), 1) - 1) / count

    for unit, count in PARTS_OF_A_YEAR.items():
        if unit in columns:
            days = elapsed("day", 31) / 12 if unit == "month" and "day" in columns else 0
            return time + elapsed(unit, count) + days
    return time


def is_calendar(column: pd.Series) -> bool:
    """Whether a column holds dates, periods, or whole numbers such as 2024 or 20240315."""
    if not holds_numbers(column):
        return bool(as_time(column.dropna()[:100]).notna().all())
    years = (column.dropna() // 10**digits for digits in (0, 2, 4))
    return is_whole(column) and any(year.between(1900, 2100).all() for year in years)


def find_time(old: pd.DataFrame, new: pd.DataFrame, y: pd.Series) -> Finding | None:
    """The column by which the new rows are later. With no new rows, one along which y drifts."""
    filled = old.columns[old.notna().mean() > MOSTLY]
    usable = [name for name in filled if old[name].nunique() > 1]
    calendars = [name for name in usable if is_calendar(old[name])]
    named = [name for name in usable if holds_numbers(old[name]) and TIME_NAME.search(str(name))]
    calendars = [name for name in calendars if not PERSON_NAME.search(str(name))]
    calendars.sort(key=lambda name: -old[name].nunique())  # the date before its year
    for name in calendars + named if len(new) else []:
        if name in new and is_later(moments(old, name), moments(new, name).dropna()):
            return Finding(str(name), f"the new rows are later in {name!r} than the labeled ones")
    for name in [] if len(new) else calendars:
        time = moments(old, name)
        if time.nunique() >= 20 and drifts(y.iloc[np.argsort(time.to_numpy(), kind="stable")]):
            return Finding(str(name), f"rows that are close in {name!r} have close labels")
    return None


def continues(old: pd.DataFrame, new: pd.DataFrame, y: pd.Series) -> bool:
    """Whether a table with no dates is a series that the new rows carry on.

    Labels also drift down a table that is sorted by a feature, but new rows go back in that order.
    """
    for name in old.columns.intersection(new.columns):
        column, arrivals = old[name].dropna(), new[name].dropna()
        if not len(column) or not len(arrivals):
            continue
        if holds_numbers(column):
            is_sorted = column.is_monotonic_increasing or column.is_monotonic_decreasing
            back = arrivals.between(column.min(), column.max())
        else:
            is_sorted, back = in_runs(column), arrivals.isin(column)
        if is_sorted and (back & (arrivals != column.iloc[-1])).mean() > 0.5:
            return False
    return drifts(y)


def in_runs(column: pd.Series) -> bool:
    """Whether the rows that share a value are all next to each other."""
    return bool((column != column.shift()).sum() == column.nunique())


def is_later(old: pd.Series, new: pd.Series) -> bool:
    """Whether most new rows come after nearly all the old. A stray date must not hide that."""
    end = old.quantile(0.99, interpolation="higher")
    return bool(len(new) and (new >= end).mean() >= MOSTLY and (new > end).mean() >= 0.5)


def drifts(y: pd.Series) -> bool:
    """Whether each label is close to the one before, in a table that is not sorted by label."""
    if not holds_numbers(y) or y.is_monotonic_increasing or y.is_monotonic_decreasing:
        return False
    return bool(y.diff().abs().mean() < 0.4 * (y - y.median()).abs().mean())


def find_group(old: pd.DataFrame, new: pd.DataFrame, forecast: bool) -> Finding | None:
    """The column that tells whose row it is, where the same people have several rows."""
    found = []
    for name, column in old.items():
        sizes = column.value_counts()
        if len(sizes) < FEWEST_GROUPS or sizes[sizes > 1].sum() < 0.1 * len(column):
            continue
        if column.notna().mean() < 0.5:
            continue
        rank, arrivals = identifies(column, old), new[name].dropna() if name in new else column[:0]
        repeats = f"{name!r} repeats ({len(sizes):,} values in {len(column):,} rows)"
        if not rank and holds_numbers(column) and holds_numbers(arrivals):
            arrivals = arrivals[arrivals.between(column.min(), column.max())]  # else just larger
        if not len(arrivals):
            if rank and (rank > 1 or not len(new)) and not forecast:
                why = f"{repeats}, and nothing shows that new rows will have the same values"
                found.append((1, rank, -len(sizes), Finding(str(name), why)))
        elif are_strangers(sizes, arrivals, rank):
            if rank or not forecast:  # In a forecast, any measurement may move on to new values.
                why = f"{repeats}, and the new rows have other values"
                found.append((1, rank, -len(sizes), Finding(str(name), why, is_name=rank > 0)))
        elif rank and len(sizes) > len(column) / 2 and not forecast and not has_trait(column, old):
            why = f"{repeats}, and nothing else shows that the new rows are the same individuals"
            found.append((1, rank, -len(sizes), Finding(str(name), why)))
        elif rank:
            share = arrivals.isin(sizes.index).mean()
            why = f"{repeats}, but {share:.0%} of the new rows have one of those values"
            found.append((0, rank, -len(sizes), Finding(str(name), why, known=True)))
    # A measurement that happens to mark each person stands in only if no identifier is there.
    return max(found, key=lambda each: (each[1] > 0, *each[:3]))[3] if found else None


def identifies(column: pd.Series, table: pd.DataFrame) -> int:
    """How surely a column names people: 3 or 2 by its name, 1 by its look, 0 not at all."""
    name, values = str(column.name), column.dropna()
    if is_datetime64_any_dtype(column) or (holds_numbers(column) and not is_whole(column)):
        return 0
    if PERSON_NAME.search(name):
        return 3
    count = values.nunique()
    if count < 15 or CODE_NAME.search(name) or TIME_NAME.search(name):
        return 0
    if IDENTIFIER_NAME.search(name):
        return 2
    if not holds_numbers(column):
        return int(in_runs(values) or count > len(values) / 20)
    # A table sorted by age has runs too, but no column that counts the visits within each run.
    counters = (
        other for _, other in table.items() if 1 < other.nunique() <= 2 * len(values) / count
    )
    return int(in_runs(values) and any(once_each(column, other) for other in counters))


def has_trait(who: pd.Series, table: pd.DataFrame) -> bool:
    """Whether something else stays the same with an identifier. If not, it may just be reused."""
    again = who.duplicated() & who.notna()
    for _, column in table.drop(columns=who.name).items():
        codes = pd.Series(pd.factorize(column)[0], table.index).mask(column.isna())
        before = codes.groupby(who).shift()[again & codes.notna()].dropna()
        by_chance = 1 - (codes.value_counts(normalize=True) ** 2).sum()
        if (
            len(before) >= again.sum() / 2
            and (before != codes[before.index]).mean() < by_chance / 5
        ):
            return True
    return False


def once_each(a: pd.Series, b: pd.Series) -> bool:
    """Whether each pairing of values has a single row."""
    return bool(pd.concat([a, b], axis=1).duplicated().mean() < 0.01)


def are_strangers(sizes: pd.Series, arrivals: pd.Series, rank: int) -> bool:
    """Whether the new rows have unseen values more often than a random test row would."""
    unseen = ~arrivals.isin(sizes.index)
    by_chance = ((sizes == 1).sum() + 1) / (sizes.sum() + 1)
    surprise = bdtrc(unseen.sum() - 1, len(unseen), by_chance)
    enough = unseen.mean() > (1 - MOSTLY if rank else 0.5)
    return bool(enough and surprise < (1e-4, 0.01, 0.2, 0.2)[rank])  # A name is evidence too.


def find_series(old: pd.DataFrame, time: pd.Series) -> str | None:
    """In a forecast, the column whose every value has its own series of rows: a shop, a state."""
    if time.is_unique:
        return None
    for name in sorted(old, key=lambda name: old[name].nunique()):
        column = old[name]
        could_be_names = is_whole(column) or not holds_numbers(column)
        if not could_be_names or TIME_NAME.search(str(name)) or not once_each(column, time):
            continue
        fills_a_grid = len(old) > column.nunique() * time.nunique() / 3
        if 1 < column.nunique() <= len(old) / 2 and (fills_a_grid or identifies(column, old)):
            return str(name)
    return None
