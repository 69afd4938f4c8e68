"""E2: choosing a worker's new job and its old one, with what the change would do."""

from typing import Final

from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Retool
from nineTox.rules.model.terms import RESOURCES, PlanetId, Refusal, Resource
from nineTox.rules.model.view import View
from nineTox.ui.dialogs import Choice, Choose

SHORT: Final[dict[Resource, str]] = {
    "metal": "metal",
    "organics": "org.",
    "crystal": "crys.",
    "arms": "arms",
    "machines": "mach.",
    "medicine": "med.",
    "electronics": "elec.",
    "starships": "ships",
}


def new_job_dialog(view: View, at: PlanetId) -> Choose[Resource]:
    """Raises the `Refusal` of a planet that can make no change at all."""
    planet, most = view.planets[at], view.galaxy.worlds[at].most_jobs
    region, choices, reason = view.supply.region_at(at), [], "It has no other job to offer."
    for new in RESOURCES:
        try:
            if most.get(new, 0) > planet.jobs.get(new, 0) and _first_change(view, at, new):
                staffed = f"{planet.jobs.get(new, 0)} of {most[new]} posts filled"
                choices.append(Choice(new, new, f"{staffed}; {region.spare(new)} to spare"))
        except Refusal as refusal:
            reason = str(refusal)
    if not choices:
        raise Refusal(reason)
    return Choose(f"Retool {view.galaxy.name(at)}", choices, message="One worker is to make:")


def _first_change(view: View, at: PlanetId, new: Resource) -> bool:
    """Whether any worker could take up a job. If all are refused, it raises the last refusal."""
    refused = None
    for order in _changes(view, at, new):
        try:
            return preview(view, order).after is not None
        except Refusal as refusal:
            refused = refusal
    if refused:
        raise refused
    return False


def _changes(view: View, at: PlanetId, new: Resource) -> list[Retool]:
    return [
        Retool(at, old, new) for old in RESOURCES if old != new and view.planets[at].jobs.get(old)
    ]


def old_job_dialog(view: View, at: PlanetId, new: Resource) -> Choose[Retool]:
    choices = []
    for order in _changes(view, at, new):
        try:
            after = preview(view, order).after or view
        except Refusal as refusal:
            choices.append(Choice(order, order.old, str(refusal), enabled=False))
        else:
            choices.append(Choice(order, order.old, _effect(view, after, at)))
    return Choose(
        f"Retool {view.galaxy.name(at)}", choices, message=f"To make {new}, a worker gives up:"
    )


def _effect(before: View, after: View, at: PlanetId) -> str:
    was, now = (view.supply.region_at(at) for view in (before, after))
    short = [sum(map(len, view.supply.lacks.values())) for view in (before, after)]
    parts = [f"shortages {short[0]}→{short[1]}"] if short[0] != short[1] else []
    spares = [
        f"{SHORT[each]} {was.spare(each)}→{now.spare(each)}"
        for each in RESOURCES
        if was.spare(each) != now.spare(each)
    ]
    parts += [f"spare {', '.join(spares)}"] if spares else []
    return "; ".join(parts) or "no change in what is spare or short"
