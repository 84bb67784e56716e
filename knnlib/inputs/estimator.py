"""What scikit-learn asks of a model. Nothing here imports it unless it is already in use."""

import inspect
import sys
import warnings
from functools import wraps
from typing import Any, Self

import numpy as np


class Estimator:
    """The methods that let a model work in Pipeline, GridSearchCV and clone."""

    _estimator_type: str | None = None

    def __init_subclass__(cls) -> None:
        init: Any = cls.__init__

        @wraps(init)  # so that help() still shows the settings
        def checked(model: Estimator, *args: Any, **settings: Any) -> None:
            if (k := settings.get("n_neighbors")) is not None:
                raise TypeError(f"Use k={k}: knnlib's name for n_neighbors is k.")
            init(model, *args, **settings)

        if "__init__" in vars(cls) and "k" in inspect.signature(init).parameters:
            cls.__init__ = checked  # type: ignore[method-assign, assignment]

    def _settings(self) -> dict[str, inspect.Parameter]:
        return dict(inspect.signature(self.__init__).parameters)  # type: ignore[misc]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The model's settings, by name."""
        return {name: getattr(self, name) for name in self._settings()}

    def set_params(self, **params: Any) -> Self:
        """Change settings. All but `k` and `weights` take effect at the next `fit`."""
        known = list(self._settings())
        if unknown := [name for name in params if name not in known]:
            hint = " Use k for n_neighbors." * ("n_neighbors" in unknown)
            raise ValueError(f"There is no setting {unknown[0]!r}.{hint} The settings are {known}.")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        changed = [
            f"{name}={getattr(value, '__name__', None) or repr(value)}"
            for name, setting in self._settings().items()
            if repr(value := getattr(self, name)) != repr(setting.default) or name == "k"
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _fitted_to(self, columns: Any) -> Self:
        self.n_features_in_ = columns.count
        vars(self).pop("feature_names_in_", None)
        if columns.names and all(isinstance(name, str) for name in columns.names):
            self.feature_names_in_ = np.array(columns.names, dtype=object)
        return self

    def _check_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            kind = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
            raise kind(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        kind = self._estimator_type
        tags = Tags(estimator_type=kind, target_tags=TargetTags(required=kind is not None))
        tags.classifier_tags = ClassifierTags() if kind == "classifier" else None
        tags.regressor_tags = RegressorTags() if kind == "regressor" else None
        metric, p, scale = (getattr(self, name, None) for name in ("metric", "p", "scale"))
        straight = metric == "euclidean" or (metric, p) == ("minkowski", 2)
        tags.input_tags.sparse = (straight and not scale) or metric in ("cosine", "jaccard")
        tags.input_tags.allow_nan = metric == "gower"
        tags.input_tags.string = metric in ("gower", "hamming")
        tags.input_tags.pairwise = tags.input_tags.positive_only = metric == "precomputed"
        return tags


def warn_about_column() -> None:
    """Say that y came as a table of one column, in the words scikit-learn expects."""
    kind = getattr(sys.modules.get("sklearn.exceptions"), "DataConversionWarning", UserWarning)
    message = "A column-vector y was passed when a 1d array was expected. It was flattened."
    warnings.warn(message, kind, stacklevel=5)
