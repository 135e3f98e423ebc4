"""What the user reports of a job under way: for each line, what is spent and whether it is finished."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from seedesk.plans.items import LARGEST, Item, require
from seedesk.plans.pairing import essence, paired


@dataclass(frozen=True)
class LineStatus:
    """Efforts are in the history's unit, and count from the start of the job."""

    spent: float = 0.0
    finished: bool = False
    """With nothing spent and not `unbooked`, the line was dropped, or is a risk that has passed."""
    done: float | None = None
    """The share that the user thinks is done."""
    left: float | None = None
    """The effort that the user thinks is left. It goes before `done`."""
    unbooked: bool = False
    """It was done, but nobody booked its hours, so it still counts with its forecast."""
    drivers: Mapping[str, float | str] = field(default_factory=dict)
    """The values that an export has given the line since it was issued, by column."""
    begun: bool = False
    """Its status says that it is under way, with or without hours."""
    ended: datetime | None = None
    """When an export says that it was finished."""
    cancelled: bool = False
    """An export says that it was given up, after effort was spent on it."""

    def __post_init__(self) -> None:
        require(0 <= self.spent < LARGEST, "no-spent")
        require(self.done is None or 0 <= self.done <= 1, "no-done")
        require(self.left is None or 0 <= self.left < LARGEST, "no-left")

    @property
    def is_running(self) -> bool:
        return self.spent > 0 and not self.finished

    @property
    def is_dropped(self) -> bool:
        """It is over without being done: cancelled, or ticked off with nothing spent."""
        return self.finished and (self.cancelled or not (self.spent or self.unbooked))

    @property
    def has_work_left(self) -> bool:
        """By the user's own report."""
        return bool(self.left) if self.left is not None else self.done is not None and self.done < 1


@dataclass(frozen=True)
class Update:
    """The whole job as it stood on one day."""

    day: date
    items: tuple[Item, ...]
    """The lines of the latest revision, and after them those that were never issued."""
    statuses: tuple[LineStatus, ...]
    """One for each item."""
    added: frozenset[int] = field(default_factory=frozenset)
    """The positions of the items that are not in that revision."""
    ignored: tuple[str, ...] = ()
    """The names of added lines that the user took out, so that the next export does not add them again."""

    def __post_init__(self) -> None:
        if len(self.items) != len(self.statuses):
            raise ValueError("each line has one status")

    @property
    def spent(self) -> float:
        return sum(status.spent for status in self.statuses)

    @property
    def unfinished(self) -> list[int]:
        """By position. A risk or a sum of money that nobody began needs no tick."""
        return [
            i
            for i, (item, status) in enumerate(zip(self.items, self.statuses, strict=True))
            if status.is_running or not (status.finished or item.chance < 1 or item.money is not None)
        ]

    @property
    def described(self) -> tuple[Item, ...]:
        """The items with their latest drivers."""
        items = list(self.items)
        for i, drivers in ((i, status.drivers) for i, status in enumerate(self.statuses) if status.drivers):
            spreads = {name: ends for name, ends in items[i].spreads.items() if name not in drivers}
            items[i] = replace(items[i], values={**items[i].values, **drivers}, spreads=spreads)
        return tuple(items)

    def on_lines(self, issued: Sequence[Item]) -> "Update":
        """With these lines in place of its own. An added line stays, and so do the hours of a removed one."""
        pairs = paired(self.items, issued)
        gone = sorted(set(range(len(self.items))) - set(pairs.values()))
        rest = [i for i in gone if i in self.added or self.statuses[i].spent]
        statuses = [
            self.statuses[pairs[j]] if j in pairs else LineStatus(line.spent, begun=line.begun)
            for j, line in enumerate(issued)
        ]
        for j, i in pairs.items():  # a revision of the line goes before an older export
            if statuses[j].drivers and essence(issued[j]) != essence(self.items[i]):
                statuses[j] = replace(statuses[j], drivers={})
        statuses += [
            self.statuses[i] if i in self.added else LineStatus(self.statuses[i].spent, True) for i in rest
        ]
        return replace(
            self,
            items=(*issued, *(self.items[i] for i in rest)),
            statuses=tuple(statuses),
            added=frozenset(range(len(issued), len(statuses))),
        )

    def without(self, places: Collection[int]) -> "Update":
        """Only added lines can be taken out."""
        gone = self.added.intersection(places)
        kept = [i for i in range(len(self.items)) if i not in gone]
        return Update(
            self.day,
            tuple(self.items[i] for i in kept),
            tuple(self.statuses[i] for i in kept),
            frozenset(j for j, i in enumerate(kept) if i in self.added),
            (*self.ignored, *(self.items[i].name for i in sorted(gone))),
        )
