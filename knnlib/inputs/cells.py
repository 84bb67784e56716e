"""What a column holds: numbers, categories or dates. Where that is in doubt, refuse."""

import datetime
import re
from collections import Counter
from numbers import Number
from typing import Any

import numpy as np

from ..guards import Array

NUMBER = re.compile(r"\s*[-+$€£¥]*(\d[\d.,]*|\.\d+)([eE][-+]?\d+)?\s*[%€]?\s*")
MEASURED = re.compile(r"\.\d*[1-9]|[,%$€£¥]")  # no zip code or rating is written so
DAY = r"\d\d?[/.-]\d\d?[/.-]\d{2,4}|\d{4}[/.]\d\d?[/.]\d\d?"
MOMENT = re.compile(rf"({DAY})( .*)?|(19|20)\d\d[/-](0\d|1[0-2])|\d\d?:\d\d[\d:.]*")
DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d[\d:.+Z-]*)?")


def kind_of(values: Any, where: str, few: int) -> str:
    """One of numbers, dates and categories. Up to `few` numbers among words count as labels."""
    if values.dtype.kind in "biuf":
        return "numbers"
    if values.dtype.name == "category":
        return "categories"
    if values.dtype.kind in "mM":
        return "dates"
    cells = values.tolist()
    counts = {value: n for value, n in Counter(cells).items() if not is_blank(value)}
    if all(map(is_number, counts)):
        return "numbers"
    if all(map(is_date, counts)):
        return "dates"
    dates = [v for v in counts if is_date(v) or MOMENT.fullmatch(str(v))]
    numbers = [v for v in counts if is_number(v) or NUMBER.fullmatch(str(v))]
    usual, what = (dates, "dates") if len(dates) >= len(numbers) else (numbers, "numbers")
    common = len(usual) > 10 or 2 * sum(map(counts.__getitem__, usual)) >= sum(counts.values())
    if len(usual) > few and common:
        # A few words among them mark gaps or typos. With none, they may still be measurements.
        words = set(counts).difference(usual)
        odd = words or {v for v in usual if usual is dates or MEASURED.search(str(v))}
        if odd and len(words) <= max(3, len(usual) / 10):
            row = cells.index(next(value for value in counts if value in odd))
            raise ValueError(
                f"Row {row} of {where} holds the text {cells[row]!r}, but the column looks like "
                f"{what}. Correct the value or make it blank, and store them as {what}. If they "
                "are categories, say so with .astype('category')."
            )
    return "categories"


def as_numbers(values: list, where: str, advice: str) -> Array:
    """Python objects as floats, with NaN for blanks."""
    numbers = np.full(len(values), np.nan)
    for i, value in enumerate(values):
        if is_number(value):
            numbers[i] = value
        elif isinstance(value, str) or is_date(value):
            raise ValueError(f"Row {i} of {where} holds {value!r}, not a number. {advice}")
        elif not is_blank(value):
            raise TypeError(
                f"Row {i} of {where} holds a {type(value).__name__}, but each value of this "
                "argument must be a string or a real number."
            )
    return numbers


def as_days(values: Any, where: str) -> Array:
    """Dates as days since 1970, and lengths of time as days."""
    import pandas as pd

    values = pd.Series(values).infer_objects()
    if isinstance(values.dtype, pd.PeriodDtype):
        values = values.dt.to_timestamp()
    if values.dtype.kind not in "mM":
        for i, value in enumerate(values):
            if not is_date(value) and not is_blank(value):
                raise ValueError(f"Row {i} of {where} holds {value!r}, not a date like 2024-03-15.")
    if values.dtype.kind != "m":
        values = pd.to_datetime(values, utc=True, format="ISO8601") - pd.Timestamp(
            0, tz="UTC"
        ).as_unit("s")
    return (values / pd.Timedelta(days=1)).to_numpy(float)


def category_codes(values: list, known: dict, where: str, ordered: bool) -> Array:
    """Each category's number: NaN for a blank, and -1 for one that was not seen in training."""
    codes = {value: np.nan if is_blank(value) else known.get(value, -1) for value in set(values)}
    if unseen := [value for value, code in codes.items() if code == -1]:
        kinds = {isinstance(value, str) for value in known}
        odd = [value for value in unseen if ordered or kinds == {not isinstance(value, str)}]
        if odd:
            row = min(map(values.index, odd[:100]))
            raise ValueError(
                f"Row {row} of {where} holds {values[row]!r}, but in training it held "
                f"{'the ordered ' * ordered}categories such as {list(known)[:5]}. Write it as one "
                "of those."
            )
    return np.fromiter(map(codes.__getitem__, values), float, len(values))


def is_number(value: Any) -> bool:
    return isinstance(value, Number | np.bool_) and not isinstance(value, complex | np.timedelta64)


def is_date(value: Any) -> bool:
    if isinstance(value, str):
        return bool(DATE.fullmatch(value))
    kinds = datetime.date | datetime.timedelta | np.datetime64 | np.timedelta64
    return isinstance(value, kinds) or type(value).__name__ == "Period"


def is_blank(value: Any) -> bool:
    """True for None, NaN, and pandas' NA and NaT."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)
