"""read_table: from a file to rows, from rows to columns, from columns to values."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from knnlib.tables import textfile
from knnlib.tables.columns import STORED, Column
from knnlib.tables.dates import find_order, is_date, parse_dates
from knnlib.tables.grid import Grid
from knnlib.tables.layout import check_foot, find_table
from knnlib.tables.numbers import PATTERNS, find_decimal, holds_codes, is_number, parse_numbers

MAX_BYTES = 50_000_000
OTHER_FORMATS = "gz zip bz2 xz 7z zst xls xlsb ods numbers parquet json"


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    names: Sequence[str] | None = None,
    footer: int | None = None,
    skip: Sequence[int] = (),
    decimal: str | None = None,
    dayfirst: bool | None = None,
    yearfirst: bool = False,
    last_year: int | None = None,
    text: Sequence[str] = (),
    numbers: Sequence[str] = (),
    dates: Sequence[str] = (),
    missing: Sequence[str] = (),
    not_missing: Sequence[str] = (),
    line_numbers: bool = False,
    like: pd.DataFrame | None = None,
    as_typed: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV or .xlsx file of up to 50 MB.

    Start with the path alone. Where a file can be read in two ways, the error names the line
    and the argument that settles it.

    Parameters
    ----------
    path : str or Path
        The file. For a workbook, the size limit applies to its unpacked contents.
    sheet, encoding, separator : str, optional
        The sheet to read, a code page such as ``"cp1250"``, and the character between cells.
    header : int, optional
        The line that holds the column names, counting from 1, or 0 if there is none.
    names : list of str, optional
        Column names, for a file that has none.
    footer : int, optional
        How many rows at the end to leave out, such as totals and notes.
    skip : list of int, optional
        Other lines to leave out, such as one of units.
    decimal : {".", ","}, optional
        The decimal mark.
    dayfirst, yearfirst : bool, optional
        Whether 01/02/2024 is in February, and whether 24/03/15 is in 2024.
    last_year : int, optional
        The latest year that two digits can stand for.
    text, numbers, dates : list of str, optional
        Columns that must be of that kind. In ``text``, spellings are not merged.
    missing, not_missing : list of str, optional
        More spellings of a blank, such as ``"-999"``; and text that only looks like one.
    line_numbers : bool, default False
        Index the rows by their line in the file, instead of from 0.
    like : DataFrame, optional
        A table that this function read before. Its kinds of column, spellings and blanks carry
        over, and so do its decimal mark and date order unless this file shows its own.
    as_typed : bool, default False
        Give the same rows and columns, with every cell as the text that the file has.

    Returns
    -------
    DataFrame
        Each column holds numbers, dates or text. ``attrs["notes"]`` lists what was tidied, and
        ``attrs["units"]`` the currency or percent sign taken off each column that had one.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "orders.csv")
    ...     _ = path.write_text("id;price;paid\\n007;1.250,5;Yes\\n008;n/a;yes\\n009;3;Yes\\n")
    ...     table = read_table(path)
    >>> table
        id   price paid
    0  007  1250.5  Yes
    1  008     NaN  Yes
    2  009     3.0  Yes
    >>> table.attrs["notes"][-1]
    "paid: merged 'yes' into 'Yes'."
    """
    if not isinstance(path, str) and not hasattr(path, "__fspath__"):
        raise TypeError(f"read_table needs a file's name, but got {type(path).__name__}.")
    if decimal is not None and decimal not in PATTERNS:
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')
    if (footer or 0) < 0:
        raise ValueError(f"footer counts rows to leave out, so it cannot be {footer}.")
    path, like = Path(path).expanduser(), pd.DataFrame() if like is None else like
    usual = like.attrs.get("format", {})
    text, numbers, dates = map(_as_list, (text, numbers, dates))
    missing = _as_list(missing) + usual.get("missing", [])
    not_missing = _as_list(not_missing) + usual.get("not_missing", [])
    order = "ymd" if yearfirst else None if dayfirst is None else "dmy" if dayfirst else "mdy"
    last_year = last_year or usual.get("last_year")
    try:
        grid, separator, guess = _open(path, sheet, encoding, separator)
        places, notes = find_table(grid, header, names, footer or 0, skip)
        if absent := [name for name in text + numbers + dates if name not in places.values()]:
            raise ValueError(f"there is no column {absent[0]!r} among {[*places.values()]}.")
        # As in a dtype: "f" for numbers, "M" for dates and "O" for text.
        kinds = {str(name): str(cells.dtype.kind) for name, cells in like.items() if cells.count()}
        kinds |= dict.fromkeys(numbers, "f") | dict.fromkeys(dates, "M") | dict.fromkeys(text, "O")
        plain = [j for j, name in places.items() if kinds.get(name, "f") in "if"]
        columns = grid.columns(places, [] if as_typed or any(map(is_number, missing)) else plain)
        typed = {column.name: column.as_text("") for column in columns if as_typed}
        for column in columns:
            column.blank_out(missing + [cell.replace(".", STORED) for cell in missing])
            kinds[column.name] = _find_kind(column, kinds.get(column.name, ""))
        numeric, dated = ([c for c in columns if kinds[c.name] == kind] for kind in "fM")
        if "NA" not in not_missing and any("NA" in column.examples for column in numeric):
            missing.append("NA")  # The numbers show what this file means by NA.
        decimal, why = (decimal, "as given") if decimal else find_decimal(numeric, separator, usual)
        order = order or find_order(dated, usual.get("order"))

        values, units = {}, {}
        for column in columns:
            name = column.name
            if column in numeric:
                values[name], units[name] = parse_numbers(column, decimal or ".", why)
            elif column in dated:
                values[name] = parse_dates(column, order or "dmy", last_year)
            else:
                column.find_blanks(missing, not_missing)
                if name not in text + usual.get("text", []):
                    known = like[name].dropna().astype(str).unique() if name in like else ()
                    column.merge_spellings(set(known), guessed=bool(guess))
                values[name] = column.as_text()
            notes += column.notes
        table = pd.DataFrame(values, copy=False)
        if footer != 0:
            check_foot(grid, table, footer or 0)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None

    table = pd.DataFrame(typed) if as_typed else table
    if line_numbers:
        table.index = pd.Index(grid.lines[grid.rows()], dtype=np.int64, name="line")
    table.attrs.update(notes=guess + notes, units={name: u for name, u in units.items() if u})
    table.attrs["format"] = dict(separator=separator, decimal=decimal, order=order, text=text)
    table.attrs["format"] |= dict(missing=missing, not_missing=not_missing, last_year=last_year)
    return table


