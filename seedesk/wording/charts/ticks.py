"""Round values to label an axis with."""

import math


def even_steps(low: float, high: float, most: int) -> list[float]:
    if not high > low:
        return []
    least = (high - low) / most
    power = 10 ** math.floor(math.log10(least))
    step = next(power * each for each in (1, 2, 2.5, 5, 10) if power * each >= least)
    return [step * i for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def log_steps(low: float, high: float, most: int) -> list[float]:
    """`low` and `high` are powers of ten; the steps are the values themselves."""
    if high - low < 0.8:
        return even_steps(10**low, 10**high, most)
    powers = range(math.floor(low), math.ceil(high) + 1)
    for leading in ((1, 2, 5), (1, 3), (1,)):
        values = [
            d * 10.0**power for power in powers for d in leading if low <= power + math.log10(d) <= high
        ]
        if len(values) <= most:
            return values
    return values[:: math.ceil(len(values) / most)]
