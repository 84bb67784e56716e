"""Compare an answer with the right one, and a reader's function with a reference."""

import copy
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from .forms import Mistake, NotStarted, brief, expect, flatten

TRIALS = 50
PERCENTAGE = "give a share from 0 to 1, not a percentage."


def close(got: Any, wanted: Any, tolerance: float = 1e-6) -> bool:
    """Whether two answers agree: labels exactly, and numbers also after sensible rounding."""
    values, right = flatten(got), flatten(wanted)
    if len(values) != len(right) or not same_layout(got, wanted):
        return False
    if any(isinstance(value, str) for value in right):
        return values == right
    try:
        a, b = np.array(values, dtype=float), np.array(right, dtype=float)
    except (TypeError, ValueError):
        return False
    return np.allclose(a, b, rtol=1e-9, atol=tolerance, equal_nan=True) or is_rounded(a, b)


def same_layout(got: Any, wanted: Any) -> bool:
    """Whether a table keeps its rows and columns. A flat answer may be nested in any way."""
    shapes = [np.array(table, dtype=object).squeeze().shape for table in (got, wanted)]
    return len(shapes[1]) < 2 or shapes[0] == shapes[1]


def is_rounded(got: np.ndarray, wanted: np.ndarray) -> bool:
    """Whether `got` is `wanted` to two or more decimal places; one will do from 10 up."""
    fewest = 1 if np.all(np.abs(wanted) >= 10) else 2 if got.any() else 3
    return any(
        np.allclose(got, got.round(places), rtol=0, atol=1e-9)
        and np.allclose(got, wanted, rtol=0, atol=0.5 * 10**-places + 1e-9)
        for places in range(fewest, 7)
    )


def expect_close(got: Any, wanted: Any, hint: str, tolerance: float = 1e-6) -> None:
    """Stop with `hint` unless the answer is `close` to the wanted one."""
    if not close(got, wanted, tolerance):
        expect(not is_percentage(got, wanted), PERCENTAGE)
        raise Mistake(f"{difference(got, wanted)} {hint}")


def is_percentage(got: Any, wanted: Any) -> bool:
    """Whether shares were wanted, and came a hundred times too large."""
    values, shares = flatten(got), flatten(wanted)
    return (
        all(isinstance(value, Real) for value in values + shares)
        and all(0 <= share <= 1 for share in shares)
        and max(values, default=0) > 1
        and close(np.divide(values, 100), shares)
    )


def expect_order(got: Sequence[float], wanted: Sequence[float]) -> None:
    """Stop if the right numbers stand in the wrong places, before a hint blames the arithmetic."""
    swapped = close(sorted(got), sorted(wanted)) and not close(got, wanted)
    expect(not swapped, "those are the right numbers in the wrong places. Which is which?")


def difference(got: Any, wanted: Any) -> str:
    """Say what came, and what shape should have come, without giving the answer away."""
    count = len(flatten(wanted))
    if len(flatten(got)) == count and same_layout(got, wanted):
        return f"got {brief(got)}."
    shape = np.array(wanted, dtype=object).shape
    kind = "a single value" if count == 1 else f"{' by '.join(map(str, shape))} values"
    return f"expected {kind}, but got {brief(got)}."


def run(function: Callable, *arguments: Any, **options: Any) -> Any:
    """Call the reader's function or method, and report an error in it as the reader's."""
    expect(callable(function), "pass the function itself, with no parentheses after its name.")
    try:
        return function(*arguments, **options)
    except (Mistake, NotStarted):
        raise
    except Exception as error:
        raise Mistake(f"your code raised {type(error).__name__}: {error}") from None


def expect_matches(
    function: Callable,
    reference: Callable,
    draw: Callable[[np.random.Generator], tuple],
    hint: str,
    mistakes: dict[str, Callable] | None = None,
    also: Sequence[Callable] = (),
    trials: int = TRIALS,
) -> None:
    """Stop unless `function` agrees with `reference` on many seeded random inputs.

    `draw(rng)` makes the arguments of one call. `mistakes` maps a specific hint to a function
    that makes that mistake. `also` lists other readings of the exercise that are just as right.
    """
    rng = np.random.default_rng(0)
    cases = [draw(rng) for _ in range(trials)]
    with np.errstate(all="ignore"):  # the verdict shows any nan, with the input that gave it
        results = [run(function, *copy.deepcopy(case)) for case in cases]

    def agrees(other: Callable) -> bool:
        return all(close(got, other(*case)) for got, case in zip(results, cases, strict=True))

    if any(map(agrees, [reference, *also])):
        return
    with np.errstate(all="ignore"):
        for problem, mistaken in (mistakes or {}).items():
            expect(not agrees(mistaken), problem)
    right = [reference(*case) for case in cases]
    expect(not is_percentage(results, right), PERCENTAGE)
    failed = [trial for trial in zip(results, right, cases, strict=True) if not close(*trial[:2])]
    got, wanted, case = min(failed, key=lambda trial: len(flatten(trial[2])))
    if len(flatten(wanted)) == 1 < len(flatten(got)):
        hint = f"Return a single value. {hint}"
    small = len(flatten(case)) <= 24
    given = f"given {', '.join(map(brief, case))}," if small else "on a random example,"
    raise Mistake(f"{given} the result should be {brief(wanted)}, not {brief(got)}. {hint}")
