"""Checks for the exercises on using your own data."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from ..tables import read_table
from . import Mistake, expect, expect_matches
from .forms import flatten

ORDERS = """order;placed;price;items
0017;03/02/2024;1.250;4
0018;04/02/2024;980;-99
0019;11/02/2024;2.400;7
"""


def exercise_1(answer: list) -> None:
    answer = [str(name).replace("_", " ").strip().lower() for name in flatten(answer)]
    known = {"booked on", "nights", "price", "earlier stays"}
    useless = {
        "booking": "a booking's number says nothing about the guest.",
        "refund paid": "a refund is paid only after a cancellation, so it gives the label away.",
        "minibar bill": "only guests who came have a minibar bill, and only afterward.",
    }
    for name in answer:
        expect(name not in known, f"{name!r} is known at booking time and might help. Keep it.")
        expect(name in useless or name == "canceled", f"there is no column {name!r}.")
    for name, reason in useless.items():
        expect(name in answer, f"another has to go: {reason}")


def exercise_2(answer: dict) -> None:
    expect(isinstance(answer, dict), 'give a dictionary of arguments, such as {"footer": 0}.')
    with TemporaryDirectory() as folder:
        path = Path(folder, "orders.csv")
        path.write_text(ORDERS, encoding="utf-8")
        try:
            table = read_table(path, **answer)
        except (TypeError, ValueError) as error:
            raise Mistake(str(error)) from None
    expect(
        list(table["order"]) == ["0017", "0018", "0019"], "keep all three order numbers as typed."
    )
    expect(list(table["price"]) == [1250, 980, 2400], "the first price should be 1250.")
    expect(table["placed"][0] == pd.Timestamp("2024-02-03"), "the orders were placed in February.")
    expect(table["items"].hasnans, "-99 is still in the table. Name it in missing.")
    expect(
        list(table["items"].dropna()) == [4, 7], "the other items should be the numbers 4 and 7."
    )


def exercise_3(answer: Callable) -> None:
    def draw(rng: np.random.Generator) -> tuple:
        lines = rng.permutation(50)[: rng.integers(5, 12)]
        truth, predicted = (pd.Series(rng.choice(["a", "b"], len(lines)), lines) for _ in range(2))
        shares = pd.Series(rng.integers(5, 11, len(lines)) / 10, lines)
        return truth, predicted, shares, float(rng.choice(shares))

    def summary(answered: pd.Series, right: pd.Series) -> tuple[float, float]:
        return answered.mean(), right[answered].mean()

    mistakes = {
        "a share that equals the cutoff counts as answered.": lambda y, p, s, cutoff: summary(
            s > cutoff, y == p
        ),
        "give the share of rows that are answered, not their number.": lambda y, p, s, cutoff: (
            (s >= cutoff).sum(),
            (y == p)[s >= cutoff].mean(),
        ),
        "take the accuracy among the answered rows alone.": lambda y, p, s, cutoff: (
            (s >= cutoff).mean(),
            (y == p).mean(),
        ),
    }
    hint = "Return the share of rows answered, then the share of those rows that are right."
    expect_matches(
        answer, lambda y, p, s, cutoff: summary(s >= cutoff, y == p), draw, hint, mistakes
    )
