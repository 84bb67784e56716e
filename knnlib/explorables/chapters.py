"""The book's six explorables: the data of each, and the scripts that draw it."""

import base64
from typing import Any

import numpy as np

from knnlib import datasets
from knnlib.explorables.page import FOLDER, Explorable, data_address, k_ladder, labeled_rows


def films() -> Explorable:
    """Drag an unknown film among four known ones; its neighbors, distances and vote follow.

    Examples
    --------
    >>> films()
    <Explorable: Drag the unknown film>
    """
    X, y = datasets.load_movies()
    data = labeled_rows(X, y) | {"names": list(X.columns), "titles": list(X.index)}
    return with_still("films", "Drag the unknown film", ("films",), data)


def distances() -> Explorable:
    """Slide Minkowski's p or pick another distance; the unit ball and the neighbors change.

    The 60 points are simulated, with correlated columns of unequal spread.
    """
    rng = np.random.default_rng(4)
    # One point to each cell of a grid, so that none hides another; then the grid is sheared.
    along, across = np.mgrid[-1:1:12j, -1:1:5j].reshape(2, -1)
    along = along + rng.uniform(-0.06, 0.06, along.size)
    across = across + rng.uniform(-0.17, 0.17, across.size)
    X = np.column_stack([4.7 * along, 1.7 * along + 1.9 * across]).round(2)
    y = np.where(across + rng.uniform(-0.5, 0.5, across.size) > 0, "A", "B")
    data = labeled_rows(X, y) | {"names": ["feature 1", "feature 2"], "query": [1.9, 0.3]}
    return with_still("distances", "Change the distance", ("distances",), data)


def scaling() -> Explorable:
    """Stretch the penguins' bill length or switch scaling on, and watch the neighbors change."""
    X, y = datasets.load_penguins()
    data = labeled_rows(X[["bill_length_mm", "body_mass_g"]], y)
    data |= {"names": ["bill length (mm)", "body mass (g)"], "query": [51, 3900]}
    return with_still("scaling", "Stretch an axis, or switch scaling on", ("scaling",), data)


def choosing_k() -> Explorable:
    """Slide k, see decision regions beside the accuracy curves, and add mislabeled points.

    The data is simulated: two noisy crescents, with 200 training and 600 validation rows.
    """
    rng = np.random.default_rng(1)
    data: dict[str, Any] = labeled_rows(*crescents(200, rng))
    data |= {"validation": labeled_rows(*crescents(600, rng)), "ks": k_ladder(200), "k": 1}
    data |= {"names": ["feature 1", "feature 2"]}
    return with_still("choosing_k", "Slide k, and add a mislabeled point", ("regions",), data)


def dating() -> Explorable:
    """Describe a date with three sliders; see the verdict and who voted. The data is simulated."""
    X, y = datasets.load_dating()
    names = ["Flyer miles a year", "Gaming (% of time)", "Ice cream (liters a week)"]
    data = labeled_rows(X, y) | {"names": names, "query": [44_000, 12, 0.5]}
    return with_still("dating", "Describe a date", ("dating",), data)


def digits() -> Explorable:
    """Draw a digit; see it reduced to pixels, its nearest MNIST images and their vote."""
    X, y = datasets.load_mnist()
    runs = base64.b64encode(run_lengths(X.ravel() > 127)).decode()
    data = {"runs": runs, "labels": y.tolist(), "classes": list("0123456789")}
    return with_still("digits", "Draw a digit", ("ink", "digits"), data)


def with_still(name: str, title: str, scripts: tuple[str, ...], data: dict) -> Explorable:
    """Pair an explorable with its screenshot, which is shipped since taking one needs a browser."""
    png = (FOLDER / "stills" / f"{name}.png").read_bytes
    return Explorable(title, scripts, data, png, lambda: data_address(png(), "png"))


def crescents(n: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Simulate two interlocking crescents. A is the larger class, so it wins all at k = n."""
    is_a = np.arange(n) < 0.55 * n
    angle = rng.uniform(0, np.pi, n)
    arc = np.column_stack([np.cos(angle) - 0.5, 1.3 * np.sin(angle) - 0.3])
    X = np.where(is_a[:, None], arc, -arc) + rng.normal(0, 0.36, (n, 2))
    return X.round(2), np.where(is_a, "A", "B")


def run_lengths(ink: np.ndarray) -> bytes:
    """Return the lengths of alternate blank and inked runs of pixels, one byte each."""
    edges = np.flatnonzero(np.diff(ink, prepend=False, append=False))
    lengths = []
    for length in np.diff(edges, prepend=0).tolist():
        # A run too long for a byte is broken up by empty runs of the other kind.
        lengths += [255, 0] * (length // 255) + [length % 255]
    return bytes(lengths)
