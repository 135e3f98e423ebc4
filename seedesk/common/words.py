"""Fragments of English for sentences that are not yet in resources/words."""

import math
from collections.abc import Iterable

from seedesk.common.figures import figure


def amount(value: float, unit: str) -> str:
    """An estimate with its unit: 4,200 hours."""
    return f"{figure(value)} {unit}".strip() if math.isfinite(value) else figure(value)


def titled(title: str, unit: str) -> str:
    """For an axis or a column: Effort (hours)."""
    return f"{title} ({unit})" if unit else title


def count(number: int, noun: str, plural: str = "") -> str:
    """1 project, 2 projects."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], most: int = 6, last: str = "and") -> str:
    """A, B and C. Past `most` items: A, B and 3 more."""
    names = list(items)
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)
