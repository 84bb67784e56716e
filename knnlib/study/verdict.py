"""Look behind a score: for a column that gives the label away, and for a better kind of model."""

from dataclasses import dataclass, field, replace
from importlib.util import find_spec

import numpy as np
import pandas as pd

from ..guards import Array
from ..models import KNNClassifier, KNNRegressor
from ..tuning.evaluation import Report, score_name, show
from ..tuning.exam import Exam
from ..tuning.holdout import PARTS, at_random
from ..tuning.scores import find_score
from .design import Study
from .likeness import FEWEST, describe_blanks, describe_outlook, differences, on_a_line
from .rivals import Rival

SAMPLE = 2000  # rows are enough to try one column on
NEARLY_PERFECT = {"classes": 0.97, "numbers": 0.75}
TELLING = {"classes": 0.6, "numbers": 0.1}  # a column that does this well alone matters


@dataclass(frozen=True, repr=False, eq=False)
class Verdict(Report):
    """A `Report` that has been reviewed.

    Attributes
    ----------
    rivals : dict
        The scores of a linear model and a forest on the same test.
    better : list of str
        Those of them that beat kNN.
    alone : Series
        What `columns_alone` found.
    suspects : list of str
        The columns that are nearly perfect alone.
    without : float or None
        The score without the suspects, if there are some and they are not all the columns.
    expected : (float, float) or None
        The range for the score on the new rows. None if they are few, later, or unlike the others.
    """

    rivals: dict[str, float] = field(default_factory=dict)
    better: list[str] = field(default_factory=list)
    alone: pd.Series = field(default_factory=pd.Series)
    suspects: list[str] = field(default_factory=list)
    without: float | None = None
    expected: tuple[float, float] | None = None


def review(report: Report, study: Study, seed: int = 0) -> Verdict:
    """Add to `evaluate`'s report on a study all that should change your mind about it."""
    exam, baselines = report.exam, dict(report.baselines)
    if study.series is not None:
        own = exam.last_value(pd.factorize(study.series)[0])
        baselines[f"repeating the last value of each {study.series.name!r}"] = own

    alone = columns_alone(study, exam, seed)
    suspects = list(alone.index[alone >= NEARLY_PERFECT[study.task]])
    without = None
    if 0 < len(suspects) < len(alone):
        fresh = type(report.model)(**report.model.get_params())
        without = exam.mark(exam.sit(fresh, study.X.drop(columns=suspects))[2])

    kinds = ["linear model", "forest"] if find_spec("sklearn") else []
    answers = {
        kind: exam.sit(Rival(kind, study.task, report.scoring, seed), study.X)[2] for kind in kinds
    }
    rivals = {kind: exam.mark(answers[kind]) for kind in kinds}
    ranked = sorted(kinds, key=lambda kind: -exam.sign * rivals[kind])
    better = [kind for kind in ranked if exam.beats(answers[kind], report.answers)]

    telling = list(alone.index[alone >= TELLING[study.task]])
    unlike = differences(report, study, telling)
    has_range = report.has_range and not unlike
    expected = report.range_on(len(study.Q)) if has_range and len(study.Q) >= FEWEST else None

    remarks = (
        *describe_outlook(report, study, unlike, expected),
        *describe_blanks(report, study, telling),
        *describe_suspects(suspects, without, report.scoring),
        describe_rivals(report, answers, better, baselines),
    )
    report = replace(report, baselines=baselines, remarks=remarks, has_range=has_range)
    return Verdict(
        **vars(report),
        rivals=rivals,
        better=better,
        alone=alone,
        suspects=suspects,
        without=without,
        expected=expected,
    )


def columns_alone(study: Study, exam: Exam, seed: int = 0) -> pd.Series:
    """How well kNN does with each column alone, best first, cross-validated on training rows.

    For classes it is ROC AUC, and for numbers the share of a constant guess's MAE that is saved.
    These have a fixed meaning for "nearly perfect", which the reader's own score may not.
    """
    train = np.random.default_rng(seed).permutation(exam.splits[-1][0])
    if study.task == "classes":  # Take the classes in turn, so that a rare one is not lost.
        turn = pd.Series(train).groupby(exam.y[train]).cumcount()
        train = train[np.argsort(turn.to_numpy(), kind="stable")]
    rows = train[:SAMPLE]
    y, groups = exam.y[rows], None if exam.groups is None else exam.groups[rows]
    if exam.time is not None:  # Else any column that only grows would pass for a leak.
        groups = np.sort(exam.time[rows]).searchsorted(exam.time[rows]) * 8 // len(rows)
    if groups is not None:
        groups = pd.factorize(groups)[0] if groups.min() < groups.max() else None
    strata = y if study.task == "classes" else np.zeros(len(y), dtype=int)
    splits = at_random(strata, groups, PARTS, seed)
    k = min(9 if study.task == "classes" else 5, *(len(train) for train, _ in splits))
    score = find_score("roc_auc" if study.task == "classes" else "mae", exam.classes, y)
    trial = replace(exam, y=y, splits=splits, score=score, groups=None, time=None)
    Model = KNNClassifier if study.task == "classes" else KNNRegressor

    scores = {}
    for name, column in study.X.iloc[rows].items():
        model = Model(k=k, metric="hamming" if column.dtype == "category" else "euclidean")
        scores[name] = trial.mark(trial.sit(model, on_a_line(column))[2])
    alone = pd.Series(scores)
    if study.task == "numbers":
        alone = 1 - alone / (trial.mark(trial.constant()) or np.nan)
    return alone.fillna(0).round(9).sort_values(ascending=False, kind="stable")


def describe_suspects(suspects: list[str], without: float | None, scoring: str) -> list[str]:
    if not suspects:
        return []
    names = " and ".join(map(repr, suspects[:3]))
    if len(suspects) > 3:
        names = f"{', '.join(map(repr, suspects[:3]))} and {len(suspects) - 3} more"
    verb, them = ("is", "it") if len(suspects) == 1 else ("are each", "them")
    rest = "No other column is left."
    if without is not None:
        rest = f"Without {them}, the {score_name(scoring)} is {show(without)}."
    return [
        f"Possible leak: {names} {verb} nearly perfect alone. {rest} "
        f"If you will not know {them} when you need a prediction, put {them} in DROP."
    ]


def describe_rivals(
    report: Report, answers: dict[str, Array], better: list[str], baselines: dict[str, Array]
) -> str:
    if not answers:
        return "Install scikit-learn to see how a linear model and a forest would do."
    exam = report.exam
    scores = " and ".join(f"a {kind} gets {show(exam.mark(a))}" for kind, a in answers.items())
    useful = [k for k in better if all(exam.beats(answers[k], b) for b in baselines.values())]
    if useful:
        choice = f"The {useful[0]} is the better choice."
    elif better:
        choice = f"The {better[0]} beats kNN, but not the baseline."
    elif all(exam.beats(report.answers, rival) for rival in answers.values()):
        choice = "kNN beats both."
    else:
        choice = "Neither is clearly better than kNN."
    return f"On the same test, {scores}. {choice}"
