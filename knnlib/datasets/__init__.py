"""The book's data. Every loader gives a pair ``X, y`` that ``fit`` takes as it is.

Tables come as a DataFrame and a Series; those with text columns need ``metric="gower"`` or
``"hamming"``. Images come as arrays, one row of pixels for each image. Nothing is downloaded.
The book's data credits page gives the authors and terms of each set.
"""

from knnlib.datasets.assignment import simulate_assignment
from knnlib.datasets.bitmaps import load_digit_bitmaps, write_digit_bitmaps
from knnlib.datasets.dating import dating_file, load_dating, simulate_dating
from knnlib.datasets.digits import load_mnist, load_optical_digits
from knnlib.datasets.fraud import simulate_fraud
from knnlib.datasets.restricted import load_caravan, load_mortgages, load_movielens, load_tumors
from knnlib.datasets.shipped import (
    load_churn,
    load_concrete,
    load_movies,
    load_penguins,
    load_speed_dating,
    load_titanic,
    penguin_file,
)
from knnlib.datasets.wordnet import load_wordnet, load_wordnet_queries, wordnet_vectors

__all__ = [
    "dating_file",
    "load_caravan",
    "load_churn",
    "load_concrete",
    "load_dating",
    "load_digit_bitmaps",
    "load_mnist",
    "load_mortgages",
    "load_movielens",
    "load_movies",
    "load_optical_digits",
    "load_penguins",
    "load_speed_dating",
    "load_titanic",
    "load_tumors",
    "load_wordnet",
    "load_wordnet_queries",
    "penguin_file",
    "simulate_assignment",
    "simulate_dating",
    "simulate_fraud",
    "wordnet_vectors",
    "write_digit_bitmaps",
]
