"""How often the ranges of work under way hold. docs/evidence/under-way.md has the method and the figures."""

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk import new_project, read_history, train
from seedesk.evaluation.outcomes import Outcomes
from seedesk.forecast.under_way import draw_final
from seedesk.plans.items import Item, items_of
from seedesk.plans.plan import Plan
from seedesk.plans.updates import LineStatus
from tests.benchmarks.public_sets import PublicSets, data_option, interval_score, random_splits, subset
from tests.benchmarks.time_order import GROUP, LEVEL, OWN, PROTOCOLS, read_streams

TIMES = (1, 1.5, 2.5)
SHARES_DONE = (0.1, 0.25, 0.5)
SMALLEST_PLAN, LARGEST_PLAN = 30, 400
MOST_KNOWN = 2000


def still_running(history, holdouts, own=None, **options):
    """By kind of estimate and multiple of it: whether each row that ran so far ended below, in or above."""
    sides = {}
    for holdout in holdouts:
        model = train(subset(history, holdout.known[-MOST_KNOWN:]), **options)
        new = history.table.iloc[holdout.judged]
        actual = new[history.effort].to_numpy()
        estimates = {"median": model.estimate(new).median} | ({"own": new[own].to_numpy()} if own else {})
        for kind, estimate in estimates.items():
            for times in TIMES:
                running = actual > times * estimate * (1 + 1e-6)
                low, high = model.estimate(new, spent=np.where(running, times * estimate, 0)).interval(LEVEL)
                side = (actual > high).astype(int) - (actual < low)
                sides.setdefault((kind, times), []).extend(side[running & np.isfinite(high)])
    return sides


def print_sides(title, sets):
    """The sets of one line are pooled."""
    for kind in ("median", "own"):
        cells = [np.concatenate([each.get((kind, times), []) for each in sets]) for times in TIMES]
        if len(cells[0]):
            shares = (
                f"{np.mean(side == 0):.0%} ({np.mean(side < 0):.0%}, {np.mean(side > 0):.0%}; {len(side):,})"
                for side in cells
            )
            print(f"| {title} | {kind} | {' | '.join(shares)} |", flush=True)


def rows(options):
    print("Held (below, above; rows)\n\n| Data | Estimate | At 1 | At 1.5 | At 2.5 |\n|---|---|---|---|---|")
    sets = PublicSets(options.data)
    histories = {name: sets.history(name) for name in sets.project_sets}
    for past in (3, 10, 20, 40):
        found = [
            still_running(each, random_splits(name, each, past, options.splits, 1), reference=past < 10)
            for name, each in histories.items()
            if len(each.table) >= past + 4
        ]
        print_sides(f"Projects left out, {past} known", found)
    streams = read_streams(options.data / "streams")
    for kind, protocol in PROTOCOLS.items():
        found = []
        for stream in (each for each in streams if each.entry["items"] == kind):
            length = protocol.next_rows * (1 if kind == "projects" else 4)
            origins = len(stream.table) // length if kind == "projects" else options.splits
            holdouts = stream.runs(length, protocol.fewest_known, origins)
            found.append(still_running(stream.history, holdouts, OWN if OWN in stream.table else None))
        print_sides(f"{kind.capitalize()} in time order", found)


