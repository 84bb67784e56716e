"""Turn a text file into tidy CSV: find its encoding and what separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import chardet

from knnlib.tables.columns import SAMPLE_ROWS
from knnlib.tables.dates import is_date
from knnlib.tables.numbers import is_number

# What Excel saves. No detector can tell the Latin code pages apart, so only one is on the list.
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "cp1252",
    "cp1251",
    "gb18030",
    "big5",
    "cp932",
    "cp949",
]
SEPARATORS = "\t;,|，"  # a tie goes to the earlier one: in "1,5;2,5" the commas are decimal marks


def find_encoding(data: bytes) -> str:
    """Name the encoding of a file's bytes."""
    # Digits drown out the evidence, so chardet sees only the words that are not ASCII.
    runs = islice(re.finditer(rb"[\x80-\xff][@-\xff]*", b"" if data.isascii() else data), 2000)
    words = [
        re.findall(rb"[A-Za-z]*\Z", data[max(m.start() - 9, 0) : m.start()])[0] + m[0] for m in runs
    ]
    sample = data[:2] if data[:2] in (b"\xff\xfe", b"\xfe\xff") else b" ".join(words)
    found = chardet.detect(sample, include_encodings=ENCODINGS)
    # Below this, a lone café passes for Russian.
    return str(found["encoding"]) if found["confidence"] > 0.035 else "Windows-1252"


def decode(data: bytes, encoding: str | None = None) -> str:
    """Turn a file's bytes into text, with one kind of line end."""
    encoding = encoding or find_encoding(data)
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        raise ValueError(
            f'this is not text in {encoding}. Save it as "CSV UTF-8" or .xlsx, or name its '
            'encoding, as in encoding="cp1250".'
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f'line {line} has a NUL, which is not text. Save it as "CSV UTF-8".')
    return text.removeprefix("\ufeff").removesuffix("\x1a")


def find_separator(text: str, usual: str | None) -> str:
    """Pick the separator that cuts the most rows into the same number of cells.

    `usual` is the one to expect of a program's export, which has no title above its header.
    """
    lines = [line for line in text[: csv.field_size_limit()].split("\n") if line.strip()] or [""]

    def rows(separator: str) -> list[list[str]]:
        return list(islice(_reader(lines, separator), SAMPLE_ROWS))

    def agreeing(separator: str) -> int:
        return max(Counter(len(r) for r in rows(separator) if len(r) > 1).values(), default=0)

    if usual and not agreeing(usual) and not re.search(f"[{SEPARATORS}]", lines[0]):
        return usual
    best, spaced = max(SEPARATORS, key=agreeing), rows(" ")
    line = lines[len(spaced) // 2]
    aligned = best == "\t" and re.search(r"\d  +\d", line)
    if (aligned or agreeing(best) < len(spaced) / 2) and agreeing(" ") > len(spaced) / 2:
        values = '" "' in line or any(map(is_number, line.split()))
        if values and len(spaced[0]) > 1 and not is_date(line):
            return " "
    return best if agreeing(best) else ","


def name_row_names(text: str, separator: str) -> str:
    """R's write.table starts each row with its name, but gives that column no cell on line 1."""
    lines = text[: csv.field_size_limit()].split("\n")[:3]
    header, *rows = _reader(lines, separator)
    short = len(header) > 1 and rows and all(len(r) == len(header) + 1 and r[-1] for r in rows)
    if separator in " \t" and short and re.match(r'"|1\s', lines[1]):
        return f'""{separator}{text}'
    return text


def split_rows(text: str, separator: str, line: int = 1) -> Iterator[list[str]]:
    """Cut text into rows, forgiving spaces around quoted cells."""
    if '" ' in text and separator != " ":
        quoted_cell = rf'(?<![^\n{re.escape(separator)}]) *("[^"]*(?:""[^"]*)*") *'
        text = re.sub(quoted_cell, r"\1", text)
    # Without strict, one unclosed quote would swallow all the rows below it.
    reader, done = _reader(io.StringIO(text), separator, strict=True), 0
    try:
        for row in reader:
            yield row
            done = reader.line_num
    except csv.Error as error:
        raise ValueError(
            f"line {line + done} has an unmatched quotation mark or an enormous cell ({error}). "
            "Correct it in the file."
        ) from None


def join_rows(rows: Iterable[Iterable[str]]) -> str:
    """Write rows as comma-separated text."""
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
