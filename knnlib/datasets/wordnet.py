"""A small dictionary from WordNet, questions to ask of it, and an embedding of each text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from knnlib.datasets.shipped import DATA_FOLDER, split_label

if TYPE_CHECKING:
    import pandas as pd

ENTRIES = DATA_FOLDER / "wordnet_entries.csv.gz"
QUERIES = DATA_FOLDER / "wordnet_queries.csv"
VECTORS = DATA_FOLDER / "wordnet_vectors.npz"  # the entries' rows, then the queries'


def load_wordnet() -> tuple[pd.Series, pd.Series]:
    """Load a dictionary of 6,000 common English nouns, each in its first sense.

    Returns
    -------
    X : Series
        Each entry's text, as ``"word: definition"``, indexed by the word.
    y : Series
        The topic that WordNet files it under, such as ``"animal"``, ``"food"`` or ``"act"``.

    Examples
    --------
    >>> X, y = load_wordnet()
    >>> X["umbrella"], y["umbrella"]
    ('umbrella: a lightweight handheld collapsible canopy', 'artifact')
    """
    import pandas as pd

    table = pd.read_csv(ENTRIES, index_col="word", keep_default_na=False)  # "null" is a word
    return table["text"], table["topic"]


def load_wordnet_queries() -> tuple[pd.DataFrame, pd.Series]:
    """Load queries for `load_wordnet`'s dictionary, each with the word that it is after.

    Returns
    -------
    X : DataFrame
        ``text`` is the query. Its ``kind`` is ``"synonym"`` (400 of WordNet's other names for an
        entry), ``"example"`` (400 of its example sentences) or ``"description"`` (20 that a
        language model wrote and labeled, for illustration). ``place_in_32_bits`` is where the
        answer came in a search by cosine before the embeddings were rounded, counting from 1.
    y : Series
        The word. For two of the descriptions it is not in the dictionary, and has no place.
    """
    import pandas as pd

    return split_label(pd.read_csv(QUERIES, keep_default_na=False, na_values=[""]), "answer")


def wordnet_vectors(texts: Iterable[str]) -> np.ndarray:
    """Look up the stored all-MiniLM-L6-v2 embeddings of dictionary entries and queries.

    Returns
    -------
    array of shape (len(texts), 384)
        Whole numbers from -127 to 127, as floats so that arithmetic cannot overflow. Each row
        was stretched to fill that range, so only its direction means anything: use cosine.
    """
    if isinstance(texts, str):
        raise TypeError(f"Give a list of texts, such as [{texts!r}].")
    stored = [*load_wordnet()[0], *load_wordnet_queries()[0]["text"]]
    row_of = {text: row for row, text in enumerate(stored)}
    try:
        rows = [row_of[text] for text in texts]
    except KeyError as error:
        raise ValueError(
            f"No embedding is stored for {error}. knnlib has only those of the texts in "
            "load_wordnet() and load_wordnet_queries(). Chapter 17 ends with how to embed your own."
        ) from None
    with np.load(VECTORS) as file:
        return file["vectors"][rows].astype(float)
