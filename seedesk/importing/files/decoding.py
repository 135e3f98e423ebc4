"""Bytes as text."""

import locale
import tomllib

import chardet

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.resources import shipped
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.recipe import Recipe

_LISTED = tomllib.loads(shipped("resources/encodings.toml").read_text(encoding="utf-8"))
ENCODINGS = {name: entry["label"] for name, entry in _LISTED.items()}
_OFFERED = ("utf-8", "cp1252", "cp1251", "gb18030", "cp932", "cp1250", "cp949")


def decoded(content: bytes, recipe: Recipe, name: str) -> tuple[str, str]:
    """The text, and the encoding that it was read in. An earlier file's does not hold for one in Unicode."""
    if not (encoding := recipe.encoding) or recipe.replayed:
        guess = chardet.detect(
            content, max_bytes=len(content), include_encodings=_likely(), compat_names=False
        )["encoding"]
        encoding = guess if guess and guess.startswith("utf") else encoding or guess
    if not encoding:
        raise SeedeskError(say("formats.binary", name=name))
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (LookupError, ValueError) as error:
        cause = say("formats.wrong-encoding", name=name, encoding=encoding)
        raise Unsettled(other_encodings(cause, encoding)) from error


def other_encodings(cause: str, *tried: str) -> Question:
    others = [name for name in _OFFERED if name not in tried]
    return Question("encoding", cause, tuple((name, ENCODINGS[name]) for name in others))


def _likely() -> list[str]:
    """Unicode, Western and the code page of the system's language: one accent cannot choose among more."""
    system = {locale.getencoding(), locale.setlocale(locale.LC_CTYPE).partition("_")[0]}
    return [
        name for name, its in _LISTED.items() if "systems" not in its or system & {*its["systems"].split()}
    ]
