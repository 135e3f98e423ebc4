"""Finding, by their values, the columns that were computed from the effort.

Following the effort closely is no sign: a good size does that. The sign is an identity that holds to the
rounding of the figures, which no measurement made beforehand can reach.
"""

from collections.abc import Iterator, Mapping
from itertools import compress

import numpy as np
import pandas as pd

from seedesk.common.messages import Message, message
from seedesk.history.drivers import Floats
from seedesk.text.headings import Heading
from seedesk.text.senses import Sense

Columns = Mapping[str, Floats]
Headings = Mapping[str, Heading]
_ROWS = 400
_ROWS_FOR_PAIRS = 48
_COLUMNS_FOR_PAIRS = 250
SHORT = 8
"""Up to this many projects, a close fit can be luck."""
_SUM_SLACK, _MOSTLY = 0.004, 0.8
"""Parts add up if they come this close to the whole, in this share of the rows."""
_LOWEST_RATE, _RATES_DIFFER = 20, 0.2
_BEFOREHAND = Sense.SIZE | Sense.ESTIMATE
_JUDGED = Sense.FACTOR | Sense.RATING | Sense.COUNT


def computed_from(
    effort: Floats, numbers: Columns, headings: Headings, known: set[str]
) -> dict[str, Message]:
    """The leaks among `numbers`, each with the reason. `known` are those that their heading gives away."""
    rows = spread_rows(np.flatnonzero(effort > 0), _ROWS)
    if len(rows) < 3 or np.ptp(effort[rows]) == 0:
        return {}
    y = effort[rows]
    columns = {name: values[rows] for name, values in numbers.items()}
    columns = {name: x for name, x in columns.items() if len(np.unique(x[~np.isnan(x)])) >= 3}
    found = {name: why for name, x in columns.items() if (why := _function_of(y, x, headings[name]))}
    rest = dict([(name, x) for name, x in columns.items() if name not in found][:_COLUMNS_FOR_PAIRS])
    for one, other, how in _identities(y, rest):
        if leak := _to_blame(one, other, y, rest, headings, {*known, *found}):
            found.setdefault(leak, Message(how, {"other": other if leak == one else one}))
    # Effort over a size that is not in the table still follows effort over one that is.
    rates = [name for name in found if found[name].key == "roles.ratio"]
    rates += [name for name in rest if headings[name].has(Sense.OUTCOME) and name in (*known, *found)]
    for other in rates if len(y) > 2 * SHORT else ():
        rate = np.log(rest[other])
        for name in rest if _scatter(rate) < 1.5 * _scatter(rate - np.log(y)) else ():
            x = np.log(rest[name])
            follows = min(_scatter(x - rate), _scatter(x + rate)) < _scatter(x) / 4
            if follows and name != other and _is_fine(rest[name]):
                found.setdefault(name, message("roles.near-rate", other=other))
    return found


def bands_of(values: Floats, categories: Mapping[str, np.ndarray]) -> Iterator[str]:
    """The categories whose levels cut the values into bands with no overlap at all."""
    known = np.flatnonzero(values > 0)[:2000]
    if len(known) < 20 or abs(np.sign(np.diff(values[known])).mean()) > 0.8:  # too few, or sorted by them
        return
    order = known[np.argsort(values[known], kind="stable")]
    for name, cells in categories.items():
        codes = pd.factorize(cells[order])[0]
        sizes = np.diff(np.flatnonzero(np.r_[True, codes[1:] != codes[:-1], True]))
        # The few largest projects may well share an honest level.
        if len(sizes) == len(set(codes)) <= len(codes) / 4 and sizes.max() <= len(codes) - SHORT:
            yield name


def proportional(one: Floats, other: Floats) -> bool:
    """Whether one is the other in another unit, to their rounding."""
    both = spread_rows(np.flatnonzero((one > 0) & (other > 0)), _ROWS)
    x, y = one[both], other[both]
    return len(both) >= 2 and _constant(np.log(x) - np.log(y), _step(x) / x + _step(y) / y) >= 0.9


def is_priced_from(values: Floats, work: Floats) -> bool:
    """Whether they are the work times a rate that differs as little as a firm's prices do."""
    rates = np.log(values / work)
    rates = rates[np.isfinite(rates)]
    return bool(_scatter(rates) < _RATES_DIFFER and np.median(rates) > np.log(_LOWEST_RATE))


