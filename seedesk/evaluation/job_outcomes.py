"""Bid against outcome for the closed jobs, in effort and in money."""

import pandas as pd

from seedesk.estimates.issued import Saved, SavedEstimate

SUMS = ["price", "invoiced", "expected_cost", "actual_cost"]
_COLUMNS = {
    **dict.fromkeys(("name", "client"), "str"),
    "finished": "datetime64[us]",
    **dict.fromkeys(("unit", "currency"), "str"),
    **dict.fromkeys(("estimate", "actual", *SUMS), "float64"),
}


def job_outcomes(saved: Saved) -> pd.DataFrame:
    """With nothing said, the price was invoiced, and the cost is the effort at the issued rate.

    Of a job that was closed in part, the efforts are those of its finished lines, and no invoice is assumed.
    """
    rows = [_row(job, job.actual) for job in saved if job.actual is not None]
    return _with_margins(pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS))


def outcome_totals(outcomes: pd.DataFrame) -> pd.DataFrame:
    """By currency, of the jobs that have the most of their sums, so that each sum is of the same jobs."""
    known = outcomes[SUMS].notna() @ pd.Series([4, 8, 1, 2], SUMS)
    alike = outcomes[(known > 0) & (known == known.groupby(outcomes.currency).transform("max"))]
    by_currency = alike.groupby("currency")
    return _with_margins(by_currency.size().to_frame("jobs").join(by_currency[SUMS].sum(min_count=1)))


def _with_margins(sums: pd.DataFrame) -> pd.DataFrame:
    return sums.assign(
        expected_margin=1 - sums.expected_cost / sums.price,
        actual_margin=1 - sums.actual_cost / sums.invoiced.where(sums.invoiced > 0),
    )


def _row(job: SavedEstimate, actual: float) -> tuple[object, ...]:
    revision, issued, closing, update = job.latest, job.latest.estimate, job.closing, job.update
    price, rate = issued.quote and issued.quote.price, issued.costing.price(issued.unit)
    expected = (issued.quote and issued.quote.expected_cost) or issued.expected_cost or revision.cost
    lines = zip(update.items, update.statuses, strict=True)
    money = sum(item.money or 0 for item, status in lines if item.chance == 1 or status.spent)
    cost = closing.cost if closing and closing.cost is not None else rate and rate * actual + money
    part = job.part_done
    invoiced = closing.invoiced if closing and (part or closing.invoiced is not None) else price
    efforts = (part.figure, part.actual) if part else (revision.figure, actual)
    about = job.name, issued.plan.client, closing and closing.day, issued.unit, issued.costing.currency
    return *about, *efforts, price, invoiced, expected, cost
