"""Predict the new rows, and put beside each prediction the means to judge it."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..guards import Array
from ..tables import read_table, write_table
from ..tables.planning import unused_name
from ..tuning.evaluation import Report
from .design import Study
from .newness import TIME_NAME

COVERAGE = 0.9
BEYOND = 0.1  # of a column's range: a number further outside it than this is unusual


def predict_new(report: Report, study: Study) -> pd.DataFrame:
    """Refit on every labeled row and predict the new ones.

    With no new rows it gives the test rows, each predicted by a model that never saw it.
    """
    exam = report.exam
    if len(study.Q):
        model = exam.fit(report.model, study.X, np.arange(len(study.X)))
        answers = answer(model, study.Q, report, study)
        why = why_unusual(report, study, study.Q)
    else:
        parts, whys = [], []
        for model, (train, test) in zip(report.models, exam.splits, strict=True):
            parts.append(answer(model, study.X.iloc[test], report, study))
            whys.append(odd_cells(study.X.iloc[train], study.X.iloc[test], study.clock))
        in_order = np.argsort(exam.test)
        answers, why = pd.concat(parts).iloc[in_order], pd.concat(whys).iloc[in_order]
    return answers.assign(unusual=why != "", **{"why unusual": why})


def answer(model: Any, Q: pd.DataFrame, report: Report, study: Study) -> pd.DataFrame:
    name, predicted = f"predicted {study.plan.label}", model.predict(Q)
    if study.task == "classes":
        winners = np.searchsorted(model.classes_, predicted)
        shares = model.predict_proba(Q)[np.arange(len(Q)), winners]
        return pd.DataFrame({name: predicted, "share of vote": shares.round(2)}, Q.index)

    low, high = model.predict_interval(Q, coverage=COVERAGE)
    misses = abs(report.truth - report.predicted)
    reach = np.quantile(misses, COVERAGE, method="higher")
    if not np.isfinite(low).all():  # too few rows for the model to say
        low, high = predicted - reach, predicted + reach
    if study.time is not None:  # The test looked as far ahead as we do now; the model may not have.
        low, high = np.minimum(low, predicted - reach), np.maximum(high, predicted + reach)
    columns = {name: predicted, f"{COVERAGE:.0%} low": low, f"{COVERAGE:.0%} high": high}
    answers = pd.DataFrame(columns, Q.index)
    if study.y.min() >= 0:  # A trend can run below zero, where no label has ever been.
        answers = answers.clip(lower=0)
    digits = sensible_digits(study.y.to_numpy(), misses)
    answers = answers.round(digits) + 0.0  # Adding turns -0.0 into 0.0.
    fits_an_integer = digits <= 0 and (answers.abs() < 2**53).all(axis=None)
    return answers.astype(np.int64) if fits_an_integer else answers


def sensible_digits(y: Array, misses: Array) -> int:
    """Decimals that show a typical miss to two figures: at most one more than the labels have."""
    typed = next((d for d in range(15) if np.allclose(y, y.round(d), rtol=1e-12, atol=0)), 15)
    typical = np.median(misses) or misses.mean()
    return min(1 - int(np.floor(np.log10(typical))), typed + 1) if typical else typed


def why_unusual(report: Report, study: Study, Q: pd.DataFrame) -> pd.Series:
    """For each new row, how it is unlike every training row; "" if it is not."""
    why = odd_cells(study.X, Q, study.clock)
    tested = study.X.iloc[report.exam.splits[-1][1]]
    usual, nearest = (report.model.kneighbors(rows, k=1)[0][:, 0] for rows in (tested, Q))
    far = nearest > 1.5 * np.quantile(usual, 0.99, method="higher")
    return why.mask(far & (why == ""), "far from every training row")


def odd_cells(X: pd.DataFrame, Q: pd.DataFrame, clock: str | None) -> pd.Series:
    """Name each row's first value of a kind that training never showed."""
    why = np.where(Q.isna().mean(axis=1) > 0.5, "most features are blank", "").astype(object)
    for name in Q.columns:
        if clock and (name == clock or TIME_NAME.search(str(name))):
            continue  # A forecast's test went beyond the training times too.
        old, new = X[name], Q[name]
        if old.dtype == "category":
            settled = (old.value_counts() == 1).sum() <= len(old) / 50  # else new values are usual
            odd, what = new.notna() & ~new.isin(old) & settled, "has a new value"
        else:
            slack = BEYOND * (old.max() - old.min())
            odd, what = (new < old.min() - slack) | (new > old.max() + slack), "is out of range"
        why[odd & (why == "")] = f"{name} {what}"
        if not old.hasnans:
            why[new.isna() & (why == "")] = f"{name} is blank"
    return pd.Series(why, Q.index, dtype=object)


def save_predictions(
    answers: pd.DataFrame, study: Study, file: Any, options: dict, new_file: Any, new_options: dict
) -> Path:
    """Save the answers beside the reader's own cells, as typed, and return the file's name.

    The rows must have been read with ``line_numbers=True``. No file is overwritten.
    """
    source, how = file, options
    if new_file and len(study.Q):
        like = study.plan.table.drop(columns=study.plan.label)
        source, how = new_file, {"like": like, **new_options}
    typed = read_table(source, as_typed=True, line_numbers=True, **how)
    own = typed.loc[answers.index]
    while taken := [name for name in own if name in answers]:  # as in a file that we saved before
        own = own.rename(columns={name: f"{name} (yours)" for name in taken})
    output = unused_name(f"{Path(file).stem}-predictions.csv")
    write_table(pd.concat([answers, own], axis=1).reset_index(drop=True), output, like=typed)
    return output
