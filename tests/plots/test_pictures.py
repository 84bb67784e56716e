import numpy as np
import pytest

from knnlib import plots


def test_thousands_of_pictures_are_refused():
    with pytest.raises(ValueError, match="5,000 pictures .* at most 400"):
        plots.images(np.zeros((5000, 4)))
