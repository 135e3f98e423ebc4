import gc
import weakref

from seedesk.evaluation.track_record import track_record
from seedesk.forecast.rows import forecast_rows
from seedesk.forecast.totals import in_total
from seedesk.models.choice import ModelChoice
from seedesk.models.memo import Memo
from seedesk.models.model import Model
from tests.bidding import dated_history, dated_projects


def test_only_the_newest_results_of_a_kind_are_kept():
    memo, worked = Memo(), []
    for key in ([1], [2], [1], [3], [2], [1]):
        assert memo.get("kind", lambda key=key: worked.append(key) or key, key, most=2) == key
        memo.keep("other kind", key)
    assert worked == [[1], [2], [3], [1]]


def test_a_model_is_freed_with_its_results_as_soon_as_it_is_dropped():
    model = Model(dated_history(dated_projects(40)), ModelChoice())
    gc.disable()
    try:
        in_total(model, model.history.table, forecast_rows(model, model.history.table))
        track_record(model)
        alive = weakref.ref(model)
        del model
        assert alive() is None
    finally:
        gc.enable()
