"""Takes the manual's pictures from the real window.

xvfb-run -a -s "-screen 0 1400x900x24" .venv/bin/python build_scripts/make_screenshots.py
"""

import os
import tempfile
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from seedesk.common.resources import shipped
from seedesk.ui.application import application
from seedesk.ui.main_window import MainWindow
from seedesk.ui.progress.status_table import FINISHED, SPENT
from seedesk.ui.self_test.driving import press, settle, show_tab, type_into
from seedesk.ui.theme import theme

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
UPDATES = {10: (620, 240, 0), 17: (1240, 690, 0), 24: (1240, 1280, 390)}
"""Made-up hours of the example's first three lines, by week."""


def take(widget, name):
    settle()
    QTest.qWait(200)  # for the layout and the fading of an overlay
    widget.grab().save(str(FOLDER / f"{name}.png"))


def backdate(session, start):
    """The example has yet to begin, and an update cannot be dated in the future."""
    (job,), plan = session.project.saved, session.project.plan
    schedule = replace(
        plan.schedule, start=start, deadline=start + (plan.schedule.deadline - plan.schedule.start)
    )
    issued = job.latest.estimate
    issued = replace(issued, plan=replace(issued.plan, schedule=schedule))
    revision = replace(job.latest, issued=start, estimate=issued)
    session.edit(
        "backdate", plan=replace(plan, schedule=schedule), saved=(replace(job, revisions=(revision,)),)
    )


def main():
    application()
    theme().use("light")
    window = MainWindow()
    window.resize(1280, 760)
    window.show()
    window.open(shipped("resources/example/history.csv"))
    settle()
    wizard = window.findChild(QDialog)
    for _ in range(2):
        press(wizard, "Next")
        settle()
    take(wizard, "wizard")
    wizard.reject()

    window.files.open_example()
    take(window, "estimate")
    window.page("Estimate").tabs.setCurrentIndex(1)
    take(window, "budget")
    for title in ("Track record", "Plan"):
        window.show_page(title)
        take(window, title.lower().replace(" ", "-"))
    for title in ("Price", "Dates"):
        show_tab(window.page("Plan"), title)
        take(window, title.lower())
    start = date.today() - timedelta(weeks=max(UPDATES))
    backdate(window.session, start)
    show_tab(page := window.page("Plan"), "Progress")
    for weeks, (accounts, orders, invoices) in UPDATES.items():
        settle()
        page.tab.cells.fill([(i, SPENT, str(each)) for i, each in enumerate((accounts, orders, invoices))])
        page.tab.cells.fill([(0, FINISHED, accounts > 1000)])
        type_into(page.tab.day.editor, str(start + timedelta(weeks=weeks)))
        page.tab.day.commit()
        settle()
        page.tab.record.click()
    take(window, "progress")
    window.close_without_asking()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEEDESK_HOME"] = home
        main()
