"""The decision-region explorable on a reader's own columns."""

import base64
import io
import json
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from knnlib.explorables import decision_regions

ROWS = [[0, 0], [0, 1], [5, 5], [5, 6]]
LABELS = ["</script><b>", "$5-$10", "{page} & 'so' \"on\"", "_ab"]


def test_labels_and_column_names_stay_text():
    explorable = decision_regions(pd.DataFrame(ROWS, columns=["<i>", 7]), LABELS)
    data = json.loads(re.search(r'json">(.*?)</script>', explorable.page())[1])
    assert data["names"] == ["<i>", "7"]
    assert [data["classes"][label] for label in data["labels"]] == LABELS
    assert "<b>" not in explorable._repr_html_()


def test_numeric_labels_are_ordered_as_numbers():
    assert decision_regions(ROWS, [10, 2, 10, 2]).data["classes"] == ["2", "10"]


def test_the_html_repeats_and_holds_the_still():
    first, second = (decision_regions(ROWS, list("aabb")) for _ in range(2))
    assert first._repr_html_() == second._repr_html_()
    assert base64.b64encode(first._repr_png_()).decode() in first._repr_html_()


def test_the_still_is_a_png_and_leaves_no_figure_open():
    before = plt.get_fignums()
    picture = decision_regions([[1, 5], [2, 5]], [True, False])._repr_png_()
    assert Image.open(io.BytesIO(picture)).format == "PNG"
    assert plt.get_fignums() == before


def test_the_stated_limits_are_allowed():
    data = decision_regions(np.arange(2000).reshape(-1, 2), np.arange(1000) % 7).data
    assert (len(data["rows"]), len(data["classes"])) == (1000, 7)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.zeros((1001, 2)), np.arange(1001) % 2, "1,001 rows.*can show 1,000"),
        (np.zeros((8, 2)), range(8), "8 classes.*can show 7"),
        (ROWS, list("aaaa"), "at least 2 classes"),
        (np.zeros((4, 3)), list("aabb"), "exactly two columns"),
        ([[1, 2], [np.nan, 3]], list("ab"), "row 1.*blank"),
        ([[1, 2], ["tall", 3]], list("ab"), "'tall'"),
        (ROWS, list("aab"), "4 rows but y has 3"),
        (ROWS, [0.5, 1.5, 2.5, 3.5], "continuous"),
    ],
)
def test_unsuitable_data_is_refused_with_the_cause(X, y, message):
    with pytest.raises(ValueError, match=message) as refusal:
        decision_regions(X, y)
    assert not re.search("metric|gower|KNNRegressor", str(refusal.value))
