"""Having an AI play tours. It takes the first war on offer, which is as good as one at random."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from nineTox.play.players import derived_seed
from nineTox.play.series import Entrant, Fixture, in_parallel, play_war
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
