"""The book's explorables, as Python objects."""

import io

import numpy as np
import pytest
from PIL import Image

from knnlib import KNNClassifier, explorables
from knnlib.explorables.chapters import run_lengths
from tools.stills import NAMES


@pytest.mark.parametrize("name", NAMES)
def test_output_repeats_and_is_small(name):
    first, second = getattr(explorables, name)(), getattr(explorables, name)()
    assert repr(first) == repr(second) == f"<Explorable: {first.title}>"
    assert first._repr_html_() == second._repr_html_()
    assert len(first._repr_html_()) < (550_000 if name == "digits" else 200_000)
    assert Image.open(io.BytesIO(first._repr_png_())).format == "PNG"


def test_run_lengths_give_the_pixels_back_even_past_255():
    ink = np.repeat([True, False, True, False, True], [3, 255, 600, 1, 2])
    lengths = list(run_lengths(ink))
    assert np.array_equal(np.repeat(np.arange(len(lengths)) % 2 == 1, lengths), ink)


def test_the_crescents_show_both_overfitting_and_underfitting():
    data = explorables.choosing_k().data
    held_out = data["validation"]["rows"], data["validation"]["labels"]
    small, middle, large = (
        KNNClassifier(k=k).fit(data["rows"], data["labels"]).score(*held_out) for k in (1, 15, 200)
    )
    assert middle > small + 0.03 > large + 0.2


def test_scaling_changes_the_answer_for_the_opening_penguin():
    data = explorables.scaling().data
    y = np.array(data["classes"])[data["labels"]]
    models = [KNNClassifier(k=9, scale=scale).fit(data["rows"], y) for scale in (None, "standard")]
    assert [model.predict([data["query"]])[0] for model in models] == ["Adelie", "Chinstrap"]
