"""Finding, listing and loading scenario and ruleset files: the shipped ones and the player's."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Final, Literal

from msgspec.structs import replace

from nineTox.errors import GameError
from nineTox.paths import assets_folder, rulesets_folder, scenarios_folder
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_NAME_LENGTH, PRINTABLE, Record, name_order
from nineTox.scenarios.file_schema import ScenarioSchema
from nineTox.scenarios.parsing import DEFAULT_RULES, OwnRules, Warn, parse_ruleset, parse_scenario
from nineTox.scenarios.problems import FaultyFile, FileCheck, Problem, Vocabulary, quoted
from nineTox.scenarios.toml_document import MAX_CHARACTERS

Kind = Literal["scenario", "ruleset"]
_SIZE_STEP: Final = 10  # planets: scenarios of about one size are listed by name


class CatalogEntry(Record, frozen=True):
    """A scenario or ruleset file in a list. One that cannot be played has an `error`."""

    key: str  # what `load_scenario` or `load_ruleset` takes
    name: str
    description: str
    error: str | None
    shipped: bool
    sides: tuple[str, ...] = ()
    planets: int = 0


def load_ruleset(name_or_path: str | Path = "classic") -> Ruleset:
    path = _find(name_or_path, "ruleset")
    return parse_ruleset(_read(path), name=_title(path), source=str(path))


def load_scenario(
    name_or_path: str | Path, ruleset: Ruleset, teams: Sequence[str] = (), warn: Warn | None = None
) -> Scenario:
    """Load a scenario for a given ruleset. `load_war` also finds the rules that it asks for."""
    path = _find(name_or_path, "scenario")
    return parse_scenario(
        _read(path), ruleset, name=_title(path), source=str(path), teams=teams, warn=warn
    )


def load_war(
    name_or_path: str | Path,
    rules: str | None = None,
    teams: Sequence[str] = (),
    warn: Warn | None = None,
) -> tuple[Scenario, Ruleset]:
    """Load a scenario with its rules.

    They are `rules` if given, or else those that it names, or else the default. Any changes that it
    holds are laid over them. `warn` is as for `parse_scenario`.
    """
    path = _find(name_or_path, "scenario")
    own = OwnRules(_read(path), str(path))
    beside = path.parent / (own.base or "")
    named = beside if os.path.isfile(beside) else own.base  # noqa: PTH113 - this one never raises
    ruleset = own.over(load_ruleset(rules or named or DEFAULT_RULES))
    return load_scenario(path, ruleset, teams, warn), ruleset


def rules_named_by(name_or_path: str) -> str | None:
    """The name or file of the ruleset that a scenario asks for, if it asks for any."""
    path = _find(name_or_path, "scenario")
    return OwnRules(_read(path), str(path)).base


def is_ruleset(name_or_path: str) -> bool:
    """Whether a name or a file is a ruleset's: it has a ruleset's tables, and no planets."""
    try:
        path = _find(name_or_path, "scenario")
    except GameError:
        return Vocabulary(_files_by_key("ruleset")).exact(name_or_path) is not None
    keys = Vocabulary(FileCheck(_read(path), str(path)).values)
    own = set(Ruleset.__struct_fields__) - set(ScenarioSchema.__struct_fields__)
    return not keys.exact("planet") and any(map(keys.exact, [*own, "extends"]))


def list_rulesets() -> list[CatalogEntry]:
    """All rulesets: the default first, and the player's own last."""
    entries = []
    for key, path in _files_by_key("ruleset").items():
        try:
            ruleset = load_ruleset(path)
        except GameError as error:
            entries.append(CatalogEntry(key, _title(path), "", error.message, _is_shipped(path)))
        else:
            entries.append(
                CatalogEntry(key, ruleset.name, ruleset.description, None, _is_shipped(path))
            )
    return sorted(
        _told_apart(entries),
        key=lambda each: (each.key != DEFAULT_RULES, not each.shipped, name_order(each.name)),
    )


def list_scenarios() -> list[CatalogEntry]:
    """All scenarios: the shipped ones from the smallest up, then the player's own by name."""
    entries = []
    for key, path in _files_by_key("scenario").items():
        shipped = _is_shipped(path)
        try:
            scenario, _ = load_war(path)
        except GameError as error:
            entries.append(CatalogEntry(key, _title(path), "", error.message, shipped))
        else:
            sides, planets = tuple(side.name for side in scenario.sides), len(scenario.planets)
            entries.append(
                CatalogEntry(
                    key, scenario.name, scenario.description, None, shipped, sides, planets
                )
            )
    return sorted(
        _told_apart(entries),
        key=lambda each: (
            (0, len(each.sides), each.planets // _SIZE_STEP, name_order(each.key))
            if each.shipped
            else (1, name_order(each.name))
        ),
    )


def _own_folder(kind: Kind) -> Path:
    return scenarios_folder() if kind == "scenario" else rulesets_folder()


def _is_shipped(path: Path) -> bool:
    return path.parent.parent == assets_folder()


def _files_by_key(kind: Kind) -> dict[str, Path]:
    """The shipped and the player's files of a kind, keyed by name.

    A player's file never hides a shipped one of the same name: its key is its path.
    """
    files: dict[str, Path] = {}
    for folder in (assets_folder() / f"{kind}s", _own_folder(kind)):
        for path in sorted(
            folder.glob("[!.]*.[tT][oO][mM][lL]"), key=lambda each: (name_order(each.stem), each)
        ):
            files[str(path) if Vocabulary(files).exact(path.stem) else path.stem] = path
    return files


def _find(name_or_path: str | Path, kind: Kind) -> Path:
    path = Path(name_or_path)
    if isinstance(name_or_path, Path) or len(path.parts) > 1:
        return path
    files = _files_by_key(kind)
    known = Vocabulary(files)
    if key := known.exact(name_or_path):
        return files[key]
    if name_or_path and os.path.lexists(path):
        return path
    if key := known.exact(name_or_path.removesuffix(".toml")):
        return files[key]
    advice = known.advice(name_or_path, "`ninetox scenario list` shows them all.")
    raise GameError(
        f"No such {kind}", f"There is no {kind} or file called {quoted(name_or_path)}. {advice}"
    )


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MAX_CHARACTERS + 1)  # enough to know that it is past the limit
    except UnicodeDecodeError:
        problem = Problem(None, "", "This is not UTF-8 text.", "Save it as UTF-8.")
        raise FaultyFile(str(path), [problem]) from None
    except OSError as error:
        raise GameError("Cannot read the file", f"{path}: {error.strerror}.") from None


def _title(path: Path) -> str:
    """What to call a file that gives no name."""
    stem = unicodedata.normalize("NFC", path.stem)
    return (
        "".join(char for char in stem if re.match(PRINTABLE, char))[:MAX_NAME_LENGTH] or "Untitled"
    )


def _told_apart(entries: list[CatalogEntry]) -> list[CatalogEntry]:
    """The entries, with its file's name added to each of the player's whose name is not unique."""
    names = Counter(entry.name.casefold() for entry in entries)
    return [
        replace(entry, name=f"{entry.name} ({_title(Path(entry.key))}.toml)")
        if names[entry.name.casefold()] > 1 and not entry.shipped
        else entry
        for entry in entries
    ]
