"""Seedesk as it is used, beside its peers: finished work estimates the work that comes next.

The streams' folder holds catalogue.json and a CSV file for each stream. docs/evidence/time-order.md has the
format, the method and the figures.
"""

import argparse
import json
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pandas as pd

from seedesk import read_history
from seedesk.evaluation.holdouts import Holdout
from seedesk.evaluation.outcomes import Outcomes
from seedesk.evaluation.replay import replay
from seedesk.history.times import project_times
from seedesk.models.choice import ModelChoice
from tests.benchmarks import time_order_peers as peers
from tests.benchmarks.public_sets import interval_score

LEVEL = 0.8
OWN, GROUP = "Own estimate", "Group"
MOST_KNOWN = 5000
MOST_LEFT = 500
SMALLEST_GROUP = 150
CHANGE = 0.6


@dataclass(frozen=True)
class Protocol:
    """Numbers of rows, for one kind of stream."""

    fewest_known: int
    next_rows: int
    plans: tuple[int, ...]
    newest: int
    """What the second form of each peer sees."""
    steady: int
    changed: int


PROTOCOLS = {
    "projects": Protocol(fewest_known=12, next_rows=4, plans=(4, 12), newest=20, steady=30, changed=10),
    "tasks": Protocol(fewest_known=200, next_rows=50, plans=(20, 200), newest=200, steady=1100, changed=100),
}


@dataclass(frozen=True)
class Stream:
    name: str
    entry: dict
    table: pd.DataFrame
    """Oldest first."""

    @cached_property
    def history(self):
        roles = {"own_estimate": OWN, "group": GROUP}
        history = read_history(
            self.table,
            effort="Effort",
            date="Done",
            numeric=self.entry["numeric"],
            categorical=self.entry["categorical"],
            **{role: name for role, name in roles.items() if name in self.table},
        )
        assert len(history.table) == len(self.table), "the peers must see the same rows"
        return history

    @cached_property
    def work(self):
        table = self.table
        measure = table[OWN if OWN in table else self.entry["numeric"][0]]
        names = [name for name in (*self.entry["categorical"], GROUP) if name in table]
        codes = [table[name].value_counts(dropna=False).index.get_indexer(table[name]) for name in names]
        groups = table[GROUP].to_numpy() if GROUP in table else np.zeros(len(table))
        return peers.Work(
            table.Effort.to_numpy(float),
            measure.where(measure > 0).to_numpy(float),
            np.array(codes).T,
            groups,
        )

    def holdout(self, judged):
        """Only rows finished before the first of these are known, so none from the same date."""
        times = project_times(self.history)
        return Holdout(np.flatnonzero(times < times[judged[0]])[-MOST_KNOWN:], judged)

    def runs(self, length, fewest_known, origins):
        firsts = np.unique(np.linspace(fewest_known, len(self.table) - length, origins).astype(int))
        holdouts = (self.holdout(np.arange(first, first + length)) for first in firsts)
        return [holdout for holdout in holdouts if len(holdout.known) >= fewest_known]


def read_streams(folder):
    catalogue = json.loads((folder / "catalogue.json").read_text(encoding="utf-8"))
    return [
        Stream(name, entry, pd.read_csv(folder / f"{name}.csv", parse_dates=["Done"]))
        for name, entry in catalogue.items()
    ]


def by_kind(streams):
    for kind, protocol in PROTOCOLS.items():
        if of_kind := [stream for stream in streams if stream.entry["items"] == kind]:
            yield kind, protocol, of_kind


def peer_outcomes(peer, stream, holdouts, totalled):
    def one(holdout):
        new = stream.work[holdout.judged]
        actual = new.effort.sum(keepdims=True) if totalled else new.effort
        median, low, high = peer(stream.work[holdout.known], new).reshape(3, -1)
        return Outcomes(actual, median, {LEVEL: (low * (1 - 1e-10), high * (1 + 1e-10))})

    return Outcomes.joined(map(one, holdouts))


def contest(cases, rivals, totalled):
    """Outcomes by method, Seedesk first, for a list of streams with their holdouts."""
    ours = partial(replay, totals=totalled)
    joined = {"Seedesk": [ours(stream.history, ModelChoice(), holdouts) for stream, holdouts in cases]}
    for name, peer in rivals.items():
        joined[name] = [peer_outcomes(peer, stream, holdouts, totalled) for stream, holdouts in cases]
    return {name: Outcomes.joined(parts) for name, parts in joined.items()}


