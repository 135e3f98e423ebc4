"""Seedesk as a scikit-learn regressor, and scikit-learn's regressors as methods."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, clone
from sklearn.cluster import KMeans
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import GammaRegressor, LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

import seedesk
from seedesk import Augmentation, Regressor, SeedeskError
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from tests.histories import history, history_of, projects

PAST, NEW = projects(40), projects(300, seed=1)
DRIVERS = ["Size", "Complexity", "Platform"]
X, Y = PAST[DRIVERS], PAST.Effort
GAPPY = pd.DataFrame(
    {"Size": [None, 200, 200], "Complexity": ["low", None, "high"], "Platform": [None, "Web", "Watch"]}
)


def by_name(*more):
    logged, coded = (FunctionTransformer(np.log), ["Size", *more]), (OneHotEncoder(), DRIVERS[1:])
    return make_pipeline(make_column_transformer(logged, coded), Ridge(0.1))


@pytest.mark.filterwarnings("ignore:.*left out")
@parametrize_with_checks([Regressor()])
def test_the_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:.*left out")
def test_column_names_are_checked():
    check_dataframe_column_names_consistency("Regressor", Regressor())


def test_the_regressor_answers_as_train_does_also_with_blanks_and_after_a_pickle():
    fitted = pickle.loads(pickle.dumps(Regressor().fit(X, Y)))
    expected = seedesk.train(history_of(PAST)).estimate(GAPPY).to_frame(0.9)
    assert fitted.predict(GAPPY) == pytest.approx(expected.estimate)
    assert fitted.predict_interval(GAPPY, 0.9) == pytest.approx(expected[["low", "high"]].to_numpy())


@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame.convert_dtypes,
        pd.DataFrame.to_numpy,
        lambda frame: frame.to_numpy().tolist(),
        lambda frame: frame.astype({"x2": "category", "x1": object}).set_axis([5] * len(frame)),
    ],
)
def test_any_form_of_a_table_with_blanks_gives_the_same(form):
    # An array has no names, and a name such as Complexity is itself a hint.
    past, new = (each.set_axis(["x0", "x1", "x2"], axis=1) for each in (X.mask(np.eye(40, 3) > 0), GAPPY))
    expected = Regressor().fit(past, Y).predict(new)
    assert Regressor().fit(form(past), Y.tolist()).predict(form(new)) == pytest.approx(expected)


def test_no_heading_or_cell_is_second_guessed_and_roles_can_be_given():
    odd = pd.DataFrame({"y": X.Size, "Actual cost": X.Size**0.5, "Guess": Y * 0.8, "Epic": np.arange(40) % 4})
    history = Regressor(own_estimate="Guess", group=3).fit(odd, Y).model_.history
    assert [column.role for column in history.inputs] == ["driver", "driver", "own_estimate", "group"]
    assert len(history.table) == 40
    with pytest.raises(ValueError, match="no column 'Gues'"):
        Regressor(own_estimate="Gues").fit(odd, Y)
    with pytest.raises(ValueError, match="“Size” must hold finite numbers"):
        Regressor().fit(X, Y).predict(X.assign(Size="big"))
    with pytest.warns(UserWarning, match="1 row was left out"):
        Regressor().fit(X, Y.mask(Y.index == 0, 0))


def test_it_works_in_scikit_learns_tools():
    assert cross_val_score(make_pipeline(FunctionTransformer(), Regressor()), X, Y, cv=4).mean() > 0.5
    grid = [{"method": ["median-effort"]}, {"method": [Ridge()], "method__alpha": [1, 1e4]}]
    search = GridSearchCV(clone(Regressor()), grid, cv=3, error_score="raise").fit(X, Y)
    assert search.best_params_["method__alpha"] == 1


def test_least_squares_from_scikit_learn_gives_the_estimates_of_ours():
    theirs, ours = (seedesk.train(history(), method) for method in (LinearRegression(), "linear"))
    assert theirs.estimate(NEW).median == pytest.approx(ours.estimate(NEW).median)


@pytest.mark.parametrize("synthetic", [None, Augmentation()])
@pytest.mark.parametrize(
    "given",
    [Ridge(), make_pipeline(StandardScaler(), Ridge()), GammaRegressor(alpha=0.01), by_name()],
    ids=str,
)
def test_a_regressor_gets_ranges_that_hold_and_is_never_touched(given, synthetic):
    before = repr(vars(given))
    model = seedesk.train(history_of(PAST), method=given, augmentation=synthetic)
    frame = model.estimate(NEW).to_frame()
    assert np.abs(np.log(frame.estimate / NEW.Effort)).mean() < 0.3 and not model.guaranteed
    assert 0.7 < NEW.Effort.between(frame.low, frame.high).mean() < 0.95
    gappy = model.estimate(GAPPY)
    assert np.isfinite(gappy.to_frame()).all(axis=None) and gappy.total().median > gappy.median.max()
    assert repr(vars(given)) == before and not hasattr(given, "n_features_in_")


def test_a_regressor_that_takes_the_logarithm_itself_is_not_given_it_twice():
    logging = TransformedTargetRegressor(Ridge(), func=np.log, inverse_func=np.exp)
    small = history_of(PAST.assign(Effort=Y / 5000))
    first, second = (seedesk.train(small, each).estimate(NEW).median for each in (logging, Ridge()))
    assert first == pytest.approx(second)


def test_a_random_regressor_gives_the_same_answer_twice_and_keeps_its_own_seed():
    forest = RandomForestRegressor(3)
    first, second = (seedesk.train(history(12), forest).estimate(GAPPY[2:]).median for _ in range(2))
    assert first == second and forest.random_state is None


def test_regressors_are_compared_beside_the_methods():
    local = make_pipeline(FunctionTransformer(lambda x: x), Ridge(500))
    table = seedesk.backtest(history(20), ["linear", Ridge(), local], augmentation=None, workers=1).table
    errors = table.set_index("title").log_error
    assert errors["Ridge()"] < errors["Ridge(alpha=500)"] and "Linear regression" in errors


class Blank(BaseEstimator):
    def fit(self, x, y):
        return self

    def predict(self, x):
        return np.full(len(x), np.nan)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (Ridge, "Give an instance"),
        (LogisticRegression(), "is neither"),
        (KMeans(), "is neither"),
        (StandardScaler(), "is neither"),
        (3, "is neither"),
        (KNeighborsRegressor(30), "could not be used on 27 rows"),
        (Ridge(alpha=-1), "alpha"),
        (by_name("Screens"), "could not be used"),
        (Blank(), "finite number"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(given, words):
    with pytest.raises(SeedeskError, match=words):
        seedesk.train(history(30), given)


def test_settings_are_the_regressors_own_and_a_file_cannot_name_one():
    with pytest.raises(SeedeskError, match="Leave out settings"):
        seedesk.train(history(), Ridge(), settings={"alpha": 3})
    with pytest.raises(SeedeskError, match="no method"):
        Model(history(), ModelChoice("scikit-learn", {"regressor": {"template": "os.system"}}))
