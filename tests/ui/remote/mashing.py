"""The key-masher on every kind of guest at once, with a check on what each sees and does."""

from contextlib import suppress
from unittest.mock import patch

from msgspec.structs import replace
from textual._context import active_app

from nineTox.chronicle.verification import verify
from nineTox.play.host import Host
from nineTox.play.hosted import REFEREE, WATCHER
from nineTox.rules.model.orders import Council, DeclinePlayOn, Direct, Raid, Seal, TypeHits
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.terms import NEUTRAL, Refusal
from tests.kit import CLASSIC
from tests.play.wars import busy_scenario
from tests.ui.harness import QUICK
from tests.ui.masher import mash
from tests.ui.remote.guests import hosting, settle
from tests.ui.tour import ASK_ME_ALL, FLEET, HOT_SEAT, LANDING, odd_war
from tests.ui.war.room import script

# Screens from these modules reach the host's files, menus, settings or links.
HOSTS_OWN = (".menus.", ".solo.", ".tutorial.", ".exporting", ".links_screen", ".curtain")

# The orders that lead to each kind of question. The defender answers plainly between them.
WAYS = {
    "AskStrategy": [LANDING],
    "AskPoints": [ASK_ME_ALL, LANDING, Direct(0)],
    "AskManoeuvre": [Council(0, (1, 2, 3))],
    "AskSoak": [LANDING, Seal("cautious")],
    "AskStrike": [ASK_ME_ALL, FLEET, Seal("opportunistic")],
    "AskLosses": [ASK_ME_ALL, LANDING, Seal("aggressive")],
    "AskSteps": [Raid((1, 2))],
}


def war_that_asks(kind):
    """Two people's war, in which the first is asked that kind of question."""
    host = Host.start(odd_war(), CLASSIC, HOT_SEAT, seed=1)
    for order in WAYS[kind.__name__]:
        host.give(order)
        while host.decider != 0:
            host.give(host.fallback())
    assert isinstance(host.question, kind)
    return host


def secret_war(chance):
    """Three people, whose units are named for their sides. It may have a referee."""
    scenario = busy_scenario()
    sides = tuple(
        replace(side, units=tuple(replace(unit, name=f"Secret{at}") for unit in side.units))
        for at, side in enumerate(scenario.sides)
    )
    referee = chance.choice([None, Referee(), Referee(dice="battles"), Referee(dice="all")])
    scenario = replace(scenario, sides=sides, operations=False)  # since a report names units
    return Host.start(scenario, CLASSIC, ["human"] * 3, chance.randrange(99), referee=referee)


async def mash_guests(chance, inputs, home, host=None, settings=QUICK):
    """Send so many inputs, mostly to whoever is called. Returns the screens reached, by name."""
    host = host or script(secret_war(chance))
    roles = [*host.humans, WATCHER, *[REFEREE] * bool(host.log.state.referee)]
    files, screens, done = sorted(home.rglob("*")), set(), []
    async with hosting(host, *roles, settings=settings) as (war, *guests):
        for guest in guests:
            guest.app.exit = lambda *_: None  # so that it stays to be mashed
            while guest.on == "RevealScreen" and not guest.app.keyboard.open_soak:
                await guest.press("enter")  # on to the question, which random keys seldom find
            screens.add(guest.on)
        while inputs > 0 and not host.log.state.is_over:
            called = [each for each in guests if each.app.keyboard.is_called]
            guest = chance.choice(chance.choice([called or guests] * 2 + [guests]))
            with patch.object(host, "give", _only_for(guest, host)):
                inputs -= await mash(guest, chance, 6, done)
            if chance.random() < 0.1:
                _meddle(war, chance)
            await settle(*guests)
            for role, each in zip(roles, guests, strict=True):
                screens |= {type(screen).__name__ for screen in each.app.screen_stack}
                _check_screens(role, each, war, home)
        for guest in guests:
            del guest.app.exit
        assert sorted(home.rglob("*")) == files
    assert not verify(host.path).problem
    return screens


def _only_for(guest, host):
    """`Host.give`, with a check that a guest's keys decide only for its own side."""
    give, role = host.give, guest.app.keyboard.member

    def checked(*orders, by=None):
        before, players = len(host.log), host.players
        from_guest = active_app.get(None) is guest.app
        give(*orders, by=by)
        if from_guest and role != REFEREE and len(host.log) > before:
            entry = host.log.entries[before]
            assert role != WATCHER and entry.side in (role, NEUTRAL), entry
            assert entry.side == role or isinstance(entry.order, TypeHits | DeclinePlayOn), entry
        assert players == host.players

    return checked


def _meddle(war, chance):
    """What the host might do at any moment."""
    side = chance.choice(war.log.state.sides)
    with suppress(Refusal):
        chance.choice([war.pass_turn, war.give_back, war.give_back])(side)


def _check_screens(role, guest, war, home):
    shown = guest.sent()
    assert str(home) not in shown and ".9tox" not in shown
    for screen in guest.app.screen_stack:
        module = type(screen).__module__
        assert not any(each in module for each in HOSTS_OWN), screen
        assert role == REFEREE or type(screen).__name__ != "RefereeRoom"
    if role != REFEREE and not war.log.state.is_over:
        assert not [at for at in war.log.state.sides if at != role and f"Secret{at}" in shown]