def groups_of(stream):
    """The rows with an own estimate of each group that is large enough, evenly thinned where very large."""
    for positions in stream.table.groupby(GROUP).indices.values():
        positions = positions[stream.table[OWN].to_numpy()[positions] > 0]
        if len(positions) >= SMALLEST_PLAN and len(stream.holdout(positions).known) >= 200:
            yield positions[:: -(-len(positions) // LARGEST_PLAN)]


def tasks_before(stream, position):
    """A model of the tasks that were finished before this one, each named by its position."""
    known = stream.holdout(np.array([position])).known[-MOST_KNOWN:]
    table = stream.table.iloc[known].assign(Key=[f"T-{i}" for i in known])
    roles = {"own_estimate": OWN, "group": GROUP, "date": "Done", "name": "Key"}
    return train(read_history(table, effort="Effort", categorical=stream.entry["categorical"], **roles))


def other_groups(streams, group):
    """A model of whole projects: every other group, added up."""
    tasks = pd.concat(stream.table for stream in streams).query(f"`{OWN}` > 0 and {GROUP} != @group")
    totals = tasks.groupby(GROUP)[["Effort", OWN]].sum().reset_index(drop=True)
    return train(read_history(totals, effort="Effort", own_estimate=OWN))


def replayed_plans(streams):
    """Each group as a plan, in five forms: (form, share done, model, plan, lines done, tasks)."""
    nothing = train(new_project().history, reference=True)
    for stream in streams:
        for positions in groups_of(stream):
            tasks, issued = stream.table.iloc[positions], tasks_before(stream, positions[0])
            whole = other_groups(streams, tasks[GROUP].iloc[0])
            lines = Plan("", items_of([f"T-{i}" for i in positions], tasks, issued.history))
            figures = Plan("", [Item(values={OWN: own}) for own in tasks[OWN]])
            fixed = Plan("", [Item(effort=(own, own, own)) for own in tasks[OWN]])
            for share in SHARES_DONE:
                done = round(share * len(tasks))
                forms = {
                    "Tasks, model as issued": (issued, lines),
                    "Tasks, history reloaded": (tasks_before(stream, positions[done]), lines),
                    "Parts of one project": (whole, replace(figures, one_project=True)),
                    "No history": (nothing, replace(figures, one_project=True)),
                    "Fixed own hours": (issued, fixed),
                }
                for form, (model, plan) in forms.items():
                    yield form, share, model, plan, done, tasks


def what_is_left(model, plan, done, tasks):
    statuses = [LineStatus(effort, finished=True) for effort in tasks.Effort[:done]]
    final = draw_final(model, plan, statuses + [LineStatus()] * (len(tasks) - done))
    left = final.forecast(np.arange(len(tasks)) >= done)
    return left.median, *left.interval(LEVEL)


def earned_value(done, tasks):
    """The budget left ÷ the cost performance index, with a range from resampling the finished lines."""
    effort, own = tasks.Effort.to_numpy(), tasks[OWN].to_numpy()
    picks = np.random.default_rng(0).integers(done, size=(1000, done))
    ratios = effort[picks].sum(axis=1) / own[picks].sum(axis=1)
    return own[done:].sum() * np.array(
        [effort[:done].sum() / own[:done].sum(), *np.quantile(ratios, [0.1, 0.9])]
    )


def outcomes(figures):
    actual, median, low, high = np.array(figures).T
    return Outcomes(actual, median, {LEVEL: (low, high)})


def print_plans(cases):
    found = {}
    for form, share, model, plan, done, tasks in cases:
        actual = tasks.Effort[done:].sum()
        found.setdefault(form, {}).setdefault(share, []).append(
            (actual, *what_is_left(model, plan, done, tasks))
        )
        if form == "Fixed own hours":
            found.setdefault("Earned value", {}).setdefault(share, []).append(
                (actual, *earned_value(done, tasks))
            )
    print(f"\n{len(found['Earned value'][SHARES_DONE[0]])} plans\n")
    print("| Forecast | Error | Score | Held at 10% done | At 25% | At 50% |\n|---|---|---|---|---|---|")
    for form, by_share in found.items():
        each = [outcomes(figures) for figures in by_share.values()]
        pooled, held = Outcomes.joined(each), " | ".join(f"{one.held(LEVEL).mean():.0%}" for one in each)
        print(
            f"| {form} | {pooled.log_error:.3f} | {interval_score(pooled, LEVEL):.2f} | {held} |", flush=True
        )


def firms(options):
    """The streams of each source that has groups. SiP's project codes serve as its groups."""
    streams = {stream.name: stream for stream in read_streams(options.data / "streams")}
    sip = streams["sip"]
    entry = sip.entry | {"categorical": [name for name in sip.entry["categorical"] if name != "ProjectCode"]}
    sip = replace(sip, entry=entry, table=sip.table.rename(columns={"ProjectCode": GROUP}))
    return {"CESAW": [streams["cesaw-a"], streams["cesaw-b"]], "SiP": [sip]}


def plans(options):
    for name, streams in firms(options).items():
        print(f"\n## {name}")
        print_plans(replayed_plans(streams))


def speed(options):
    stream = firms(options)["CESAW"][0]
    model, tasks = tasks_before(stream, 3000), stream.table[3000:3200]
    plan = Plan("", items_of([""] * 200, tasks, model.history))
    statuses = [LineStatus(3, finished=True), LineStatus(3), LineStatus(3, done=0.5), LineStatus()] * 50
    seconds = []
    for _ in range(7):
        start = time.process_time()
        draw_final(model, plan, statuses).forecast().interval(LEVEL)
        seconds.append(time.process_time() - start)
    print(f"\n200 lines on {MOST_KNOWN:,} tasks: {1000 * np.median(seconds):.0f} ms of processor time")


PARTS = {"rows": rows, "plans": plans, "speed": speed}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--splits", type=int, default=15, help="of each set, and moments in each stream of tasks"
    )
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options)


if __name__ == "__main__":
    main()
