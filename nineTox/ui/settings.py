"""The player's preferences, kept in small JSON files. A bad value in one costs only itself."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from nineTox.errors import GameError
from nineTox.files import set_aside
from nineTox.paths import settings_file
from nineTox.ui.theme import ThemeName

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)

Speed = Literal["slow", "normal", "fast", "instant"]

Key = Annotated[str, msgspec.Meta(pattern=r"\A[\w+]+(,[\w+]+)*\Z", max_length=60)]

# Parts of action ids that a release stored, and what they are called now.
_RENAMED: Final = {".business(": ".interrupt("}
_MAX_QUOTED: Final = 200  # characters of a file's bad values


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    theme: ThemeName = "dark"
    animation: bool = True
    playback: Speed = "normal"
    keys: dict[str, Key] = {}  # by action id, where not the default
    matchups: bool = False  # whether a battle opens on its nine matchups
    missions_done: tuple[str, ...] = ()  # the tutorial's, by their scenarios


def load_settings(warn: Callable[[str], None] = lambda _: None) -> Settings:
    """Read the settings, with the default for each that is missing or bad.

    `warn` is told what was bad, and that file is kept under another name.
    """
    path, settings = settings_file(), Settings()
    try:
        settings, bad = with_good_values(settings, read_json(path, dict[str, Any]))
        fault = bad and f"These settings are not valid, and are left out: {bad[:_MAX_QUOTED]}"
    except (FileNotFoundError, NotADirectoryError):
        return settings
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        fault = f"The settings could not be read, so the defaults are used: {error}"
    for old, new in _RENAMED.items():
        keys = {action_id.replace(old, new): key for action_id, key in settings.keys.items()}
        settings = replace(settings, keys=keys)
    if fault:
        warn(f"{fault}. The file is kept as {(kept := _set_aside(path))}")
        if kept != path:
            with suppress(GameError):
                save_settings(settings)
    return settings


def with_good_values(
    default: S, values: dict[str, Any], is_valid: Callable[[S], bool] = lambda _: True
) -> tuple[S, str]:
    """`default` with each of `values` that fits it, and the others as text.

    The entries of a list or a dict are judged one by one.
    """
    fields, bad = asdict(default), []

    def fits(name: str, value: object) -> bool:
        with suppress(msgspec.ValidationError):
            if is_valid(msgspec.convert(fields | {name: value}, type(default))):
                return True
        bad.append(msgspec.json.encode({name: value}).decode()[1:-1])
        return False

    for name, value in values.items():
        if isinstance(value, dict):
            value = {key: each for key, each in value.items() if fits(name, {key: each})}
        elif isinstance(value, list):
            value = [each for each in value if fits(name, [each])]
        if fits(name, value):
            fields[name] = value
    return msgspec.convert(fields, type(default)), ", ".join(bad)


def read_json(path: Path, kind: type[T]) -> T:
    return msgspec.json.decode(path.read_text("utf-8-sig"), type=kind)


def write_json(path: Path, value: object) -> None:
    """Replace a file in one step."""
    temporary = path.with_suffix(".new")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary.write_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
    temporary.replace(path)


def _set_aside(path: Path) -> Path:
    try:
        return set_aside(path)
    except OSError:
        return path


def save_settings(settings: Settings) -> None:
    path = settings_file()
    try:
        write_json(path, settings)
    except OSError as error:
        raise GameError(
            "The settings could not be saved",
            f"{path}: {error.strerror}. They last until you quit.",
        ) from error
