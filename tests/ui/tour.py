"""A way to every screen, in a war whose every name looks like markup."""

import re
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec.structs import replace

from nineTox.ai import make_player
from nineTox.odds.player_tells import Exchange
from nineTox.paths import puzzles_folder
from nineTox.play.host import Host
from nineTox.play.hosted import HOST, REFEREE, HostedWar
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.rules.model.army import StandingOrders
from nineTox.rules.model.orders import (
    Attack,
    Concede,
    Council,
    Direct,
    EndTurn,
    Levy,
    Raid,
    Seal,
    SetStandingOrders,
)
from nineTox.rules.model.perks import Perk
from nineTox.scenarios import load_scenario
from nineTox.solo.challenge import Challenge
from nineTox.solo.puzzles import puzzle_files
from nineTox.solo.record import RECORD, WarResult
from nineTox.solo.tour import after_war, begin
from nineTox.solo.tour_rules import numbers
from nineTox.solo.tour_store import TOUR
from nineTox.ui.remote.referee_room import RefereeRoom
from nineTox.ui.war.moments import Moment, MomentScreen
from tests.kit import CAMPAIGN, CLASSIC, commander, guard, marine, scenario_of
from tests.ui.harness import running

HOME, BORDER, FRONT, CAPITAL = "[b]Vega", "[/x]Ærø", "[/x]星", "[b]Vega星"
LANDING, FLEET = Attack((1, 2, 3), 2), Attack((1, 2, 3), 8)  # on FRONT, and above CAPITAL
HOT_SEAT = ("human", "human")
ASK_ME_ALL = SetStandingOrders(StandingOrders(call_when_forced=True))


def odd_war():
    marines = [marine(13, name=name) for name in (HOME, BORDER, FRONT)]
    scenario = scenario_of(
        f"{HOME}-{BORDER}-{FRONT}-{CAPITAL}-[/x]Ærø星",
        holders="00111",
        names=(HOME, FRONT),
        capitals=(HOME, CAPITAL),
        units={
            f"{HOME} orbit": marines,
            HOME: [guard(name=CAPITAL)],
            FRONT: [guard(13, name=BORDER), guard(13), guard(13)],
            f"{CAPITAL} orbit": marines[:2],
            CAPITAL: [marine(2)],
        },
        commanders={
            0: [commander(BORDER, clout=4, reaction=4, strategy=4)],
            1: [commander(HOME, unit=4, doctrine="hammer", headstrong=True)],
        },
        operations=True,
    )
    return replace(scenario, name=CAPITAL)


def war(*orders, keys="", players=("human", "captain"), replay=False, part_of=None, rules=CLASSIC):
    """After the people's `orders`, between which an AI side does as little as it can."""

    def opening(app):
        host = Host.start(odd_war(), rules, players, seed=1, part_of=part_of)
        host.note_advice()  # so that the save does not grow whenever advice arrives
        for order in orders:
            host.give(order)
            while not host.ending and host.decider not in host.humans:
                host.give(host.fallback())
        if replay:
            host.close()
            app.open_replay(host.path)
        else:
            app.open_war(Keyboard.of_owner(host))

    return opening, keys.split()


def with_perks(app):
    """The first side is offered two upgrades as the war opens."""
    scenario = odd_war()
    first = replace(scenario.sides[0], perks=("a",), offer=("b", "c"))
    kinds = {"a": "faction", "b": "upgrade", "c": "upgrade"}
    perks = {key: Perk(kind, BORDER + key, HOME, {"heal": 1}) for key, kind in kinds.items()}
    scenario = replace(scenario, sides=(first, scenario.sides[1]))
    host = Host.start(scenario, replace(CLASSIC, perks=perks), ("human", "captain"), seed=1)
    app.open_war(Keyboard.of_owner(host))


def with_a_record(_):
    picks = (Exchange("cautious", "aggressive", True, False),) * 12
    war = WarResult(
        "a", enemies=("cadet",), faction=HOME, outcome="won", exchanges=picks, rating=999
    )
    RECORD.update(lambda record: replace(record, wars=(war,)))


def on_tour(keys):
    """A tour after one war, which was given up."""

    def opening(_):
        tour = begin("a", 1, next(iter(numbers().factions)), 1)
        (first,) = tour.company.commanders
        company = replace(tour.company, name=CAPITAL, commanders=(replace(first, name=HOME),))
        rivals = tuple(
            replace(rival, commander=replace(rival.commander, name=f"{BORDER} {number}"))
            for number, rival in enumerate(tour.rivals)
        )
        tour = replace(tour, company=company, rivals=rivals, chosen=tour.offers[0])
        TOUR.update(lambda _: after_war(tour, None, forfeited=True))

    return opening, keys.split()


def own_puzzle(keys):
    """The first puzzle under another name, as the last in the list."""

    def opening(_):
        text = puzzle_files()[0].read_text("utf-8")
        puzzles_folder().mkdir(exist_ok=True)
        renamed = re.sub(r"(?m)^name = .*", f'name = "{HOME}"', text, count=1)
        (puzzles_folder() / "mine.toml").write_text(renamed, "utf-8")

    return opening, keys.split()


def hosted(keys="", role=HOST):
    """The host's own keyboard, or the referee's seat, at a war that is open to guests."""

    def opening(app):
        host = Host.start(odd_war(), CLASSIC, HOT_SEAT, seed=1)
        keyboard = HostedKeyboard(HostedWar(Keyboard.of_owner(host), here=[0]), role)
        keyboard.say(HOME)
        app.open_war(keyboard) if role == HOST else app.push_screen(RefereeRoom(keyboard))

    return opening, keys.split()


