"""A recap of some rounds that is short enough to paste into a chat."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Final

from nineTox.chronicle.history import History
from nineTox.chronicle.markdown import escaped
from nineTox.chronicle.news import Viewer
from nineTox.chronicle.story import headline, routine_line, score_line, setting
from nineTox.chronicle.story_rounds import RoundStory, round_stories

MAX_CHARACTERS: Final = 2_000
_MAX_FRAME_LINE: Final = 500  # of the setting and of the score, which long names could swell


def recap(history: History, title: str, viewer: Viewer, rounds: range) -> list[str]:
    """The lines of the recap: the weightiest deeds that fit, and then details and routine."""
    told = list(round_stories(history, viewer, rounds))
    first, last = told[0].round, told[-1].round
    span = f"round {first}" if first == last else f"rounds {first} to {last}"
    head = [f"**{escaped(title)}**, {span}", shorten(setting(history, rounds), _MAX_FRAME_LINE)]
    foot = ["", shorten(score_line(told[-1].state), _MAX_FRAME_LINE)]
    shown: dict[tuple[int, int], str] = {}  # by round and index

    def lines() -> list[str]:
        return [*head, "", *_body(told, shown), *foot]

    deeds = {(each.round, at): deed for each in told for at, deed in enumerate(each.deeds)}
    ranked = sorted(deeds, key=lambda key: -deeds[key].weight)
    offers = [(key, headline(deeds[key])) for key in ranked]
    offers += [(key, f"{words} {escaped(deeds[key].detail)}".rstrip()) for key, words in offers]
    for each in reversed(told):
        if each.routine:
            offers.append(((each.round, len(each.deeds)), f"*{routine_line(each)}*"))
    for key, words in offers:
        before = dict(shown)
        shown[key] = words
        if _length(lines()) > MAX_CHARACTERS:
            shown = before
    return lines()


def _body(told: list[RoundStory], shown: dict[tuple[int, int], str]) -> Iterator[str]:
    for each in told:
        if sentences := [shown[key] for key in sorted(shown) if key[0] == each.round]:
            yield f"Round {each.round}: {' '.join(sentences)}"
    if not shown:
        yield "All was quiet."


def _length(lines: list[str]) -> int:
    """As a chat counts it, in which some characters are two."""
    return sum(len(line.encode("utf-16-le")) // 2 + 1 for line in lines)
