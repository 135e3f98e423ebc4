from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from seedesk import read_history
from seedesk.history.columns import Role
from seedesk.importing.options import recipe_of
from seedesk.importing.reading import import_history
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Pasted
from seedesk.project.document import Document
from seedesk.project.project import Project
from seedesk.ui.self_test.driving import dialog_of, named, pick_file, press, type_into
from seedesk.ui.wizard.reload_dialog import ReloadDialog
from seedesk.ui.wizard.wizard import ImportWizard
from tests.importing.helpers import as_csv, sprints

CASES = Path(__file__).parents[1] / "importing/cases"
CLEAN = """Our <b>projects</b>
Project,Size,Risk,Platform,Experience,Cost,Effort
Ash,10,Low,Mobile,3,5,120
Birch,25,High,Mobile,1,9,310
Cedar,42,Medium,Web,4,7,480
Dogwood,18,High,Mobile,2,8,260
Total,95,,,,29,1170
"""


class Driver:
    def __init__(self, wizard, settle):
        self.wizard, self.settle, self.results = wizard, settle, []
        wizard.imported.connect(self.results.append)
        wizard.open()
        wizard.activateWindow()
        settle()

    def press(self, *texts):
        for text in texts:
            press(self.wizard, text)
            self.settle()

    def pick(self, name, text):
        box = named(self.wizard, name)
        box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
        assert box.currentIndex() >= 0
        box.activated.emit(box.currentIndex())
        self.settle()

    def select(self, *rows):
        view = self.wizard.step.view
        view.clearSelection()
        flags = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
        for row in rows:
            view.selectionModel().select(view.model().index(row, 0), flags)

    def finish(self):
        while self.wizard.next.text() == "Next":
            self.press("Next")
        self.press("Finish")
        return self.results[0].history

    @property
    def words(self):
        return " ".join(label.text() for label in self.wizard.findChildren(QLabel) if label.isVisible())


@pytest.fixture
def start(qtbot, settle, tmp_path):
    def open_wizard(source, recipe=None):
        if isinstance(source, str):
            (path := tmp_path / "history.csv").write_text(source, encoding="utf-8")
            source = path
        wizard = ImportWizard(source, recipe)
        qtbot.addWidget(wizard)
        return Driver(wizard, settle)

    return open_wizard


def test_the_guesses_untouched_give_what_python_gives(start, tmp_path):
    driver = start(CLEAN)
    assert "4 projects in 7 columns; 2 rows left out" in driver.words
    for _ in range(3):
        QTest.keyClick(driver.wizard, Qt.Key.Key_Return)
        driver.settle()
    expected = import_history(tmp_path / "history.csv")
    pd.testing.assert_frame_equal(driver.results[0].history.records, expected.history.records)
    assert driver.results[0].recipe == expected.recipe
    assert driver.wizard.minimumSizeHint().width() <= 1280 and driver.wizard.minimumSizeHint().height() <= 660


def test_cancelling_gives_nothing(start):
    driver = start(Pasted(CLEAN.replace(",", "\t")))
    driver.press("Next", "Cancel")
    assert (driver.results, driver.wizard.isVisible()) == ([], False)


def test_a_file_with_no_table_says_why_and_goes_no_further(start):
    driver = start("%PDF-1.4")
    assert "is a PDF" in driver.words and not driver.wizard.next.isEnabled()


def test_rows_are_overruled_by_keyboard_and_that_can_be_undone(start):
    driver = start(CLEAN)
    view = driver.wizard.step.view
    assert [view.model().index(row, 1).data() for row in (0, 1, 2, 6)] == [
        "Above the table",
        "Header",
        "Project",
        "Total or statistic",
    ]
    view.setFocus()
    for row in (6, 2, 3):
        driver.select(row)
        QTest.keyClick(view, Qt.Key.Key_Space)
        driver.settle()
    driver.press("Undo")
    assert driver.finish().names == ["Birch", "Cedar", "Dogwood", "Total"]


