"""Wars of random orders, lawful and not, some with teams, perks or a referee's edits."""

import random
from functools import cache
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from nineTox.chronicle.loading import load
from nineTox.chronicle.news import EVERYTHING, news_lines
from nineTox.chronicle.records import Entry, giver, header_for
from nineTox.chronicle.story import story
from nineTox.chronicle.war_log import WarLog
from nineTox.cli import main
from nineTox.rules.engine import decide
from nineTox.rules.events import Event, fold
from nineTox.rules.invariants import broken_invariants, ruleset_faults, scenario_faults
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.imagine import imagine
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.knowledge.supply import shortages
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.orders import Act, TurnOrder
from nineTox.rules.model.referee import Edit
from nineTox.rules.model.state import state_hash
from nineTox.rules.model.terms import Refusal
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from tests.kit import CLASSIC, War, guard
from tests.play.wars import saved
from tests.rules.chaos import opening, wild_act, wild_order

WITH_PERKS = (12, 15, 17, 19)
SEEDS = (*range(12), *WITH_PERKS)
REFEREED = (8, 9, 10, 11, 12, 19)
TEAMS = {6: "ABAB", 7: "AABB", 10: "AABC", 11: "ABAB", 15: "ABAB"}


def start_of(seed):
    return opening(seed, TEAMS.get(seed), perks=seed in WITH_PERKS)


@cache
def tries(seed):
    """For each order tried: the state before, its first bytes, the order, and what came of it."""
    chance, state, tried = random.Random(seed), start_of(seed), []
    packed = changing_part(state)
    while not state.ending:
        by_referee = seed in REFEREED and (state.awaited or chance.random() < 0.1)
        order = (wild_act if by_referee else wild_order)(chance, view(state, state.decider))
        before = state
        try:
            events, state = decide(state, order, SeededDice(seed))
            tried.append((before, packed, order, (events, state)))
            packed = changing_part(state)
        except Refusal as refusal:
            tried.append((before, packed, order, str(refusal)))
    return tried


def changing_part(state):
    return msgspec.msgpack.encode(replace(state, scenario=None, ruleset=None))


def accepted(seed):
    return [result for *_, result in tries(seed) if not isinstance(result, str)]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_invariants_hold_and_the_log_folds_to_the_live_state(seed):
    folded = start_of(seed)
    for events, state in accepted(seed):
        assert broken_invariants(state) == []
        logged = msgspec.msgpack.decode(msgspec.msgpack.encode(events), type=tuple[Event, ...])
        folded = fold(folded, logged)
        assert changing_part(folded) == changing_part(state)
    assert state_hash(folded) == state_hash(state)
    assert len(state.history) > (5 if seed < 6 else 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_order_changes_the_state_that_it_was_given_and_a_refusal_says_why(seed):
    for before, packed in {id(each[0]): each[:2] for each in tries(seed)}.values():
        assert changing_part(before) == packed
    for *_, result in tries(seed):
        assert not isinstance(result, str) or result.endswith(".")
    assert 100 < len(accepted(seed)) < len(tries(seed)) / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_preview_from_the_view_alone_refuses_just_what_the_engine_does(seed):
    for before, _, order, result in tries(seed):
        if before.question is None and isinstance(order, TurnOrder):
            try:
                preview(view(before, before.turn), order)
                assert not isinstance(result, str)
            except Refusal as refusal:
                assert str(refusal) == result


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_worked_out_from_a_view_is_sound_at_every_point(seed):
    for _, state in accepted(seed)[:-1]:
        seen = view(state, state.decider)
        # A fresh copy has nothing remembered from earlier states.
        fresh = replace(state, armies=tuple(replace(army) for army in state.armies))
        assert view(fresh, state.decider) == seen
        assert len(shortages(seen)) == sum(map(len, seen.supply.lacks.values()))
        if state.awaited:
            assert seen.awaits_roll
        elif seen.question:
            assert decide(state, good_answer(seen, seen.question), SeededDice(0))
        else:
            assert view(imagine(seen), seen.side).bars == seen.bars
            assert set(threats(seen).raids) <= set(seen.held_by(seen.side))


def test_x2_every_kind_of_edit_is_made_and_none_without_its_record():
    acts = [
        (order, result[0])
        for seed in REFEREED
        for *_, order, result in tries(seed)
        if isinstance(order, Act) and not isinstance(result, str)
    ]
    assert {type(order.edit) for order, _ in acts} == set(get_args(Edit))
    assert all(events[0].note == order.note for order, events in acts)


@pytest.mark.parametrize("seed", [*TEAMS, 8, 9, 12, 19])
def test_such_a_war_is_saved_verified_told_and_exported(seed):
    start = start_of(seed)
    log = WarLog(header_for(start.scenario, start.ruleset, ("human",) * 4, seed))
    for before, _, order, result in tries(seed):
        if not isinstance(result, str):
            log.add(Entry(giver(before, order), order, result[0]), result[1])
    path = saved(log)
    assert load(path).log.state == log.state
    assert main(["verify", str(path)]) == 0
    for viewer in (EVERYTHING, None, 0):
        assert "## The reckoning" in story(log, "War", viewer)
        assert news_lines(log, viewer, 0)
    assert not any(set(each.sides) in map(set, log.teams.groups) for each in log.state.history)


def test_each_call_lists_everything_that_is_broken():
    sound = War(units={"Alba": [guard()]}).state
    state = sound.with_units(0, [1], place=1).with_planet(0, fresh=1, blockaded=True)
    assert len(broken_invariants(state)) == 4
    assert broken_invariants(state, since=sound) == broken_invariants(state)
    lost = replace(state.scenario, galaxy=replace(state.galaxy, lanes=((0, 7),)))
    assert scenario_faults(lost, replace(CLASSIC, doctrines={})) == [
        "a lane leads nowhere",
        "a doctrine is not in the ruleset",
    ]
    assert (ruleset_faults(CLASSIC), len(ruleset_faults(replace(CLASSIC, doctrines={})))) == (
        [],
        1,
    )
