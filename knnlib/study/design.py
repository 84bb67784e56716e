"""Decide how to test a table, so that the test resembles the use."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..guards import Array
from ..inputs.labels import as_classes
from ..tables.planning import Plan, find_columns, holds_numbers, make_plan
from ..tuning.evaluation import rare_class, score_name, usual_scoring
from ..tuning.holdout import PARTS, find_copies, find_near_copies, join
from ..tuning.scores import find_score
from .newness import Finding, continues, find_group, find_series, find_time, moments

SMALL = 2000  # Up to this many rows, a test in several rounds is both needed and quick.


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    """What `design_study` decided. It prints its reasons.

    Attributes
    ----------
    plan : Plan
        ``plan.decisions`` says how each column is used, and why.
    X, y, Q
        The labeled rows' features and labels, and the new rows' features.
    groups, time, scoring, rounds
        The arguments for `knnlib.evaluate`.
    """

    plan: Plan
    X: pd.DataFrame
    y: pd.Series
    Q: pd.DataFrame
    groups: Array | None
    time: Array | None
    scoring: Any
    rounds: int
    reasons: list[str]
    clock: str | None  # the column that holds the time
    series: pd.Series | None  # in a forecast, whose series each labeled row belongs to
    horizon: float  # how far past the labeled rows the new ones reach, in units of `time`

    @property
    def task(self) -> str:
        return self.plan.task

    def __repr__(self) -> str:
        return "\n".join(textwrap.fill(why, 80, subsequent_indent="  ") for why in self.reasons)


def design_study(
    table: pd.DataFrame,
    label: str,
    new: pd.DataFrame | None = None,
    *,
    group: str | bool | None = None,
    time: str | bool | None = None,
    scoring: Any = None,
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    task: str | None = None,
) -> Study:
    """Compare the new rows with the labeled ones, and choose the features, split and score.

    Parameters
    ----------
    table : DataFrame
        As from `knnlib.read_table`.
    label : str
        The column to predict.
    new : DataFrame, optional
        The rows to predict. By default, those of the table whose label is blank.
    group, time : str or False, optional
        The column that says whose row it is, if new rows are other people's; and the one that
        says when, if new rows are later. By default they are looked for. False means "none".
    scoring : str or function, optional
        By default MAE, accuracy, or balanced accuracy if a class is rare.
    drop, keep, task
        As for `knnlib.tables.planning.make_plan`.
    """
    drop, keep = find_columns(table, drop), find_columns(table, keep)
    plan = make_plan(table, label, drop, keep, task)
    if label in (group, time):
        raise ValueError(f"{label!r} is the label, so it cannot also be the GROUP or the TIME.")
    labeled = table[table[label].notna()]
    old, y = labeled.drop(columns=label), plan.examples(table)[1]
    new_come_last = new is not None or table[label].iloc[: len(old)].notna().all()
    new = table[table[label].isna()] if new is None else new

    # A record entered twice may have two dates, and must not pass for a person with two rows.
    undated = features(plan, old).drop(columns=plan.columns("date"))
    copies = find_copies(undated, y) if undated.shape[1] > 1 else None
    when = settle(time, "TIME", old) if time is not None else find_time(old, new, y)
    others = old.drop(columns=when.column) if when and when.column else old
    once = others if copies is None else others[~pd.Series(copies).duplicated().to_numpy()]
    who = settle(group, "GROUP", old) if group is not None else find_group(once, new, bool(when))
    if time is None and not (when or who) and len(new) and new_come_last and continues(old, new, y):
        when = Finding(None, "the new rows come last, and each label is close to the one before")
    apart = who if who and not who.known else None

    changes = unusable(plan, old, new, keep)
    if who and who.column not in [*drop, *keep, *changes]:
        changes |= use_of_group(who, old[who.column])
    clock = when.column if when else None
    if clock and clock in new and clock not in [*drop, *changes] and holds_numbers(old[clock]):
        changes[clock] = ("number", "the time")  # Years can look like row numbers.
    for name, decision in changes.items():
        plan.decisions.loc[name] = decision
    if not plan.columns("number", "category", "date"):
        raise ValueError(f"No column is left to use: {plan.decisions['why'].to_dict()}.")
    X, Q = features(plan, old), features(plan, new)

    times, horizon = time_line(when, old, new) if when else (None, 0.0)
    series = find_series(others, pd.Series(times, old.index)) if when and not apart else None
    groups = number_groups(old[apart.column]) if apart else None
    if groups is not None and groups.max() + 1 < PARTS:
        raise ValueError(f"GROUP has {groups.max() + 1} values, and a test needs at least {PARTS}.")
    near = None if when or who else find_near_copies(undated, y)  # A person's rows are alike too.
    copies = join(copies, near)
    if not when and (near is not None or plan.columns("date")):  # `evaluate` finds the exact ones.
        groups = join(groups, copies)
    scoring, why_score = choose_scoring(scoring, plan.task, y)

    left_out = [name for name, (use, _) in changes.items() if use == "dropped"]
    count = f"{X.shape[1]} feature" + "s" * (X.shape[1] > 1)
    reasons = [
        f"Predicting {plan.task}: {len(X):,} labeled rows, {len(Q):,} new, {count}.",
        *(f"{name!r} is left out: {changes[name][1]}." for name in left_out),
        describe_groups(who, group is False),
        describe_time(when, time is False, plan),
        *describe_copies(None if when else copies),
        why_score,
    ]
    return Study(
        plan, X, y, Q, groups, times, scoring, count_rounds(len(X), groups, times, horizon),
        reasons, clock, old[series] if series else None, horizon,
    )  # fmt: skip


def settle(choice: Any, setting: str, old: pd.DataFrame) -> Finding | None:
    """The reader's own choice of a column."""
    if choice is False:
        return None
    if not isinstance(choice, str):
        raise ValueError(f"{setting} must be one column's name, None or False, not {choice!r}.")
    return Finding(find_columns(old, choice)[0], f"you set {setting} to {choice!r}")


