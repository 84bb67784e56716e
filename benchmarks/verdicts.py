"""Is chapter 15's verdict true? Hide some rows of real tables, and score the predictions for them.

    python -m benchmarks.verdicts [--suite seen|unseen] [--only WORD] [--seed N]

Each table goes through a CSV file and the chapter's steps, with only the label named.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from knnlib import KNNClassifierCV, KNNRegressorCV, evaluate, read_table
from knnlib.study import Study, design_study, predict_new, review
from knnlib.tuning.evaluation import score_name, show
from knnlib.tuning.exam import Exam

from .verdict_tables import SUITES, Case, load


def study_of(case: Case) -> Study:
    with TemporaryDirectory() as folder:
        case.table.to_csv(path := Path(folder, "table.csv"), index=False)
        return design_study(read_table(path), case.label)


def measure(case: Case, seed: int) -> dict[str, Any]:
    study = study_of(case)
    Model = KNNClassifierCV if study.task == "classes" else KNNRegressorCV
    common = {"scoring": study.scoring, "seed": seed}
    report = evaluate(
        Model(seed=seed), study.X, study.y, study.groups, study.time, rounds=study.rounds, **common
    )
    report = review(report, study, seed)
    answers = predict_new(report, study)

    real = real_exam(case, report.exam)
    predicted = answers[f"predicted {case.label}"].to_numpy()
    if study.task == "classes":
        predicted = np.searchsorted(real.classes, predicted)
    true = real.mark(predicted)
    baselines = [real.constant()] + ([] if study.time is None else [real.last_value()])
    if study.series is not None:
        baselines.append(real.last_value(pd.factorize(both(case)[study.series.name])[0]))

    split = "forward" if study.time is not None else "random"
    split = "groups" if study.groups is not None else split
    naive = np.nan if split == "random" else evaluate(Model(), study.X, study.y, **common).score
    (low, high), inside = report.expected or (np.nan, np.nan), np.nan
    if study.task == "numbers":
        inside = case.truth.between(answers["90% low"], answers["90% high"]).mean()
    return {
        "use": case.kind,
        "table": f"{case.name}, {case.label}",
        "split": split + ", copies" * ("Copies" in report.how),
        "score": score_name(report.scoring),
        "random split": naive,
        "reported": report.score,
        "true": true,
        "in range": low <= true <= high if report.expected else "none",
        "beats baseline": report.beats_baseline,
        "truly ahead": all(real.sign * (true - real.mark(rival)) > 0 for rival in baselines),
        "leak": ", ".join(report.suspects),
        "better": ", ".join(report.better[:1]),
        "interval": inside,
        "unusual": answers["unusual"].mean(),
    }


def both(case: Case) -> pd.DataFrame:
    """The labeled rows, then the hidden ones."""
    return pd.concat([case.table.drop(case.truth.index), case.table.loc[case.truth.index]])


def real_exam(case: Case, exam: Exam) -> Exam:
    """The exam that the use sets: train on every labeled row, and test on the hidden ones."""
    truth = case.truth.to_numpy()
    if len(exam.classes):
        names = [value if isinstance(value, str) else f"{value:.15g}" for value in truth]
        truth = pd.Index(exam.classes).get_indexer(pd.Index(names))
    y, count = np.concatenate([exam.y, truth]), len(exam.y)
    order = both(case)[case.column].rank().to_numpy() if case.column != "-" else None
    return replace(
        exam,
        y=y,
        splits=[(np.arange(count), np.arange(count, len(y)))],
        groups=None,
        time=order if exam.time is not None else None,
    )


def as_cell(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    return value if isinstance(value, str) else "" if np.isnan(value) else show(value)


def summary(results: pd.DataFrame) -> str:
    gap = (results["reported"] / results["true"] - 1).abs()
    promised = results[results["beats baseline"]]
    ranged = results["in range"][results["in range"] != "none"].astype(bool)
    return (
        f"{len(results)} tables. Median gap between reported and true: {gap.median():.1%}. "
        f"Given a range: {len(ranged)}; inside it: {ranged.sum()}. "
        f"Said to beat the baseline: {len(promised)}; "
        f"truly ahead: {promised['truly ahead'].sum()}. "
        f"Median coverage of 90% intervals: {results['interval'].median():.0%}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=SUITES)
    parser.add_argument("--only", default="", help="run the lines that have this word")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for suite in [options.suite] if options.suite else SUITES:
        rows = []
        for line in SUITES[suite].strip().splitlines():
            if options.only in line:
                rows.append(row := measure(load(line, options.seed), options.seed))
                if len(rows) == 1:
                    print(f"\n| {' | '.join(row)} |\n{'|---' * len(row)}|")
                print(f"| {' | '.join(map(as_cell, row.values()))} |", flush=True)
        if rows:
            print(f"\n{suite}: {summary(pd.DataFrame(rows))}")


if __name__ == "__main__":
    main()