def menu(keys=""):
    return lambda _: Host.start(odd_war(), CLASSIC, HOT_SEAT).close(), keys.split()


# Each stop is named for the screen that it shows.
STOPS = {
    "MainMenu": menu("o escape"),
    "SetupScreen": menu("n down down r ctrl+u [ b ] V e g a enter"),
    "Choose": war(keys="y i"),
    "AskText": menu("s r"),
    "Confirm": war(keys="x"),
    "Notice": war(keys="h"),
    "ErrorDialog": (lambda app: app.open_replay(Path(HOME)), []),
    "LibraryScreen": menu("s"),
    "SettingsScreen": menu("o"),
    "AskKey": menu("o down down down down enter"),
    "ManualScreen": menu("m s [ b ] V e g a"),
    "HelpDialog": war(keys="?"),
    "CommandPalette": war(keys="k [ b ] V e g a"),
    "WarScreen": war(keys="a"),
    "Curtain": war(players=HOT_SEAT),
    "PlanetSearch": war(keys="j"),
    "OrderMenu": war(keys="enter"),
    "BuildList": war(keys="2", rules=CAMPAIGN),
    "LevyForm": war(keys="l"),
    "GoalForm": war(keys="x escape tab end enter g"),
    "BriefingDialog": war(EndTurn(), Levy(3), EndTurn(), keys="g n", players=HOT_SEAT),
    "ForecastScreen": war(keys="a enter"),
    "SealingScreen": war(LANDING),
    "PointsScreen": war(ASK_ME_ALL, LANDING, Direct(0)),
    "ManoeuvreScreen": war(Council(0, (1, 2, 3))),
    "RevealScreen": war(LANDING, Seal("cautious")),
    "LossesScreen": war(ASK_ME_ALL, LANDING, Seal("aggressive"), keys="enter"),
    "StrikeScreen": war(ASK_ME_ALL, FLEET, Seal("opportunistic"), keys="enter"),
    "RollScreen": war(keys="c c enter"),
    "StepsScreen": war(Raid((1, 2))),
    "PerksPage": (with_perks, []),
    "RacePage": war(keys="9"),
    "MomentScreen": (lambda app: app.push_screen(MomentScreen(Moment("ROUT", HOME, 0), 60)), []),
    "RealmPage": war(keys="1"),
    "MessageDialog": (lambda _: None, ["t", "enter"]),
    "MissionScreen": (lambda _: None, ["t", "enter", "escape"]),
    "SupplyPage": war(keys="s"),
    "OperationsPage": war(keys="o"),
    "IntelligencePage": war(keys="o enter enter enter escape t"),
    "CommandersPage": war(keys="c"),
    "StandingOrdersPage": war(keys="p"),
    "EndScreen": war(Levy(0), Concede()),
    "ReviewScreen": war(Levy(0), EndTurn(), Concede(), keys="a", replay=True),
    "AdviceDialog": war(keys="5"),
    "Form": war(keys="6"),
    "RefereeScreen": war(keys="7 enter y g"),
    "ReplayScreen": war(LANDING, Seal("cautious"), keys="9", replay=True),
    "RecordScreen": (with_a_record, ["r"]),
    "TodayScreen": menu("d"),
    "TodayWarScreen": menu("d enter escape"),
    "SetOutScreen": menu("u"),
    "TourScreen": on_tour("u"),
    "CompanyPage": on_tour("u c"),
    "RivalsPage": on_tour("u r"),
    "StoryPage": on_tour("u s"),
    "TourWarScreen": on_tour("u enter escape"),
    "PuzzleList": own_puzzle("p end"),
    "PuzzleNotice": own_puzzle("p end enter"),
    "PuzzleScreen": own_puzzle("p end enter escape"),
    "ChallengeScreen": war(part_of=Challenge(0, 0, 1, 60, 40).part_of),
    "LinksScreen": (lambda app: app.host_war(start_war(odd_war(), CLASSIC, HOT_SEAT)), []),
    "HostedRoom": hosted(),
    "ChatDialog": hosted("/"),
    "RefereeRoom": hosted(role=REFEREE),
    "ChartsScreen": war(Levy(0), Concede(), keys="9 c", replay=True),
}


def campaign(name, round_, players):
    """A shipped map under the campaign rules, which captains have played up to a round."""

    def opening(app):
        host = Host.start(load_scenario(name, CAMPAIGN), CAMPAIGN, players, seed=round_)
        captains = [make_player("captain", side) for side in range(len(players))]
        while (view := host.view(host.decider)).round < round_ and not host.ending:
            host.give(captains[view.me].choose(view))
        app.open_war(Keyboard.of_owner(host))

    return opening, []


CAMPAIGNS = {
    f"{name}, round {round_}, {players[1]}": campaign(name, round_, players)
    for name, round_ in (
        ("skirmish", CAMPAIGN.dealing.upgrade_rounds[0]),
        ("skirmish", 6),
        ("republic", 4),
    )
    for players in (("human", "cadet"), HOT_SEAT)
} | {"the choice of perks": menu("n end up up enter")}


@asynccontextmanager
async def at(stop, settings=None):
    opening, keys = (STOPS | CAMPAIGNS)[stop]
    async with running(opening, settings=settings, paints_every_frame=True) as ui:
        await ui.press(*keys)
        yield ui
