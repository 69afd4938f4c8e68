"""How hard each grade of a tour is, how even the factions are, and how soon a war opens.

python -m benchmarks.tours [--games 120] [--each-faction 40] [--seed 1] [--grades 1,5,10]
    [--admiral 60] [--processes N]
"""

from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import process_time

from nineTox.chronicle.records import HUMAN
from nineTox.play.keyboard import start_war
from nineTox.play.series import wilson_interval
from nineTox.solo.tour import begin, scenario_of
from nineTox.solo.tour_rules import numbers, ruleset
from nineTox.solo.tour_series import play_next_war, play_tours

TARGETS = {
    ("captain", 1): "80% or more",
    ("captain", 10): "5% or less",
    ("admiral", 10): "10% to 40%",
}
FACTIONS_GRADE = 5


def share(results):
    low, high = wilson_interval(sum(results), len(results))
    return f"{fmean(results):4.0%} ({low:.0%} to {high:.0%}, of {len(results)})"


def grouped(pairs):
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return sorted(groups.items())


def report(player, grade, tours):
    wars = [war for tour in tours for war in tour.chapters]
    won = [tour.is_won for tour in tours]
    print(
        f"{player}, grade {grade:>2}: tours {share(won)}, "
        f"wars {fmean(war.outcome == 'won' for war in wars):.0%}, "
        f"{fmean(war.rounds for war in wars):.1f} rounds, "
        f"rival killed in {fmean(bool(war.successor) for war in wars):.0%}  "
        + TARGETS.get((player, grade), ""),
        flush=True,
    )
    if (player, grade) == ("captain", FACTIONS_GRADE):
        for name, own in grouped((tour.company.name, tour) for tour in tours):
            its = [tour.is_won for tour in own]
            each_war = fmean(war.outcome == "won" for tour in own for war in tour.chapters)
            gap = 100 * (fmean(its) - fmean(won))
            print(f"  {name:<11} {share(its)}, wars {each_war:.0%}  {gap:+.0f} points: within 15")
    kinds = grouped((war.offer.objective, war.outcome == "won") for war in wars)
    print("  " + ", ".join(f"{kind} {sum(its)} of {len(its)}" for kind, its in kinds), flush=True)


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
        report(
            player, grade, list(play_tours(player, grade, games, args.seed, None, args.processes))
        )
    print(f"opening the next war: {opening_seconds(args.seed):.2f} s  0.5 s, with its screen")


if __name__ == "__main__":
    main()
