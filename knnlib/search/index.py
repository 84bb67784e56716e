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
            for query, *pairs in self._measured(sieve, asked[numbers], wanted):
                for which, slots in tables(query, room):
                    mine = None if own is None else own[numbers[which], None]
                    near = self._nearest(slots, pairs, k, radius, mine)
                    yield from (
                        twins.share(numbers[which], near, room)
                        if twins
                        else [(numbers[which], near)]
                    )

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

    def _measured(self, sieve: Filter, queries: Array, wanted: Wanted) -> Iterator[tuple]:
        """Lots of pairs: query, point, distance and key. The last three end in a padding value."""
        ruler, rows = self.ruler, self.points.rows
        may_be_far = ruler.unmapped and ruler.distance.p >= 1 and wanted.radius is None
        # A small job can afford long shortlists, so it looks for far queries only if rows tie.
        small, edge, probes = queries.shape[0] * rows.size < SMALL, None, queries
        if may_be_far and not small:
            edge, probes = self.outskirts.drawn_in(queries, wanted.k)
        if edge is not None and ruler.dense:
            wanted = wanted._replace(shared=ruler.measure(probes, edge))
        for query, point, found in sieve.shortlists(probes, wanted):
            if not len(query):
                continue
            if found is None or edge is not None:
                found = measure_pairs(ruler, queries, query, rows, point)
            keys = found = np.concatenate([found, [np.nan]])
            if may_be_far and small and any_ties(found):
                edge, _ = self.outskirts.drawn_in(queries, wanted.k)
            if edge is not None:
                keys = np.append(self.outskirts.keys(queries, edge, query, point), np.nan)
            yield query, np.concatenate([point, [0]]), found, keys

    def _nearest(
        self, slots: Array, pairs: list[Array], k: int, radius: float | None, own: Array | None
    ) -> Neighbors:
        """Sort shortlists, and drop all beyond the radius, or the k-th row and its ties."""
        point, distance, key = pairs
        if own is not None:  # a row is left out by its index, so its twins still vote
            slots[(point[slots] == own) & (self.points.counts[own] == 1)] = -1
        keys = key[slots]
        if not (keys[:, 1:] >= keys[:, :-1]).all():
            # Read as integers, keys keep their order, and NaNs do not slow the sort.
            order = keys.view(np.int64).argsort(axis=1)
            slots[:] = slots.take(order + keys.shape[1] * np.arange(len(keys))[:, None])
            keys = key[slots]
        points = point[slots]
        counts = self.points.counts[points] if self.points.merged else np.ones_like(points)
        if own is not None:
            counts -= points == own
        if keys.shape[1] > k or self.points.merged or radius is not None:
            last = Neighbors(keys, points, counts, keys).kth(k) if radius is None else radius
            keep = keys <= last * (1 + TIE)
            used = np.s_[:, : np.count_nonzero(keep.any(axis=0))]
            slots, points, counts = (
                np.where(keep, slots, -1)[used],
                points[used],
                (counts * keep)[used],
            )
            keys = key[slots]
        return Neighbors(keys if key is distance else distance[slots], points, counts, keys)


def any_ties(values: Array) -> bool:
    values = np.sort(values)
    return bool(np.count_nonzero(values[1:] <= values[:-1] * (1 + 2 * TIE)))
