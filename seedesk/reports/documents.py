"""The way to every document, from what is on screen or from an issued revision."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.estimates.changes import Change, comparable
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.issued import Revision, Saved, SavedEstimate, change_since, named
from seedesk.estimates.standing import Standing
from seedesk.evaluation.track_record import share_held
from seedesk.history.history import History
from seedesk.models.model import Model
from seedesk.reports.client import client_document
from seedesk.reports.content import Report
from seedesk.reports.internal.context import Context, modelled_positions
from seedesk.reports.internal.internal_document import internal_document
from seedesk.reports.internal.names import Names
from seedesk.reports.offer import offer_of, offered_change
from seedesk.reports.options import DocumentOptions
from seedesk.reports.status import status_report


@dataclass
class Documents:
    """Of one estimate. The model keeps its track record, however often the options change."""

    subject: Estimate | Revision
    history: History
    model: Callable[[], Model | None]
    """Called only where the document needs evidence, so that a revision reprints with no model."""
    saved: Saved = ()
    """The project's, among which is the revision that a change request starts from."""
    status: tuple[SavedEstimate, Standing] | None = None
    """Asks for the status report. The subject is then the revision that the job is measured against."""

    @property
    def revision(self) -> Revision | None:
        return self.subject if isinstance(self.subject, Revision) else None

    @property
    def estimate(self) -> Estimate:
        return self.subject.estimate if isinstance(self.subject, Revision) else self.subject

    @property
    def earlier(self) -> Revision | None:
        """What a change request would start from. None where there can be none."""
        estimate, issued = self.estimate, named(self.saved, self.estimate.plan.name)
        if issued is None or self.status or (self.revision and not self.revision.change):
            return None
        earlier = issued.revisions[self.revision.number - 2] if self.revision else issued.latest
        return earlier if comparable(earlier.estimate, estimate) else None

    def document(self, options: DocumentOptions, progress: Progress = unwatched) -> Report:
        revision, estimate, options = self.revision, self.estimate, self.completed(options)
        if self.status:
            return status_report(*self.status, options)
        if options.changes and not self._change:
            raise SeedeskError(say("documents.no-change"))
        modelled = bool(modelled_positions(estimate))
        options = replace(options, with_method=options.with_method and modelled and not options.changes)
        if options.reader == "internal":
            model, estimate = (None, estimate) if options.changes else self._evidence()
            context = Context(estimate, Names(self.history, options.withhold_names, estimate.plan.name))
            return internal_document(context, revision, model, self._change, options, progress)
        held, change = revision.share_held if revision else None, None
        if options.with_method and held is None and (model := self._evidence()[0]):
            held = share_held(model, estimate.level, progress)
        if options.changes and self._change and self.earlier:
            override = revision.override if revision else None
            change = offered_change(self._change, self.earlier, estimate, override)
        return client_document(offer_of(estimate, revision, options, held, change))

    def _evidence(self) -> tuple[Model | None, Estimate]:
        """Today's model belongs beside an issued figure only while it still gives that figure."""
        model, estimate = self.model(), self.estimate
        if not (model and self.revision):
            return model, estimate
        today = estimate_of(model, estimate.work, estimate.level, estimate.costing)
        if not (_same_figures(today, estimate) and (estimate.lines or not estimate.is_plan)):
            return None, estimate
        # Only the notices are today's, since the issued rates are blended and give no roles' own.
        return model, replace(estimate, notices=today.notices)

    def completed(self, options: DocumentOptions) -> DocumentOptions:
        """What is left blank comes from the plan, or from its revision."""
        plan, revision = self.estimate.plan, self.revision

        def words(typed: str, kept: str) -> str:
            return typed.strip() or (kept.strip() if options.fill_blanks else "")

        return replace(
            options,
            title=words(options.title, plan.name) or say("documents.untitled"),
            author=words(options.author, revision.author if revision else ""),
            client=words(options.client, plan.client),
            scope=words(options.scope, (revision.assumptions if revision else "") or plan.scope),
            exclusions=words(options.exclusions, plan.exclusions),
            logo=revision.logo if revision else options.logo,
            day=revision.issued if revision else options.day,
        )

    @cached_property
    def _change(self) -> Change | None:
        if self.earlier is None:
            return None
        if self.revision:
            return self.revision.change
        model = self.model()
        return change_since(model, self.saved, self.estimate.plan.name, self.estimate) if model else None


def _same_figures(one: Estimate, other: Estimate) -> bool:
    pairs = zip((one.effort.median, *one.ends), (other.effort.median, *other.ends), strict=True)
    return one.provenance == other.provenance and all(math.isclose(a, b, rel_tol=1e-9) for a, b in pairs)
