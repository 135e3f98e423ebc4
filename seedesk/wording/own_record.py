"""The firm's own record in words and tables, for the window and the command line. No document has it."""

import math
from typing import Any

import pandas as pd

from seedesk.common.messages import say
from seedesk.evaluation.job_outcomes import SUMS, outcome_totals
from seedesk.evaluation.own_record import CLIENT, LEAST_FOR_VERDICT, YEAR, OwnRecord
from seedesk.plans.costing import Costing
from seedesk.wording.answers import sentences
from seedesk.wording.display import Display
from seedesk.wording.record_tables import took_cell
from seedesk.wording.tables import Cell, Number, Table, given, share


def own_findings(record: OwnRecord) -> tuple[str, str]:
    """A headline, and whether the misses are shrinking."""
    outcomes, trend = record.outcomes, record.trend()
    if not len(outcomes) and record.copied:
        return say("closing.record.all-copied", count=record.copied), say("closing.record.measure")
    if not len(outcomes):
        return say("closing.record.none"), say("closing.record.begin")
    exact = int((outcomes.errors == 0).sum())
    if exact > len(outcomes) / 2:  # too few to count as copies, but a typical miss of 0% would be a boast
        headline = say("closing.record.mostly-exact", exact=exact, count=len(outcomes))
        return headline, say("closing.record.may-be-copied")
    key = "closing.record.issued" if record.of_issued else "closing.record.headline"
    headline = say(key, count=len(outcomes), miss=share(outcomes.typical_miss))
    copied = say("closing.record.copied", count=record.copied) if record.copied else ""
    if math.isnan(trend.earlier):
        return headline, sentences(copied, say("closing.record.too-few", least=LEAST_FOR_VERDICT))
    verdict = say(f"closing.record.{trend.verdict}", earlier=share(trend.earlier), later=share(trend.later))
    return headline, sentences(copied, verdict)


def way_title(way: str) -> str:
    return way.capitalize() if way in (YEAR, CLIENT) else way


def own_table(record: OwnRecord, way: str) -> Table:
    split = record.by(way)
    judged = (split.verdict != "unclear").any()
    rows = [
        (str(name), given(count), share(miss), took_cell(ratio), say(f"closing.verdict.{verdict}"))
        for name, count, miss, ratio, verdict in split.itertuples()
    ]
    headers = (way_title(way), "Estimates", "Typical miss", "Typically took", "Against the rest")
    shown = len(headers) - (not judged)
    return Table("Your own estimates", headers[:shown], [row[:shown] for row in rows])


def money_table(outcomes: pd.DataFrame) -> Table:
    """Of the jobs that have any sum of money."""
    jobs = outcomes[outcomes[SUMS].notna().any(axis=1)]
    rows = [_money_row(str(job.name), str(job.currency), job) for job in jobs.itertuples()]
    for total in outcome_totals(outcomes).query("jobs > 1").itertuples():
        key = "closing.in-all" if total.jobs == len(jobs) else "closing.in-part"
        rows.append(_money_row(say(key, count=total.jobs), str(total.Index), total))
    headers = ("Job", "Price", "Invoiced", "Expected cost", "Actual cost", "Expected margin", "Actual margin")
    return Table("Bid against outcome", headers, rows)


def _money_row(name: str, currency: str, row: Any) -> tuple[Cell, ...]:
    display = Display("", Costing(currency=currency))

    def money(column: str) -> Number:
        amount = getattr(row, column)
        if math.isnan(amount):
            return Number(amount, "–")
        return display.money(amount) if column == "expected_cost" else display.price(round(amount), amount)

    return name, *map(money, SUMS), share(row.expected_margin), share(row.actual_margin)