def _as_list(items: Sequence[str]) -> list[str]:
    return list(map(str, [items] if np.isscalar(items) else items))


def _open(
    path: Path, sheet: str | None, encoding: str | None, separator: str | None
) -> tuple[Grid, str | None, list[str]]:
    """Return the file's rows, its separator, and a note if its encoding is a guess."""
    suffix, size = path.suffix.lower(), path.absolute().stat().st_size
    if not path.is_file() or suffix[1:] in OTHER_FORMATS.split():
        raise ValueError("this is not a CSV, TSV or .xlsx file. Unpack it, or save it as one.")
    if size > MAX_BYTES:
        limit = f"the limit is {MAX_BYTES / 1e6:.0f} MB"
        raise ValueError(f"it has {size / 1e6:,.1f} MB, and {limit}. Read it with pandas.")
    data = path.read_bytes()
    if suffix in (".xlsx", ".xlsm") or data.startswith(b"PK\3\4"):
        from knnlib.tables.workbook import read_sheet

        return Grid(textfile.join_rows(read_sheet(data, sheet, MAX_BYTES)), ",", True), None, []

    exported = bool(re.match(rb"\xef\xbb\xbf[^\n]*\r\n", data))  # by Excel or write_table
    (content, used), guess = textfile.decode(data, encoding), []
    if not (encoding or used.lower().startswith("utf") or content.isascii()):
        word = next(m[0] for m in re.finditer(r"[^\0-/:-@]{1,30}", content) if not m[0].isascii())
        guess = [f"Assumed {used}, which gives {word!r}. If that is garbled, pass encoding=."]
    separator = separator or textfile.find_separator(content, suffix, exported)
    return Grid(textfile.name_row_names(content, separator), separator), separator, guess


def _find_kind(column: Column, given: str) -> str:
    """Say whether a column holds numbers ("f"), dates ("M") or text ("O")."""
    column.required = given in ("i", "f", "M")
    if not column.required and (given or holds_codes(column)):
        return "O"
    if given != "M" and (column.cells.eq("").all() or column.holds(is_number, "number")):
        return "f"
    return "M" if column.holds(lambda c: is_date(c, column.required), "date") else "O"
