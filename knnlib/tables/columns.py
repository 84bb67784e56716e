"""A column of cells as they were typed, and the rules for blanks and text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import pandas as pd

SAMPLE_ROWS, BLOCK = 200, 20_000
ONES = str.maketrans("23456789", "11111111")
MOST_CATEGORIES = 1000  # More spellings than this are identifiers or free text, and never merged.

# Blank in any column. Capitals matter here: Na is sodium and Nan is a name.
BLANKS = {"NA", "N/A", "n/a", "N/a", "N.A.", "n.a.", "NaN", "nan", "NaT", "<NA>", "NULL", "null"}
BLANKS |= {"?", ".", "-", "--", "–", "—", r"\N"}
BLANKS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
# Blank among numbers and dates, in any case. Among words, "none" is an answer like any other.
BLANK_WORDS = {word.lower() for word in BLANKS} | {"", "none", "nil", "missing", "unknown"}

# A spreadsheet runs text that starts like this as a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
# The point in a number from a workbook, which is a decimal point in any country.
STORED = "\ufdd0"  # one of the code points that Unicode keeps for a program's own use
# Capitals may matter in a symbol or a genotype, such as Co or AaBb. They don't in M, F, Y and N.
CODE = re.compile(r"(?![mfyn]$|no$|ok$)(?:..?|(?:(.)\1)+)")


def is_blank_word(cell: str) -> bool:
    """Tell whether a cell among numbers or dates means that there is no value."""
    return cell.lower() in BLANK_WORDS


def unprotect(cell: str) -> str:
    """Take off the apostrophe that keeps text from running as a formula, and restore a point."""
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell, 1) else cell.replace(STORED, ".")


def spelling_key(text: str, guessed: bool = False) -> str:
    """Reduce text so that differences of case, spacing, letter form and a final period vanish."""
    if guessed and not text.isascii():  # Leave all that another encoding would read differently.
        return re.sub(r"(?<![^\0-\x7f])[\0-\x7f]+", lambda m: m[0].lower(), text)
    words = unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split()
    return " ".join(words).removesuffix(".") or text


def spread(items: Any, times: int = 1) -> Any:
    """Return an evenly spaced sample of an array, or all of a short one."""
    return items[:: max(len(items) // (SAMPLE_ROWS * times), 1)]


class Column:
    """A named column. Each distinct cell is kept once, so that it is interpreted once."""

    def __init__(self, name: str, cells: pd.Series, lines: Callable[[], np.ndarray]) -> None:
        self.name, self.lines, self.codes = name, lines, np.arange(len(cells))
        if len(cells) < BLOCK or cells[:BLOCK].nunique() < 0.9 * BLOCK:  # Else repeats are rare.
            self.codes, distinct = cells.factorize()
            cells = pd.Series(distinct)
        self.cells = cells.str.strip()
        self.parsed: np.ndarray | None = None  # all the numbers, if the cells are only a sample
        self.notes: list[str] = []
        self.required = False  # whether the caller said what the column holds

    @cached_property
    def examples(self) -> list[str]:
        """The first cell of each shape. Only a leading zero matters among a cell's digits."""
        first: dict[str, str] = {}
        for start in range(0, len(self.cells), BLOCK):
            cells = self.cells.array[start : start + BLOCK].to_numpy().tolist()
            shapes = "\0".join(cells).translate(ONES).replace("10", "11").split("\0")
            list(map(first.setdefault, shapes, cells))  # quicker than a loop
        return list(first.values())

    def line(self, cell: str) -> int:
        """Return the line on which a cell first appears."""
        return self.lines()[np.argmax(self.codes == np.argmax(self.cells == cell))]

    def where(self, cell: str) -> str:
        """Say where a cell first appears, for an error message."""
        return f"line {self.line(cell)} has {unprotect(cell)!r} in column {self.name!r}"

    def refuse(self, cell: str, problem: str, *fixes: str) -> NoReturn:
        """Stop at a cell, and name the arguments that would settle it."""
        fixes += () if self.required else (f"text=[{self.name!r}] if the column is text",)
        advice = f"Correct it, or pass {', or '.join(fixes)}" if fixes else "Correct it"
        raise ValueError(f"{self.where(cell)}, {problem}. {advice}.")

    def note(self, what: str) -> None:
        """Record a decision that the reader may want to know about."""
        self.notes.append(f"{self.name}: {what}.")

    def blank_out(self, spellings: Collection[str]) -> None:
        """Empty the cells that are spelled in one of these ways."""
        if (spellings := set(spellings) - {""}) and (found := self.cells.isin(spellings)).any():
            words = sorted(map(unprotect, self.cells[found].unique()))
            self.note(f"read {', '.join(map(repr, words))} as blank")
            self.cells = self.cells.mask(found, "")

    def holds(self, fits: Callable[[str], object], kind: str) -> bool:
        """Tell whether the cells are of one kind. A few that are not are typos, and an error."""
        if not self.required and not any(map(fits, self.cells[:SAMPLE_ROWS])):
            return False
        misfits = [cell for cell in self.examples if not fits(cell)]
        if not (stray := next((cell for cell in misfits if not is_blank_word(cell)), "")):
            self.blank_out(misfits)
            return True
        counts = Counter(c for c in self.cells.take(spread(self.codes, 50)) if not is_blank_word(c))
        strays = [count for cell, count in counts.items() if not fits(cell)]
        rare = sum(strays) <= counts.total() * (0.5 if len(strays) <= 3 else 0.1)
        categories = len(self.cells) <= 10 and min(strays, default=0) >= 3  # such as 0, 1, 2, 3+
        if self.required or (rare and not categories):
            fixes = [f"missing=[{stray!r}] if it means no value"]
            fixes.append(f"skip=[{(line := self.line(stray))}] if the line is no data")
            if line == self.lines()[0]:
                fixes.append(f"header={line} if it holds the column names")
            self.refuse(stray, f"which is not a {kind}", *fixes)
        self.note(f"kept as text, since only some cells are {kind}s")
        return False

    def as_text(self, blank: Any = np.nan) -> pd.Series:
        """Return every row's cell."""
        marked = self.cells.str.startswith("'") | self.cells.str.contains(STORED, regex=False)
        cells = self.cells.map(unprotect) if marked.any() else self.cells
        cells = cells.mask(cells == "", blank)
        return cells if len(cells) == len(self.codes) else pd.Series(cells.array.take(self.codes))

    def find_blanks(self, missing: Collection[str], not_missing: Collection[str]) -> None:
        """Empty the cells of a text column that stand for no value."""
        found = set(self.cells[self.cells.isin(BLANKS | {"+", "None"})]) - set(not_missing)
        others = set(self.cells) - BLANKS - {""} if "NA" in found - {*missing} else set()
        if 2 in map(len, others) and all(cell.isalpha() and cell.isupper() for cell in others):
            fixes = "missing=['NA'] if it means no value", "not_missing=['NA'] if it is a code"
            self.refuse("NA", "among codes like it, as for Namibia or North America", *fixes)
        self.blank_out((found & BLANKS) - ({"-", "--"} if "+" in found else set()))
        if "None" in found:
            self.note("kept 'None' as a category; pass missing=['None'] if it means no value")

    def merge_spellings(self, known: Collection[str], guessed: bool) -> None:
        """Replace "yes" and "YES" with "Yes", if that is the known or the commonest spelling."""
        if max(len(self.cells), len(known)) > MOST_CATEGORIES:
            return
        groups = defaultdict(list)
        counts: Any = Counter(dict(pd.Series(np.bincount(self.codes)).groupby(self.cells).sum()))
        for cell in sorted({*known, *counts}, key=lambda c: (c not in known, -counts[c], c)):
            groups[spelling_key(cell, guessed)].append(cell)
        for cells in (groups[key] for key in groups if CODE.fullmatch(key)):
            if len({unicodedata.normalize("NFKC", cell).rstrip(".") for cell in cells}) > 1:
                return self.note(f"kept {cells} apart, since capitals may matter in a code")
        merged = {old: new for new, *olds in groups.values() for old in olds if old not in known}
        if changes := [f"{old!r} into {new!r}" for old, new in merged.items()]:
            self.note(f"merged {', '.join(changes[:5])}" + " and others" * (len(changes) > 5))
        self.cells = self.cells.map({c: merged.get(c, c) for c in counts}).str.normalize("NFC")
