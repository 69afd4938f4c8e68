"""A seeded player who hits the real app with whatever a keyboard and a mouse can send."""

from random import Random

from nineTox.chronicle.file_names import SUFFIX
from nineTox.chronicle.verification import verify
from nineTox.paths import saves_folder
from nineTox.ui.keys import FIXED_KEYS, live_actions

SIZES = [(80, 24), (81, 25), (100, 30), (140, 45), (200, 60), (240, 24), (80, 70), (30, 8)]
ANY_KEY = [*sorted(FIXED_KEYS), *["enter"] * 4, "space", "backspace", "ctrl+c", *"aeqxyz019[星GXь"]
PASTES = ["", "[b]Vega", "12345678901234567890", "a\nb\tc", "\x1b[31m", "星" * 500, "CON"]


async def mash(ui, chance: Random, inputs, done):
    """Send so many inputs, or fewer if the game is quit, and note each action in `done`.

    Each key of a burst counts, and each repeat of a held one. Returns how many were sent.
    """
    sent = 0
    while sent < inputs and ui.app.return_code is None:
        live = [active.binding.key for active in live_actions(ui.screen)] or ANY_KEY
        keys = [chance.choice(chance.choice((live, ANY_KEY))) for _ in range(chance.randint(2, 6))]
        (width, height), repeats = ui.app.size, chance.randint(2, 5)
        count, act, *arguments = chance.choices(
            [
                (1, ui.press, keys[0]),
                (len(keys), ui.mash, *keys),
                (1 + repeats, ui.hold, keys[0], repeats),
                (1, ui.click, chance.randrange(width), chance.randrange(height)),
                (1, ui.paste, chance.choice(PASTES)),
                (1, ui.resize, *chance.choice(SIZES)),
            ],
            (24, 3, 1, 4, 1, 1 if width >= 80 else 200),
        )[0]
        done.append((type(ui.screen).__name__, act.__name__, *arguments))
        await act(*arguments)
        sent += count
    return sent


def verify_saves():
    """Raise what is wrong with the first save that is not whole. Returns how many there are."""
    saves = list(saves_folder().glob(f"*{SUFFIX}"))
    for path in saves:
        if problem := verify(path).problem:
            raise problem
    return len(saves)
