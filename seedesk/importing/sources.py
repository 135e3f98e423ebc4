"""What can be imported. Standard library only, so that the window can ask before pandas is loaded."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

FORMATS = {
    "workbooks": ".xlsx .xlsm .xlsb .xls .ods",
    "arff": ".arff",
    "markup": "",
    "delimited": ".csv .tsv .txt",
}
"""Each format's module in files/, with its endings. A module's `book_of` gives None for another format. They
are asked in this order: binary formats come first, and `delimited` takes any text."""
SPREADSHEETS = {"Spreadsheets": " ".join(filter(None, FORMATS.values())), "All files": ""}
"""For file dialogs. A file is read by its content, whatever its ending."""


@dataclass(frozen=True)
class Pasted:
    """Cells copied from a spreadsheet program."""

    text: str = field(repr=False)


Source: TypeAlias = "str | os.PathLike[str] | Pasted | pd.DataFrame"
