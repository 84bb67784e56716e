"""Find the table among a file's rows: below any title, under its header, above any total."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
import pandas as pd

from knnlib.tables.columns import SAMPLE_ROWS, is_blank_word, spelling_key, unprotect
from knnlib.tables.grid import Grid
from knnlib.tables.numbers import is_number

TOTAL = re.compile(r"(?:(?:grand )?totals?|sum):?", re.I)
SUMMARY = re.compile(r"total|sum|average|mean|gesamt|итого|всего|[合总總][计計]|平均|합계", re.I)
NOTE = re.compile(r"\w+ ?(?:: |：)")


def find_table(
    grid: Grid, header: int | None, names: Sequence[str] | None, footer: int, skip: Sequence[int]
) -> tuple[np.ndarray, dict[int, str], list[str]]:
    """Return the rows of data, the column names by place, and notes on the lines left out."""
    rows = np.arange(len(grid.lines), dtype=np.int32)[~np.isin(grid.lines, skip)]
    rows = rows[: max(len(rows) - footer, 0)]
    if not len(rows):
        raise ValueError("the file is empty.")
    if header and header not in grid.lines[rows]:
        raise ValueError(f"header={header!r} is not the number of a line with text. Count from 1.")
    if header is None:
        start, has_header = _find_start(
            {grid.lines[i]: grid.row(i) for i in rows[:SAMPLE_ROWS]}, names
        )
    else:
        start, has_header = header or grid.lines[rows[0]], header > 0
    at = int(np.argmax(grid.lines[rows] == start))
    notes = [f"Skipped line {line} as a title." for line in grid.lines[rows[:at]]]
    if has_header and names is not None:
        notes.append(f"Took line {start} for the file's own column names.")
    top, rows = grid.row(rows[at]), rows[at + has_header :]
    if not len(rows):
        raise ValueError(f"there are no rows below the column names on line {start}.")

    # In a row that is too long or too short, values may be in the wrong columns.
    lengths = grid.lengths[rows]
    width = max(min(len(top), lengths.min()), *(j + 1 for j, cell in enumerate(top) if cell), 1)
    for i in rows[lengths != width]:
        if (n := grid.lengths[i]) < width or any(grid.row(i)[width:]):
            raise ValueError(
                f"line {grid.lines[i]} has {n} cell{'s' * int(n > 1)}, but line {start} has "
                f"{len(top)}. Correct it in the file, or pass footer= (how many rows at the end "
                "are notes), header= (the line of the column names) or separator=."
            )
    if has_header and header is None and (i := grid.find_copy(start, rows)) is not None:
        raise ValueError(
            f"line {grid.lines[i]} repeats the column names on line {start}. Pass skip="
            f"[{grid.lines[i]}], or names=[...] if the file has no header."
        )
    used = [j for j in range(width) if top[j]]
    used = sorted(used + grid.filled(rows, [j for j in range(width) if not top[j]]))
    found = [
        " ".join(normalize("NFC", unprotect(top[j])).split()) if has_header else "" for j in used
    ]
    if names is not None:
        found = _given_names(names, found, start)
    elif header is None and not all(found[1:]):  # Row numbers often come first, with no name.
        raise ValueError(
            f"line {start} has no name for column {used[found.index('', 1)] + 1}. Pass "
            f"header={start} if it does hold the column names, or the number of the line that does."
        )
    found = [name or f"column {j + 1}" for name, j in zip(found, used, strict=True)]
    if repeated := [name for name, count in Counter(found).items() if count > 1]:
        raise ValueError(
            f"line {start} names two columns {repeated[0]!r}. Rename one, or pass names=[...] "
            f"and header={start}."
        )
    return rows, dict(zip(used, found, strict=True)), notes


def _find_start(sample: dict[int, list[str]], names: Sequence[str] | None) -> tuple[int, bool]:
    """Return the table's first line, which is the first full one, and whether it is a header."""
    filled = {line: list(filter(None, cells)) or [""] for line, cells in sample.items()}
    lengths = Counter(len(cells) for cells in sample.values() if len(cells) > 1)
    usual = max(lengths, key=lengths.__getitem__, default=1)
    width = min(max(map(len, filled.values())), usual)

    def is_title(line: int) -> bool:
        cells = sample[line]
        sparse = len(filled[line]) <= width / 2 and (len(cells) < width or not cells[-1])
        return (sparse or len(cells) < usual - 1) and not is_number(filled[line][0])

    start = next((line for line in sample if not is_title(line)), min(sample))
    top, titles = sample[start], [line for line in sample if line < start]
    below = [cells for line, cells in sample.items() if line > start and len(cells) >= width]
    columns = [(name, cells) for name, *cells in zip(top, *below, strict=False) if name]
    numeric = [name for name, cells in columns if _mostly_numbers(cells[:20])]
    repeated = [name for name, cells in columns if name in cells]
    words = [n for n in numeric if not is_number(n) and not is_blank_word(n) and n not in repeated]

    if names is None:
        has_header = True
        recurs = len(repeated) > max(len(top) / 2, 1) and top not in below
        if recurs or (not words and any(map(is_number, numeric))):
            raise ValueError(
                f"line {start} looks like data, not column names. Pass names=[...] if the file "
                f"has no header, or header={start} if these are the names."
            )
    else:
        named = set(map(_name_key, filled[start])) == set(map(_name_key, names))
        has_header = named or (bool(words) and words == numeric)
        if has_header and not named and len(set(words)) < 2:
            raise ValueError(
                f"line {start} may be data or column names. Pass header=0 if it is data, "
                f"or header={start}."
            )
    for line in titles:  # Only a clear header proves that what stands above it is no data.
        alone = has_header or len(sample[line]) == 1 or is_number(top[0])
        if not (alone and len(filled[line]) == 1) and not (has_header and words):
            raise ValueError(
                f"line {line} may be a title. Pass skip={list(map(int, titles))} if it is, "
                f"header={line} if it holds the column names, or header=0 if it is data."
            )
    return start, has_header


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(map(is_number, cells)) > len(cells) - sum(map(is_blank_word, cells))


