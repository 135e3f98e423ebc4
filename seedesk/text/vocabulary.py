"""The lists of words in resources/vocabulary."""

import tomllib
from functools import cache
from typing import Any

from seedesk.common.resources import shipped


@cache
def vocabulary(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped(f"resources/vocabulary/{name}.toml").read_text(encoding="utf-8"))
