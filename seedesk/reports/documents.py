"""The way to either document, from what is on screen or from an issued revision."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.issued import Revision
from seedesk.evaluation.track_record import TrackRecord, track_record
from seedesk.history.history import History
from seedesk.models.model import Model
from seedesk.reports.client import client_document
from seedesk.reports.content import Report
from seedesk.reports.internal.context import Context
from seedesk.reports.internal.internal_document import internal_document
from seedesk.reports.internal.names import Names
from seedesk.reports.offer import offer_of
from seedesk.reports.options import DocumentOptions


@dataclass
class Documents:
    """Of one estimate. The model keeps its track record, however often the options change."""

    subject: Estimate | Revision
    history: History
    model: Callable[[], Model | None]
    """Called only where the document needs evidence, so that a revision reprints with no model."""

    def document(self, options: DocumentOptions, progress: Progress = unwatched) -> Report:
        revision = self.subject if isinstance(self.subject, Revision) else None
        estimate = self.subject.estimate if isinstance(self.subject, Revision) else self.subject
        options = _completed(options, estimate, revision)
        needs_evidence = options.reader == "internal" or options.with_method
        model = self.model() if needs_evidence else None
        if model and revision:
            # Today's evidence belongs beside an issued figure only while today's model still gives it.
            today = estimate_of(model, estimate.work, estimate.level, estimate.costing)
            model, estimate = (model, today) if _same_figures(today, estimate) else (None, estimate)
        record = self._track_record(model, estimate.level, progress) if model else None
        if options.reader == "internal":
            names = Names(self.history, options.withhold_names, estimate.plan.name)
            return internal_document(Context(estimate, names), revision, model, record, options)
        coverage = record.coverage if record else None
        share_held = coverage.share if coverage and coverage.judged else None
        return client_document(offer_of(estimate, revision, options, share_held), options.paper)

    def _track_record(self, model: Model, level: float, progress: Progress) -> TrackRecord | None:
        try:
            return track_record(model, level, progress=progress)
        except SeedeskError:
            return None  # the history is too short, which the document says


def _completed(options: DocumentOptions, estimate: Estimate, revision: Revision | None) -> DocumentOptions:
    """What is left blank comes from the estimate, or from its revision."""
    return replace(
        options,
        title=options.title.strip() or estimate.plan.name or say("documents.untitled"),
        author=options.author.strip() or (revision.author if revision else ""),
        client=options.client.strip(),
        scope=options.scope.strip() or (revision.assumptions if revision else ""),
        exclusions=options.exclusions.strip(),
        day=revision.issued if revision else options.day,
    )


def _same_figures(one: Estimate, other: Estimate) -> bool:
    pairs = zip((one.effort.median, *one.ends), (other.effort.median, *other.ends), strict=True)
    return one.provenance == other.provenance and all(math.isclose(a, b, rel_tol=1e-9) for a, b in pairs)
