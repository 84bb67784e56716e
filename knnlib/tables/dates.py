"""Dates as people write them: 2024-03-31 or 31/03/2024 or Mar 31, 2024."""

import datetime
import re

import pandas as pd

from knnlib.tables.columns import Column

TIME = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AP]M)?(?: ?(?:Z|UTC|[-+]\d\d:?\d\d))?)?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
YEAR = r"(?:\d{4}|\d\d)"

# With points and a short year, only 01.02.24 counts: 1.2.24 is more likely a version.
NUMERIC = re.compile(rf"(?!\d\.\d\d?\.\d\d$)(\d\d?)([-/.])(\d\d?)\2({YEAR})({TIME})", re.I)
WORDED = re.compile(rf"({DAY}[- ]{MONTH}[- ]|{MONTH} {DAY},? )({YEAR})({TIME})", re.I)
YEAR_FIRST = re.compile(rf"\d{{4}}(?:([-/.])\d\d?\1\d\d?|年\d\d?月\d\d?日){TIME}", re.I)
ORDERS = {"dmy": "dayfirst=True", "mdy": "dayfirst=False", "ymd": "yearfirst=True"}


def is_date(cell: str, compact: bool = False) -> bool:
    """Tell whether a cell is shaped like a date. 20240315 counts only where one is expected."""
    shaped = YEAR_FIRST.fullmatch(cell) or NUMERIC.fullmatch(cell) or WORDED.fullmatch(cell)
    return bool(shaped or (compact and re.fullmatch(r"\d{8}", cell)))


def find_order(columns: list[Column], usual: str | None) -> str | None:
    """Return the order of day, month and year. 13/02/2024 settles it; 01/02/2024 does not."""
    possible, doubtful = list(ORDERS), ""
    for column in (c for c in columns if any(map(NUMERIC.fullmatch, c.examples))):
        for match in filter(None, map(NUMERIC.fullmatch, column.cells)):
            a, b, c = int(match[1]), int(match[3]), int(match[4])
            fits = {"dmy": b <= 12, "mdy": a <= 12, "ymd": b <= 12 and 0 < c < 32 and match[1][1:]}
            possible = [order for order in possible if fits[order]] or possible[:1]
            if len(possible) == 1:
                return possible[0]
            if a != b or "ymd" in possible:
                doubtful = doubtful or column.where(match[0])
    if doubtful and usual not in possible:
        fixes = " or ".join(ORDERS[order] for order in possible)
        raise ValueError(f"{doubtful}, and no date shows the order of its parts. Pass {fixes}.")
    return usual


def parse_dates(column: Column, order: str, last_year: int | None) -> pd.Series:
    """Turn a column into dates. Times that have a zone are converted to UTC."""
    last, short = last_year or 2049, set[int]()

    def in_full(year: str, cell: str) -> int:
        if len(year) == 4:
            return int(year)
        short.add(full := last - (last - int(year)) % 100)
        if not last_year and full > datetime.date.today().year:
            column.refuse(cell, f"which may be in 19{year} or {full}", "last_year= the latest year")
        return full

    # pandas takes its own dayfirst as a hint, and has its own idea of the century.
    def spell_out(cell: str) -> str:
        if match := NUMERIC.fullmatch(cell):
            part = dict(zip(order, match.group(1, 3, 4), strict=True))
            return f"{in_full(part['y'], cell):04}-{part['m']:0>2}-{part['d']:0>2}{match[5]}"
        if match := WORDED.fullmatch(cell):
            return f"{match[1]}{in_full(match[2], cell):04}{match[3]}"
        return cell.replace("年", "-").replace("月", "-").replace("日", "")

    iso = all(re.fullmatch(r"|\d{4}-\d\d-\d\d([ T]\d\d:[0-9:.]+)?", c) for c in column.examples)
    cells = column.cells if iso else column.cells.map(spell_out)
    if short and not last_year:
        column.note(f"read short years as {min(short)} to {max(short)}; if not, pass last_year=")
    dates = pd.to_datetime(cells, format="ISO8601" if iso else "mixed", errors="coerce", utc=True)
    for cell in filter(None, column.cells[dates.isna()]):
        hint = f" with {ORDERS[order]}" if NUMERIC.fullmatch(cell) else ""
        column.refuse(cell, f"which is not a possible date{hint}", f"missing=[{cell!r}]")
    return pd.Series(dates.to_numpy("datetime64[us]")[column.codes])
