"""The schedule: a start, a team or the history's pace, a deadline, and people by month."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QLocale

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.estimate import Estimate
from seedesk.forecast.throughput import throughput_of
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM
from seedesk.ui.widgets.basics import STRETCH, button, column, frame, label, row, scrolled, stacked
from seedesk.ui.widgets.checked_fields import Checked, CheckedNumber, CheckedText
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.inputs import number_to_edit, typed_day
from seedesk.wording.answers import sentences
from seedesk.wording.bids import cut_sentences, pace_sentences, phases_sentence
from seedesk.wording.charts.chart import Chart
from seedesk.wording.charts.people import people_chart

_BETWEEN_DATES = re.compile(r";|,\s+(?!\d{4}\b(?![-./]))")
"""A semicolon, or a comma but for the one in “May 3, 2027”."""


class DatesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.start = CheckedText("Start", lambda text: self._set(start=typed_day(text)))
        self.deadline = CheckedText("Deadline", lambda text: self._set(deadline=typed_day(text)), "Optional")
        self.people = CheckedNumber("People", lambda number: self._set(people=number))
        self.hours = CheckedNumber("Hours a week each", lambda number: self._set(hours_per_week=number))
        self.days_off = CheckedText("Days off", self._set_days_off, "Dates, separated by ;")
        self.days = [
            button(QLocale("en").dayName(day + 1)[:2], lambda: self.week.commit(), "segment")
            for day in range(7)
        ]
        for each in self.days:
            each.setCheckable(True)
        self.week: Checked = Checked(
            "Working days", frame(row(*self.days, spacing=0, margin=2), "segments"), self._set_week
        )
        pairs = ((self.start, self.deadline), (self.people, self.hours))
        lines = (row(*((column(field, STRETCH), 1) for field in pair)) for pair in pairs)
        form = scrolled(frame(column(*lines, self.week, self.days_off, STRETCH, spacing=MEDIUM)))
        form.setFixedWidth(350)
        self.words, self.plot = label(wrap=True), Plot("People by month")
        self._begin = button(
            "Start now", lambda: self._set(start=self.session.project.plan.schedule.next_working_day())
        )
        self._empty = EmptyState("When will it be done?", "", self._begin)
        self._stack = stacked(self._empty, frame(column(self.words, (self.plot, 100), STRETCH)))
        self.lay_out(row(form, (self._stack, 1), spacing=LARGE))

    def work(self) -> Callable[[Model, Estimate], tuple[Chart | None, bool]]:
        return lambda model, estimate: (people_chart(estimate), throughput_of(model.history) is not None)

    def display(self, estimate: Estimate, shown: tuple[Chart | None, bool]) -> None:
        chart, has_pace = shown
        schedule, day = estimate.plan.schedule, region().day
        for field, value in ((self.start, schedule.start), (self.deadline, schedule.deadline)):
            field.show_value(day(value) if value else "")
        self.people.show_value(schedule.people)
        is_asked = any(notice.code == "no-pace" for notice in estimate.notices)  # by the banner above
        self.people.editor.setPlaceholderText("As lately" if has_pace else "")
        self.hours.show_value(schedule.hours_per_week)
        self.hours.editor.setPlaceholderText(
            number_to_edit(estimate.costing.hours_per_day * len(schedule.weekdays))
        )
        self.days_off.show_value("; ".join(map(day, schedule.days_off)))
        for weekday, each in enumerate(self.days):
            each.setChecked(weekday in schedule.weekdays)
        advice = say("schedule.advice.pace" if has_pace else "schedule.advice.people")
        self._empty.advice.setText("" if is_asked else advice)
        self._begin.setVisible(schedule.start is None)
        self._stack.setCurrentIndex(int(estimate.dates is not None))
        parts = pace_sentences(estimate), cut_sentences(estimate), phases_sentence(estimate)
        self.words.setText(sentences(*parts) if chart else "\n\n".join(filter(None, parts)))
        self.plot.show_chart(chart)
        self.plot.setVisible(chart is not None)

    def _set_days_off(self, text: str) -> None:
        days = map(typed_day, _BETWEEN_DATES.split(text))
        self._set(days_off=tuple(sorted(set(filter(None, days)))))

    def _set_week(self) -> None:
        self._set(weekdays=tuple(weekday for weekday, each in enumerate(self.days) if each.isChecked()))

    def _set(self, **changes: Any) -> None:
        plan = self.session.project.plan
        schedule = plan.schedule.changed(**changes)
        self.session.edit("change the dates", merge=True, plan=replace(plan, schedule=schedule))
