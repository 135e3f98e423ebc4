"""How well the model in use does: the gist of its track record."""

from seedesk.common.messages import say
from seedesk.evaluation.findings import findings, headline
from seedesk.evaluation.track_record import track_record
from seedesk.models.levels import usable_level
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, button, card, column, label, row
from seedesk.ui.widgets.views import View


class AccuracyCard(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._jobs = JobRunner(self)
        self.headline, self.ranges = label("", "heading", wrap=True), label(wrap=True)
        self._more = button("See the track record", lambda: session.go_to("Track record", "Past work"))
        self._add = button("Open the history", lambda: session.go_to("History"))
        self.setLayout(column(card(self.headline, self.ranges, STRETCH, row(self._more, self._add, STRETCH))))

    def depends_on(self) -> tuple[object, ...]:
        return self.session.model, self.session.project.confidence

    def refresh(self) -> None:
        model, wanted = self.session.model, self.session.project.confidence
        self._say(say("record.testing"), "")
        if model is None:
            self._jobs.cancel()
            return

        def work(job: Job) -> tuple[str, str]:
            record = track_record(model, usable_level(model, wanted), progress=job)
            return str(headline(record)), str(findings(record)[0])

        self._jobs.start(
            work,
            lambda found: self._say(found[0], found[1], True),
            lambda why: self._say(say("record.none"), why),
        )

    def _say(self, gist: str, ranges: str, tested: bool = False) -> None:
        self._more.setVisible(tested)
        self._add.setVisible(bool(ranges) and not tested)
        self.headline.setText(gist)
        self.ranges.setText(ranges)
