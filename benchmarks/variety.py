"""How much wars between captains differ, and how even the perks are.

The tables are Markdown, for docs/balance.md, which defines each measure. This is a long run.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from benchmarks import balance
from benchmarks.bots import Captain
from benchmarks.wars import add_series_options, headings, line, share, wars_on
from nineTox.ai.planner import Orders, Turn
from nineTox.chronicle.war_log import WarLog
from nineTox.play.series import Result, play_series
from nineTox.rules.events.campaign import Scored
from nineTox.rules.events.combat import BattleOpened, RaidRolled
from nineTox.rules.events.war import BlockadeDeclared, Captured, Stepped, TurnOpened
from nineTox.rules.model.orders import Upgrade
from nineTox.rules.model.terms import Side
from nineTox.scenarios import load_ruleset

HABITS = ("raids", "blockades", "fleet attacks", "captures", "works", "flashpoints held")


class AnyUpgrade(Captain):
    """Takes its upgrades by chance."""

    def plan(self, turn: Turn) -> Orders:
        if offer := turn.view.variety.offers.get(turn.view.me):
            yield Upgrade(turn.chance.pick(offer))
        yield from super().plan(turn)


def habits(log: WarLog) -> Counter[tuple[Side, str]]:
    """How many turns each side had, and how often it did each thing."""
    found: Counter[tuple[Side, str]] = Counter()
    for event, side, state in (
        (event, entry.side, state) for state, entry, _ in log.walk() for event in entry.events
    ):
        match event:
            case TurnOpened():
                found[event.side, "turns"] += 1
            case RaidRolled():
                found[event.side, "raids"] += 1
            case BlockadeDeclared():
                found[event.side, "blockades"] += 1
            case BattleOpened(battle) if battle.arena == "space":
                found[battle.sides[0], "fleet attacks"] += 1
            case Captured():
                found[event.side, "captures"] += 1
            case Stepped(cause="work"):
                found[side, "works"] += 1
            case Scored():
                above = [state.board.force_at(state.galaxy.orbit(at)) for at in event.planets]
                found[event.side, "flashpoints held"] += above.count(event.side)  # no outposts
    return found


def commonest(things: Iterable[object]) -> str:
    counts = Counter(things)
    ((thing, count),) = counts.most_common(1)
    return f"{count / counts.total():.0%} ({thing})"


def sameness(name: str, results: Sequence[Result]) -> str:
    openings = [commonest(each.first_attacks[seat] for each in results) for seat in (0, 1)]
    return line((name, *openings, commonest(work for each in results for work in each.works)))


def faction_rows(results: Sequence[Result]) -> Iterator[str]:
    """Each faction's wins, its worst pairing, and each habit as a multiple of the others'."""
    wins: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    deeds: dict[str, Counter[str]] = defaultdict(Counter)
    for each in results:
        for side, (own, other) in enumerate((each.factions, each.factions[::-1])):
            wins[str(own)][str(other)].append(each.winner == side)
            deeds[str(own)].update({it: each.observed[side, it] for it in (*HABITS, "turns")})
    for faction, against in sorted(wins.items()):
        won = [war for wars in against.values() for war in wars]
        worst = min(against, key=lambda other: fmean(against[other]))
        own, field = deeds[faction], sum(deeds.values(), Counter[str]()) - deeds[faction]
        rates = [own[it] / own["turns"] / (field[it] / field["turns"]) for it in HABITS]
        pairing = f"{fmean(against[worst]):.0%} against {worst}"
        yield line((faction, share(sum(won), len(won)), pairing, *(f"{it:.2f}" for it in rates)))


def upgrade_shares(results: Sequence[Result]) -> str:
    offers = [offer for each in results for side in each.upgrades for offer in side]
    offered = Counter(name for offer in offers for name in offer.offered)
    taken = Counter(offer.taken for offer in offers)
    shares = sorted((taken[name] / count, name) for name, count in offered.items())
    return ", ".join(f"{name} {each:.0%}" for each, name in shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_series_options(parser, ("skirmish", "republic", "16x2"), seed=9900)
    parser.add_argument("--duels", type=int, default=200, help="against random upgrades, a map")
    args = parser.parse_args()
    ruleset, played = load_ruleset(args.rules), {}
    for name in args.scenarios:
        wars = wars_on(name, ruleset, ["captain"], args.games, args.seed)
        played[name] = list(play_series(wars, args.processes, habits))
    everything = [each for results in played.values() for each in results]
    print(headings(balance.HEADINGS), *(balance.row(*each) for each in played.items()), sep="\n")
    print("", headings(("scenario", "same opening", "for seat 2", "same work")), sep="\n")
    print(*(sameness(*each) for each in played.items()), sep="\n")
    # A scenario that gives its sides their factions would count its own lean as theirs.
    dealt = [it for each in played.values() if len({r.factions for r in each}) > 1 for it in each]
    print("", headings(("faction", "won", "worst pairing", *HABITS)), sep="\n")
    print(*faction_rows(dealt), sep="\n")
    print(f"\nTaken, of the times offered: {upgrade_shares(everything)}.\n")
    print(headings(("twist", *balance.HEADINGS[1:])))
    for twist in sorted({str(each.twist) for each in everything}):
        print(balance.row(twist, [each for each in everything if str(each.twist) == twist]))
    for name in args.scenarios if args.duels else ():
        wars = wars_on(name, ruleset, [AnyUpgrade, "captain"], args.duels, args.seed)
        won = sum(each.winning_entrant == 0 for each in play_series(wars, args.processes))
        print(f"Random upgrades won {share(won, len(wars))} on {name}.", flush=True)


if __name__ == "__main__":
    main()
