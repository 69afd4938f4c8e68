"""The line at the top of every screen of a hosted war: who is waited for, and who is connected."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from textual.content import Content

from nineTox.chronicle.records import player_words
from nineTox.play.chat import ChatLine
from nineTox.play.hosted import Waiting
from nineTox.play.hosted_keyboard import Company, Person
from nineTox.ui.base_app import key_for
from nineTox.ui.text import dim, fit, side_label, side_mark, text
from nineTox.ui.widgets.rows import Row, Rows, row_of

_LEAST_FOR_CHAT = 40  # cells, before the rest of the line is cut to its shortest


class Status(NamedTuple):
    """All that the line shows."""

    names: tuple[str, ...]  # of each side's person, or else of the side
    waiting: Waiting | None
    is_called: bool
    time_left: str
    company: Company
    unread: int
    latest: ChatLine | None  # if it is unread and new


class CompanyLine(Rows):
    DEFAULT_CSS = "CompanyLine { dock: top; height: 1; padding: 0 1; background: $surface; }"

    def __init__(self, status: Callable[[], Status]) -> None:
        super().__init__()
        self._status = status

    def draw(self, width: int, height: int) -> Sequence[Row]:
        status = self._status()
        count = text((f" ({status.unread})", "bold $accent")) if status.unread else ""
        key = text("  ", (key_for(self, "everywhere.chat"), "bold $accent"), dim(" chat"), count)
        said = text("  ", chat_words(status.latest)) if status.latest else text()
        room = width - key.cell_length - min(said.cell_length, _LEAST_FOR_CHAT)
        for waited, present in product(_waited_for(status), _present(status)):
            if waited.cell_length + present.cell_length + 2 <= room:
                break
        tail = text("  ", present, key)
        return [row_of(fit(waited + said, width - tail.cell_length) + tail)]

    async def on_click(self) -> None:
        await self.app.run_action("chat")


def _waited_for(status: Status) -> Iterator[Content]:
    """The line's first part, in full and in short."""
    waiting, clock = status.waiting, f" {status.time_left} left" * bool(status.time_left)
    if waiting is None:
        yield dim("The war is over.")
    elif status.is_called:
        call = text((" Your move ", "bold reverse $accent"))
        yield text(call, f" {waiting.task}", dim(clock and f",{clock}"))
        yield text(call, dim(clock))
    else:
        named = Content(" and ").join(side_label(it, status.names[it]) for it in waiting.sides)
        marks = text(*map(side_mark, waiting.sides))
        for who in (named, marks):
            task = f": {waiting.task}" + (clock and f",{clock}")
            yield text(dim("Waiting for "), who or "the referee", dim(task))


def _present(status: Status) -> Iterator[Content]:
    """Who is connected and who is not, by name and by mark."""
    company = status.company
    for form, gap in ((lambda side: side_label(side, status.names[side]), " "), (side_mark, "")):
        here, away = (
            Content(gap).join(form(it.side) for it in company.people if it.is_connected == wanted)
            for wanted in (True, False)
        )
        if company.has_referee:
            here = Content(" ").join(filter(None, [here, text("referee" if gap else "ref")]))
        watchers = f"{company.watchers} watching" if gap else f"+{company.watchers}"
        parts = [
            here and text(dim("here "), here),
            dim(watchers) if company.watchers else None,
            away and text(dim("away "), away),
        ]
        yield Content(" " + gap).join(filter(None, parts))


def chat_words(line: ChatLine) -> Content:
    """A line of chat after its sender's name. The game's own lines have no sender."""
    if not line.sender:
        return text((line.words, "italic $accent"))
    sender = (
        text((line.sender, "bold")) if line.side is None else side_label(line.side, line.sender)
    )
    return text(sender, dim(" to allies" * line.to_allies + ": "), line.words)


def standing_of(person: Person) -> str:
    """Such as "connected" or "away, and the captain stands in"."""
    stand_in = person.stand_in and f"{player_words(person.stand_in)} stands in"
    return ", and ".join(filter(None, ["connected" if person.is_connected else "away", stand_in]))
