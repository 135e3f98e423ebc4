"""One try at an import, with all that the wizard shows of it. It never refuses: it holds the refusal."""

from dataclasses import dataclass, field, replace

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, unwatched
from seedesk.history.history import History
from seedesk.importing.columns.samples import histogram, sample_values
from seedesk.importing.draft import Draft, draft_book, draft_table
from seedesk.importing.files.book import Book, open_book
from seedesk.importing.files.frames import frame_grid
from seedesk.importing.questions import Unsettled
from seedesk.importing.reading import Imported, choice_of, finish
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.importing.tables.table import find_table


@dataclass(frozen=True, eq=False)
class Attempt:
    recipe: Recipe
    book: Book | None = None
    draft: Draft | None = None
    imported: Imported | None = None
    """None while anything is open."""
    refusal: str = ""
    samples: list[str] = field(default_factory=list)
    histograms: list[list[int]] = field(default_factory=list)


def attempt(
    source: "Source | History", recipe: Recipe, last: Attempt | None = None, progress: Progress = unwatched
) -> Attempt:
    """The file is not read again if `last` opened it in the same way."""
    book = draft = imported = None
    refusal = ""
    try:
        if isinstance(source, History):
            grid = replace(frame_grid(source.records.rename_axis(None)), rows=source.records.index.to_numpy())
            draft = draft_table(find_table(grid, recipe, as_is=True), progress, as_is=True)
        else:
            same = last and (last.recipe.encoding, last.recipe.separator) == (
                recipe.encoding,
                recipe.separator,
            )
            book = last.book if last and same and last.book else open_book(source, recipe)
            draft = draft_book(book, recipe, progress)
        imported = finish(draft)
    except SeedeskError as error:
        refusal = error.question.cause if isinstance(error, Unsettled) else str(error)
    samples, histograms = [], []
    for column in draft.columns if draft else ():
        assert draft
        progress(1)
        samples.append(sample_values(column, draft.records[column.name]))
        histograms.append(histogram(column, draft.records[column.name]))
    return Attempt(recipe, book, draft, imported, refusal, samples, histograms)


def recipe_as_it_is(history: History) -> Recipe:
    """Reads a history's own records back unchanged."""
    return Recipe(unit=history.unit, columns={column.name: choice_of(column) for column in history.columns})


def retyped(old: History, recipe: Recipe, new: Imported) -> Imported:
    """What was made of a history's own records, with what it and its first `recipe` knew besides."""
    unit = recipe.unit if new.history.unit == old.unit else new.history.unit
    mends = (*recipe.mends, *(mend for mend in new.recipe.mends if mend.row is None))
    return Imported(
        replace(new.history, left_out=old.left_out),
        replace(recipe, columns=new.recipe.columns, unit=unit, mends=mends, replayed=True),
    )
