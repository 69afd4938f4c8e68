"""The player's saved wars, and the samples that ship with the game."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from nineTox.chronicle.errors import DamagedSave
from nineTox.chronicle.file_names import SUFFIX, expanded, file_name, title_of
from nineTox.chronicle.log_writer import SaveLock
from nineTox.chronicle.phrases import result_of
from nineTox.chronicle.summary import Summary, summary
from nineTox.errors import GameError
from nineTox.paths import sample_saves_folder, saves_folder
from nineTox.play.players import HUMAN
from nineTox.rules.model.terms import Record


class SavedWar(Record, frozen=True):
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
        """Such as "Republic won by conquest", "Under way" or "Damaged at record 12"."""
        if isinstance(self.problem, DamagedSave):
            return f"Damaged at record {self.problem.record}"
        if self.problem:
            return self.problem.title
        if self.summary and self.summary.ending:
            return result_of(self.summary.ending, self.summary.sides)
        return "Under way"


def saved_wars() -> list[SavedWar]:
    """The player's own, the latest first, and then the samples."""
    samples = sorted(sample_saves_folder().glob(f"*{SUFFIX}"))
    return [*_own_wars(), *map(saved_war, samples)]


def latest_unfinished() -> SavedWar | None:
    """The war that a player would continue. If it is damaged, resuming it will say so."""
    for war in _own_wars():
        if war.unfinished and war.summary and HUMAN in war.summary.players:
            return war
    return None


def find(name: str) -> Path:
    """A path, or else the title of one of the player's wars or of a sample."""
    path = expanded(name)
    with suppress(OSError):
        if path.is_file():
            return path
    wanted = name.removesuffix(SUFFIX)
    known = [*_own_paths(), *sample_saves_folder().glob(f"*{SUFFIX}")]
    exact = [each for each in known if title_of(each) == wanted]
    alike = [each for each in known if title_of(each).casefold() == wanted.casefold()]
    return next(iter(exact + alike), path)


def rename(path: Path, title: str) -> Path:
    """Only the file's name changes."""
    renamed = path.with_name(file_name(title.strip()))
    if renamed.name == path.name:
        return path
    with _changing(path, "rename"):
        if renamed.exists() and not renamed.samefile(path):
            raise GameError("Name taken", f"There is already a war called {title_of(renamed)}.")
        return path.rename(renamed)


def delete(path: Path) -> None:
    with _changing(path, "delete"):
        path.unlink()


@contextmanager
def _changing(path: Path, deed: str) -> Iterator[None]:
    if _is_sample(path):
        raise GameError("Sample war", f"You cannot {deed} a war that ships with the game.")
    try:
        with closing(SaveLock(path)):
            yield
    except OSError as error:
        raise GameError(
            f"Cannot {deed}", f"Cannot {deed} {title_of(path)}: {error.strerror}."
        ) from error


def saved_war(path: Path) -> SavedWar:
    return _described(path, *_stamp(path))


def _own_paths() -> list[Path]:
    try:
        return sorted(saves_folder().glob(f"*{SUFFIX}"), key=_stamp, reverse=True)
    except OSError:
        return []


def _own_wars() -> Iterator[SavedWar]:
    return map(saved_war, _own_paths())


def _is_sample(path: Path) -> bool:
    return path.resolve().parent == sample_saves_folder().resolve()


def _stamp(path: Path) -> tuple[int, int]:
    try:
        stat = path.stat()
    except OSError:  # such as a link to nothing, which is listed as unreadable
        return 0, 0
    return stat.st_mtime_ns, stat.st_size


@lru_cache(maxsize=4096)
def _described(path: Path, changed_ns: int, size: int) -> SavedWar:
    """A file is read again only when its time or size has changed."""
    saved, sample = datetime.fromtimestamp(changed_ns / 1e9), _is_sample(path)
    try:
        found = summary(path)
    except GameError as problem:
        return SavedWar(path, saved, sample, None, problem)
    return SavedWar(path, saved, sample, found, found.damage)
