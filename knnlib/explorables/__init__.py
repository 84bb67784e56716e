"""Figures to play with. End a notebook cell with one, such as ``explorables.films()``."""

from knnlib.explorables.chapters import choosing_k, dating, digits, distances, films, scaling
from knnlib.explorables.learning import weights
from knnlib.explorables.own_data import decision_regions
from knnlib.explorables.page import Explorable
from knnlib.explorables.words import words_and_meaning

__all__ = [
    "Explorable",
    "choosing_k",
    "dating",
    "decision_regions",
    "digits",
    "distances",
    "films",
    "scaling",
    "weights",
    "words_and_meaning",
]
