"""What can be imported. Standard library only, so that the window can ask before pandas is loaded."""

import os
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from seedesk.importing.files.formats import FORMATS

if TYPE_CHECKING:
    import pandas as pd

SPREADSHEETS = {"Spreadsheets": " ".join(chain(*FORMATS.values())), "All files": ""}
"""For file dialogs. A file is read by its content, whatever its ending."""


@dataclass(frozen=True)
class Pasted:
    """Cells copied from a spreadsheet program."""

    text: str = field(repr=False)


Source: TypeAlias = "str | os.PathLike[str] | Pasted | pd.DataFrame"
