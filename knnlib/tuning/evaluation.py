"""Test a model the way it will be used, and say in plain words how it did."""

import copy
import textwrap
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..guards import Array
from ..inputs.labels import as_classes, as_labels, as_targets, distinct
from ..inputs.tables import as_frame, has_names, is_sparse
from .exam import Exam
from .holdout import PARTS, at_random, find_copies, forward, join
from .related import as_times
from .scores import find_score

FEWEST_ROWS = 8
MOST_NUMBERED_CLASSES = 10
SCORE_NAMES = {"f1": "F1", "roc_auc": "ROC AUC", "rmse": "RMSE", "mae": "MAE", "r2": "R²"}


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """What `evaluate` found. It prints as a few sentences.

    Attributes
    ----------
    score, baseline : float
        The model's score on the test rows, and that of the best baseline.
    beats_baseline : bool
        True if the model's lead is too large to be put down to the choice of test rows.
    scoring : str
        The name of the score.
    range : (float, float)
        Where the score on many more such rows would lie, with 95% confidence.
    has_range : bool
        Whether that range is stated. It is not for a forecast, whose next rows are no such rows.
    test, truth, predicted : arrays
        The test rows' positions in X, their labels, and the model's predictions for them.
    model
        The copy of the model that was fitted and tested; with several rounds, the last.
    """

    exam: Exam
    models: list[Any]
    predicted: Array
    answers: Array
    baselines: dict[str, Array]  # what each one does, and its answers
    how: str  # how the test rows were chosen
    has_range: bool
    remarks: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        return self.exam.mark(self.answers)

    @property
    def baseline(self) -> float:
        return self.exam.mark(self._best_baseline)

    @property
    def beats_baseline(self) -> bool:
        return all(self.exam.beats(self.answers, rival) for rival in self.baselines.values())

    @property
    def scoring(self) -> str:
        return self.exam.score.name

    @property
    def range(self) -> tuple[float, float]:
        return self.range_on(np.inf)

    def range_on(self, count: float) -> tuple[float, float]:
        """The range for the score on just `count` new rows, which have luck of their own."""
        score = self.score
        margin = self.exam.margin(self.answers) * np.sqrt(1 + len(self.test) / count)
        if self.scoring in ("rmse", "mae"):
            return max(score - margin, 0), score + margin
        if self.scoring == "r2":
            return score - margin, min(score + margin, 1)
        if self.scoring.endswith(("accuracy", "f1", "roc_auc", "precision")):
            margin = max(margin, 3 / len(self.test))  # No mistake in n tries still allows 3 in n.
            return max(score - margin, 0), min(score + margin, 1)
        return score - margin, score + margin

    @property
    def test(self) -> Array:
        return self.exam.test

    @property
    def truth(self) -> Array:
        return self.exam.labels(self.test)

    @property
    def model(self) -> Any:
        return self.models[-1]

    @property
    def _best_baseline(self) -> Array:
        return max(
            self.baselines.values(), key=lambda rival: self.exam.sign * self.exam.mark(rival)
        )

    def __repr__(self) -> str:
        name = score_name(self.scoring) + " (lower is better)" * self.exam.score.lower_is_better
        scores = [f"The model's {name} is {show(self.score)}{self._spread()}."]
        for what, answers in self.baselines.items():
            scores.append(f"The baseline of {what} gets {show(self.exam.mark(answers))}.")
        if self.beats_baseline:
            verdict = "The model beats the baseline."
        elif self.exam.sign * (self.score - self.baseline) > 0:
            verdict = (
                "The model does not beat the baseline clearly: other rows could undo its lead."
            )
        else:
            verdict = "The model does not beat the baseline. Do not rely on its predictions."
        parts = [self.how, " ".join(scores), *self._rare_class(), verdict, *self.remarks]
        return "\n".join(textwrap.fill(part, 80, subsequent_indent="  ") for part in parts)

    def _spread(self) -> str:
        if self.has_range:
            return ", probably between {} and {} on more such rows".format(*map(show, self.range))
        if np.isinf(self.exam.margin(self.answers)):
            return ", from too few cases to say how far that can be trusted"
        if self.exam.time is None or (worst := self.exam.worst_stretch(self.answers)) == self.score:
            return ""
        return f", and {show(worst)} in the worst stretch of the test"

    def _rare_class(self) -> list[str]:
        """Say how many of a rare class were found, which no one score shows."""
        if not len(self.exam.classes) or (rare := rare_class(self.exam.y)) is None:
            return []
        label = self.exam.classes[rare]
        real, called = self.truth == label, self.predicted == label
        order = " This score judges only the order of the vote shares, so rank the rows by those."
        return [
            f"The class '{label}' is rare. The model finds {np.sum(real & called)} of its "
            f"{real.sum()} test rows, and wrongly gives that label to {np.sum(called & ~real):,}."
            + order
            * self.exam.score.needs_shares
        ]


