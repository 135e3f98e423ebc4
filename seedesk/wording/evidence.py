"""The evidence for an estimate in words and tables: similar projects and the cross-check."""

from collections.abc import Sequence

from seedesk.common.messages import say
from seedesk.estimates.cross_check import CrossCheck, Opinion, drivers_alone
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.similar import SimilarProject
from seedesk.models.model import Model
from seedesk.wording.answers import sentences, value_words
from seedesk.wording.display import Display
from seedesk.wording.tables import Cell, Table

_MOST_DIFFERENCES = 3


def similar_table(similar: Sequence[SimilarProject], display: Display) -> Table:
    rows: list[list[Cell]] = [
        [
            project.name,
            display.actual(project.effort),
            "" if project.adjusted is None else display.effort(project.adjusted),
            _differences(project),
        ]
        for project in similar
    ]
    headers = [
        say("evidence.name"),
        display.titled(say("evidence.actual")),
        say("evidence.at-this-size"),
        say("evidence.differs"),
    ]
    return Table(say("evidence.similar"), headers, rows, titled=False)


def cross_check_table(check: CrossCheck, estimate: Estimate) -> Table:
    display = Display.of(estimate)
    rows: list[list[Cell]] = [
        [
            source_name(opinion),
            (display.actual if opinion.source == "own" else display.effort)(opinion.effort),
            display.span(*opinion.ends, False) if opinion.ends else "",
            say(f"evidence.notes.{opinion.source}", level=estimate.level, chance=opinion.chance),
        ]
        for opinion in check.opinions
    ]
    effort = display.titled(say("display.effort"))
    headers = [say("evidence.source"), effort, say("evidence.spread"), say("evidence.meaning")]
    return Table(say("evidence.cross-check"), headers, rows)


def drivers_alone_sentence(model: Model, estimate: Estimate) -> str:
    """Empty unless the item has both drivers and an own estimate."""
    display, alone = Display.of(estimate), drivers_alone(model, estimate)
    if not alone:
        return ""
    return say("answers.drivers-alone", effort=display.words(alone[0]), span=display.span(*alone[1], False))


def source_name(opinion: Opinion) -> str:
    return say(f"evidence.sources.{opinion.source}")


def verdict(check: CrossCheck) -> str:
    if len(check.opinions) == 1:
        return say("evidence.nothing-to-check")
    if check.agrees:
        return say("evidence.agree")
    apart = (
        say(f"evidence.{opinion.side}", source=source_name(opinion), chance=opinion.chance)
        for opinion in check.opinions
        if opinion.side
    )
    return sentences(*apart, say("evidence.find-out"))


def _differences(project: SimilarProject) -> str:
    words = [
        say("evidence.difference", column=d.column, theirs=value_words(d.theirs), ours=value_words(d.ours))
        for d in project.differences[:_MOST_DIFFERENCES]
    ]
    if more := len(project.differences) - len(words):
        words.append(say("lists.more", count=more))
    return "; ".join(words) or say("evidence.no-difference")
