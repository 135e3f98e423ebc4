"""The price: rates, the one figure that is set and the two that follow, and the bridge to it."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import exact
from seedesk.common.messages import say
from seedesk.common.units import TIME_UNITS
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import named
from seedesk.plans.plan import Pricing
from seedesk.ui.answers.tab import Tab
from seedesk.ui.pages.plan.splits_panel import SplitsPanel
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE
from seedesk.ui.widgets.basics import STRETCH, column, frame, label, row, scrolled
from seedesk.ui.widgets.checked_fields import CheckedNumber, CheckedText
from seedesk.ui.widgets.table_views import TextTable, tighten_rows
from seedesk.wording.bids import bridge_table
from seedesk.wording.display import rate_digits

_TARGETS = {
    "price": ("Price", 1),
    "margin": ("Margin (%)", 100),
    "loss_chance": ("Chance of a loss (%)", 100),
}


class PriceTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rates = {
            name: CheckedNumber(say(f"bids.rates.{name}.other"), partial(self._set_rate, name))
            for name in ("rate", "sell")
        }
        self.currency = CheckedText("Currency", partial(self._set_rate, "currency"), "Such as €")
        self.targets = {
            name: CheckedNumber(title, partial(self._set_target, name))
            for name, (title, _) in _TARGETS.items()
        }
        self._advice, self.bridge = label("", "small", wrap=True), TextTable(say("bids.bridge.title"))
        tighten_rows(self.bridge)
        self.keep = QCheckBox("Hold the issued prices")
        self.keep.clicked.connect(self._set_keeping)
        self.splits = SplitsPanel(session)
        rates, targets = _tops(*self.rates.values(), self.currency), _tops(*self.targets.values())
        left = column(rates, targets, self._advice, row(self.keep, self.splits.tools), STRETCH)
        top = row((left, 1), (column(self.bridge, STRETCH), 1), spacing=LARGE)
        self.lay_out(scrolled(frame(column(top, (self.splits, 1)))))

    def display(self, estimate: Estimate, detail: None) -> None:
        pricing, quote = estimate.plan.pricing, estimate.quote
        is_closed = any(notice.code == "as-issued" for notice in estimate.notices)
        costing = estimate.costing if is_closed else self.session.project.costing
        for each in (*self.rates.values(), self.currency, *self.targets.values()):
            each.setEnabled(not is_closed)
        per = costing.per or estimate.unit
        for name, field in self.rates.items():
            field.title.setText(say(f"bids.rates.{name}.{per if per in TIME_UNITS else 'other'}"))
            field.show_value(getattr(costing, name))
            blended = getattr(estimate.costing, name)
            field.editor.setPlaceholderText(
                say("bids.by-roles", rate=rate_digits(blended)) if blended else ""
            )
        self.currency.show_value(costing.currency)
        for name, field in self.targets.items():
            scale, own, follows = _TARGETS[name][1], getattr(pricing, name), getattr(quote, name, None)
            own = follows or own if pricing.issued and own else own  # it has followed the scope
            field.show_value(None if own is None else scale * own)
            field.editor.setPlaceholderText("" if follows is None else exact(round(scale * follows)))
        job = named(self.session.project.saved, estimate.plan.name)
        advice = "bids.set-one" if pricing != Pricing() or not quote else "bids.from-sell-rates"
        advice = "bids.holds" if quote and quote.kept_from else advice
        self._advice.setText(say("bids.closed" if is_closed else advice, number=quote and quote.kept_from))
        self.keep.setVisible(bool(quote and job and job.latest.estimate.quote and not is_closed))
        self.keep.setChecked(not estimate.plan.reprice)
        self.bridge.setVisible((table := bridge_table(estimate)) is not None)
        if table:
            self.bridge.show_rows(table.headers, table.texts, table.numeric, stretch=0)
            self.bridge.fit_height()
        self.splits.display(estimate)

    def _set_rate(self, name: str, value: Any) -> None:
        plan, costing = self.session.project.plan, replace(self.session.project.costing, **{name: value})
        plan = replace(plan, new_rates=True) if name in self.rates else plan
        self.session.edit("change the rates", merge=True, costing=costing, plan=plan)

    def _set_keeping(self, keep: bool) -> None:
        self.session.edit(
            "hold or free the issued prices", plan=replace(self.session.project.plan, reprice=not keep)
        )

    def _set_target(self, name: str, value: float | None) -> None:
        if name != "price" and value and 0 < value < 1 and "%" not in self.targets[name].editor.text():
            raise SeedeskError(say("bids.in-percent", given=value, meant=100 * value))
        typed = value and value / _TARGETS[name][1]
        pricing = Pricing(**dict[str, Any]({name: typed}))
        self.session.edit(
            "change the price", merge=True, plan=replace(self.session.project.plan, pricing=pricing)
        )


def _tops(*fields: QWidget) -> QWidget:
    """Side by side, and level at the top when one shows a refusal."""
    return frame(row(*((column(field, STRETCH), 1) for field in fields)))
