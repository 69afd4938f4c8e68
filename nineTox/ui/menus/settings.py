"""The settings screen, and its dialog for giving an action another key."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from string import ascii_letters
from typing import Any, Final, get_args

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

import nineTox.ui
from nineTox.errors import GameError
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import (
    ACTIONS,
    EVERYWHERE,
    FIXED_KEYS,
    GROUPS,
    Action,
    actions,
    character_of,
    key_name,
)
from nineTox.ui.settings import Speed
from nineTox.ui.text import dim, fit, text
from nineTox.ui.theme import ThemeName
from nineTox.ui.widgets.dial import Dial, DialInput
from nineTox.ui.widgets.dialogs import Closable, Confirm, Dialog, Menu
from nineTox.ui.widgets.key_bar import KeyBar

# Actions of different groups that are live at once, by how their ids begin.
_ON_A_MAP: Final = ("map.", "units.")
_TOGETHER: Final = (
    ("war_room.", *_ON_A_MAP),
    ("aiming.", "war_room.leave", "war_room.perks", "war_room.race", *_ON_A_MAP),
    (
        "playback.",
        "war_room.leave",
        "war_room.perks",
        "war_room.race",
        "war_room.interrupt",
        *_ON_A_MAP,
    ),
    ("replay.", *_ON_A_MAP),
    ("referee.", *_ON_A_MAP),
    ("sealing.", "odds."),
)
_SPARE_KEYS: Final = (*(f"f{number}" for number in range(2, 11)), *ascii_letters)
# Ctrl with C, H, I, J, M or Q is kept by the terminal or by Textual.
_ALLOWED_UNPRINTABLE: Final = re.compile(r"f\d\d?|ctrl\+[abd-gkln-pr-z]|delete|backspace")

Keymap = dict[str, str]
# Each setting's label, and its values by their labels.
_CHOICES: Final[dict[str, tuple[str, dict[str, Any]]]] = {
    "theme": ("Theme", {name: name for name in get_args(ThemeName)}),
    "animation": ("Animation", {"on": True, "off": False}),
    "playback": ("AI playback", {speed: speed for speed in get_args(Speed)}),
    "matchups": ("Nine matchups", {"on a key": False, "always": True}),
}


def remappable() -> dict[str, dict[str, Action]]:
    """Each group's actions by id, except those on the fixed keys."""
    for module in pkgutil.walk_packages(nineTox.ui.__path__, "nineTox.ui."):
        importlib.import_module(module.name)  # an action is declared when its screen is imported
    first = (EVERYWHERE, "War room", "Map", "Units")
    groups: dict[str, dict[str, Action]] = {}
    for group in sorted(GROUPS, key=lambda name: ((*first, name).index(name), name)):
        for action_id, action in GROUPS[group].items():
            if action.keys.split(",")[0] not in FIXED_KEYS:
                groups.setdefault(group, {})[action_id] = action
    return groups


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
        message = f"{key_name(key)} is {_named(rivals[0])}. Give that another key first."
        raise GameError("That key is taken", message)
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


class SettingsScreen(Closable[None], DialInput):
    HELP = """Changes take effect at once, and are kept. Animation is the rolling of the dice;
    AI playback is how long each move of an AI's turn is shown. Nine matchups is whether a
    battle opens on its whole table of odds.

    To give an action another key, mark it and press Enter. The arrows, Tab, Enter and Esc mean
    the same everywhere and cannot be changed. A star marks a key that is not the default."""
    DEFAULT_CSS = """
    SettingsScreen { align-horizontal: center; }
    SettingsScreen .pane { max-width: 110; border-title-align: left; }
    SettingsScreen Menu { height: 1fr; max-height: 100%; }
    SettingsScreen Menu > .option-list--option-disabled { color: $accent; text-style: bold; }
    """
    BINDINGS = actions(
        "Settings",
        Action("turn(-1)", "left", "previous", "Take the previous value"),
        Action("turn(1)", "right", "next", "Take the next value"),
        Action("restore", "d", "default keys", "Put every key back to its default"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._groups = remappable()

    def compose(self) -> ComposeResult:
        with Vertical(classes="pane") as pane:
            pane.border_title = "Settings"
            yield Menu(*self._options())
        yield KeyBar()

    def _options(self) -> list[Option]:
        settings = app_of(self).settings
        options = [Option(self._setting_row(name), name) for name in _CHOICES]
        for group, named in self._groups.items():
            options.append(Option(text(f"\nKeys: {group}"), disabled=True))
            for action_id, action in named.items():
                keys = keys_of(settings.keys, action_id)
                shown = key_name(keys[0]) + " *" * (",".join(keys) != action.keys)
                row = text(fit(action.label, 18), fit(text((shown, "bold")), 10), dim(action.help))
                options.append(Option(row, action_id))
        return options

    def _setting_row(self, name: str) -> Content:
        label, values = _CHOICES[name]
        now = getattr(app_of(self).settings, name)
        buttons = (
            text((f"● {word}", "bold")) if value == now else dim(f"○ {word}")
            for word, value in values.items()
        )
        return text(fit(label, 18), *(fit(button, 11) for button in buttons))

    def _change(self, **changes: Any) -> None:
        app_of(self).change_settings(replace(app_of(self).settings, **changes))
        menu = self.query_one(Menu)
        for option in self._options():
            if option.id:
                menu.replace_option_prompt(option.id, option.prompt)

    @property
    def _marked(self) -> str:
        option = self.query_one(Menu).highlighted_option
        return (option and option.id) or ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or (bool(self.query(Menu)) and self._marked in _CHOICES)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id in _CHOICES:
            self.action_turn(1)
        elif event.option_id:
            self.app.push_screen(
                AskKey(event.option_id),
                lambda keys: None if keys is None else self._change(keys=keys),
            )

    def marked_dial(self) -> Dial[Any] | None:
        if (name := self._marked) not in _CHOICES:
            return None
        now, values = getattr(app_of(self).settings, name), list(_CHOICES[name][1].values())
        return Dial(now, values, lambda value: self._change(**{name: value}))

    def action_restore(self) -> None:
        self.app.push_screen(
            Confirm("Default keys", "Put every key back to its default?", danger=True),
            lambda yes: self._change(keys={}) if yes else None,
        )


class _KeyReader(Static, can_focus=True):
    """A prompt that takes every key but Esc, so that even the app's own keys do nothing."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "escape"


class AskKey(Dialog[Keymap]):
    """Waits for an action's new key, and dismisses with the changed keymap."""

    def __init__(self, action_id: str) -> None:
        super().__init__(f"A key for “{ACTIONS[action_id].label}”")
        self._action_id = action_id
        default = key_name(keys_of({}, action_id)[0])
        self._prompt = text("Press the new key. ", dim(f"The default is {default}"))

    def body(self) -> ComposeResult:
        yield _KeyReader(self._prompt)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            return
        event.stop()
        event.prevent_default()
        try:
            keys = app_of(self).settings.keys
            self.answer(remapped(keys, self._action_id, event.key))
        except GameError as error:
            problem = text(self._prompt, "\n\n", (error.message, "$warning"))
            self.query_one(_KeyReader).update(problem)