def evaluate(
    model: Any,
    X: Any,
    y: Any,
    groups: Any = None,
    time: Any = None,
    scoring: Any = None,
    seed: int = 0,
    rounds: int = 1,
) -> Report:
    """Hold out a quarter of the rows, fit a copy of the model to the rest, and test it once.

    Records that were entered twice stay on one side of the split. A model that tunes itself, such
    as `KNNClassifierCV`, is given the same groups, times and scoring.

    Parameters
    ----------
    model
        Anything with ``fit`` and ``predict``, from knnlib, scikit-learn or you. It is not changed.
    X, y
        All the rows and their labels.
    groups : list, optional
        One value per row, such as the patient, if new rows will come from other groups. No group
        is both trained on and tested.
    time : list of numbers or dates, optional
        One value per row, if new rows will be later ones. The latest rows are the test, and
        repeating the last known label is a second baseline.
    scoring : str or function, optional
        As for `choose_k`. By default it is the model's own; failing that RMSE for numbers, and
        accuracy for classes, or balanced accuracy if one is rare: that is, if the commonest has
        four fifths of the rows, or ten times as many as a class of ten or more.
    seed : int
        Decides which rows are held out.
    rounds : int
        Up to 4 quarters can take a turn as the test, for a steadier score from a small table.
        With `time`, the latest quarter is forecast in this many steps, refitting before each.

    Returns
    -------
    Report

    Examples
    --------
    >>> from knnlib import KNNClassifier
    >>> X, y = [[size] for size in range(200)], ["small"] * 100 + ["large"] * 100
    >>> report = evaluate(KNNClassifier(), X, y)
    >>> report.score > 0.95, report.baseline, report.beats_baseline
    (True, 0.5, True)
    """
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(f"evaluate needs a model, such as KNNClassifier(), not {model!r}.")
    if not isinstance(rounds, Integral) or rounds < 1 or (time is None and rounds > PARTS):
        raise ValueError(f"rounds={rounds!r} will not do. Use a whole number from 1 to {PARTS}.")
    X = as_frame(X) if has_names(X) and not isinstance(X, list | tuple) else X
    features = comparable(X)
    labels = as_labels(y, len(features), X=X)
    if len(labels) < FEWEST_ROWS:
        raise ValueError(f"A test needs at least {FEWEST_ROWS} rows, but there are {len(labels)}.")
    classes, y = np.empty(0), labels
    if predicts_classes(model, labels):
        classes, y = as_classes(labels)
    else:
        y = as_targets(labels)
    if y.min() == y.max():
        raise ValueError("Every row has the same label, so there is nothing to predict.")

    tunes_itself = hasattr(model, "scoring") and type(model).__module__.startswith("knnlib.")
    if scoring is None:
        scoring = (tunes_itself and model.scoring) or usual_scoring(classes, y)
    if tunes_itself:
        model = copy.copy(model).set_params(scoring=scoring)
    score = find_score(scoring, classes, y)
    if score.needs_shares and not hasattr(model, "predict_proba"):
        raise ValueError(f"{score.name} needs vote shares, but the model has no predict_proba.")

    given = None if groups is None else distinct(as_labels(groups, len(y), "groups", X))[1]
    copies = find_copies(features, y)
    groups = join(given, copies)
    if groups is not None and groups.max() == 0:
        raise ValueError("All the rows are in one group, so none can be held out.")
    if time is None:
        strata = y if len(classes) else np.sort(y).searchsorted(y) * 5 // len(y)
        splits = at_random(strata, groups, int(rounds), seed)
    else:
        time = as_times(time, len(y), X)
        splits = forward(time, groups, int(rounds), seed)
    exam = Exam(y, classes, splits, score, groups, time)

    constant = exam.constant()
    baselines = {describe_guess(exam, constant): constant}
    if np.isnan(exam.mark(constant)):
        raise ValueError(f"The test rows have no {score.name}: their labels are too much alike.")
    if time is not None:
        baselines["repeating the last value"] = exam.last_value()
    models, predicted, answers = exam.sit(model, X)
    has_range = time is None and bool(np.isfinite(exam.margin(answers)))
    how = describe_test(exam, given, copies)
    return Report(exam, models, predicted, answers, baselines, how, has_range)


