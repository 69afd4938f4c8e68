"""The dialogs for retooling a worker: its new job, then its old one, with the effects (E2)."""

from collections import Counter
from collections.abc import Sequence

from nineTox.rules.knowledge.order_building import preview_orders, retooling_everywhere
from nineTox.rules.knowledge.preview import refusal_reason
from nineTox.rules.model.orders import Retool
from nineTox.rules.model.terms import RESOURCES, PlanetId, Refusal, Resource
from nineTox.rules.model.view import View
from nineTox.ui.phrases import SHORT_NAMES
from nineTox.ui.widgets.dialogs import Choice, Choose


def new_job_dialog(view: View, at: PlanetId) -> Choose[Resource]:
    """The dialog for a worker's new job. Raises `Refusal` if the planet can make no change."""
    planet, most = view.planets[at], view.galaxy.worlds[at].most_jobs
    region, choices, reason = view.supply.region_at(at), [], "No worker there could change job."
    zones, units = view.supply.zones, view.army.units
    short = Counter(
        resource
        for unit, lacks in view.supply.lacks.items()
        if zones[units[unit].place] == zones[at]
        for resource in lacks
    )
    for new in RESOURCES:
        staffed = planet.jobs.get(new, 0)
        if staffed >= most.get(new, 0):
            continue
        for order in _changes(view, at, new):
            if refused := refusal_reason(view, order):
                reason = refused
            else:
                stock = f"{short[new]} short" if short[new] else f"{region.spare(new)} to spare"
                note = f"{staffed} of {most[new]} posts filled; {stock}"
                choices.append(Choice(new, new, note))
                break
    if not choices:
        raise Refusal(reason)
    return Choose(
        f"Retool {view.galaxy.name(at)}", choices, message="One worker is to make:", harmless=True
    )


def _changes(view: View, at: PlanetId, new: Resource) -> list[Retool]:
    return [
        Retool(at, old, new) for old in RESOURCES if old != new and view.planets[at].jobs.get(old)
    ]


def old_job_dialog(view: View, at: PlanetId, new: Resource) -> Choose[Sequence[Retool]]:
    """The dialog for which job loses a worker to `new`, here or on every planet that can."""
    here: list[Choice[Sequence[Retool]]] = []
    everywhere: list[Choice[Sequence[Retool]]] = []
    for order in _changes(view, at, new):
        try:
            here.append(Choice([order], order.old, _effect(view, [order], at)))
        except Refusal as refusal:
            here.append(Choice([order], order.old, str(refusal), enabled=False))
        if len(orders := retooling_everywhere(view, order)) > 1:
            label = f"{order.old}, on {len(orders)} planets"
            everywhere.append(Choice(orders, label, _effect(view, orders, at)))
    message = f"To make {new}, a worker gives up:"
    return Choose(f"Retool {view.galaxy.name(at)}", here + everywhere, message=message)


def _effect(before: View, orders: Sequence[Retool], at: PlanetId) -> str:
    after = preview_orders(before, orders).after or before
    was, now = (view.supply.region_at(at) for view in (before, after))
    short = [sum(map(len, view.supply.lacks.values())) for view in (before, after)]
    parts = [f"shortages {short[0]}→{short[1]}"] if short[0] != short[1] else []
    spares = [
        f"{SHORT_NAMES[each]} {was.spare(each)}→{now.spare(each)}"
        for each in RESOURCES
        if was.spare(each) != now.spare(each)
    ]
    parts += [f"spare {', '.join(spares)}"] if spares else []
    return "; ".join(parts) or "no change in what is spare or short"
