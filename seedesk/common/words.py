"""Figures and lists as the estimator reads them, the same in the window, the terminal and reports."""

import math
from collections.abc import Iterable


def figure(value: float, digits: int = 2) -> str:
    """An estimate, to no more digits than it deserves: 4,200. One that starts with 1 keeps a digit more."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "no limit"
    if value == 0:
        return "0"
    if not 1e-6 <= abs(value) < 1e12:
        return f"{value:.1e}"
    return _trimmed(f"{rounded(value, digits):,.10f}" if abs(value) < 1 else f"{rounded(value, digits):,.4f}")


def rounded(value: float, digits: int = 2) -> float:
    """The number that `figure` shows."""
    if value == 0 or not math.isfinite(value):
        return value
    magnitude = math.floor(math.log10(abs(value)))
    # Rounding 1,049 to 1,000 would be 5% off.
    return round(float(value), digits - 1 - magnitude + int(abs(value) < 2 * 10**magnitude))


def exact(value: float) -> str:
    """A number that the user gave, in full: 4,213.5."""
    return "" if math.isnan(value) else _trimmed(f"{value:,.6f}")


def amount(value: float, unit: str) -> str:
    """An estimate with its unit: 4,200 hours."""
    return f"{figure(value)} {unit}".strip() if math.isfinite(value) else figure(value)


def titled(title: str, unit: str) -> str:
    """For an axis or a column: Effort (hours)."""
    return f"{title} ({unit})" if unit else title


def percent(share: float) -> str:
    """0.8 as 80%, and 0.975 as 97.5%."""
    return f"{round(share * 100, 1):g}%"


def count(number: int, noun: str, plural: str = "") -> str:
    """1 project, 2 projects."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], most: int = 6, last: str = "and") -> str:
    """A, B and C. Past `most` items: A, B and 3 more."""
    names = list(items)
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def _trimmed(number: str) -> str:
    return number.rstrip("0").rstrip(".") if "." in number else number
