"""Exact search: filter, then refine. docs/search.md derives every margin.

A fast filter hands over a shortlist that is certain to hold every true neighbor and every tie.
The distance's own formula then measures the shortlist, and it decides the answer. So a filter
can change how long a search takes, but never what it finds.
"""

from .batch import Neighbors
from .index import Index

__all__ = ["Index", "Neighbors"]
