"""Exporting a position as a scenario, loading it, and comparing the two."""

from collections import Counter

from msgspec.structs import replace

from nineTox.play.review import turn_openings
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.race import coming_leads, lead_of, next_pay, paying_rounds
from nineTox.rules.model.orders import EndTurn
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_war
from nineTox.scenarios.position import position_text
from tests.kit import LoadedDice


def exported(state, folder):
    path = folder / "position.toml"
    path.write_text(position_text(state), "utf-8")
    return opening_state(*load_war(path))


def position(state):
    """The scores, the race, the planets and the supply. Units and lanes may be numbered anew."""
    public, galaxy = view(state, None), state.galaxy

    def where(place):
        return frozenset(galaxy.ends(place)) if place in galaxy.lane_places else place

    def supply(seen):
        regions = {it.planets: (it.workers, it.left) for it in seen.supply.regions.values()}
        briefings = dict(enumerate(seen.army.briefings))
        units = [
            (
                *(where(it.place), it.kit, it.power, it.origin, it.goal, it.may_take),
                *(seen.supply.lacks.get(it.id), briefings.get(it.briefing)),
            )
            for it in seen.army.units.values()
        ]
        return regions, Counter(units), [unit for unit in units if unit[1]]

    return {
        "time": (state.round, state.turn, public.last_round, state.board.truce, set(state.out)),
        "scores": public.scores,
        "leads": ([lead_of(public, side) for side in state.sides], coming_leads(public)),
        "flashpoints": (state.scoreboard.flashpoints, state.scoreboard.coming),
        "pay": ([next_pay(public, side) for side in state.sides], paying_rounds(public)),
        "planets": [replace(planet, sheltered=False) for planet in state.planets],
        "supply": [supply(view(state, side)) for side in state.sides],
        "perks": (state.board.perks, state.board.rulesets[0].bounties),
        "variety": replace(state.variety, storms=(), coming_storms=()),
        "storms": [
            set(map(where, it)) for it in (state.variety.storms, state.variety.coming_storms)
        ],
        "tokens": set(map(where, state.board.tokens)),
        "commanders": {
            (replace(each, unit=0, vacant_for=0), where(unit.place), unit.kit, unit.power)
            for army in state.armies
            for each in army.commanders
            if (unit := army.units.get(each.unit))
        },
    }


def differences(one, other):
    one, other = position(one), position(other)
    return {key: (one[key], other[key]) for key in one if one[key] != other[key]}


def assert_every_turn_survives_export(log, folder):
    for _, state in turn_openings(log):
        if not state.ending:
            assert_survives_export(state, folder)


def assert_survives_export(state, folder):
    """It is the same now, and through a round in which everybody only ends the turn."""
    again = exported(state, folder)
    assert differences(again, state) == {}
    besieged = any(planet.blockaded for planet in state.planets)
    state = replace(state, sabotage=())  # what agents have prepared is left out
    for _ in state.sides:
        if not state.ending:
            state, again = (decide(each, EndTurn(), LoadedDice())[1] for each in (state, again))
    # The dead have no juniors, and a siege picks among like units by their numbers.
    assert differences(again, state).keys() <= {"commanders", besieged and "supply"}
