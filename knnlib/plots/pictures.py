"""Figures of rows that are pictures."""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from .style import as_text

MOST_IMAGES = 400  # each has axes of its own, which matplotlib is slow to lay out


def images(rows: Any, titles: Any = None, columns: int = 10) -> np.ndarray:
    """Draw each row of pixels as a square picture, and return the grid of axes."""
    if len(rows) > MOST_IMAGES:
        raise ValueError(
            f"{len(rows):,} pictures are too many for one figure. Pass at most {MOST_IMAGES}, "
            "such as rows[:100]."
        )
    pixels = np.asarray(rows, dtype=float).reshape(len(rows), -1)
    side = math.isqrt(pixels.shape[1])
    if side**2 != pixels.shape[1]:
        raise ValueError(f"Rows of {pixels.shape[1]} values do not fold into square pictures.")
    columns = min(columns, len(pixels))
    lines, width = math.ceil(len(pixels) / columns), min(7 / columns, 1.4)
    size = (columns * width, lines * (width + (0 if titles is None else 0.25)))
    grid = plt.subplots(lines, columns, figsize=size, squeeze=False)[1]
    for ax, row in zip(grid.flat, pixels, strict=False):
        ax.imshow(row.reshape(side, side), cmap="gray_r", vmin=pixels.min(), vmax=pixels.max())
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color="#DDDDDD")
    for ax, title in zip(grid.flat, [] if titles is None else titles, strict=False):
        ax.set_title(as_text(title), loc="center", fontsize=9, fontweight="normal")
    for ax in grid.flat[len(pixels) :]:
        ax.set_axis_off()
    return grid
