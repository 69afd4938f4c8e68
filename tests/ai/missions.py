"""Four missions on one map, and a captain who cannot see their objectives."""

from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.play.series import Fixture, play_war
from nineTox.scenarios import parse_scenario
from tests.kit import CAMPAIGN

# Two realms face each other across Ford. Moor is a poor dead end, three lanes from each capital.
PLANETS = {
    "Alba": ("Red", "Brae Cove", 60),
    "Brae": ("Red", "Ford Dell", 20),
    "Cove": ("Red", "Ford", 20),
    "Dell": (None, "Moor Glen", 2),
    "Ford": (None, "Glen Holm", 20),
    "Moor": ("Red", "", 3),
    "Glen": ("Blue", "Iona", 20),
    "Holm": ("Blue", "Iona", 20),
    "Iona": ("Blue", "", 60),
}
MISSIONS = {
    "holding out": """
        [[trigger]]
        goal = "Hold Moor to the end"
        result = "lose"
        unless = { holds = "Moor" }
        [[trigger]]
        when = { round = 6 }
        result = "win"
    """,
    "breaking a siege": """
        [[fleet]]
        side = "Blue"
        where = "Moor"
        units = "2 elite marines"
        [[trigger]]
        goal = "Lift the blockade of Moor"
        result = "win"
        by = 3
        unless = { blockades = "Moor", side = "Blue" }
        [[trigger]]
        when = { round = 4 }
        result = "lose"
    """,
    "escorting a commander": """
        [[commander]]
        name = "Voss"
        planet = "Alba"
        [[trigger]]
        goal = "Bring Voss to Moor"
        result = "win"
        when = { commander = "Voss", planet = "Moor" }
        [[trigger]]
        goal = "Keep Voss alive"
        result = "lose"
        unless = { commander = "Voss" }
        [[trigger]]
        when = { round = 4 }
        result = "lose"
    """,
    "taking a place": """
        [[trigger]]
        goal = "Take Moor by round 4"
        result = "win"
        by = 4
        when = { holds = "Moor" }
        [[trigger]]
        when = { round = 5 }
        result = "lose"
    """,
}


def mission(name):
    """Red has the objective, and Blue wins if Red fails."""
    text = "rounds = 5\ntruce = 0\nvictory = []\n"
    for planet, (side, lanes, people) in PLANETS.items():
        side = "Blue" if planet == "Moor" and name == "taking a place" else side
        is_fort = planet == "Moor" and name == "holding out"
        people = 8 if is_fort else people
        text += f'[[planet]]\nname = "{planet}"\nlanes = {lanes.split()}\npopulation = {people}\n'
        text += f'side = "{side}"\n' * bool(side) + 'units = "3 militia"\n'
        text += 'capital = true\nfleet = "4 elite marines"\n' * (people == 60)
        text += 'work = "fortress"\n' * is_fort
        text += "blockaded = true\n" * (planet == "Moor" and "siege" in name)
    return parse_scenario(text + MISSIONS[name], CAMPAIGN)


class Blind:
    def __init__(self, seed):
        self._captain = make_player("captain", seed)

    def choose(self, view):
        return self._captain.choose(replace(view, goals=()))


def wins_for_red(name, red, blue, seeds):
    scenario = mission(name)
    wars = [Fixture(1, scenario, CAMPAIGN, (red, blue), (0, 1), seed) for seed in seeds]
    return sum(play_war(war).ending.winner == 0 for war in wars)
