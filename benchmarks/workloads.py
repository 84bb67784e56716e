"""What is timed: the data, the task, and the speed-ups that we aim for."""

import gzip
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from knnlib import datasets

Data = tuple[Any, Any, Any]  # training rows, their labels, queries


@dataclass
class Workload:
    title: str
    data: Callable[[], Data]
    settings: dict[str, Any] = field(default_factory=dict)
    task: str = "predict"
    peers: tuple[str, ...] = ()  # besides scikit-learn
    targets: tuple[float, float | None] = (2, None)  # over the rival; over the fastest peer
    rival: str = "sklearn"
    ordinary: Callable[[], Data] | None = None  # for the rival "ordinary": knnlib on easier data


def fashion(rows: int = 60_000, queries: int = 10_000, binary: bool = False) -> Data:
    folder = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))
    if not folder.is_dir():
        raise SystemExit(
            f"No Fashion-MNIST in {folder}. Install Debian's dataset-fashion-mnist, or set "
            "FASHION_MNIST to a folder with its four .gz files."
        )

    def read(name: str, header: int) -> np.ndarray:
        return np.frombuffer(gzip.decompress((folder / name).read_bytes()), np.uint8, offset=header)

    X = read("train-images-idx3-ubyte.gz", 16).reshape(-1, 784)[:rows]
    Q = read("t10k-images-idx3-ubyte.gz", 16).reshape(-1, 784)[:queries]
    y = read("train-labels-idx1-ubyte.gz", 8)[:rows].astype(int)
    return (X > 127, y, Q > 127) if binary else (X.astype(np.float32), y, Q.astype(np.float32))


def noise(rows: int, width: int, queries: int, dtype: type = float) -> Data:
    rng = np.random.default_rng(0)
    table: np.ndarray = rng.normal(size=(rows + queries, width)).astype(dtype)
    return table[:rows], rng.integers(0, 3, rows), table[rows:]


def digits(queries: int | None = None) -> Data:
    return *datasets.load_optical_digits(), datasets.load_optical_digits("test")[0][:queries]


def dating() -> Data:
    X, y = map(np.asarray, datasets.load_dating())
    return X[100:], y[100:], X[:100]


def blobs(times: int, width: int = 20, numbers: bool = False, counts: bool = False) -> Data:
    """5,000 rows and 1,000 queries, times a factor, in three overlapping clouds."""
    rng = np.random.default_rng(1)
    y = rng.integers(0, 3, 6000 * times)
    X: Any = rng.normal(size=(len(y), width)) + rng.normal(size=(3, width))[y] / 2
    X, n = rng.poisson(20 * np.exp(X / 2)) if counts else X, 5000 * times
    return X[:n], (X[:, 0] + y if numbers else y)[:n], X[n:]


def frames(times: int) -> Data:
    import pandas as pd

    X, y, Q = blobs(times)
    names = [f"x{j}" for j in range(X.shape[1])]
    labels = pd.Series(np.array(["low", "middle", "high"])[y])
    return pd.DataFrame(X, columns=names), labels, pd.DataFrame(Q, columns=names)


def mixed(times: int) -> Data:
    X, y, Q = frames(times)
    for table in X, Q:
        for name in table.columns[:5]:
            table[name] = table[name].round().astype(str)
    return X, y, Q


def repeated(load: Callable, times: int) -> Data:
    """A real table, stacked; its first 2,000 rows are the queries."""
    import pandas as pd

    X, y = load()
    X = pd.get_dummies(X).to_numpy(float)
    return np.tile(X, (times, 1)), np.tile(np.asarray(y), times), X[:2000]


@cache
def definitions() -> list[str]:
    """WordNet's 82,115 nouns, each as 'word | definition', in a fixed shuffle."""
    file = Path(os.environ.get("WORDNET", "/usr/share/wordnet")) / "data.noun"
    if not file.is_file():
        raise SystemExit(f"No {file}. Install Debian's wordnet-base, or set WORDNET to its folder.")
    lines = [line for line in file.read_text().splitlines() if line[0] != " "]
    texts = [f"{line.split()[4]} |{line.split('|')[1]}" for line in lines]
    return [texts[i] for i in np.random.default_rng(0).permutation(len(texts))]


def unlabeled(rows: Any, n: int) -> Data:
    return rows[:n], np.random.default_rng(0).integers(0, 3, n), rows[n:]


def tfidf() -> Data:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return unlabeled(TfidfVectorizer().fit_transform(definitions()[:42_000]), 40_000)


