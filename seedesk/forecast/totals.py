"""The total of several items. Medians and percentiles do not add, so it is simulated.

Each item keeps its own distribution, and one shared normal factor ties their errors (a Gaussian copula).
"""

import pandas as pd

from seedesk.forecast.forecast import Forecast
from seedesk.forecast.shared_error import measure_shared_error
from seedesk.forecast.simulation import Simulation
from seedesk.history.drivers import Floats
from seedesk.models.model import Model


def simulation_of(
    model: Model, table: pd.DataFrame, items: Forecast[Floats], shared_error: float | None
) -> Simulation:
    """`items` is the forecast of each row of `table`, with any uncertain inputs."""
    shared = (
        measure_shared_error(model, table, items.median).share
        if shared_error is None
        else float(shared_error)
    )
    return Simulation(items.quantiles(), shared, model.choice.seed)
