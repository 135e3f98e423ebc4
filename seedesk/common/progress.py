"""How long work reports its progress, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called often with the share of the work done, 0 to 1. It raises `Cancelled` to stop the work."""


class Cancelled(BaseException):
    """Unwinds work that nobody waits for any more. No `Exception`, so that no handler swallows it."""


def unwatched(share: float) -> None:
    """The progress callback of work that nobody watches."""


def part_of(progress: Progress, step: int, steps: int) -> Progress:
    """The callback for one of several equal steps, counted from 0."""
    return progress if progress is unwatched else lambda share: progress((step + share) / steps)
