"""How much is read. Anything larger is refused before the memory is spent."""

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say

MOST_BYTES = 100 * 2**20
MOST_ROWS = 500_000
MOST_COLUMNS = 2_000
MOST_CELLS = 20_000_000


def within_limits(rows: int, columns: int) -> bool:
    """One of the rows is the header, which does not count."""
    return rows - 1 <= MOST_ROWS and columns <= MOST_COLUMNS and (rows - 1) * columns <= MOST_CELLS


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise SeedeskError(say("formats.too-many-columns", limit=MOST_COLUMNS))
    if rows - 1 > MOST_ROWS:
        raise SeedeskError(say("formats.too-many-rows", limit=MOST_ROWS))
    if (rows - 1) * columns > MOST_CELLS:
        raise SeedeskError(say("formats.too-many-cells", limit=MOST_CELLS))