def parts_of(total: Floats, columns: Columns) -> list[str]:
    """The columns that add up to `total`, if any do."""
    rows = spread_rows(np.flatnonzero(total > 0), _ROWS)
    y = total[rows]
    filled = {name: x for name in columns if (x := np.nan_to_num(columns[name][rows])).any()}
    smaller = {name: x for name, x in filled.items() if np.mean((x >= 0) & (x <= y)) >= 0.9 > np.mean(x == y)}
    if not 2 <= len(smaller) <= _COLUMNS_FOR_PAIRS or len(y) < 3:
        return []
    names, shares = list(smaller), np.array(list(smaller.values())).T.clip(0, y[:, None]) / y[:, None]
    # Parts usually stand side by side; where they do not, least squares finds them.
    sums = np.cumsum(np.c_[np.zeros(len(y)), shares], axis=1)
    for start in range(len(names) - 1):
        hits = (abs(sums[:, start + 2 :] - sums[:, [start]] - 1) < _SUM_SLACK).mean(axis=0)
        if hits.max() >= _MOSTLY:
            return names[start : start + 2 + int(hits.argmax())]
    if len(y) <= len(names):
        return []
    chosen = np.linalg.lstsq(shares, np.ones(len(y)))[0] > 0.5
    adds_up = np.mean(abs(shares[:, chosen].sum(axis=1) - 1) < _SUM_SLACK) >= _MOSTLY
    return list(compress(names, chosen)) if adds_up and chosen.sum() > 1 else []


def part_sets(effort: Floats, numbers: Columns, headings: Headings) -> list[list[str]]:
    """Each set of columns that adds up to the effort, as its phases or its roles do."""
    left = {name: x for name, x in numbers.items() if not headings[name].has(_BEFOREHAND | Sense.OUTCOME)}
    parts = parts_of(effort, left)
    rest = {name: x for name, x in left.items() if name not in parts}
    return [parts, *part_sets(effort, rest, headings)] if parts else []


def transforms(numbers: Columns, headings: Headings) -> dict[str, str]:
    """The columns that only repeat another on a new scale, each with that other."""
    by_order: dict[bytes, list[tuple[str, Floats]]] = {}
    found: dict[str, str] = {}
    for name in sorted(numbers, key=lambda name: headings[name].has(Sense.LOG)):
        x = numbers[name][spread_rows(np.arange(len(numbers[name])), _ROWS)]
        if len(np.unique(x[~np.isnan(x)])) < (3 if headings[name].has(Sense.ESTIMATE) else 5):
            continue
        # Such a pair has its gaps and its greatest value in the same rows.
        rivals = by_order.setdefault(np.isnan(x).tobytes() + np.nanargmax(x).tobytes(), [])
        for rival, other in rivals[:20]:
            if (len(x) > 2 * SHORT or (x == other).all()) and _same_order(x, other):
                found.setdefault(name, rival)
        rivals += [] if name in found else [(name, x)]
    return found


def _function_of(y: Floats, x: Floats, said: Heading) -> Message | None:
    known = ~np.isnan(x)
    x, y = x[known], y[known]
    short, equal = len(y) <= SHORT, np.mean(abs(x - y) <= 1e-6 * y)
    # A budget at a hundred times the effort is no estimate of it, and is tested like any other column.
    if said.has(Sense.SIZE) or (said.has(Sense.ESTIMATE) and (short or 0.5 < np.median(x / y) < 2)):
        return message("roles.equal") if equal > 0.95 and len(y) > 4 else None
    if equal >= (1 if short else 0.5):
        return message("roles.copy")
    step, ratios, spread = _step(x), np.log(x / y), _scatter(np.log(y))
    precise = np.median(step / abs(x)) < 0.1 * spread and not (short and (len(y) < 5 or step >= 0.5))
    if precise and _constant(ratios, step / abs(x) + 1e-4) >= (1 if short else 0.7):
        return message("roles.multiple")
    close = _scatter(ratios) < min(0.015, 0.03 * spread) or (not said.has(_JUDGED) and _same_order(x, y))
    return message("roles.function") if close and len(y) > 2 * SHORT else None


