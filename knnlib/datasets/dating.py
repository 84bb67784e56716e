"""The dating data: a simulator, and a loader for files in the classic format."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from knnlib.datasets.shipped import DATA_FOLDER, split_label

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["miles", "gaming", "ice_cream", "label"]
LABELS = ["didntLike", "smallDoses", "largeDoses"]


def dating_file() -> Path:
    """Return the path of the simulated dating file: ``simulate_dating()`` in the classic format."""
    return DATA_FOLDER / "dating.txt"


def load_dating(path: str | Path | None = None, **options: Any) -> tuple[pd.DataFrame, pd.Series]:
    """Load the simulated dating file, or your own copy of the classic one.

    Parameters
    ----------
    path : str or Path, optional
        A file with three numbers and a label on each line. Labels are the words below or 1, 2
        and 3. It may be saved in any way that `knnlib.read_table` understands.
    **options
        Passed to `knnlib.read_table`, for when an error asks for one.

    Returns
    -------
    X : DataFrame of shape (n, 3)
        ``miles`` flown in a year, percent of time spent ``gaming``, and liters of ``ice_cream``
        in a week.
    y : Series
        ``"didntLike"``, ``"smallDoses"`` or ``"largeDoses"``.

    Examples
    --------
    >>> X, y = load_dating()
    >>> X.shape, sorted(set(y))
    ((1000, 3), ['didntLike', 'largeDoses', 'smallDoses'])
    """
    import pandas as pd

    if path is None:
        return split_label(pd.read_csv(dating_file(), sep="\t", names=COLUMNS), "label")

    from knnlib.tables import read_table
    from knnlib.tables.columns import spelling_key

    table = read_table(
        path, names=COLUMNS, numbers=COLUMNS[:3], text=["label"], line_numbers=True, **options
    )
    if table.attrs["units"].get("gaming") == "%":
        table["gaming"] *= 100
    for column in COLUMNS:
        if (unusable := table[column].isna() | table[column].isin([np.inf, -np.inf])).any():
            line = unusable.idxmax()
            raise ValueError(f"{Path(path).name}: line {line} has no {column} value.")

    spellings = {label.lower(): label for label in LABELS} | dict(zip("123", LABELS, strict=True))
    typed = table["label"]
    keys = typed.map(spelling_key)
    table["label"] = keys.str.replace(r"[ _'’]|[.,]0+$", "", regex=True).map(spellings)
    if len(unknown := typed[table["label"].isna()]):
        raise ValueError(
            f"{Path(path).name}: line {unknown.index[0]} has the label {unknown.iloc[0]!r}. "
            f"It should be {', '.join(LABELS)}, or 1, 2, 3."
        )
    return split_label(table[COLUMNS].reset_index(drop=True), "label")


def simulate_dating(n: int = 1000, seed: int = 0) -> tuple[pd.DataFrame, pd.Series]:
    """Make up dating profiles that resemble the classic file.

    The label depends on miles and gaming. Ice cream is pure noise.

    Parameters
    ----------
    n : int, default 1000
        The number of people.
    seed : int, default 0
        The same seed gives the same people.

    Returns
    -------
    X, y
        As from `load_dating`.

    Examples
    --------
    >>> X, y = simulate_dating(200, seed=1)
    >>> X.shape
    (200, 3)
    """
    import pandas as pd

    rng = np.random.default_rng(seed)
    a, b = rng.standard_normal((2, n))
    clusters = [
        (0.16, "didntLike", rng.uniform(22_000, 60_000, n), 3 + 1.6 * b),
        (0.17, "didntLike", 70_000 + 6_000 * a, 10 + 3 * b + 2 * a),
        (0.33, "smallDoses", 10_000 + 5_000 * a, 3 + 2.8 * b),
        (0.34, "largeDoses", 35_000 + 10_000 * a, 10 + 2 * b),
    ]
    shares, labels, miles, gaming = map(np.array, zip(*clusters, strict=True))
    cluster = rng.choice(len(shares), size=n, p=shares)
    person = np.arange(n)
    table = pd.DataFrame(
        {
            "miles": miles[cluster, person].clip(min=0).round().astype(np.int64),
            "gaming": gaming[cluster, person].clip(min=0).round(6),
            "ice_cream": rng.uniform(0, 1.7, n).round(6),
            "label": labels[cluster],
        }
    )
    return split_label(table, "label")
