"""How much is read. Anything larger is refused before the memory is spent."""

from seedesk.common.errors import SeedeskError

MOST_BYTES = 100 * 2**20
MOST_ROWS = 500_000
MOST_COLUMNS = 2_000
MOST_CELLS = 20_000_000
_ROOM = 1
"""The header does not count."""


def within_limits(rows: int, columns: int) -> bool:
    return rows <= MOST_ROWS + _ROOM and columns <= MOST_COLUMNS and (rows - _ROOM) * columns <= MOST_CELLS


def check_size(rows: int, columns: int) -> None:
    if within_limits(rows, columns):
        return
    if columns > MOST_COLUMNS:
        raise too_large(f"{MOST_COLUMNS:,} columns")
    raise too_large(f"{MOST_ROWS:,} rows" if rows > MOST_ROWS else f"{MOST_CELLS:,} cells")


def too_large(limit: str) -> SeedeskError:
    return SeedeskError(
        f"The table is past the limit of {limit}. Save the projects that you need in a smaller file."
    )
