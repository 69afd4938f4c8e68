"""What holds for every level: lawful orders, no secrets, no memory but the turn's."""

import os
import subprocess
import sys
from collections import Counter
from itertools import chain, islice, takewhile
from typing import get_args

import pytest
from msgspec.structs import replace

from benchmarks.bots import BOTS
from benchmarks.ladder import Idle
from nineTox.ai import LEVELS as ON_OFFER
from nineTox.ai import TEMPERAMENTS, make_player
from nineTox.errors import GameError
from nineTox.rules.model import orders
from nineTox.rules.model.agency import Mole
from nineTox.rules.model.army import Briefing
from nineTox.rules.model.state import opening_state, state_hash
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.sections.views import view
from tests.ai.play import LEVELS, final, moves, opening
from tests.kit import CLASSIC, War, fleet, guard, marine
from tests.rules import chaos
from tests.rules.chaos import melee


def test_every_level_and_temperament_on_offer_can_be_made_and_opens_its_turn():
    specs = [f"{level}:{each}" for level in ON_OFFER if level != "random" for each in TEMPERAMENTS]
    for spec in (*ON_OFFER, *specs, " Admiral : Raider : 4 "):
        assert isinstance(make_player(spec, 1).choose(view(opening("skirmish"), 0)), orders.Order)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("general", "no AI called 'general'"),
        ("", "no AI called ''"),
        ("captain:sly", "no temperament called 'sly'"),
        ("captain:raider:besieger", "no temperament"),
        ("captain:4", "Only the admiral"),
        ("random:raider", "no temperament and no budget"),
        ("admiral:0", "from 1 to 100"),
        ("admiral:-3", "from 1 to 100"),
        ("admiral:" + "9" * 5000, "from 1 to 100"),
    ],
)
def test_a_bad_spec_names_its_cause(spec, cause):
    with pytest.raises(GameError, match=cause):
        make_player(spec, 1)


@pytest.mark.parametrize("seed", range(4))
def test_no_order_is_refused_in_a_crowded_war_of_all_levels(seed):
    players = [LEVELS[(side + seed) % len(LEVELS)] for side in range(4)]
    assert final(opening_state(melee(), CLASSIC), players, seed).ending


@pytest.mark.parametrize("limited_from", [0, 1, 4])
def test_no_order_is_refused_under_house_rules(limited_from):
    units = replace(CLASSIC.units, limited_from=limited_from, power=(1, 4, 4, 9, 30))
    battle = replace(CLASSIC.battle, hit_from=8, soak_percent=100)
    state = opening_state(melee(), replace(CLASSIC, units=units, battle=battle, manoeuvres={}))
    assert final(state, ["captain", "random", "cadet:raider", "captain:besieger"]).ending


def test_random_gives_every_kind_of_order_but_never_concedes_or_disbands():
    given, turns = Counter(), 0
    for seed in range(12):
        for state, order in moves(chaos.opening(seed, perks=seed > 9), ["random"] * 4, seed):
            given[type(order)] += 1
            turns += isinstance(order, orders.EndTurn)
            given["in turn"] += order is not None and state.question is None
    unused = {orders.Concede, orders.Disband, orders.SetStandingOrders, orders.PlayOn}
    unused.add(orders.SetWishes)
    unused |= set(get_args(orders.TableOrder))
    assert {kind for kind in get_args(orders.Order) if not given[kind]} == unused
    assert 9 <= given["in turn"] / turns <= 15


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize("rules", ["classic", "campaign"])
@pytest.mark.parametrize("seat", [0, 1])
def test_every_level_soon_beats_a_side_that_only_ends_its_turn(level, rules, seat):
    """Keeps out an AI that sits in a stalemate."""
    players = [level, Idle(0)][:: -1 if seat else 1]
    ending = final(opening("skirmish", rules), players).ending
    assert ending.winner == seat and ending.how in ("conquest", "dominance")


@pytest.mark.parametrize("bot", BOTS.values())
def test_the_one_trick_bots_play_a_war_through(bot):
    assert final(opening("skirmish", "campaign"), [bot(1), "random"]).ending.winner == 0


@pytest.mark.parametrize("name", sorted(BOTS.keys() - {"flashpoint pickets", "militia wall"}))
def test_the_bots_whose_trick_is_in_classic_win_under_it_too(name):
    assert final(opening("skirmish", "classic"), [BOTS[name](1), "random"]).ending.winner == 0


