"""The exports of known programs, as resources/layouts describes them."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from seedesk.common.resources import shipped
from seedesk.text.spelling import bare, same

_FEWEST_KNOWN = 3
_FIELD_PATH = re.compile(
    r"^(?:(?:fields|timetracking|system|microsoft|vsts|scheduling|common)\.)+(?!name$)(?=[a-z])|(?<=[a-z])\.name$"
)
"""Around a name that a program's interface gives, as in System.State or fields.status.name."""
_BRACKETED = re.compile(r"[^()]+\((.+)\)")


@dataclass(frozen=True, eq=False)
class Layout:
    name: str
    rows: str
    """Tasks, projects, or the entries of a time log."""
    counts: str
    """The unit of its bare amounts of time."""
    signs: list[list[str]]
    columns: dict[str, list[str]]
    """The headings of each use, the best first."""

    def __bool__(self) -> bool:
        return bool(self.name)

    def use(self, column: str) -> str:
        """Empty for a column that the layout does not list."""
        return self._place(column)[0] if self.name else ""

    def with_use(self, use: str, columns: Iterable[str]) -> list[str]:
        """The best first."""
        return sorted((column for column in columns if self.use(column) == use), key=self._place)

    def is_time(self, column: str) -> bool:
        return self.use(column) in ("effort", "own_estimate", "time")

    @cached_property
    def places(self) -> dict[str, tuple[str, int]]:
        return {_key(name): (use, at) for use, names in self.columns.items() for at, name in enumerate(names)}

    def _place(self, column: str) -> tuple[str, float]:
        if _key(column) not in self.places and (inner := _BRACKETED.fullmatch(column)):
            use, at = self.places.get(_key(inner[1]), ("", 0))
            return use, at + 0.5  # a custom field comes after the built-in one of its name
        return self.places.get(_key(column), ("", 0))


_NONE = Layout("", "", "", [], {})


def layout_of(columns: Iterable[str]) -> Layout:
    """Of those whose signs are among these headings, the one that knows most of them; or an empty one."""
    keys = set(map(_key, columns))
    known = {each: count for each in layouts() if (count := len(keys & each.places.keys())) >= _FEWEST_KNOWN}
    signed = (each for each in known if any(keys.issuperset(map(_key, sign)) for sign in each.signs))
    return max(signed, key=known.__getitem__, default=_NONE)


@cache
def layouts() -> list[Layout]:
    paths = sorted(shipped("resources/layouts").glob("*.toml"))
    return [Layout(**tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths]


@lru_cache(maxsize=8192)
def _key(heading: str) -> str:
    return same(_FIELD_PATH.sub("", bare(heading.replace("∑", "Σ"))).replace(".", " "))
