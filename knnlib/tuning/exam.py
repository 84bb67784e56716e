"""One test that any number of models can sit, so that their scores can be compared."""

import copy
import inspect
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import stdtrit

from ..guards import Array
from ..inputs.tables import is_sparse
from .folds import Split
from .scores import Score

BATCHES, BATCHES_IN_TIME = 30, 8  # the test rows are cut into these, to see how scores vary


@dataclass(frozen=True, repr=False, eq=False)
class Exam:
    """The labels, how the rows are split, and the score.

    A model's *answers* are what the score needs, for the test rows of every split in turn:
    numbers, class numbers, or each class's share of the vote.
    """

    y: Array  # numbers, or positions in `classes`
    classes: Array  # empty for numbers
    splits: list[Split]
    score: Score
    groups: Array | None = None
    time: Array | None = None

    @property
    def test(self) -> Array:
        return np.concatenate([test for _, test in self.splits])

    def labels(self, rows: Array) -> Array:
        return self.classes[self.y[rows]] if len(self.classes) else self.y[rows]

    def fit(self, model: Any, X: Any, rows: Array) -> Any:
        """Fit a copy of the model to some rows, with their groups and times if it can use them."""
        model = copy.deepcopy(model)
        takes = inspect.signature(model.fit).parameters
        known = {"groups": self.groups, "time": self.time}
        extras = {name: of[rows] for name, of in known.items() if of is not None and name in takes}
        extras = {name: values for name, values in extras.items() if np.ptp(values)}
        model.fit(take(model, X, rows, rows), self.labels(rows), **extras)
        return model

    def sit(self, model: Any, X: Any) -> tuple[list[Any], Array, Array]:
        """Fit and predict on each split. Return the fitted models, predictions and answers."""
        models, predictions, shares = [], [], []
        for train, test in self.splits:
            models.append(fitted := self.fit(model, X, train))
            Q = take(model, X, test, train)
            predictions.append(np.ravel(fitted.predict(Q)))
            if self.score.needs_shares:  # A class that training lacked gets no share.
                shares.append(np.zeros((len(test), len(self.classes))))
                shares[-1][:, np.unique(self.y[train])] = fitted.predict_proba(Q)
        predicted = np.concatenate(predictions)
        if shares:
            return models, predicted, np.concatenate(shares)
        if not len(self.classes):
            return models, predicted, predicted
        if not np.isin(predicted, self.classes).all():
            raise ValueError("The labels look like classes, but the model predicts other values.")
        return models, predicted, np.searchsorted(self.classes, predicted)

    def best_guess(self, rows: Array) -> Any:
        """The one answer that would score best if it were given for all of these rows."""
        y = self.y[rows]
        if self.score.needs_shares:
            return np.bincount(y, minlength=len(self.classes)) / len(y)
        guesses = [np.median(y), y.mean()]
        if len(self.classes):
            sizes = np.bincount(y)
            guesses = list(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)])
        merits = [self.sign * self.score(y, np.full(len(y), guess)) for guess in guesses]
        return guesses[np.nan_to_num(merits).round(12).argmax()]

    def constant(self) -> Array:
        """The answers of always making the best guess."""
        if self.time is None or self.score.needs_shares:
            # One guess for all rounds: each round's own would lean away from its test rows.
            rows = np.unique(np.concatenate([train for train, _ in self.splits]))
            return np.array([self.best_guess(rows)] * len(self.test))
        return np.concatenate([[self.best_guess(train)] * len(test) for train, test in self.splits])

    def last_value(self, series: Array | None = None) -> Array:
        """The answers of repeating the latest training label: of the row's own series, if given."""
        assert self.time is not None
        time, answers = self.time, []

        def latest(rows: Array) -> Any:
            return self.best_guess(rows[time[rows] == time[rows].max()])

        for train, test in self.splits:
            overall = latest(train)
            if series is None:
                answers += [overall] * len(test)
                continue
            ordered = train[np.argsort(series[train], kind="stable")]
            names, starts = np.unique(series[ordered], return_index=True)
            own = dict(zip(names, map(latest, np.split(ordered, starts[1:])), strict=True))
            answers += [own.get(name, overall) for name in series[test]]
        return np.array(answers)

    @property
    def sign(self) -> int:
        return -1 if self.score.lower_is_better else 1

    def mark(self, answers: Array, among: Array | slice = slice(None)) -> float:
        return float(self.score(self.y[self.test][among], answers[among]))

    def worst_stretch(self, answers: Array) -> float:
        """The score in the worst of four stretches of time, or fewer if there are few times."""
        assert self.time is not None
        moments = np.unique(self.time[self.test], return_inverse=True)[1]
        stretch = moments * 4 // (moments.max() + 1)
        marks = [self.mark(answers), *(self.mark(answers, stretch == s) for s in set(stretch))]
        return self.sign * float(np.nanmin(self.sign * np.array(marks)))

    def margin(self, answers: Array, rival: Array | None = None) -> float:
        """Half the width of a 95% range for a score, or for its lead over a rival's.

        It is the jackknife: leave out each batch in turn, and see how far the result moves.
        One person's rows, or one stretch of time, are a single piece of evidence and share a batch.
        """
        test = self.test
        if self.time is not None:
            units = np.unique(self.time[test], return_inverse=True)[1]
            batches = units * BATCHES_IN_TIME // (units.max() + 1)
        if self.time is None or units.max() < 3:
            units = test if self.groups is None else self.groups[test]
            batches = np.unique(units, return_inverse=True)[1] % BATCHES
        results = []
        for kept in batches != np.unique(batches)[:, None]:
            if kept.any():
                truth = self.y[test[kept]]
                theirs = 0 if rival is None else self.score(truth, rival[kept])
                results.append(self.score(truth, answers[kept]) - theirs)
        if (count := np.isfinite(results).sum()) < 2:
            return np.inf
        return float(stdtrit(count - 1, 0.975) * np.sqrt((count - 1) * np.nanvar(results)))

    def beats(self, answers: Array, rival: Array) -> bool:
        """Whether the lead over a rival, on the same rows, is larger than its margin."""
        lead = self.sign * (self.mark(answers) - self.mark(rival))
        return bool(lead > self.margin(answers, rival) + 1e-12 * abs(self.mark(rival)))


def take(model: Any, X: Any, rows: Array, train: Array) -> Any:
    """Some rows of X, in X's own form. Of a matrix of distances, only those to training rows."""
    if getattr(model, "metric", None) == "precomputed":
        return np.asarray(X)[np.ix_(rows, train)]
    if hasattr(X, "iloc"):
        return X.iloc[rows]
    if isinstance(X, list | tuple):
        return [X[row] for row in rows]
    return X.tocsr()[rows] if is_sparse(X) else X[rows]
