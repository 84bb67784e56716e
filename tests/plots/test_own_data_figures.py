import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from knnlib.plots import own_data


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_the_truth_runs_across_and_the_prediction_up():
    own_data.mistakes(pd.Series([1.0, 2.0, 3.0], name="price"), np.array([10.0, 30.0, 20.0]))
    ax = plt.gca()
    assert ax.collections[0].get_offsets().tolist() == [[1, 10], [2, 30], [3, 20]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("true price", "predicted price")


def test_a_numeric_label_runs_across_and_its_count_up():
    own_data.labels(pd.Series([100.0, 100.0, 100.0, 400.0], name="price"))
    ax = plt.gca()
    assert (ax.patches[0].get_x(), ax.patches[0].get_height()) == (100, 3)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("price", "rows")


def test_weights_are_ranked_under_their_own_names():
    own_data.weights(np.array([0.2, 0.7, 0.1]), ["a", "b", "c"])
    ax = plt.gcf().axes[0]
    assert [bar.get_width() for bar in ax.patches] == [0.7, 0.2, 0.1]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["b", "a", "c"]
