"""A file's rows. NumPy finds where they lie, and pandas parses their cells."""

import io
import warnings
from typing import Any

import numpy as np
import pandas as pd

from knnlib.tables.columns import Column, is_blank_word, spread
from knnlib.tables.numbers import is_plain, witnesses
from knnlib.tables.textfile import join_rows, split_rows

QUOTE, NEWLINE, ZERO = b'"\n0'
BLOCK = 2**17  # bytes that are scanned at once, few enough to stay in the cache
# Before version 3.1, pandas rounds the last digit of a float unless it is asked not to.
EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith(("2.", "3.0.")) else {}


class Grid:
    """The rows that are not empty: the line on which each starts, and its number of cells."""

    def __init__(self, text: str, separator: str, lines_are_rows: bool = False) -> None:
        self.lines_are_rows = lines_are_rows
        if not ("!" <= separator <= "~" or separator == "\t") or not self._scan(text, separator):
            self._scan(join_rows(split_rows(text, separator)), ",")

    def _scan(self, text: str, separator: str) -> bool:
        """Find the rows, a block at a time, or return False if a quotation mark is out of place."""
        self.data, self.separator, self.zero_led = f"\n{text}\n".encode(), separator, set[int]()
        found, start, line, size = [], 0, 0, BLOCK
        while start < len(self.data) - 1:
            end = self.data.find(b"\n", min(start + size, len(self.data) - 1))
            data = np.frombuffer(self.data, np.uint8)[start : end + 1]
            cut = (data == ord(separator)) | (data == NEWLINE)
            quotes = np.flatnonzero(quote := data == QUOTE)
            if len(quotes) % 2 and end < len(self.data) - 1:
                size *= 2  # The block ends inside a cell.
                continue
            if len(quotes):
                edge = cut | quote
                if len(quotes) % 2 or not (edge[quotes[::2] - 1] & edge[quotes[1::2] + 1]).all():
                    return False
                cut &= ~np.logical_xor.accumulate(quote)
            cuts = np.flatnonzero(cut)
            last = np.flatnonzero(data[cuts] == NEWLINE)  # the cuts that end a row
            starts, ends, lengths = cuts[last[:-1]] + 1, cuts[last[1:]] + 1, np.diff(last)
            breaks = cuts[last] if self.lines_are_rows else np.flatnonzero(data == NEWLINE)
            lines = line + np.searchsorted(breaks, starts)

            zeros = (data[1:-1] == ZERO) & (data[2:] - ZERO < 10) & (cut | (data <= QUOTE))[:-2]
            cells = np.searchsorted(cuts, np.flatnonzero(zeros) + 1)
            self.zero_led |= set(pd.unique(cells - last[np.searchsorted(last, cells) - 1] - 1))

            ink = (data > ord(" ")) & ~cut & ~quote
            ink[quotes[2::2][quote[quotes[2::2] - 1]]] = True  # a quotation mark inside a cell
            # In a table of one column, "" is a row with a blank.
            filled = np.logical_or.reduceat(ink, starts) | ((lengths == 1) & quote[starts])
            found.append(
                np.array([start + starts, start + ends, lines, lengths], np.int32)[:, filled]
            )
            start, line, size = end, line + len(breaks) - 1, BLOCK
        self.starts, self.ends, self.lines, self.lengths = np.hstack(found)
        return True

    def row(self, i: int) -> list[str]:
        """Return the trimmed cells of one row."""
        text = self.data[self.starts[i] : self.ends[i]].decode()
        return [cell.strip() for cell in next(split_rows(text, self.separator, self.lines[i]))]

    def find_copy(self, line: int, rows: np.ndarray) -> int | None:
        """Return the first of these rows that is the same as the one on a line."""
        i = np.searchsorted(self.lines, line)
        at = self.data.find(self.data[self.starts[i] - 1 : self.ends[i]], self.starts[i])
        return next(iter(rows[self.starts[rows] == at + 1]), None) if at > 0 else None

    def filled(self, rows: np.ndarray, columns: list[int]) -> list[int]:
        """Return those of the columns that are not empty."""
        table = self._parse(rows, columns, dtype=object) if columns else {}
        return [j for j in columns if "".join(table[j].tolist()).strip()]

    def columns(self, rows: np.ndarray, names: dict[int, str], as_text: set[str]) -> list[Column]:
        """Read some rows. A column of plain numbers keeps only a sample of its cells as text."""
        some = spread(rows)
        sample, lines = self._parse(some, list(names), dtype=object), self.lines[some]
        columns = {j: Column(name, sample[j], lines) for j, name in names.items()}
        if len(some) == len(rows):
            return list(columns.values())

        plain = [j for j in names if names[j] not in as_text and j not in self.zero_led]
        plain = [j for j in plain if is_plain(columns[j])]
        decimal = (
            "," if self.separator != "," and any(witnesses(columns[j], ",") for j in plain) else "."
        )
        table = self._parse(
            rows,
            list(names),
            dtype={str(j): object for j in set(names) - set(plain)},
            na_values={str(j): list(filter(is_blank_word, columns[j].cells)) for j in plain},
            decimal=decimal,
            dtype_backend="numpy_nullable",
            **EXACT,
        )
        for j in plain:
            kind = table[j].dtype.kind
            if kind == "i" or (kind == "f" and witnesses(columns[j], decimal)):
                cells = table.pop(j)
                if cells.min() > -1e15 and cells.max() < 1e15:  # Longer ones may be identifiers.
                    columns[j].parsed = (
                        cells.to_numpy(float, na_value=np.nan)
                        if cells.hasnans
                        else cells.to_numpy()
                    )
        if again := [j for j in plain if columns[j].parsed is None]:
            table |= self._parse(rows, again, dtype=object)
        lines = self.lines[rows] if table else lines
        columns |= {j: Column(names[j], table.pop(j), lines) for j in list(table)}
        return list(columns.values())

    def _parse(self, rows: np.ndarray, columns: list[int], **options: Any) -> dict[int, pd.Series]:
        starts, ends = self.starts[rows], self.ends[rows]
        gap = starts[1:] != ends[:-1]
        runs = zip(starts[np.r_[True, gap]], ends[np.r_[gap, True]], strict=True)
        # A first line of our own sets the width, whatever the rows have at their ends.
        header = self.separator.join(map(str, range(max(columns) + 1))).encode() + b"\n"
        source = io.BytesIO(b"".join([header, *(memoryview(self.data)[a:b] for a, b in runs)]))
        del starts, ends
        options |= {"keep_default_na": False, "index_col": False, "skip_blank_lines": False}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(source, sep=self.separator, usecols=columns, **options)
        return {j: table[str(j)] for j in columns}
