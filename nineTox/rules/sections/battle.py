"""M2, M3, T2, B5 to B8: a battle from the order to attack to the ground that it wins."""

from nineTox.rules.events.combat import BattleClosed, Settled, Soaked
from nineTox.rules.events.units import Committed
from nineTox.rules.events.war import Captured
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.battle import Battle, Outcome
from nineTox.rules.model.orders import Attack, Soak
from nineTox.rules.model.questions import AskSoak
from nineTox.rules.model.terms import ATTACKER, DEFENDER, NEUTRAL, Pair, PlanetId, Refusal, Side
from nineTox.rules.sections.battle_opening import open_battle
from nineTox.rules.sections.battle_result import good_soak, harm_with, losses_with, soak_open_to
from nineTox.rules.sections.garrison import garrison
from nineTox.rules.sections.losses import destroy, suffer
from nineTox.rules.sections.movement import march, ready_marines, what_bars_the_way
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.raids import call_off_raid
from nineTox.rules.sections.routes import attack_route, enemy_at, obstacles
from nineTox.rules.sections.sealing_and_reveal import seal_or_reveal, survey
from nineTox.rules.sections.strike_groups import (
    ask_strike,
    ask_strike_steps,
    distant_marines,
    striking_role,
)
from nineTox.rules.sections.transaction import Draft


def attack(draft: Draft, order: Attack) -> None:
    draft.refuse_in_truce("attack")
    units = ready_marines(draft, order.units)
    for unit in units:
        draft.refuse_raider(unit)
    board, side = draft.state.board, draft.side
    origin, place = units[0].place, draft.place(order.place)
    enemy = enemy_at(board, side, place)
    if enemy is None:
        raise Refusal(f"There is no enemy at {draft.galaxy.name(place)}.")
    way = attack_route(board, side, origin, place)
    if way is None:
        raise Refusal(what_bars_the_way(draft, obstacles(board, side), origin, place))
    march(draft, side, units, way[-1])

    if place in draft.galaxy.surfaces:
        guards, marines, _ = garrison(draft.state, place)
        defenders = guards + marines
    else:
        defenders = draft.state.armies[enemy].stacks[place]
    if defenders:
        open_battle(draft, draft.units(order.units), place, enemy, defenders)
    else:
        _capture(draft, side, place)


def carry_on_battle(draft: Draft, battle: Battle) -> None:
    """Take the battle's next step, which may be to ask a question."""
    if battle.showings is None:
        seal_or_reveal(draft)
    elif battle.losses is not None:
        _close(draft, battle)
    elif battle.sweep is None and (role := striking_role(battle)) is not None:
        ask_strike(draft, role)
    elif not _ask_soak(draft, battle):
        _settle(draft, battle)


def _ask_soak(draft: Draft, battle: Battle) -> bool:
    for role in (ATTACKER, DEFENDER):
        if battle.soak[role] is None and (most := soak_open_to(draft.ruleset, battle, role)):
            if battle.sides[role] == NEUTRAL:
                draft.emit(Soaked(role, good_soak(draft.ruleset, battle, role)))
            else:
                draft.ask(AskSoak(battle.sides[role], most))
            return True
    return False


def soak(draft: Draft, question: AskSoak, order: Soak) -> None:
    if not 0 <= order.hits <= question.most:
        raise Refusal(f"You may soak from 0 to {question.most}.")
    draft.emit(Soaked(draft.state.fighting.role_of(draft.side), order.hits))


def _settle(draft: Draft, battle: Battle) -> None:
    before = draft.state
    losses = losses_with(draft.ruleset, battle, battle.soak)
    draft.emit(Settled(losses, harm_with(draft.ruleset, battle, losses), _outcome(battle, losses)))
    for side, loss in zip(battle.sides, losses, strict=True):
        suffer(draft, side, before.survivors(side, before.camps[side].units), loss, "battle")
    if (sweep := battle.sweep) is not None:
        for skirmish in sweep.skirmishes:
            marines = distant_marines(before, sweep.role, skirmish.place)
            suffer(draft, battle.sides[1 - sweep.role], marines, skirmish.loss, "strike")


def _outcome(battle: Battle, losses: Pair[int]) -> Outcome:
    attacker_left = losses[ATTACKER] < battle.powers[ATTACKER]
    if losses[DEFENDER] < battle.powers[DEFENDER]:
        return "held" if attacker_left else "lost"
    return "won" if attacker_left else "both_destroyed"


def _close(draft: Draft, battle: Battle) -> None:
    side = battle.sides[ATTACKER]
    survivors = draft.state.survivors(side, draft.state.camps[side].units)
    if battle.arena == "ground":
        take_steps(draft, battle.place, battle.steps, "battle")
    if battle.outcome == "held":
        if battle.raid:
            call_off_raid(draft, survivors)
        draft.emit(Committed(side, ids_of(survivors)))
    elif battle.outcome == "won" and battle.arena == "ground":
        _capture(draft, side, battle.place)
    elif battle.outcome == "won" and not battle.raid:
        march(draft, side, survivors, battle.place)
    draft.emit(BattleClosed())
    ask_strike_steps(draft, battle)


def _capture(draft: Draft, side: Side, at: PlanetId) -> None:
    former = draft.state.planets[at].holder
    over_the_limit = draft.state.armies[former].stacks.get(at, [])
    destroy(draft, former, over_the_limit, "capture")
    draft.emit(Captured(side, at, former))
    survey(draft, side, at)