def _name_key(name: str) -> str:
    return spelling_key(name.replace("_", " "))


def _given_names(names: Sequence[str], found: list[str], start: int) -> list[str]:
    """Name the columns in order, unless the file's header has the same names in another order."""
    if len(names) != len(found):
        raise ValueError(
            f"line {start} starts a table of {len(found)} columns, but {len(names)} are "
            f"expected: {list(names)}."
        )
    by_key, keys = {_name_key(name): name for name in names}, list(map(_name_key, found))
    return [by_key[key] for key in keys] if set(keys) == set(by_key) else list(names)


def check_foot(grid: Grid, rows: np.ndarray, table: pd.DataFrame, footer: int) -> None:
    """Refuse a table that ends in totals or notes."""
    numbers = [cells.to_numpy() for _, cells in table.select_dtypes("number").iloc[:, :20].items()]
    for back in range(min(len(rows) - 1, 4), 0, -1):
        cells = list(filter(None, grid.row(rows[-back]))) or [""]
        label = next((cell for cell in cells if not is_number(cell)), "")
        sparse = len(cells) < table.shape[1]
        odds = [_odds(n[:-back], float(n[-back])) for n in numbers if np.isfinite(n[-back])]
        adds_up = (label or sparse) and odds.count(1) <= len(odds) / 2
        total = adds_up and math.prod(odds) > (1 if SUMMARY.search(label) else 1000)
        if total and label and not SUMMARY.search(label):  # Blanks may have been filled with means.
            total = not table.iloc[:-back].isin([label]).any(axis=None)
        note = (
            sparse
            and len(cells) == 1
            and NOTE.match(label)
            and not NOTE.match(grid.row(rows[0])[0])
        )
        if total or note or (back == 1 and TOTAL.fullmatch(cells[0])):
            raise ValueError(
                f"line {grid.lines[rows[-back]]} looks like a {'note' if note else 'total'}. "
                f"Pass footer={footer + back} to end the table above it, or footer=0 to keep it."
            )


def _odds(above: np.ndarray, value: float) -> float:
    """Say roughly how unlikely it is that chance made a value the sum or mean of others."""
    above = above[np.isfinite(above)] if above.dtype.kind == "f" else above
    step = 10.0 ** -len(f"{value:.12g}".partition(".")[2])  # what it was rounded to
    terms, total = int(np.count_nonzero(above)), above.sum(dtype=float)
    if terms > 1 and abs(total - value) <= step * 0.51:
        counting = terms == 2 and value == 3 * above[0]  # as in 10, 20, 30
        return 2 if counting else 1 + abs(value) / step * 30 ** min(terms - 2, 2)
    if terms > 1 and abs(total / len(above) - value) <= step * 0.51:
        return 1 + float(above.std()) / step
    return 1
