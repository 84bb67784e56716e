"""Simulated card purchases, a few of them fraudulent."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

# Each kind of purchase has a share of all purchases, a label, and typical values of: the amount,
# km from home, minutes since the last purchase, other purchases today, earlier visits to the shop.
KINDS = {
    "everyday": (0.385, "honest", 35, 3, 700, 0.8, 12),
    "coffee and fares": (0.220, "honest", 3, 12, 250, 2.0, 50),
    "shopping trip": (0.140, "honest", 50, 12, 15, 5.0, 2),
    "travel": (0.140, "honest", 30, 1200, 200, 2.5, 0.3),
    "big purchase": (0.100, "honest", 700, 15, 1500, 0.3, 0.5),
    "spree": (0.005, "fraud", 600, 400, 15, 5.0, 0.1),
    "card testing": (0.007, "fraud", 3, 30, 200, 2.0, 0.1),
    "quiet theft": (0.003, "fraud", 70, 15, 60, 3.0, 1),
}


def simulate_fraud(n: int = 10_000, seed: int = 0) -> tuple[pd.DataFrame, pd.Series]:
    """Make up card purchases, about 1.5% of them fraudulent. No real data is behind them.

    Honest purchases form five clumps, such as fares, travel and big purchases. A fraud is seldom
    extreme in any one feature, but mixes the habits of different clumps: a spree of large
    purchases far from home, or a tiny one at a strange shop that tests a stolen number. Quiet
    theft looks much like a shopping trip, so no rule is perfect.

    Parameters
    ----------
    n : int, default 10000
        The number of purchases.
    seed : int, default 0
        The same seed gives the same purchases.

    Returns
    -------
    X : DataFrame of shape (n, 5)
        ``amount`` in dollars, ``km_from_home``, ``minutes_since_last``, ``purchases_today`` and
        ``visits_to_shop``. All have long right tails, which ``np.log1p(X)`` evens out.
    y : Series
        ``"fraud"`` or ``"honest"``.

    Examples
    --------
    >>> X, y = simulate_fraud(2000, seed=1)
    >>> X.shape, sorted(set(y))
    ((2000, 5), ['fraud', 'honest'])
    """
    import pandas as pd

    rng = np.random.default_rng(seed)
    shares, labels, *typical = map(np.array, zip(*KINDS.values(), strict=True))
    kind = rng.choice(len(KINDS), size=n, p=shares)
    spread = np.array([[0.5], [0.5], [0.5], [0.3], [0.4]])
    amount, km, minutes, today, visits = np.array(typical)[:, kind] * rng.lognormal(
        sigma=spread, size=(5, n)
    )
    X = pd.DataFrame(
        {
            "amount": amount.round(2),
            "km_from_home": km.round(1),
            "minutes_since_last": minutes.round(1),
            "purchases_today": 1 + rng.poisson(today),
            "visits_to_shop": rng.poisson(visits),
        }
    )
    return X, pd.Series(labels[kind], name="label")
