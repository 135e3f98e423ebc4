"""The tables of a track record, the same on its page and in a document."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.evaluation.findings import took
from seedesk.evaluation.track_record import Titled, TrackRecord
from seedesk.wording.display import Display
from seedesk.wording.tables import Number, Table, given, share


def rivals_table(record: TrackRecord) -> Table:
    rows = [
        (str(title), given(len(outcomes)), share(outcomes.typical_miss), share(outcomes.pred25))
        for title, outcomes in record.rivals.items()
    ]
    headers = ("Estimated by", "Estimates", "Typical miss", "Within 25%")
    return Table("Against other ways to estimate", headers, rows)


def size_table(record: TrackRecord) -> Table:
    return _accuracy_table(
        "By size", record.size.name if record.size else "Estimate", record.size_classes, record.level
    )


def totals_table(totals: Titled, level: float) -> Table:
    return _accuracy_table("Totals", "Total of", totals, level)


def misses_table(record: TrackRecord, display: Display, most: int, name: Callable[[int], str]) -> Table:
    """`name` words a row of `history.table`."""
    rows = [
        (
            name(each.row),
            display.effort(each.estimate),
            display.actual(each.actual),
            took_cell(each.actual / each.estimate),
            display.span(each.low, each.high, unit=False),
            say(f"record.outcome.{each.outcome}"),
        )
        for each in record.worst_misses(most).itertuples()
    ]
    efforts, span = map(display.titled, ("Estimate", "Actual")), say("record.range", level=record.level)
    return Table("Worst misses", ("Name", *efforts, "Took", span, "Outcome"), rows)


def _accuracy_table(title: str, first_header: str, lines: Titled, level: float) -> Table:
    rows = []
    for name, outcomes in lines.items():
        coverage = outcomes.coverage(level)
        held = Number(coverage.share, str(coverage), is_share=True)
        rows.append((str(name), held, share(outcomes.typical_miss), took_cell(outcomes.bias)))
    return Table(
        title, (first_header, say("record.range-held", level=level), "Typical miss", "Typically took"), rows
    )


def took_cell(ratio: float) -> Number:
    return Number(ratio - 1, str(took(ratio)), is_share=True)
