"""Predictions for every k from one search, by keeping running totals of the votes."""

from typing import Any

import numpy as np

from .. import voting
from ..guards import Array, divide
from ..inputs.settings import class_weights
from ..neighbors import in_order
from ..plain import TIE
from ..search import Index, Neighbors
from ..workers import stream


def predict_every_k(
    model: Any, index: Index, y: Array, classes: Array, queries: Array, ks: Array, **how: bool
) -> Array:
    """One row per query and one column per k: class numbers, or averages if there are no classes.

    `y` holds the labels of the index's rows. With `leave_out`, query i is row i, and does not see
    it. `shares` asks for every class's probability instead of the winner.
    """
    pooled, leave_out, shares = index.points.pooled(y), how["leave_out"], how["shares"]

    def vote(which: Array, near: Neighbors) -> Array:
        labels, running = pooled[near.points], np.arange(len(classes))[None]
        if len(classes) > 8 and not shares:
            running = contenders(near, labels, model)
        left = sizes[running] - (running == y[which, None] if leave_out else 0)
        ballots = running.T[:, None] == labels.T
        votes = totals(near, ballots, ks, model.weights)
        if model.class_weight is not None:
            balanced = model.class_weight == "balanced"
            favor = 1 / np.maximum(left, 1) if balanced else worth[running]
            votes = voting.favored(votes, favor[:, None])
        nearest = np.take_along_axis(near.keys, ballots.argmax(axis=1).T, axis=1)
        won = voting.winners(votes, *(np.asfortranarray(a)[:, None] for a in (nearest, left)))
        return voting.probabilities(votes, won) if shares else np.take_along_axis(running, won, 1)

    def average(which: Array, near: Neighbors) -> Array:
        labels = pooled[near.points]
        if leave_out:  # a point's label is the mean of its rows, one of which must not count
            others = divide(labels * (near.counts + 1) - y[which, None], near.counts)
            labels = np.where(near.points == index.points.of_row[which, None], others, labels)
        sums = totals(near, np.stack([labels.T, np.ones_like(labels.T)]), ks, model.weights)
        return sums[..., 0] / sums[..., 1]

    if len(classes):
        sizes = np.bincount(y, minlength=len(classes))
        worth = class_weights(model.class_weight, classes, sizes)
    k, answer = int(ks.max()), vote if len(classes) else average
    room = k * (len(classes) if shares else min(len(classes) + 2, 6))
    jobs, threads = index.jobs(queries, k, room=room, leave_out=leave_out)
    answers = [((which, answer(which, near)) for which, near in job) for job in jobs]
    return in_order(stream(answers, threads and not callable(model.weights)))


def contenders(near: Neighbors, labels: Array, model: Any) -> Array:
    """For each query, in rising order, the few of many classes that could win at some k."""
    order = labels.argsort(axis=1)
    labels = np.take_along_axis(labels, order, axis=1)
    first = np.diff(labels, prepend=-1) > 0
    if model.class_weight is None and not callable(model.weights):
        # One lone row can never outvote the nearest row, unless it is as near.
        strong = (near.counts > 1) | (near.keys <= near.keys[:, :1] * (1 + TIE))
        strong = np.take_along_axis(strong, order, axis=1)
        strong[:, :-1] |= ~first[:, 1:]
        first &= strong
    # Shorter lists are filled up with the last class, which changes no winner.
    return np.sort(np.where(first, labels, labels.max()), axis=1)[:, : first.sum(axis=1).max()]


def totals(near: Neighbors, ballots: Array, ks: Array, weights: voting.Weights) -> Array:
    """Add up the ballots at each k: from axes (class, neighbor, query) to (query, k, class)."""
    if callable(weights):  # it may depend on k
        each = [(voting.votes(near, k, weights).T * ballots).sum(axis=1) for k in ks]
        return np.stack(each, axis=1).T
    votes = running(ballots * (near.counts * voting.strengths(near, 1, weights)).T)
    rows, width = running(near.counts.T[None])[0].T, near.keys.shape[1]
    sums = votes.take(ks, axis=1, mode="clip")
    # That is right where k neighbors are k rows, and the next does not tie. Elsewhere, share.
    last, beyond = (near.keys.take(i, axis=1, mode="clip") for i in (ks - 1, ks))
    tied = (beyond <= last * (1 + TIE)) & (ks < width)
    query, j = np.nonzero(tied | (rows.take(ks, axis=1, mode="clip") != ks) | (ks > width))
    kth = near.keys[query, count_below(rows[:, 1:], query, ks[j], np.less)]
    start = count_below(near.keys, query, kth * (1 - TIE), np.less)
    end = count_below(near.keys, query, kth * (1 + TIE), np.less_equal)
    t, r = rows[query, end] - rows[query, start], ks[j] - rows[query, start]
    inside = votes[:, start, query]
    sums[:, j, query] = t * inside + r * (votes[:, end, query] - inside)  # as in voting.seats
    return sums.T


def running(values: Array) -> Array:
    """Totals along the middle axis, starting from 0."""
    sums = np.zeros((len(values), values.shape[1] + 1, values.shape[2]))
    np.cumsum(values, axis=1, out=sums[:, 1:])
    return sums


def count_below(table: Array, row: Array, limits: Array, below: np.ufunc) -> Array:
    """How many values of these sorted rows lie below their limits, by binary search."""
    count, width = np.zeros(len(row), np.intp), table.shape[1]
    for step in 2 ** np.arange(width.bit_length() if len(row) else 0)[::-1]:
        more = np.minimum(count + step, width)
        count = np.where(below(table[row, more - 1], limits), more, count)
    return count
