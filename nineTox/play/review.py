"""The review."""

from collections.abc import Iterator

from nineTox.chronicle.history import History
from nineTox.rules.events import fold
from nineTox.rules.events.war import TurnOpened, WarEnded
from nineTox.rules.model.state import State


def turn_openings(history: History) -> Iterator[tuple[int, State]]:
    """Each point at which a turn had just opened or the war had just ended, with its state."""
    state = history.state_at(0)
    yield 0, state
    for point, entry in enumerate(history.entries, 1):
        state = fold(state, entry.events)
        if entry.has(TurnOpened) or entry.has(WarEnded):
            yield point, state
