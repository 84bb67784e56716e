"""write_table: save a table so that a spreadsheet shows what the table holds."""

import csv
import datetime
import os
import re
import uuid
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from knnlib.tables.columns import FORMULA
from knnlib.tables.numbers import is_number

SHEET_ROWS, SHEET_COLUMNS, CELL_LENGTH = 1_048_576, 16_384, 32_767  # Excel's limits
# Excel needs the byte-order mark to show accents correctly.
FOR_EXCEL: dict[str, Any] = {"encoding": "utf-8-sig", "lineterminator": "\r\n"}
NOT_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_table(
    table: pd.DataFrame | pd.Series, path: str | Path, *, like: pd.DataFrame | None = None
) -> None:
    """Save a table as CSV, TSV or .xlsx, according to the ending of the file's name.

    Text such as ``=1+1`` stays text in a spreadsheet: in CSV and TSV it gets a leading
    apostrophe, which `read_table` takes off again. If writing fails, a file that was already
    there is left whole.

    Parameters
    ----------
    table : DataFrame or Series
        Its index is saved too, unless it has no name and counts 0, 1, 2 and so on.
    path : str or Path
        The file to make or replace.
    like : DataFrame, optional
        A table from `read_table`, whose file's separator and decimal mark to use. Numbers that
        are held as text, such as ``-1,5%``, are then written as they are.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "predictions.csv")
    ...     write_table(pd.DataFrame({"change": [-1], "note": ["=1+1"]}), path)
    ...     path.read_text(encoding="utf-8-sig").splitlines()
    ['change,note', "-1,'=1+1"]
    """
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise TypeError(f"write_table needs a DataFrame first, but got {type(table).__name__}.")
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise ValueError(f"The file's name must end in .csv, .tsv or .xlsx, but it is {path}.")
    path = Path(path).expanduser().resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}. Make it first.")
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(f"{path} is write-protected. Choose another name.")
    table = pd.DataFrame(table).copy()
    if any(table.index.names) or not table.index.equals(pd.RangeIndex(len(table))):
        table = table.reset_index(allow_duplicates=True)
    blank = (table.isna() | table.astype(object).eq("")).all(axis=1)
    if table.shape[1] > (suffix != ".xlsx") and blank.any():  # Readers skip a row that is empty.
        table.isetitem(0, table.iloc[:, 0].astype(object).mask(blank, "#N/A").array)

    # Write a draft beside the file, and swap it in only when it is complete.
    draft = path.with_name(f".{uuid.uuid4().hex}{suffix}")
    try:
        draft.touch()
        if path.exists():
            draft.chmod(path.stat().st_mode)
        if suffix == ".xlsx":
            _write_workbook(table, draft)
        else:
            _write_text(table, draft, {} if like is None else like.attrs.get("format", {}))
        os.replace(draft, path)
    except PermissionError:
        fixes = "If it is open in Excel, close it; or choose another folder"
        raise PermissionError(f"Cannot save {path}. {fixes}.") from None
    finally:
        draft.unlink(missing_ok=True)


def _write_text(table: pd.DataFrame, path: Path, like: dict[str, Any]) -> None:
    separator = "\t" if path.suffix == ".tsv" else like.get("separator")
    separator = separator if separator in ("\t", ";", "|") else ","
    decimal = like.get("decimal") or ".,"[separator == ";"]

    def to_text(value: Any) -> Any:
        if isinstance(value, str):
            harmless = like and (is_number(value) or value in ("-", "+"))
            return f"'{value}" if FORMULA.match(value) and not harmless else value
        number = isinstance(value, float) and not np.isnan(value)
        return str(value).replace(".", decimal) if number else value

    def defuse(cells: pd.Series) -> pd.Series:
        return pd.Series(map(to_text, cells), dtype=object) if cells.dtype.kind in "OU" else cells

    table = table.reset_index(drop=True).apply(defuse)
    table.columns = pd.Index([str(to_text(name)) for name in table.columns])
    # With one column, no separator shows that a semicolon or a space belongs to its cell.
    quoting: Any = csv.QUOTE_NONNUMERIC if table.shape[1] == 1 else csv.QUOTE_MINIMAL
    table.to_csv(path, sep=separator, decimal=decimal, quoting=quoting, index=False, **FOR_EXCEL)


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    import openpyxl

    if len(table) >= SHEET_ROWS or table.shape[1] > SHEET_COLUMNS:
        raise ValueError(f"A table of shape {table.shape} does not fit on a sheet. Save it as CSV.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")

    def to_cell(value: Any) -> Any:
        if value is None or isinstance(value, bool | np.bool_):
            return value if value is None else bool(value)
        time = pd.Timestamp(value) if isinstance(value, datetime.date) else None
        if time and not (time.tz or time.year < 1901 or time.microsecond % 1000 or time.nanosecond):
            return value
        exact = isinstance(value, int | np.integer) and abs(int(value)) < 10**15
        exact |= isinstance(value, float | np.floating) and bool(np.isfinite(value))
        # Excel reads _x0041_ as A, unless the underscore is itself written that way.
        text = re.sub(r"_(?=x[0-9A-Fa-f]{4})|\r", lambda m: f"_x{ord(m[0]):04X}_", str(value))
        if len(text) > CELL_LENGTH or NOT_XML.search(text):
            problem = "is too long for a workbook's cell or has a control character"
            raise ValueError(f"The text {text[:30]!r} {problem}. Save the table as CSV.")
        # Left to itself, openpyxl drops a float's last digit and takes =1+1 for a formula.
        cell = openpyxl.cell.WriteOnlyCell(sheet, text)
        cell.data_type = "n" if exact else "s"
        return cell

    values = table.astype(object).where(table.notna(), None).to_numpy()
    for row in [list(map(to_cell, row)) for row in [table.columns, *values]]:
        sheet.append(row)
    book.save(path)
