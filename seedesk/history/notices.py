from dataclasses import dataclass


@dataclass(frozen=True)
class Notice:
    """Something the user should know: what happened and what to do about it."""

    code: str
    """A stable name in kebab-case, for programs and tests."""
    message: str
    column: str = ""
    cells: tuple[str, ...] = ()
    """Spreadsheet addresses such as `C14`, where the notice is about cells."""
    project: int | None = None
    """From a method, which knows no names: the number in `Sample.groups` of the project that it is about."""
