"""A project that uses every part of the file format."""

from dataclasses import replace
from datetime import date

from seedesk import Augmentation
from seedesk.estimates.issued import change_since, with_issued, with_job
from seedesk.history.edits import leaving_out, with_project, with_value
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.example import example_project
from tests.bidding import estimated


def full_project():
    project = example_project()
    history = leaving_out(with_value(project.history, 5, "Interfaces", None), [4], "Cancelled halfway")
    history = with_project(history, {"Project": "R&D <b>pilot</b> =1+1 Größe"})
    unsure = replace(project.item, name="Unsure", spreads={"Size (function points)": (300.0, 600.0)})
    costing = Costing(95.0, "hours", "€", 7.5, 19.0, "days")
    choice = ModelChoice("kernel-ridge", {"gamma": 4.0}, Augmentation(rate=0.5), 7)
    model, saved = Model(history, ModelChoice("kernel-ridge")), ()
    for item, override in ((project.item, None), (unsure, 5000.0)):
        estimate = estimated(model, item, 0.9, costing)
        saved = with_issued(saved, estimate, "Portal", date(2027, 1, 2), "PM", "One site", override, "Risk")
    plan = Plan("Bid", (project.item, unsure, Item()), 0.3)
    saved = with_issued(saved, estimated(model, plan, 0.87), "Bid", date(2027, 1, 3))
    bid = estimated(model, replace(project.plan, budget=3000.0), costing=project.costing)
    change = change_since(model, project.saved, bid.plan.name, bid)
    saved += with_issued(project.saved, bid, bid.plan.name, date(2027, 1, 4), change=change, logo=b"PNG")
    return replace(
        project,
        other_plans=(project.plan,),
        history=history,
        source="history.csv",
        model=choice,
        confidence=0.9,
        scenarios=(unsure,),
        plan=plan,
        costing=costing,
        saved=with_job(saved, replace(saved[0], actual=4800.0)),
    )
