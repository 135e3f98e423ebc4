"""Numbers as the estimator reads them: rounded to the digits that they deserve, with the user's marks."""

import math

from seedesk.common.region import region

YEARS = (1950, 2060)
"""Bare numbers between these may be years."""


def figure(value: float, digits: int = 2) -> str:
    """An estimate, to no more digits than it deserves: 4,200, 1,130, 12 or 0.11."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "no limit"
    if value and not 1e-6 <= abs(value) < 1e12:
        return region().number(value, ".1e")
    return _trimmed(rounded(value, digits), 10 if abs(value) < 1 else 4)


def significant(value: float, digits: int = 3) -> float:
    """To exactly this many significant digits."""
    return float(f"{value:.{digits}g}")


def rounded(value: float, digits: int = 2) -> float:
    """The number that `figure` shows."""
    if value == 0 or not math.isfinite(value):
        return value
    magnitude = math.floor(math.log10(abs(value)))
    # Rounding 1,049 to 1,000 would be 5% off. But the decimal of 11.9 would claim a precision that it lacks.
    extra = magnitude >= digits and abs(value) < 2 * 10**magnitude
    return round(float(value), digits - 1 - magnitude + int(extra))


def exact(value: float) -> str:
    """A number that the user gave, in full: 4,213.5."""
    return "" if math.isnan(value) else _trimmed(value, 6)


def recorded(value: float) -> float:
    """A typed or measured number keeps its digits, unless a change of unit has left it endless decimals."""
    if not math.isfinite(value) or math.isclose(value, round(significant(value, 5), 4), rel_tol=1e-9):
        return round(value, 4)
    return float(round(value)) if abs(value) >= 100 else significant(value)


def are_years(low: float, high: float) -> bool:
    """Whether numbers from `low` to `high` may be years, which are written with no group mark."""
    return YEARS[0] <= low <= high <= YEARS[1]


def entered(value: float) -> str:
    """A driver's value: 2008 with no group mark, and a third of an hour as 0.333."""
    if are_years(value, value):
        return region().number(value, ".10g")
    return exact(recorded(value))


def percent(share: float) -> str:
    """0.8 as 80%, and 0.975 as 97.5%."""
    return f"{_trimmed(share * 100, 1)}%"


def _trimmed(value: float, decimals: int) -> str:
    marks = region()
    return marks.number(value, f"z,.{decimals}f").rstrip("0").removesuffix(marks.decimal)
