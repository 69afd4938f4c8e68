"""B1 to B4, C3, C8: sealing strategies, showing them together, and rolling."""

from msgspec.structs import replace

from nineTox.rules.events.combat import Revealed, Sealed
from nineTox.rules.events.command import BriefingEnded
from nineTox.rules.events.covert import Surveyed
from nineTox.rules.model.battle import Showing
from nineTox.rules.model.orders import Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    NEUTRAL,
    STRATEGIES,
    Pair,
    Refusal,
    Role,
    Side,
    Strategy,
    posture,
)
from nineTox.rules.sections.battle_math import Modifier, dice_in, pool_lines
from nineTox.rules.sections.battle_opening import line_up, trait_modifier
from nineTox.rules.sections.command_actions import can_improvise, directors, goes_well, on_site
from nineTox.rules.sections.commanders import counsel, leader_dice, leader_of, tactics_percent
from nineTox.rules.sections.dice import hits_of
from nineTox.rules.sections.transaction import Draft

_NO_EFFECT = Effect()


def seal_or_reveal(draft: Draft) -> None:
    """A side is asked even with one choice, or not being asked would give its secrets away."""
    state = draft.state
    battle = state.fighting
    attacking, defending = (state.camps[side].sealed for side in battle.sides)
    if attacking and defending:
        _reveal(draft, (attacking, defending))
        return
    role = 1 - battle.first if attacking or defending else battle.first
    question = _strategy_question(state, battle.sides[role], battle.forced if role else None)
    if question.side == NEUTRAL:
        draft.emit(Sealed(NEUTRAL, question.strategies[0]))
    else:
        draft.ask(question)


def _strategy_question(state: State, side: Side, forced: Strategy | None) -> AskStrategy:
    camp = state.camps[side]
    leader, advised = leader_of(state, side, camp), None if forced else counsel(state, side)
    by_doctrine = side == NEUTRAL or (leader is not None and leader.headstrong)
    given = forced or (advised if by_doctrine else None)
    return AskStrategy(
        side,
        strategies=(given,) if given else STRATEGIES,
        counsel=advised,
        directors=directors(state, side),
        can_improvise=can_improvise(state, side),
        can_rally=state.agencies[side].resolve > 0 and "rally" not in camp.tried,
        can_drop_briefing=camp.briefing is not None and bool(on_site(state, side)),
    )


def seal(draft: Draft, question: AskStrategy, order: Seal) -> None:
    if order.strategy not in question.strategies:
        who = "Your headstrong leader will only" if question.counsel else "This fleet must"
        raise Refusal(f"{who} be {question.strategies[0]}.")
    draft.emit(Sealed(draft.side, order.strategy, order.own_losses))


def _reveal(draft: Draft, strategies: Pair[Strategy]) -> None:
    state = draft.state
    battle = state.fighting
    camps = [state.camps[side] for side in battle.sides]
    best_cases = [camp.manoeuvre is not None and goes_well(draft, camp) for camp in camps]
    showings = (
        _showing(draft, ATTACKER, strategies, best_cases),
        _showing(draft, DEFENDER, strategies, best_cases),
    )
    draft.emit(Revealed(showings))
    for side, camp in zip(battle.sides, camps, strict=True):
        if camp.briefing is not None:
            draft.emit(BriefingEnded(side))
    structure = battle.arena == "ground" and state.scenario.planets[battle.place].structure
    if structure and trait_modifier(structure).applies(strategies[DEFENDER], strategies[ATTACKER]):
        for side in state.sides:
            survey(draft, side, battle.place)


def survey(draft: Draft, side: Side, planet: int) -> None:
    if planet not in draft.state.agencies[side].surveyed:
        draft.emit(Surveyed(side, planet))


def _manoeuvre(state: State, side: Side, best_case: bool) -> tuple[str, Effect]:
    key = state.camps[side].manoeuvre
    if key is None:
        return "", _NO_EFFECT
    manoeuvre = state.ruleset.manoeuvres[key]
    return manoeuvre.name, manoeuvre.best if best_case else manoeuvre.worst


def _showing(
    draft: Draft, role: Role, strategies: Pair[Strategy], best_cases: list[bool]
) -> Showing:
    state, ruleset = draft.state, draft.ruleset
    battle = state.fighting
    side = battle.sides[role]
    camp = state.camps[side]
    leader = leader_of(state, side, camp)
    tactics = draft.roll(leader_dice(state, side, camp, leader.brains)) if leader else ()
    name, effect = _manoeuvre(state, side, best_cases[role])
    enemy_name, enemy_effect = _manoeuvre(state, battle.sides[1 - role], best_cases[1 - role])

    structure = state.scenario.planets[battle.place].structure if battle.arena == "ground" else None
    units = state.survivors(side, camp.units)
    lineup = line_up(draft.galaxy, units, posture(battle.arena, role), structure, camp)
    late = (
        Modifier("Tactics roll", tactics_percent(ruleset, tactics)),
        Modifier(name, effect.percent, effect.dice),
        Modifier(f"enemy's {enemy_name}", enemy_effect.enemy_percent, enemy_effect.enemy_dice),
    )
    lineup = replace(lineup, modifiers=lineup.modifiers + late)
    lines = pool_lines(ruleset, lineup, strategies[role], strategies[1 - role])
    faces = draft.roll(dice_in(lines))
    soaks = (("Direct Strategy", camp.direct_soak), ("rally", camp.rally_soak), (name, effect.soak))
    return Showing(
        strategy=strategies[role],
        lines=lines,
        dice=dice_in(lines),
        faces=faces,
        hits=hits_of(ruleset, faces),
        leader=leader.name if leader else None,
        tactics=tactics,
        manoeuvre=camp.manoeuvre,
        best_case=best_cases[role],
        free_soak=tuple((label, soak) for label, soak in soaks if soak),
        harm=effect.harm,
    )
