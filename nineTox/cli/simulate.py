"""Play AI sides against each other on all cores. The seats rotate from war to war."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any, Final

from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import humans_among
from nineTox.chronicle.text_map import width_of
from nineTox.cli.arguments import add_war_arguments, whole_number
from nineTox.cli.output import with_progress
from nineTox.errors import GameError
from nineTox.odds.phrases import percent
from nineTox.play.players import check_players, chosen_seed
from nineTox.play.series import Measures, Result, fixtures, measure, play_series, wilson_interval
from nineTox.rules.model.scenario import Scenario
from nineTox.scenarios import load_war

MAX_GAMES: Final = 100_000


def add_arguments(parser: ArgumentParser) -> None:
    add_war_arguments(
        parser, "an AI for each side, such as captain,admiral:raider (default: captains)"
    )
    parser.add_argument(
        "--games", type=whole_number(1, MAX_GAMES), default=20, metavar="N", help="(default: 20)"
    )
    parser.add_argument("--save-dir", type=Path, metavar="DIR", help="keep each war's save there")
    parser.add_argument(
        "--processes", type=whole_number(1, 256), metavar="N", help="(default: one a core)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> int:
    scenario, ruleset = load_war(args.scenario, args.rules, args.teams)
    players = args.players or ["captain"] * len(scenario.sides)
    if humans_among(players):
        raise GameError("AI only", "A human cannot be simulated. Use `ninetox play` for that.")
    check_players(scenario, players)
    seed = chosen_seed(args.seed)
    wars = fixtures(scenario, ruleset, players, args.games, seed)
    pending = play_series(wars, args.processes, save_dir=args.save_dir)
    results = list(with_progress(pending, args.games, "wars"))
    report = {"scenario": scenario.name, "rules": ruleset.name, "seed": seed}
    report |= _report(scenario, players, results)
    print(json.dumps(report) if args.json else "\n".join(_summary(report)))
    return 0


def _report(scenario: Scenario, players: Sequence[str], results: list[Result]) -> dict[str, Any]:
    def rate(name: str, wins: int) -> dict[str, Any]:
        games = len(results)
        return {
            "name": name,
            "wins": wins,
            "rate": wins / games,
            "interval": wilson_interval(wins, games),
        }

    winning = [{each.players[side] for side in each.ending.winners} for each in results]
    by_player = Counter(player for players in winning for player in players)
    by_seat = Counter(side for each in results for side in each.ending.winners)
    return {
        "players": [rate(name, by_player[name]) for name in dict.fromkeys(players)],
        "seats": [rate(side.name, by_seat[index]) for index, side in enumerate(scenario.sides)],
        "draws": sum(each.winner is None for each in results),
        "measures": measure(results)._asdict(),
        "games": [
            {
                "players": each.players,
                "winner": each.winner,
                "ending": each.ending.how,
                "rounds": each.rounds,
                "orders": each.orders,
                "drained": each.drained,
                "state_hash": each.state_hash,
                "winners": each.ending.winners,
                "scores_by_round": each.scores_by_round,
                "battles": each.battles,
                "captures": each.captures,
                "scores": each.ending.scores,
                "seed": each.seed,
                "save": str(each.save) if each.save else None,
            }
            for each in results
        ],
    }


def _summary(report: dict[str, Any]) -> Iterator[str]:
    games = report["games"]
    wars = counted(len(games), "war")
    yield f"{report['scenario']}, {report['rules']} rules: {wars} from seed {report['seed']}"
    width = max(6, *(width_of(row["name"]) for row in report["players"] + report["seats"]))
    for heading, rows in (("player", report["players"]), ("seat", report["seats"])):
        if len(rows) > 1:
            yield f"\n{heading:<{width}}   wins  rate  95% interval"
            for row in rows:
                name = row["name"] + " " * (width - width_of(row["name"]))
                low, high = map(percent, row["interval"])
                yield f"{name} {row['wins']:>6}  {percent(row['rate']):>4}  {low:>4} to {high}"
    rounds = [game["rounds"] for game in games]
    endings = Counter(
        "drawn" if game["winner"] is None else f"by {game['ending']}" for game in games
    )
    yield "\nEndings  " + ", ".join(f"{count} {how}" for how, count in endings.most_common())
    yield f"Rounds   {median(rounds):g} at the median, from {min(rounds)} to {max(rounds)}"
    yield f"Orders   {fmean(game['orders'] for game in games):,.0f} a war"
    found = Measures(**report["measures"])
    yield f"Battles  {found.real_battles:.1f} real ones a round, {found.walkovers:.0%} walkovers"
    yield f"Taken    {found.planets_taken:g} planets from other sides, at the median"
    yield f"Drained  {percent(found.drained)} of all population"
    yield f"Settled  {found.dead_rounds:.1f} dead rounds a war; {found.comebacks:.0%} are comebacks"
