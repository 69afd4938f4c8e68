"""Gives an action another key, and keeps two actions on one screen from sharing a key."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from string import ascii_letters
from typing import Final

import nineTox.ui
from nineTox.errors import GameError
from nineTox.ui.keys import ACTIONS, EVERYWHERE, FIXED_KEYS, GROUPS, Action, character_of, key_name

# Actions of different groups that are live at once, by how their ids begin.
_ON_A_MAP: Final = ("map.", "units.")
_TOGETHER: Final = (
    ("war_room.", *_ON_A_MAP),
    ("aiming.", "war_room.leave", *_ON_A_MAP),
    ("playback.", "war_room.leave", "war_room.interrupt", *_ON_A_MAP),
    ("replay.", *_ON_A_MAP),
    ("referee.", *_ON_A_MAP),
    ("sealing.", "odds."),
)
_SPARE_KEYS: Final = (*(f"f{number}" for number in range(2, 11)), *ascii_letters)
# Ctrl with C, H, I, J, M or Q is kept by the terminal or by Textual.
_ALLOWED_UNPRINTABLE: Final = re.compile(r"f\d\d?|ctrl\+[abd-gkln-pr-z]|delete|backspace")

Keymap = dict[str, str]


def remappable() -> dict[str, dict[str, Action]]:
    """Each group's actions by id, except those on the fixed keys."""
    for module in pkgutil.walk_packages(nineTox.ui.__path__, "nineTox.ui."):
        importlib.import_module(module.name)  # an action is declared when its screen is imported
    first = (EVERYWHERE, "War room", "Map", "Units")
    groups = {
        group: {
            action_id: action
            for action_id, action in GROUPS[group].items()
            if action.keys.split(",")[0] not in FIXED_KEYS
        }
        for group in sorted(GROUPS, key=lambda name: ((*first, name).index(name), name))
    }
    return {group: named for group, named in groups.items() if named}


def keys_of(keymap: Keymap, action_id: str) -> list[str]:
    """An action's keys: the player's own, or else its defaults."""
    return keymap.get(action_id, ACTIONS[action_id].keys).split(",")


def remapped(keymap: Keymap, action_id: str, key: str) -> Keymap:
    """`keymap` with `key` as the action's first key. Raises `GameError` if it is not free."""
    default, *others = keys_of({}, action_id)
    printable = character_of(key) is not None
    if key in FIXED_KEYS or not (printable or _ALLOWED_UNPRINTABLE.fullmatch(key)):
        raise GameError("That key is kept", f"{key_name(key)} cannot be given to an action.")
    if rivals := rivals_for(keymap, action_id, key):
        raise GameError(
            "That key is taken",
            f"{key_name(key)} is {_named(rivals[0])}. Give that another key first.",
        )
    changed = {other: keys for other, keys in keymap.items() if other != action_id}
    if key != default:
        changed[action_id] = ",".join(dict.fromkeys([key, *others]))
    return changed


def without_clashes(keymap: Keymap, warn: Callable[[str], None]) -> Keymap:
    """`keymap`, with another key for each action that has one of the player's keys too.

    That happens when a release gives a new action a key that the player already uses.
    """
    remappable()
    keymap = keymap.copy()
    for action_id in [each for each in keymap if each in ACTIONS]:
        key = keys_of(keymap, action_id)[0]
        for rival in rivals_for(keymap, action_id, key) if key not in FIXED_KEYS else ():
            kept = [each for each in keys_of(keymap, rival) if each != key]
            offered = [*kept, keys_of({}, action_id)[0], *_SPARE_KEYS]
            free = (each for each in offered if not rivals_for(keymap, rival, each))
            spare = next((each for each in free if each not in FIXED_KEYS), key)
            keymap[rival] = ",".join(dict.fromkeys([spare, *kept]))
            warn(
                f"{key_name(key)} stays your key for “{ACTIONS[action_id].label}”, "
                f"so {_named(rival)} is now {key_name(spare)}."
            )
    return keymap


def rivals_for(keymap: Keymap, action_id: str, key: str) -> list[str]:
    """The other actions that have `key` and can be live with this one, unless by design."""
    return [
        other
        for other in ACTIONS
        if key in keys_of(keymap, other)
        and other != action_id
        and _are_together(action_id, other)
        and not (key == keys_of({}, action_id)[0] and key in keys_of({}, other))
    ]


def _are_together(*action_ids: str) -> bool:
    groups = {_group_of(each) for each in action_ids}
    listed = any(all(each.startswith(starts) for each in action_ids) for starts in _TOGETHER)
    return listed or len(groups) == 1 or EVERYWHERE in groups


def _group_of(action_id: str) -> str:
    return next(group for group, named in GROUPS.items() if action_id in named)


def _named(action_id: str) -> str:
    return f"“{ACTIONS[action_id].label}” ({_group_of(action_id)})"
