import numpy as np
import pandas as pd

RIGHT = {
    "15.1": [
        {"minibar bill", "booking", "refund paid"},
        pd.Index(["booking", "refund paid", "minibar bill", "canceled"]),
        ["Booking", "refund_paid", "minibar_bill"],
    ],
    "15.2": [
        {"decimal": ",", "dayfirst": True, "missing": -99},
        {"separator": ";", "decimal": ",", "dayfirst": True, "missing": [-99], "text": ["order"]},
    ],
    "15.3": [
        lambda y, p, s, c: [len(y[s >= c]) / len(y), np.mean(y[s >= c] == p[s >= c])],
        lambda y, p, s, c: np.round([(s >= c).mean(), (y == p)[s >= c].mean()], 3),
        lambda y, p, s, c: {"answered": (s >= c).mean(), "accuracy": (y == p)[s >= c].mean()},
    ],
}

WRONG = {
    "15.1": [
        ["booking"],
        ["booking", "refund paid"],
        ["refund paid", "minibar bill"],
        ["booking", "refund paid", "minibar bill", "booked on"],
        "booking",
    ],
    "15.2": [
        {"decimal": ","},
        {"decimal": ".", "dayfirst": True, "missing": ["-99"]},
        {"decimal": ",", "dayfirst": False, "missing": ["-99"]},
        {"decimal": ",", "dayfirst": True},
        {"decimal": ",", "dayfirst": True, "missing": ["4"]},
        {"sep": ";"},
    ],
    "15.3": [
        lambda y, p, s, cutoff: ((s > cutoff).mean(), (y == p)[s > cutoff].mean()),
        lambda y, p, s, cutoff: ((s >= cutoff).mean(), (y == p).mean()),
        lambda y, p, s, cutoff: ((s >= cutoff).sum(), (y == p)[s >= cutoff].mean()),
        lambda y, p, s, cutoff: ((s >= cutoff).mean(), ((y == p) & (s >= cutoff)).mean()),
        lambda y, p, s, cutoff: ((s >= 0.8).mean(), (y == p)[s >= 0.8].mean()),
    ],
}
