"""How the objects of the Python interface show themselves, in a terminal and in a notebook."""

from html import escape
from typing import TYPE_CHECKING, Any, TypeAlias

from seedesk.common.figures import figure

if TYPE_CHECKING:
    import pandas as pd

Parts: TypeAlias = "list[str | pd.DataFrame]"
_LAYOUT: dict[str, Any] = {"index": False, "max_rows": 30, "na_rep": "", "float_format": figure}


class Readable:
    def _parts(self) -> Parts:
        """Paragraphs and tables, as plain text. Empty ones are left out."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self._parts())

    def _repr_html_(self) -> str:
        return as_html(self._parts())


def as_html(parts: Parts) -> str:
    blocks = [
        f"<p>{escape(part)}</p>" if isinstance(part, str) else part.to_html(border=0, **_LAYOUT)
        for part in parts
        if len(part)
    ]
    # The classes keep a notebook from typesetting what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def as_text(parts: Parts) -> str:
    blocks = [part if isinstance(part, str) else f"\n{_table_text(part)}\n" for part in parts if len(part)]
    return "\n".join(blocks).replace("\n\n\n", "\n\n").strip("\n")


def _table_text(table: "pd.DataFrame") -> str:
    """With the names in the first column set to the left, which pandas has no option for."""
    first, names = table.columns[0], table.iloc[:, 0].astype("str").fillna("")
    width = max(len(first), names.str.len().max())
    padded = table.copy()
    padded.isetitem(0, names.str.ljust(width))
    return padded.rename(columns={first: first.ljust(width)}).to_string(**_LAYOUT)
