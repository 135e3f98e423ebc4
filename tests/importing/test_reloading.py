from dataclasses import replace

import msgspec
import pandas as pd
import pytest

from seedesk import SeedeskError
from seedesk.common.progress import Cancelled
from seedesk.history.columns import Kind, Role
from seedesk.importing.changes import Change, carry_left_out, changes
from seedesk.importing.reading import import_history
from seedesk.importing.recipe import Mend, Recipe, RowMark
from tests.importing.helpers import cells, roles

HEADER = "Project,Size,Risk,Cost,Effort"
BODY = "Ash,10,Low,5,120 / Birch,25,High,9,310 / Cedar,4O,Low,7,480 / Dogwood,18,High,8,260"


def test_choices_survive_json_and_a_changed_file(saved):
    recipe = Recipe(unit="days", drop_rows=(RowMark(3),), mends=(Mend("Size", "4O", "40"),))
    first = import_history(saved(f"{HEADER} / {BODY}"), recipe.with_role("Cost", Role.DRIVER))
    stored = msgspec.json.decode(msgspec.json.encode(first.recipe), type=Recipe)
    assert stored == first.recipe
    pd.testing.assert_frame_equal(
        import_history(saved(f"{HEADER} / {BODY}"), stored).history.records, first.history.records
    )

    history = import_history(
        saved(f"A title / {HEADER.upper()} / Alder,7,Medium,3,90 / {BODY}"), stored
    ).history
    assert (history.names, cells(history, "SIZE"), history.unit) == (
        ["Alder", "Ash", "Cedar", "Dogwood"],
        [7, 10, 40, 18],
        "days",
    )
    assert (roles(history)["COST"], history.column("RISK").levels) == ("driver", ["Low", "Medium", "High"])


def test_a_reload_does_not_guess_again_except_where_the_reason_is_gone(saved):
    first = import_history(saved("Grade,Site,Effort / 1,A,10 / 2,A,25 / 3,A,31"))
    longer = " / ".join(f"{i % 3 + 1},{'AB'[i % 2]},{10 + i * 7 % 11}" for i in range(12))
    again = import_history(saved(f"Grade,Site,Effort / {longer}"), first.recipe).history
    assert (again.column("Grade").kind, roles(first.history)["Site"], roles(again)["Site"]) == (
        Kind.NUMERIC,
        "ignored",
        "driver",
    )


def test_a_reload_never_swaps_in_another_effort_unasked(saved):
    first = import_history(saved("Size,Effort,Test hours / 1,10,2 / 2,25,7 / 4,41,9"))
    with pytest.raises(SeedeskError, match="Effort is no longer"):
        import_history(saved("Size,Dev hours,Test hours / 1,8,2 / 2,18,7 / 4,32,9"), first.recipe)


def test_an_import_can_be_cancelled(saved):
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        import_history(saved(f"{HEADER} / {BODY}"), progress=cancel)


def test_changes_are_by_project_and_reasons_follow_their_project(read):
    old = replace(read(f"{HEADER} / {BODY}"), left_out={3: "Cancelled", 2: "Gone"})
    new = read(
        "Project,Size,Risk,Site,Effort / Elm,7,Low,A,90 / Dogwood,18,High,B,260 / Birch,25,High,A,333 / "
        "Cedar,4O,Low,B,480"
    )
    found = changes(old, new)
    assert (found.added, found.removed, found.changed) == (
        ["Elm"],
        ["Ash"],
        [Change("Birch", "Effort", "310", "333")],
    )
    assert (found.columns_added, found.columns_removed) == (["Site"], ["Cost"])
    assert carry_left_out(old, new).left_out == {4: "Cancelled"}
    assert not changes(old, old)


@pytest.mark.parametrize("numbered", [False, True])
def test_projects_are_known_by_their_cells_where_rows_have_only_numbers(read, numbered):
    def history(*rows):
        return read(
            " / ".join(
                [
                    "No," * numbered + "Size,Team,Effort",
                    *(f"{i}," * numbered + row for i, row in enumerate(rows, 1)),
                ]
            )
        )

    old = replace(history("10,3,120", "25,4,310", "42,6,480"), left_out={4: "Odd"})
    new = history("7,2,90", "10,3,120", "25,4,310", "42,6,500")
    found = changes(old, new)
    assert (len(found.added), found.removed, [(c.column, c.new) for c in found.changed]) == (
        1,
        [],
        [("Effort", "500")],
    )
    assert carry_left_out(old, new).left_out == {5: "Odd"}