def _identities(y: Floats, columns: Columns) -> Iterator[tuple[str, str, str]]:
    """Pairs of which one is the effort divided by, times, or less the other, with the key that says so."""
    if len(columns) < 2 or len(y) < 4:
        return
    rows = spread_rows(np.arange(len(y)), _ROWS_FOR_PAIRS)
    names, y = list(columns), y[rows, None]
    all_x = np.array(list(columns.values())).T[rows]
    differences = [y - all_x, y / all_x - 1, 1 - all_x / y]
    forms = {
        "roles.ratio": np.hstack([y / all_x, all_x / y, np.log(y / all_x)]),
        "roles.product": y * all_x,
        "roles.difference": np.hstack([*differences, *np.abs(differences)]),
    }
    for i, name in enumerate(names):
        x, step = all_x[:, [i]], _step(columns[name])
        # A coarse column fits many formulas.
        if _scatter(x[x != 0]) > 6 * (step + 0.003 * np.median(np.nan_to_num(abs(x)))):
            for how, formulas in forms.items():
                others = {j % len(names) for j in _multiples(x, step, formulas)} - {i}
                yield from ((name, names[j], how) for j in sorted(others))


def _multiples(x: Floats, step: float, formulas: Floats) -> list[int]:
    """The columns of `formulas` of which `x` is a fixed multiple."""
    usable = np.isfinite(x / formulas) & (x != 0)
    counts = usable.sum(axis=0)
    # Sorting puts the unusable rows last, which gives each column's median at once.
    ratios = np.sort(np.where(usable, x / formulas, np.inf), axis=0)
    factors = ratios[np.minimum(counts // 2, len(x) - 1), np.arange(formulas.shape[1])]
    errors = abs(x - factors * formulas)
    hits = (usable & (errors <= 1.1 * step + 0.003 * abs(x))).sum(axis=0)
    return np.flatnonzero((counts >= 4) & (hits >= np.where(counts > SHORT, 0.7, 1) * counts)).tolist()


def _to_blame(
    one: str, other: str, y: Floats, columns: Columns, headings: Headings, known: set[str]
) -> str | None:
    """Size times rate is effort, whichever of the two was computed. Heading and figures tell which."""
    suspects = [name for name in (one, other) if not headings[name].has(_BEFOREHAND) or name in known]
    fine = [name for name in suspects if _is_fine(columns[name])]
    if one in known or other in known:
        # Cost is effort times an honest rate, but the average team is effort over duration.
        rest = [name for name in fine if name not in known and not headings[name].has(Sense.COST)]
        timed = any(headings[name].has(Sense.DURATION) for name in (one, other))
        return rest[0] if rest and timed else None

    def innocence(name: str) -> tuple[bool, bool, float]:
        x = columns[name]
        both = x > 0
        follows = np.corrcoef(np.log(x[both]), np.log(y[both]))[0, 1] if both.sum() > 2 else 0
        return not (x < 0).any(), name not in fine, float(np.nan_to_num(follows))

    return min(suspects, key=innocence, default=None)


def _is_fine(x: Floats) -> bool:
    """Fractions, nearly all different: the look of a quotient."""
    return _step(x) < 0.5 and len(np.unique(x)) > min(0.6 * len(x), 30)


def _same_order(x: Floats, y: Floats) -> bool:
    """Whether x only ever rises with y, or only falls, as its logarithm, rank or any other function does."""
    both = ~np.isnan(x + y)
    x, y = x[both], y[both]
    monotonic = any((np.diff(each[np.lexsort((each, y))]) >= 0).all() for each in (x, -x))
    return monotonic and 0.5 < len(np.unique(x)) / max(len(np.unique(y)), 1) < 2


def _constant(values: Floats, slack: Floats) -> float:
    """The share of the values that equal their median."""
    values, slack = values[np.isfinite(values)], slack[np.isfinite(values)]
    return float(np.mean(abs(values - np.median(values)) <= slack + 1e-9)) if len(values) > 1 else 0


def _scatter(values: Floats) -> float:
    """A standard deviation that outliers do not move."""
    values = values[np.isfinite(values)]
    return 1.48 * float(np.median(abs(values - np.median(values)))) if len(values) > 2 else np.nan


def _step(x: Floats) -> float:
    """The most that rounding can have moved these figures."""
    x = x[np.isfinite(x)].clip(-1e12, 1e12)
    return next((0.5 / 10**digits for digits in range(7) if (abs(x - x.round(digits)) < 1e-9).all()), 1e-7)


def spread_rows(rows: np.ndarray, most: int) -> np.ndarray:
    """An even sample of them."""
    return rows[:: max(1, -(-len(rows) // most))]
