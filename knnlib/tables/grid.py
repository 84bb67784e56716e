"""A file's rows. NumPy finds where they lie, and pandas parses their cells."""

import io
import warnings
from typing import Any

import numpy as np
import pandas as pd

from knnlib.tables.columns import Column, is_blank_word, spread
from knnlib.tables.numbers import is_plain, witness
from knnlib.tables.textfile import join_rows, split_rows

QUOTE, NEWLINE, ZERO = b'"\n0'
BLOCK = 2**17  # bytes that are scanned at once, few enough to stay in the cache
# Before version 3.1, pandas rounds the last digit of a float unless it is asked not to.
EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith(("2.", "3.0.")) else {}


class Grid:
    """Each row's start, line and number of cells: 0 if it is dropped or, like the last, empty."""

    def __init__(self, text: str, separator: str, lines_are_rows: bool = False) -> None:
        self.lines_are_rows = lines_are_rows
        if not ("!" <= separator <= "~" or separator == "\t") or not self._scan(text, separator):
            self._scan(join_rows(split_rows(text, separator)), ",")

    def _scan(self, text: str, separator: str) -> bool:
        """Find the rows, a block at a time, or return False if a quotation mark is out of place."""
        self.data, self.separator, self.zero_led = f"\n{text}\n\n".encode(), separator, set[int]()
        found, start, line, size = [], 0, 1, BLOCK
        while start < len(self.data) - 1:
            end = self.data.find(b"\n", min(start + size, len(self.data) - 1))
            data = np.frombuffer(self.data, np.uint8)[start : end + 1]
            cut = (data == ord(separator)) | (newline := data == NEWLINE)
            quotes, breaks = np.flatnonzero(quote := data == QUOTE), np.flatnonzero(newline)
            if len(quotes) % 2 and end < len(self.data) - 1:
                size *= 2  # The block ends inside a cell.
                continue
            if len(quotes):
                edge = cut | quote
                if len(quotes) % 2 or not (edge[quotes[::2] - 1] & edge[quotes[1::2] + 1]).all():
                    return False
                cut &= ~np.logical_xor.accumulate(quote)
            cuts = np.flatnonzero(cut)
            last = np.flatnonzero(newline[cuts])  # the cuts that end a row
            starts, lengths = cuts[last[:-1]] + 1, np.diff(last)
            lines = np.arange(len(last)) if self.lines_are_rows else np.flatnonzero(cut[breaks])

            zeros = (data[1:-1] == ZERO) & (data[2:] - ZERO < 10) & (cut | (data <= QUOTE))[:-2]
            cells = np.searchsorted(cuts, np.flatnonzero(zeros) + 1)
            self.zero_led |= set(pd.unique(cells - last[np.searchsorted(last, cells) - 1] - 1))

            ink = (data > ord(" ")) & ~cut & ~quote
            ink[quotes[2::2][quote[quotes[2::2] - 1]]] = True  # a quotation mark inside a cell
            # In a table of one column, "" is a row with a blank.
            lengths *= np.logical_or.reduceat(ink, starts) | ((lengths == 1) & quote[starts])
            found.append(np.array([start + starts, line + lines[:-1], lengths], np.int32))
            start, line, size = end, line + lines[-1], BLOCK
        self.starts, self.lines, self.lengths = np.hstack(found)
        return True

    def rows(self) -> np.ndarray:
        """Return the rows that are neither empty nor dropped."""
        return np.flatnonzero(self.lengths > 0)

    def cells(self, i: int | np.integer) -> list[str]:
        """Return the trimmed cells of one row."""
        text = self.data[self.starts[i] : self.starts[i + 1]].decode()
        return [c.strip() for c in next(split_rows(text, self.separator, self.lines[i], tidy=True))]

    def columns(self, names: dict[int, str], plain: list[int]) -> list[Column]:
        """Read the rows. Of the columns that may be plain numbers, those that are keep a sample."""
        some = spread(self.rows()).copy()
        sample = self.parse(list(names), some, dtype=str)
        columns = {j: Column(names[j], sample[j], lambda: self.lines[some]) for j in names}

        plain = [j for j in plain if j not in self.zero_led and is_plain(columns[j])]
        decimal = ".,"[self.separator != "," and any(witness(columns[j], ",") for j in plain)]
        blanks = {str(j): list(filter(is_blank_word, columns[j].examples)) for j in plain}
        # pandas is far quicker when it infers types. What it may have changed is read again.
        table = self.parse(list(names), na_values=blanks, decimal=decimal)
        for j in plain:
            kind = (cells := table.pop(j)).dtype.kind
            sure = kind == "i" or (kind == "f" and witness(columns[j], decimal))
            if sure and cells.min() > -1e15 and cells.max() < 1e15:  # Longer ones are identifiers.
                columns[j].parsed = cells.to_numpy()
        read = {j for j in table if pd.api.types.is_string_dtype(table[j])}
        table |= self.parse([j for j in set(names) - read if columns[j].parsed is None], dtype=str)
        columns |= {j: Column(names[j], table[j], lambda: self.lines[self.rows()]) for j in table}
        return list(columns.values())

    def parse(self, columns: list[int], rows: Any = None, **options: Any) -> dict[int, pd.Series]:
        """Have pandas read some columns, in the rows given or else in all that are kept."""
        if not columns:
            return {}
        edges = np.flatnonzero(np.diff(self.lengths > 0, prepend=False))
        runs = edges.reshape(-1, 2) if rows is None else np.column_stack([rows, rows + 1])
        # A first line of our own sets the width, whatever the rows have at their ends.
        header = self.separator.join(map(str, range(max(columns) + 1))).encode() + b"\n"
        source = b"".join([header, *(memoryview(self.data)[a:b] for a, b in self.starts[runs])])
        options |= EXACT | {"keep_default_na": False, "index_col": False, "skip_blank_lines": False}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(io.BytesIO(source), sep=self.separator, usecols=columns, **options)
        return {j: table[str(j)] for j in columns}
