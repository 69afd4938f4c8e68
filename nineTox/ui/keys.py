"""The one registry of named actions.

A screen or widget declares its own, and gets ordinary Textual bindings back:

    BINDINGS = actions("War room", Action("move", "m", "move", "Move the chosen marines"))

The key bar, the command palette, help and the key settings all read what is declared here.

A screen lists in `commits` the names of its actions that give an order or show a secret. A key that
is held down does not repeat those.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from textual.binding import ActiveBinding, Binding, BindingType
from textual.keys import format_key, key_to_character
from textual.screen import Screen

EVERYWHERE: Final = "Everywhere"
ANY_KEY: Final = ("*",)  # the `commits` of a screen that any key closes

# These mean the same on every screen, and cannot be remapped.
FIXED_KEYS: Final = frozenset(
    "up down left right pageup pagedown home end tab shift+tab enter escape".split()  # noqa: SIM905
)

_KEY_NAMES: Final = {
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    "shift+tab": "Shift+Tab",
    "space": "Space",
    "backspace": "Bksp",
    "delete": "Del",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


@dataclass(frozen=True)
class Action:
    """Something that a key does, with its default keys and its labels."""

    name: str  # Textual's action: "move" runs `action_move`, and "step(-1)" takes an argument
    keys: str  # separated by commas; the first is the one shown
    label: str  # a word or two, for the key bar
    help: str = ""  # a line, for the palette and help
    show: bool = True  # in the key bar, where those declared last are the first to be left out
    priority: bool = False  # before the focused widget sees the key
    runs: str = ""  # Textual's action, if it is not the name


# Several screens have this. The app shows the perks of the topmost screen with a `war_shown`.
PERKS: Final = Action("perks", "i", "perks", "Every side's perks, and the prizes", runs="app.perks")

# And this, which only the owner's app has. It exports the topmost `replay`, or else the open war.
EXPORT: Final = Action(
    "export", "x", "export", "Save a picture of the map, a recap or the story", runs="app.export"
)

# Actions by their ids, such as "war_room.move". The settings store those, so a renamed action needs
# a line in `settings._RENAMED`.
ACTIONS: Final[dict[str, Action]] = {}
GROUPS: Final[dict[str, dict[str, Action]]] = {}


def actions(group: str, *declared: Action) -> list[BindingType]:
    """Register actions under a heading. Several classes may share one."""
    prefix = group.lower().replace(" ", "_")
    named = {f"{prefix}.{action.name}": action for action in declared}
    ACTIONS.update(named)
    GROUPS.setdefault(group, {}).update(named)
    return [
        Binding(
            action.keys,
            action.runs or action.name,
            action.label,
            show=action.show,
            priority=action.priority,
            tooltip=action.help,
            id=action_id,
        )
        for action_id, action in named.items()
    ]


def keymap(changed: dict[str, str]) -> dict[str, str]:
    """The keymap to give Textual, from the keys that the player has `changed`.

    Textual unbinds a remapped key from all actions that share it, so every action is listed.
    """
    defaults = {name: action.keys for name, action in ACTIONS.items()}
    return defaults | changed if changed else {}


def key_name(key: str) -> str:
    """A key as a player would call it: "?" for "question_mark"."""
    return _KEY_NAMES.get(key) or (key if len(key) == 1 else character_of(key) or key.title())


def character_of(key: str) -> str | None:
    """The printable character that a key types, if any."""
    character = "" if "+" in key else key_to_character(key) or format_key(key)
    is_typed = len(character) == 1 and character.isprintable() and key not in FIXED_KEYS
    return character if is_typed else None


def live_actions(screen: Screen[Any]) -> Iterator[ActiveBinding]:
    """The registered actions that a key would reach on `screen` now, the nearest first."""
    seen = set()
    for active in screen.active_bindings.values():
        action_id = active.binding.id
        if action_id is not None and action_id not in seen:
            seen.add(action_id)
            yield active
