"""Sealing strategies, revealing them together, and rolling the pools (B1 to B4, C3, C8)."""

from textwrap import shorten

from msgspec.structs import replace

from nineTox.rules.events.combat import Revealed, Sealed
from nineTox.rules.events.command import BriefingEnded
from nineTox.rules.events.covert import Surveyed
from nineTox.rules.events.referee import Arranged, BoonsSet
from nineTox.rules.model.battle import PoolLine, RevealedSide
from nineTox.rules.model.orders import Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.referee import NextStrategy, TableDice
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    NEUTRAL,
    STRATEGIES,
    Faces,
    Pair,
    Refusal,
    Role,
    Side,
    Strategy,
    posture,
)
from nineTox.rules.sections.battle_math import (
    DIRECT_STRATEGY,
    TACTICS,
    Modifier,
    dice_in,
    pool_lines,
)
from nineTox.rules.sections.battle_opening import (
    LABEL,
    boons_at,
    edges_in,
    gift_soak,
    line_up,
    trait_modifier,
)
from nineTox.rules.sections.command_actions import (
    can_improvise,
    directors,
    on_site,
    rolls_best_case,
)
from nineTox.rules.sections.commanders import counsel, leader_dice, leader_of, tactics_percent
from nineTox.rules.sections.dice import hits_of
from nineTox.rules.sections.transaction import Transaction

_NO_EFFECT = Effect()


def seal_or_reveal(tx: Transaction) -> None:
    """Ask the next side for its strategy, or reveal both once they are sealed.

    A side is asked even if it has one choice, since skipping it would give its secrets away.
    """
    state = tx.state
    battle = state.fighting
    attacking, defending = (state.battle_secrets[side].sealed for side in battle.sides)
    if attacking and defending:
        _reveal(tx, (attacking, defending))
        return
    role = DEFENDER if attacking else ATTACKER if defending else battle.first
    question = strategy_question(state, battle.sides[role])
    if question.side == NEUTRAL:
        tx.emit(Sealed(NEUTRAL, question.strategies[0]))
    else:
        tx.ask(question)


def strategy_question(state: State, side: Side) -> AskStrategy:
    """The picks and the optional orders that are open to a side in the battle."""
    secrets, battle = state.battle_secrets[side], state.fighting
    forced = battle.forced if side == battle.sides[DEFENDER] else None
    leader, advised = leader_of(state, side, secrets), None if forced else counsel(state, side)
    is_open = side == NEUTRAL or state.scenario.sides[side].doctrine is not None
    by_doctrine = is_open or (leader is not None and leader.headstrong)
    imposed = forced or (advised if by_doctrine else None)
    if arranged := arranged_pick(state, side):
        imposed, advised = arranged.strategy, None
    return AskStrategy(
        side,
        strategies=(imposed,) if imposed else STRATEGIES,
        counsel=advised,
        directors=directors(state, side),
        can_improvise=can_improvise(state, side),
        can_rally=state.agencies[side].resolve > 0
        and "rally" in state.ruleset.operations
        and "rally" not in secrets.tried,
        can_drop_briefing=secrets.briefing is not None and bool(on_site(state, side)),
    )


def arranged_pick(state: State, side: Side) -> NextStrategy | None:
    """The referee's pick for a side in the battle (X2). One that names the place comes first."""
    battle = state.fighting
    if side not in battle.sides or (battle.forced and side == battle.sides[DEFENDER]):
        return None
    picks = [it for it in state.arranged_here if isinstance(it, NextStrategy) and it.side == side]
    return min(picks, key=lambda each: each.spot is None, default=None)


def seal(tx: Transaction, question: AskStrategy, order: Seal) -> None:
    if order.strategy not in question.strategies:
        who = "Your headstrong leader will only" if question.counsel else "These defenders must"
        who = "The referee has you" if arranged_pick(tx.state, tx.side) else who
        raise Refusal(f"{who} be {question.strategies[0]}.")
    tx.emit(Sealed(tx.side, order.strategy, order.own_losses))


def _reveal(tx: Transaction, strategies: Pair[Strategy]) -> None:
    state = tx.state
    battle = state.fighting
    all_secrets = [state.battle_secrets[side] for side in battle.sides]
    best_cases = [
        secrets.manoeuvre is not None and rolls_best_case(tx, secrets) for secrets in all_secrets
    ]
    revealed_sides = (
        _revealed_side(tx, ATTACKER, strategies, best_cases),
        _revealed_side(tx, DEFENDER, strategies, best_cases),
    )
    tx.emit(Revealed(revealed_sides))
    for side, secrets in zip(battle.sides, all_secrets, strict=True):
        if secrets.briefing is not None:
            tx.emit(BriefingEnded(side))
        held = state.agencies[side].boons
        if used := boons_at(tx.galaxy, held, battle.place):
            tx.emit(BoonsSet(side, tuple(boon for boon in held if boon not in used)))
    if state.arranged:
        _use_arrangements(tx, state)
    structure = battle.arena == "ground" and state.scenario.planets[battle.place].structure
    if structure and trait_modifier(structure).applies(strategies[DEFENDER], strategies[ATTACKER]):
        for side in state.sides:
            survey(tx, side, battle.place)


