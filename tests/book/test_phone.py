"""Figures laid out again for a phone, tried on shapes that no chapter draws."""

import base64
import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from knnlib import plots
from tools import record
from tools.phone.layout import FITTING, for_phone
from tools.phone.lettering import collisions, drawn_texts, smallest, wrapped
from tools.phone.panels import grid_shape


@pytest.fixture(autouse=True)
def style():
    with plt.rc_context():
        plots.use_style()
        yield
    plt.close("all")


def shared_row():
    figure, panels = plt.subplots(1, 3, figsize=(7.4, 2.6), sharey=True)
    for ax, title in zip(panels, ["one", "two", "three"], strict=True):
        ax.errorbar([0, 1], [0, 1], yerr=0.1, label="a line with error bars")
        ax.set_title(title, fontsize=6)
    panels[0].set_ylabel("height")
    panels[2].legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def color_bars():
    figure, panels = plt.subplots(1, 3, figsize=(7.4, 2.3))
    for ax in panels:
        figure.colorbar(ax.imshow(np.eye(3)))
    return figure


def long_words():
    figure, ax = plt.subplots(figsize=(7.4, 2))
    ax.barh([f"a very long name for category number {number}" for number in range(6)], range(6))
    ax.set_title("A title that fills the whole width of a page on a desktop")
    return figure


def captioned_pictures():
    return plots.images(np.eye(16)[:10], [f"{n}, not {n + 1}" for n in range(10)])[0, 0].figure


def mosaic_with_twin():
    figure, panels = plt.subplot_mosaic("AB;AC", figsize=(7.4, 3))
    panels["B"].twinx().plot([1, 2])
    return figure


@pytest.mark.parametrize(
    "draw", [shared_row, color_bars, long_words, captioned_pictures, mosaic_with_twin]
)
def test_a_wide_figure_fits_with_readable_text_and_is_left_alone(draw):
    figure = draw()
    size, shape, figures = tuple(figure.get_size_inches()), grid_shape(figure), plt.get_fignums()
    narrow = for_phone(figure)
    texts = drawn_texts(narrow)
    assert narrow.get_tightbbox().width <= max(FITTING) + 0.02
    assert (smallest(texts), collisions(texts)) == (9, 0)
    assert (tuple(figure.get_size_inches()), grid_shape(figure)) == (size, shape)
    assert plt.get_fignums() == figures


def test_stacked_panels_each_get_the_shared_axis():
    narrow = for_phone(shared_row())
    assert grid_shape(narrow) == (3, 1)
    assert all(ax.get_ylabel() == "height" and ax.get_yticklabels() for ax in narrow.axes)
    assert narrow.legends[0].get_window_extent().y1 < narrow.axes[2].bbox.y0


def test_panels_stay_under_the_title_of_their_column():
    figure, panels = plt.subplots(2, 2, figsize=(7.4, 4))
    for ax in panels[0]:
        ax.set_title("heads a column")
    rows = [ax.get_subplotspec().rowspan.start for ax in for_phone(figure).axes]
    assert rows == [0, 2, 1, 3]


def test_a_diagram_stays_wide_if_its_words_would_collide():
    figure, ax = plt.subplots(figsize=(7.4, 1))
    for x in (0.1, 0.3, 0.5, 0.7, 0.9):
        ax.text(x, 0.5, "sixteen letters!", ha="center")
    narrow = for_phone(figure)
    assert narrow.get_figwidth() > max(FITTING)
    assert collisions(drawn_texts(narrow)) == 0


def test_wrapping_is_even_and_spares_formulas():
    assert wrapped("one two three four", 15) == "one two\nthree four"
    assert wrapped(r"the root $\sqrt{a + b}$", 10) == r"the root $\sqrt{a + b}$"


def test_recording_keeps_the_phone_version_beside_the_figure():
    code = "import matplotlib.pyplot as plt\nplt.subplots(1, 2, figsize=(7.4, 3));"
    notebook = new_notebook(cells=[new_code_cell(code)])
    record.run(notebook)
    (output,) = notebook.cells[0].outputs
    phone = output.metadata.phone
    assert set(output.data) == {"image/png", "text/plain"}
    assert Image.open(io.BytesIO(base64.b64decode(phone.webp))).width // 2 == phone.width < 470
    assert (phone.text, phone.desktop_text) == (12.5, 13.89)
