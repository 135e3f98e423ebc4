"""A long CSV file at the speed of pandas' parser, which is trusted with plain numbers only.

The first lines show which columns hold such numbers. Every other cell comes as text, as in a short file.
"""

import io
import re
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.progress import Progress
from seedesk.importing.grids.cells import NUMBER, Cells, Distinct, is_mark
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import check_size
from seedesk.importing.text.numerals import numeral

_EXACT_IN_FLOAT = 2**53


def bulk_grid(head: list[list[str]], body: str, separator: str, progress: Progress) -> Grid | None:
    """`head` is the first rows and `body` the text after them. None where the body is not regular enough."""
    columns = [list(cells) for cells in zip_longest(*head, fillvalue="")]
    mark = _decimal_mark(columns, body)
    if mark == separator or "\x00" in body or ("\r" in body and body.count("\r") != body.count("\r\n")):
        return None
    plain = re.compile(
        rf"-?(?:0|[1-9][0-9]{{0,14}})(?:[{mark}][0-9]+)?" if mark else r"-?(?:0|[1-9][0-9]{0,14})"
    )
    numeric = [j for j, cells in enumerate(columns) if _mostly(plain, cells[len(cells) // 2 :])]
    content = body.encode(errors="replace")

    def parsed(**options: Any) -> pd.DataFrame:
        dialect = {
            "sep": separator,
            "header": None,
            "skip_blank_lines": False,
            "skipinitialspace": " " in body,
        }
        return pd.read_csv(io.BytesIO(content), keep_default_na=False, low_memory=False, **dialect, **options)

    try:
        frame = parsed(
            decimal=mark or ".",
            dtype={j: object for j in range(len(columns)) if j not in numeric},
            na_values={j: ["", *filter(is_mark, set(columns[j]))] for j in numeric},
        )
    except ValueError:  # a row longer than the first, or a quote left open
        return None
    if frame.shape[1] != len(columns):
        return None
    check_size(len(head) + len(frame), len(columns))
    typed = [j for j in numeric if _is_safe(frame[j].to_numpy(), bool(mark))]
    if again := [j for j in numeric if j not in typed]:
        frame[again] = parsed(dtype=object, usecols=again)
    found = []
    for j, cells in enumerate(columns):
        progress(0.3 + 0.7 * j / len(columns))
        below = frame.pop(j).to_numpy()
        found.append(
            _numbers(cells, below, plain, mark)
            if j in typed
            else Cells.of(np.append(np.array(cells, dtype=object), below))
        )
    return Grid.of_columns(found, np.arange(len(found[0])) + 1)


def _decimal_mark(columns: list[list[str]], body: str) -> str:
    """The one that the first rows show beyond doubt, if any."""
    cells = {cell.strip() for column in columns for cell in column[-40:]}
    numbers = [number for cell in cells if not cell.isdecimal() and (number := numeral(cell))]
    marks = {
        "." if np.isnan(number.comma) else "," for number in numbers if np.isnan(number.point + number.comma)
    }
    return marks.pop() if len(marks) == 1 else "." if not marks and "." not in body else ""


def _mostly(plain: re.Pattern[str], cells: list[str]) -> bool:
    matches = [bool(plain.fullmatch(cell)) for cell in cells if cell and not is_mark(cell)]
    return bool(matches) and all(matches)


def _is_safe(values: NDArray[Any], mark_known: bool) -> bool:
    if values.dtype.kind not in ("if" if mark_known else "i"):
        return False
    return not (abs(values) >= _EXACT_IN_FLOAT).any()


def _numbers(above: list[str], below: NDArray[Any], plain: re.Pattern[str], mark: str) -> Cells:
    is_plain = np.array([bool(plain.fullmatch(cell)) for cell in above])
    first = [
        float(cell.replace(",", ".")) if fits else np.nan for cell, fits in zip(above, is_plain, strict=True)
    ]
    codes, numbers = pd.factorize(np.append(first, below))
    others = Cells.of(
        np.array([*(cell for cell, fits in zip(above, is_plain, strict=True) if not fits), ""], dtype=object)
    )
    codes[codes < 0] = len(numbers) + others.codes[-1]
    codes[np.flatnonzero(~is_plain)] = len(numbers) + others.codes[:-1]
    whole = np.where(numbers == numbers.round(), numbers, np.nan)
    point, comma = (whole, numbers) if mark == "," else (numbers, whole)
    rest = others.distinct
    distinct = Distinct(
        np.append(numbers.astype(object), rest.values),
        np.append(np.full(len(numbers), NUMBER, np.int8), rest.forms),
        np.append(point, rest.first),
        np.append(comma, rest.second),
        {len(numbers) + at: parts for at, parts in rest.parts.items()},
    )
    return Cells(codes, distinct)
