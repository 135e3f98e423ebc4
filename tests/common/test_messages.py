import ast
import re
from datetime import date
from pathlib import Path
from string import Formatter

import pytest

import seedesk
from seedesk.common import messages
from seedesk.common.messages import entry, message, say
from seedesk.common.region import Region, set_region
from seedesk.common.resources import shipped

GERMAN = Region(",", ".", "%d.%m.%Y", currency_first=False)


@pytest.mark.parametrize(
    ("template", "value", "english", "german"),
    [
        ("{x}", 4213.5, "4,213.5", "4.213,5"),
        ("{x:figure}", 4213.5, "4,200", "4.200"),
        ("{x:percent}", 0.975, "97.5%", "97,5%"),
        ("{x:plain}", 2008, "2008", "2008"),
        ("{x:.2f}", 1.5, "1.50", "1,50"),
        ("{x}", date(2024, 3, 4), "2024-03-04", "04.03.2024"),
        ("{x:date}", "2024-03-04", "2024-03-04", "04.03.2024"),
        ("{x:quoted or 3}", ["a", "b", "c", "d"], "“a”, “b” or 2 more", "“a”, “b” or 2 more"),
        ("{x}", message("lists.more", count=1200), "1,200 more", "1.200 more"),
        ("{x}", "{x} 1,5", "{x} 1,5", "{x} 1,5"),
    ],
)
def test_fields_follow_the_region(monkeypatch, template, value, english, german):
    monkeypatch.setitem(messages._topic("lists"), "trial", template)
    assert say("lists.trial", x=value) == english
    set_region(GERMAN)
    assert say("lists.trial", x=value) == german


def test_indian_grouping():
    assert Region(lakhs=True).number(-12345678.5, ",.1f") == "-1,23,45,678.5"


def test_every_key_in_the_source_has_its_sentence_and_arguments():
    checked = 0
    for path in Path(seedesk.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not (isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("say", "message")):
                continue
            key, given = call.args[0], {keyword.arg for keyword in call.keywords}
            for each in [key.body, key.orelse] if isinstance(key, ast.IfExp) else [key]:
                if isinstance(each, ast.Constant) and None not in given:
                    found = entry(each.value)
                    forms = [found] if isinstance(found, str) else ["{count}", found["one"], found["other"]]
                    needed = {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}
                    assert needed <= given, f"{path.name}:{call.lineno}"
                    checked += 1
    assert checked


def test_every_sentence_is_used():
    def keys(table, prefix):
        for name, value in table.items():
            whole = isinstance(value, str) or set(value) == {"one", "other"}
            yield from [f"{prefix}.{name}"] if whole else keys(value, f"{prefix}.{name}")

    patterns = set()
    for path in Path(seedesk.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            # In an f-string, a field stands for any part of a key but its topic.
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            texts = [part.value if isinstance(part, ast.Constant) else None for part in parts]
            if texts and isinstance(texts[0], str) and re.fullmatch(r"[\w-]+\.[\w.-]*", texts[0]):
                patterns.add("".join(r"[\w.-]+" if text is None else re.escape(text) for text in texts))
    used = re.compile("|".join(patterns))
    topics = [path.stem for path in shipped("resources/words").glob("*.toml")]
    assert [key for topic in topics for key in keys(entry(topic), topic) if not used.fullmatch(key)] == []
