"""The senses that a heading can have. Their words are in resources/vocabulary."""

import tomllib
from enum import Flag, auto
from functools import cache
from typing import Any

from seedesk.common.resources import shipped


class Sense(Flag):
    EFFORT = auto()
    PERSON = auto()
    TIME = auto()
    SPENT = auto()
    ACTUAL = auto()
    TOTAL = auto()
    ESTIMATE = auto()
    FIRST = auto()
    REVISED = auto()
    SIZE = auto()
    COUNT = auto()
    FACTOR = auto()
    RATING = auto()
    CATEGORY = auto()
    DURATION = auto()
    COST = auto()
    DEFECTS = auto()
    OUTCOME = auto()
    STATUS = auto()
    RATIO = auto()
    LOG = auto()
    START = auto()
    END = auto()
    DATE = auto()
    YEAR = auto()
    PERIOD = auto()
    PROJECT = auto()
    NAME = auto()
    ID = auto()
    CODE = auto()
    TITLE = auto()
    REMARK = auto()
    ACTOR = auto()
    UNIT = auto()
    FILLER = auto()
    THING = auto()
    WHO = auto()
    TASK = auto()
    GROUP = auto()
    PARENT = auto()
    CREATED = auto()


TAGS = Sense.THING | Sense.WHO | Sense.TASK | Sense.GROUP | Sense.CREATED
"""These only refine another sense of the same word."""


@cache
def vocabulary(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped(f"resources/vocabulary/{name}.toml").read_text(encoding="utf-8"))
