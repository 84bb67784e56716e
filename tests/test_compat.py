"""Both models inside scikit-learn's tools."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from knnlib import KNNClassifier, KNNRegressor, NearestNeighbors, datasets

MODELS = [KNNClassifier, KNNRegressor]


@pytest.mark.filterwarnings("ignore:.*does not inherit from")
@pytest.mark.parametrize("kind", [*MODELS, NearestNeighbors])
def test_check_estimator(kind):
    statuses = [result["status"] for result in check_estimator(kind(), on_skip=None)]
    assert statuses.count("passed") > (35 if kind is NearestNeighbors else 45) and set(
        statuses
    ) <= {"passed", "skipped"}


@pytest.mark.parametrize("kind", MODELS)
def test_pipeline_grid_search_and_parallel_jobs(kind):
    X, y = datasets.load_penguins()
    X, y = (X, y) if kind is KNNClassifier else (X.iloc[:, :3], X.iloc[:, 3])
    pipeline = make_pipeline(StandardScaler(), kind())
    setting = f"{kind.__name__.lower()}__k"
    search = GridSearchCV(pipeline, {setting: [3, 150]}).fit(X, y)
    assert search.best_params_ == {setting: 3}
    scores = cross_val_score(clone(kind(3, scale="standard")), X, y, n_jobs=2)
    np.testing.assert_allclose(scores.mean(), search.best_score_)


def test_settings():
    model = KNNClassifier().set_params(k=3, metric="cosine")
    assert repr(model) == "KNNClassifier(k=3, metric='cosine')"
    with pytest.raises(ValueError, match="no setting 'n_neighbors'"):
        model.set_params(n_neighbors=3)
