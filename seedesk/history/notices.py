"""Notices: what the user should know of a history or an estimate."""

from dataclasses import dataclass

from seedesk.common.messages import Message


@dataclass(frozen=True)
class Notice:
    """Something the user should know: what happened and what to do about it."""

    code: str
    """A stable name in kebab-case, for programs and tests."""
    text: Message
    column: str = ""
    cells: tuple[str, ...] = ()
    """Spreadsheet addresses such as `C14`, where the notice is about cells."""
    project: int | None = None
    """From a method, which knows no names: the project that it is about, as in `Sample.identifiers`."""

    @classmethod
    def worded(cls, code: str, sentence: str) -> "Notice":
        """For a sentence that is only passed on to a banner, such as a refusal."""
        return cls(code, Message("lists.as-given", {"text": sentence}))

    @property
    def message(self) -> str:
        return str(self.text)

    def about(self, *subjects: str) -> "Notice":
        """The same notice, led by the names of the rows or the file that it concerns."""
        text = Message("lists.about", {"subjects": [*subjects], "text": self.text})
        return Notice(self.code, text, self.column, self.cells)
