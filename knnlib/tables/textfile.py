"""Turn a text file into tidy CSV: find its encoding and what separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import chardet
import numpy as np

from knnlib.tables.columns import SAMPLE_ROWS
from knnlib.tables.dates import is_date
from knnlib.tables.numbers import is_number

# What Excel saves. No detector can tell the Latin code pages apart, so only one is on the list.
ENCODINGS = "utf-8 utf-8-sig utf-16 cp1252 cp1251 gb18030 big5 cp932 cp949".split()  # noqa: SIM905
# Shown café, chardet may say Russian, so it sees only words that are hardly ever Western: those
# with three high bytes in a row, a letter of UTF-8, a UTF-16 mark or a lone East Asian character.
SIGNS = rb"[@-\xff]*(?:[\x80-\xff]{3}|[\xc2-\xdf][\x80-\xbf]|\xff\xfe|\xfe\xff)[@-\xff]*"
TELLING = re.compile(rb"(?<![@-\xff])(?:%b|[\xb0-\xf7][\xa1-\xfe](?![@-\xff]))" % SIGNS)
RESAVE = 'Save it as "CSV UTF-8" or .xlsx, or name its encoding, as in encoding="cp1250".'
SEPARATORS = "\t;,|，"  # a tie goes to the earlier one: in "1,5;2,5" the commas are decimal marks


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Turn a file's bytes into text with one kind of line end, and name the encoding used."""
    first = int(np.argmax(np.frombuffer(data or b" ", np.uint8) > 127))
    words = TELLING.findall(data, data.rfind(b"\n", 0, first) + 1, first + 2**16)
    sample = b" ".join(dict.fromkeys(words))
    found = chardet.detect(sample, include_encodings=ENCODINGS, empty_input_encoding="cp1252")
    try:
        text = data.decode(encoding := encoding or str(found["encoding"]))
    except (UnicodeError, LookupError):
        raise ValueError(f"this is not text in {encoding}. {RESAVE}") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if "\0" in text:
        raise ValueError(f"it has a NUL, which is not text. {RESAVE}")
    return text.removeprefix("\ufeff").removesuffix("\x1a"), encoding


def find_separator(text: str, suffix: str, exported: bool) -> str:
    """Pick the separator that cuts the largest share of rows into the same number of cells."""
    lines = [*filter(str.strip, text[: csv.field_size_limit()].split("\n"))][:SAMPLE_ROWS] or [""]

    def agreeing(separator: str) -> float:
        lengths = Counter(map(len, _reader(lines, separator)))
        return max((lengths[n] for n in lengths if n > 1), default=0) / lengths.total()

    best, line = max(SEPARATORS, key=agreeing), lines[len(lines) // 2]
    if not re.search(f"[{SEPARATORS}]", lines[0]):  # a title, or the name of the only column
        if exported and not agreeing(own := ",\t"[suffix == ".tsv"]):
            return own
        if agreeing(",") and all(map(is_number, lines[1:])):
            return ";"
    # One number beside a word may be a cell, as in 70 kg, if the file's name says so.
    values = '" "' in line or sum(map(is_number, line.split())) > (suffix in (".csv", ".tsv"))
    unclaimed = agreeing(best) < 0.5 or (best == "\t" and re.search(r"\d  +\d", line))
    spaced = agreeing(" ") > 0.5 and len(lines[0].split()) > 1
    if values and unclaimed and spaced and not is_date(line):
        return " "
    return best if agreeing(best) else ","


def name_row_names(text: str, separator: str) -> str:
    """R's write.table starts each row with its name, but gives that column no cell on line 1."""
    header, *rows = _reader(lines := text[: csv.field_size_limit()].split("\n")[:3], separator)
    short = len(header) > 1 and rows and all(len(r) == len(header) + 1 and r[-1] for r in rows)
    from_r = separator in " \t" and short and re.match(r'"|1\s', lines[1])
    return f'""{separator}{text}' if from_r else text


def split_rows(text: str, separator: str, line: int = 1, tidy: bool = False) -> Iterator[list[str]]:
    """Cut text into rows, forgiving spaces around quoted cells unless it is known to be tidy."""
    if not tidy and '" ' in text and separator != " ":
        quoted_cell = rf'(?<![^\n{re.escape(separator)}]) *("[^"]*(?:""[^"]*)*") *'
        text = re.sub(quoted_cell, r"\1", text)
    # Without strict, one unclosed quote would swallow all the rows below it.
    reader, done = _reader(io.StringIO(text), separator, strict=True), 0
    try:
        for row in reader:
            yield row
            done = reader.line_num
    except csv.Error:
        problem = "an unmatched quotation mark or an enormous cell"
        raise ValueError(f"line {line + done} has {problem}. Correct it in the file.") from None


def join_rows(rows: Iterable[Iterable[str]]) -> str:
    """Write rows as comma-separated text."""
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
