"""Numbers as people write them: 1,234.5 or 1.234,5 or $12 or 45%."""

import re
from contextlib import suppress
from itertools import islice

import numpy as np
import pandas as pd

from knnlib.tables.columns import STORED, Column, is_blank_word, spread, unprotect

SPACES = " \u00a0\u202f\u2009"
UNIT = "[$€£¥₹%]"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands}{SPACES}'’]\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"  # India's 12,34,567
    return re.compile(
        rf"(?P<bracket>\()?(?P<sign>[-+−])?(?:(?P<before>{UNIT})\s?(?P<late_sign>[-−])?)?"
        rf"(?=[{decimal}]?\d)(?P<whole>\d*|{in_threes}|{in_lakhs})(?:[{decimal}](?P<fraction>\d*))?"
        rf"(?:[eE](?P<exponent>[-+]?\d{{1,3}}))?(?:\s?(?P<after>{UNIT}))?(?(bracket)\))"
    )


PATTERNS = {".": _pattern(".．", ","), ",": _pattern(",", ".")}
INFINITE = {"inf", "-inf", "Inf", "-Inf"}
PLAIN = re.compile(r"-?\d*[.,]?\d+(?:[eE][-+]?\d\d?)?")
SPOILED = re.compile(r"0\d+|-?\d{16,}")  # A float keeps only 15 digits for certain.
YEAR_MONTH = re.compile(r"(?:19|20)\d\d\.(?:0?\d|1[012])|")


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number with either decimal mark."""
    plain = cell.replace(".", "", 1).isdecimal() or cell in INFINITE or cell.startswith(STORED)
    return plain or bool(PATTERNS["."].fullmatch(cell) or PATTERNS[","].fullmatch(cell))


def is_plain(column: Column) -> bool:
    """Tell whether a column has only numbers that pandas reads as we do, and blanks."""
    cells = [cell for cell in column.cells if not is_blank_word(cell)]
    plain = all(map(PLAIN.fullmatch, cells)) and not all(map(YEAR_MONTH.fullmatch, cells))
    return plain and not _twins(cells)


def _twins(cells: list[str]) -> set[str]:
    """Find each 2024.10 that stands beside a 2024.1, which may be October and January."""
    return {cell + "0" for cell in cells if cell.endswith(".1")}.intersection(cells)


def holds_codes(column: Column) -> bool:
    """Tell whether a column has identifiers, such as 00123, that would be spoiled as numbers."""
    if column.parsed is not None or not any(map(is_number, spread(column.cells))):
        return False
    spoiled = list(filter(SPOILED.fullmatch, column.cells))
    numbers = list(filter(is_number, column.cells)) if spoiled else []
    if not all(cell.lstrip("-").isdigit() for cell in numbers):
        spoiled = []
    lone = len(spoiled) == 1 and spoiled[0][0] == "0" and len(set(map(len, numbers))) > 1
    if lone or (twins := set(filter(is_number, _twins(column.cells)))):
        doubt = "the only one with a leading zero" if lone else "and also the same without its 0"
        raise ValueError(
            f"{column.where(spoiled[0] if lone else min(twins))}, {doubt}. Pass "
            f"text=[{column.name!r}] if these are codes or months, or numbers=[{column.name!r}]."
        )
    if spoiled:
        column.note("kept as text, so that no digit or leading zero is lost")
    return bool(spoiled)


def witnesses(column: Column, mark: str) -> list[str]:
    """Return up to three cells that are numbers only with this decimal mark: 1.5, but not 1.500."""
    fits, other = PATTERNS[mark].fullmatch, PATTERNS[",."[mark == ","]].fullmatch
    if mark not in (text := "".join(column.cells)) and text.count(",."[mark == ","]) < 2:
        return []
    return list(
        islice((c for c in column.cells if not c.isdigit() and not other(c) and fits(c)), 3)
    )


def find_decimal(
    columns: list[Column], separator: str | None, usual: str | None
) -> tuple[str | None, str]:
    """Return the file's decimal mark if it shows one, and the evidence for it."""
    mark, evidence, doubtful = usual, "as in the first file", []
    for column in reversed(columns):
        cell = next((c for c in column.cells if ("." in c or "," in c) and c[0] != STORED), None)
        if cell and (points := witnesses(column, ".")):
            return ".", column.where(points[0])
        # Where commas separate cells, one or two like "1,2" may be lists of answers.
        if cell and len(commas := witnesses(column, ",")) > 2 * (separator == ","):
            mark, evidence = ",", column.where(commas[0])
        elif cell:
            doubtful.append((column, cell))
    for column, cell in reversed(doubtful):
        if usual or (mark and (separator == ";" or "," not in cell)):
            continue
        if mark or separator != "," or witnesses(column, ","):
            raise ValueError(
                f"{column.where(cell)}, where the mark may or may not set off decimals. Pass "
                f'decimal="." or decimal="," to say which does, or text=[{column.name!r}].'
            )
        if "," in cell:  # Where commas mark decimals, spreadsheets separate with semicolons.
            column.note(f'read the comma in {cell!r} as thousands; if not, pass decimal=","')
    return (mark, evidence) if mark or not doubtful else (".", "commas separate the cells")


