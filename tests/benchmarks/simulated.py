"""Simulated histories, most of which break one of the recommended model's priors."""

import numpy as np
import pandas as pd

from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Sample
from seedesk.history.history import History

CASES = (
    "as the priors expect",
    "size alone",
    "no size effect",
    "exponent 0.5",
    "exponent 1.4",
    "irrelevant wide columns",
    "a second wide driver",
    "one strong category",
    "a mistyped effort",
    "heavy tails",
    "lopsided overruns",
    "noise grows with size",
    "noise shrinks with size",
    "little noise",
)
_EXPONENTS = {"no size effect": 0.0, "exponent 0.5": 0.5, "exponent 1.4": 1.4}
_LEVELS = ["1", "2", "3", "4", "5"]


def simulated(case, past, new, seed):
    sample = Sample.of(simulated_history(case, past, new, seed))
    return sample.take(slice(past)), sample.take(slice(past, None))


def simulated_history(case, past, new, seed):
    """The past projects of one organisation, then its new ones. No column's name says what it is."""
    rng = np.random.default_rng([seed, CASES.index(case), past])
    n = past + new
    size = rng.normal(0, 1, n)
    numeric = {"A": np.exp(5 + size)}
    ratings, category = rng.binomial(4, 0.5, (n, 3)), rng.integers(0, 3, n)
    noise = rng.normal(0, 0.4, n)
    effect = _EXPONENTS.get(case, rng.uniform(0.7, 1.1)) * size
    if case not in ("size alone", "little noise"):
        effect += ratings @ rng.normal(0, 0.12, 3) + rng.normal(0, 0.2, 3)[category]
    match case:
        case "irrelevant wide columns":
            numeric |= {name: np.exp(rng.normal(2, 1, n)) for name in "BCD"}
        case "a second wide driver":
            numeric["B"] = np.exp(rng.normal(2, 0.8, n))
            effect += rng.choice([-0.4, 0.4]) * np.log(numeric["B"])
        case "one strong category":
            effect += 1.2 * (category == 0)
        case "a mistyped effort":
            noise[0] += rng.choice([-2, -1, 1, 2]) * np.log(10)
        case "heavy tails":
            noise = 0.3 * rng.standard_t(2.5, n)
        case "lopsided overruns":
            noise = rng.exponential(0.45, n)
        case "noise grows with size":
            noise *= np.exp(0.5 * size)
        case "noise shrinks with size":
            noise *= np.exp(-0.5 * size)
        case "little noise":
            noise /= 4
    table = pd.DataFrame({**numeric, "Effort": np.exp(7 + effect + noise)})
    columns = [Column("Effort", Kind.NUMERIC, Role.EFFORT)]
    columns += [Column(name, Kind.NUMERIC, Role.DRIVER) for name in numeric]
    for name, codes in zip("RSTU", [*ratings.T, category], strict=True):
        table[name] = np.array(_LEVELS)[codes]
        columns.append(Column(name, Kind.CATEGORICAL if name == "U" else Kind.ORDINAL, Role.DRIVER, _LEVELS))
    return History(table, columns)