def rare_class(y: Array) -> int | None:
    """The class that accuracy would let a model overlook, if there is one."""
    sizes = np.bincount(y)
    if (small := (sizes >= 10) & (sizes <= sizes.max() / 10)).any():
        return int(np.flatnonzero(small)[sizes[small].argmin()])
    return int(sizes.argsort()[-2]) if sizes.max() >= 0.8 * len(y) else None


def usual_scoring(classes: Array, y: Array) -> str | None:
    """None stands for accuracy or RMSE, and leaves a model to tune itself in its own way."""
    return "balanced_accuracy" if len(classes) and rare_class(y) is not None else None


def predicts_classes(model: Any, labels: Array) -> bool:
    """Ask the model. If it does not say, text and a few whole numbers are classes."""
    kind = getattr(model, "_estimator_type", None)
    if kind is None and hasattr(model, "__sklearn_tags__"):
        kind = model.__sklearn_tags__().estimator_type
    if kind is not None:
        return bool(kind == "classifier")
    values = distinct(labels)[0]
    if values.dtype.kind not in "iuf" or hasattr(model, "predict_proba"):
        return True
    return len(values) <= MOST_NUMBERED_CLASSES and not (values % 1).any()


def comparable(X: Any) -> pd.DataFrame:
    """Rows of any kind as a table that is good only for telling which of them are equal."""
    if is_sparse(X):
        rows = X.tolil()
        return pd.DataFrame({"row": list(map(repr, zip(rows.rows, rows.data, strict=True)))})
    if isinstance(X, list | tuple) and X and isinstance(X[0], set | frozenset):
        X = [sorted(map(repr, items)) for items in X]
    if isinstance(X, np.ndarray):
        X = X.reshape(len(X), -1)
    table = pd.DataFrame(X)
    return table.apply(lambda column: column.map(repr) if column.dtype == object else column)


def describe_guess(exam: Exam, constant: Array) -> str:
    if exam.score.needs_shares:
        return "giving every row the same shares"
    guesses = np.unique(constant)
    if len(exam.classes):
        return "always answering " + " or ".join(f"'{c}'" for c in exam.classes[guesses])
    return f"always answering {'about ' * (len(guesses) > 1)}{show(guesses.mean())}"


def describe_test(exam: Exam, groups: Array | None, copies: Array | None) -> str:
    count, rounds = len(exam.test), len(exam.splits)
    if exam.time is not None:
        how = f"Tested on {count:,} of the latest rows, each forecast from earlier rows only"
    else:
        how = f"Tested on {count:,} rows, each held out from training"
    how += f", in {rounds} rounds." if rounds > 1 else "."
    if groups is not None:
        how += " No group was on both sides."
    if copies is not None:
        how += f" Copies of a record stayed on one side ({len(copies) - copies.max() - 1:,} exact)."
    return how


def score_name(scoring: str) -> str:
    return SCORE_NAMES.get(scoring, scoring.replace("_", " "))


def show(number: float) -> str:
    """Three significant digits, or the whole number if it has more."""
    return f"{number:,.0f}" if 100 <= abs(number) < 1e15 else f"{number:.3g}"
