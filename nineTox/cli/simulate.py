"""Play AI sides against each other on all cores. The seats rotate from war to war."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Final

from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import humans_among
from nineTox.chronicle.text_map import width_of
from nineTox.cli.arguments import add_war_arguments, choices_of, war_of, whole_number
from nineTox.cli.output import add_json_argument, print_json, with_progress
from nineTox.errors import GameError
from nineTox.odds.phrases import percent
from nineTox.play.players import check_players, chosen_seed
from nineTox.play.series import Result, fixtures, measure, play_series, wilson_interval

MAX_GAMES: Final = 100_000
_GAME_KEYS: Final = (
    *("players", "winner", "rounds", "orders", "drained", "state_hash"),
    *("scores_by_round", "battles", "captures", "seed"),
    *("factions", "twist", "upgrades", "first_attacks", "works"),
)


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
    add_json_argument(parser)


def run(args: Namespace) -> None:
    scenario, ruleset = war_of(args)
    players = args.players or ["captain"] * len(scenario.sides)
    if humans_among(players):
        raise GameError("AI only", "A human cannot be simulated. Use `ninetox play` for that.")
    check_players(scenario, players)
    seed = chosen_seed(args.seed)
    choices = choices_of(args, ruleset, len(players))
    wars = fixtures(scenario, ruleset, players, args.games, seed, choices)
    pending = play_series(wars, args.processes, save_dir=args.save_dir)
    results = list(with_progress(pending, args.games, "wars"))
    winning = [{each.players[side] for side in each.ending.winners} for each in results]
    by_player = Counter(player for winners in winning for player in winners)
    by_seat = Counter(side for each in results for side in each.ending.winners)
    rates = {
        "player": [_rate(name, by_player[name], args.games) for name in dict.fromkeys(players)],
        "seat": [
            _rate(it.name, by_seat[side], args.games) for side, it in enumerate(scenario.sides)
        ],
        "faction": _faction_rates(results),
    }
    if args.json:
        print_json(
            scenario=scenario.name,
            rules=ruleset.name,
            seed=seed,
            players=rates["player"],
            seats=rates["seat"],
            factions=rates["faction"],
            draws=sum(each.winner is None for each in results),
            measures=measure(results)._asdict(),
            games=list(map(_as_json, results)),
        )
    else:
        print(
            f"{scenario.name}, {ruleset.name} rules: {counted(args.games, 'war')} from seed {seed}"
        )
        print(*_tables(rates), *_summary(results), sep="\n")


def _rate(name: str, wins: int, games: int) -> dict[str, Any]:
    interval = wilson_interval(wins, games)
    return {"name": name, "wins": wins, "wars": games, "rate": wins / games, "interval": interval}


def _faction_rates(results: Sequence[Result]) -> list[dict[str, Any]]:
    """Each faction's wins, in the wars in which any side had it."""
    wars = Counter(name for each in results for name in set(each.factions) if name)
    wins = Counter(name for it in results for name in {it.factions[at] for at in it.ending.winners})
    return [_rate(name, wins[name], wars[name]) for name in sorted(wars)]


def _as_json(result: Result) -> dict[str, Any]:
    ending, save = result.ending, str(result.save) if result.save else None
    fields = {key: getattr(result, key) for key in _GAME_KEYS} | {"save": save}
    return fields | {"ending": ending.how, "winners": ending.winners, "scores": ending.scores}


def _tables(rates: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    width = max(7, *(width_of(row["name"]) for rows in rates.values() for row in rows))
    for heading, rows in rates.items():
        if len(rows) > 1:
            yield f"\n{heading:<{width}}   wins  rate  95% interval"
            for row in rows:
                name = row["name"] + " " * (width - width_of(row["name"]))
                low, high = map(percent, row["interval"])
                line = f"{name} {row['wins']:>6}  {percent(row['rate']):>4}  {low:>4} to {high}"
                yield line + f", in {counted(row['wars'], 'war')}" * (heading == "faction")


def _summary(results: Sequence[Result]) -> Iterator[str]:
    found, rounds = measure(results), [each.rounds for each in results]
    endings = Counter("drawn" if it.winner is None else f"by {it.ending.how}" for it in results)
    yield "\nEndings  " + ", ".join(f"{count} {how}" for how, count in endings.most_common())
    yield f"Rounds   {found.rounds:g} at the median, from {min(rounds)} to {max(rounds)}"
    yield f"Orders   {fmean(each.orders for each in results):,.0f} a war"
    yield f"Battles  {found.real_battles:.1f} real ones a round, {found.walkovers:.0%} walkovers"
    yield f"Taken    {found.planets_taken:g} planets from other sides, at the median"
    yield f"Lost     {percent(found.drained)} of all people"
    yield f"Settled  {found.dead_rounds:.1f} dead rounds a war; {found.comebacks:.0%} are comebacks"