def _use_arrangements(tx: Transaction, state: State) -> None:
    dice = [each for each in state.arranged_here if isinstance(each, TableDice)]
    used = [*dice, *(arranged_pick(state, side) for side in state.fighting.sides)]
    if (left := tuple(each for each in state.arranged if each not in used)) != state.arranged:
        tx.emit(Arranged(left))


def survey(tx: Transaction, side: Side, planet: int) -> None:
    """Let a side know a planet's structure, if it does not already."""
    if planet not in tx.state.agencies[side].surveyed:
        tx.emit(Surveyed(side, planet))


def _manoeuvre(
    state: State, role: Role, strategies: Pair[Strategy], best_case: bool
) -> tuple[str, Effect]:
    """The name and the effect of a side's manoeuvre, or no name and no effect."""
    key = state.battle_secrets[state.fighting.sides[role]].manoeuvre
    if key is None:
        return "", _NO_EFFECT
    manoeuvre = state.ruleset.manoeuvres[key]
    effect = manoeuvre.best if best_case else manoeuvre.worst
    applies = effect.applies(strategies[role], strategies[1 - role])
    return manoeuvre.name, effect if applies else _NO_EFFECT


def _line_words(line: PoolLine) -> str:
    return f"{line.label} " + (
        f"{line.percent:+d}%" if line.percent else f"{line.hundredths // 100}"
    )


def _revealed_side(
    tx: Transaction, role: Role, strategies: Pair[Strategy], best_cases: list[bool]
) -> RevealedSide:
    """Roll one side's Tactics and its pool, and gather all that the reveal shows of it."""
    state, ruleset = tx.state, tx.ruleset
    battle = state.fighting
    side = battle.sides[role]
    secrets = state.battle_secrets[side]
    leader = leader_of(state, side, secrets)
    tactics: Faces = ()
    if leader:
        pool = leader_dice(state, side, secrets, leader.brains)
        tactics = tx.roll(side, pool, "tactics", f"the Tactics roll of {leader.name}")
    name, effect = _manoeuvre(state, role, strategies, best_cases[role])
    enemy_name, enemy_effect = _manoeuvre(state, 1 - role, strategies, best_cases[1 - role])

    structure = state.scenario.planets[battle.place].structure if battle.arena == "ground" else None
    units = state.survivors(side, secrets.units)
    stance, gift = posture(battle.arena, role), leader.gift if leader else None
    boons = boons_at(tx.galaxy, state.agencies[side].boons, battle.place)
    lineup = line_up(state.board, battle, role, units, structure, secrets, gift, boons)
    late_modifiers = []
    if tactics:
        late_modifiers.append(Modifier(TACTICS, tactics_percent(ruleset, tactics)))
    if name:
        late_modifiers.append(Modifier(name, effect.percent, effect.dice))
    if enemy_name:
        late_modifiers.append(
            Modifier(f"enemy's {enemy_name}", enemy_effect.enemy_percent, enemy_effect.enemy_dice)
        )
    lineup = replace(lineup, modifiers=(*lineup.modifiers, *late_modifiers))
    lines = pool_lines(ruleset, lineup, strategies[role], strategies[1 - role])
    dice = dice_in(lines)
    picks = f"{strategies[role]} against {strategies[1 - role]}"
    if state.referee:  # who may want to check the pool before the table rolls it
        parts = [_line_words(line) for line in lines if line.percent or abs(line.hundredths) >= 100]
        picks += f" ({shorten(', '.join(parts), 400)})"
    faces = tx.roll(side, dice, "force", f"the battle for {tx.galaxy.name(battle.place)}, {picks}")
    soaks = (
        (DIRECT_STRATEGY, secrets.direct_soak),
        ("rally", secrets.rally_soak),
        (name, effect.soak),
        (gift.name if gift else "", gift_soak(gift, stance)),
        *((edge.name, edge.soak) for edge in edges_in(state.board, battle, role)),
        (LABEL, sum(boon.soak for boon in boons)),
    )
    return RevealedSide(
        strategy=strategies[role],
        lines=lines,
        dice=dice,
        faces=faces,
        hits=hits_of(ruleset, faces),
        leader=leader.name if leader else None,
        tactics=tactics,
        manoeuvre=secrets.manoeuvre,
        best_case=best_cases[role],
        free_soak=tuple([each for each in soaks if each[1]]),
        harm=effect.harm,
    )
