"""Listing, finding, renaming and deleting saved wars: the player's own and the shipped samples."""

import json
import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from itertools import filterfalse
from pathlib import Path
from typing import Final

import msgspec

from nineTox.chronicle.errors import DamagedSave
from nineTox.chronicle.file_names import SUFFIX, expanded, file_name, title_of
from nineTox.chronicle.log_writer import SaveLock
from nineTox.chronicle.phrases import result_of
from nineTox.chronicle.records import humans_among
from nineTox.chronicle.summary import Summary, is_finished, summary
from nineTox.errors import GameError
from nineTox.paths import home, hosting_folder, other_saves_file, sample_saves_folder, saves_folder
from nineTox.rules.model.terms import Record, name_order

_ELSEWHERE: Final[dict[Path, set[Path]]] = {}  # by the player's folder


class SavedWar(Record, frozen=True):
    """A save as the library lists it, which may be damaged or unreadable."""

    path: Path
    saved: datetime
    sample: bool  # it ships with the game, and can only be watched
    summary: Summary | None  # None if not even the header can be read
    problem: GameError | None

    @property
    def title(self) -> str:
        return title_of(self.path)

    @property
    def unfinished(self) -> bool:
        return self.summary is not None and self.summary.ending is None

    @property
    def result(self) -> str:
        """Its status, such as "Republic won by conquest", "Under way" or "Damaged at record 12"."""
        if isinstance(self.problem, DamagedSave):
            return f"Damaged at record {self.problem.record}"
        if self.problem:
            return self.problem.title
        if self.summary and self.summary.ending:
            return result_of(self.summary.ending, self.summary.sides)
        return "Under way"


def saved_paths() -> list[Path]:
    """The player's own saves, the latest first, and then the samples. None of them is read."""
    return [*_own_paths(), *_by_title(sample_saves_folder().glob(f"*{SUFFIX}"))]


def remember(path: Path) -> None:
    """Keep a save that is outside the saves folder in the library."""
    if path.parent == saves_folder().resolve() or _is_sample(path):
        return
    _ELSEWHERE.setdefault(home(), set()).add(path)
    with suppress(OSError):  # then it is known only until the game is closed
        home().mkdir(parents=True, exist_ok=True)
        temporary = other_saves_file().with_suffix(".new")  # a full disk must not empty the list
        temporary.write_text(json.dumps(sorted(map(str, _other_paths()))), "utf-8")
        temporary.replace(other_saves_file())


def latest_unfinished() -> SavedWar | None:
    return next(unfinished_wars(), None)


def unfinished_wars() -> Iterator[SavedWar]:
    """Those with a person in them, the latest first. If one is damaged, resuming it will say so."""
    wars = _with_people(filterfalse(is_finished, _own_paths()))
    return (war for war in wars if war.unfinished)


def last_played() -> SavedWar | None:
    """The very latest save, over or not, if there is a person in it."""
    return next(_with_people(_own_paths()[:1]), None)


def _with_people(paths: Iterable[Path]) -> Iterator[SavedWar]:
    for war in map(saved_war, paths):
        if war.summary and (humans_among(war.summary.players) or war.summary.refereed):
            yield war


def find(name: str) -> Path:
    """The save that `name` means: a path, or else the title of a player's war or of a sample.

    If nothing matches, `name` is returned as a path.
    """
    path = expanded(name)
    with suppress(OSError):
        if path.is_file():
            return path
    known = saved_paths()
    for wanted in (name, name.removesuffix(SUFFIX)):
        for spelling in (str, _loosely):
            if found := [each for each in known if spelling(title_of(each)) == spelling(wanted)]:
                return found[0]
    return path


def _loosely(title: str) -> str:
    return unicodedata.normalize("NFC", title).casefold()


def rename(path: Path, title: str) -> Path:
    """Give a war a new title, and return its new path. Only the file's name changes."""
    renamed = path.with_name(file_name(title.strip()))
    if renamed.name == path.name:
        return path
    with _locked_for(path, "rename"):
        if renamed.exists() and not renamed.samefile(path):
            raise GameError("Name taken", f"There is already a war called {title_of(renamed)}.")
        path.rename(renamed)
    remember(renamed.resolve())
    return renamed


def delete(path: Path) -> None:
    with _locked_for(path, "delete"):
        _remove(hosting_folder().glob(f"*-{digest(path.resolve())}.json"))
        path.unlink()


def digest(named: object) -> str:
    """The part of a file's name that stands for a seed, a path or a key."""
    return sha256(str(named).encode(errors="surrogateescape")).hexdigest()[:16]


def links_file(seed: int, save: Path) -> Path:
    """Where the links of a hosted save are kept."""
    return hosting_folder() / f"{digest(seed)}-{digest(save.resolve())}.json"


def links_files(seed: int) -> list[Path]:
    return sorted(hosting_folder().glob(f"{digest(seed)}-*.json"))


def disown_links(seed: int, new_save: Path) -> None:
    """Remove the links of wars that have gone, which a new one with their seed would inherit."""
    if files := links_files(seed):
        others = [path for path in _own_paths() if path.resolve() != new_save.resolve()]
        _remove({*files} - {links_file(seed, path) for path in others})


def _remove(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):  # if the folder cannot be written, no war can be hosted
            file.unlink()


@contextmanager
def _locked_for(path: Path, verb: str) -> Iterator[None]:
    """Lock a save while it is renamed or deleted. Samples are refused."""
    if _is_sample(path):
        raise GameError("Sample war", f"You cannot {verb} a war that ships with the game.")
    try:
        with closing(SaveLock(path)):
            yield
    except OSError as error:
        message = f"Cannot {verb} {title_of(path)}: {error.strerror}."
        raise GameError(f"Cannot {verb}", message) from error


def saved_war(path: Path) -> SavedWar:
    """Describe the save at `path`. A fault in it becomes the result's `problem`."""
    return _read_saved_war(path, *_mtime_and_size(path))


def _own_paths() -> list[Path]:
    paths = _other_paths()
    with suppress(OSError):
        paths.update(saves_folder().glob(f"*{SUFFIX}"))
    return sorted(_by_title(paths), key=lambda path: -_mtime_and_size(path)[0])


def _by_title(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: name_order(title_of(path)))


def _other_paths() -> set[Path]:
    paths = set(_ELSEWHERE.get(home(), ()))
    with suppress(OSError, msgspec.DecodeError):
        stored = msgspec.json.decode(other_saves_file().read_bytes(), type=list[str])
        paths.update(map(Path, stored))
    return {path for path in paths if os.path.isfile(path)}  # noqa: PTH113 - it never raises


def _is_sample(path: Path) -> bool:
    return path.resolve().parent == sample_saves_folder().resolve()


def _mtime_and_size(path: Path) -> tuple[int, int]:
    try:
        stat = path.stat()
    except OSError:  # such as a link to nothing, which is listed as unreadable
        return 0, 0
    return stat.st_mtime_ns, stat.st_size


@lru_cache(maxsize=4096)
def _read_saved_war(path: Path, changed_ns: int, size: int) -> SavedWar:
    """Read a save's summary. The time and size are in the cache key, so a change rereads it."""
    saved, sample = datetime.fromtimestamp(changed_ns / 1e9), _is_sample(path)
    try:
        found = summary(path)
    except GameError as problem:
        return SavedWar(path, saved, sample, None, problem)
    return SavedWar(path, saved, sample, found, found.damage)