def parse_numbers(column: Column, decimal: str, evidence: str) -> tuple[pd.Series, str]:
    """Turn a column into numbers, integers if all are whole, and return it with its unit."""
    values, units = None, {}
    if decimal == "." or "." not in "".join(column.cells):
        with suppress(ValueError):  # Most columns are plain enough for float, which is quick.
            values = np.array([float(c.replace(decimal, ".") or "nan") for c in column.cells])
    if values is None:
        values = np.empty(len(column.cells))
        for i, cell in enumerate(column.cells):
            values[i], unit = _parse(cell, column, decimal, evidence)
            if unit or cell[:1] not in STORED:
                units[unit] = cell
    values = values[column.codes] if column.parsed is None else column.parsed
    column.parsed = None
    if values.dtype.kind == "f" and np.all((values == values.round()) & (abs(values) < 2**53)):
        values = values.astype(np.int64)
    return pd.Series(values, copy=False), _shared_unit(column, units)


def _parse(cell: str, column: Column, decimal: str, evidence: str) -> tuple[float, str]:
    if not cell or cell in INFINITE or (cell[0] == STORED and cell[-1] != "%"):
        return float(cell.lstrip(STORED) or "nan"), ""
    match = PATTERNS["." if cell[0] == STORED else decimal].fullmatch(cell.lstrip(STORED))
    if not match:
        raise ValueError(
            f"{column.where(cell)}, but the decimal mark is {decimal!r} ({evidence}). "
            f"Correct the one that is wrong, or pass text=[{column.name!r}] if the column is text."
        )
    part = match.groupdict("")
    unit = part["before"] + part["after"]
    sign = "-" if part["bracket"] or part["late_sign"] or part["sign"] in ("-", "−") else ""
    whole = "".join(filter(str.isdigit, part["whole"]))
    exponent = int(part["exponent"] or 0) - (2 if unit == "%" else 0)
    return float(f"{sign}{whole}.{part['fraction']}e{exponent}"), unit


def _shared_unit(column: Column, examples: dict[str, str]) -> str:
    """Return the column's one unit. $5 may stand beside 5, but not beside €5, nor 5% beside 5."""
    if "%" not in examples:
        examples.pop("", None)
    if len(examples) > 1:
        first, second, *_ = examples.values()
        raise ValueError(
            f"{column.where(first)}, but {column.where(second)}. Use one unit throughout, "
            f"or pass text=[{column.name!r}]."
        )
    for unit, cell in examples.items():
        meaning = "fraction of 1" if unit == "%" else "plain number"
        column.note(f"read {unprotect(cell)!r} as a {meaning}")
    return next(iter(examples), "")
