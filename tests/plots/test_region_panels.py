import pytest
from sklearn.neighbors import KNeighborsClassifier

from knnlib import KNNClassifier
from knnlib.plots.points import region_panels

X, y = [[0, 0], [0, 1], [5, 5], [5, 6]], ["a", "a", "b", "b"]


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_each_model_gets_a_titled_panel_and_stays_unfitted(count):
    kinds = [KNNClassifier, KNeighborsClassifier] * 2
    models = {f"model {number}": kind(1) for number, kind in enumerate(kinds[:count])}
    figure = region_panels(models, X, y, resolution=10)
    for ax, (title, model) in zip(figure.axes, models.items(), strict=True):
        image = ax.images[0].get_array()
        assert image[0, 0].argmax() == 2 and image[-1, -1].argmax() == 0  # blue, then red
        assert title in (ax.get_title(), ax.get_title("left"))
        assert not hasattr(model, "classes_")
