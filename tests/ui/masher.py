"""A seeded player who hits the real app with whatever a keyboard and a mouse can send."""

from random import Random
from types import MethodType
from unittest.mock import patch

from textual.keys import _character_to_key

from nineTox.chronicle.file_names import SUFFIX
from nineTox.chronicle.verification import verify
from nineTox.paths import saves_folder
from nineTox.ui.game_app import MIN_SIZE, is_too_small
from nineTox.ui.keys import FIXED_KEYS, character_of, live_actions
from nineTox.ui.war.screen import WarScreen
from tests.ui.harness import CODES

SIZES = [(80, 24), (81, 25), (100, 30), (140, 45), (200, 60), (240, 24), (80, 70), (30, 8)]
ANY_KEY = [*sorted(FIXED_KEYS), *["enter"] * 4, "space", "backspace", "ctrl+c", *"aeqxyz0189[星GXь"]
PASTES = ["", "[b]Vega", "12345678901234567890", "a\nb\tc", "\x1b[31m", "星" * 500, "CON"]

# Where a key gives an order, shows a secret, or closes a message for good. It is listed apart from
# the game's own marks, in order to test them.
ENTER_COMMITS = {
    *("AdviceDialog", "Choose", "Confirm", "ErrorDialog", "ForecastScreen"),
    *("Form", "GoalForm", "LevyForm", "LossesScreen", "ManoeuvreScreen", "PointsScreen"),
    *("BuildList", "MessageDialog", "SetOutScreen", "TourScreen"),
    *("RealmPage", "SealingScreen", "StandingOrdersPage", "StepsScreen", "StrikeScreen"),
}
OTHERS_COMMIT = {
    "BuildList": "123456789",
    "ChallengeScreen": "0",
    "Confirm": "y",
    "Curtain": "gw",
    "PerksPage": "1234",
    "PuzzleScreen": "0",
    "RefereeRoom": "u",
    "RefereeScreen": "u",
    "SealingScreen": "123m",
    "SetupScreen": "s",
    "SupplyPage": "fl",
    "TodayScreen": "a",
}


def commits(screen, key):
    name = type(screen).__name__
    if name == "MomentScreen":
        return True
    if name == "OperationsPage" and key in list("123"):
        return screen.check_action("spend", (int(key),))
    if key in list("4567") and getattr(screen, "aiming", None):
        return screen.check_action("send_share", (0,))
    if key != "enter":
        return key.lower() in list(OTHERS_COMMIT.get(name, ""))
    if name == "TodayScreen":
        return screen.check_action("start", ())
    if name == "PerksPage":
        return screen.check_action("take", (0,))
    if name == "HostedRoom" and screen.check_action("go_on", ()):
        return True
    soaks = name == "RevealScreen" and screen.check_action("soak", ())
    return name in ENTER_COMMITS or soaks or bool(getattr(screen, "aiming", None))


async def burst(ui, *keys):
    """Send keys in one write, and check that all count but for a repeat that would commit."""
    queue, seen = ui.app._inputs, []
    as_meant = queue._as_meant

    async def watched(event):
        may_drop = seen and seen[-1] == event.key and commits(ui.screen, event.key)
        meant = await as_meant(event)
        seen.append(event.key if meant or may_drop else f"dropped on {ui.screen}")
        return meant

    with patch.object(queue, "_as_meant", watched):
        await ui.burst(*keys)
        await ui.until(lambda: not (queue._waiting and ui.app.return_code is None))
    wanted = [_character_to_key(key) if len(key) == 1 else key for key in keys]
    assert seen == wanted or ui.app.return_code is not None, (wanted, seen)


def one_write(chance, keys):
    """The keys that a terminal can send together, with some of them doubled."""
    sent = []
    for key in keys:
        code = CODES.get(key) or character_of(key)
        if code and not (sent[-1:] == ["escape"] and code in "[O\tbf\x7f"):  # another key's code
            sent += [key] * chance.choice((1, 1, 2))
    return sent


async def check_that_it_answers(ui):
    """In the war room, Esc must lead out of any order, and an order's key must then be taken."""

    def offered():
        return {active.binding.id: active.binding.key for active in live_actions(ui.screen)}

    if not isinstance(room := ui.screen, WarScreen):
        return
    if is_too_small(ui.app.size):
        await ui.resize(*MIN_SIZE)
    for _ in range(3):  # from a part of a force, from its target, and from the unit table
        if {"aiming.cancel", "war_room.to_map"} & offered().keys():
            await ui.press("escape")
    assert "aiming.cancel" not in offered(), f"Esc is dead:\n{ui.text}"
    if key := offered().get("war_room.concede"):
        await ui.press(key)
        await ui.until(lambda: ui.screen is not room, timeout=5)
        await ui.press("escape")


async def mash(ui, chance: Random, inputs, done):
    """Send so many inputs, or fewer if the game is quit, and note each action in `done`.

    Each key of a burst counts, and each repeat of a held one. Returns how many were sent.
    """
    sent = 0
    while sent < inputs and ui.app.return_code is None:
        live = [active.binding.key for active in live_actions(ui.screen)] or ANY_KEY
        keys = [chance.choice(chance.choice((live, ANY_KEY))) for _ in range(chance.randint(2, 6))]
        (width, height), repeats = ui.app.size, chance.randint(2, 5)
        written = one_write(chance, keys)
        count, act, *arguments = chance.choices(
            [
                (1, ui.press, keys[0]),
                (len(keys), ui.mash, *keys),
                (len(written), MethodType(burst, ui), *written),
                (1 + repeats, ui.hold, keys[0], repeats),
                (1, ui.click, chance.randrange(width), chance.randrange(height)),
                (1, ui.paste, chance.choice(PASTES)),
                (1, MethodType(check_that_it_answers, ui)),
                (3, ui.press, "tab", "enter", keys[0]),  # ticked units change what most keys do
                (1, ui.resize, *chance.choice(SIZES)),
            ],
            (24, 2, 4, 1, 4, 1, 2, 2, 1 if width >= 80 else 200),
        )[0]
        done.append((type(ui.screen).__name__, act.__name__, *arguments))
        await act(*arguments)
        sent += count
    if ui.app.return_code is None:
        await check_that_it_answers(ui)
    return sent


def saved_bytes():
    return sum(path.stat().st_size for path in saves_folder().glob(f"*{SUFFIX}"))


def verify_saves():
    """Raise what is wrong with the first save that is not whole. Returns how many there are."""
    saves = list(saves_folder().glob(f"*{SUFFIX}"))
    for path in saves:
        if problem := verify(path).problem:
            raise problem
    return len(saves)
