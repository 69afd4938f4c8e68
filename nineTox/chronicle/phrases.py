"""Plain phrases that narration, screens and commands share."""

import re
from collections.abc import Sequence
from typing import Final

from nineTox.rules.knowledge.supply import sharing_metal
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.ruleset import Work
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.state import State
from nineTox.rules.model.supply import Region
from nineTox.rules.model.terms import STRATEGY_NAMES, Place, PlanetId, Role, Strategy, posture
from nineTox.rules.model.view import View

# Whatever could begin markup, a mention or a list, and what makes a link or an emoji of a word.
_MARKUP: Final = re.compile(
    r"[\\`*_\[\]<>|#~&@$]|\A[-+=]|:(?=//|[\w+-]+:)|(?<=\w)\.(?=[^\W\d])|(?<=www)\."
)
_LIST_NUMBER: Final = re.compile(r"\A(\d+)([.)])")
# Some chats call on everybody in spite of a backslash or a code block.
_CALL_TO_ALL: Final = re.compile("@(?=everyone|here|channel)")
_MAX_NAMED: Final = 3


def escaped(text: str) -> str:
    """Text with a backslash before anything that Markdown would treat as markup."""
    return _muted(_LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip())))


def code_block(text: str) -> list[str]:
    """Text as the lines of a fenced block. A backtick could end that, so it becomes a quote."""
    return ["```", *_muted(text.replace("`", "'")).splitlines(), "```"]


def _muted(text: str) -> str:
    return _CALL_TO_ALL.sub("@\N{ZERO WIDTH SPACE}", text)


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 hit" or "3 hits"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def amount_of(number: int, resource: str) -> str:
    """An amount of a resource, such as "1 machine", "2 machines" or "1 arms"."""
    is_one = number == 1 and resource in ("machines", "starships")
    return f"{number} {resource.removesuffix('s') if is_one else resource}"


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def botches(number: int) -> str:
    return counted(number, "botch", "botches")


def listed(items: Sequence[str], last: str = "and") -> str:
    """Items joined as in a sentence, such as "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def a_work(work: Work) -> str:
    """A work with its article, such as "a fortress" or "an exchange"."""
    name = work.name.lower()
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def planet_taken(known: View | State, planet: PlanetId) -> str:
    """A planet's name and what it is worth having, such as "Khil, a capital,"."""
    notes = ["a capital"] * (planet in known.galaxy.capitals)
    if prize := known.variety.prizes.get(planet):
        notes.append(f"with the prize {known.ruleset.perks[prize].name}")
    return known.galaxy.name(planet) + f", {' '.join(notes)}," * bool(notes)


def date_of(round_: int) -> str:
    """A round's date, such as "Year 2, Q1". A round is a quarter of a year (T1)."""
    year, quarter = divmod(round_ - 1, 4)
    return f"Year {year + 1}, Q{quarter + 1}"


def result_of(ending: Ending, names: Sequence[str]) -> str:
    """A war's result in words, such as "Republic won by conquest"."""
    if ending.winner is None:
        return "Drawn on score" if ending.how == "score" else "Drawn, as time ran out"
    winners = listed([names[side] for side in ending.winners])
    how = {"score": "on score", "dominance": "by a lead"}.get(ending.how, f"by {ending.how}")
    return f"{winners} won {how}"


def strategy_name(battle: Battle, role: Role, strategy: Strategy) -> str:
    """What a strategy is called for this role in this battle's arena, such as "armada" (B1)."""
    return STRATEGY_NAMES[posture(battle.arena, role)][strategy]


def shared_metal(region: Region) -> str:
    """Such as "arms and machines share 6 spare metal", or nothing if there is enough for all."""
    rivals = sharing_metal(region)
    return f"{listed(rivals)} share {region.left['metal']} spare metal" if rivals else ""


def places_listed(view: View, some: Sequence[Place]) -> str:
    """A short list of places' names, such as "Khil, Ord, Vell and 4 more"."""
    names = [view.galaxy.name(place) for place in some]
    if len(names) > _MAX_NAMED + 1:
        names[_MAX_NAMED:] = [f"{len(names) - _MAX_NAMED} more"]
    return listed(names)


def teams_text(scenario: Scenario, names: Sequence[str] = ()) -> str:
    """Such as "Ash and Tide against Mint and Forge". `names` take the place of the sides' own."""
    names = names or [side.name for side in scenario.sides]
    teams = [listed([names[side] for side in team]) for team in scenario.teams.groups]
    return " against ".join(teams)
