"""Numbers as people write them: 1,234.5 or 1.234,5 or $12 or 45%."""

import re

import numpy as np
import pandas as pd

from knnlib.tables.columns import SAMPLE_ROWS, STORED, Column, is_blank_word, unprotect

SPACES = " \u00a0\u202f\u2009"
UNITS = "$€£¥₹%"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands}{SPACES}'’]\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"  # India's 12,34,567
    digits = rf"(?=[{decimal}]?\d)(?:\d*|{in_threes}|{in_lakhs})(?:[{decimal}{STORED}]\d*)?"
    before, after = f"[{UNITS}][{SPACES}]?", f"[{SPACES}]?[{UNITS}]"
    size = rf"(?:{digits}(?:[eE][-+]?\d{{1,3}}|{after})?|{before}{digits})"
    return re.compile(rf"[-+−]?{size}|\({size}\)|{before}[-−]{digits}|-?[iI]nf")


PATTERNS = {".": _pattern(".．", ","), ",": _pattern(",", ".")}
PLAIN = re.compile(r"-?\d*[.,]?\d+(?:[eE][-+]?\d\d?)?")
SPOILED = re.compile(r"0\d+|\+\d{9,}|-?\d{16,}")  # a postal code, a phone, too much for a float
YEAR_MONTH = re.compile(r"(?:19|20)\d\d\.\d\d?")


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number with either decimal mark."""
    return bool(PATTERNS["."].fullmatch(cell) or PATTERNS[","].fullmatch(cell))


def is_plain(column: Column) -> bool:
    """Tell whether a column has only numbers that pandas reads as we do, and blanks."""
    cells = [cell for cell in column.cells.tolist() if not is_blank_word(cell)]
    plain = all(map(PLAIN.fullmatch, cells)) and not all(map(YEAR_MONTH.fullmatch, cells))
    return plain and not _twins(cells)


def _twins(cells: list[str]) -> set[str]:
    """Find each 2024.10 that stands beside a 2024.1, which may be October and January."""
    return {c + "0" for c in cells if c.endswith(".1") and is_number(c)}.intersection(cells)


def holds_codes(column: Column) -> bool:
    """Tell whether a column has identifiers, such as 00123, that would be spoiled as numbers."""
    if column.parsed is not None or not any(map(is_number, column.cells[:SAMPLE_ROWS])):
        return False
    numbers = list(filter(is_number, column.examples))
    whole = all(cell.lstrip("+-").isdigit() for cell in numbers)
    spoiled = list(filter(SPOILED.fullmatch, numbers)) if whole else []
    fix = f"numbers=[{column.name!r}] if these are not codes or months"
    uneven = len(set(map(len, numbers))) > 1
    if len(spoiled) == 1 and uneven and column.cells.str.match(r"0\d").sum() == 1:
        column.refuse(spoiled[0], "the only one with a leading zero", fix)
    if twins := _twins(column.cells[column.cells.str.endswith((".1", ".10"))].tolist()):
        column.refuse(min(twins), "and also the same without its 0", fix)
    if spoiled:
        column.note("kept as text, so that no digit or leading zero is lost")
    return bool(spoiled)


def witness(column: Column, mark: str) -> str:
    """Return a cell that is a number only with this decimal mark, such as 1.5 but not 1.500."""
    fits, other = PATTERNS[mark].fullmatch, PATTERNS[",."[mark == ","]].fullmatch
    return next((cell for cell in column.examples if fits(cell) and not other(cell)), "")


def find_decimal(
    columns: list[Column], separator: str | None, first_file: dict[str, str]
) -> tuple[str | None, str]:
    """Return the file's decimal mark if it shows one, and the evidence for it."""
    mark, evidence, doubtful = first_file.get("decimal"), "as in the first file", []
    for column in columns:
        if cell := witness(column, "."):
            return ".", column.where(cell)
        # Where commas separate cells, one or two like "1,2" may be lists of answers.
        cell = witness(column, ",")
        if cell and (separator != "," or column.cells.str.contains("[.,]").sum() > 2):
            mark, evidence = ",", column.where(cell)
        elif cell := next((c for c in column.examples if re.search(r"\d[.,]\d", c)), cell):
            doubtful.append((column, cell))
    for column, cell in doubtful:
        if first_file.get("decimal") or (mark and (separator == ";" or "," not in cell)):
            continue
        if mark or separator != "," or witness(column, ","):
            column.refuse(cell, "which can be read in two ways", 'decimal="." or decimal=","')
        if "," in cell:  # Where commas mark decimals, spreadsheets separate with semicolons.
            column.note(f'read the comma in {cell!r} as thousands; if not, pass decimal=","')
    return (mark, evidence) if mark or not doubtful else (".", "commas separate the cells")


def parse_numbers(column: Column, decimal: str, evidence: str) -> tuple[pd.Series, str]:
    """Turn a column into numbers, integers if all are whole, and return it with its unit."""
    values, unit = column.parsed, _check_marks(column, decimal, evidence)
    if values is None:
        swaps = dict.fromkeys(SPACES + UNITS + "'’)" + ",."[decimal == ","], "")
        swaps |= {decimal: ".", "．": ".", STORED: ".", "(": "-", "−": "-"}
        cells, present = column.cells, "".join(column.examples)
        for old in (old for old in swaps if old in present and old != swaps[old]):
            cells = cells.str.replace(old, swaps[old])
        if unit == "%":
            cells = cells.mask(column.cells.str.contains("%"), cells + "e-2")
        values = cells.mask(cells == "", "nan").to_numpy().astype(float)[column.codes]
    if values.dtype.kind == "f" and np.all((values == values.round()) & (abs(values) < 2**53)):
        values = values.astype(np.int64)
    return pd.Series(values, copy=False), unit


def _check_marks(column: Column, decimal: str, evidence: str) -> str:
    """Return the column's one unit. $5 may stand beside 5, but not beside €5, nor 5% beside 5."""
    if cell := witness(column, ",."[decimal == ","]):
        column.refuse(cell, f"but the decimal mark is {decimal!r} ({evidence})")
    typed = [c for c in column.examples if not is_blank_word(c) and (STORED not in c or "%" in c)]
    units = {re.sub(f"[^{UNITS}]+", "", cell): cell for cell in reversed(typed)}
    if "%" not in units:
        units.pop("", None)
    if len(units) > 1:
        first, second, *_ = units.values()
        column.refuse(first, f"but {column.where(second)}, and a column has one unit")
    for unit, cell in units.items():
        meaning = "fraction of 1" if unit == "%" else "plain number"
        column.note(f"read {unprotect(cell)!r} as a {meaning}")
    return next(iter(units), "")
