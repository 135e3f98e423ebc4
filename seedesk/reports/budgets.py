"""The percentiles of an outlook as a table of budgets."""

import math

from seedesk.forecast.outlook import Outlook
from seedesk.reports.content import Cell, Table
from seedesk.reports.units import Units


def budgets_table(outlook: Outlook, level: float, units: Units) -> Table:
    """Only the percentiles that the history supports."""
    rows: list[list[Cell]] = []
    for each in sorted({10, 50, 70, 80, 90, 95, round(50 * (1 - level), 6), round(50 * (1 + level), 6)}):
        if 0 < (budget := outlook.percentile(each)) < math.inf:
            contingency: list[Cell] = [
                units.gap(budget, outlook.median),
                units.gap_share(budget, outlook.median),
            ]
            row: list[Cell] = [f"P{each:g}" + " (median)" * (each == 50), units.effort(budget)]
            rows.append(
                row + (contingency if each > 50 else ["", ""]) + [units.cost(budget)] * bool(units.price)
            )
    headers = ["Percentile", units.titled("Budget"), units.titled("Contingency"), "Of the median"]
    return Table("Budgets", headers + ["Cost"] * bool(units.price), rows)