def words() -> Data:
    return unlabeled([text.split()[0] for text in definitions()[:80_100]], 80_000)


def sentences() -> Data:
    """Sums of two of chapter 17's real sentence vectors, which vary along the same directions."""
    real = datasets.wordnet_vectors(datasets.load_wordnet()[0]).astype(np.float32)
    real /= np.linalg.norm(real, axis=1, keepdims=True)
    first, second = np.random.default_rng(0).integers(len(real), size=(2, 65_000))
    return unlabeled(real[first] + real[second], 60_000)


def places() -> Data:
    """Latitudes and longitudes, scattered around 300 towns."""
    rng = np.random.default_rng(0)
    towns = rng.uniform([-60, -170], [70, 170], (300, 2))
    return unlabeled(rng.choice(towns, 120_000) + rng.normal(size=(120_000, 2)), 100_000)


def dated(width: int, day: float = 1, away: float = 0, later: int = 0) -> Data:
    """40,000 rows whose first column holds 30 dates, and queries `away` in every column."""
    X, y, Q = noise(40_000, width, 10_000)
    for rows in X, Q:
        rows[:, 0] = (19_700 + np.arange(len(rows)) % 30) * day
    Q[:, 0] += later * day
    return X, y, Q + away


def many_classes(classes: int) -> Data:
    X, _, Q = noise(20_000, 10, 1)
    return X, np.arange(len(X)) % classes, Q


def with_ids(ids: bool) -> Data:
    """The Titanic table twenty times over, with or without an ID for each row."""
    X, y = datasets.load_titanic()
    rows = np.tile(np.arange(len(X)), 20)
    X = X.iloc[rows].assign(id=[f"no. {i * ids}" for i in range(len(rows))])
    return X, np.asarray(y)[rows], None


def workloads() -> dict[str, Workload]:
    found = headline() | other_rows() | hard_cases() | tables_of_distances()
    for times in 1, 10:
        for name, work in everyday(times).items():
            work.title += ", ten times the size" * (times > 1)
            found[name + "-x10" * (times > 1)] = work
    return found


def headline() -> dict[str, Workload]:
    flat = partial(Workload, peers=("faiss",))
    tree = partial(Workload, peers=("scipy", "pykdtree"))
    some, bits = partial(fashion, 20_000, 500), partial(fashion, 20_000, 500, binary=True)
    large, medium = partial(noise, 50_000, 128, 5000, np.float32), partial(noise, 5000, 64, 1000)
    cloud = partial(noise, 10**6, 3, 200_000)
    return {
        "fashion": flat("Fashion-MNIST, 60,000 x 784, 10,000 queries", fashion, targets=(3, 2)),
        "fashion-cosine": flat("The same by cosine", fashion, by("cosine"), targets=(3, 2)),
        "noise": flat("Gaussian noise, 50,000 x 128, 5,000 queries", large, targets=(2, 1)),
        "3d": tree("1,000,000 points in 3-D, 200,000 queries", cloud, targets=(3, 1.5)),
        "digits": flat("Optical digits", digits),
        "dating": tree("Dating, 900 rows, 100 queries", dating),
        "single": flat("Digits, 500 queries one at a time", partial(digits, 500), task="single"),
        "manhattan": flat("Manhattan, 20,000 images, 500 queries", some, by("manhattan")),
        "chebyshev": flat("Chebyshev, the same", some, by("chebyshev")),
        "minkowski": flat("Minkowski p=3, the same", some, by("minkowski", p=3)),
        "hamming": flat("Hamming, the same binarized", bits, by("hamming"), targets=(10, None)),
        "jaccard": flat("Jaccard, the same binarized", bits, by("jaccard"), targets=(20, None)),
        "mahalanobis": Workload(
            "Mahalanobis, 5,000 x 64, 1,000 queries", medium, by("mahalanobis"), targets=(20, None)
        ),
        "seuclidean": Workload("Standardized Euclidean, the same", medium, by("seuclidean")),
        "correlation": Workload("Correlation, the same", medium, by("correlation")),
        "choose-k": Workload(
            "`choose_k` on digits, 50 values x 5 folds", digits, task="choose_k", targets=(20, None)
        ),
    }


