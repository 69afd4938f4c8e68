"""How hard each grade of a tour is, how even the factions are, and how soon a war opens.

python -m benchmarks.tours [--games 120] [--each-faction 40] [--seed 1] [--grades 1,5,10]
    [--admiral 60] [--processes N]
"""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from nineTox.chronicle.records import HUMAN
from nineTox.play.keyboard import start_war
from nineTox.solo.tour import begin, scenario_of
from nineTox.solo.tour_rules import numbers, ruleset
from nineTox.solo.tour_series import play_next_war, play_tours, tables

FACTIONS_GRADE = 5
TARGETS = {
    ("captain", 1): "80% or more",
    ("captain", FACTIONS_GRADE): "each faction within 15 points of all",
    ("captain", 10): "5% or less",
    ("admiral", 10): "10% to 40%",
}


def opening_seconds(seed):
    """The CPU time to make a tour's last war and its save, without the screen."""
    tour = begin("timed", seed, "heralds", 1)
    while not (tour.is_at_last_war or (after := play_next_war(tour, "captain")).is_over):
        tour = after
    with TemporaryDirectory() as folder:
        began = process_time()
        scenario = scenario_of(tour, tour.offers[0])
        start_war(scenario, ruleset(), (HUMAN, "cadet"), seed, Path(folder)).close()
        return process_time() - began


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--each-faction", type=int, default=40, help="its tours, at grade 5")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--grades", default="1,2,3,4,5,6,7,8,9,10", help="for the captain")
    parser.add_argument("--admiral", type=int, default=60, help="its tours, at grade 10")
    parser.add_argument("--processes", type=int)
    args = parser.parse_args()
    more = {FACTIONS_GRADE: args.each_faction * len(numbers().factions)}
    grades = [int(grade) for grade in args.grades.split(",") if grade]
    series = [("captain", grade, more.get(grade, args.games)) for grade in grades]
    for player, grade, games in [*series, *[("admiral", 10, args.admiral)] * bool(args.admiral)]:
        tours = list(play_tours(player, grade, games, args.seed, None, args.processes))
        print(f"{player}, grade {grade}  {TARGETS.get((player, grade), '')}")
        print(*tables(tours), "", sep="\n", flush=True)
    print(f"opening the next war: {opening_seconds(args.seed):.2f} s  0.5 s, with its screen")


if __name__ == "__main__":
    main()
