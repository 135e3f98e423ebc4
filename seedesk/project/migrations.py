"""Brings a project file of any released format up to today's, one format at a time."""

from collections.abc import Callable
from typing import Any

import msgspec

from seedesk.common.figures import rounded
from seedesk.forecast.forecast import range_percents
from seedesk.plans.costing import Costing

Document = dict[str, Any]


def _from_1(document: Document) -> None:
    history = document["history"]
    history["values"] = [column.pop("values") for column in history["columns"]]
    history["left_out"] = dict(history["left_out"])
    for notice in history["notices"]:
        notice["text"] = _as_saved(notice.pop("message"))
    for column in (*history["columns"], *document["recipe"]["columns"].values()):
        column["reason"] = _as_saved(column["reason"])
    if document["plan"]["items"]:
        document["plan"]["one_project"] = False
    for saved in document["saved"]:
        saved["revisions"] = [
            _revision_1(each, i + 1, saved["name"]) for i, each in enumerate(saved["revisions"])
        ]


def _revision_1(old: Document, number: int, name: str) -> Document:
    plan = old["plan"] or {"items": [old["item"]]}
    curve = msgspec.convert(old["percentiles"], dict[float, float], str_keys=True) | {50.0: old["median"]}
    if old["high"] is not None:
        curve |= zip(range_percents(old["confidence"]), (old["low"], old["high"]), strict=True)
    simulated = len(plan["items"]) > 1 or plan["items"][0]["spreads"]
    basis = (
        "guaranteed" if msgspec.convert(old["guaranteed"], bool) else "simulated" if simulated else "tested"
    )
    price = msgspec.convert(old["costing"], Costing).price(old["unit"])
    estimate = {
        "plan": plan | {"name": name, "one_project": False},
        "is_plan": old["plan"] is not None,
        "unit": old["unit"],
        "costing": old["costing"],
        "level": old["confidence"],
        "effort": {"basis": basis, "curve": curve},
        "provenance": {key: old[key] for key in ("method", "seed", "version")}
        | {"past": old["past_projects"]},
        "shared_error": plan.get("shared_error"),
    }
    # Format 1 priced the median as it was worded, and an issued number never changes.
    cost = price and price * (old["override"] or rounded(old["median"]))
    kept = {key: old[key] for key in ("issued", "author", "assumptions", "override", "override_reason")}
    return kept | {"number": number, "estimate": estimate, "cost": cost}


def _as_saved(text: str) -> Document | None:
    """Format 1 kept sentences, not their keys."""
    return {"key": "lists.as-given", "arguments": {"text": text}} if text else None


_MIGRATIONS: list[Callable[[Document], None]] = [_from_1]
FORMAT = len(_MIGRATIONS) + 1


def migrated(text: bytes, version: int) -> bytes:
    """From the JSON of a format up to `FORMAT`."""
    if version < 1:
        raise ValueError("no format")
    if version == FORMAT:
        return text
    document = msgspec.json.decode(text, type=Document)
    for migrate in _MIGRATIONS[version - 1 :]:
        migrate(document)
    return msgspec.json.encode(document)
