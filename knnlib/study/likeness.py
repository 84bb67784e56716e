"""Say whether the test speaks for the new rows: it does only if they resemble its own."""

import numpy as np
import pandas as pd
from scipy.stats import ks_2samp

from ..guards import Array
from ..tuning.evaluation import Report, score_name, show
from .design import Study
from .predictions import why_unusual

FEWEST = 10  # new rows that can be compared as a group, or given a range


def differences(report: Report, study: Study, telling: list[str]) -> list[str]:
    """How the new rows differ from the labeled ones, one by one or in a column that matters."""
    X, Q = study.X, study.Q
    unusual = (why_unusual(report, study, Q) != "").sum() if len(Q) else 0
    found = []
    if unusual > len(Q) / 5:
        verb = "is" if unusual == 1 else "are"
        found.append(f"{unusual:,} of the {len(Q):,} {verb} unlike any training row")
    for name in telling if len(Q) >= FEWEST else []:
        old, new = np.split(on_a_line(pd.concat([X[name], Q[name]])).ravel(), [len(X)])
        luck = np.sqrt(1 / len(X) + 1 / len(Q))
        if Q[name].isna().mean() - X[name].isna().mean() > 0.05 + luck / 2:
            found.append(f"{name!r} is blank more often")
        elif study.time is None and ks_2samp(old, new, method="asymp").statistic > 0.2 + 1.5 * luck:
            found.append(f"{name!r} has a different mix of values")  # A forward test meets drift.
    return found[:2]


def on_a_line(column: pd.Series) -> Array:
    """One column as numbers. Blanks go far off by themselves, since being blank can leak too."""
    if column.dtype != float:
        return pd.factorize(column)[0][:, None]
    return column.rank().fillna(-len(column)).to_numpy()[:, None]


def describe_outlook(
    report: Report, study: Study, unlike: list[str], expected: tuple[float, float] | None
) -> list[str]:
    """Say what to expect on the new rows, or why the test cannot tell."""
    remarks = []
    if expected:
        low, high = map(show, expected)
        remarks.append(f"On your {len(study.Q):,} new rows, kNN may score from {low} to {high}.")
    if unlike:
        extras = "vote shares" if study.task == "classes" else "intervals"
        remarks.append(
            f"But this test does not speak for your new rows: {', and '.join(unlike)}. "
            f"The score on them may be far worse, and their {extras} too confident."
        )
    if study.time is not None:
        times = study.time
        tested = max(times[test].max() - times[train].max() for train, test in report.exam.splits)
        remarks.append("A forecast gets no range: the past cannot show a change that is to come.")
        if (reach := study.horizon / tested) > 1.5:
            remarks[-1] += f" The new rows also reach {reach:.1f} times as far ahead as the test."
    return remarks


def describe_blanks(report: Report, study: Study, telling: list[str]) -> list[str]:
    """A few test rows that lack a telling column can hide how well the others do."""
    exam = report.exam
    for name in telling:
        filled = study.X[name].notna().to_numpy()[exam.test]
        score = exam.mark(report.answers, filled) if filled.any() else np.nan
        if exam.sign * (score - report.score) > 0.1 * abs(report.score):
            new = f" and {study.Q[name].isna().sum():,} of the new rows" if len(study.Q) else ""
            return [
                f"{name!r} is blank in {np.sum(~filled):,} of the test rows{new}. "
                f"Where it is filled, the {score_name(report.scoring)} is {show(score)}."
            ]
    return []
