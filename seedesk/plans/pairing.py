"""Telling which line of a revised plan was which before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from seedesk.plans.items import Item


def paired(old: Sequence[Item], new: Sequence[Item]) -> dict[int, int]:
    """The old position of each new line that has one: by name, or else as the one line that was reworded."""
    olds, news = line_places(old), line_places(new)
    pairs = {j: olds[key] for key, j in news.items() if key in olds}
    if len(pairs) in (len(old), len(new)):
        return pairs
    gone = {i: repr(essence(old[i])) for key, i in olds.items() if key not in news}
    come = {j: repr(essence(new[j])) for key, j in news.items() if key not in olds}
    counts, was = Counter([*gone.values(), *come.values(), repr(Item())]), {its: i for i, its in gone.items()}
    return pairs | {j: was[its] for j, its in come.items() if counts[its] == 2 and its in was}


def essence(item: Item) -> Item:
    """All that its estimate depends on."""
    return replace(item, name="", group="", earlier={}, begun=False)


def line_places(items: Sequence[Item]) -> dict[tuple[str, int], int]:
    """By name, and for lines of one name by their order."""
    seen: Counter[str] = Counter()
    places = {}
    for i, item in enumerate(items):
        seen[name := item.name.strip().casefold()] += 1
        places[name, seen[name]] = i
    return places