def other_rows() -> dict[str, Workload]:
    search = partial(Workload, task="kneighbors")
    images = partial(fashion, 30_000, 2000)
    return {
        "cosine-30k": Workload(
            "Cosine, 30,000 images, 2,000 queries", images, by("cosine"), peers=("faiss",)
        ),
        "cosine-10k": Workload(
            "Cosine, 10,000 images, 1,000 queries",
            partial(fashion, 10_000, 1000),
            by("cosine"),
            peers=("faiss",),
        ),
        "sentences": Workload(
            "Cosine, 60,000 blended sentence vectors of 384, 5,000 queries",
            sentences,
            by("cosine"),
            peers=("faiss",),
            targets=(2, 1.2),
        ),
        "tfidf": search(
            "Sparse TF-IDF by cosine, 40,000 texts, 2,000 queries", tfidf, by("cosine")
        ),
        "haversine": search(
            "Haversine, 100,000 places, 20,000 queries", places, by("haversine"), targets=(5, None)
        ),
        "radius-3d": Workload(
            "Radius, 200,000 x 3, 20,000 queries",
            partial(noise, 200_000, 3, 20_000),
            {"radius": 0.1},
            "radius",
        ),
        "radius-30d": Workload(
            "Radius, 50,000 x 30, 5,000 queries",
            partial(noise, 50_000, 30, 5000),
            {"radius": 4.8},
            "radius",
        ),
        "levenshtein": search(
            "Levenshtein, 100 words against 80,000",
            words,
            by("levenshtein"),
            rival="rapidfuzz",
            targets=(0, None),
        ),
    }


def hard_cases() -> dict[str, Workload]:
    """Each should take at most three times as long as its ordinary twin."""
    hard = partial(Workload, rival="ordinary", targets=(0.33, None))
    found = {}
    for width in 4, 20:
        usual = partial(dated, width)
        title = f"40,000 x {width}, one column of dates in nanoseconds"
        found[f"nanoseconds-{width}"] = hard(title, partial(usual, day=8.64e13), ordinary=usual)
        title, later = f"{title}, queries on later dates", partial(usual, later=35)
        found[f"later-{width}"] = hard(title, partial(later, day=8.64e13), ordinary=later)
        title = f"40,000 x {width}, queries 1.7e9 away"
        found[f"far-{width}"] = hard(title, partial(usual, away=1.7e9), ordinary=usual)
    few, tuning = partial(many_classes, 3), partial(hard, task="choose_k")
    return found | {
        "classes": tuning(
            "`choose_k`, 20,000 rows in 2,500 classes", partial(many_classes, 2500), ordinary=few
        ),
        "ids": tuning(
            "`choose_k` by Gower, 44,020 rows with IDs",
            partial(with_ids, True),
            by("gower"),
            ordinary=partial(with_ids, False),
        ),
        "auc": hard(
            "Leave-one-out AUC, 20,000 rows in 100 classes",
            partial(many_classes, 100),
            task="auc",
            ordinary=few,
            targets=(0, None),
        ),
    }


def tables_of_distances() -> dict[str, Workload]:
    def bits() -> Data:
        X, y, Q = noise(4000, 50, 2000)
        return X > 0, y, Q > 0

    names = "euclidean manhattan chebyshev minkowski seuclidean mahalanobis cosine correlation"
    sources = dict.fromkeys(names.split(), partial(noise, 4000, 50, 2000))
    return {
        f"pairwise-{name}": Workload(
            f"`pairwise_distances`, 2,000 x 4,000 x 50, {name}",
            data,
            by(name, p=3),
            "pairwise",
            targets=(1, None),
            rival="cdist",
        )
        for name, data in (sources | {"hamming": bits, "jaccard": bits}).items()
    }


def everyday(times: int) -> dict[str, Workload]:
    table = partial(blobs, times)
    speed_dating = partial(repeated, datasets.load_speed_dating, times)
    return {
        "regressor": Workload("Regressor", partial(table, numbers=True), task="regress"),
        "weights": Workload("Distance weights", table, {"weights": "distance"}),
        "kneighbors": Workload("`kneighbors`", table, task="kneighbors"),
        "loo": Workload("Leave-one-out, 50 values of k", table, task="loo"),
        "gower": Workload("Gower", partial(mixed, times), by("gower")),
        "counts": Workload("Bhattacharyya", partial(table, counts=True), by("bhattacharyya")),
        "frame": Workload("DataFrame input, text labels", partial(frames, times)),
        "k200": Workload("k=200", table, {"k": 200}),
        "speed-dating": Workload("Speed dating", speed_dating),
        "titanic": Workload("Titanic x 100", partial(repeated, datasets.load_titanic, 100 * times)),
        "regions": Workload("Decision-region plot", partial(table, width=2), task="regions"),
    }


def by(metric: str, **settings: Any) -> dict[str, Any]:
    return {"metric": metric, **settings}
