"""The stage of work that a status names. The words are in resources/vocabulary/statuses.toml."""

import re

from seedesk.history.columns import Stage
from seedesk.text.spelling import bare
from seedesk.text.vocabulary import vocabulary


def letters_only(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", bare(text)))


_PHRASES = {
    Stage(stage): {letters_only(phrase) for phrase in phrases.split(",")}
    for stage, phrases in vocabulary("statuses").items()
}


def stage_named(text: str, *, whole: bool = False) -> Stage | None:
    """By all of its words, or else by a phrase among them."""
    words = letters_only(text[:200])
    found = [stage for stage, phrases in _PHRASES.items() if words in phrases]
    if not found and not whole:
        found = [stage for stage, its in _PHRASES.items() if any(f" {one} " in f" {words} " for one in its)]
    return found[0] if found else None
