"""A round's news as Markdown bullets: only the important lines, with similar ones merged."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Final

from nineTox.chronicle.narration import Kind, NewsLine
from nineTox.chronicle.phrases import listed
from nineTox.rules.events.covert import Detected, Operated
from nineTox.rules.events.units import Damaged
from nineTox.rules.events.war import BlockadeDeclared, BlockadeEnded, Captured, Stepped
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import NEUTRAL, PlanetId

_INCLUDED_KINDS: Final[tuple[Kind, ...]] = (
    *("battle", "strike", "raid", "harm", "blockade", "capture", "death", "alarm", "out", "end"),
    *("flashpoint", "score", "siege", "work", "wreck", "lead"),
)
_BOLD_KINDS: Final[frozenset[Kind]] = frozenset({"capture", "out", "end"})
# Whatever could begin markup, a link, a mention or a list.
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|#~&@$]|\A[-+=]|:(?=//)|(?<=www)\.")
_LIST_NUMBER: Final = re.compile(r"\A(\d+)([.)])")


def escaped(text: str) -> str:
    """Text with a backslash before anything that Markdown would treat as markup."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def bullets(scenario: Scenario, lines: Sequence[NewsLine]) -> list[str]:
    """The bullets for one round's news lines, starting with a tally of its levies."""
    items = _levies(scenario, lines)
    bullet_start = None  # the line that began the last bullet
    merge_key = partial(_merge_key, scenario.galaxy.capitals)
    for _, group in groupby(filter(_is_included, lines), key=merge_key):
        run = list(group)
        first = run[0]
        text = escaped(first.text if len(run) == 1 else _merged_text(scenario, run))
        if first.kind in _BOLD_KINDS:
            text = f"**{text}**"
        if bullet_start and _results_from(first, bullet_start):
            items[-1] += f" {text}"
        else:
            bullet_start = first
            items.append(f"- {text}")
    return items


def _levies(scenario: Scenario, lines: Sequence[NewsLine]) -> list[str]:
    raised = Counter[str]()
    for line in lines:
        if isinstance(line.event, Stepped) and line.kind == "levy" and line.side is not None:
            raised[escaped(scenario.sides[line.side].name)] += line.event.steps
    tally = ", ".join(f"{name} {count}" for name, count in raised.items())
    return [f"- Militia levied: {tally}."] if raised else []


def _is_included(line: NewsLine) -> bool:
    match line.event:
        case Damaged(cause=cause):
            return cause == "attrition"  # any other loss has a line already
        case Operated(operation=operation, worth=worth):
            return worth > 0 and operation in ("espionage", "assassination", "take_charge")
        case Detected(operation="reconnaissance"):
            return False
    return line.kind in _INCLUDED_KINDS


def _merge_key(capitals: frozenset[PlanetId], line: NewsLine) -> object:
    """A key that is equal for consecutive lines that can be merged into one sentence."""
    match line.event:
        case BlockadeDeclared() | BlockadeEnded() | Stepped(cause="raid" | "strike"):
            return type(line.event), line.side
        case Captured(side, planet, former) if planet not in capitals:
            return side, former
    return id(line)


def _merged_text(scenario: Scenario, run: Sequence[NewsLine]) -> str:
    """One sentence for a run of lines with the same `_merge_key`."""
    name = scenario.galaxy.name
    if steps := [line.event for line in run if isinstance(line.event, Stepped)]:
        harmed = [
            f"{name(each.planet)} ({each.steps}; {each.fresh + each.tapped or 'nobody'} left)"
            for each in steps
        ]
        return f"The steps fell on {listed(harmed)}."
    planets = listed([name(line.place) for line in run if line.place is not None])
    match run[0].event:
        case Captured(side, _, former):
            whose = "the neutrals" if former == NEUTRAL else scenario.sides[former].name
            return f"{scenario.sides[side].name} took {planets} from {whose}."
        case BlockadeDeclared(side):
            return f"{scenario.sides[side].name} blockaded {planets}."
    return f"The blockades of {planets} ended."


def _results_from(line: NewsLine, bullet_start: NewsLine) -> bool:
    """Whether a line is harm or a capture that belongs on the bullet of a battle or raid."""
    match line.event:
        case Stepped(cause=cause):
            return cause != "sabotage"
        case Captured():
            return (bullet_start.kind, bullet_start.side, bullet_start.place) == (
                "battle",
                line.side,
                line.place,
            )
    return False
