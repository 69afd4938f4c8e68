"""Gives an action another key, and refuses keys that are reserved or in use on the same screen."""

import importlib
import pkgutil
import re
from typing import Final

import nineTox.ui
from nineTox.errors import GameError
from nineTox.ui.keys import EVERYWHERE, FIXED_KEYS, GROUPS, Action, character_of, key_name

# Groups whose actions are live on one screen.
_TOGETHER: Final = (
    {"War room", "Map", "Units"},
    {"Aiming", "Map", "Units"},
    {"Playback", "Map", "Units"},
    {"Replay", "Map", "Units"},
)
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


def keys_of(keymap: Keymap, action_id: str, action: Action) -> list[str]:
    """An action's keys: the player's own, or else its defaults."""
    return keymap.get(action_id, action.keys).split(",")


def remapped(keymap: Keymap, group: str, action_id: str, key: str) -> Keymap:
    """`keymap` with `key` as the action's first key. Raises `GameError` if it is not free."""
    action = GROUPS[group][action_id]
    default, *others = action.keys.split(",")
    printable = character_of(key) is not None
    if key in FIXED_KEYS or not (printable or _ALLOWED_UNPRINTABLE.fullmatch(key)):
        raise GameError("That key is kept", f"{key_name(key)} cannot be given to an action.")
    for other_group, other_id, other in _neighbours(group):
        by_design = key == default and key in other.keys.split(",")
        if other_id != action_id and key in keys_of(keymap, other_id, other) and not by_design:
            raise GameError(
                "That key is taken",
                f"{key_name(key)} is “{other.label}” ({other_group}). Give that another key first.",
            )
    changed = {other: keys for other, keys in keymap.items() if other != action_id}
    if key != default:
        changed[action_id] = ",".join(dict.fromkeys([key, *others]))
    return changed


def _neighbours(group: str) -> list[tuple[str, str, Action]]:
    """The (group, id, action) of each action that can be live together with this group's."""
    near = {group, EVERYWHERE}.union(*(groups for groups in _TOGETHER if group in groups))
    return [
        (name, action_id, action)
        for name, named in GROUPS.items()
        if name in near or group == EVERYWHERE
        for action_id, action in named.items()
    ]
