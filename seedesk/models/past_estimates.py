"""What a model would have said of its own past projects, without training it again."""

from seedesk.history.drivers import Floats, Integers
from seedesk.models.model import Model


def past_estimates(model: Model, rows: Integers) -> Floats:
    """Log estimates, each at the level of its own time.

    Each is made without the project itself, or with it where the history is too long to feel one.
    """
    sample, residuals = model.sample, model.predictor.residuals
    if len(residuals) == len(sample):
        return (sample.log_effort - residuals)[rows]
    to_today = 0 if sample.times is None else model.change.offsets(sample.times)[rows]
    return model.predictor.predict(sample.drivers.take(rows)) - to_today
