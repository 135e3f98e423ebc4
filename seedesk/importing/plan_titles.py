"""Whether a table of tasks and hours is a plan, which must not be learnt from as if it had happened."""

from seedesk.common.messages import message, say
from seedesk.history.columns import Items, Role
from seedesk.importing.draft import Draft
from seedesk.importing.questions import Question
from seedesk.text.headings import has_word, heading
from seedesk.text.senses import SPENT, Sense

_SIGNS_OF_WORK = (Role.OWN_ESTIMATE, Role.STATUS, Role.DATE)
_CELLS_OF_TITLE = 9


def ask_if_plan(draft: Draft, sheet: str) -> Question | None:
    """Under a title such as Sprint backlog, plain hours with no estimate, status or day beside them are."""
    table, effort = draft.table, draft.effort
    guessed = any(column.reason == message("roles.effort") for column in draft.columns)
    shown = any(column.role in _SIGNS_OF_WORK for column in draft.columns)
    if not effort or not guessed or shown or table.recipe.effort_choices or draft.items != Items.TASKS:
        return None
    above = (text for row in range(table.header.top) for text in table.grid.texts(row)[:_CELLS_OF_TITLE])
    titles = [sheet, *above, draft.with_role(Role.TITLE) or draft.with_role(Role.NAME) or ""]
    plans = [text for text in titles if heading(text).has(Sense.ESTIMATE) or has_word(text, "plan")]
    if not plans or any(said.has(SPENT) for said in (table.headings[effort], *map(heading, titles))):
        return None
    return Question("effort", say("roles.ask.titled-plan", column=effort, title=plans[0]), ((effort, ""),))
