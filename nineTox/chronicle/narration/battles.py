"""News lines for battles and raids."""

from msgspec.structs import replace

from nineTox.chronicle.narration.context import EventContext, Kind, NewsLine
from nineTox.chronicle.phrases import counted, dice, listed
from nineTox.rules.events import combat
from nineTox.rules.knowledge.battles import is_committed, loses_ships, overrun_pick, sight_in
from nineTox.rules.model.battle import Battle, DistantStrikes
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Role


def narrate_fighting(context: EventContext) -> NewsLine | None:
    """The line for an event of a battle or a raid, or None for any other event."""
    name = context.name
    match event := context.event:
        case combat.BattleOpened(battle):
            (attacker, defender), (mine, theirs) = map(name, battle.sides), battle.powers
            action = f"attacked {defender} {context.at(battle.place)}"
            if battle.arena == "ground":
                action = f"invaded {context.place(battle.place)}"
            return _line(context, "attack", f"{attacker} {action}, {mine} against {theirs}.")
        case combat.Sealed(side, strategy) if side in (battle := _battle(context)).sides:
            text = f"{name(side)} picked {strategy}."
            return context.line("seal", text, side, battle.place)
        case combat.Revealed(revealed_sides):
            battle = _battle(context)
            rolls = [
                f"{name(battle.sides[role])}, {revealed.strategy}: "
                f"{counted(revealed.hits, 'hit')} on {dice(revealed.dice)}."
                for role, revealed in enumerate(revealed_sides)
            ]
            return _line(context, "reveal", " ".join(rolls))
        case combat.Soaked(role, hits):
            choice = f"turned {counted(hits, 'hit')} into soak" if hits else "soaked nothing"
            return _line(context, "soak", f"{name(_battle(context).sides[role])} {choice}.", role)
        case combat.Swept(sweep) if sweep.skirmishes:
            return _line(context, "strike", _sweep_text(context, sweep), sweep.role)
        case combat.Settled():
            broke_off = event.losses[ATTACKER] == _battle(context).limit(ATTACKER)
            subject = DEFENDER if event.outcome == "held" and not broke_off else ATTACKER
            brief, tolls = _outcome_text(context, event), _tolls(context, event)
            return replace(_line(context, "battle", f"{brief} {tolls}", subject), brief=brief)
        case combat.BrokeThrough(side, lane, interdictor, power, loss=loss):
            fate = "were wiped out" if loss >= power else f"lost {loss or 'nothing'}"
            text = (
                f"{name(side)} raiders, {power} strong, ran the guns of {name(interdictor)} "
                f"{context.at(lane)}, and {fate}."
            )
            return context.line("raid", text, side, lane)
        case combat.RaidRolled(side, origin, pool, hits=hits, steps=steps):
            worth = "" if steps == hits else f", worth {steps} damage"
            text = (
                f"{name(side)} raided from {context.place(origin)}: "
                f"{counted(hits, 'hit')} on {dice(pool)}{worth}."
            )
            return context.line("raid", text, side, origin)
    return None


def _battle(context: EventContext) -> Battle:
    """The event's battle: as it opens, or else as the order left it."""
    if isinstance(context.event, combat.BattleOpened):
        return context.event.battle
    known = (*context.after.history[-1:], *filter(None, [context.after.battle]))
    current = context.before.battle or known[-1]
    return next((each for each in known if each.number == current.number), current)


def _line(context: EventContext, kind: Kind, text: str, role: Role = ATTACKER) -> NewsLine:
    """A line about one side of the battle."""
    battle = _battle(context)
    return replace(context.line(kind, text, battle.sides[role], battle.place), battle=battle)


def _sweep_text(context: EventContext, sweep: DistantStrikes) -> str:
    sides = _battle(context).sides
    striker, victim = context.name(sides[sweep.role]), context.name(sides[1 - sweep.role])
    losses = [f"{each.loss} {context.at(each.place)}" for each in sweep.skirmishes if each.loss]
    return_hits = sum(each.hits - each.cancelled for each in sweep.skirmishes)
    action = f"cost {victim} {listed(losses)}" if losses else "ranged out in vain"
    return f"{striker} strikes {action}, and drew {counted(return_hits, 'hit')} in return."


def _outcome_text(context: EventContext, settled: combat.Settled) -> str:
    battle = _battle(context)
    rules = context.before.board.rules_of(battle.sides[ATTACKER]).campaign
    attacker, defender = map(context.name, battle.sides)
    where, planet = context.at(battle.place), context.place(battle.place)
    if battle.arena == "ground":
        summaries = {
            "won": f"{attacker} stormed {planet}",
            "held": f"{defender} held {planet} against {attacker}",
            "lost": f"{attacker} invaded {planet} and lost the whole force",
        }
    else:
        summaries = {
            "won": f"{attacker} destroyed the {defender} fleet {where}",
            "retreated": f"{attacker} drove off the {defender} fleet {where}",
            "held": f"{defender} held off {attacker} {where}",
            "lost": f"{attacker} attacked {defender} {where} and lost the whole force",
        }
    if settled.losses[ATTACKER] == battle.limit(ATTACKER):
        summaries["held"] = f"{attacker} broke off an attack on {defender} {where}"
    if not is_committed(rules, "retreated", battle.revealed[ATTACKER].strategy):
        summaries["retreated"] = (
            f"{attacker} drove off the {defender} fleet {where}, free to press on"
        )
    if battle.arena == "space" and overrun_pick(rules, battle.powers):
        summaries["won"] = f"{attacker} swept away the {defender} fleet {where}"
    summaries["both_destroyed"] = f"{attacker} and {defender} destroyed each other {where}"
    return f"{summaries[settled.outcome]}."


def _tolls(context: EventContext, settled: combat.Settled) -> str:
    """Each side's leader, strategy and losses."""
    battle, tolls = _battle(context), []
    sight = None if battle.forced else sight_in(context.before.board, battle)
    for role, own in enumerate(battle.revealed):
        how = ", ".join(filter(None, [own.leader, own.strategy]))
        loss, power, enemy = settled.losses[role], battle.powers[role], battle.revealed[1 - role]
        lost = f"lost {loss} of {power}"
        ruleset = context.before.board.rules_of(battle.sides[role])
        if 0 < loss < power and loses_ships(ruleset, own.strategy, enemy.strategy):
            is_forced = role == DEFENDER and battle.forced
            lost = f"{'had no choice' if is_forced else 'guessed wrong'} and {lost}"
        if sight and sight.role == role:
            lost = f"saw the enemy's pick ({sight.name}), and {lost}"
        if loss == battle.limit(role):
            lost += ", the limit"
        tolls.append(f"{context.name(battle.sides[role])} ({how}) {lost}")
    return f"{'; '.join(tolls)}."
