"""The settings screen, and its dialog for giving an action another key."""

from typing import Any, Final, get_args

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from nineTox.errors import GameError
from nineTox.ui.base_app import game
from nineTox.ui.keys import ACTIONS, Action, actions, key_name
from nineTox.ui.menus.key_remapping import Keymap, keys_of, remappable, remapped
from nineTox.ui.settings import Speed
from nineTox.ui.text import dim, fit, text
from nineTox.ui.theme import ThemeName
from nineTox.ui.widgets.dial import Dial, DialInput
from nineTox.ui.widgets.dialogs import Closable, Confirm, Dialog, Menu
from nineTox.ui.widgets.key_bar import KeyBar

# Each setting's label, and its values by their labels.
_CHOICES: Final[dict[str, tuple[str, dict[str, Any]]]] = {
    "theme": ("Theme", {name: name for name in get_args(ThemeName)}),
    "animation": ("Animation", {"on": True, "off": False}),
    "playback": ("AI playback", {speed: speed for speed in get_args(Speed)}),
    "matchups": ("Nine matchups", {"on a key": False, "always": True}),
}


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
        settings = game(self).settings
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
        now = getattr(game(self).settings, name)
        buttons = (
            text((f"● {word}", "bold")) if value == now else dim(f"○ {word}")
            for word, value in values.items()
        )
        return text(fit(label, 18), *(fit(button, 11) for button in buttons))

    def _change(self, **changes: Any) -> None:
        game(self).change_settings(replace(game(self).settings, **changes))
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
        now, values = getattr(game(self).settings, name), list(_CHOICES[name][1].values())
        return Dial(now, values, lambda value: self._change(**{name: value}))

    def action_restore(self) -> None:
        self.app.push_screen(
            Confirm("Default keys", "Put every key back to its default?", danger=True),
            lambda yes: self._change(keys={}) if yes else None,
        )


class _KeyTrap(Static, can_focus=True):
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
        yield _KeyTrap(self._prompt)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            return
        event.stop()
        event.prevent_default()
        try:
            keys = game(self).settings.keys
            self.answer(remapped(keys, self._action_id, event.key))
        except GameError as error:
            problem = text(self._prompt, "\n\n", (error.message, "$warning"))
            self.query_one(_KeyTrap).update(problem)
