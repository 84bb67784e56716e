import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from knnlib import KNNClassifier, choose_k, plots

X = pd.DataFrame({"$a_$": [0, 1, 10, 11.0], "b": [0, 1, 10, 11]})
y = ["$5-$10^", "$5-$10^", "_<b>", "_<b>"]


@pytest.fixture(autouse=True)
def close_figures():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def test_labels_are_drawn_as_typed():
    ax = plots.scatter(X, y)
    ax.figure.canvas.draw()  # as formulas, these labels would raise
    assert [text.get_text() for text in ax.get_legend().texts] == [r"\$5-\$10^", "_<b>"]
    ax = plots.confusion_matrix(y, [y[0]] * 4)
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.texts] == ["2", "0", "2", "0"]


def test_regions_take_the_color_of_the_nearest_class():
    image = plots.decision_regions(KNNClassifier(1), X, y, resolution=10).images[0].get_array()
    assert image[0, 0].argmax() == 2 and image[-1, -1].argmax() == 0  # blue, then red


def test_neighbors_are_joined_to_the_query():
    ax = plots.neighbors(KNNClassifier(2).fit(X, y), X, y, {"b": 8, "$a_$": 9})
    assert [line.get_xydata().tolist() for line in ax.lines] == [
        [[9, 8], [10, 10]],
        [[9, 8], [11, 11]],
    ]


def test_the_curve_shows_the_means():
    result = choose_k(KNNClassifier(), X, y, folds="loo")
    np.testing.assert_array_equal(result.plot().lines[0].get_ydata(), result.mean)


def test_wrong_shapes_are_refused():
    with pytest.raises(ValueError, match="exactly two columns"):
        plots.scatter(X.assign(c=1), y)
    with pytest.raises(ValueError, match="square"):
        plots.images(X)


def test_rows_on_one_spot_look_like_their_commonest_class():
    X, y = [[0, 0]] * 15 + [[1, 1]], ["no"] * 14 + ["yes", "yes"]
    no, yes = plots.scatter(X, y).collections
    assert (len(no.get_offsets()), yes.get_offsets().tolist()) == (14, [[1, 1]])
