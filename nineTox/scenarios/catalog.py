"""Finding, listing and loading scenario and ruleset files: the shipped ones and the player's."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Final, Literal

from msgspec.structs import replace

from nineTox.errors import GameError
from nineTox.paths import assets_folder, puzzles_folder, rulesets_folder, scenarios_folder
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_NAME_LENGTH, PRINTABLE, Record, name_order
from nineTox.scenarios.file_schema import ScenarioSchema
from nineTox.scenarios.parsing import (
    DEFAULT_RULES,
    Warn,
    parse_ruleset,
    parse_scenario,
    take_rules_name,
    with_own_rules,
)
from nineTox.scenarios.problems import FaultyFile, Problem, Vocabulary, quoted
from nineTox.scenarios.toml_document import MAX_CHARACTERS, FileCheck

Kind = Literal["scenario", "ruleset", "puzzle"]
_SIZE_STEP: Final = 10  # planets: scenarios of about one size are listed by name
_parse_once = lru_cache(maxsize=16)(parse_ruleset)  # most scenarios in a list share a ruleset


class CatalogEntry(Record, frozen=True):
    """A scenario or ruleset file in a list. One that cannot be played has an `error`."""

    key: str  # what `load_scenario` or `load_ruleset` takes
    name: str
    description: str
    error: str | None
    shipped: bool
    sides: tuple[str, ...] = ()
    planets: int = 0


def load_ruleset(name_or_path: str | Path = "classic", warn: Warn | None = None) -> Ruleset:
    path = _find(name_or_path, "ruleset")
    parse = parse_ruleset if warn else _parse_once
    return parse(read_text(path), name=file_title(path), source=str(path), warn=warn)


def load_scenario(
    name_or_path: str | Path, ruleset: Ruleset, teams: Sequence[str] = (), warn: Warn | None = None
) -> Scenario:
    """Load a scenario for a given ruleset. `load_war` also finds the rules that it asks for."""
    path = _find(name_or_path, "scenario")
    return parse_scenario(
        read_text(path), ruleset, name=file_title(path), source=str(path), teams=teams, warn=warn
    )


def load_war(
    name_or_path: str | Path,
    rules: str | None = None,
    teams: Sequence[str] = (),
    warn: Warn | None = None,
) -> tuple[Scenario, Ruleset]:
    """Load a scenario with its rules.

    They are `rules` if given, or else those that it names, or else the default. Any changes that it
    holds are laid over them. `warn` is as for `parse_scenario` and `parse_ruleset`.
    """
    path = _find(name_or_path, "scenario")
    check = FileCheck(read_text(path), str(path))
    named = take_rules_name(check)
    beside = path.parent / (named or "")
    base = beside if os.path.isfile(beside) else named  # noqa: PTH113 - this one never raises
    ruleset = with_own_rules(check, load_ruleset(rules or base or DEFAULT_RULES), warn)
    return load_scenario(path, ruleset, teams, warn), ruleset


def rules_named_by(name_or_path: str) -> str | None:
    """The name or file of the ruleset that a scenario asks for, if it asks for any."""
    path = _find(name_or_path, "scenario")
    return take_rules_name(FileCheck(read_text(path), str(path)))


def is_ruleset(name_or_path: str) -> bool:
    """Whether a name or a file is a ruleset's: it has a ruleset's tables, and no planets."""
    try:
        path = _find(name_or_path, "scenario")
    except GameError:
        return Vocabulary(files_by_key("ruleset")).exact(name_or_path) is not None
    keys = Vocabulary(FileCheck(read_text(path), str(path)).values)
    own = set(Ruleset.__struct_fields__) - set(ScenarioSchema.__struct_fields__)
    return not keys.exact("planet") and any(map(keys.exact, [*own, "extends"]))


def list_rulesets() -> list[CatalogEntry]:
    """All rulesets: the default first, and the player's own last."""
    return sorted(
        _entries("ruleset"),
        key=lambda each: (each.key != DEFAULT_RULES, not each.shipped, name_order(each.name)),
    )


def list_scenarios() -> list[CatalogEntry]:
    """All scenarios: the shipped ones from the smallest up, then the player's own by name."""
    return sorted(
        _entries("scenario"),
        key=lambda each: (
            (0, len(each.sides), each.planets // _SIZE_STEP, name_order(each.key))
            if each.shipped
            else (1, name_order(each.name))
        ),
    )


def _entries(kind: Kind) -> Iterator[CatalogEntry]:
    """An entry for each file. One of the player's whose name is not unique has its file's too."""
    entries = [_entry(kind, key, path) for key, path in files_by_key(kind).items()]
    names = Counter(entry.name.casefold() for entry in entries)
    for entry in entries:
        if names[entry.name.casefold()] > 1 and not entry.shipped:
            entry = replace(entry, name=f"{entry.name} ({file_title(Path(entry.key))}.toml)")
        yield entry


def _entry(kind: Kind, key: str, path: Path) -> CatalogEntry:
    shipped = path.parent.parent == assets_folder()
    try:
        found = load_ruleset(path) if kind == "ruleset" else load_war(path)[0]
    except GameError as error:
        return CatalogEntry(key, file_title(path), "", error.message, shipped)
    entry = CatalogEntry(key, found.name, found.description, None, shipped)
    if isinstance(found, Ruleset):
        return entry
    return replace(entry, sides=tuple(it.name for it in found.sides), planets=len(found.planets))


def files_by_key(kind: Kind) -> dict[str, Path]:
    """The shipped and the player's files of a kind, keyed by name.

    A player's file never hides a shipped one of the same name: its key is its path.
    """
    files: dict[str, Path] = {}
    own = {"scenario": scenarios_folder, "ruleset": rulesets_folder, "puzzle": puzzles_folder}
    for folder in (assets_folder() / f"{kind}s", own[kind]()):
        paths = folder.glob("[!.]*.[tT][oO][mM][lL]")
        for path in sorted(paths, key=lambda each: (name_order(each.stem), each)):
            files[str(path) if Vocabulary(files).exact(path.stem) else path.stem] = path
    return files


def _find(name_or_path: str | Path, kind: Kind) -> Path:
    path = Path(name_or_path)
    if isinstance(name_or_path, Path) or len(path.parts) > 1:
        return path
    files = files_by_key(kind)
    known = Vocabulary(files)
    if key := known.exact(name_or_path):
        return files[key]
    if name_or_path and os.path.lexists(path):
        return path
    if key := known.exact(name_or_path.removesuffix(".toml")):
        return files[key]
    advice = known.advice(name_or_path, "`ninetox scenario list` shows them all.")
    fault = f"There is no {kind} or file called {quoted(name_or_path)}."
    raise GameError(f"No such {kind}", f"{fault} {advice}")


def read_text(path: Path) -> str:
    """A TOML file's text. Raises `GameError` if it cannot be read."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MAX_CHARACTERS + 1)  # enough to know that it is past the limit
    except UnicodeDecodeError:
        problem = Problem(None, "", "This is not UTF-8 text.", "Save it as UTF-8.")
        raise FaultyFile(str(path), [problem]) from None
    except OSError as error:
        raise GameError("Cannot read the file", f"{path}: {error.strerror}.") from None


def file_title(path: Path) -> str:
    """What to call a file that gives no name."""
    stem = unicodedata.normalize("NFC", path.stem)
    printable = "".join(char for char in stem if re.match(PRINTABLE, char))
    return printable[:MAX_NAME_LENGTH] or "Untitled"
