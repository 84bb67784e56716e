"""Read one sheet of an .xlsx workbook as rows of cells."""

import io
import re
import warnings
import zipfile
import zlib
from decimal import Decimal
from typing import Any
from xml.etree import ElementTree

import pandas as pd
import python_calamine as calamine

from knnlib.tables.columns import FORMULA, STORED

MAX_CELLS = 5_000_000  # Blank cells count: a tiny file can span billions of them.
# Built-in date formats that Pyodide's calamine takes for numbers.
ASIAN_DATES = [str(code) for code in (*range(27, 32), 36, *range(50, 55), 57, 58)]
SPECIAL = re.compile(r"00+|from .*|.*[0#] ?%\)?")  # formats that change what a number means


def read_sheet(data: bytes, sheet: str | None, max_bytes: int) -> list[list[str]]:
    """Return the rows of the named sheet, or of the only one that holds a table."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if (size := sum(member.file_size for member in archive.infolist())) > max_bytes:
            limit = f"the limit is {max_bytes / 1e6:.0f} MB"
            raise ValueError(f"it unpacks to {size / 1e6:,.0f} MB, and {limit}. Save it as CSV.")
        book = calamine.load_workbook(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        if sheet is not None and sheet not in (names := [s.name for s in sheets]):
            raise ValueError(f"there is no sheet {sheet!r}. Pass sheet= one of {names}.")
        shown = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        read = {name: _read(archive, book, name) for name in ([sheet] if sheet else shown)}
    except (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, calamine.CalamineError):
        raise ValueError("this is not a readable workbook. Resave it with no password.") from None
    widths = {n: max((len(r) - r.count("") for r in read[n]), default=0) for n in read}
    needed = min(max(widths.values(), default=0), 2)  # Beside a table, one column is only notes.
    if len(names := [name for name in read if widths[name] >= needed > 0]) > 1:
        raise ValueError(f"several sheets hold data: {names}. Pick one, as in sheet={names[0]!r}.")
    return read[names[0]] if names else []


def _read(archive: zipfile.ZipFile, book: Any, name: str) -> list[list[str]]:
    """Return a sheet's rows. calamine shows no formats, formulas or errors, so we look for them."""

    def find(part: str, path: str) -> list[Any]:
        there = f"xl/{part}" in archive.namelist()
        return ElementTree.fromstring(archive.read(f"xl/{part}")).findall(path) if there else []

    ids = [s for s in find("workbook.xml", "*/{*}sheet") if s.get("name") == name][0].attrib
    links = {link.get("Id"): link.get("Target") for link in find("_rels/workbook.xml.rels", "*")}
    part = re.sub("^/?(xl/)?", "xl/", links[[ids[key] for key in ids if key.endswith("}id")][0]])
    mac = any(p.get("date1904") in ("1", "true") for p in find("workbook.xml", "{*}workbookPr"))
    codes = dict.fromkeys(ASIAN_DATES, "from 1904-01-01" if mac else "from 1899-12-30")
    codes |= {"9": "0%", "10": "0.00%"}
    codes |= {f.get("numFmtId"): f.get("formatCode") for f in find("styles.xml", "{*}numFmts/*")}
    formats = [codes.get(style.get("numFmtId"), "") for style in find("styles.xml", "{*}cellXfs/*")]
    special = {str(i): code for i, code in enumerate(formats) if SPECIAL.fullmatch(code)}

    shown, results, line, width = {}, {}, 0, 0
    for row in (e for _, e in ElementTree.iterparse(archive.open(part)) if e.tag.endswith("}row")):
        line, j, space = int(row.get("r", line + 1)), 0, row.tag.removesuffix("row")
        for cell in row:
            letters = (place := cell.get("r", "")).rstrip("0123456789")
            j = sum((ord(c) - 64) * 26**i for i, c in enumerate(letters[::-1])) or j + 1
            if len(cell) and line * (width := max(width, j)) > MAX_CELLS:
                raise ValueError(f"sheet {name!r} spans over the limit of {MAX_CELLS:,} cells.")
            value, kind, style = cell.findtext(space + "v"), cell.get("t", "n"), cell.get("s", "")
            if cell.find(space + "f") is not None:
                results[place] = value or (kind == "str" and value is not None)
            if value and (kind == "e" or (kind == "n" and style in special)):
                shown[line, j] = value if kind == "e" else _as_shown(value, special[style])
        row.clear()
    # Some programs save 0 for every result, and ask the spreadsheet to do the work.
    zeros = set(results.values()) == {"0"} and find("workbook.xml", "{*}calcPr[@fullCalcOnLoad]")
    for place in (place for place, result in results.items() if zeros or not result):
        fix = "Recalculate the workbook in your spreadsheet program, and save it again"
        raise ValueError(f"cell {place} has a formula with no saved result. {fix}.")

    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        rows = enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False), 1)
    return [[shown.get((i, j)) or _text(v) for j, v in enumerate(row, 1)] for i, row in rows]


def _as_shown(value: str, code: str) -> str:
    """Show a date, a percentage, or a postal code with the zeros of its format."""
    if code.startswith("from "):
        return str((pd.Timestamp(code[5:]) + pd.Timedelta(days=float(value))).round("s"))
    if "%" in code:
        return f"{Decimal(repr(float(value))).scaleb(2).normalize():f}%".replace(".", STORED)
    return value.zfill(len(code)) if value.isdigit() else ""


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", STORED)
    text = str(value).replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text[:1] == "'" and FORMULA.match(text) else text
