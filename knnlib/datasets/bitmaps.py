"""The classic digit format: one text file for each image, 32 lines of 32 zeros and ones."""

import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np

from knnlib.datasets.digits import check_part, load_mnist

SIDE = 32
FOLDERS = {"train": "trainingDigits", "test": "testDigits"}
FILE_NAME = re.compile(r"(\d)_(\d+)\.txt", re.IGNORECASE)
MAX_BYTES = 10_000  # A bitmap takes about 1,000.


def load_digit_bitmaps(path: str | Path, part: str = "train") -> tuple[np.ndarray, np.ndarray]:
    """Load digits in the classic format from a folder or a zip file.

    Parameters
    ----------
    path : str or Path
        A folder or zip file that holds ``trainingDigits`` and ``testDigits``, at any depth.
        Each file in those is named like ``7_12.txt``, for example 12 of the digit 7.
    part : {"train", "test"}, default "train"
        Which of the two folders to read.

    Returns
    -------
    X : ndarray of shape (n, 1024)
        Zeros and ones, in order of digit and then example. ``X[i].reshape(32, 32)`` is an image.
    y : ndarray of shape (n,)
        The digits, 0 to 9.
    """
    check_part(part)
    path = Path(path)
    if not path.exists():
        raise FileNotFoundError(f"There is no folder or zip file {path.absolute()}.")
    if path.is_dir():
        top = path.resolve()
        files = top.glob("*") if top.name == FOLDERS[part] else top.glob(f"**/{FOLDERS[part]}/*")
        return _read_part(
            {file.as_posix(): partial(open, file, "rb") for file in files}, path, part
        )
    try:
        with zipfile.ZipFile(path) as archive:
            members = {name: partial(archive.open, name) for name in archive.namelist()}
            return _read_part(members, path, part)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(f"{path} is not a folder or a readable zip file ({error}).") from None


def _read_part(
    openers: Mapping[str, Callable[[], IO]], source: Path, part: str
) -> tuple[np.ndarray, np.ndarray]:
    images = {}
    for name, opener in openers.items():
        file = PurePosixPath(name)
        clutter = file.name.startswith(".") or file.name.lower() in ("thumbs.db", "desktop.ini")
        if file.parent.name != FOLDERS[part] or clutter:
            continue
        if not (match := FILE_NAME.fullmatch(file.name)):
            raise ValueError(f"{name}: the name should be like 7_12.txt, with the digit first.")
        key = int(match[1]), int(match[2])
        if key in images:
            raise ValueError(f"{name}: {source} holds another copy of this example. Keep one.")
        with opener() as stream:
            images[key] = _parse_bitmap(stream.read(MAX_BYTES + 1), name)
    if not images:
        raise ValueError(f"{source} has no {FOLDERS[part]} folder with files like 7_12.txt in it.")
    order = sorted(images)
    X = np.array([images[key] for key in order], dtype=int)
    return X, np.array([digit for digit, _ in order])


def _parse_bitmap(data: bytes, name: str) -> np.ndarray:
    from knnlib.tables.textfile import decode

    if len(data) > MAX_BYTES:
        raise ValueError(f"{name}: the file is far too large for a {SIDE}x{SIDE} bitmap.")
    try:
        lines = decode(data)[0].splitlines()
    except ValueError:
        raise ValueError(f"{name}: this is not a text file.") from None
    rows = {number: line.strip() for number, line in enumerate(lines, start=1) if line.strip()}
    for number, row in rows.items():
        if stray := row.strip("01"):
            raise ValueError(f"{name}: line {number} has {stray[0]!r}, but only 0 and 1 belong.")
        if len(row) != SIDE:
            raise ValueError(f"{name}: line {number} has {len(row)} characters, not {SIDE}.")
    if len(rows) != SIDE:
        raise ValueError(
            f"{name}: the bitmap ends at line {max(rows, default=0)} with {len(rows)} rows, "
            f"not {SIDE}."
        )
    return np.frombuffer("".join(rows.values()).encode(), np.uint8) - ord("0")


def write_digit_bitmaps(folder: str | Path) -> Path:
    """Save MNIST digits as text bitmaps in the classic format.

    For each digit, 200 images go into ``trainingDigits`` and 100 others into ``testDigits``.
    Each is padded to 32x32, and pixels that are at least half ink become ones.

    Parameters
    ----------
    folder : str or Path
        Where to make the two folders. Neither may exist yet, so nothing is overwritten.

    Returns
    -------
    Path
        The folder, ready for `load_digit_bitmaps`.
    """
    folder = Path(folder)
    for name in FOLDERS.values():
        if (folder / name).exists():
            raise ValueError(f"{folder / name} already exists. Choose another folder.")
    X, y = load_mnist()
    bits = np.pad(X.reshape(-1, 28, 28) >= 128, [(0, 0), (2, 2), (2, 2)])
    characters = np.where(bits, ord("1"), ord("0")).astype(np.uint8)
    texts = np.pad(characters, [(0, 0), (0, 0), (0, 1)], constant_values=ord("\n"))
    for part, chosen in {"train": slice(200), "test": slice(200, 300)}.items():
        (folder / FOLDERS[part]).mkdir(parents=True)
        for digit in range(10):
            for number, text in enumerate(texts[y == digit][chosen]):
                (folder / FOLDERS[part] / f"{digit}_{number}.txt").write_bytes(text.tobytes())
    return folder
