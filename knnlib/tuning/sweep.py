"""Predictions for every k from one search, by keeping running totals of the votes."""

from typing import Any

import numpy as np

from .. import voting
from ..guards import Array, divide
from ..inputs.settings import class_weights
from ..neighbors import in_order
from ..plain import TIE
from ..search import Index, Neighbors


def predict_every_k(
    model: Any, index: Index, y: Array, classes: Array, queries: Array, ks: Array, **how: bool
) -> Array:
    """One row per query and one column per k: class numbers, or averages if there are no classes.

    `y` holds the labels of the index's rows. With `leave_out`, query i is row i, and does not see
    it. `shares` asks for every class's probability instead of the winner.
    """
    pooled, sizes = (
        index.points.pooled(y),
        np.bincount(y.astype(int) * bool(len(classes)), minlength=len(classes)),
    )
    leave_out, shares = how["leave_out"], how["shares"]

    def vote(which: Array, near: Neighbors) -> Array:
        labels = pooled[near.points]
        own = y[which, None] if leave_out else -1
        running = np.arange(len(classes))[None]
        if len(classes) > 8 and not shares:
            running = contenders(near, labels, model)
        left = sizes[running] - (running == own)
        ballots = running.T[:, None] == labels.T  # class, neighbor, query
        nearest = np.where(ballots, near.keys.T, np.nan)
        nearest = np.nan_to_num(np.fmin.reduce(nearest, axis=1).T, nan=np.inf, posinf=np.inf)
        worth = class_weights(model.class_weight, classes, sizes)[running]
        worth = 1 / np.maximum(left, 1) if model.class_weight == "balanced" else worth
        votes = totals(near, ballots, ks, model.weights)
        if model.class_weight is not None:
            votes *= worth[:, None]
        won = voting.winners(votes, nearest[:, None], left[:, None])
        return voting.probabilities(votes, won) if shares else np.take_along_axis(running, won, 1)

    def average(which: Array, near: Neighbors) -> Array:
        labels = pooled[near.points]
        if leave_out:  # a point's label is the mean of its rows, one of which must not count
            others = divide(labels * (near.counts + 1) - y[which, None], near.counts)
            labels = np.where(near.points == index.points.of_row[which, None], others, labels)
        sums = totals(near, np.stack([labels.T, np.ones_like(labels.T)]), ks, model.weights)
        return sums[..., 0] / sums[..., 1]

    k = int(ks.max())
    room = k * (len(classes) if shares else min(len(classes) + 2, 10))
    answer = vote if len(classes) else average
    return in_order(
        (which, answer(which, near))
        for which, near in index.search(queries, k, room=room, leave_out=leave_out)
    )


def contenders(near: Neighbors, labels: Array, model: Any) -> Array:
    """For each query, in rising order, the few of many classes that could win at some k."""
    order = labels.argsort(axis=1)
    labels = np.take_along_axis(labels, order, axis=1)
    first = np.ones(labels.shape, dtype=bool)
    first[:, 1:] = labels[:, 1:] != labels[:, :-1]
    if model.class_weight is None and not callable(model.weights):
        # One lone row can never outvote the nearest row, unless it is as near.
        strong = (near.counts > 1) | (near.keys <= near.keys[:, :1] * (1 + TIE))
        strong = np.take_along_axis(strong, order, axis=1)
        strong[:, :-1] |= ~first[:, 1:]
        first &= strong
    # Shorter lists are padded by repeating a class, which changes no winner.
    listed = np.sort(np.where(first, labels, labels.max()), axis=1)[:, : first.sum(axis=1).max()]
    return listed


def totals(near: Neighbors, ballots: Array, ks: Array, weights: voting.Weights) -> Array:
    """Add up the ballots at each k: from axes (class, neighbor, query) to (query, k, class)."""
    if callable(weights):  # it may depend on k
        each = [(voting.votes(near, k, weights).T * ballots).sum(axis=1) for k in ks]
        return np.stack(each, axis=1).T
    votes = np.zeros((len(ballots), ballots.shape[1] + 1, ballots.shape[2]))
    np.multiply((near.counts * voting.strengths(near, 1, weights)).T, ballots, out=votes[:, 1:])
    for i in range(1, ballots.shape[1]) if ballots.shape[1] < ballots.shape[2] else []:
        votes[:, i + 1] += votes[:, i]
    if ballots.shape[1] >= ballots.shape[2]:
        votes = votes.cumsum(axis=1)
    sums = votes[:, ks.clip(max=ballots.shape[1])]
    # That is right unless rows tie. For the queries where some do, share the places.
    width = ks.max() + 1
    apart = near.keys[:, 1:width] * (1 - 2 * TIE) <= near.keys[:, :-1][:, : width - 1]
    tied = np.flatnonzero(apart.any(axis=1) | (near.counts[:, : width - 1] != 1).any(axis=1))
    if len(tied):
        keys, query = near.keys[tied], np.arange(len(tied))[:, None]
        rows = np.pad(near.counts[tied].cumsum(axis=1, dtype=float), [(0, 0), (1, 0)])
        kth = keys[query, count_below(rows[:, 1:], np.broadcast_to(ks, (len(tied), len(ks))))]
        first = count_below(keys, kth * (1 - TIE))
        last = count_below(keys, kth * (1 + TIE), np.less_equal)
        t, r = rows[query, last] - rows[query, first], ks - rows[query, first]
        inside = votes[:, first.T, tied]
        sums[:, :, tied] = t.T * inside + r.T * (votes[:, last.T, tied] - inside)
    return sums.T


def count_below(rows: Array, limits: Array, below: np.ufunc = np.less) -> Array:
    """How many values of each sorted row lie below each of its limits, by binary search."""
    steps = rows.shape[1].bit_length()
    padded = np.full((len(rows), 2**steps), np.nan)
    padded[:, : rows.shape[1]] = rows
    start = np.arange(len(rows))[:, None] * 2**steps
    position = start + np.zeros(limits.shape, dtype=np.intp)
    for step in 2 ** np.arange(steps)[::-1]:
        position += step * below(padded.take(position + (step - 1)), limits)
    return position - start
