"""How wide a prediction interval must be, judged by the errors of models fitted to fewer rows."""

from collections.abc import Callable
from functools import cached_property
from statistics import NormalDist

import numpy as np

from ..guards import Array
from .sample import JUDGES, Sample

# Given training rows and other rows: the errors on the others, and the doubts about them.
Trial = Callable[[Array, Array], tuple[Array, Array]]
ORIGINS = (0.4, 0.52, 0.64, 0.76, 0.88)  # the shares of the rows that trial forecasts start from
USUAL_HORIZON = 0.25  # of the training period, for a forecast whose row does not tell its time


def find_clock(sample: Sample, is_date: Array) -> int | None:
    """The column that tells a row's time: one that rises with `time`, or else the latest date."""
    merits = {}
    for j in np.flatnonzero(~sample.is_category).tolist():
        known = ~np.isnan(sample.X[:, j])
        column = sample.X[known, j]
        ticks = len(np.unique(column))
        if sample.time is None:
            if is_date[j] and ticks > 1:
                merits[j] = column.max(), ticks
            continue
        rises = (np.diff(column[np.lexsort([column, sample.time[known]])]) >= 0).all()
        if rises and ticks > min(4, sample.time.max()):
            merits[j] = is_date[j], ticks
    return max(merits, key=merits.__getitem__, default=None)


class Margins:
    """Half the width of an interval. What it takes from trials is worked out when first needed."""

    def __init__(self, sample: Sample, is_date: Array, trial: Trial) -> None:
        self.sample, self.trial, self.clock = sample, trial, find_clock(sample, is_date)

    def around(self, queries: Array, doubts: Array, coverage: float) -> Array:
        margins = self.surprises[int(np.ceil(coverage * len(self.surprises))) - 1] * doubts
        if not (ahead := self._ahead(queries)).any():
            return margins
        # As in a random walk, the drift grows with the root of the time ahead.
        return np.hypot(margins, NormalDist().inv_cdf(0.5 + coverage / 2) * self.drift * ahead**0.5)

    @cached_property
    def surprises(self) -> Array:
        """Errors over doubts, in order. The last stands for a new row, which may outdo them all."""
        found = [np.inf]
        for train, held in self.sample.folds:
            if len(train) > 1:
                errors, doubts = self.trial(train, held)
                found += (abs(errors) / doubts).tolist()
        return np.sort(found)

    def _ahead(self, queries: Array) -> Array:
        """How long after the last training row each query comes, in training periods."""
        if self.clock is None:
            return np.full(len(queries), 0 if self.sample.time is None else USUAL_HORIZON)
        first, last = np.nanquantile(self.sample.X[:, self.clock], [0, 1])
        ahead = (queries[:, self.clock] - last).clip(0) / (last - first)
        return np.nan_to_num(ahead, nan=0 if self.sample.time is None else USUAL_HORIZON)

    @cached_property
    def drift(self) -> float:
        """The most that errors strayed to one side, in forecasts from five moments in the past.

        One forecast's errors rise and fall together, so they count as a single piece of evidence.
        """
        time = np.asarray(self.sample.time if self.clock is None else self.sample.X[:, self.clock])
        first, last = np.nanquantile(time, [0, 1])
        drifts = [0.0]
        for now in np.unique(np.nanquantile(time, ORIGINS, method="lower")):
            past, future = np.flatnonzero(time <= now), np.flatnonzero(time > now)[:JUDGES]
            if len(past) > 1 and len(future):
                ahead = (time[future] - now) / (last - first)
                drifts.append(abs(self.trial(past, future)[0].mean()) / np.sqrt(ahead).mean())
        return max(drifts)
