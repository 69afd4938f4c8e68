"""The player's preferences, kept in a small JSON file."""

from itertools import count
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec

from nineTox.errors import GameError
from nineTox.paths import settings_file
from nineTox.ui.theme import ThemeName

Speed = Literal["slow", "normal", "fast", "instant"]
SECONDS_A_MOVE: Final[dict[Speed, float]] = {"slow": 1.5, "normal": 0.7, "fast": 0.25, "instant": 0}

Key = Annotated[str, msgspec.Meta(pattern=r"\A[\w+]+(,[\w+]+)*\Z", max_length=60)]


class Settings(msgspec.Struct, frozen=True):
    theme: ThemeName = "dark"
    animation: bool = True
    playback: Speed = "normal"
    keys: dict[str, Key] = {}  # by action id, where not the default
    matchups: bool = False  # whether a battle opens on its nine matchups
    missions_done: tuple[str, ...] = ()  # the tutorial's, by their scenarios

    @property
    def playback_delay(self) -> float:
        """Seconds for which each move of an AI's turn is shown."""
        return SECONDS_A_MOVE[self.playback]


def load_settings() -> Settings:
    """Read the settings, or give the defaults if there is no file.

    An unreadable file raises `GameError`, and is renamed so that the next save does not destroy it.
    """
    path = settings_file()
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise GameError(
            "The settings could not be read",
            f"{error}.\n\nThe game goes on with its defaults. The file is kept as "
            f"{_set_aside(path)}",
        ) from error


def _set_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return path


def save_settings(settings: Settings) -> None:
    path = settings_file()
    temporary = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
        temporary.replace(path)
    except OSError as error:
        raise GameError(
            "The settings could not be saved",
            f"{path}: {error.strerror}. They last until you quit.",
        ) from error
