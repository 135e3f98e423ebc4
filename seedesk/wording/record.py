"""The tables of a track record, the same on its page and in a report."""

from collections.abc import Callable

from seedesk.common.figures import percent
from seedesk.evaluation.track_record_findings import Findings, against
from seedesk.wording.display import Display
from seedesk.wording.tables import Number, Table, given, share

TYPICAL_MISS = "The typical miss is the median gap between estimate and actual, as a share of the actual."
_OUTCOMES = {"held": "Held", "over": "Above it", "under": "Below it", "no range": "No range"}


def rivals_table(findings: Findings) -> Table:
    rows = [
        (rival.title, given(rival.projects), share(rival.errors.median_relative), share(rival.errors.pred25))
        for rival in findings.rivals
    ]
    headers = ("Estimated by", "Projects", "Typical miss", "Within 25%")
    return Table("Against other ways to estimate", headers, rows)


def size_table(findings: Findings) -> Table:
    rows = [
        (
            each.title,
            Number(each.coverage.share, str(each.coverage)),
            share(each.errors.median_relative),
            Number(each.lean - 1, against(each.lean)),
        )
        for each in findings.size_classes
    ]
    headers = (findings.sized_by, f"{percent(findings.level)} range held", "Typical miss", "Typically took")
    return Table("By size", headers, rows)


def misses_table(findings: Findings, display: Display, most: int, name: Callable[[int], str]) -> Table:
    """`name` words a row of `history.table`."""
    rows = [
        (
            name(each.row),
            display.effort(each.estimate),
            display.actual(each.actual),
            Number(each.actual / each.estimate - 1, against(each.actual / each.estimate)),
            display.span(each.low, each.high, unit=False),
            _OUTCOMES[each.outcome],
        )
        for each in findings.worst_misses(most).itertuples()
    ]
    efforts = display.titled("Estimate"), display.titled("Actual")
    return Table(
        "Worst misses", ("Project", *efforts, "Took", f"{percent(findings.level)} range", "Outcome"), rows
    )
