"""The decision-region explorable, on a reader's own two columns."""

import html
import io
from itertools import groupby
from typing import Any

import numpy as np

from knnlib.explorables.page import Explorable, data_address, k_ladder, labeled_rows
from knnlib.inputs.labels import as_labels
from knnlib.models import KNNClassifier

MOST_ROWS = 1000  # with more, the picture cannot keep up with the slider
MOST_CLASSES = 7
SYMBOLS = "●▲■◆▼✚✖"  # the book's markers, as text


def decision_regions(X: Any, y: Any) -> Explorable:
    """Slide k on your own data: decision regions beside training and leave-one-out accuracy.

    Both columns are standardized at first, with a switch to turn that off. The data is stored
    in the notebook's output, so anyone who gets the notebook can read it.

    Parameters
    ----------
    X : DataFrame, array or list of rows
        Exactly two numeric columns with no blanks, and at most 1,000 rows.
    y : list, array or Series
        The class of each row. There must be from 2 to 7 classes.

    Examples
    --------
    >>> from knnlib import datasets
    >>> X, y = datasets.load_penguins()
    >>> decision_regions(X[["bill_length_mm", "body_mass_g"]], y)
    <Explorable: Decision regions on your own data>
    """
    from knnlib.plots.points import two_columns

    rows, names = two_columns(X)
    labels = as_labels(y, len(rows))
    model = KNNClassifier(k=min(5, max(1, len(rows) // 4)), scale="standard").fit(rows, labels)
    check_size(len(rows), len(model.classes_))
    data: dict[str, Any] = labeled_rows(rows, labels) | {"names": [str(name) for name in names]}
    data |= {"ks": k_ladder(min(101, len(rows) - 1)), "k": model.k}
    return Explorable(
        title="Decision regions on your own data",
        scripts=("regions",),
        data=data,
        png=lambda: figure_png(model, data),
        stand_in=lambda: data_address(sketch(model, data).encode(), "svg+xml"),
    )


def check_size(rows: int, classes: int) -> None:
    """Refuse data that the figure cannot show well."""
    if rows > MOST_ROWS:
        raise ValueError(
            f"X has {rows:,} rows, and this figure can show {MOST_ROWS:,}. Pass a sample, such as "
            f"few = X.sample({MOST_ROWS}, random_state=0) with y.loc[few.index]."
        )
    if classes < 2:
        raise ValueError("Every row of y has the same label. Regions need at least 2 classes.")
    if classes > MOST_CLASSES:
        raise ValueError(
            f"y has {classes} classes, and this figure can show {MOST_CLASSES}. Keep the rows of "
            "the commonest classes, or merge the rare ones."
        )


def figure_png(model: KNNClassifier, data: dict) -> bytes:
    """Draw the regions as the book's other figures do."""
    from matplotlib.figure import Figure

    from knnlib import plots
    from knnlib.plots.style import as_text

    # A Figure made without pyplot is not shown a second time by the notebook.
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    X, y = data["rows"], model.classes_[data["labels"]]
    ax = plots.decision_regions(model, X, y, ax=figure.subplots(), resolution=200)
    across, up = map(as_text, data["names"])
    ax.set(title=f"k = {model.k}, standardized", xlabel=across, ylabel=up)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=150)
    return picture.getvalue()


def sketch(model: KNNClassifier, data: dict, cells: int = 100) -> str:
    """Draw the regions as SVG, which unlike a PNG comes out byte for byte the same everywhere."""
    from knnlib.plots.style import COLORS

    rows = np.array(data["rows"])
    span = 1.1 * np.where(np.ptp(rows, axis=0) > 0, np.ptp(rows, axis=0), 1)
    corner = (rows.min(axis=0) + rows.max(axis=0) - span) / 2
    up, across = (np.indices((cells, cells)).reshape(2, -1) + 0.5) / cells
    predicted = model.predict(corner + span * np.column_stack([across, up]))
    winners = np.searchsorted(model.classes_, predicted).reshape(cells, cells)

    parts = []
    for line, labels in enumerate(winners[::-1].tolist()):
        start = 0
        for label, run in groupby(labels):
            length = len(list(run))
            box = f'x="{start}" y="{line}" width="{length}" height="1"'
            parts.append(f'<rect {box} fill="{COLORS[label]}" opacity="0.22"/>')
            start += length
    for (x, y), label in zip(cells * (rows - corner) / span, data["labels"], strict=True):
        parts.append(text(x - 1, cells - y + 0.8, SYMBOLS[label], COLORS[label], size=2.4))
    captions = [f"k = {model.k}", "across: " + data["names"][0], "up: " + data["names"][1]]
    for line, caption in enumerate(captions):
        parts.append(text(cells + 4, 6 + 6 * line, caption))
    for label, name in enumerate(data["classes"]):
        parts.append(text(cells + 4, 28 + 6 * label, f"{SYMBOLS[label]} {name}", COLORS[label]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {cells + 70} {cells}" '
        'font-family="sans-serif" shape-rendering="crispEdges" style="background: white">'
        f"{''.join(parts)}</svg>"
    )


def text(x: float, y: float, words: str, color: str = "#222", size: float = 3.5) -> str:
    """Return an SVG text element. XML forbids control characters, so they are left out."""
    safe = html.escape("".join(filter(str.isprintable, words)))
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{color}" font-size="{size}">{safe}</text>'
