"""A column of cells as they were typed, and the rules for blanks and text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import compress, filterfalse
from typing import Any

import numpy as np
import pandas as pd

SAMPLE_ROWS = 200
MOST_CATEGORIES = 1000  # More spellings than this are identifiers or free text, and never merged.

# Blank in any column. Capitals matter here: Na is sodium and Nan is a name.
BLANKS = {"NA", "N/A", "n/a", "N/a", "N.A.", "n.a.", "NaN", "nan", "NaT", "<NA>", "NULL", "null"}
BLANKS |= {"?", ".", "-", "--", "–", "—", r"\N"}
BLANKS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
# Blank among numbers and dates, in any case. Among words, "none" is an answer like any other.
BLANK_WORDS = {word.lower() for word in BLANKS} | {"", "none", "nil", "missing", "unknown"}

# A spreadsheet runs text that starts like this as a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
# Starts a number from a workbook, where a point is a decimal point in any country.
STORED = "\ufdd0"  # one of the code points that Unicode keeps for a program's own use
# Capitals may matter in a symbol or a genotype, such as Co or AaBb. They don't in M, F, Y and N.
CODE = re.compile(r"(?![mfyn]$|no$|ok$)(?:..?|(?:(.)\1)+)")


def is_blank_word(cell: str) -> bool:
    """Tell whether a cell among numbers or dates means that there is no value."""
    return cell.lower() in BLANK_WORDS


def unprotect(cell: str) -> str:
    """Take off the apostrophe that keeps text from running as a formula, or the STORED mark."""
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell, 1) else cell.removeprefix(STORED)


def spelling_key(text: str) -> str:
    """Reduce text so that differences of case, spacing, letter form and a final period vanish."""
    words = unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split()
    return " ".join(words).removesuffix(".") or text


def cautious_key(text: str) -> str:
    """Like `spelling_key`, but leave alone all that another encoding would read differently."""
    sure = r"(?<![^\0-\x7f])[\0-\x7f]+"
    return spelling_key(text) if text.isascii() else re.sub(sure, lambda m: m[0].lower(), text)


def spread(items: Any) -> Any:
    """Return an evenly spaced sample of a list or array, or all of a short one."""
    return items[:: max(len(items) // SAMPLE_ROWS, 1)]


class Column:
    """A named column. Each distinct cell is kept once, so that it is interpreted once."""

    def __init__(self, name: str, cells: pd.Series, lines: np.ndarray) -> None:
        self.name, self.lines = name, lines
        if len(cells) > 50_000 and cells[:50_000].is_unique:  # Repeats are too rare to look for.
            codes, distinct = np.arange(len(cells)), cells.to_numpy()
        else:
            codes, distinct = pd.factorize(cells.to_numpy())
        self.codes, self.counts = codes.astype(np.int32), np.bincount(codes)
        self.cells: list[str] = list(map(str.strip, distinct.tolist()))
        self.parsed: np.ndarray | None = None  # all the numbers, if the cells are only a sample
        self.notes: list[str] = []
        self.blanked: list[str] = []

    def line(self, cell: str) -> int:
        """Return the line on which a cell first appears."""
        return self.lines[np.argmax(self.codes == self.cells.index(cell))]

    def where(self, cell: str) -> str:
        """Say where a cell first appears, for an error message."""
        return f"line {self.line(cell)} has {unprotect(cell)!r} in column {self.name!r}"

    def note(self, what: str) -> None:
        """Record a decision that the reader may want to know about."""
        self.notes.append(f"{self.name}: {what}.")

    def blank_out(self, spellings: Collection[str]) -> None:
        """Empty the cells that are spelled in one of these ways."""
        if spellings and (found := set(spellings).intersection(self.cells) - {""}):
            self.note(f"read {', '.join(repr(unprotect(c)) for c in sorted(found))} as blank")
            self.blanked += found
            self.cells = ["" if cell in found else cell for cell in self.cells]

    def holds(self, fits: Callable[[str], object], kind: str, required: bool = False) -> bool:
        """Tell whether the cells are of one kind. A few that are not are typos, and an error."""
        if not required and not any(map(fits, spread(self.cells))):
            return False
        # Cells that differ only in their digits fit alike, and there are far fewer such shapes.
        shapes = "\0".join(self.cells).translate(str.maketrans("23456789", "1" * 8)).split("\0")
        bad = set(filterfalse(fits, set(shapes)))
        misfits = set(compress(self.cells, map(bad.__contains__, shapes)))
        blanks = set(filter(is_blank_word, misfits))
        if strays := misfits - blanks:
            counts = self.counts[[cell in strays for cell in self.cells]]
            share = counts.sum() / self.counts[[cell not in blanks for cell in self.cells]].sum()
            rare = share <= 0.1 or (share <= 0.5 and len(strays) <= 3)
            categories = len(self.cells) <= 10 and counts.min() >= 3  # such as 0, 1, 2, 3+
            if required or (rare and not categories):
                stray = next(cell for cell in self.cells if cell in strays)
                line = self.line(stray)
                raise ValueError(
                    f"{self.where(stray)}, which is not a {kind}. Correct it, or pass "
                    f"missing=[{stray!r}] if it means no value, skip=[{line}] if the line holds "
                    "units or totals"
                    + f", header={line} if it holds the column names" * int(line == self.lines[0])
                    + ("." if required else f", or text=[{self.name!r}] if the column is text.")
                )
            self.note(f"kept as text, since only some cells are {kind}s")
            return False
        self.blank_out(blanks)
        return True

    def as_text(self, blank: Any = np.nan) -> pd.Series:
        """Return every row's cell."""
        marked = "'" in (joined := "".join(self.cells)) or STORED in joined
        text = np.array(list(map(unprotect, self.cells)) if marked else self.cells, dtype=object)
        text[~text.astype(bool)] = blank
        values = pd.Series(text, copy=False)
        return values if len(text) == len(self.codes) else pd.Series(values.array.take(self.codes))

    def find_blanks(self, not_missing: Collection[str]) -> None:
        """Empty the cells of a text column that stand for no value."""
        found = (BLANKS | {"+", "None"}).intersection(self.cells) - set(not_missing)
        if "NA" in found:
            others = set(self.cells) - BLANKS - {""}
            if 2 in map(len, others) and all(cell.isalpha() and cell.isupper() for cell in others):
                raise ValueError(
                    f"{self.where('NA')}, among codes like it. Pass missing=['NA'] if it means no "
                    "value, or not_missing=['NA'] if it is a code, as for Namibia or North America."
                )
        self.blank_out((found & BLANKS) - ({"-", "--"} if "+" in found else set()))
        if "None" in found:
            self.note("kept 'None' as a category; pass missing=['None'] if it means no value")

    def merge_spellings(self, key: Callable[[str], str], known: Collection[str] = ()) -> None:
        """Replace "yes" and "YES" with "Yes", if that is the known or the commonest spelling."""
        if max(len(self.cells), len(known)) > MOST_CATEGORIES:
            return
        groups, counts = defaultdict(list), Counter[str]()
        for cell, count in zip(self.cells, self.counts, strict=True):
            counts[cell] += count
        for cell in sorted({*known, *counts}, key=lambda c: (c not in known, -counts[c], c)):
            groups[key(cell)].append(cell)
        clashes = {key: cells for key, cells in groups.items() if len(cells) > 1}
        for cells in (clashes[key] for key in clashes if CODE.fullmatch(key)):
            if len({unicodedata.normalize("NFKC", cell).rstrip(".") for cell in cells}) > 1:
                return self.note(f"kept {cells} apart, since capitals may matter in a code")
        merged = {old: new for new, *olds in clashes.values() for old in olds if old not in known}
        if changes := [f"{old!r} into {new!r}" for old, new in merged.items()]:
            more = f" and {len(changes) - 5} more" if len(changes) > 5 else ""
            self.note(f"merged {', '.join(changes[:5])}{more}")
        self.cells = [unicodedata.normalize("NFC", merged.get(cell, cell)) for cell in self.cells]
