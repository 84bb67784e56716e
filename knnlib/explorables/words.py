"""The explorable that searches a dictionary in two ways."""

from typing import Any

from knnlib import NearestNeighbors, datasets
from knnlib.explorables.chapters import with_still
from knnlib.explorables.page import Explorable

SHOWN = 5
OPENING = "earthquake"


def words_and_meaning() -> Explorable:
    """Pick a description, and compare its nearest dictionary entries by words and by meaning.

    A language model wrote the descriptions and labeled their answers. It needs scikit-learn.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    entries, _ = datasets.load_wordnet()
    queries, answers = datasets.load_wordnet_queries()
    described = queries["kind"] == "description"
    texts, wanted = list(queries["text"][described]), list(answers[described])
    tfidf = TfidfVectorizer(stop_words="english").fit(entries)

    def search(as_rows: Any) -> list[list[tuple[str, float]]]:
        finder = NearestNeighbors(k=SHOWN, metric="cosine").fit(as_rows(entries))
        return [
            [(entries.iloc[row], round(1 - d, 2)) for d, row in zip(*near, strict=True) if d < 1]
            for near in zip(*finder.kneighbors(as_rows(texts)), strict=True)
        ]

    data = {
        "descriptions": texts,
        "answers": wanted,
        "present": [word in entries for word in wanted],
        "terms": list(map(tfidf.build_analyzer(), texts)),
        "words": search(tfidf.transform),
        "meaning": search(datasets.wordnet_vectors),
        "start": wanted.index(OPENING),
    }
    return with_still("words_and_meaning", "Search by words and by meaning", ("words",), data)