def test_sheet_and_header_row(start, tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in (
        (book.active, [["size", "effort"], [1, 5], [2, 9], [4, 20]]),
        (book.create_sheet("R&D"), [["a", "b"], ["size", 2021], [3, 7], [5, 8]]),
    ):
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    driver = start(tmp_path / "a.xlsx")
    driver.pick("Sheet", "R&D")
    driver.pick("Header row", "Row 2")
    driver.press("Next")
    assert not driver.wizard.next.isEnabled() and "Choose the column" in driver.words
    driver.pick("Effort column", "2021")
    assert driver.finish().table.to_dict("list") == {"size": [3, 5], "2021": [7, 8]}


def test_sheets_with_the_same_headings_are_read_together_or_alone(start, tmp_path):
    driver = start(sprints(tmp_path, 3))
    assert "9 tasks" in driver.words
    driver.pick("Sheet", "Sprint 2")
    assert "3 tasks" in driver.words
    driver.pick("Sheet", "All with the same headings")
    assert len(driver.finish().table) == 9


def test_the_encoding_can_be_changed(start, tmp_path):
    (tmp_path / "a.csv").write_bytes("Project,Effort\nДом,5\nb,7\n".encode("cp1251"))
    driver = start(tmp_path / "a.csv")
    driver.pick("Encoding", "Unicode (UTF-8)")
    assert "cannot be read in the encoding" in driver.words
    driver.pick("Encoding", "Cyrillic")
    assert driver.finish().names[0] == "Дом"


def test_a_chosen_encoding_holds_for_a_file_that_looks_like_unicode(start, tmp_path):
    (tmp_path / "a.csv").write_bytes(("Effort,Project\n" + "5,Créer écran\n7,Menü é").encode()[:-1])
    driver = start(tmp_path / "a.csv")
    assert driver.words.count("cannot be read in the encoding") == 1
    driver.press("Western European (Windows-1252)")
    assert driver.finish().table.Effort.tolist() == [5, 7]


def test_hours_under_a_plans_title_are_asked_about(start):
    driver = start("Sprint backlog,\n,\nTask,Hours\nMenu,2\nCart,4\nHelp,3\n")
    driver.press("Next")
    assert "titled “Sprint backlog”" in driver.words and not driver.wizard.next.isEnabled()
    driver.press("Estimate Hours")
    assert driver.finish().table.Hours.tolist() == [2, 4, 3]


def test_the_sum_of_many_columns_of_work_is_accepted_in_one_click(start):
    names = ",".join(f"{craft} days" for craft in ("Code", "Art", "Sound", "Design", "QA"))
    driver = start(f"Title,{names}\nAsh,9,4,3,2,5\nBirch,30,8,6,4,7\nCedar,21,5,9,3,4\n")
    driver.press("Next", "Estimate Total effort (days)")
    history = driver.finish()
    assert (history.names, history.table[history.effort].tolist()) == (
        ["Ash", "Birch", "Cedar"],
        [23, 55, 42],
    )


def test_columns_are_changed_many_at_once_and_a_leak_is_overruled_in_one_click(start):
    driver = start(CLEAN)
    driver.press("Next")
    assert "The cost is known only afterwards" in driver.words
    driver.press("Use as a driver anyway")
    driver.select(1, 4)
    driver.pick("Kind", "Category")
    driver.select(2, 3)
    driver.pick("Role", "Not used")
    inputs = [(column.name, column.kind) for column in driver.finish().inputs]
    assert inputs == [("Size", "categorical"), ("Experience", "categorical"), ("Cost", "numeric")]


def test_levels_are_ordered_by_keyboard(start):
    driver = start(CLEAN)
    driver.press("Next")
    driver.select(2)
    levels = named(driver.wizard, "Levels, lowest first")
    levels.setCurrentRow(0)
    for _ in range(2):
        QTest.keyClick(levels, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
        driver.settle()
    assert driver.finish().column("Risk").levels == ["Medium", "High", "Low"]


def test_a_question_shows_both_readings_and_holds_back_the_finish(start):
    driver = start("size;effort\n1,250;2,500\n3,125;4,750\n")
    driver.press("Next", "Next")
    assert not driver.wizard.next.isEnabled()
    driver.press("1,250", "1.25")
    driver.pick("Unit of effort", "Months")
    history = driver.finish()
    assert (history.table["effort"].tolist(), history.unit) == ([2.5, 4.75], "months")


def test_a_table_of_actuals_under_the_plan_is_offered(start):
    plan = "Task,Owner,Planned hours\nMenu,Ann,2\nCart,Bo,4\nHelp,Bo,3\n"
    driver = start(f"{plan}\nTask,Owner,Hours spent\nMenu,Ann,3\nCart,Bo,7\nHelp,Bo,5\n")
    driver.press("Next")
    assert "another begins in row 6" in driver.words and not driver.wizard.next.isEnabled()
    driver.press("Back", "The lower table")
    assert driver.finish().table["Hours spent"].tolist() == [3, 7, 5]


def test_an_unknown_status_with_most_of_the_work_is_asked_about(start):
    rows = (f"T{i},{'Zug' if i > 1 else 'Done'},{i + 2 if i < 6 else ''}\n" for i in range(12))
    driver = start("".join(["Task,Status,Actual hours\n", *rows]))
    driver.press("Next", "Next")
    assert not driver.wizard.next.isEnabled()
    driver.press("Finished work")
    assert len(driver.finish().table) == 6


def test_a_hidden_day_is_asked_about(start):
    driver = start(Path(__file__).parents[1] / "importing/cases/clock-cell-with-hidden-day.xlsx")
    driver.press("Next", "Next")
    assert not driver.wizard.next.isEnabled()
    driver.press("0.5 hours, as shown")
    assert driver.finish().table["Hours"].max() == 2


def test_problems_are_mended_where_they_are_listed(start):
    driver = start(CLEAN.replace("42", "4O").replace("Mobile,1", "Mobil,-1"))
    driver.press("Next", "Next", "Merge into “Mobile”")
    type_into(named(driver.wizard, "Cell B5"), "40")
    driver.press("Finish")  # with the typing not yet ended
    history = driver.results[0].history
    assert history.table["Size"].tolist() == [10, 25, 40, 18]
    assert (history.table["Experience"].isna().sum(), history.column("Platform").levels) == (
        1,
        ["Mobile", "Web"],
    )


def test_a_history_changes_its_columns_and_keeps_its_rows(start):
    first = import_history(
        Pasted("Title\nName,Size,Risk,Effort\na,1,Low,3600\nb,2,High,9000\nc,4,Low,18000"),
        Recipe(unit="seconds"),
    )
    old = replace(first.history, left_out={4: "Odd"})
    driver = start(old, first.recipe)
    driver.select(2)
    driver.pick("Role", "Not used")
    new = driver.finish()
    pd.testing.assert_frame_equal(new.records, old.records)
    assert (len(driver.wizard.steps), new.left_out, new.unit, len(new.inputs)) == (2, {4: "Odd"}, "hours", 1)
    assert (driver.results[0].recipe.unit, driver.results[0].recipe.columns["Risk"].role) == (
        "seconds",
        "ignored",
    )


def test_a_reload_shows_what_changes(qtbot, settle):
    old = import_history(Pasted(CLEAN))
    new = import_history(Pasted(CLEAN.replace("310", "333").replace("Ash,10,Low", "Elm,7,High")), old.recipe)
    dialog = ReloadDialog(old.history, new)
    qtbot.addWidget(dialog)
    dialog.open()
    settle()
    assert dialog.summary.text().startswith("1 project added, 1 project removed and 1 value changed")
    assert ("Changed", "Birch", "Effort", "310", "333") in dialog.table.texts.rows
    with qtbot.waitSignal(dialog.accepted):
        press(dialog, "Reload")


def test_the_review_opens_with_what_was_understood_and_folds_routine_notes(start, qtbot):
    driver = start(CASES / "consultancy.xlsx")
    driver.press("Next", "Next")
    review = driver.wizard.step
    assert review.summary.text().startswith("18 finished projects, 29,943 hours in all, January 2022 to")
    assert "KYC workflow 4,195 hours" in driver.words
    qtbot.waitUntil(lambda: review.plot.chart is not None)
    assert review.plot.isVisible() and review.plot.chart.across.title == "Screens"
    assert "is no driver" not in driver.words
    next(each for each in review.findChildren(QPushButton) if "routine notes" in each.text()).click()
    driver.settle()
    assert "is no driver" in driver.words


def test_a_status_is_remapped_in_one_click_and_a_reload_keeps_it(start):
    driver = start(CASES / "timer-counts.csv")
    driver.press("Next", "Next")
    assert "54 finished tasks" in driver.words and "20 open and 6 under way" in driver.words
    named(driver.wizard, "Pause: Finished").click()
    driver.settle()
    assert "60 finished tasks" in driver.words
    assert len(driver.finish().table) == 60
    assert len(import_history(CASES / "timer-counts.csv", driver.results[0].recipe).history.table) == 60


@pytest.mark.parametrize(
    ("answer", "is_driver"), [(None, False), ("Yes, use it", True), ("No, only afterwards", False)]
)
def test_a_column_that_would_decide_is_asked_about_and_never_holds_the_import_back(start, answer, is_driver):
    rng = np.random.default_rng(0)
    hours = rng.lognormal(1.5, 0.9, 60).round(1)
    touches = (hours * rng.lognormal(1, 0.15, 60)).round()
    tasks = pd.DataFrame({"Task": [f"T-{i}" for i in range(60)], "Zq": touches, "Hours spent": hours})
    driver = start(tasks.to_csv(index=False))
    driver.press("Next", "Next")
    assert "Zq: did you know this before the work began?" in driver.words and "times off" in driver.words
    if answer:
        driver.press("Yes, use it", answer)  # the question stays, so the answer can be changed
    assert driver.finish().column("Zq").is_input == is_driver


def test_a_cost_is_offered_where_the_hours_are_mostly_blank(start):
    rows = [
        f"P{i},{10 + 3 * i},{'' if i % 4 else 90 + i},£{7000 + 911 * i + 500 * (i % 3)}" for i in range(12)
    ]
    driver = start("\n".join(["Project,Screens,Actual hours,Actual cost", *rows]))
    driver.press("Next")
    assert not driver.wizard.next.isEnabled()
    driver.press("Estimate Actual cost (the cost in £)", "Next")
    assert "12 finished projects, £150,126 in all." in driver.words
    assert driver.finish().currency == "£"


def test_a_code_for_missing_is_kept_in_one_click(start):
    driver = start(CLEAN.replace("Mobile,1", "Mobile,-1"))
    driver.press("Next", "Next", "Keep the code")
    assert driver.finish().table["Experience"].tolist() == [3, -1, 4, 2]


def test_empty_columns_are_hidden_and_a_search_finds_any(start):
    header = ["Project", *(f"Field {i}" for i in range(187)), "Größe", "Effort"]
    rows = [[f"P{i}", *[""] * 187, 10 + 7 * i, 100 + 60 * i + 45 * (i % 3)] for i in range(9)]
    driver = start(as_csv([header, *rows]))
    driver.press("Next")
    step = driver.wizard.step
    assert [each.name for each in step.columns.columns] == ["Project", "Größe", "Effort"]
    type_into(step.search, "field 18")
    assert step.columns.rowCount() == 8
    type_into(step.search, "nothing")
    assert "No column matches" in driver.words
    type_into(step.search, "GROS")
    driver.pick("Role", "Not used")
    step.search.clear()
    step.show_empty.click()
    assert step.columns.rowCount() == 190 and not driver.finish().inputs


def test_a_time_log_is_added_up_and_joined_with_its_details(start):
    driver = start(CASES / "time-log.csv")
    assert "192 entries in 7 columns, added up to 8 projects" in driver.words
    driver.pick("Add up the rows by", "Client")
    assert "added up to 2 projects" in driver.words
    driver.press("Undo")
    driver.pick("Split the effort by", "User")
    driver.pick("Join details from", "Another file")
    pick_file(driver.wizard, CASES / "time-log-details.csv")
    driver.settle()
    driver.press("Next", "Next")
    assert "Maple has no match in time-log-details.csv" in driver.words
    history = driver.finish()
    expected = read_history(CASES / "time-log.csv", split_by="User", details=CASES / "time-log-details.csv")
    pd.testing.assert_frame_equal(history.records, expected.records)


def test_a_sheet_that_was_joined_unasked_stays_joined_or_can_be_let_go(start, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        for sheet, name, values in (("Bids", "Screens", [4, 9, 6]), ("Booked", "Hours", [90, 210, 95])):
            table = pd.DataFrame({"Project": ["Ash", "Birch", "Cedar"], name: values})
            table.to_excel(book, sheet_name=sheet, index=False)
    driver = start(path)
    assert "Bids" in named(driver.wizard, "Join details from").currentText()
    driver.pick("Join details from", "No second table")
    assert named(driver.wizard, "Join details from").currentText() == "No second table"
    assert "Screens" not in driver.finish().records
    driver = start(path)
    driver.wizard.state.choose(driver.wizard.state.recipe.with_role("Screens", Role.IGNORED))
    assert "Screens" in driver.finish().records


def test_what_may_be_a_log_is_asked_about(start):
    rows = [f"2025-03-{13 + i % 9},A,P{i % 3},T-{i % 6},{30 + i % 4}" for i in range(24)]
    driver = start("\n".join(["Date,User,Project,Issue,Hours", *rows]))
    driver.press("Next", "Next")
    assert not driver.wizard.next.isEnabled()
    driver.press("One row for each Issue")
    assert "6 finished tasks, 756 hours in all" in driver.words
    driver.press("The rows as they are")
    assert len(driver.finish().table) == 24


def test_a_reload_finds_the_details_that_moved_with_the_log(window, settle, tmp_path):
    (first := tmp_path / "first").mkdir()
    for name in ("time-log.csv", "time-log-details.csv"):
        (first / name).write_bytes((CASES / name).read_bytes())
    imported = import_history(first / "time-log.csv", recipe_of(details=first / "time-log-details.csv"))
    window.session.open(Document(Project.of(imported, str(first / "time-log.csv")), "Log", unsaved=False))
    moved = first.rename(tmp_path / "moved")
    with (moved / "time-log-details.csv").open("a") as details:
        details.write("Maple,35,High\n")
    window.imports.reload_from(moved / "time-log.csv")
    settle()
    assert ("Changed", "Maple", "Screens", "(blank)", "35") in dialog_of(window).table.texts.rows


def test_a_log_with_no_known_hours_is_added_up_once_they_are_chosen(start):
    driver = start("Job,Qa,Qb\nAsh,2,7\nAsh,3,1\nElm,4,9\n")
    driver.pick("Add up the rows by", "Job")
    driver.press("Next", "Estimate Qa")
    assert driver.finish().table["Qa"].tolist() == [5, 4]
