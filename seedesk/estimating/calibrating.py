"""From finished projects and a choice of model to a predictor with ranges."""

from seedesk.common.progress import Progress, unwatched
from seedesk.estimating.choice import ModelChoice
from seedesk.history.drivers import Sample
from seedesk.learners.protocol import Predictor
from seedesk.learners.registry import method_named
from seedesk.learners.settings import checked_settings


def calibrate(sample: Sample, choice: ModelChoice, progress: Progress = unwatched) -> Predictor:
    method = method_named(choice.method)
    settings = checked_settings(method.settings, choice.settings)
    assert method.calibrate is not None
    predictor = method.calibrate(sample, settings, progress)
    assert predictor is not None
    return predictor
