"""One try at an import, with all that the wizard shows of it. It never refuses: it holds the refusal."""

from dataclasses import dataclass, field, replace

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, unwatched
from seedesk.history.history import History
from seedesk.importing.columns.samples import histogram, sample_values
from seedesk.importing.draft import Draft, draft_records
from seedesk.importing.drafting import draft_book, open_details
from seedesk.importing.files.book import Book, open_book
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.reading import Imported, choice_of, finish
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source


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
    details: Book | None = None
    question: Question | None = None
    """What would lift the refusal."""


def attempt(
    source: "Source | History", recipe: Recipe, last: Attempt | None = None, progress: Progress = unwatched
) -> Attempt:
    """The file is not read again if `last` opened it in the same way."""
    book = details = draft = imported = question = None
    refusal, last = "", last or Attempt(recipe)
    lenient = replace(recipe, replayed=True)  # a column that another sheet or header lacks is no mistake
    try:
        if isinstance(source, History):
            draft = draft_records(source.records, lenient, progress)
        else:
            as_before = (last.recipe.encoding, last.recipe.separator) == (recipe.encoding, recipe.separator)
            book = last.book if as_before and last.book else open_book(source, recipe)
            details = last.details if recipe.details and recipe.details == last.recipe.details else None
            details = details or open_details(book, recipe)
            draft = draft_book(book, lenient, progress, details)
        imported = finish(draft)
    except SeedeskError as error:
        question = error.question if isinstance(error, Unsettled) else None
        refusal = question.cause if question else str(error)
    samples, histograms = [], []
    for column, values in ((its, draft.records[its.name]) for its in draft.columns) if draft else ():
        progress(1)
        samples.append(sample_values(column, values))
        histograms.append(histogram(column, values))
    return Attempt(recipe, book, draft, imported, refusal, samples, histograms, details, question)


def recipe_as_it_is(history: History) -> Recipe:
    """Reads a history's own records back unchanged."""
    columns = {column.name: choice_of(column, keep_codes=True) for column in history.columns}
    return Recipe(unit=history.unit, columns=columns, statuses=history.statuses, items=history.items)


def retyped(old: History, recipe: Recipe, new: Imported) -> Imported:
    """What was made of a history's own records, with what it and its first `recipe` knew besides."""
    unit = recipe.unit if new.history.unit == old.unit else new.history.unit
    mends = (*recipe.mends, *new.recipe.for_other_cells().mends)
    kept = {name for name, choice in recipe.columns.items() if choice.keep_codes}
    columns = {name: replace(each, keep_codes=name in kept) for name, each in new.recipe.columns.items()}
    remapped = {value: its for value, its in new.recipe.statuses.items() if old.statuses.get(value) != its}
    recipe = replace(recipe, columns=columns, unit=unit, mends=mends, replayed=True)
    recipe = replace(recipe, statuses={**recipe.statuses, **remapped}, items=new.history.items)
    return Imported(replace(new.history, left_out=old.left_out), recipe)
