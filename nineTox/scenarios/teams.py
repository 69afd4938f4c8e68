"""Checking the team labels that a file, the set-up screen or the command line gives the sides."""

import re
from collections.abc import Sequence

from nineTox.rules.model.names import name_key
from nineTox.rules.model.terms import MAX_NAME_LENGTH, PRINTABLE


def teams_problem(labels: Sequence[str], sides: int) -> str | None:
    """What is wrong with these labels, or None. No labels at all means no teams."""
    if not labels:
        return None
    if len(labels) != sides:
        return f"There are {sides} sides, so {sides} team labels are needed, not {len(labels)}."
    if not all(0 < len(each) <= MAX_NAME_LENGTH and re.match(PRINTABLE, each) for each in labels):
        return f"A team's label is 1 to {MAX_NAME_LENGTH} printable characters."
    if len(set(map(name_key, labels))) < 2:
        return "A war needs at least two teams."
    return None


def team_names(labels: Sequence[str], sides: int) -> list[str | None]:
    """Each side's team, spelled as it first is. A side that has no ally has none."""
    folded = [name_key(label) for label in labels]
    names = [labels[folded.index(each)] if folded.count(each) > 1 else None for each in folded]
    return names or [None] * sides