def with_other_secrets(state, side):
    """All that `side` hides is changed, as are the coming dice."""
    army, victim = state.armies[side], 1 - side
    sectors = len(state.galaxy.sectors)
    watched = state.agencies[victim].watching
    units = {
        number: unit
        if unit.place in watched
        else replace(unit, origin=(unit.origin + 1) % sectors, name="Decoy", bloodied=True)
        for number, unit in army.units.items()
    }
    state = state.with_army(
        side,
        units=units,
        commanders=tuple(replace(each, brains=0, strategy=4) for each in army.commanders),
        briefings=(*army.briefings, Briefing("night_drop")),
    )
    planets = dict.fromkeys(state.galaxy.surfaces, 10)
    state = state.with_agency(side, resolve=0, demolitions=planets, critical_locations=planets)
    if side in state.battle_secrets and not state.battle_secrets[victim].spying:
        sealed = state.battle_secrets[side].sealed
        other = sealed and STRATEGIES[STRATEGIES.index(sealed) - 1]
        state = state.with_secrets(side, sealed=other, rally_soak=3, demolition=9)
    mole = Mole(side, victim, 0, tuple(state.armies[victim].units))
    return replace(state, moles=(*state.moles, mole), rolls=state.rolls + 1000)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", ["classic", "campaign"])
def test_the_enemys_secrets_and_the_coming_dice_change_no_decision(level, rules):
    """Keeps out an AI that uses hidden knowledge, undetected operations and seals included."""
    sealed_before = 0
    openings = [opening((12, 2, seed), rules) for seed in (3, 4, 5)]
    wars = (moves(each, [level, "captain"]) for each in openings)
    for count, (state, order) in enumerate(chain.from_iterable(wars)):
        if count >= 350 and sealed_before:
            break
        if state in openings:
            twin = make_player(level, 1)
        if order and state.decider == 0:
            assert twin.choose(view(with_other_secrets(state, 1), 0)) == order
            sealed_before += (
                1 in state.battle_secrets and state.battle_secrets[1].sealed is not None
            )
    assert sealed_before


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_made_afresh_for_each_turn_plays_the_same_war(level):
    """Keeps out an AI that gives other orders after a load."""
    turn = None
    for state, order in islice(moves(opening((12, 2, 3)), [level, "captain"]), 350):
        if turn != (state.round, state.turn):
            turn, fresh = (state.round, state.turn), make_player(level, 1)
        if order and state.decider == 0:
            assert fresh.choose(view(state, 0)) == order


def test_each_level_up_to_the_captain_uses_its_agents_in_more_turns():
    start = replace(opening((8, 2, 1), "campaign"), round=3)

    def operates(level, seed):
        played = takewhile(lambda each: each[0].turn == 0, moves(start, [level] * 2, seed))
        return any(isinstance(order, orders.Operate) for _, order in played)

    levels = ("cadet", "ensign", "lieutenant", "captain")
    turns = [sum(operates(level, seed) for seed in range(10)) for level in levels]
    assert 0 == turns[0] < turns[1] < turns[2] < turns[3] == 10


def test_a_seed_gives_the_same_war_in_a_process_with_other_hashes():
    war = "final(opening((8, 2, 1), 'campaign'), ['admiral:2', 'captain'])"
    script = f"from tests.ai.test_levels import *; print(state_hash({war}))"
    elsewhere = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONHASHSEED": "77", "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
        check=True,
    )
    here = final(opening((8, 2, 1), "campaign"), ["admiral:2", "captain"])
    assert elsewhere.stdout.strip() == state_hash(here)


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_every_level_concedes_a_hopeless_war_but_not_a_hard_one_nor_twice(level):
    def at_war(own_fleet):
        units = {"Alba orbit": own_fleet, "Brae": fleet(104), "Dun": [guard()]}
        jobs = {"Alba": {"metal": 2, "starships": 2}}
        war = War("Alba-Brae-Cull-Dun", holders="0111", units=units, jobs=jobs)
        war.fight("Alba orbit", "Dun")
        return war

    hopeless = at_war([marine()])
    assert make_player(level, 1).choose(hopeless.view()) == orders.Concede()
    assert make_player(level, 1).choose(at_war(fleet(78)).view()) != orders.Concede()
    hopeless.give(orders.Concede())
    hopeless.give(orders.PlayOn())
    assert make_player(level, 1).choose(hopeless.view()) != orders.Concede()
