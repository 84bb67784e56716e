"""The explorable in which a distance learns its weights."""

import numpy as np

from knnlib import datasets
from knnlib.explorables.chapters import with_still
from knnlib.explorables.page import Explorable, labeled_rows


def weights() -> Explorable:
    """Set the weights of the penguins' bills and of 12 columns of noise, or let them be learned."""
    X, y = datasets.load_penguins()
    kept = (y != "Gentoo").to_numpy()
    bills = X[["bill_length_mm", "bill_depth_mm"]].to_numpy()[kept]
    lottery = np.random.default_rng(0).normal(size=(len(bills) + 1, 12)).round(2)
    data = labeled_rows(np.hstack([bills, lottery[1:]]), y[kept])
    data |= {"names": ["bill length (mm)", "bill depth (mm)"], "query": [47.4, 18.5]}
    data["lottery"] = lottery[0].tolist()  # the new penguin's
    return with_still("weights", "Set the weights, then let it learn", ("weights",), data)