def print_standings(title, contests):
    """The peer with the best geometric mean over all lines is the one that each line is set against."""
    methods = list(next(iter(contests.values())))
    figures = np.array(
        [
            [(each.log_error, interval_score(each, LEVEL), each.held(LEVEL).mean()) for each in line.values()]
            for line in contests.values()
        ]
    )
    overall = np.column_stack([np.exp(np.log(figures[..., :2]).mean(axis=0)), figures[..., 2].mean(axis=0)])
    by_error, by_score = 1 + overall[1:, :2].argmin(axis=0)
    print(f"\n## {title}\n\nBest peer by error: {methods[by_error]}. By score: {methods[by_score]}.\n")
    print(
        "| Stream | Error | ÷ peer's | Score | ÷ peer's | Held | Peer held |\n|---|---|---|---|---|---|---|"
    )
    for name, line in zip([*contests, "**All**"], [*figures, overall], strict=True):
        error, score, held = line[0]
        print(
            f"| {name} | {error:.3f} | {error / line[by_error, 0]:.2f} | {score:.3f} "
            f"| {score / line[by_score, 1]:.2f} | {held:.0%} | {line[by_score, 2]:.0%} |",
            flush=True,
        )


def next_rows(streams, origins):
    for kind, protocol, of_kind in by_kind(streams):
        rivals = peers.with_newest(peers.FOR_ROWS, protocol.newest)
        rivals |= {"boosted trees": peers.boosted_trees} if kind == "tasks" else {}
        contests = {
            stream.name: contest(
                [(stream, stream.runs(protocol.next_rows, protocol.fewest_known, origins))], rivals, False
            )
            for stream in of_kind
        }
        print_standings(f"The next {protocol.next_rows} {kind}, one by one", contests)


def totals(streams, origins):
    for kind, protocol, of_kind in by_kind(streams):
        rivals = peers.with_newest(peers.FOR_TOTALS, protocol.newest)
        contests = {
            f"{stream.name}, {length}": contest([(stream, holdouts)], rivals, True)
            for stream in of_kind
            for length in protocol.plans
            if (holdouts := stream.runs(length, protocol.fewest_known, origins))
        }
        print_standings(f"The total of the next {kind}", contests)


def rest_of_group(streams, _origins):
    def holdouts(stream, done):
        for rows in stream.table.groupby(GROUP).indices.values():
            if len(rows) >= SMALLEST_GROUP:
                left = rows[round(done * len(rows)) :]
                yield stream.holdout(left[:: -(-len(left) // MOST_LEFT)])

    grouped = [stream for stream in streams if GROUP in stream.table]
    if grouped:
        rivals = peers.with_own_group(peers.FOR_TOTALS)
        contests = {
            f"{done:.0%} done": contest(
                [(each, list(holdouts(each, done))) for each in grouped], rivals, True
            )
            for done in (0.1, 0.25, 0.5)
        }
        print_standings("The total of what is left of a group", contests)


def drift(streams, origins):
    """Shuffling removes a stream's own changes, so that the one which is put in can be measured."""
    for kind, protocol, of_kind in by_kind(streams):
        known = protocol.steady + protocol.changed
        holdouts = [Holdout(np.arange(known), np.arange(known, known + protocol.changed))]
        rivals, trials = peers.with_newest(peers.FOR_ROWS, protocol.newest), []
        for stream in (each for each in of_kind if len(each.table) >= known + protocol.changed):
            for seed in range(max(origins // 5, 2)):
                table = stream.table.sample(known + protocol.changed, random_state=seed, ignore_index=True)
                table["Done"] = pd.date_range("2021-01-01", "2025-01-01", len(table)).floor("h")
                factor = CHANGE ** (-1) ** seed
                changed = table.assign(
                    Effort=table.Effort * np.where(table.index < protocol.steady, 1, factor)
                )
                before, after = (
                    contest([(replace(stream, table=each), holdouts)], rivals, False)
                    for each in (table, changed)
                )
                trials.append([_following(before[name], after[name], factor) for name in after])
        print(f"\n## After a change in the last {protocol.changed} of {known:,} {kind}\n")
        print("| Method | Followed | Held | Error | Error with no change |\n|---|---|---|---|---|")
        for name, means in zip(["Seedesk", *rivals], np.mean(trials, axis=0), strict=True):
            print("| {} | {:.0%} | {:.0%} | {:.3f} | {:.3f} |".format(name, *means), flush=True)


def _following(before, after, factor):
    followed = np.log(after.median / before.median).mean() / np.log(factor)
    return followed, after.held(LEVEL).mean(), after.log_error, before.log_error


PARTS = {"next": next_rows, "totals": totals, "groups": rest_of_group, "drift": drift}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=Path, default=Path("../shared/data/streams"), help="their folder")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--origins", type=int, default=30, help="moments in each stream to estimate from")
    options = parser.parse_args(arguments)
    streams = read_streams(options.streams)
    for part in options.parts:
        PARTS[part](streams, options.origins)


if __name__ == "__main__":
    main()
