"""The dictionary, the tumors and the mortgages are what their loaders say."""

import numpy as np
import pytest

from knnlib import KNNClassifier, choose_k, datasets, pairwise_distances
from knnlib.datasets.shipped import DATA_FOLDER


def test_the_dictionary_has_one_entry_for_each_word():
    X, y = datasets.load_wordnet()
    assert (len(X), X.index.nunique(), y.nunique()) == (6000, 6000, 26)
    assert all(text.startswith(f"{word}: ") for word, text in X.items())
    assert list(y[["penguin", "dentist", "honey", "week"]]) == ["animal", "person", "food", "time"]


def test_only_two_descriptions_lack_an_answer():
    X, y = datasets.load_wordnet_queries()
    assert X["kind"].value_counts().to_dict() == {"synonym": 400, "example": 400, "description": 20}
    assert X["text"].is_unique
    absent = ~y.isin(datasets.load_wordnet()[0].index)
    assert list(y[absent]) == list(y[X["place_in_32_bits"].isna()]) == ["giraffe", "volcano"]


def test_rounded_vectors_put_the_answers_where_the_exact_ones_did():
    entries, _ = datasets.load_wordnet()
    X, y = (part[:800:4] for part in datasets.load_wordnet_queries())
    vectors = datasets.wordnet_vectors(entries)
    assert vectors.shape == (6000, 384) and set(np.abs(vectors).max(axis=1)) == {127}
    distances = pairwise_distances(datasets.wordnet_vectors(X["text"]), vectors, metric="cosine")
    to_answer = distances[range(len(y)), entries.index.get_indexer(y)]
    places = 1 + (distances < to_answer[:, None]).sum(axis=1)
    assert np.isclose(places, X["place_in_32_bits"], rtol=0.1).mean() > 0.95  # near ties can swap


def test_a_text_without_a_vector_is_refused():
    with pytest.raises(ValueError, match="No embedding is stored for 'my own words'"):
        datasets.wordnet_vectors(["my own words"])
    with pytest.raises(TypeError, match="list of texts"):
        datasets.wordnet_vectors("lying awake all night")


def test_wordnet_ships_within_3_mb_and_with_its_notice():
    files, notice = list(DATA_FOLDER.glob("wordnet*")), (DATA_FOLDER / "NOTICE.txt").read_text()
    assert sum(file.stat().st_size for file in files) < 3_000_000
    assert all(file.name in notice for file in files)
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in notice


def test_tumors():
    X, y = datasets.load_tumors()
    assert (X.shape, (y == "malignant").sum()) == ((569, 30), 212)
    score = choose_k(KNNClassifier(scale="standard"), X, y, ks=[15]).best_score
    assert score == pytest.approx(0.96, abs=0.02)


def test_mortgages():
    X, y = datasets.load_mortgages()
    assert X.select_dtypes("number").shape == (2380, 13) and X.notna().all(axis=None)
    denials = (y == "denied").groupby(X["black"]).agg(["sum", "size"])
    assert denials.to_numpy().tolist() == [[189, 2041], [96, 339]]
