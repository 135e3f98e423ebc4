"""Which work a history held when a job was first issued, so that a later reload cannot make new work old.

Only checksums of the names are kept, since a name must not outlive the deletion of its row.
"""

import zlib
from collections.abc import Iterable

import numpy as np

from seedesk.history.columns import Items
from seedesk.history.history import History, project_name
from seedesk.text.spelling import same

_STORED = "<u4"


def known_work(history: History) -> bytes:
    column = history.name_column
    names = history.records[column.name].dropna().unique().tolist() if column else []
    return np.array(sorted(_checksum(name, history.items) for name in names), _STORED).tobytes()


def among_known(names: Iterable[str], known: bytes, items: Items) -> list[str]:
    checksums = set(np.frombuffer(known, _STORED, len(known) // 4).tolist())
    return [name for name in names if _checksum(name, items) in checksums]


def _checksum(name: object, items: Items) -> int:
    return zlib.crc32(same(project_name(name, "", items)).encode(errors="replace"))
