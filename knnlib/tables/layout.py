"""Find the table among a file's rows: below any title, under its header, above any total."""

import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
import pandas as pd

from knnlib.tables.columns import SAMPLE_ROWS, is_blank_word, spelling_key, unprotect
from knnlib.tables.grid import Grid
from knnlib.tables.numbers import is_number

SUMMARY = re.compile(r"(grand )?totals?|sum|average|mean|итого|[合总總][计計]|平均|합계", re.I)
NOTE = re.compile(r"\w+ ?(?:: |：)")


def find_table(
    grid: Grid, header: int | None, names: Sequence[str] | None, footer: int, skip: Sequence[int]
) -> tuple[dict[int, str], list[str]]:
    """Drop all rows but the data. Return the column names by place, and notes on what was left."""
    grid.lengths[np.isin(grid.lines, skip)] = 0
    grid.lengths[grid.rows()[::-1][:footer]] = 0
    if not len(rows := grid.rows()):
        raise ValueError("the file is empty.")
    sample = {int(grid.lines[i]): grid.cells(i) for i in rows[:SAMPLE_ROWS]}
    start, has_header = header or min(sample), header != 0
    if header is None:
        start, has_header = _find_start(sample, names)
    if not grid.lengths[at := np.argmax(grid.lines == start)] or grid.lines[at] != start:
        raise ValueError(f"header={header!r} is not the number of a line with text. Count from 1.")
    notes = [f"Skipped line {line} as a title." for line in grid.lines[rows[rows < at]]]
    if has_header and names is not None:
        notes.append(f"Took line {start} for the file's own column names.")
    top, grid.lengths[: at + has_header] = grid.cells(at), 0
    if not (kept := grid.lengths > 0).any():
        raise ValueError(f"there are no rows below the column names on line {start}.")

    # In a row that is too long or too short, values may be in the wrong columns.
    shortest = grid.lengths.min(where=kept, initial=len(top))
    width = max([shortest, *(j + 1 for j, cell in enumerate(top) if cell)])
    for i in np.flatnonzero(kept & (grid.lengths != width)):
        if (n := grid.lengths[i]) < width or any(grid.cells(i)[width:]):
            raise ValueError(
                f"line {grid.lines[i]} has {n} cell{'s' * int(n > 1)}, but line {start} has "
                f"{len(top)}. Correct it in the file, or pass footer= (how many rows at the end "
                "are notes), skip= (other lines that are no data), header= or separator=."
            )
    copy = grid.data.find(grid.data[grid.starts[at] - 1 : grid.starts[at + 1]], grid.starts[at])
    if has_header and header is None and kept[i := np.argmax(grid.starts == copy + 1)] and i > at:
        fixes = f"skip=[{grid.lines[i]}], or names=[...] if the file has no header"
        raise ValueError(f"line {grid.lines[i]} repeats the column names. Pass {fixes}.")
    unnamed = grid.parse([j for j in range(width) if not top[j]], dtype=str)
    used = [j for j in range(width) if top[j] or unnamed[j].str.strip().ne("").any()]
    found = [" ".join(normalize("NFC", unprotect(top[j])).split()) * has_header for j in used]
    if names is not None and len(names) != len(found):
        raise ValueError(f"line {start} has {len(found)} columns, but {list(names)} are expected.")
    if names is not None:  # They go in order, unless the header has them in another.
        by_key, keys = {_name_key(name): name for name in names}, list(map(_name_key, found))
        found = [by_key[key] for key in keys] if set(keys) == set(by_key) else list(names)
    elif header is None and not all(found[1:]):  # Row numbers often come first, with no name.
        problem = f"line {start} has no name for column {used[found.index('', 1)] + 1}"
        raise ValueError(f"{problem}. Pass header={start}, or the line that does hold the names.")
    found = [name or f"column {j + 1}" for name, j in zip(found, used, strict=True)]
    if repeated := [name for name, count in Counter(found).items() if count > 1]:
        fixes = f"Rename one, or pass names=[...] and header={start}"
        raise ValueError(f"line {start} names two columns {repeated[0]!r}. {fixes}.")
    return dict(zip(used, found, strict=True)), notes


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
    top, *below = (c for n, c in sample.items() if n == start or (n > start and len(c) >= width))
    columns = [(name, cells) for name, *cells in zip(top, *below, strict=False) if name]
    tops = [(name, [c for c in cells[:20] if not is_blank_word(c)]) for name, cells in columns]
    numeric = [name for name, cells in tops if 2 * sum(map(is_number, cells)) > len(cells)]
    repeated = [name for name, cells in columns if name in cells]
    words = [n for n in numeric if not is_number(n) and not is_blank_word(n) and n not in repeated]

    named = names is None or set(map(_name_key, filled[start])) == set(map(_name_key, names))
    has_header = named or (bool(words) and words == numeric)

    recurs = len(repeated) > max(len(top) / 2, 1) and top not in below
    if names is None and (recurs or (not words and any(map(is_number, numeric)))):
        fixes = f"names=[...] if the file has no header, or header={start} if these are the names"
        raise ValueError(f"line {start} looks like data, not column names. Pass {fixes}.")
    # Only a clear header proves that what stands above it is no data.
    lone = filled if has_header or is_number(top[0]) else sample
    doubts = [n for n in sample if n < start and len(lone[n]) > 1 and not (has_header and words)]
    if doubts or (has_header and not named and len(set(words)) < 2):
        raise ValueError(
            f"line {(line := min([*doubts, start]))} may be a title, column names or data. Pass "
            f"skip={doubts or [start]}, header={line} or header=0 to say which."
        )
    return start, has_header


def _name_key(name: str) -> str:
    return spelling_key(name.replace("_", " "))


def check_foot(grid: Grid, table: pd.DataFrame, footer: int) -> None:
    """Refuse a table that ends in totals or notes."""
    numbers = [cells.to_numpy() for _, cells in table.select_dtypes("number").iloc[:, :20].items()]
    for back, i in reversed(list(enumerate(grid.rows()[:0:-1][:4], start=1))):
        cells = list(filter(None, grid.cells(i))) or [""]
        label = next((cell for cell in cells if not is_number(cell)), "")
        compared = numbers if label or len(cells) < table.shape[1] else []
        odds = [_odds(n[:-back], float(n[-back])) for n in compared if np.isfinite(n[-back])]
        needed = 1 if SUMMARY.search(label) else 1000
        total = odds.count(1) <= len(odds) / 2 and np.prod(odds) > needed
        note = len(cells) == 1 < table.shape[1] and NOTE.match(label)
        if total or note or (back == 1 and SUMMARY.fullmatch(cells[0].rstrip(":"))):
            raise ValueError(
                f"line {grid.lines[i]} looks like a {'note' if note else 'total'}. "
                f"Pass footer={footer + back} to end the table above it, or footer=0 to keep it."
            )


def _odds(above: np.ndarray, value: float) -> float:
    """Say roughly how unlikely it is that chance made a value the sum or mean of others."""
    above = above[np.isfinite(above)] if above.dtype.kind == "f" else above
    step = 10.0 ** -len(f"{value:.12g}".partition(".")[2])  # what it was rounded to
    terms, total = int(np.count_nonzero(above)), above.sum(dtype=float)
    if terms > 1 and abs(total - value) <= step * 0.51:
        return 1 + abs(value) / step * 30 ** min(terms - 2, 2) if terms > 2 else 2  # as in 1, 2, 3
    if terms > 1 and abs(total / len(above) - value) <= step * 0.51:
        return 1 + float(above.std()) / step
    return 1
