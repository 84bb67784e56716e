"""The decision-region explorable, on a reader's own two columns."""

import io
from functools import cache
from typing import Any

from knnlib.explorables.page import Explorable, data_address, k_ladder, labeled_rows
from knnlib.inputs.labels import as_labels
from knnlib.models import KNNClassifier

MOST_ROWS = 1000  # with more, the picture cannot keep up with the slider
MOST_CLASSES = 7
LONGEST_NAME = 30  # characters, in the still picture
# A model's errors end by advising options that this figure lacks. It gives its own advice.
ADVICE = {
    "metric=": "This figure needs a number in every cell: correct the value, or drop its row.",
    "KNNRegressor": "This figure shows classes: group the numbers first, as pandas.cut does.",
}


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

    try:
        rows, names = two_columns(X)
        labels = as_labels(y, len(rows))
        model = KNNClassifier(k=min(5, max(1, len(rows) // 4)), scale="standard").fit(rows, labels)
    except ValueError as error:
        cause, _, last_sentence = str(error).rpartition(". ")
        for option, advice in ADVICE.items():
            if option in last_sentence:
                raise ValueError(f"{cause}. {advice}") from None
        raise
    check_size(len(rows), len(model.classes_))
    data: dict[str, Any] = labeled_rows(rows, labels) | {"names": [str(name) for name in names]}
    data |= {"ks": k_ladder(min(101, len(rows) - 1)), "k": model.k}
    png = cache(lambda: figure_png(model, data))
    return Explorable(
        title="Decision regions on your own data",
        scripts=("regions",),
        data=data,
        png=png,
        stand_in=lambda: data_address(png(), "png"),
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
    legend = ax.get_legend()
    for text in [ax.xaxis.label, ax.yaxis.label, *(legend.get_texts() if legend else [])]:
        if len(text.get_text()) > LONGEST_NAME:  # it would leave no room for the plot
            text.set_text(text.get_text()[:LONGEST_NAME] + "…")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=150)
    return picture.getvalue()
