"""How much the hidden pick matters, in wars between captains.

The table is Markdown, for docs/balance.md, which defines each measure. This is a long run.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.tells import Reader
from benchmarks.wars import add_series_options, headings, line, share, wars_on
from nineTox.ai.levels import make_player
from nineTox.chronicle.war_log import WarLog
from nineTox.odds.matchups import solve
from nineTox.play.players import ai_seed
from nineTox.play.series import Entrant, Fixture, play_series, prepare_worker
from nineTox.rules.engine import decide
from nineTox.rules.events.combat import Revealed
from nineTox.rules.events.war import Led, TurnOpened
from nineTox.rules.knowledge.battles import engagement
from nineTox.rules.knowledge.realm import plan_realm, wishes_of
from nineTox.rules.model.battle import is_walkover
from nineTox.rules.model.referee import Boon
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.model.terms import ATTACKER, RESOURCES
from nineTox.rules.sections.commanders import leader_of
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios.catalog import load_ruleset

_OPEN = 0.5  # by which the attacker's chance of the place differs over the nine matchups
_EARLY = 6  # a war that ends before this round is over too soon


def seer_wins(war: Fixture) -> bool:
    """Whether the first entrant wins, if it is shown every enemy pick before it makes its own."""
    state, dice = opening_state(war.opening, war.ruleset), SeededDice(war.seed)
    players = [make_player("captain", ai_seed(war.seed, side)) for side in state.sides]
    seer = war.seats.index(0)
    while not state.ending:
        state = state.with_agency(seer, boons=(Boon(sight=True),))
        order = players[state.decider].choose(view(state, state.decider))
        state = decide(state, order, dice)[1]
    return seer in state.ending.winners


def is_open(state: State) -> bool:
    """Whether both sides of a battle pick freely, and their picks decide who has the place."""
    battle = state.fighting
    leaders = [leader_of(state, side, state.battle_secrets[side]) for side in battle.sides]
    if battle.forced or any(each and each.headstrong for each in leaders):
        return False
    odds = solve(state.ruleset, engagement(view(state, battle.sides[ATTACKER])))
    chances = [each.won + each.retreats for each in odds.matchups.values()]
    return max(chances) - min(chances) >= _OPEN


def tally(log: WarLog) -> Counter[str]:
    """Count a war's real battles, its last stands, and what limited each side's fleet."""
    found: Counter[str] = Counter()
    for before, entry, after in log.walk():
        battle = before.battle
        if battle and entry.has(Revealed) and not is_walkover(battle.powers):
            found.update(real=1, open=is_open(before), forced=bool(battle.forced))
        for event in entry.events:
            if isinstance(event, Led):
                found.update(warnings=event.turns == 1, reprieves=not event.turns)
        if entry.has(TurnOpened) and not after.ending:
            seen = view(after, after.turn)
            found.update([plan_realm(seen, wishes_of(seen)).limit, "turns"])
            found["army"] = max(found["army"], len(seen.army.units))
    for battle in log.state.history:
        if battle.arena == "space" and not is_walkover(battle.powers):
            found.update(space=1, fatal=battle.outcome in ("won", "lost", "both_destroyed"))
    return found


def row(name: str, args: argparse.Namespace) -> str:
    def wars(*entrants: Entrant) -> list[Fixture]:
        return wars_on(name, load_ruleset(args.rules), entrants, args.games, args.seed)

    with ProcessPoolExecutor(args.processes, initializer=prepare_worker) as pool:
        seer = sum(pool.map(seer_wins, wars("captain", "captain")))
    read = play_series(wars(Reader, "captain"), args.processes)
    reader = sum(each.winning_entrant == 0 for each in read)
    results = list(play_series(wars("captain"), args.processes, tally))
    found = sum((each.observed for each in results), Counter[str]())
    limits = sorted(RESOURCES, key=lambda each: -found[each])[:3]
    return line(
        (
            name,
            share(seer, args.games),
            share(reader, args.games),
            f"{found['open'] / found['real']:.0%}",
            f"{found['forced'] / found['real']:.0%}",
            f"{found['fatal'] / found['space']:.0%}",
            f"{sum(each.rounds < _EARLY for each in results) / args.games:.0%}",
            f"{found['reprieves'] / max(1, found['warnings']):.0%}",
            max(each.observed["army"] for each in results),
            ", ".join(f"{each} {found[each] / found['turns']:.0%}" for each in limits),
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_series_options(parser, ("skirmish", "republic", "20x2"), seed=9300)
    args = parser.parse_args()
    columns = ("scenario", "seer", "reader", "open", "forced", "fatal", "over before round 6")
    print(headings((*columns, "last stands won", "largest army", "limit of the fleet")))
    for name in args.scenarios:
        print(row(name, args), flush=True)


if __name__ == "__main__":
    main()
