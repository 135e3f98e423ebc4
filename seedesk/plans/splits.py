"""How effort divides among phases and roles, and the blended rates that follow from the roles."""

from dataclasses import dataclass, replace

from seedesk.history.history import History
from seedesk.plans.costing import Costing
from seedesk.plans.items import require
from seedesk.plans.plan import Plan, Shares
from seedesk.text.headings import heading
from seedesk.text.spelling import same
from seedesk.text.vocabulary import vocabulary

_JOB_TITLES = frozenset(vocabulary("plans")["splits"]["job-titles"].split())


@dataclass(frozen=True)
class Part:
    """A phase or a role."""

    name: str
    share: float
    cost: float | None = None
    sell: float | None = None
    """A role's rates, for one of `Costing.per`."""

    def __post_init__(self) -> None:
        require(0 <= self.share <= 1, "no-shares")


def history_shares(history: History, costing: Costing) -> tuple[Shares, Shares]:
    """By phase and by role: each part's sum over the finished work. Empty where no columns give it."""
    rated = {same(role.name) for role in costing.roles}
    phases: Shares = {}
    roles: Shares = {}
    for columns in history.part_sets.values():
        sums = history.table[columns].clip(lower=0).sum()
        if sums.sum() > 0:
            shares = (sums / sums.sum()).to_dict()
            like_phases = sum(map(_is_phase, columns))
            if like_phases > max(len(columns) / 2, len(rated & set(map(same, columns)))):
                phases = phases or shares
            else:
                roles = roles or shares
    return phases, roles


def parts_of(plan: Plan, history: History, costing: Costing) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    """The plan's phases and roles. A role with no rate of its own has the blended one."""
    own_phases, own_roles = history_shares(history, costing)
    rates = {same(role.name): role for role in costing.roles}

    def rated(part: Part) -> Part:
        own = rates.get(same(part.name))
        return replace(part, cost=(own and own.cost) or costing.rate, sell=(own and own.sell) or costing.sell)

    return _parts(plan.phases or own_phases), tuple(map(rated, _parts(plan.roles or own_roles)))


def blended(costing: Costing, roles: tuple[Part, ...]) -> Costing:
    """With one cost and one sell rate: the roles' weighted means. None while a role lacks its own."""
    if not (roles and costing.roles):
        return replace(costing, roles=())

    def mean(rates: list[float | None]) -> float | None:
        pairs = [(role.share, rate) for role, rate in zip(roles, rates, strict=True) if role.share]
        return sum(share * rate for share, rate in pairs if rate) if all(rate for _, rate in pairs) else None

    return replace(
        costing, rate=mean([role.cost for role in roles]), sell=mean([role.sell for role in roles]), roles=()
    )


def _is_phase(name: str) -> bool:
    said = heading(name)
    is_job = any(word.removesuffix("s") in _JOB_TITLES for word in said.other_words)
    return said.names_phase(said.senses) and not is_job


def _parts(shares: Shares) -> tuple[Part, ...]:
    whole = sum(shares.values())
    return tuple(Part(name, share / whole) for name, share in shares.items())
