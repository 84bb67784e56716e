"""How each library does a workload. Each yields a job for every setting that might be its best.

A job times everything from the raw training rows to the answer. Converting the input to the
type that a peer likes best happens before, and is not counted against it.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from .workloads import Workload

Jobs = Iterator[tuple[str, Callable[[], Any]]]
KS = range(1, 51)


def knnlib(work: Workload, X: Any, y: Any, Q: Any) -> Jobs:
    from knnlib import KNNClassifier, KNNRegressor, NearestNeighbors, choose_k, pairwise_distances

    if work.task == "radius":
        yield "defaults", lambda: NearestNeighbors().fit(X).radius_neighbors(Q, **work.settings)[0]
        return
    model = (KNNRegressor if work.task == "regress" else KNNClassifier)(**work.settings)

    def regions() -> Any:
        from knnlib import plots

        assert isinstance(model, KNNClassifier)
        return drawn(plots.decision_regions(model, X, y))

    jobs = {
        "choose_k": lambda: choose_k(model, X, y, KS).mean,
        "loo": lambda: choose_k(model, X, y, KS, folds="loo").mean,
        "auc": lambda: choose_k(model, X, y, KS, folds="loo", scoring="roc_auc").mean,
        "pairwise": lambda: pairwise_distances(Q, X, **work.settings),
        "regions": regions,
    }
    yield "defaults", jobs.get(work.task, lambda: use(model.fit(X, y), work.task, Q))


def ordinary(work: Workload, *_: Any) -> Jobs:
    assert work.ordinary
    return knnlib(work, *work.ordinary())


def cdist(work: Workload, X: Any, y: Any, Q: Any) -> Jobs:
    from scipy.spatial.distance import cdist

    metric = work.settings["metric"]
    options = {"minkowski": {"p": 3}} | spreads(X)
    job = partial(cdist, Q, X, metric.replace("manhattan", "cityblock"), **options.get(metric, {}))
    yield "defaults", (lambda: job() * X.shape[1]) if metric == "hamming" else job


def spreads(X: Any) -> dict[str, dict]:
    inverse = np.linalg.inv(np.cov(X.T))
    return {"seuclidean": {"V": X.var(axis=0, ddof=1)}, "mahalanobis": {"VI": inverse}}


def rapidfuzz(work: Workload, X: Any, y: Any, Q: Any) -> Jobs:
    from rapidfuzz import distance, process

    table = partial(process.cdist, Q, X, scorer=distance.Levenshtein.distance, workers=-1)
    yield "cdist", lambda: np.sort(np.partition(table(), 4)[:, :5])


def sklearn(work: Workload, X: Any, y: Any, Q: Any) -> Jobs:
    from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

    settings = dict(work.settings)
    settings["n_neighbors"] = settings.pop("k", 5)
    metric = settings.get("metric")
    if metric in ("seuclidean", "mahalanobis"):
        settings["metric_params"] = spreads(X)[metric]
    if metric == "haversine":
        X, Q = np.radians(X), np.radians(Q)
    if metric in ("gower", "bhattacharyya"):
        settings["metric"], X, Q = stand_in(metric, X, Q)
    kinds = {"regress": KNeighborsRegressor, "radius": NearestNeighbors}
    kind = kinds.get(work.task, KNeighborsClassifier)
    inputs = {"": (X, Q)}
    if getattr(X, "dtype", None) == np.float32 and metric != "minkowski":
        inputs[", float64"] = X.astype(float), Q.astype(float)
    algorithms = ["kd_tree"] * (X.shape[1] <= 15) + ["brute"] * (len(y) * Q.shape[0] < 10**10)
    algorithms = ["ball_tree"] if metric == "haversine" else algorithms
    for algorithm in algorithms[:1] if work.task == "regions" else algorithms:
        for jobs in [-1, None] if X.size < 2 * 10**6 and metric != "mahalanobis" else [-1]:
            for note, (rows, queries) in inputs.items():
                model = kind(algorithm=algorithm, n_jobs=jobs, **settings)
                job = partial(sklearn_job, work.task, model, rows, y, queries)
                yield f"{algorithm}, n_jobs={jobs}{note}", job


def sklearn_job(task: str, model: Any, X: Any, y: Any, Q: Any) -> Any:
    from sklearn.inspection import DecisionBoundaryDisplay
    from sklearn.model_selection import GridSearchCV, PredefinedSplit

    from knnlib.tuning.folds import deal

    if task == "choose_k":
        folds = PredefinedSplit(deal(y, None, 5, 0))
        search = GridSearchCV(model, {"n_neighbors": KS}, cv=folds, n_jobs=-1, refit=False)
        return search.fit(X, y).cv_results_["mean_test_score"]
    model.fit(X, y)
    if task == "loo":  # one search and a running vote: far kinder than LeaveOneOut's n fits
        nearest = y[model.kneighbors(n_neighbors=max(KS), return_distance=False)]
        votes = np.eye(y.max() + 1, dtype=np.int8)[nearest].cumsum(axis=1, dtype=np.int8)
        return (votes.argmax(axis=2) == y[:, None]).mean(axis=0)
    if task == "regions":
        ax = DecisionBoundaryDisplay.from_estimator(
            model, X, grid_resolution=300, response_method="predict", plot_method="pcolormesh"
        ).ax_
        for label in np.unique(y):
            ax.scatter(*X[y == label].T, s=8, edgecolor="white", linewidth=0.08)
        return drawn(ax)
    if task == "radius":
        return model.radius_neighbors(Q, sort_results=True)[0]
    return 6371 * use(model, task, Q) if model.metric == "haversine" else use(model, task, Q)


def stand_in(metric: str, X: Any, Q: Any) -> tuple:
    """scikit-learn lacks these distances, but ranks rows the same way after a transformation."""
    if metric == "bhattacharyya":
        return "euclidean", *(np.sqrt(T / T.sum(axis=1, keepdims=True)) for T in (X, Q))
    import pandas as pd

    both, numbers = pd.concat([X, Q]), X.select_dtypes("number")
    shares = both[numbers.columns] / (numbers.max() - numbers.min())
    rows = np.hstack([shares, pd.get_dummies(both.drop(columns=numbers.columns)) / 2])
    return "manhattan", *np.split(np.ascontiguousarray(rows), [len(X)])


def faiss(work: Workload, X: Any, y: Any, Q: Any) -> Jobs:
    import faiss

    metric = work.settings.get("metric", "euclidean")
    kinds = {"euclidean": "L2", "cosine": "INNER_PRODUCT", "manhattan": "L1", "chebyshev": "Linf"}
    kinds |= {"minkowski": "Lp", "jaccard": "Jaccard"}
    X, Q = (np.packbits(T, axis=1) if metric == "hamming" else T.astype(np.float32) for T in (X, Q))

    def job() -> Any:
        index: Any
        if metric == "hamming":
            index = faiss.IndexBinaryFlat(8 * X.shape[1])
        else:
            index = faiss.IndexFlat(X.shape[1], getattr(faiss, f"METRIC_{kinds[metric]}"))
            index.metric_arg = work.settings.get("p", 2)
        if metric == "cosine":  # the queries' lengths do not change the order
            faiss.normalize_L2(X)
        index.add(X)
        if work.task == "single":
            return vote(y, np.vstack([index.search(q[None], 5)[1] for q in Q]))
        return vote(y, index.search(Q, 5)[1])

    yield "flat", job
    if metric in ("euclidean", "cosine") and work.task != "single":
        faiss.cvar.distance_compute_blas_threshold = 1
        faiss.cvar.distance_compute_blas_query_bs = 1024
        yield "flat, always BLAS, 1,024 queries a block", job


def scipy(work: Workload, X: Any, y: Any, Q: Any) -> Jobs:
    from scipy.spatial import cKDTree

    def job(workers: int, **settings: Any) -> Any:
        return vote(y, cKDTree(X, **settings).query(Q, 5, workers=workers)[1])

    workers = -1 if len(Q) > 1000 else 1
    yield "defaults", partial(job, workers)
    yield "unbalanced", partial(job, workers, leafsize=32, balanced_tree=False, compact_nodes=False)


def pykdtree(work: Workload, X: Any, y: Any, Q: Any) -> Jobs:
    from pykdtree.kdtree import KDTree

    X, Q = np.ascontiguousarray(X), np.ascontiguousarray(Q)
    for size in 16, 32:
        yield f"leafsize={size}", lambda size=size: vote(y, KDTree(X, size).query(Q, 5)[1])  # type: ignore[misc]


def use(model: Any, task: str, Q: Any) -> Any:
    if task == "single":
        return np.concatenate([model.predict(q[None]) for q in Q])
    return model.kneighbors(Q)[0] if task == "kneighbors" else model.predict(Q)


def vote(y: Any, nearest: Any) -> Any:
    """The commonest label among each query's neighbors, for peers that only search."""
    labels = y[np.asarray(nearest).T]
    classes = np.arange(y.max() + 1) if y.dtype.kind == "i" else np.array(sorted(set(y)))
    return classes[np.argmax([(labels == label).sum(axis=0) for label in classes], axis=0)]


def drawn(ax: Any) -> None:
    import matplotlib.pyplot as plt

    ax.figure.canvas.draw()
    plt.close(ax.figure)
