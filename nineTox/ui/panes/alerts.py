"""The warnings shown for a place, such as a blockade, a shortage or the threat of a raid."""

from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.knowledge.planets import starvation
from nineTox.rules.knowledge.shortages import Shortage
from nineTox.rules.knowledge.supply_flows import ranked_regions, sole_products
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.panes.view_cache import ViewCache


def alerts(views: ViewCache, spot: Place, *, brief: bool) -> list[str]:
    """A spot's warnings, the most pressing first. If `brief`, shortages omit their causes."""
    view = views.view
    found = []
    if view.battle and view.battle.place in views.places(spot):
        found.append("A battle is being fought here.")
    if spot in view.galaxy.surfaces:
        planet = view.planets[spot]
        if planet.blockaded:
            found.append("Blockaded: no supply gets in or out.")
            fleet, garrison = view.bars[view.galaxy.orbit(spot)], view.bars.get(spot)
            if loss := garrison and starvation(view.board, fleet.power, garrison.power):
                found.append(f"Its garrison loses {loss} a turn.")
        if planet.idle:
            found.append("Just taken: idle until its holder's next turn.")
    for place in views.places(spot):
        if (own := views.owner_view(place)) and (short := views.shortages_at(own, place)):
            found += [_summed_up(short)] if brief else _explained(short)
    if spot in view.galaxy.surfaces and (own := views.owner_view(spot)):
        found += _planet_alerts(views, own, spot)
    return list(dict.fromkeys(found))


def _summed_up(short: list[Shortage]) -> str:
    resources = list(dict.fromkeys(each.resource for each in short))
    wanting = listed(resources) if len(resources) < 3 else f"{len(resources)} resources"
    return f"{counted(len({each.unit for each in short}), 'unit')} short of {wanting}."


def _explained(short: list[Shortage]) -> list[str]:
    causes: dict[str, list[Shortage]] = {}
    for each in short:
        causes.setdefault(each.reason, []).append(each)
    return [f"{_summed_up(alike).removesuffix('.')}: {reason}." for reason, alike in causes.items()]


def _planet_alerts(views: ViewCache, own: View, at: Place) -> list[str]:
    found = []
    if not own.planets[at].blockaded and at not in ranked_regions(own)[0].planets:
        found.append("Cut off from the main region.")
    if not own.ending and (raiders := views.threats(own).raids.get(at)):
        found.append(f"Open to a raid by {raiders} power.")
    if not own.ending and (invaders := views.threats(own).mustered.get(at)):
        held, now = (
            own.power_at(at),
            views.threats(own).attacks.get(at, 0),
        )
        if invaders > held:
            source = f" ({now} now, more once healed or shipped)" if invaders > now else ""
            found.append(f"{invaders} could invade{source}.")
        elif at in views.threats(own).blockades:
            found.append("Open to a blockade.")
    if sole := sole_products(own, at):
        found.append(f"The only source of {listed(sole)}.")
    return found