def unusable(plan: Plan, old: pd.DataFrame, new: pd.DataFrame, keep: list[str]) -> dict:
    """Leave out the features that the new rows do not have: the test must do without them too."""
    changes = {}
    for name in plan.columns("number", "category", "date") if len(new) else []:
        blank = new[name].isna() if name in new else None
        if blank is None and name in keep:
            raise ValueError(f"The new rows lack the column {name!r}, which you asked to keep.")
        if blank is None:
            changes[name] = ("dropped", "the new rows have no such column")
        elif name not in keep and blank.mean() >= min(old[name].isna().mean() + 0.5, 1):
            changes[name] = ("dropped", f"blank in {blank.sum():,} of the {len(new):,} new rows")
        elif name not in keep and is_filler(old[name], new[name]):
            changes[name] = ("dropped", f"{new[name].max():g} in all the new rows, as if unknown")
    return changes


def is_filler(old: pd.Series, new: pd.Series) -> bool:
    """Whether the new rows all hold a 0 or a code such as -99, below every labeled row's value."""
    numbers = holds_numbers(old) and holds_numbers(new)
    return bool(numbers and new.count() > 2 and new.min() == new.max() <= 0 < old.min())


def use_of_group(who: Finding, column: pd.Series) -> dict:
    """An identifier helps to predict only for people who have been seen before."""
    if not who.is_name:
        return {}
    if not who.known:
        return {who.column: ("dropped", "it names the groups that the test keeps apart")}
    if column.nunique() <= len(column) / 2:
        return {who.column: ("category", "an identifier whose values the new rows share")}
    return {}


def features(plan: Plan, rows: pd.DataFrame) -> pd.DataFrame:
    """Numbers as floats and categories as text, however pandas happened to store them."""
    X = plan.features(rows if len(rows) else plan.table[:0])
    for name in X:
        if name in plan.columns("category"):
            spell = "{:.15g}".format if holds_numbers(X[name]) else str
            X[name] = X[name].map(spell, na_action="ignore").astype("category")
        else:
            X[name] = X[name].astype(float)
    return X


def number_groups(column: pd.Series) -> Array:
    """Rows with a blank identifier are each a group of their own."""
    codes = pd.factorize(column)[0]
    return np.where(codes < 0, codes.max() + np.cumsum(codes < 0), codes)


def time_line(when: Finding, old: pd.DataFrame, new: pd.DataFrame) -> tuple[Array, float]:
    """Each labeled row's time, and how far beyond the last of them the new rows reach."""
    if when.column is None:
        return np.arange(len(old), dtype=float), len(new)
    column = old[when.column]
    times = moments(old, when.column)
    if times.isna().all() or times.count() < column.count():
        odd = column[times.isna()].sort_values().iloc[0]
        raise ValueError(f"TIME needs dates or numbers, but {when.column!r} holds {odd!r}.")
    reach = moments(new, when.column).max() - times.max() if when.column in new else np.nan
    # A row with no date is never a test row.
    return times.fillna(times.min()).to_numpy(), reach if reach > 0 else 0.0


def count_rounds(n: int, groups: Array | None, times: Array | None, horizon: float) -> int:
    """A small table is tested on every quarter, and a forecast in steps as long as its own."""
    if times is None:
        return PARTS if n <= SMALL or (groups is not None and groups.max() < 200) else 1
    span = times.max() - np.quantile(times, 1 - 1 / PARTS)
    return int(np.clip(round(span / horizon), 1, 8 if n <= SMALL else 3)) if horizon else 1


def choose_scoring(scoring: Any, task: str, y: pd.Series) -> tuple[Any, str]:
    classes, codes = as_classes(y.to_numpy()) if task == "classes" else (np.empty(0), y.to_numpy())
    if scoring is not None:
        why = "as you asked"
        if isinstance(scoring, str):  # Take a name as the report prints it, too.
            scoring = scoring.lower().replace(" ", "_").replace("²", "2")
    elif task == "numbers":
        scoring, why = "mae", "the average size of a miss"
    else:
        scoring, why = usual_scoring(classes, codes), "the share of rows that are right"
        if (rare := rare_class(codes)) is not None:
            why = (
                f"which counts each class alike, because only {np.mean(codes == rare):.1%} of the "
                f"rows are {classes[rare]!r}"
            )
    return scoring, f"Score: {score_name(find_score(scoring, classes, codes).name)}, {why}."


def describe_groups(who: Finding | None, declined: bool) -> str:
    if who is None:
        return f"Groups: none, {'as you asked' if declined else 'as no identifier repeats'}."
    if who.known:
        return f"Groups: none. {who.why}, so the test rows may too."
    return f"Groups: {who.why}. Each value's rows stay together in the tuning and the test."


def describe_copies(copies: Array | None) -> list[str]:
    if copies is None:
        return []
    count = len(copies) - copies.max() - 1
    return [f"Copies: {count:,} of the rows repeat another record, and stay on its side."]


def describe_time(when: Finding | None, declined: bool, plan: Plan) -> str:
    if when:
        return f"Time: {when.why}. This is a forecast, so the tuning and the test go forward."
    if declined:
        return "Time: not a forecast, as you asked."
    hint = " If they will be, set TIME." * bool(plan.columns("date"))
    return f"Time: not a forecast, as nothing shows that the new rows are later.{hint}"
