"""The client under which a closed job goes into the history."""

import re

from seedesk.estimates.final_rows import FinalRow
from seedesk.estimates.issued import SavedEstimate
from seedesk.evaluation.own_record import client_column
from seedesk.history.columns import Column
from seedesk.history.history import History
from seedesk.plans.items import Item
from seedesk.text.spelling import bare, same
from seedesk.text.vocabulary import vocabulary

_LEGAL_FORMS = "|".join(vocabulary("plans")["clients"]["legal-forms"].split())
_LEGAL_FORM = re.compile(rf"([\s,&]+({_LEGAL_FORMS}))+$")


def known_clients(history: History) -> list[str]:
    column = client_column(history)
    return sorted(history.records[column.name].dropna().unique(), key=bare) if column else []


def proposed_client(history: History, job: SavedEstimate) -> str | None:
    """None where the history has no column for it, or the job's lines are for several clients."""
    if (column := client_column(history)) is None:
        return None
    described = [item for item in job.update.described if item.values]
    clients = set(_clients(history, column, job, described or [Item()]))
    return clients.pop() if len(clients) == 1 else None


def clients_of(history: History, job: SavedEstimate, rows: list[FinalRow], chosen: str | None) -> list[str]:
    """Of each row: the client that the user chose, or else the row's own or the plan's."""
    if chosen is not None or (column := client_column(history)) is None:
        return [chosen or ""] * len(rows)
    return _clients(history, column, job, [row.item for row in rows])


def _clients(history: History, column: Column, job: SavedEstimate, items: list[Item]) -> list[str]:
    given = [str(item.values.get(column.name) or job.latest.estimate.plan.client) for item in items]
    known = {name: _as_known(history, name) for name in set(given)}
    return [known[name] for name in given]


def _as_known(history: History, client: str) -> str:
    """The history's name for a client, if just one differs only in spelling or in a legal form like Ltd."""
    known = known_clients(history)
    if client in known:
        return client
    for key in (same, _firm):
        if len(matches := [each for each in known if key(each) == key(client)]) == 1:
            return matches[0]
    return client


def _firm(name: str) -> str:
    return same(_LEGAL_FORM.sub("", bare(name).replace(".", "").strip()))
