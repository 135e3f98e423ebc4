import zipfile
from datetime import date

import seedesk
from seedesk.estimates.issued import with_issued
from seedesk.history.edits import leaving_out
from seedesk.importing.reading import import_history
from seedesk.importing.recipe import Mend, Recipe, RowMark
from seedesk.plans.items import Item
from seedesk.project.deleting import without_traces
from seedesk.project.project import Project
from seedesk.project.project_file import save_project
from tests.bidding import estimated
from tests.histories import projects


def saved_text(project, path):
    save_project(project, path)
    with zipfile.ZipFile(path) as archive:
        return archive.read("project.json").decode().casefold()


def test_a_deleted_row_leaves_nothing_in_the_file(tmp_path):
    table = (
        projects(20).assign(Status="Done", Screens=[str(i * 7 % 23 + 11) for i in range(20)]).astype(object)
    )
    table.loc[6] = [
        "Secret job",
        123.456,
        "high",
        "Secret platform",
        987654.3,
        "Secretly done",
        "Secret typo",
    ]
    table.to_csv(tmp_path / "past.csv", index=False)
    mends = (
        Mend("Size", "123.456", "123.457", RowMark(8, "")),
        Mend("Platform", "Secret platform", "Secret shop"),
    )
    recipe = Recipe(mends=mends, keep_rows=(RowMark(8),), statuses={"Secretly done": "finished"})
    imported = import_history(tmp_path / "past.csv", recipe)
    estimate = estimated(seedesk.train(imported.history), Item("", {"Size": 200.0}))
    saved = with_issued((), estimate, "Bid", date(2027, 1, 2))
    history = leaving_out(imported.history, [8], "Secret reason")
    traces = ["secret", "123.45", "987654"]
    before = saved_text(Project(history, recipe=imported.recipe, saved=saved), tmp_path / "a.seedesk")
    assert before.count("secret") > 8 and all(trace in before for trace in traces)

    history, recipe = without_traces(history, imported.recipe, [8])
    after = saved_text(Project(history, recipe=recipe, saved=saved), tmp_path / "a.seedesk")
    assert [trace for trace in traces if trace in after] == []
    assert len(history.table) == 19 and history.column("Platform").levels == ["Desktop", "Mobile", "Web"]
