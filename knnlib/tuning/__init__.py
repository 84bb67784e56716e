"""Judge and tune a model: folds, scores, and the sweep over k."""
