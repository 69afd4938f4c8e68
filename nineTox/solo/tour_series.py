"""Having an AI play tours. It takes the first war on offer, which is as good as one at random."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from statistics import fmean

from msgspec.structs import replace

from nineTox.odds.phrases import percent
from nineTox.play.players import derived_seed
from nineTox.play.series import Entrant, Fixture, in_parallel, play_war, wilson_interval
from nineTox.rules.model.terms import T
from nineTox.solo.short_wars import ENEMY, YOU
from nineTox.solo.tour import Tour, after_war, begin, scenario_of
from nineTox.solo.tour_rules import difficulty, numbers, ruleset


def play_tours(
    player: Entrant,
    grade: int,
    games: int,
    seed: int,
    faction: str | None = None,
    processes: int | None = None,
) -> Iterator[Tour]:
    """Play tours, and yield them in order. The factions take turns unless one is given."""
    factions = [faction] if faction else sorted(numbers().factions)
    tours = [
        begin(str(game), derived_seed(seed, "tour", game), factions[game % len(factions)], grade)
        for game in range(games)
    ]
    return in_parallel(partial(play_tour, player=player), tours, processes)


def play_tour(tour: Tour, player: Entrant) -> Tour:
    while not tour.is_over:
        tour = play_next_war(tour, player)
    return tour


def play_next_war(tour: Tour, player: Entrant) -> Tour:
    offer, entrants = tour.offers[0], (player, difficulty(tour.grade).level)
    scenario, number = scenario_of(tour, offer), len(tour.chapters) + 1
    war = Fixture(number, scenario, ruleset(), entrants, (YOU, ENEMY), tour.dice_seed)
    return after_war(replace(tour, chosen=offer), play_war(war, lambda log: log.state).observed)


def tables(tours: Sequence[Tour]) -> Iterator[str]:
    """The lines of two tables: the tours by faction, and their wars by objective."""
    won = fmean(each.is_won for each in tours)
    yield f"\n{'tours':<10} played   won  95% interval  from all  wars won"
    for name, some in _all_and_each(tours, lambda tour: tour.company.name):
        gap = round(100 * (fmean(each.is_won for each in some) - won))
        single = fmean(war.outcome == "won" for each in some for war in each.chapters)
        yield f"{_row(name, [each.is_won for each in some])}  {gap:+8d}  {percent(single):>8}"
    yield f"\n{'wars':<10} played   won  95% interval  rounds  rival killed"
    chapters = [war for each in tours for war in each.chapters]
    for kind, wars in _all_and_each(chapters, lambda war: war.offer.objective):
        rounds = fmean(war.rounds for war in wars)
        killed = percent(fmean(war.successor is not None for war in wars))
        yield f"{_row(kind, [war.outcome == 'won' for war in wars])}  {rounds:6.1f}  {killed:>12}"


def _all_and_each(items: Sequence[T], key: Callable[[T], str]) -> list[tuple[str, Sequence[T]]]:
    groups = groupby(sorted(items, key=key), key)
    return [("all", items), *((name, list(group)) for name, group in groups)]


def _row(name: str, won: Sequence[bool]) -> str:
    low, high = map(percent, wilson_interval(sum(won), len(won)))
    return f"{name:<10} {len(won):>6}  {percent(fmean(won)):>4}  {low:>4} to {high:>4}"
