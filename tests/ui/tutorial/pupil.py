"""A newcomer who does what the coach's last line says, and knows nothing else."""

import re

from nineTox.play.host import Host
from nineTox.play.regent import REGENT
from nineTox.scenarios import load_scenario
from nineTox.ui.widgets.dialogs import Dialog
from tests.kit import CAMPAIGN

_NAMED = {"Enter": "enter", "Esc": "escape", "Tab": "tab"}
_SPELT_OUT = {
    "on reconnaissance": "enter enter enter enter escape",
    "on demolition": "down down down down enter enter down enter enter escape",
    "on a critical location": "down down down down down enter enter down down enter enter escape",
}


def mission(which, seed=1, enemy=REGENT):
    scenario = load_scenario(which.scenario, CAMPAIGN)
    return Host.start(scenario, CAMPAIGN, ("human", enemy), seed)


def title(ui):
    found = re.search(r"Tutorial [●○]+ ([\w ]+\w)", ui.lines[0])
    return found and found[1]


def task(ui):
    return next((line.partition("▶")[2].strip() for line in ui.lines[:5] if "▶" in line), "")


async def obey(room):
    """Follow one instruction, and say how many keys that took."""
    words = task(room)
    if isinstance(room.screen, Dialog) or not words:
        keys = ["enter"]
    elif spelt := next((keys for start, keys in _SPELT_OUT.items() if start in words), None):
        keys = spelt.split()
    elif planet := re.search(r"cursor on (\w+)", words):
        keys = ["j", *planet[1][:2], "enter"]
    else:
        key = re.search(r"(?:Press|with) (Enter|Esc|Tab|\w\b)|press (Enter|Esc)", words)
        keys = [_NAMED.get(key[1] or key[2], key[1])]
    await room.press(*keys)
    return len(keys)


async def follow(room, until=None):
    """Obey until a lesson comes up, or to the end. The titles that were seen, and the keys."""
    titles, keys = [], 0
    while True:
        await room.until(lambda: isinstance(room.screen, Dialog) or "is moving" not in task(room))
        if "Your first real war" in room.text or (until and title(room) == until):
            break
        assert keys < 150, room.text
        titles.append(title(room))
        keys += await obey(room)
    return list(dict.fromkeys(filter(None, titles))), keys
