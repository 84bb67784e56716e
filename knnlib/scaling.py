"""What is learned about each feature's size. Scaling turns x into (x - center) / spread."""

import numpy as np

from .guards import Array, differ, divide, extremes


def minmax(X: Array) -> tuple[Array, Array]:
    """The smallest value becomes 0 and the largest 1."""
    return X.min(axis=0), X.max(axis=0) - X.min(axis=0)


def standard(X: Array) -> tuple[Array, Array]:
    """The mean becomes 0 and the standard deviation 1."""
    # Going by way of 0 to 1 gives a constant column a spread of exactly 0, not of 1e-17.
    low, width = minmax(X)
    shrunk = divide(X - low, width)
    return low + width * shrunk.mean(axis=0), width * shrunk.std(axis=0)


def robust(X: Array) -> tuple[Array, Array]:
    """The median becomes 0, and the middle half of the values spans 1."""
    middle = np.quantile(X, 0.5, axis=0, method="lower")  # measuring from here keeps every digit
    lower, median, upper = np.quantile(X - middle, [0.25, 0.5, 0.75], axis=0)
    # The quartiles of a mostly constant column coincide, and yet it varies.
    apart = differ(middle + lower, middle + upper)
    return middle + median, np.where(apart, upper - lower, standard(X)[1])


SCALINGS = {"minmax": minmax, "standard": standard, "robust": robust}


def mute_constants(spread: Array) -> Array:
    """Give constant columns an infinite spread: every gap in them then counts as 0."""
    return np.where(spread > 0, spread, np.inf)


def sample_deviation(X: Array) -> Array:
    """Each column's standard deviation with n - 1 below the line, as SciPy's distances have it."""
    return mute_constants(standard(X)[1] * np.sqrt(len(X) / max(len(X) - 1, 1)))


def whitening(X: Array) -> Array:
    """A matrix W such that the columns of X @ W are uncorrelated, each with variance 1."""
    spread = sample_deviation(X)
    Z = (X - X[0]) / spread  # free of units, so that "does not vary" means the same in any
    Z = (Z - Z.mean(axis=0)) / np.sqrt(max(len(X) - 1, 1))
    _, deviations, directions = np.linalg.svd(np.linalg.qr(Z, mode="r"), full_matrices=False)
    varies = deviations > 1e-6 * deviations[0]  # the other directions hold only rounding error
    return directions[varies].T / deviations[varies] / spread[:, None]


def gower_ranges(X: Array) -> Array:
    """Each column's range, ignoring blanks. A constant column gets NaN, so Gower skips it."""
    low, high = extremes(X)
    return np.where(high > low, high - low, np.nan)
