"""k-nearest neighbors that you can read: exact, fast and fair about ties.

Six files hold the whole method, and are best read in this order:
plain, distances, scaling, voting, neighbors, models. All else serves them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .distances import Distance
from .models import KNNClassifier, KNNRegressor
from .neighbors import NearestNeighbors
from .pairwise import distance, pairwise_distances
from .selection import choose_k
from .source import show_source
from .tuning.cv import KNNClassifierCV, KNNRegressorCV
from .tuning.learned import LearnedDistance

if TYPE_CHECKING:
    from .tables import read_table, write_table
    from .tuning.evaluation import evaluate

__all__ = [
    "Distance",
    "KNNClassifier",
    "KNNClassifierCV",
    "KNNRegressor",
    "KNNRegressorCV",
    "LearnedDistance",
    "NearestNeighbors",
    "choose_k",
    "distance",
    "evaluate",
    "pairwise_distances",
    "read_table",
    "show_source",
    "write_table",
]


def __getattr__(name: str) -> Any:
    """Load the parts that need pandas or matplotlib on first use, so that importing is instant."""
    if name in ("read_table", "write_table"):
        return getattr(import_module(".tables", __name__), name)
    if name == "evaluate":
        return import_module(".tuning.evaluation", __name__).evaluate
    if name in ("datasets", "explorables", "plots"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'knnlib' has no attribute {name!r}")
