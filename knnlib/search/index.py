"""Run a search: choose a filter, measure its shortlists, and yield the neighbors."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..bulk import measure_pairs
from ..guards import Array
from ..plain import TIE
from ..ruler import Ruler
from ..workers import blocks, stream
from .batch import Neighbors, tables
from .far import Outskirts
from .paths import SMALL, choose_filter, survey
from .points import Points
from .sieve import Filter, Wanted


class Index:
    """The training rows, ready to be searched. Twins stay apart if whole-number `tags` differ."""

    def __init__(self, ruler: Ruler, rows: Array, tags: Array | None = None) -> None:
        self.ruler, self.size = ruler, rows.shape[0]
        kinds = tags if tags is not None and tags.dtype.kind == "i" else None
        self.points = Points(ruler.prepare(rows), kinds, ruler.dense)
        self.filters: dict[Callable, Filter] = {}  # each is built when first needed
        self.asked = 0  # queries so far: a costly filter pays only for many

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "filters": {}, "asked": 0}

    def search(self, *question: Any, **options: Any) -> Iterator[tuple[Array, Neighbors]]:
        """Do the `jobs`, and yield their batches as they come."""
        return stream(*self.jobs(*question, **options))

    def jobs(
        self,
        queries: Array | None,
        k: int,
        radius: float | None = None,
        room: int = 1,
        leave_out: bool = False,
    ) -> tuple[list[Iterator], bool]:
        """The search as jobs that may run side by side, and whether threads are safe for them.

        Each yields queries' numbers, and their k nearest rows with all ties or those in a radius.
        With `leave_out`, query i does not see training row i. Without queries, it is that row.
        """
        own = self.points.of_row if leave_out or queries is None else None
        asked = self.ruler.distance.as_query(self.points.rows[own] if queries is None else queries)
        twins = None
        if own is None and self.points.merged and len(asked) > 256:  # then the queries repeat too
            twins = Points(asked, None, may_merge=True)
            asked = twins.rows
        count = asked.shape[0]
        wanted = Wanted(min(k + (own is not None), len(self.points.counts)), radius)
        sieve = self._filter(count, wanted)
        order = sieve.visiting_order(asked)

        def search_block(numbers: Array) -> Iterator[tuple[Array, Neighbors]]:
            for query, point, found in self._measured(sieve, asked[numbers], wanted):
                for which, slots in tables(query, room):
                    which = numbers[which]
                    near = self._sorted(slots, point, found, None if own is None else own[which])
                    near = near.first(k) if radius is None else near.up_to(radius)
                    if self._may_tie_by_chance(near):
                        near = self.outskirts.untied(asked[which], near)
                        near = near.first(k) if radius is None else near
                    yield from twins.share(which, near, room) if twins else [(which, near)]

        parts = blocks(count, sieve.block_size(count, wanted.k))
        return [search_block(order[part]) for part in parts], sieve.threads

    def first_rows(self, near: Neighbors, k: int, own: Array | None) -> tuple[Array, Array]:
        """The distances and the indices of exactly k training rows for each query."""
        query, slots, rows = self.points.rows_in_order(near, k, own)
        keep = query.searchsorted(np.arange(len(near.counts)))[:, None] + np.arange(k)
        # Tied rows go by index, which must not make the distances dip by a last digit.
        return np.maximum.accumulate(near.distances.ravel()[slots[keep]], axis=1), rows[keep]

    def within(self, queries: Array | None, radius: float) -> tuple[Array, Array]:
        """For each query, the distances and the indices of the training rows within the radius."""
        found = np.empty((2, self.size if queries is None else queries.shape[0]), dtype=object)
        found[0].fill(np.empty(0))
        found[1].fill(np.empty(0, np.intp))
        for which, near in self.search(queries, 1, radius):
            own = which if queries is None else None
            query, slots, rows = self.points.rows_in_order(near, self.size, own)
            ends = query.searchsorted(np.arange(len(which) + 1)).tolist()
            cuts = list(map(slice, ends, ends[1:]))
            for column, values in zip(found, (near.distances.ravel()[slots], rows), strict=True):
                column[which] = np.fromiter(map(values.__getitem__, cuts), object, len(cuts))
        return found[0], found[1]

    def describe(self, query: Array, near: Neighbors) -> dict[str, Any]:
        """One query's neighbors as training rows: their names, and the parts of their distances."""
        _, slots, rows = self.points.rows_in_order(near, self.size)
        query = self.ruler.distance.as_query(query)
        parts, features = self.ruler.parts(query, self.points.rows[near.points[0, slots]])
        names = rows if (known := self.ruler.columns.row_names) is None else known[rows]
        return {"slots": slots, "rows": rows, "names": names, "parts": parts, "features": features}

    @cached_property
    def layout(self) -> tuple[int, bool]:
        return survey(self.ruler, self.points.rows)

    @cached_property
    def outskirts(self) -> Outskirts:
        return Outskirts(self.ruler, self.points.rows)

    def _filter(self, queries: int, wanted: Wanted) -> Filter:
        self.asked += queries
        kind = choose_filter(self, wanted)
        if kind not in self.filters:
            self.filters[kind] = kind(self.ruler, self.points.rows)
        return self.filters[kind]

    def _may_tie_by_chance(self, near: Neighbors) -> bool:
        if not self.ruler.by_columns:
            return False
        tied = near.keys[:, 1:] <= near.keys[:, :-1] * (1 + TIE)
        return bool(np.count_nonzero(tied) and (near.keys[:, 1:][tied] > self.outskirts.far).any())

    def _measured(self, sieve: Filter, queries: Array, wanted: Wanted) -> Iterator[tuple]:
        """Lots of pairs: query, point and distance. The last two end in a padding value."""
        rows, probes = self.points.rows, queries
        large = queries.shape[0] * rows.size >= SMALL  # a small job can afford long shortlists
        if large and self.ruler.by_columns and wanted.radius is None:
            probes, shared = self.outskirts.drawn_in(queries, wanted.k)
            wanted = wanted._replace(shared=shared)
        for query, point, found in sieve.shortlists(probes, wanted):
            if found is None or probes is not queries:
                found = measure_pairs(self.ruler, queries, query, rows, point)
            if len(query):
                yield query, np.concatenate([point, [0]]), np.concatenate([found, [np.nan]])

    def _sorted(self, slots: Array, point: Array, found: Array, own: Array | None) -> Neighbors:
        """A table of shortlists, nearest first, without each query's `own` point."""
        if own is not None:  # a row is left out by its index, so its twins still vote
            slots[(point[slots] == own[:, None]) & (self.points.counts[own, None] == 1)] = -1
        distances = found[slots]
        if not (distances[:, 1:] >= distances[:, :-1]).all():
            # Read as integers, distances keep their order, and NaNs do not slow the sort.
            order = distances.view(np.int64).argsort(axis=1)
            slots[:] = slots.take(order + slots.shape[1] * np.arange(len(slots))[:, None])
            distances = found[slots]
        points = point[slots]
        counts = self.points.counts[points] if self.points.merged else np.ones_like(points)
        if own is not None:
            counts -= points == own[:, None]
        return Neighbors(distances, points, counts, distances)
