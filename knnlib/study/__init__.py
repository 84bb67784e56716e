"""The steps of chapter 15: from a table of your own to a verdict and saved predictions."""

from .design import Study, design_study
from .predictions import predict_new, save_predictions
from .verdict import columns_alone, review

__all__ = ["Study", "columns_alone", "design_study", "predict_new", "review", "save_predictions"]
